"""A small convolutional network that predicts a label at each token of a text.

A token's input is the sum of the embeddings of its input features, which the public parameters call `cues`.
Convolution layers turn the inputs into hidden states, and a bag-of-words vector of the sentence is added.
Each task has an output layer of its own, which is trained by sampled softmax. It learns how much likelier a
label is in its context than in its group, such as the translations of one word. `Task` gives an example.

Training uses up to three cores, and its result does not depend on how many there are.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mtfeat import _features
from mtfeat.features.convolution import Vectors, forward, one_thread
from mtfeat.features.network_inputs import embedding_rows
from mtfeat.features.network_outputs import LABEL_ARRAYS, Task
from mtfeat.features.network_training import TextPart, train_on_parts
from mtfeat.parallel import job_count
from mtfeat.rules.arrays import Indices

__all__ = ["Network", "Task", "train_network"]


def train_network(
    cues: Sequence[Indices], starts: Indices, tasks: Mapping[str, Task], seed: int = 0
) -> dict[str, NDArray[Any]]:
    """Train a network on a text, and return the arrays that `Network` takes.

    `cues` has an array for each kind of input feature, such as the word or its suffix, with a number for each
    token. The first kind also makes the sentence's bag of words. `starts` has the position of each sentence,
    and that of the text's end.
    """
    return train_on_parts([TextPart(cues, starts, tasks)], seed, job_count(None))


class Network:
    """A trained network. `learned` holds the arrays that `train_network` returned."""

    def __init__(self, learned: Mapping[str, Any]) -> None:
        self._learned = learned

    def read(self, cues: Sequence[Indices]) -> Vectors:
        """Compute the hidden state of each token of a sentence from the tokens' input features."""
        rows = embedding_rows(self._learned["cues"], cues)
        inputs = self._learned["inputs"][rows].sum(axis=1, dtype=np.float32)
        with one_thread():
            states = forward(inputs, self._learned["layers"])
        bag_of_words = _sum_pool(self._learned["topics"][rows[:, 0]])
        return states + bag_of_words

    def scores(self, task: str, states: Vectors, items: Indices) -> Vectors:
        """Score each item (a column) at each token (a row). A label's score is the sum of its items'."""
        embeddings = self._learned[f"{task} vectors"][items]
        with one_thread():  # in 32 bits, the rounding would depend on the other items, and so on the batch
            return (states.astype(np.float64) @ embeddings.T).astype(np.float32)

    def norms(self, task: str, states: Vectors, groups: Indices) -> Vectors:
        """Estimate each token's log partition function.

        A label's score minus this is ln(p(label | context) / p(label | group)).
        """
        # `OutputLayer.parameters` saved these, in the order of LABEL_ARRAYS.
        labels = [self._learned[f"{task} choices {number}"] for number in range(len(LABEL_ARRAYS))]
        embeddings = self._learned[f"{task} vectors"]
        return _features.log_partitions(labels, embeddings, groups.astype(np.int32), states)


def _sum_pool(vectors: Vectors) -> Vectors:
    """Sum a sentence's vectors, and divide by the root of their number, which keeps the variance."""
    # `reduceat` adds in the order that training does, so the two round alike.
    return np.add.reduceat(vectors, [0]) / np.sqrt(len(vectors), dtype=np.float32)
