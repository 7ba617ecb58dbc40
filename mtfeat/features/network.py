"""A small convolutional network that predicts a label at each token of a text.

A token's input is the sum of the embeddings of its input features, which the public parameters call `cues`.
Convolution layers turn the inputs into hidden states, and a bag-of-words vector of the sentence is added.
Each task has an output layer of its own, which is trained by sampled softmax. It learns how much likelier a
label is in its context than in its group, such as the translations of one word.

Training uses one core, so that the result does not depend on how many there are.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from mtfeat import _features, progress
from mtfeat.features.convolution import Vectors, backward, forward, random_layers, sum_pool
from mtfeat.features.optimisers import RMSProp, adagrad, one_thread, rate_schedule
from mtfeat.rules.arrays import Indices, ranges

_DIMENSION = 64
_BATCH_TOKENS = 256
# A tiny text is repeated until it gives this many updates. On larger ones a second epoch lowers BLEU.
_MIN_UPDATES = 500
_MAX_EPOCHS = 4
_MIN_FEATURE_COUNT = 3  # rarer input features of one kind share an embedding
_TRAINING_SAMPLES = 12  # labels that the sampled softmax draws for each token
_SCORING_SAMPLES = 48
_INPUT_DEVIATION = 0.05  # of the input embeddings' random start

# Embeddings are trained by AdaGrad, and the convolution layers by RMSProp.
_INPUT_RATE = 0.15
_TOPIC_RATE = 0.05
_LAYER_RATE = 0.002
_OUTPUT_RATE = 0.04

_KIND_SHIFT = 58  # an input feature's key has its kind above this many bits of its value
_LABEL_ARRAYS = 4  # that `_features.Choices` takes


@dataclass(frozen=True)
class Task:
    """A label to predict at each token, among the labels that the token's group has anywhere in the text."""

    groups: Indices  # the group of each token
    labels: sparse.csr_array  # a row of counts for each token: its label is a bag of items, such as words
    # A row of counts for each item, whose embedding is the sum of its parts'. By default items share no part.
    parts: sparse.csr_array | None = None


def train_network(
    cues: Sequence[Indices], starts: Indices, tasks: Mapping[str, Task], seed: int = 0
) -> dict[str, NDArray[Any]]:
    """Train a network on a text, and return the arrays that `Network` takes.

    `cues` has an array for each kind of input feature, such as the word or its suffix, with a number for each
    token. The first kind also makes the sentence's bag of words. `starts` has the position of each sentence,
    and that of the text's end.
    """
    vocabulary = _feature_vocabulary(cues)
    output_layers = {name: _SampledSoftmax(task) for name, task in tasks.items()}
    random = np.random.default_rng(seed)
    trainer = _Trainer(_embedding_rows(vocabulary, cues), output_layers, random)
    batches = _shuffled_batches(starts, random)
    with one_thread(), progress.task("Training a network", len(batches)) as advance:
        for step, batch in enumerate(batches):
            trainer.update(batch, rate_schedule(step, len(batches)))
            advance(1)
    return {"cues": vocabulary, **trainer.parameters()}


class Network:
    """A trained network. `learned` holds the arrays that `train_network` returned."""

    def __init__(self, learned: Mapping[str, Any]) -> None:
        self._learned = learned

    def read(self, cues: Sequence[Indices]) -> Vectors:
        """Compute the hidden state of each token of a sentence from the tokens' input features."""
        rows = _embedding_rows(self._learned["cues"], cues)
        inputs = self._learned["inputs"][rows].sum(axis=1, dtype=np.float32)
        with one_thread():
            states, _ = forward(inputs, self._learned["layers"])
        topics = self._learned["topics"][rows[:, 0]]
        return states + sum_pool(topics, np.array([len(rows)]))

    def scores(self, task: str, states: Vectors, items: Indices) -> Vectors:
        """Score each item (a column) at each token (a row). A label's score is the sum of its items'."""
        embeddings = self._learned[f"{task} vectors"][items]
        with one_thread():  # in 32 bits, the rounding would depend on the other items, and so on the batch
            return (states.astype(np.float64) @ embeddings.T).astype(np.float32)

    def norms(self, task: str, states: Vectors, groups: Indices) -> Vectors:
        """Estimate each token's log partition function.

        A label's score minus this is ln(p(label | context) / p(label | group)).
        """
        label_arrays = [self._learned[f"{task} choices {number}"] for number in range(_LABEL_ARRAYS)]
        sampler = _features.Choices(*label_arrays)
        embeddings = self._learned[f"{task} vectors"]
        norms = np.empty(len(states), np.float32)
        sampler.log_means(embeddings, groups.astype(np.int32), states, _SCORING_SAMPLES, norms)
        return norms


