"""A word list that opens at once at any size, because look-up is a search in mapped hashes."""

from __future__ import annotations

import functools
import hashlib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from mtfeat.composition.vectors import Integers
from mtfeat.text.languages import lowercase
from mtfeat.text.morphology import FUNCTION_WORDS

_COMMON = 200  # in a language whose function words we have no list of, they are among this many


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

    @functools.cached_property
    def is_english(self) -> bool:
        """Whether many of the commonest words are English function words."""
        return sum(self.word(row).lower() in FUNCTION_WORDS for row in range(min(len(self), 50))) >= 20

    def is_content_word(self, word: str) -> bool:
        if self.is_english:
            return word[:1].isalpha() and word.lower() not in FUNCTION_WORDS
        return word[:1].isalpha() and self.row(word) >= min(_COMMON, len(self) // 10)

    def is_content_phrase(self, words: Sequence[str]) -> bool:
        """Whether it starts and ends with a content word, and holds no punctuation."""
        ends = self.is_content_word(words[0]) and self.is_content_word(words[-1])
        return ends and all(any(map(str.isalnum, word)) for word in words)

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
