"""The k-best lists of all iterations so far, merged. This is all that a tuner sees of the decoder."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mtfeat import _tuning
from mtfeat.backends.base import KBest
from mtfeat.config.weights import Weights
from mtfeat.metrics.bleu import Counts

Vector: TypeAlias = NDArray[np.float64]


class Hypotheses(NamedTuple):
    """One sentence's share of the pool. It has only the features that occur in it."""

    columns: NDArray[np.int32]  # each feature's index in Pool.names, rising
    features: NDArray[np.float64]  # a row for each feature, a column for each hypothesis
    fixed: Vector  # the part of each score that comes from features that are not tuned
    counts: Counts

    def features_for(self, columns: NDArray[np.int32]) -> NDArray[np.float64]:
        """The features with a row for each of `columns`, which include this sentence's."""
        features = np.zeros((len(columns), len(self.fixed)))
        features[np.searchsorted(columns, self.columns)] = self.features
        return features


def _merge(parts: Sequence[Hypotheses]) -> Hypotheses:
    """Join lists, keeping the first of hypotheses that a tuner cannot tell apart."""
    columns = np.unique(np.concatenate([part.columns for part in parts]))
    features = np.hstack([part.features_for(columns) for part in parts])
    fixed = np.concatenate([part.fixed for part in parts])
    counts = np.vstack([part.counts for part in parts])
    # Single precision hides the order in which the decoder summed; adding 0 turns -0 into 0.
    keys = np.ascontiguousarray(np.column_stack([features.T, fixed, counts]), dtype=np.float32) + 0
    kept = np.sort(np.unique(keys.view(f"V{keys[0].nbytes}").ravel(), return_index=True)[1])
    return Hypotheses(columns, np.ascontiguousarray(features[:, kept]), fixed[kept], counts[kept])


class Pool:
    """`names` are the features to tune and `fixed` the weights of others; any other feature is dropped
    unless `grow` is set, which makes it one more to tune."""

    def __init__(self, names: Iterable[str], fixed: Weights | None = None, *, grow: bool = False) -> None:
        self._index = {name: index for index, name in enumerate(dict.fromkeys(names))}
        self.fixed = dict(fixed or {})
        self.grows = grow
        self._sentences: dict[int, Hypotheses] = {}

    @property
    def names(self) -> list[str]:
        return list(self._index)

    @property
    def sentences(self) -> list[Hypotheses]:
        return list(self._sentences.values())

    def __len__(self) -> int:
        return sum(len(sentence.fixed) for sentence in self._sentences.values())

    def add(self, sentence: int, kbest: KBest, counts: Counts) -> None:
        # Nothing below may depend on the decoder's order of names, or on columns that are not used.
        occurs = np.flatnonzero(kbest.features.any(axis=0))
        values = {kbest.names[i]: kbest.features[:, i] for i in occurs}
        fixed = np.zeros(len(counts))
        for name in sorted(values):
            if name in self.fixed:
                fixed += self.fixed[name] * values[name]
            elif self.grows:
                self._index.setdefault(name, len(self._index))
        tuned = sorted(values.keys() & self._index.keys(), key=self._index.__getitem__)
        columns = np.array([self._index[name] for name in tuned], dtype=np.int32)
        features = np.array([values[name] for name in tuned]).reshape(len(tuned), len(counts))
        earlier = [self._sentences[sentence]] if sentence in self._sentences else []
        self._sentences[sentence] = _merge([*earlier, Hypotheses(columns, features, fixed, counts)])

    def vector(self, weights: Weights) -> Vector:
        return np.array([weights.get(name, 0.0) for name in self._index], dtype=float)

    def weights(self, vector: Vector) -> dict[str, float]:
        return dict(zip(self._index, vector.tolist(), strict=True))

    def native(self) -> _tuning.Lists:
        """The lists as they are now, for the loops in C++."""
        return _tuning.Lists(self.sentences, len(self._index))

    def units(self) -> Vector:
        """For each feature, the weight at which it spreads a list's scores by 1; 0 if it never varies.

        Only lists in which it varies count, or a rare feature would seem to need a huge weight.
        """
        variance, lists = np.zeros((2, len(self._index)))
        for sentence in self._sentences.values():
            spread = sentence.features.var(axis=1)
            # Decoders print six digits, so a constant can seem to vary by that much.
            varies = spread > (1e-5 * sentence.features[:, 0]) ** 2
            variance[sentence.columns] += spread * varies
            lists[sentence.columns] += varies
        return np.sqrt(np.divide(lists, variance, out=np.zeros_like(lists), where=lists > 0))

    def score_spread(self, weights: Vector) -> float:
        """The typical deviation of the tuned features' score within a list; 1 if there is none."""
        spreads = [(weights[part.columns] @ part.features).std() for part in self._sentences.values()]
        return float(np.mean(spreads)) if np.mean(spreads) > 1e-9 else 1.0

    def has_fixed_scores(self) -> bool:
        """Whether untuned features affect the ranking, so that the scale of the weights matters."""
        return any(np.ptp(sentence.fixed) > 0 for sentence in self._sentences.values())
