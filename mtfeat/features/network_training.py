"""Training network.py's network on a text that is read once, and then kept on disk.

This prepares the weights and the shuffled batches. native/network_trainer.cpp takes the gradient steps.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mtfeat import _features
from mtfeat.features.batch_schedule import scheduled_batches
from mtfeat.features.convolution import KERNELS, Vectors, one_thread
from mtfeat.features.initial_weights import random_embeddings, random_layers, zero_embeddings
from mtfeat.features.network_inputs import choose_vocabulary, feature_keys
from mtfeat.features.network_outputs import LabelCounts, OutputLayer, Task
from mtfeat.features.row_file import RowFile, row_files
from mtfeat.parallel import call_together
from mtfeat.rules.arrays import Indices, ranges

_DIMENSION = 64  # native/sampled_softmax.cpp is compiled for it
_BATCH_TOKENS = 256
# A tiny text is repeated until it gives this many updates. On larger ones a second epoch lowers BLEU.
_MIN_UPDATES = 500
_MAX_EPOCHS = 4


class TextPart(NamedTuple):
    """Some sentences, as `train_network` takes a whole text. A task has the same items in every part."""

    cues: Sequence[Indices]
    starts: Indices
    tasks: Mapping[str, Task]


def train_on_parts(parts: Iterable[TextPart], seed: int, jobs: int) -> dict[str, NDArray[Any]]:
    """Train a network, and return the arrays that `Network` takes. How the text is cut changes nothing."""
    random = np.random.default_rng(seed)
    with row_files(1) as (text,):
        features, labels = _count_and_store(parts, text, jobs)
        vocabulary, input_rows = choose_vocabulary(features, jobs)
        features.clear()  # the rare features' counts can be larger than the model

        names = list(labels)
        # Only the first call draws random numbers, so they may run in any order.
        work: list[Callable[[], Any]] = [partial(_initial_weights, input_rows, random, jobs)]
        work += [partial(OutputLayer, labels.pop(name), _DIMENSION) for name in names]
        weights, *outputs = call_together(work, jobs)
        work.clear()  # it holds the labels' counts
        trainer = _features.NetworkTrainer(weights, input_rows, KERNELS)
        for output in outputs:
            trainer.add_task(output.arrays)
        _run_epochs(trainer, text, random, jobs)

    learned = {"cues": vocabulary, **weights, "inputs": _in_half_precision(weights["inputs"], jobs)}
    for name, output in zip(names, outputs, strict=True):
        learned |= output.parameters(name)
    return learned


def _in_half_precision(vectors: Vectors, jobs: int) -> NDArray[np.float16]:
    rounded = np.empty(vectors.shape, np.float16)
    shares = zip(np.array_split(rounded, jobs), np.array_split(vectors, jobs), strict=True)
    call_together([partial(np.copyto, *share) for share in shares], jobs)
    return rounded


def _count_and_store(
    parts: Iterable[TextPart], text: RowFile, jobs: int
) -> tuple[list[_features.KeyCounts], dict[str, LabelCounts]]:
    """Count the input features and the labels. `text` gets a row for each token, with their numbers."""
    features: list[_features.KeyCounts] = []
    labels: dict[str, LabelCounts] = {}

    def add_features(kind: int, values: Indices) -> Indices:
        return features[kind].add(feature_keys(kind, values).view(np.uint64))

    for part in parts:
        if not features:
            features += [_features.KeyCounts() for _ in part.cues]
            labels |= {name: LabelCounts(task) for name, task in part.tasks.items()}
        work = [partial(add_features, kind, values) for kind, values in enumerate(part.cues)]
        work += [partial(counts.add, part.tasks[name]) for name, counts in labels.items()]
        columns = call_together(work, jobs)
        text.append(np.column_stack(columns), part.starts)
    return features, labels


def _initial_weights(
    input_rows: Sequence[Indices], random: np.random.Generator, jobs: int
) -> dict[str, NDArray[Any]]:
    row_count = max(rows.max() for rows in input_rows) + 1
    inputs = random_embeddings(row_count, _DIMENSION, random, jobs)
    topics = zero_embeddings(input_rows[0].max() + 1, _DIMENSION)  # for the sentence's bag of words
    return {"inputs": inputs, "topics": topics, "layers": random_layers(_DIMENSION, random)}


def _run_epochs(
    trainer: _features.NetworkTrainer, text: RowFile, random: np.random.Generator, jobs: int
) -> None:
    """Train on the sentences in random order."""
    token_count = int(text.lengths.sum())
    batch_count = math.ceil(token_count / _BATCH_TOKENS)
    size, longer_batches = divmod(token_count, batch_count)  # the first few batches get one more token
    batches = np.arange(batch_count + 1)
    batch_starts = batches * size + np.minimum(batches, longer_batches)

    epochs = min(math.ceil(_MIN_UPDATES / batch_count), _MAX_EPOCHS)
    shuffled = [_ShuffledText(text, random) for _ in range(epochs)]
    with one_thread():
        for group in scheduled_batches(batch_starts, epochs):
            begin = group.batch_starts[0]
            positions = shuffled[group.epoch].positions(begin, group.batch_starts[-1])
            offsets = random.random(len(positions), np.float32)
            starts = group.batch_starts - begin
            trainer.train(starts, group.rate_factors, positions, text.descriptor, offsets, jobs)


class _ShuffledText:
    """A stored text's tokens, with the sentences in random order."""

    def __init__(self, text: RowFile, random: np.random.Generator) -> None:
        self._text = text
        self._order = random.permutation(len(text))
        self._starts = np.r_[0, np.cumsum(text.lengths[self._order])]

    def positions(self, begin: int, end: int) -> Indices:
        """Return where the stored text has the tokens from `begin` to `end`."""
        first = np.searchsorted(self._starts, begin, "right") - 1
        sentences = self._order[first : np.searchsorted(self._starts, end)]
        positions = ranges(self._text.starts[sentences], self._text.lengths[sentences])
        wanted = slice(begin - self._starts[first], end - self._starts[first])
        return positions[wanted]
