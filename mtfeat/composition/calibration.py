"""The constants that give the type and token scores mean 0 and standard deviation 1 on running text.

The two scores are defined in `phrase_vectors.py`. Their moments are measured once, when a model is trained,
and serve for any `alpha` and any window that a user later chooses.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mtfeat.composition.phrase_vectors import PhraseVectors
from mtfeat.composition.vectors import Floats

WINDOWS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 25)  # context words a side, at which the token score is measured
_MIN_DEVIATION = 1e-4  # below this, differences between float32 cosines are mostly rounding


def _divisor(deviation: float) -> float:
    """Return the standard deviation, or 1 if it is too small to divide by."""
    return deviation if deviation > _MIN_DEVIATION else 1.0


def moments(values: Floats) -> tuple[float, float]:
    """Return the mean and standard deviation of the values that are not nan, or (0, 1) if there are none."""
    values = values[~np.isnan(values)]
    if not len(values):
        return 0.0, 1.0
    return float(values.mean()), _divisor(float(values.std()))


@dataclass(frozen=True)
class Calibration:
    """The moments of the type score's two cosines, and of the token score at several windows."""

    type_means: list[float]
    type_covariance: list[list[float]]
    windows: list[int]
    token_means: list[float]
    token_spreads: list[float]  # standard deviations

    @classmethod
    def of(cls, sample: Sequence[PhraseVectors]) -> Calibration:
        """Measure the moments on the phrases of a sample of sentences."""
        cosines = np.hstack([phrases.word_cosines() for phrases in sample])
        means = []
        deviations = []
        for window in WINDOWS:
            mean, deviation = moments(np.hstack([phrases.token_scores(window) for phrases in sample]))
            means.append(mean)
            deviations.append(deviation)
        return cls(
            type_means=cosines.mean(axis=1).tolist(),
            type_covariance=np.cov(cosines, ddof=0).tolist(),
            windows=list(WINDOWS),
            token_means=means,
            token_spreads=deviations,
        )

    def type_moments(self, alpha: float) -> tuple[float, float]:
        """Return the type score's mean and standard deviation when the first word has the weight `alpha`."""
        weights = np.array([alpha, 1 - alpha])
        variance = max(float(weights @ self.type_covariance @ weights), 0)
        return float(weights @ self.type_means), _divisor(variance**0.5)

    def token_moments(self, window: int) -> tuple[float, float]:
        """Return the token score's mean and standard deviation, interpolated between the measured windows."""
        mean = np.interp(window, self.windows, self.token_means)
        deviation = np.interp(window, self.windows, self.token_spreads)
        return float(mean), float(deviation)
