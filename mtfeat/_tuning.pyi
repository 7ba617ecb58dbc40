# The C++ module in mtfeat/tuning/native: the inner loops of MIRA and MERT.

from collections.abc import Sequence

import numpy as np

_Row = Sequence[float]
# One n-best list: each feature's index in the weights, the features' values (a row for each feature),
# each hypothesis's score from the untuned features, and its BLEU counts.
_Arrays = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]

# The index of the first occurrence of each distinct row of a matrix of 32-bit floats, in order.
def first_of_equal_rows(table: np.ndarray, /) -> np.ndarray: ...

class MiraState:
    def __init__(
        self,
        weights: _Row,
        weight_sums: _Row,
        background: _Row,
        learning_rates: _Row,
        max_step: float,
        decay: float,
    ) -> None: ...
    @property
    def weight_sums(self) -> list[float]: ...

class Lists:
    def __init__(self, lists: Sequence[_Arrays], feature_count: int) -> None: ...
    # The summed BLEU counts of the hypotheses that these weights rank first.
    def best_counts(self, weights: _Row) -> list[float]: ...
    def mira_epoch(self, order: Sequence[int], state: MiraState) -> None: ...
    # The best step along the direction, and the BLEU there, from 0 to 1.
    def line_search(self, weights: _Row, direction: _Row, max_step: float) -> tuple[float, float]: ...
