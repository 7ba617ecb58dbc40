"""K-best lists one below the other, as one sparse table with a row for each hypothesis."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from mtfeat.backends.base import KBest
from mtfeat.config.weights import Weights
from mtfeat.metrics.base import Array

Rows: TypeAlias = NDArray[np.integer[Any]]

_ROUNDING = 1e-6  # values are summed from 32-bit floats, so a constant can seem to vary by this share


@dataclass(frozen=True)
class Stack:
    """Some features' values for every hypothesis. Only differences within a list can change a ranking."""

    sizes: Rows  # of the lists, none of which is empty
    names: Sequence[str]
    values: sparse.csr_array

    @classmethod
    def of_tables(cls, tables: Iterable[tuple[Sequence[str], Array]]) -> Stack:
        """From each list's names and its table of hypotheses by names."""
        index: dict[str, int] = {}
        sizes, widths, columns, values = [], [], [], []
        for names, table in tables:
            numbers = np.array([index.setdefault(name, len(index)) for name in names], dtype=np.int32)
            rows, places = np.nonzero(table)
            sizes.append(len(table))
            widths.append(np.bincount(rows, minlength=len(table)))
            columns.append(numbers[places])
            values.append(table[rows, places])
        parts = np.concatenate(values), np.concatenate(columns), np.concatenate([[0], *widths]).cumsum()
        matrix = sparse.csr_array(parts, shape=(sum(sizes), len(index)), dtype=float)
        return cls(np.array(sizes), list(index), matrix).only(sorted(index))

    @classmethod
    def of_lists(cls, lists: Iterable[KBest]) -> Stack:
        return cls.of_tables((kbest.names, kbest.features) for kbest in lists)

    def only(self, names: Iterable[str]) -> Stack:
        """These features, in this order. One that never occurs is 0."""
        names = list(names)
        index = {name: number for number, name in enumerate(self.names)}
        padded = sparse.hstack([self.values, sparse.csr_array((self.values.shape[0], 1))], format="csr")
        return Stack(self.sizes, names, padded[:, [index.get(name, len(index)) for name in names]])

    def without(self, names: Iterable[str]) -> Stack:
        dropped = set(names)
        return self.only(name for name in self.names if name not in dropped)

    def beside(self, *others: Stack) -> Stack:
        """With more features of the same hypotheses."""
        parts = (self, *others)
        values = sparse.hstack([part.values for part in parts], format="csr")
        joined = Stack(self.sizes, [name for part in parts for name in part.names], values)
        # The baseline's are needed again for each feature that is tried.
        vars(joined)["differences"] = sparse.hstack([part.differences for part in parts], format="csr")
        return joined

    def above(self, *others: Stack) -> Stack:
        """With more lists."""
        parts = (self, *others)
        names = list(dict.fromkeys(name for part in parts for name in part.names))
        values = sparse.vstack([part.only(names).values for part in parts], format="csr")
        return Stack(np.concatenate([part.sizes for part in parts]), names, values)

    def head(self, lists: int) -> Stack:
        return Stack(self.sizes[:lists], self.names, self.values[: self.sizes[:lists].sum()])

    def vector(self, weights: Weights) -> Array:
        return np.array([weights.get(name, 0.0) for name in self.names], dtype=float)

    @cached_property
    def starts(self) -> Rows:
        return self.sizes.cumsum() - self.sizes

    @cached_property
    def differences(self) -> sparse.csr_array:
        """Each row less the first of its list. What all of a sentence's hypotheses share is gone."""
        change = self.values - self.values[self.starts.repeat(self.sizes)]
        return sparse.csr_array(change.multiply(abs(change) > _ROUNDING * abs(self.values)))

    def list_sums(self, weights: Array) -> sparse.csr_array:
        """The matrix that sums each list's rows, with these weights."""
        rows = np.arange(len(weights), dtype=np.int32)
        return sparse.csr_array((weights, rows, np.append(self.starts, len(rows))))

    @cached_property
    def means(self) -> sparse.csr_array:
        """Of each list's `differences`."""
        return self.list_sums((1 / self.sizes).repeat(self.sizes)) @ self.differences

    @cached_property
    def variances(self) -> sparse.csr_array:
        """List by feature. It has an entry only where the feature varies."""
        squares = self.list_sums((1 / self.sizes).repeat(self.sizes)) @ self.differences.power(2)
        return squares - self.means.power(2)

    @cached_property
    def varied_lists(self) -> Rows:
        """For each feature, the number of lists in which it varies."""
        return np.bincount(self.variances.indices, minlength=len(self.names))

    @cached_property
    def spreads(self) -> Array:
        """Each feature's deviation within the lists in which it varies; 0 if there is none."""
        return np.sqrt(self.variances.sum(axis=0) / np.maximum(self.varied_lists, 1))

    def covariances(self, other: Stack) -> Array:
        """Within lists, summed over them: a row for each of these features, a column for each of those."""
        share = sparse.diags_array((1 / self.sizes).repeat(self.sizes))
        return (self.differences.T @ (share @ other.differences) - self.means.T @ other.means).toarray()

    @cached_property
    def _predictors(self) -> tuple[Stack, Array]:
        """The features that vary in many lists, and the inverse of their covariances."""
        common = self.only(np.array(self.names, dtype=object)[self.varied_lists > len(self.sizes) / 20])
        units = np.outer(1 / common.spreads, 1 / common.spreads)
        # Features such as SegOn and NoSeg depend on each other exactly, so there may be no true inverse.
        return common, units * np.linalg.pinv(units * common.covariances(common), 1e-8)

    def regress(self, other: Stack) -> tuple[Stack, Array]:
        """How the features that vary in many lists predict `other`'s: those, and a row of slopes for each."""
        common, inverse = self._predictors
        return common, inverse @ common.covariances(other)
