"""TER. Its counts are the edits and the mean length of the references."""

import numpy as np

from mtfeat.metrics.base import Array, Metric, ratio


def ter(counts: Array) -> Array:
    edits, length = counts[..., 0], counts[..., 1]
    return 100 * np.where(length > 1e-9, ratio(edits, length), edits > 0)


class Ter(Metric):
    def __init__(self) -> None:
        from sacrebleu.metrics import TER

        super().__init__("TER", ter, TER(), higher_is_better=False)