class _SampledSoftmax:
    """The output layer of one task. Labels are numbered by group, and commonest first within a group."""

    def __init__(self, task: Task) -> None:
        item_count = task.labels.shape[1]
        parts = sparse.eye_array(item_count, format="csr") if task.parts is None else task.parts
        self._item_parts = parts.astype(np.float32)
        self._token_groups = task.groups.astype(np.int32)

        # A random hash of each token's group and bag of items tells the distinct labels apart.
        item_hashes = np.random.default_rng(0).integers(1 << 63, size=item_count, dtype=np.uint64)
        hashes = task.labels.astype(np.uint8) @ item_hashes + task.groups.astype(np.uint64)
        _, first_tokens, token_labels, counts = np.unique(
            hashes, return_index=True, return_inverse=True, return_counts=True
        )
        order = np.lexsort((-counts, self._token_groups[first_tokens]))
        first_tokens = first_tokens[order]
        self._token_labels = np.argsort(order).astype(np.int32)[token_labels]
        self._label_items = task.labels[first_tokens]
        label_groups = self._token_groups[first_tokens]
        self._group_starts = np.searchsorted(label_groups, np.arange(self._token_groups.max() + 2))
        self._cumulative_counts = np.r_[0, np.cumsum(counts[order])]

        self._sampler = _features.Choices(*self._label_arrays(self._label_items @ self._item_parts))
        self._part_embeddings = np.zeros((parts.shape[1], _DIMENSION), np.float32)
        self._optimiser = adagrad(self._part_embeddings, initial_accumulator=0.1)

    def update(
        self, batch: Indices, states: Vectors, sample_offsets: Vectors, rate: float, gradient: Vectors
    ) -> None:
        """Train on the tokens at these positions, and add the gradient of their states to `gradient`."""
        groups = self._token_groups[batch]
        labels = self._token_labels[batch]
        self._sampler.learn(
            self._optimiser, groups, labels, states, sample_offsets, _TRAINING_SAMPLES, rate, gradient
        )

    def parameters(self, task: str) -> dict[str, NDArray[Any]]:
        """Return what scoring needs, under the task's name. Parts are summed into their items."""
        parameters = {f"{task} vectors": self._item_parts @ self._part_embeddings}
        for number, array in enumerate(self._label_arrays(self._label_items)):
            parameters[f"{task} choices {number}"] = array
        return parameters

    def _label_arrays(self, bags: sparse.csr_array) -> list[Indices]:
        """Make the arguments of `_features.Choices`. `bags` counts the embeddings that each label sums."""
        repeats = bags.data.astype(np.intp)
        members = np.repeat(bags.indices, repeats)
        bag_starts = np.r_[0, np.cumsum(repeats)][bags.indptr]
        arrays = (self._group_starts, self._cumulative_counts, bag_starts, members)
        return [array.astype(np.int32) for array in arrays]


