from collections.abc import Sequence

import numpy as np

_Row = Sequence[float]
# A list's weight indices, its features (a row for each feature), its fixed scores and its metric counts.
_Arrays = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]

class MiraState:
    def __init__(
        self, weights: _Row, total: _Row, background: _Row, rates: _Row, step: float, decay: float
    ) -> None: ...
    @property
    def total(self) -> list[float]: ...

class Lists:
    def __init__(self, sentences: Sequence[_Arrays], size: int) -> None: ...
    def best_counts(self, weights: _Row) -> list[float]: ...
    def mira_epoch(self, order: Sequence[int], state: MiraState) -> None: ...
    def line_search(self, weights: _Row, direction: _Row, reach: float) -> tuple[float, float]: ...
