"""The joint model's words. A word's embedding sums those of its parts: the word itself, and two suffixes."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from mtfeat.features.initial_weights import random_embeddings
from mtfeat.features.joint_lm_corpus import MARKERS, Vocabulary
from mtfeat.features.word_table import WordTable, word_table_arrays
from mtfeat.rules.arrays import Indices

_SUFFIXES = (2, 4)  # characters
_MIN_WORD_COUNT = 3  # rarer parts of one kind share an embedding
_MIN_SUFFIX_COUNT = 10
# A word that the corpus lacks is read as a stand-in: these spaces, and then its longest known suffix.
# So an unseen "blorking" is read as "    king", which has only the embeddings of "king" and "ng" as suffixes.
_STAND_IN = " " * max(_SUFFIXES)

_DROPOUT = 2  # in training, a word that was seen n times is taken as unknown with probability 2 / (2 + n)


def initial_lexicon(
    side: str, vocabulary: Vocabulary, dimension: int, random: np.random.Generator
) -> dict[str, Any]:
    """Make the arrays of one language before training.

    Embeddings 0, 1 and 2 are shared by the rare words, the rare short suffixes and the rare long suffixes.
    """
    counts = vocabulary.counts.copy()
    counts[: len(MARKERS)] = np.iinfo(np.int32).max  # they are never unknown
    words = [*vocabulary.words, *_stand_ins(vocabulary.words, counts)]
    counts = np.pad(counts, (0, len(words) - len(counts)))
    parts = _part_rows(words, counts)
    return {
        **word_table_arrays(f"{side} words", words),
        f"{side} parts": parts,
        f"{side} embeddings": random_embeddings(parts.max() + 1, dimension, random),
        f"{side} dropout": (_DROPOUT / (_DROPOUT + counts)).astype(np.float32),
    }


def word_numbering(learned: Mapping[str, Any], side: str) -> Callable[[str], int]:
    """Make a function that finds any word, or else its stand-in, in the lexicon of one language."""
    words = WordTable(learned, f"{side} words")

    def number_of(word: str) -> int:
        number = words.get(word)
        if number is not None:
            return number
        stand_ins = [_STAND_IN + word[-length:] for length in reversed(_SUFFIXES)]
        numbers = map(words.get, [*stand_ins, _STAND_IN])
        return next(number for number in numbers if number is not None)

    return number_of


def _stand_ins(words: Sequence[str], counts: Indices) -> list[str]:
    """List a stand-in for each frequent suffix, and one with no suffix."""
    suffixes = [""]
    for length in _SUFFIXES:
        frequent, _ = _frequent([word[-length:] for word in words], counts, _MIN_SUFFIX_COUNT)
        suffixes += [suffix for suffix in frequent if len(suffix) == length]
    return [_STAND_IN + suffix for suffix in suffixes]


def _part_rows(words: Sequence[str], counts: Indices) -> Indices:
    """Give each frequent part an embedding, and return a row for each word with those of its parts."""
    kinds = [(words, _MIN_WORD_COUNT)]
    for length in _SUFFIXES:
        kinds.append(([word[-length:] for word in words], _MIN_SUFFIX_COUNT))
    rows = np.empty((len(words), len(kinds)), np.int32)
    first_row = len(kinds)
    for kind, (parts, min_count) in enumerate(kinds):
        frequent, numbers = _frequent(parts, counts, min_count)
        rows[:, kind] = np.where(numbers >= 0, first_row + numbers, kind)
        first_row += len(frequent)
    return rows


def _frequent(parts: Sequence[str], counts: Indices, min_count: int) -> tuple[list[str], Indices]:
    """List the distinct parts whose counts add up to `min_count`. Also find each part in that list, or -1."""
    distinct: dict[str, int] = {}
    numbers = np.array([distinct.setdefault(part, len(distinct)) for part in parts])
    is_frequent = np.bincount(numbers, counts) >= min_count
    frequent = list(itertools.compress(distinct, is_frequent.tolist()))
    new_numbers = np.where(is_frequent, np.cumsum(is_frequent) - 1, -1)
    return frequent, new_numbers[numbers]
