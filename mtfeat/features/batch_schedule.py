"""The learning rate of each batch, and the blocks in which batches are read from disk and trained on."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mtfeat import progress
from mtfeat.rules.arrays import Indices, Scores

_BLOCK_BATCHES = 256


class Block(NamedTuple):
    """Consecutive batches of one epoch."""

    epoch: int
    batch_starts: Indices  # in the epoch's shuffled items, with the last batch's end
    rate_factors: Scores  # by which each batch multiplies the learning rates


def scheduled_blocks(batch_starts: Indices, epochs: int) -> Iterator[Block]:
    """Go through the batches of each epoch, and report the progress.

    The rates are constant for half of all the steps, and then fall linearly to 0.
    """
    batches = len(batch_starts) - 1
    with progress.task("Training a network", epochs * batches) as advance:
        for epoch in range(epochs):
            for first in range(0, batches, _BLOCK_BATCHES):
                end = min(first + _BLOCK_BATCHES, batches)
                steps = epoch * batches + np.arange(first, end)
                rate_factors = np.minimum(1, 2 - 2 * steps / (epochs * batches))
                yield Block(epoch, batch_starts[first : end + 1], rate_factors)
                advance(end - first)
