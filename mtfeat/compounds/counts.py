"""Counts of (relation, word, word), under 64-bit hashes so that workers need no shared vocabulary."""

from __future__ import annotations

import functools
import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

ANY = "*"  # in place of a word: the sum over all words


@functools.lru_cache(1 << 19)
def _hash(word: str) -> int:
    return int.from_bytes(hashlib.blake2b(word.encode(), digest_size=8).digest(), "little")


def hashes(words: str | Sequence[str] | np.ndarray) -> np.ndarray:
    if isinstance(words, np.ndarray):
        return words
    words = [words] if isinstance(words, str) else words
    return np.fromiter(map(_hash, words), np.uint64, len(words))


def join(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The hash of an ordered pair. Saved models depend on this formula."""
    mixed = first * np.uint64(0x9E3779B97F4A7C15)
    return (mixed ^ (mixed >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9) + second


def keys(
    relation: str, first: str | Sequence[str] | np.ndarray, second: str | Sequence[str] | np.ndarray
) -> np.ndarray:
    return join(join(hashes(relation), hashes(first)), hashes(second))


@dataclass(frozen=True)
class Counts:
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
        parts = [cls(np.zeros(0, np.uint64), np.zeros(0)), *tables]
        joined = np.concatenate([part.keys for part in parts])
        if not len(joined):
            return parts[0]
        order = joined.argsort()
        joined, values = joined[order], np.concatenate([part.values for part in parts])[order]
        starts = np.flatnonzero(np.concatenate([[True], joined[1:] != joined[:-1]]))
        return cls(joined[starts], np.add.reduceat(values, starts))

    def above(self, least: float) -> Counts:
        kept = self.values > least
        return Counts(self.keys[kept], self.values[kept])

    def look_up(self, wanted: np.ndarray) -> np.ndarray:
        if not len(self.keys):
            return np.zeros(len(wanted))
        order = wanted.argsort()  # searching in order misses the cache less
        places = np.empty_like(order)
        places[order] = self.keys.searchsorted(wanted[order]).clip(max=len(self.keys) - 1)
        return np.where(self.keys[places] == wanted, self.values[places], 0).astype(float)
