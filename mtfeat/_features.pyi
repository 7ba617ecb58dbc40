from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

_Floats: TypeAlias = NDArray[np.float32]
_Numbers: TypeAlias = NDArray[np.integer[Any]]

class Embeddings:
    """Embeddings that AdaGrad updates in place."""

    def __init__(self, vectors: _Floats, squares: _Floats, /) -> None: ...
    def sum(self, rows: _Numbers, sums: _Floats, /) -> None: ...
    def descend(self, rows: _Numbers, gradient: _Floats, rate: float, /) -> None: ...

class Choices:
    """The labels of each group, from which the sampled softmax draws."""

    def __init__(
        self, group_starts: _Numbers, cumulative_counts: _Numbers, part_starts: _Numbers, parts: _Numbers, /
    ) -> None: ...
    def learn(
        self,
        table: Embeddings,
        groups: _Numbers,
        labels: _Numbers,
        states: _Floats,
        offsets: _Floats,
        draws: int,
        rate: float,
        gradient: _Floats,
        /,
    ) -> None: ...
    def learn_ratios(
        self,
        table: Embeddings,
        groups: _Numbers,
        labels: _Numbers,
        states: _Floats,
        offsets: _Floats,
        draws: int,
        rate: float,
        gradient: _Floats,
        /,
    ) -> None: ...
    def log_means(
        self, vectors: _Floats, groups: _Numbers, states: _Floats, draws: int, means: _Floats, /
    ) -> None: ...

def hidden_states(terms: _Floats, rows: _Numbers, states: _Floats, /) -> None: ...
def contrast_states(
    terms: _Floats,
    rows: _Numbers,
    output: _Floats,
    noise: _Floats,
    draws: int,
    loss_weight: float,
    state_gradient: _Floats,
    term_gradient: _Floats,
    output_gradient: _Floats,
    /,
) -> None: ...
def place_sums(
    table: NDArray[np.float64],
    symbols: _Numbers,
    columns: _Numbers,
    rule_starts: _Numbers,
    application_rules: _Numbers,
    application_matches: _Numbers,
    match_starts: _Numbers,
    positions: _Numbers,
    /,
) -> NDArray[np.float64]: ...
