"""Ragged arrays, which give each rule a row of any length."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Scores: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.integer[Any]]


@dataclass(frozen=True)
class Ragged:
    """Rows of different lengths, stored end to end: row i is `values[starts[i] : starts[i + 1]]`.

    The rows [[7, 8], [], [9]] have the values [7, 8, 9] and the starts [0, 2, 2, 3].
    """

    values: Indices
    starts: Indices

    @staticmethod
    def of(rows: Sequence[Sequence[int]]) -> Ragged:
        values = np.array([value for row in rows for value in row], np.intp)
        starts = np.cumsum([0, *map(len, rows)])
        return Ragged(values, starts)

    def __getitem__(self, row: int) -> Indices:
        return self.values[self.starts[row] : self.starts[row + 1]]

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def lengths(self) -> Indices:
        return np.diff(self.starts)

    @cached_property
    def rows(self) -> Indices:
        """The row of each value."""
        return np.repeat(np.arange(len(self)), self.lengths)

    def take(self, rows: Indices) -> Ragged:
        """Select these rows, in this order."""
        lengths = self.lengths[rows]
        values = self.values[ranges(self.starts[rows], lengths)]
        starts = np.concatenate([[0], np.cumsum(lengths)])
        return Ragged(values, starts)

    def at(self, rows: Indices, offsets: Indices) -> Indices:
        """Return the value at each offset in its row."""
        return self.values[self.starts[rows] + offsets]

    def sum(self, numbers: NDArray[Any]) -> Scores:
        """Sum `numbers`, which has one for each value, by row."""
        return np.bincount(self.rows, weights=numbers, minlength=len(self)).astype(np.float64)


def ranges(starts: Indices, lengths: Indices) -> Indices:
    """Concatenate `range(start, start + length)` for each start and length.

    The starts [5, 0] with the lengths [2, 3] give [5, 6, 0, 1, 2].
    """
    output_starts = np.cumsum(lengths, dtype=np.int64) - lengths
    return np.repeat(starts - output_starts, lengths) + np.arange(lengths.sum(), dtype=np.int64)
