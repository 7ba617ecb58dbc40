"""A small convolutional network that reads a text and, for each token, chooses among labels.

It learns how much likelier a label is in its context than in its group, such as the translations of one
word. Training uses one core, so that the result does not depend on how many there are.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from threadpoolctl import ThreadpoolController

from mtfeat import _features, progress
from mtfeat.rules.arrays import Indices, ranges

Vectors: TypeAlias = NDArray[np.float32]

_WIDTH = 64
_LAYERS = ((-1, 0, 1), (-2, 0, 2))  # the neighbours that each one sees: three a side in all
_BATCH = 256  # tokens
_FEWEST_STEPS = 500  # a tiny text needs several passes. On others, a second one lowers BLEU
_MOST_PASSES = 4
_RARE = 3  # cues that are seen less often share a vector
_DRAWS = 12  # labels that each one is set against
_INPUT_RATE, _TOPIC_RATE, _LAYER_RATE, _OUTPUT_RATE = 0.15, 0.05, 0.002, 0.04

_thread_pools = cache(ThreadpoolController)  # finding them takes milliseconds


@dataclass(frozen=True)
class Task:
    """A choice to be made at each token, among the labels that its group has anywhere in the text."""

    groups: Indices  # of each token
    labels: sparse.csr_array  # each token's is a bag of items, such as words: a row of counts
    # A row for each item, whose vector is the sum of its parts'. By default items share none.
    parts: sparse.csr_array | None = None


class _Chooser:
    """A task's distinct labels, and the vectors of their parts."""

    def __init__(self, task: Task) -> None:
        parts = sparse.eye_array(task.labels.shape[1], format="csr") if task.parts is None else task.parts
        self.groups, self.parts = task.groups.astype(np.int32), parts.astype(np.float32)
        codes = np.random.default_rng(0).integers(1 << 63, size=task.labels.shape[1], dtype=np.uint64)
        keys = task.labels.astype(np.uint8) @ codes + task.groups.astype(np.uint64)
        _, examples, labels, counts = np.unique(keys, True, True, True)
        order = np.lexsort((-counts, self.groups[examples]))
        self.labels = np.argsort(order).astype(np.int32)[labels]
        self.items = task.labels[examples[order]]
        group_starts = np.searchsorted(self.groups[examples[order]], np.arange(self.groups.max() + 2))
        self._counts = [group_starts, np.r_[0, np.cumsum(counts[order])]]
        self.choices = _features.Choices(*self.arrays(self.items @ self.parts))

    def arrays(self, bags: sparse.csr_array) -> list[Indices]:
        """What `Choices` takes, given a row of counts for each label."""
        repeats = bags.data.astype(np.intp)
        starts = np.r_[0, np.cumsum(repeats)][bags.indptr]
        return [each.astype(np.int32) for each in (*self._counts, starts, np.repeat(bags.indices, repeats))]


def _one_thread() -> AbstractContextManager[object]:
    """BLAS rounds differently with more."""
    return _thread_pools().limit(limits=1)


def _embeddings(vectors: Vectors, damping: float) -> _features.Embeddings:
    return _features.Embeddings(vectors, np.full(len(vectors), damping, np.float32))


def _forward(inputs: Vectors, layers: Sequence[Vectors]) -> tuple[Vectors, list[tuple[Vectors, Vectors]]]:
    """The tokens' states, and each layer's windows and output. The text is read as a ring."""
    states, tape, positions = inputs, [], np.arange(len(inputs))[:, None]
    for offsets, weights in zip(_LAYERS, layers, strict=True):
        windows = states.take(positions + offsets, axis=0, mode="wrap").reshape(len(states), -1)
        output = np.maximum(windows @ weights, 0)
        tape.append((windows, output))
        states = states + output
    return states, tape


def _backward(
    gradient: Vectors, layers: Sequence[Vectors], tape: Sequence[tuple[Vectors, Vectors]]
) -> list[Vectors]:
    """The gradients of the layers. That of the states becomes that of the inputs."""
    found = []
    for offsets, weights, (windows, output) in reversed([*zip(_LAYERS, layers, tape, strict=True)]):
        error = gradient * (output > 0)
        found.append(windows.T @ error)
        for offset, block in zip(offsets, np.split(weights, len(offsets)), strict=True):
            share, turn = error @ block.T, offset % len(error)
            gradient[turn:] += share[: len(share) - turn]
            gradient[:turn] += share[len(share) - turn :]
    return found[::-1]


def _pooled(vectors: Vectors, lengths: Indices) -> Vectors:
    """For each token, its sentence's sum, scaled to vary alike at any length. Gradients pool alike."""
    sums = np.add.reduceat(vectors, lengths.cumsum() - lengths)
    sums /= np.sqrt(lengths, dtype=np.float32)[:, None]
    return sums.repeat(lengths, axis=0)


