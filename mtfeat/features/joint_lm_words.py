"""The joint model's words. A word's embedding sums those of its parts: the word itself, and two suffixes."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from mtfeat.features.convolution import Vectors
from mtfeat.features.joint_lm_corpus import MARKERS, Vocabulary
from mtfeat.features.optimisers import adagrad
from mtfeat.rules.arrays import Indices

_SUFFIXES = (2, 4)  # characters
_MIN_WORD_COUNT = 3  # rarer parts of one kind share an embedding
_MIN_SUFFIX_COUNT = 10
# A word that the corpus lacks is read as a stand-in: this, followed by the word's longest known suffix.
_STAND_IN = " " * max(_SUFFIXES)

_DEVIATION = 0.05  # of the embeddings' random start
_DROPOUT = 2  # in training, a word that was seen n times is taken as unknown with probability 2 / (2 + n)
_RATE = 0.05


class WordEmbeddings:
    """The input embeddings of one language, during training. Row k stands for the rare parts of kind k."""

    def __init__(self, vocabulary: Vocabulary, dimension: int, random: np.random.Generator) -> None:
        counts = vocabulary.counts.copy()
        counts[: len(MARKERS)] = np.iinfo(np.int32).max  # they are never unknown
        self.words = [*vocabulary.ids, *_stand_ins(list(vocabulary.ids), counts)]
        counts = np.pad(counts, (0, len(self.words) - len(counts)))
        self.parts = _part_rows(self.words, counts)
        self.vectors = random.standard_normal((self.parts.max() + 1, dimension), np.float32) * _DEVIATION
        self._optimiser = adagrad(self.vectors, initial_accumulator=1e-3)
        self._dropout = _DROPOUT / (_DROPOUT + counts)
        self._random = random

    def forward(self, words: Indices) -> tuple[Indices, Vectors]:
        """Return the rows of each word's parts, after dropout, and the sum of their embeddings."""
        rows = self.parts.take(words, axis=0)
        rows[self._random.random(len(words)) < self._dropout[words], 0] = 0
        sums = np.empty((len(words), self.vectors.shape[1]), np.float32)
        self._optimiser.sum(rows, sums)
        return rows, sums

    def update(self, rows: Indices, gradient: Vectors, rate_factor: float) -> None:
        """Take a gradient step on the embeddings that `forward` summed."""
        self._optimiser.descend(rows, gradient, _RATE * rate_factor)


def word_numbering(words: Sequence[str]) -> Callable[[str], int]:
    """Make a function that finds any word, or else its stand-in, among the `words` of a `WordEmbeddings`."""
    numbers = {word: number for number, word in enumerate(words)}

    def number_of(word: str) -> int:
        if word in numbers:
            return numbers[word]
        stand_ins = (_STAND_IN + word[-length:] for length in reversed(_SUFFIXES))
        return next((numbers[each] for each in stand_ins if each in numbers), numbers[_STAND_IN])

    return number_of


def _stand_ins(words: Sequence[str], counts: Indices) -> list[str]:
    suffixes = [""]
    for length in _SUFFIXES:
        frequent, _ = _frequent([word[-length:] for word in words], counts, _MIN_SUFFIX_COUNT)
        suffixes += [suffix for suffix in frequent if len(suffix) == length]
    return [_STAND_IN + suffix for suffix in suffixes]


def _part_rows(words: Sequence[str], counts: Indices) -> Indices:
    """Give each frequent part an embedding, and return a row for each word with those of its parts."""
    kinds = [(words, _MIN_WORD_COUNT)]
    kinds += [([word[-length:] for word in words], _MIN_SUFFIX_COUNT) for length in _SUFFIXES]
    rows = np.empty((len(words), len(kinds)), np.int32)
    first_row = len(kinds)
    for kind, (parts, min_count) in enumerate(kinds):
        frequent, numbers = _frequent(parts, counts, min_count)
        rows[:, kind] = np.where(numbers >= 0, first_row + numbers, kind)
        first_row += len(frequent)
    return rows


def _frequent(parts: Sequence[str], counts: Indices, min_count: int) -> tuple[list[str], Indices]:
    """List the distinct parts whose counts add up to `min_count`. Also find each part in that list, or -1."""
    distinct, numbers = np.unique(np.array(parts, object), return_inverse=True)
    is_frequent = np.bincount(numbers, counts) >= min_count
    return distinct[is_frequent].tolist(), np.where(is_frequent, np.cumsum(is_frequent) - 1, -1)[numbers]
