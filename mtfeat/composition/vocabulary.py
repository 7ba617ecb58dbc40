"""A word list that opens at once at any size, because look-up is a search in mapped hashes."""

from __future__ import annotations

import functools
import hashlib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from mtfeat.composition.vectors import Integers
from mtfeat.text.languages import lowercase


def _hash(word: str) -> int:
    digest = hashlib.blake2b(word.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, "little", signed=True)


def _index(words: Sequence[str]) -> dict[str, int]:
    rows = {word: row for row, word in enumerate(words)}
    for row, word in enumerate(words):
        rows.setdefault(word.lower(), row)
    return rows


class Vocabulary:
    """Words by row. A word is found as it is written, or else in its commonest casing."""

    ARRAYS = ("spellings", "offsets", "hashes", "rows")

    def __init__(self, arrays: Mapping[str, Integers]) -> None:
        self.arrays = {name: arrays[name] for name in self.ARRAYS}
        self.row = functools.lru_cache(1 << 18)(self._row)

    @classmethod
    def of(cls, words: Sequence[str]) -> Vocabulary:
        rows = _index(words)
        hashes = np.fromiter(map(_hash, rows), np.int64)
        order = np.argsort(hashes, kind="stable")
        spellings = [word.encode() for word in words]
        return cls(
            {
                "spellings": np.frombuffer(b"".join(spellings), np.uint8),
                "offsets": np.cumsum([0, *map(len, spellings)]),
                "hashes": hashes[order],
                "rows": np.fromiter(rows.values(), np.int32)[order],
            }
        )

    def __len__(self) -> int:
        return len(self.arrays["offsets"]) - 1

    def word(self, row: int) -> str:
        start, end = self.arrays["offsets"][row : row + 2]
        return self.arrays["spellings"][start:end].tobytes().decode()

    def rows(self, words: Iterable[str]) -> Integers:
        """The row of each word, or -1."""
        return np.fromiter(map(self.row, words), np.intp)

    def _search(self, form: str) -> int | None:
        hashes, key = self.arrays["hashes"], _hash(form)
        place = hashes.searchsorted(key)
        return int(self.arrays["rows"][place]) if place < len(hashes) and hashes[place] == key else None

    def _row(self, word: str) -> int:
        word = unicodedata.normalize("NFC", word)
        for form in dict.fromkeys(
            (word, word.lower(), word.lower().replace("’", "'"), lowercase(word, "tr"))
        ):
            if (row := self._search(form)) is not None:
                return row
        return -1
