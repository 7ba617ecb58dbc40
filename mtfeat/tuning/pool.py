"""The pool: each dev sentence's n-best lists from all iterations so far, merged. Tuners see only this."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mtfeat import _tuning
from mtfeat.config.weights import Weights
from mtfeat.nbest.nbest_list import KBest

Vector: TypeAlias = NDArray[np.float64]

_PRINTED_PRECISION = 1e-5  # decoders print six digits, so a constant can seem to vary by this share
_NO_DEVIATION = 1e-9


class Pool:
    """A merged list for each sentence, without texts.

    `names` are the features to tune, and `fixed` has the weights of others. Any other feature is dropped,
    unless `grow` is set, which makes it one more to tune.

    A pooled list has only the tuned features that occur in it, in the order of `names`. Its `scores` are
    the part of the model score that the fixed features give, since the rest changes with the weights.
    """

    def __init__(self, names: Iterable[str], fixed: Weights | None = None, *, grow: bool = False) -> None:
        self._index = {name: index for index, name in enumerate(dict.fromkeys(names))}
        self.fixed = dict(fixed or {})
        self.grows = grow
        self._lists: dict[int, KBest] = {}
        self._columns: dict[int, NDArray[np.int32]] = {}

    @property
    def names(self) -> list[str]:
        return list(self._index)

    @property
    def lists(self) -> list[KBest]:
        """The merged lists. Each one's id is its sentence's position in the dev set."""
        return list(self._lists.values())

    def columns(self, pooled: KBest) -> NDArray[np.int32]:
        """Return the index in the weight vector of each feature of a pooled list."""
        return self._columns[pooled.id]

    def __len__(self) -> int:
        return sum(pooled.size for pooled in self.lists)

    def add(self, sentence: int, nbest: KBest) -> None:
        """Merge a list, which has its metric counts, into the sentence's earlier ones."""
        # Nothing below may depend on the decoder's order of names, or on features that are 0 throughout.
        occurring = np.flatnonzero(nbest.features.any(axis=0))
        column_of = {nbest.names[column]: column for column in occurring}
        fixed_scores = np.zeros(nbest.size)
        for name in sorted(column_of):
            if name in self.fixed:
                fixed_scores += self.fixed[name] * nbest.features[:, column_of[name]]
            elif self.grows:
                self._index.setdefault(name, len(self._index))
        tuned = tuple(name for name in column_of if name in self._index)
        features = nbest.features[:, [column_of[name] for name in tuned]]
        new = KBest(sentence, [], tuned, features, fixed_scores, metric_counts=nbest.counts)
        self._merge([self._lists[sentence], new] if sentence in self._lists else [new])

    def _merge(self, parts: Sequence[KBest]) -> None:
        """Store the union of a sentence's lists. Of hypotheses with equal values and counts, one stays."""
        names = sorted(set().union(*(part.names for part in parts)), key=self._index.__getitem__)
        column_of = {name: column for column, name in enumerate(names)}
        scores = np.concatenate([part.scores for part in parts])
        counts = np.vstack([part.counts for part in parts])
        features = np.zeros((len(scores), len(names)))
        start = 0
        for part in parts:
            features[start : start + part.size, [column_of[name] for name in part.names]] = part.features
            start += part.size
        # Single precision hides the order in which the decoder summed; adding 0 turns -0 into 0.
        rows = np.concatenate([features, scores[:, None], counts], axis=1, dtype=np.float32) + 0
        kept = _tuning.first_of_equal_rows(rows)
        merged = replace(
            parts[0],
            names=tuple(names),
            features=np.asfortranarray(features[kept]),  # the C++ loops read a feature's values in one run
            scores=scores[kept],
            metric_counts=counts[kept],
        )
        self._lists[merged.id] = merged
        self._columns[merged.id] = np.array([self._index[name] for name in names], dtype=np.int32)

    def vector(self, weights: Weights) -> Vector:
        return np.array([weights.get(name, 0.0) for name in self._index], dtype=float)

    def weights(self, vector: Vector) -> dict[str, float]:
        return dict(zip(self._index, vector.tolist(), strict=True))

    def native(self) -> _tuning.Lists:
        """Return a view of the lists as they are now, for the loops in C++."""
        arrays = [(self.columns(each), each.features.T, each.scores, each.counts) for each in self.lists]
        return _tuning.Lists(arrays, len(self._index))

    def feature_scales(self) -> Vector:
        """Return 1 over each feature's standard deviation within lists, or 0 if it never varies.

        Only lists in which it varies count, or a rare feature would seem to need a huge weight.
        """
        summed_variances = np.zeros(len(self._index))
        varied_lists = np.zeros(len(self._index))
        for pooled in self.lists:
            variances = pooled.features.T.var(axis=1)
            varies = variances > (_PRINTED_PRECISION * pooled.features[0]) ** 2
            summed_variances[self.columns(pooled)] += variances * varies
            varied_lists[self.columns(pooled)] += varies
        precisions = np.zeros(len(self._index))
        np.divide(varied_lists, summed_variances, out=precisions, where=varied_lists > 0)
        return np.sqrt(precisions)

    def score_deviation(self, weights: Vector) -> float:
        """Return the mean standard deviation of the tuned features' score within a list, or 1 for none."""
        deviations = [(weights[self.columns(pooled)] @ pooled.features.T).std() for pooled in self.lists]
        mean = float(np.mean(deviations))
        return mean if mean > _NO_DEVIATION else 1.0

    def has_fixed_scores(self) -> bool:
        """Tell whether untuned features affect the ranking, so that the scale of the weights matters."""
        return any(np.ptp(pooled.scores) > 0 for pooled in self.lists)
