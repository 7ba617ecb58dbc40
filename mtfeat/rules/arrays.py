"""Arrays with a row of any length for each rule."""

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
    """Rows laid end to end: row i is `values[starts[i] : starts[i + 1]]`."""

    values: Indices
    starts: Indices

    @staticmethod
    def of(rows: Sequence[Sequence[int]]) -> Ragged:
        return Ragged(
            np.array([value for row in rows for value in row], np.intp), np.cumsum([0, *map(len, rows)])
        )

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
        """These rows, in this order."""
        lengths = self.lengths[rows]
        return Ragged(
            self.values[ranges(self.starts[rows], lengths)], np.concatenate([[0], np.cumsum(lengths)])
        )

    def at(self, rows: Indices, offsets: Indices) -> Indices:
        """The value at each offset in its row."""
        return self.values[self.starts[rows] + offsets]

    def sum(self, numbers: NDArray[Any]) -> Scores:
        """From a number for each value, the sum of each row's."""
        return np.bincount(self.rows, numbers, len(self)).astype(np.float64)


def ranges(firsts: Indices, counts: Indices) -> Indices:
    """The numbers from each first, so many of each, end to end."""
    ends = np.cumsum(counts, dtype=np.int64)
    return np.repeat(firsts - (ends - counts), counts) + np.arange(counts.sum(), dtype=np.int64)
