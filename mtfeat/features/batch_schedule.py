"""The schedule of a network's training: each minibatch's learning rate, and when it is read from disk."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mtfeat import progress
from mtfeat.rules.arrays import Indices, Scores

_GROUP_BATCHES = 256


class BatchGroup(NamedTuple):
    """Consecutive minibatches of one epoch, which are read and handed to the C++ trainer together."""

    epoch: int
    batch_starts: Indices  # in the epoch's shuffled items, with the last batch's end
    rate_factors: Scores  # by which each batch multiplies the learning rates


def scheduled_batches(batch_starts: Indices, epochs: int) -> Iterator[BatchGroup]:
    """Go through the minibatches of each epoch, a group at a time, and report the progress.

    The rates are constant for half of all the steps, and then fall linearly to 0.
    """
    batches = len(batch_starts) - 1
    with progress.task("Training a network", epochs * batches) as advance:
        for epoch in range(epochs):
            for first in range(0, batches, _GROUP_BATCHES):
                end = min(first + _GROUP_BATCHES, batches)
                steps = epoch * batches + np.arange(first, end)
                rate_factors = np.minimum(1, 2 - 2 * steps / (epochs * batches))
                yield BatchGroup(epoch, batch_starts[first : end + 1], rate_factors)
                advance(end - first)
