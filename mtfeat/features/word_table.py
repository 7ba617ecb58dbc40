"""A vocabulary in arrays. Unlike a dict, it is used straight from a trained feature's mapped files."""

from __future__ import annotations

import bisect
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


def word_table_arrays(name: str, words: Sequence[str]) -> dict[str, NDArray[Any]]:
    """Make the arrays of a `WordTable`, in which each word's number is its index in `words`."""
    encoded_words = list(map(str.encode, words))
    hashes = np.fromiter(map(zlib.crc32, encoded_words), np.uint32)
    order = np.argsort(hashes, kind="stable")
    return {
        f"{name} text": np.frombuffer(b"".join(encoded_words), np.uint8),
        f"{name} starts": np.cumsum([0, *map(len, encoded_words)]),
        f"{name} hashes": hashes[order],
        f"{name} by hash": order.astype(np.int32),
    }


class WordTable(Mapping[str, int]):
    """The number of each word, which is found by a binary search for the word's hash."""

    def __init__(self, learned: Mapping[str, Any], name: str) -> None:
        # Indexing a memoryview is several times as fast as indexing an array.
        self._text = memoryview(learned[f"{name} text"])
        self._starts = memoryview(learned[f"{name} starts"])
        self._hashes = memoryview(learned[f"{name} hashes"])
        self._numbers = memoryview(learned[f"{name} by hash"])
        self._found: dict[str, int | None] = {}  # sentence after sentence asks for the same words

    def __getitem__(self, word: str) -> int:
        if word not in self._found:
            self._found[word] = self._search(word)
        number = self._found[word]
        if number is None:
            raise KeyError(word)
        return number

    def _search(self, word: str) -> int | None:
        encoded = word.encode()
        wanted = zlib.crc32(encoded)
        at = bisect.bisect_left(self._hashes, wanted)
        while at < len(self._hashes) and self._hashes[at] == wanted:
            number = self._numbers[at]
            if self._encoded(number) == encoded:
                return number
            at += 1
        return None

    def __len__(self) -> int:
        return len(self._numbers)

    def __iter__(self) -> Iterator[str]:
        return (str(self._encoded(number), "utf-8") for number in range(len(self)))

    def _encoded(self, number: int) -> memoryview:
        return self._text[self._starts[number] : self._starts[number + 1]]
