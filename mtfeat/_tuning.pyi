from collections.abc import Sequence

import numpy as np

_Row = Sequence[float]
# A list's weight indices, its features (a row for each feature), its fixed scores and its metric counts.
_Arrays = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]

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
    def best_counts(self, weights: _Row) -> list[float]: ...
    def mira_epoch(self, order: Sequence[int], state: MiraState) -> None: ...
    def line_search(self, weights: _Row, direction: _Row, max_step: float) -> tuple[float, float]: ...
