"""Counts of (relation, word, word), under 64-bit hashes so that workers need no shared vocabulary."""

from __future__ import annotations

import functools
import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

ANY = "*"  # as a word, this stands for the sum over all words


@functools.lru_cache(1 << 19)
def _hash(word: str) -> int:
    return int.from_bytes(hashlib.blake2b(word.encode(), digest_size=8).digest(), "little")


def hashes(words: str | Sequence[str] | np.ndarray) -> np.ndarray:
    """Return the hash of each word. An array holds hashes already."""
    if isinstance(words, np.ndarray):
        return words
    words = [words] if isinstance(words, str) else words
    return np.fromiter(map(_hash, words), np.uint64, len(words))


def join(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Return the hash of each ordered pair of hashes. Saved models depend on this formula."""
    # The constants are SplitMix64's.
    mixed = first * np.uint64(0x9E3779B97F4A7C15)
    return (mixed ^ (mixed >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9) + second


def keys(
    relation: str, first: str | Sequence[str] | np.ndarray, second: str | Sequence[str] | np.ndarray
) -> np.ndarray:
    """Return the key of each (relation, first, second). A lone word pairs with all on the other side."""
    return join(join(hashes(relation), hashes(first)), hashes(second))


@dataclass(frozen=True)
class Counts:
    """A table of counts, as two arrays that are searched by key."""

    keys: np.ndarray  # sorted
    values: np.ndarray

    @classmethod
    def of_pairs(cls, relation: str, first: np.ndarray, second: np.ndarray, weights: np.ndarray) -> Counts:
        """Count the pairs, and each word's total, and the relation's."""
        parts = [keys(relation, first, second), keys(relation, first, ANY), keys(relation, ANY, second)]
        total = cls(keys(relation, ANY, ANY), weights.sum(keepdims=True))
        return cls.merge([*(cls(part, weights) for part in parts), total])

    @classmethod
    def merge(cls, tables: Iterable[Counts]) -> Counts:
        """Sum the tables, key by key."""
        parts = [cls(np.zeros(0, np.uint64), np.zeros(0)), *tables]
        joined = np.concatenate([part.keys for part in parts])
        if not len(joined):
            return parts[0]
        order = joined.argsort()
        joined = joined[order]
        values = np.concatenate([part.values for part in parts])[order]
        is_new_key = np.concatenate([[True], joined[1:] != joined[:-1]])
        starts = np.flatnonzero(is_new_key)
        return cls(joined[starts], np.add.reduceat(values, starts))

    def above(self, threshold: float) -> Counts:
        """Keep only the counts above a threshold."""
        kept = self.values > threshold
        return Counts(self.keys[kept], self.values[kept])

    def look_up(self, wanted: np.ndarray) -> np.ndarray:
        """Return the count of each key, or 0 for one that the table lacks."""
        if not len(self.keys):
            return np.zeros(len(wanted))
        order = wanted.argsort()  # searching in order misses the cache less
        indices = np.empty_like(order)
        indices[order] = self.keys.searchsorted(wanted[order]).clip(max=len(self.keys) - 1)
        return np.where(self.keys[indices] == wanted, self.values[indices], 0).astype(float)
