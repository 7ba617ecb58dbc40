"""The residual convolution layers with which Context and JointLM read a sentence, and their gradients."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mtfeat.rules.arrays import Indices

Vectors: TypeAlias = NDArray[np.float32]

# The offsets of the tokens that each layer reads. The second is dilated, so a state sees three tokens a side.
KERNELS = ((-1, 0, 1), (-2, 0, 2))


class Activations(NamedTuple):
    """What the backward pass needs to know of one layer's forward pass. Each has a row for each token."""

    windows: Vectors  # the states under the kernel, concatenated
    outputs: Vectors  # after the ReLU


def random_weights(fan_in: int, fan_out: int, random: np.random.Generator) -> Vectors:
    """Draw the weights of a linear map that keeps the variance of its inputs."""
    return random.standard_normal((fan_in, fan_out), np.float32) / fan_in**0.5


def random_layers(dimension: int, random: np.random.Generator) -> list[Vectors]:
    """Draw the weights from which the layers start."""
    return [random_weights(len(kernel) * dimension, dimension, random) for kernel in KERNELS]


def forward(inputs: Vectors, layers: Sequence[Vectors]) -> tuple[Vectors, list[Activations]]:
    """Return the tokens' hidden states, and each layer's activations. The padding is circular."""
    states = inputs
    positions = np.arange(len(inputs))[:, None]
    activations = []
    for offsets, weights in zip(KERNELS, layers, strict=True):
        windows = states.take(positions + offsets, axis=0, mode="wrap").reshape(len(states), -1)
        outputs = np.maximum(windows @ weights, 0)
        activations.append(Activations(windows, outputs))
        states = states + outputs
    return states, activations


def backward(
    gradient: Vectors, layers: Sequence[Vectors], activations: Sequence[Activations]
) -> list[Vectors]:
    """Return the gradient of each layer's weights.

    `gradient` comes in as that of the hidden states, and is changed in place to that of the inputs.
    """
    length = len(gradient)
    weight_gradients: list[Vectors] = []
    for layer in reversed(range(len(layers))):
        offsets = KERNELS[layer]
        windows, outputs = activations[layer]
        error = gradient * (outputs > 0)
        weight_gradients.insert(0, windows.T @ error)
        for offset, weights in zip(offsets, np.split(layers[layer], len(offsets)), strict=True):
            # This adds np.roll(share, offset) without making the copy.
            share = error @ weights.T
            shift = offset % length
            gradient[shift:] += share[: length - shift]
            gradient[:shift] += share[length - shift :]
    return weight_gradients


def sum_pool(vectors: Vectors, sentence_lengths: Indices) -> Vectors:
    """Give each token the sum of its sentence's vectors, over the square root of the sentence's length.

    The scaling keeps the variance equal at all lengths. The map is symmetric, so it is its own backward pass.
    """
    sentence_starts = sentence_lengths.cumsum() - sentence_lengths
    sums = np.add.reduceat(vectors, sentence_starts)
    sums /= np.sqrt(sentence_lengths, dtype=np.float32)[:, None]
    return sums.repeat(sentence_lengths, axis=0)
