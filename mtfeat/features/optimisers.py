"""How the networks of Context and JointLM learn: embeddings by AdaGrad, and dense layers by RMSProp."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from mtfeat import _features
from mtfeat.features.convolution import Vectors

_RMSPROP_MEMORY = 100  # updates
_RMSPROP_EPSILON = 1e-12

_thread_pools = cache(ThreadpoolController)  # finding them takes milliseconds


class RMSProp:
    """An optimiser that updates matrices in place, with a step size for each row."""

    def __init__(self, matrices: Sequence[Vectors]) -> None:
        self._matrices = matrices
        self._mean_squares = [np.zeros(len(matrix), np.float32) for matrix in matrices]
        self._steps = 0

    def descend(self, gradients: Sequence[Vectors], rate: float) -> None:
        """Take a step. The gradients are overwritten."""
        self._steps += 1
        for weights, mean_square, gradient in zip(self._matrices, self._mean_squares, gradients, strict=True):
            square = np.vecdot(gradient, gradient) / weights.shape[1]
            mean_square += (square - mean_square) / min(self._steps, _RMSPROP_MEMORY)
            gradient *= (rate / np.sqrt(mean_square + _RMSPROP_EPSILON))[:, None]
            weights -= gradient


def adagrad(embeddings: Vectors, initial_accumulator: float) -> _features.Embeddings:
    """Make an optimiser that updates the embeddings in place."""
    return _features.Embeddings(embeddings, np.full(len(embeddings), initial_accumulator, np.float32))


def rate_schedule(step: int, steps: int) -> float:
    """Return the factor of the learning rates: 1 for half of the steps, and then falling linearly to 0."""
    return min(1, 2 - 2 * step / steps)


def one_thread() -> AbstractContextManager[object]:
    """Limit BLAS to one thread, since it rounds differently with more."""
    return _thread_pools().limit(limits=1)
