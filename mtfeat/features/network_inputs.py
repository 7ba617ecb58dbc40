"""The input features of network.py's network: which get an embedding, and in which row.

Input features come in kinds, such as the word and its suffix. A feature's key is one number that holds its
kind and its value. Row k of the embeddings stands for the rare features of kind k. The other rows follow the
*vocabulary*, which is the sorted keys of the frequent features.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from mtfeat import _features
from mtfeat.parallel import map_threads
from mtfeat.rules.arrays import Indices

_MIN_COUNT = 3
# In a large corpus the least count rises, so that the model stops growing. Bigrams reach this at about
# 15 million words.
_MOST_OF_A_KIND = 1 << 19
_KIND_SHIFT = 58  # a key has its kind above this many bits of its value


def feature_keys(kind: int, values: Indices) -> Indices:
    """Turn one kind's input features into keys that sort by kind, and differ from those of other kinds."""
    value_mask = (1 << _KIND_SHIFT) - 1
    return (values.astype(np.int64, copy=False) & value_mask) | (kind << _KIND_SHIFT)


def choose_vocabulary(kinds: Sequence[_features.KeyCounts], jobs: int) -> tuple[Indices, list[Indices]]:
    """Return the vocabulary, and for each kind an array from a key's number in its `KeyCounts` to its row."""
    vocabulary = [np.array([-1])]  # no key is below 0, and this keeps the vocabulary from being empty
    rows: list[Indices] = []
    for kind, (numbers, keys) in enumerate(map_threads(_frequent, kinds, jobs)):
        first_row = len(kinds) + sum(map(len, vocabulary))
        rows.append(np.full(len(kinds[kind]), kind, np.int32))
        rows[kind][numbers] = first_row + np.arange(len(numbers))
        vocabulary.append(keys)
    return np.concatenate(vocabulary), rows


def embedding_rows(vocabulary: Indices, features: Sequence[Indices]) -> Indices:
    """Look up input features. The result has a row for each token, and a column for each kind."""
    keys = np.column_stack([feature_keys(kind, values) for kind, values in enumerate(features)])
    entries = np.searchsorted(vocabulary[:-1], keys)
    rare_rows = np.arange(len(features))
    return np.where(vocabulary[entries] == keys, len(features) + entries, rare_rows)


def _frequent(kind: _features.KeyCounts) -> tuple[Indices, Indices]:
    """Return the numbers and the keys of the features that get an embedding, in the order of the keys."""
    counts = kind.counts()
    numbers = np.flatnonzero(counts >= _MIN_COUNT)
    if len(numbers) > _MOST_OF_A_KIND:
        too_rare = np.sort(counts[numbers])[-_MOST_OF_A_KIND - 1]
        numbers = np.flatnonzero(counts > too_rare)
    keys = kind.keys()[numbers].view(np.int64)
    order = np.argsort(keys)
    return numbers[order], keys[order]
