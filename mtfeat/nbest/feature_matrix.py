"""The features of many n-best lists as one sparse matrix, and their statistics within lists."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from mtfeat.metrics.base import Array
from mtfeat.nbest.nbest_list import KBest
from mtfeat.rules.arrays import Indices

_ROUNDING = 1e-6  # values are summed from 32-bit floats, so a constant can seem to vary by this share
_PREDICTOR_RARITY = 20  # `regress` predicts from the features that vary in more than 1 in 20 lists
_SINGULAR = 1e-8  # the relative singular value below which predictors count as collinear


@dataclass(frozen=True)
class FeatureMatrix:
    """A row for each hypothesis, list after list, and a column for each feature."""

    sizes: Indices  # of the lists, none of which is empty
    names: Sequence[str]
    values: sparse.csr_array

    @classmethod
    def of_tables(cls, tables: Iterable[tuple[Sequence[str], Array]]) -> FeatureMatrix:
        """Build the matrix from each list's names and dense table. The names come out sorted."""
        column_of: dict[str, int] = {}
        sizes = []
        row_lengths = []
        columns = []
        values = []
        for names, table in tables:
            own_columns = np.array([column_of.setdefault(name, len(column_of)) for name in names], np.int32)
            rows, nonzero_columns = np.nonzero(table)
            sizes.append(len(table))
            row_lengths.append(np.bincount(rows, minlength=len(table)))
            columns.append(own_columns[nonzero_columns])
            values.append(table[rows, nonzero_columns])
        row_starts = np.concatenate([[0], *row_lengths]).cumsum()
        entries = (np.concatenate(values), np.concatenate(columns), row_starts)
        matrix = sparse.csr_array(entries, shape=(sum(sizes), len(column_of)), dtype=float)
        return cls(np.array(sizes), list(column_of), matrix).only(sorted(column_of))

    @classmethod
    def of_lists(cls, lists: Iterable[KBest]) -> FeatureMatrix:
        return cls.of_tables((nbest.names, nbest.features) for nbest in lists)

    def only(self, names: Iterable[str]) -> FeatureMatrix:
        """Select these features, in this order. One that never occurs is 0."""
        names = list(names)
        column_of = {name: column for column, name in enumerate(self.names)}
        zero_column = len(column_of)
        padded = sparse.hstack([self.values, sparse.csr_array((self.values.shape[0], 1))], format="csr")
        columns = [column_of.get(name, zero_column) for name in names]
        return FeatureMatrix(self.sizes, names, padded[:, columns])

    def without(self, names: Iterable[str]) -> FeatureMatrix:
        dropped = set(names)
        return self.only(name for name in self.names if name not in dropped)

    def head(self, lists: int) -> FeatureMatrix:
        """Select the rows of the first `lists` lists."""
        sizes = self.sizes[:lists]
        return FeatureMatrix(sizes, self.names, self.values[: sizes.sum()])

    def vector(self, weights: Mapping[str, float]) -> Array:
        """Put weights in the order of the columns."""
        return np.array([weights.get(name, 0.0) for name in self.names], dtype=float)

    @cached_property
    def starts(self) -> Indices:
        """The first row of each list."""
        return self.sizes.cumsum() - self.sizes

    @cached_property
    def differences(self) -> sparse.csr_array:
        """Each row less the first of its list. Only differences within a list can change a ranking."""
        change = self.values - self.values[self.starts.repeat(self.sizes)]
        return sparse.csr_array(change.multiply(abs(change) > _ROUNDING * abs(self.values)))

    def list_sums(self, row_weights: Array) -> sparse.csr_array:
        """Return the matrix that sums each list's rows, with these weights."""
        rows = np.arange(len(row_weights), dtype=np.int32)
        return sparse.csr_array((row_weights, rows, np.append(self.starts, len(rows))))

    @property
    def _uniform(self) -> Array:
        """The row weights that average over each list."""
        return (1 / self.sizes).repeat(self.sizes)

    @cached_property
    def means(self) -> sparse.csr_array:
        """The mean of each list's `differences`."""
        return self.list_sums(self._uniform) @ self.differences

    @cached_property
    def variances(self) -> sparse.csr_array:
        """Each list's variance of each feature. There is an entry only where the feature varies."""
        squares = self.list_sums(self._uniform) @ self.differences.power(2)
        return squares - self.means.power(2)

    @cached_property
    def varied_lists(self) -> Indices:
        """For each feature, the number of lists in which it varies."""
        return np.bincount(self.variances.indices, minlength=len(self.names))

    @cached_property
    def deviations(self) -> Array:
        """Each feature's standard deviation within the lists in which it varies; 0 if there is none."""
        return np.sqrt(self.variances.sum(axis=0) / np.maximum(self.varied_lists, 1))

    def covariances(self, other: FeatureMatrix) -> Array:
        """Sum the covariances within lists. Rows are this matrix's features, and columns the other's."""
        products = self.differences.T @ (sparse.diags_array(self._uniform) @ other.differences)
        return (products - self.means.T @ other.means).toarray()

    @cached_property
    def _predictors(self) -> tuple[FeatureMatrix, Array]:
        """The features that vary in many lists, and the inverse of their covariance matrix."""
        is_common = self.varied_lists > len(self.sizes) / _PREDICTOR_RARITY
        predictors = self.only(np.array(self.names, dtype=object)[is_common])
        scales = np.outer(1 / predictors.deviations, 1 / predictors.deviations)
        # Features such as SegOn and NoSeg are collinear, so there may be no true inverse.
        standardized = scales * predictors.covariances(predictors)
        return predictors, scales * np.linalg.pinv(standardized, _SINGULAR)

    def regress(self, other: FeatureMatrix) -> tuple[FeatureMatrix, Array]:
        """Predict the other matrix's features from these, by least squares within lists.

        Return the features that serve as predictors, and a row of slopes for each of them.
        """
        predictors, inverse = self._predictors
        return predictors, inverse @ predictors.covariances(other)


def hstack(parts: Sequence[FeatureMatrix]) -> FeatureMatrix:
    """Join different features of the same hypotheses."""
    names: list[str] = []
    for part in parts:
        names += part.names
    values = sparse.hstack([part.values for part in parts], format="csr")
    joined = FeatureMatrix(parts[0].sizes, names, values)
    # Fill the cache from the parts', as the baseline's differences serve every feature that is tried.
    vars(joined)["differences"] = sparse.hstack([part.differences for part in parts], format="csr")
    return joined


def vstack(parts: Sequence[FeatureMatrix]) -> FeatureMatrix:
    """Join the lists of different sentences, with the union of their features."""
    names: dict[str, None] = {}
    for part in parts:
        names.update(dict.fromkeys(part.names))
    values = sparse.vstack([part.only(names).values for part in parts], format="csr")
    return FeatureMatrix(np.concatenate([part.sizes for part in parts]), list(names), values)
