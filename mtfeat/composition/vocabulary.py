"""The words of a composition model's vectors, and each one's row in them.

It opens at once at any size, since it builds no dictionary. It is four mapped arrays: all the words' bytes
(`spellings`), where each word starts in them (`offsets`), the words' sorted `hashes`, and the row that goes
with each hash (`rows`).
"""

from __future__ import annotations

import functools
import hashlib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from mtfeat.composition.vectors import Integers
from mtfeat.text.languages import lowercase
from mtfeat.text.morphology import FUNCTION_WORDS

# With no list of a language's function words, they are taken to be its commonest words.
_COMMON_WORDS = 200
# Vectors are English if, of their commonest words, enough are English function words.
_WORDS_CHECKED = 50
_MIN_ENGLISH_WORDS = 20
_CACHED_WORDS = 1 << 18


def _hash(word: str) -> int:
    digest = hashlib.blake2b(word.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, "little", signed=True)


def _index(words: Sequence[str]) -> dict[str, int]:
    """Map each word to its row, and each lower-cased form to that of its commonest casing."""
    rows = {word: row for row, word in enumerate(words)}
    for row, word in enumerate(words):
        rows.setdefault(word.lower(), row)
    return rows


class Vocabulary:
    """A map from words to rows. A word is found as it is written, or else in its commonest casing."""

    ARRAYS = ("spellings", "offsets", "hashes", "rows")

    def __init__(self, arrays: Mapping[str, Integers]) -> None:
        self.arrays = {name: arrays[name] for name in self.ARRAYS}
        self.row = functools.lru_cache(_CACHED_WORDS)(self._row)

    @classmethod
    def of(cls, words: Sequence[str]) -> Vocabulary:
        """Index these words, which come commonest first."""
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
        """Return the row of each word, or -1 for an unknown one."""
        return np.fromiter(map(self.row, words), np.intp)

    @functools.cached_property
    def is_english(self) -> bool:
        """Tell whether many of the commonest words are English function words."""
        commonest = map(self.word, range(min(len(self), _WORDS_CHECKED)))
        return sum(word.lower() in FUNCTION_WORDS for word in commonest) >= _MIN_ENGLISH_WORDS

    def is_content_word(self, word: str) -> bool:
        """Tell whether a word starts with a letter and is not a function word."""
        if self.is_english:
            return word[:1].isalpha() and word.lower() not in FUNCTION_WORDS
        return word[:1].isalpha() and self.row(word) >= min(_COMMON_WORDS, len(self) // 10)

    def is_content_phrase(self, words: Sequence[str]) -> bool:
        """Tell whether a phrase starts and ends with a content word, and holds no punctuation."""
        if not (self.is_content_word(words[0]) and self.is_content_word(words[-1])):
            return False
        return all(any(map(str.isalnum, word)) for word in words)

    def _search(self, form: str) -> int | None:
        """Return the row of exactly this form, by binary search in the hashes."""
        hashes = self.arrays["hashes"]
        key = _hash(form)
        index = hashes.searchsorted(key)
        if index < len(hashes) and hashes[index] == key:
            return int(self.arrays["rows"][index])
        return None

    def _row(self, word: str) -> int:
        word = unicodedata.normalize("NFC", word)
        lower = word.lower()
        forms = (word, lower, lower.replace("’", "'"), lowercase(word, "tr"))  # Turkish has a dotless i
        for form in dict.fromkeys(forms):
            row = self._search(form)
            if row is not None:
                return row
        return -1
