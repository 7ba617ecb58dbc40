"""A metric whose sentence scores come from elsewhere, such as COMET or people's ratings.

Its counts are the score, and 1. A sentence without a score has two zeros.
"""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from mtfeat.metrics.base import Array, Metric, ratio


def mean_score(counts: Array) -> Array:
    return ratio(counts[..., 0], counts[..., 1])


def score_counts(scores: Array) -> Array:
    """From scores that have nan where there is none."""
    return np.stack([np.nan_to_num(scores), ~np.isnan(scores)], axis=-1)


class GivenScores(Metric):
    """`size`, that of a usual score, decides how many decimals are shown."""

    def __init__(self, higher_is_better: bool, size: float) -> None:
        signature = f"mean|better:{'higher' if higher_is_better else 'lower'}"
        decimals = min(max(3 - math.floor(math.log10(size or 1)), 2), 10)
        super().__init__("Score", mean_score, None, higher_is_better, signature, decimals)

    def scored(self, counts: Array) -> NDArray[np.bool_]:
        return counts[..., 1] > 0

    def sentence_scores(self, counts: Array) -> Array:
        return np.where(self.scored(counts), counts[..., 0], np.nan)
