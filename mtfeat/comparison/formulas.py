"""sacrebleu's scores from summed counts, for whole arrays: the counts lie along the last axis."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Formula: TypeAlias = Callable[[Array], Array]


def _ratio(top: Array, bottom: Array) -> Array:
    return np.divide(top, bottom, out=np.zeros(np.shape(top)), where=bottom > 0)


def _bleu(counts: Array, orders: NDArray[np.bool_]) -> Array:
    matches, totals = counts[..., 2:6], counts[..., 6:10]
    missing = matches <= 0
    if missing.any():  # each further order without a match counts half as much as the last
        matches = np.where(missing, 0.5 ** np.cumsum(missing, axis=-1), matches)
    logs = np.log(matches / np.where(totals > 0, totals, 1))
    mean = _ratio((logs * orders).sum(axis=-1), orders.sum(axis=-1))
    brevity = np.minimum(1 - _ratio(counts[..., 1], counts[..., 0]), 0)
    return np.where(missing[..., 0], 0.0, 100 * np.exp(mean + brevity))


def bleu(counts: Array) -> Array:
    """Counts: output length, reference length, four matches, four totals."""
    return np.where(counts[..., 9] > 0, _bleu(counts, np.ones(4, bool)), 0.0)


def sentence_bleu(counts: Array) -> Array:
    """BLEU over only the orders that a short sentence has."""
    return _bleu(counts, counts[..., 6:10] > 0)


def length_ratio(counts: Array) -> Array:
    """From BLEU's counts."""
    return _ratio(counts[..., 0], counts[..., 1])


def chrf(counts: Array) -> Array:
    """Counts: the output's n-grams, the reference's and their matches, for each order."""
    output, reference, matches = counts[..., 0::3], counts[..., 1::3], counts[..., 2::3]
    orders = ((output > 0) & (reference > 0)).sum(axis=-1)
    precision = _ratio(_ratio(matches, output).sum(axis=-1), orders)
    recall = _ratio(_ratio(matches, reference).sum(axis=-1), orders)
    return 100 * _ratio(5 * precision * recall, 4 * precision + recall)


def ter(counts: Array) -> Array:
    """Counts: edits, mean reference length."""
    edits, length = counts[..., 0], counts[..., 1]
    return 100 * np.where(length > 1e-9, _ratio(edits, length), edits > 0)