def _batches(starts: Indices, random: np.random.Generator) -> list[Indices]:
    """The positions of shuffled sentences."""
    count, batches = -(-int(starts[-1]) // _BATCH), []
    for _ in range(min(-(-_FEWEST_STEPS // count), _MOST_PASSES)):
        order = random.permutation(len(starts) - 1)
        batches += np.array_split(ranges(starts[order], np.diff(starts)[order]), count)
    return batches


def _train(
    cues: Indices, starts: Indices, choosers: Mapping[str, _Chooser], random: np.random.Generator
) -> dict[str, NDArray[Any]]:
    """The vectors of the cues, of the first kind as hints of the topic, the layers, and the tasks'."""
    inputs = random.standard_normal((cues.max() + 1, _WIDTH), np.float32)
    inputs *= 0.05
    sizes = [len(offsets) * _WIDTH for offsets in _LAYERS]
    layers = [random.standard_normal((size, _WIDTH), np.float32) / size**0.5 for size in sizes]
    squares = [np.zeros(size, np.float32) for size in sizes]
    outputs = [np.zeros((each.parts.shape[1], _WIDTH), np.float32) for each in choosers.values()]
    input_table, output_tables = _embeddings(inputs, 1e-4), [_embeddings(each, 0.1) for each in outputs]
    topics = np.zeros((cues[:, 0].max() + 1, _WIDTH), np.float32)
    topic_table, batches = _embeddings(topics, 1e-3), _batches(starts, random)
    with progress.task("Training a network", len(batches)) as advance:
        for step, batch in enumerate(batches):
            pace, rows = min(1, 2 - 2 * step / len(batches)), cues.take(batch, axis=0)
            sums = np.empty((len(batch), _WIDTH), np.float32)
            input_table.sum(rows, sums)
            states, tape = _forward(sums, layers)
            firsts, lengths = (
                rows[:, :1].copy(),
                np.diff(np.flatnonzero(np.diff(batch, prepend=-2, append=-2) != 1)),
            )
            states += _pooled(topics[firsts[:, 0]], lengths)
            gradient, offsets = np.zeros_like(states), random.random(len(batch), np.float32)
            for each, table in zip(choosers.values(), output_tables, strict=True):
                truth = each.groups[batch], each.labels[batch]
                each.choices.learn(table, *truth, states, offsets, _DRAWS, _OUTPUT_RATE * pace, gradient)
            topic_table.descend(firsts, _pooled(gradient, lengths), _TOPIC_RATE * pace)
            for weights, square, change in zip(
                layers, squares, _backward(gradient, layers, tape), strict=True
            ):
                square += (np.vecdot(change, change) / _WIDTH - square) / min(step + 1, 100)  # RMSProp
                change *= (_LAYER_RATE * pace / np.sqrt(square + 1e-12))[:, None]
                weights -= change
            input_table.descend(rows, gradient, _INPUT_RATE * pace)
            advance(1)
    learned = {"inputs": inputs.astype(np.float16), "topics": topics, "layers": np.array(layers)}
    for (name, each), vectors in zip(choosers.items(), outputs, strict=True):
        learned[f"{name} vectors"] = each.parts @ vectors
        learned |= {f"{name} choices {at}": array for at, array in enumerate(each.arrays(each.items))}
    return learned


def _cue_rows(known: Indices, cues: Sequence[Indices]) -> Indices:
    """The first rows stand for each kind's rare cues."""
    rows = np.empty((len(cues[0]), len(cues)), np.int32)
    for kind, keys in enumerate(_keys(cues)):
        distinct, numbers = np.unique(keys, return_inverse=True)  # searching in order is much the quicker
        at = np.searchsorted(known[:-1], distinct)
        rows[:, kind] = np.where(known[at] == distinct, len(cues) + at, kind)[numbers]
    return rows


def _keys(cues: Sequence[Indices]) -> Iterator[Indices]:
    """In the order of their kinds."""
    return (each.astype(np.int64) & (1 << 58) - 1 | kind << 58 for kind, each in enumerate(cues))


def train_network(
    cues: Sequence[Indices], starts: Indices, tasks: Mapping[str, Task], seed: int = 0
) -> dict[str, NDArray[Any]]:
    """The arrays that `Network` takes.

    Each of `cues` has a number for each token that tells something of it, such as its word or its ending.
    The first kind is also summed over the sentence.
    `starts` has the position of each sentence, and of the end.
    """
    counted = (np.unique(keys, return_counts=True) for keys in _keys(cues))
    known = np.concatenate([[-1], *(keys[counts >= _RARE] for keys, counts in counted)])
    choosers = {name: _Chooser(task) for name, task in tasks.items()}
    with _one_thread():
        return {
            "cues": known,
            **_train(_cue_rows(known, cues), starts, choosers, np.random.default_rng(seed)),
        }


class Network:
    def __init__(self, learned: Mapping[str, Any]) -> None:
        self._learned = learned

    def read(self, cues: Sequence[Indices]) -> Vectors:
        """A state for each token of a sentence."""
        rows = _cue_rows(self._learned["cues"], cues)
        with _one_thread():
            states, _ = _forward(self._learned["inputs"][rows].sum(1, np.float32), self._learned["layers"])
        return states + _pooled(self._learned["topics"][rows[:, 0]], np.array([len(rows)]))

    def scores(self, task: str, states: Vectors, items: Indices) -> Vectors:
        """A row for each token, and a column for each item. A label's score is the sum of its items'."""
        with _one_thread():  # in 32 bits, the rounding would depend on the other items, and so on the batch
            return (states.astype(np.float64) @ self._learned[f"{task} vectors"][items].T).astype(np.float32)

    def norms(self, task: str, states: Vectors, groups: Indices) -> Vectors:
        """What to take from a token's scores to get ln(p(label | context) / p(label | group))."""
        choices = _features.Choices(*(self._learned[f"{task} choices {at}"] for at in range(4)))
        vectors, norms = self._learned[f"{task} vectors"], np.empty(len(states), np.float32)
        choices.log_means(vectors, groups.astype(np.int32), states, 4 * _DRAWS, norms)
        return norms
