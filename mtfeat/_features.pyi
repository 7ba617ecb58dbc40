# The C++ module in mtfeat/features/native: the networks' gradient steps, and sums over rule applications.

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

_Floats: TypeAlias = NDArray[np.float32]
_Numbers: TypeAlias = NDArray[np.integer[Any]]
_Kernels: TypeAlias = Sequence[Sequence[int]]

class KeyCounts:
    """A count of each distinct 64-bit key. Keys are numbered in the order in which they first come."""

    def __len__(self) -> int: ...
    def add(self, keys: _Numbers, /) -> _Numbers:
        """Count the keys, and return their numbers."""
    def keys(self) -> _Numbers: ...
    def counts(self) -> _Numbers: ...

class NetworkTrainer:
    """Gradient steps for network.py's network. The arrays that it is given are changed in place."""

    def __init__(self, weights: dict[str, Any], input_rows: list[_Numbers], kernels: _Kernels, /) -> None: ...
    def add_task(self, arrays: dict[str, Any], /) -> None: ...
    def train(
        self,
        batch_starts: _Numbers,
        rate_factors: NDArray[np.float64],
        positions: _Numbers,
        text_file: int,
        sample_offsets: _Floats,
        threads: int,
        /,
    ) -> None: ...

class JointTrainer:
    """Gradient steps for JointLM's network. The arrays that it is given are changed in place."""

    def __init__(self, arrays: dict[str, Any], kernels: _Kernels, seed: int, /) -> None: ...
    def train(
        self,
        batch_starts: _Numbers,
        rate_factors: NDArray[np.float64],
        source: _Numbers,
        source_starts: _Numbers,
        target: _Numbers,
        target_starts: _Numbers,
        threads: int,
        /,
    ) -> None: ...

def read_ranges(descriptor: int, offsets: _Numbers, sizes: _Numbers, into: NDArray[np.uint8], /) -> None:
    """Read ranges of a file's bytes into an array, end to end."""

def log_partitions(
    labels: Sequence[_Numbers], vectors: _Floats, groups: _Numbers, states: _Floats, /
) -> _Floats:
    """Estimate each token's log partition function, as `Network.norms` describes."""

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
) -> NDArray[np.float64]:
    """Sum a table's scores over each rule application's source words, as `Batch.place_sums` describes."""