class _Trainer:
    """The network's parameters and their optimisers, during training."""

    def __init__(
        self, rows: Indices, output_layers: Mapping[str, _SampledSoftmax], random: np.random.Generator
    ) -> None:
        """`rows` has, for each token of the text, the embedding row of each of its input features."""
        self._rows = rows
        self._output_layers = output_layers
        self._random = random

        self._inputs = random.standard_normal((rows.max() + 1, _DIMENSION), np.float32)
        self._inputs *= _INPUT_DEVIATION
        self._input_optimiser = adagrad(self._inputs, initial_accumulator=1e-4)
        # The embeddings of the sentence's bag of words.
        self._topics = np.zeros((rows[:, 0].max() + 1, _DIMENSION), np.float32)
        self._topic_optimiser = adagrad(self._topics, initial_accumulator=1e-3)

        self._layers = random_layers(_DIMENSION, random)
        self._layer_optimiser = RMSProp(self._layers)

    def update(self, batch: Indices, rate_factor: float) -> None:
        """Take one gradient step on the tokens at these positions."""
        rows = self._rows.take(batch, axis=0)
        topic_rows = rows[:, :1].copy()
        sentence_lengths = _run_lengths(batch)

        inputs = np.empty((len(batch), _DIMENSION), np.float32)
        self._input_optimiser.sum(rows, inputs)
        states, activations = forward(inputs, self._layers)
        states += sum_pool(self._topics[topic_rows[:, 0]], sentence_lengths)

        gradient = np.zeros_like(states)
        sample_offsets = self._random.random(len(batch), np.float32)
        for output_layer in self._output_layers.values():
            output_layer.update(batch, states, sample_offsets, _OUTPUT_RATE * rate_factor, gradient)
        topic_gradient = sum_pool(gradient, sentence_lengths)
        self._topic_optimiser.descend(topic_rows, topic_gradient, _TOPIC_RATE * rate_factor)
        layer_gradients = backward(gradient, self._layers, activations)
        self._layer_optimiser.descend(layer_gradients, _LAYER_RATE * rate_factor)
        self._input_optimiser.descend(rows, gradient, _INPUT_RATE * rate_factor)

    def parameters(self) -> dict[str, NDArray[Any]]:
        parameters: dict[str, NDArray[Any]] = {
            "inputs": self._inputs.astype(np.float16),
            "topics": self._topics,
            "layers": np.array(self._layers),
        }
        for task, output_layer in self._output_layers.items():
            parameters |= output_layer.parameters(task)
        return parameters


def _shuffled_batches(starts: Indices, random: np.random.Generator) -> list[Indices]:
    """List the token positions of each batch of each epoch. An epoch takes the sentences in random order."""
    batches_per_epoch = math.ceil(starts[-1] / _BATCH_TOKENS)
    epochs = min(math.ceil(_MIN_UPDATES / batches_per_epoch), _MAX_EPOCHS)
    lengths = np.diff(starts)
    batches = []
    for _ in range(epochs):
        order = random.permutation(len(lengths))
        positions = ranges(starts[order], lengths[order])
        batches += np.array_split(positions, batches_per_epoch)
    return batches


def _run_lengths(positions: Indices) -> Indices:
    """Measure the runs of consecutive positions, which in a shuffled batch are its sentences."""
    breaks = np.flatnonzero(np.diff(positions, prepend=-2, append=-2) != 1)
    return np.diff(breaks)


def _feature_keys(features: Sequence[Indices]) -> Iterator[Indices]:
    """Yield each kind's input features as keys that sort by kind, and differ from those of other kinds."""
    value_mask = (1 << _KIND_SHIFT) - 1
    for kind, values in enumerate(features):
        yield (values.astype(np.int64) & value_mask) | (kind << _KIND_SHIFT)


def _feature_vocabulary(features: Sequence[Indices]) -> Indices:
    """List the sorted keys of the input features that get an embedding of their own."""
    frequent = [np.array([-1])]  # no key is below 0, and this keeps the vocabulary from being empty
    for keys in _feature_keys(features):
        distinct, counts = np.unique(keys, return_counts=True)
        frequent.append(distinct[counts >= _MIN_FEATURE_COUNT])
    return np.concatenate(frequent)


def _embedding_rows(vocabulary: Indices, features: Sequence[Indices]) -> Indices:
    """Look up each token's input features. Row k of the embeddings stands for the unknown ones of kind k."""
    kinds = len(features)
    rows = np.empty((len(features[0]), kinds), np.int32)
    for kind, keys in enumerate(_feature_keys(features)):
        distinct, occurrences = np.unique(keys, return_inverse=True)  # sorted keys are much quicker to find
        entries = np.searchsorted(vocabulary[:-1], distinct)
        is_known = vocabulary[entries] == distinct
        rows[:, kind] = np.where(is_known, kinds + entries, kind)[occurrences]
    return rows
