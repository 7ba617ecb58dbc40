"""How Context numbers its network's inputs and outputs, both in training and in scoring.

An *item* is one output that a task can score; see `Task` in network_outputs.py.
"""

import zlib
from collections.abc import Sequence

import numpy as np

from mtfeat.rules.arrays import Indices

INSERTION_CLASSES = 200  # each of the words that are most often inserted is a class, and the rest share one
INSERTION_ITEMS = 2 * INSERTION_CLASSES  # a class as its left neighbour sees it, and as its right one does

_SOURCE_SUFFIX = 3  # characters
_BIGRAM_HASH_FACTOR = 0x3FFFFFFB  # odd, and small enough that its product with a CRC-32 fits in 64 bits


class InputFeatures:
    """A token's four input features: hashes of itself, its suffix, and its bigrams to the left and right."""

    def __init__(self, tokens: Sequence[str]) -> None:
        self._words = _hashes(tokens)
        self._suffixes = _hashes([token[-_SOURCE_SUFFIX:] for token in tokens])

    def of_text(self, ids: Indices) -> list[Indices]:
        """Return an array for each of the four. `ids` is a text, as indices into `tokens`; it wraps round."""
        words = self._words.take(ids)
        left_bigrams = words * _BIGRAM_HASH_FACTOR + np.roll(words, 1)
        right_bigrams = np.roll(left_bigrams, -1)
        return [words, self._suffixes.take(ids), left_bigrams, right_bigrams]


def insertion_items(classes: Indices) -> Indices:
    """Make a row for each inserted word: its item at its left neighbour, and that at its right one."""
    return classes[:, None] + np.array([0, INSERTION_CLASSES])


def _hashes(texts: Sequence[str]) -> Indices:
    return np.array([zlib.crc32(text.encode()) for text in texts])
