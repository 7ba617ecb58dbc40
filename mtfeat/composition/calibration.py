"""The constants that give every score mean 0 and standard deviation 1 on running text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mtfeat.composition.phrase_vectors import PhraseVectors
from mtfeat.composition.vectors import Floats

WINDOWS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 25)
_MIN_SPREAD = 1e-4  # below this, differences between float32 cosines are mostly rounding


def moments(values: Floats) -> tuple[float, float]:
    """The mean and standard deviation of the values that are not nan; (0, 1) if they cannot tell."""
    values = values[~np.isnan(values)]
    if not len(values):
        return 0.0, 1.0
    return float(values.mean()), float(values.std()) if values.std() > _MIN_SPREAD else 1.0


@dataclass(frozen=True)
class Calibration:
    type_means: list[float]
    type_covariance: list[list[float]]
    windows: list[int]
    token_means: list[float]
    token_spreads: list[float]

    @classmethod
    def of(cls, sample: Sequence[PhraseVectors]) -> Calibration:
        parts = np.hstack([phrases.type_parts() for phrases in sample])
        token = [moments(np.hstack([phrases.token_scores(size) for phrases in sample])) for size in WINDOWS]
        means, spreads = map(list, zip(*token, strict=True))
        return cls(parts.mean(axis=1).tolist(), np.cov(parts, ddof=0).tolist(), list(WINDOWS), means, spreads)

    def type_moments(self, alpha: float) -> tuple[float, float]:
        mix = np.array([alpha, 1 - alpha])
        spread = max(float(mix @ self.type_covariance @ mix), 0) ** 0.5
        return float(mix @ self.type_means), spread if spread > _MIN_SPREAD else 1.0

    def token_moments(self, window: int) -> tuple[float, float]:
        return (
            float(np.interp(window, self.windows, self.token_means)),
            float(np.interp(window, self.windows, self.token_spreads)),
        )
