"""Blocks of consecutive sentences, which stand in for documents where those are unknown.

A system that suits a document does well on all its sentences, so they are not independent evidence. A test
set keeps each document's sentences together, so long blocks are nearly independent.
"""

from __future__ import annotations

import collections
import itertools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mtfeat.metrics.spacing import word_set

BLOCK_SENTENCES = 75  # two or three news articles
MIN_BLOCKS = 8  # with fewer, a randomisation test can hardly reach the level 0.05
MAX_BLOCKS = 40  # more would add under three points of power
_RARE_SHARE = 0.02  # a rare word is in at most this share of the sentences
_MIN_COHESION = 2  # news has 5 to 14 times the rare words in common that shuffled lines have


def consecutive_blocks(sentences: int, text: Sequence[str] = ()) -> NDArray[np.intp]:
    """Return the number of each sentence's block. The blocks are as equal in size as they can be.

    `text` is the set's reference or source, if there is one. Where it shows that neighbouring sentences are
    unrelated, short blocks are safe, and give more power.
    """
    blocks = min(max(sentences // BLOCK_SENTENCES, MIN_BLOCKS), MAX_BLOCKS)
    if text and blocks < MAX_BLOCKS and not _is_running_text(text):
        blocks = MAX_BLOCKS
    return np.arange(sentences) * min(blocks, sentences) // sentences


def _is_running_text(text: Sequence[str]) -> bool:
    """Tell whether neighbouring sentences share far more rare words than they would in a random order."""
    sentences = [word_set(line) for line in text]
    frequencies = collections.Counter(itertools.chain.from_iterable(sentences))
    max_frequency = max(2, _RARE_SHARE * len(sentences))
    rare = {word for word, frequency in frequencies.items() if frequency <= max_frequency}
    shared = sum(len(first & second & rare) for first, second in itertools.pairwise(sentences))
    expected = sum(frequencies[word] * (frequencies[word] - 1) for word in rare) / len(sentences)
    return shared > _MIN_COHESION * expected
