"""A metric whose sentence scores come from elsewhere, such as COMET or people's ratings.

Its counts are the score, and 1. A sentence without a score has two zeros.
"""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from mtfeat.metrics.base import Array, Metric, ratio

_SIGNIFICANT_DIGITS = 4  # tables show 0.8312 for COMET, and 83.12 for a rating out of 100
_MIN_DECIMALS = 2
_MAX_DECIMALS = 10


def mean_score(counts: Array) -> Array:
    return ratio(counts[..., 0], counts[..., 1])


def score_counts(scores: Array) -> Array:
    """Return the counts of scores that have nan where there is none."""
    return np.stack([np.nan_to_num(scores), ~np.isnan(scores)], axis=-1)


class GivenScores(Metric):
    """The mean of sentence scores.

    metric: what they measure, if that is known.
    higher_is_better: None if neither the files nor the user says. Higher is then taken to be better.
    magnitude: the size of a typical score, which decides how many decimals are shown.
    """

    def __init__(self, metric: str | None, higher_is_better: bool | None, magnitude: float) -> None:
        self.is_direction_assumed = higher_is_better is None
        higher_is_better = higher_is_better is not False
        signature = f"mean|better:{'higher' if higher_is_better else 'lower'}"
        if metric is not None:
            signature = f"metric:{metric}|{signature}"
        whole_digits = math.floor(math.log10(magnitude or 1)) + 1
        decimals = min(max(_SIGNIFICANT_DIGITS - whole_digits, _MIN_DECIMALS), _MAX_DECIMALS)
        super().__init__("Score", mean_score, None, higher_is_better, signature, decimals)

    def scored(self, counts: Array) -> NDArray[np.bool_]:
        return counts[..., 1] > 0

    def sentence_scores(self, counts: Array) -> Array:
        return np.where(self.scored(counts), counts[..., 0], np.nan)
