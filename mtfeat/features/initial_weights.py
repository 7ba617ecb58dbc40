"""The weights from which the networks of Context and JointLM start."""

from __future__ import annotations

import numpy as np

from mtfeat.features.convolution import KERNELS, Vectors
from mtfeat.parallel import read_ahead

_BLOCK_ROWS = 1 << 13
_EMBEDDING_DEVIATION = 0.05
_CACHE_LINE = 16  # float32 numbers, or 64 bytes


def zero_embeddings(count: int, dimension: int) -> Vectors:
    """Make a table whose rows start at cache lines. Fetching rows takes much of the time of training."""
    memory = np.zeros(count * dimension + _CACHE_LINE, np.float32)
    start = -memory.ctypes.data // memory.itemsize % _CACHE_LINE  # the numbers before the first whole line
    return memory[start : start + count * dimension].reshape(count, dimension)


def random_embeddings(count: int, dimension: int, random: np.random.Generator, jobs: int = 1) -> Vectors:
    """Draw the input embeddings from which training starts."""
    embeddings = zero_embeddings(count, dimension)
    blocks = np.split(embeddings, range(_BLOCK_ROWS, count, _BLOCK_ROWS))
    # Only one thread can draw. Writing to fresh memory is slow too, so another does that.
    draws = read_ahead((random.standard_normal(block.shape, np.float32) for block in blocks), jobs)
    for block, drawn in zip(blocks, draws, strict=True):
        np.multiply(drawn, _EMBEDDING_DEVIATION, out=block)
    return embeddings


def random_weights(fan_in: int, fan_out: int, random: np.random.Generator) -> Vectors:
    """Draw the weights of a linear map that keeps the variance of its inputs."""
    return random.standard_normal((fan_in, fan_out), np.float32) / fan_in**0.5


def random_layers(dimension: int, random: np.random.Generator) -> Vectors:
    """Draw the weights from which the layers start."""
    return np.array([random_weights(len(kernel) * dimension, dimension, random) for kernel in KERNELS])
