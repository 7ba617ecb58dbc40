"""The residual convolution layers with which Context and JointLM read a sentence.

native/convolution.cpp has the same layers for training, with their gradients.
"""

from __future__ import annotations

from contextlib import AbstractContextManager
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

Vectors: TypeAlias = NDArray[np.float32]

# The offsets of the tokens that each layer reads. The second is dilated, so a state sees three tokens a side.
KERNELS = ((-1, 0, 1), (-2, 0, 2))

_thread_pools = cache(ThreadpoolController)  # finding them takes milliseconds


def forward(inputs: Vectors, layers: Vectors) -> Vectors:
    """Compute the tokens' hidden states. A window that passes one end of the text wraps to the other."""
    states = inputs
    positions = np.arange(len(inputs))[:, None]
    for offsets, weights in zip(KERNELS, layers, strict=True):
        windows = states.take(positions + offsets, axis=0, mode="wrap").reshape(len(states), -1)
        states = states + np.maximum(windows @ weights, 0)
    return states


def one_thread() -> AbstractContextManager[object]:
    """Limit BLAS to one thread, since it rounds differently with more."""
    return _thread_pools().limit(limits=1)
