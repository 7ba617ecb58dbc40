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

from mtfeat import _network, progress
from mtfeat.rules.arrays import Indices, ranges

Vectors: TypeAlias = NDArray[np.float32]

_WIDTH = 64
_LAYERS = ((-1, 0, 1), (-2, 0, 2), (-1, 0, 1))  # the neighbours that each one sees: four a side in all
_MEMBERS = 2  # networks that are averaged. On real text this beats a second pass, which overfits
_BATCH = 256  # tokens
_FEWEST_STEPS = 500  # a tiny text needs several passes
_MOST_PASSES = 4
_RARE = 3  # cues that are seen less often share a vector
_DRAWS = 12  # labels that each one is set against
_INPUT_RATE, _LAYER_RATE, _OUTPUT_RATE = 0.15, 0.002, 0.07

_thread_pools = cache(ThreadpoolController)  # finding them takes milliseconds


@dataclass(frozen=True)
class Task:
    """A choice to be made at each token, among the labels that its group has anywhere in the text."""

    groups: Indices  # of each token
    labels: sparse.csr_array  # each token's is a bag of items, such as words: a row of counts
    parts: sparse.csr_array  # a row for each item. Its vector is the sum of its parts', which items share


class _Chooser:
    """A task's distinct labels, and the vectors of their parts."""

    def __init__(self, task: Task) -> None:
        self.groups, self.parts = task.groups.astype(np.int32), task.parts.astype(np.float32)
        codes = np.random.default_rng(0).integers(1 << 63, size=task.labels.shape[1], dtype=np.uint64)
        keys = task.labels.astype(np.uint8) @ codes + task.groups.astype(np.uint64)
        _, examples, labels, counts = np.unique(keys, True, True, True)
        order = np.lexsort((-counts, self.groups[examples]))
        self.labels = np.argsort(order).astype(np.int32)[labels]
        self.items = task.labels[examples[order]]
        group_starts = np.searchsorted(self.groups[examples[order]], np.arange(self.groups.max() + 2))
        self._counts = [group_starts, np.r_[0, np.cumsum(counts[order])]]
        self.choices = _network.Choices(*self.arrays(self.items @ self.parts))

    def arrays(self, bags: sparse.csr_array) -> list[Indices]:
        """What `Choices` takes, given a row of counts for each label."""
        repeats = bags.data.astype(np.intp)
        starts = np.r_[0, np.cumsum(repeats)][bags.indptr]
        return [each.astype(np.int32) for each in (*self._counts, starts, np.repeat(bags.indices, repeats))]


def _one_thread() -> AbstractContextManager[object]:
    """BLAS rounds differently with more."""
    return _thread_pools().limit(limits=1)


def _embeddings(vectors: Vectors, damping: float) -> _network.Embeddings:
    return _network.Embeddings(vectors, np.full(len(vectors), damping, np.float32))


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


def _batches(starts: Indices, random: np.random.Generator) -> list[Indices]:
    """The positions of shuffled sentences."""
    count, batches = -(-int(starts[-1]) // _BATCH), []
    for _ in range(min(-(-_FEWEST_STEPS // count), _MOST_PASSES)):
        order = random.permutation(len(starts) - 1)
        batches += np.array_split(ranges(starts[order], np.diff(starts)[order]), count)
    return batches


def _train_member(
    cues: Indices, starts: Indices, choosers: Sequence[_Chooser], random: np.random.Generator
) -> tuple[Vectors, list[Vectors], list[Vectors]]:
    """Its cues' vectors, its layers, and the vectors of each task's items."""
    inputs = random.standard_normal((cues.max() + 1, _WIDTH), np.float32)
    inputs *= 0.05
    sizes = [len(offsets) * _WIDTH for offsets in _LAYERS]
    layers = [random.standard_normal((size, _WIDTH), np.float32) / size**0.5 for size in sizes]
    squares = [np.zeros(size, np.float32) for size in sizes]
    outputs = [np.zeros((each.parts.shape[1], _WIDTH), np.float32) for each in choosers]
    input_table, output_tables = _embeddings(inputs, 1e-4), [_embeddings(each, 0.1) for each in outputs]
    batches = _batches(starts, random)
    with progress.task("Training a network", len(batches)) as advance:
        for step, batch in enumerate(batches):
            pace, rows = min(1, 2 - 2 * step / len(batches)), cues.take(batch, axis=0)
            sums = np.empty((len(batch), _WIDTH), np.float32)
            input_table.sum(rows, sums)
            states, tape = _forward(sums, layers)
            gradient, offsets = np.zeros_like(states), random.random(len(batch), np.float32)
            for each, table in zip(choosers, output_tables, strict=True):
                truth = each.groups[batch], each.labels[batch]
                each.choices.learn(table, *truth, states, offsets, _DRAWS, _OUTPUT_RATE * pace, gradient)
            for weights, square, change in zip(
                layers, squares, _backward(gradient, layers, tape), strict=True
            ):
                square += (np.vecdot(change, change) / _WIDTH - square) / min(step + 1, 100)  # RMSProp
                change *= (_LAYER_RATE * pace / np.sqrt(square + 1e-12))[:, None]
                weights -= change
            input_table.descend(rows, gradient, _INPUT_RATE * pace)
            advance(1)
    items = [each.parts @ vectors for each, vectors in zip(choosers, outputs, strict=True)]
    return inputs.astype(np.float16), layers, items


def _cue_rows(known: Indices, cues: Sequence[Indices]) -> Indices:
    """The first rows stand for each kind's rare cues."""
    rows = np.empty((len(cues[0]), len(cues)), np.int32)
    for kind, keys in enumerate(_keys(cues)):
        at = np.searchsorted(known[:-1], keys)
        rows[:, kind] = np.where(known[at] == keys, len(cues) + at, kind)
    return rows


def _keys(cues: Sequence[Indices]) -> Iterator[Indices]:
    return (each.astype(np.int64) ^ kind << 59 for kind, each in enumerate(cues))


def train_network(
    cues: Sequence[Indices], starts: Indices, tasks: Mapping[str, Task], seed: int = 0
) -> dict[str, NDArray[Any]]:
    """The arrays that `Network` takes.

    Each of `cues` has a number for each token that tells something of it, such as its word or its ending.
    `starts` has the position of each sentence, and of the end.
    """
    counted = (np.unique(keys, return_counts=True) for keys in _keys(cues))
    known = np.sort(np.concatenate([[-1], *(keys[counts >= _RARE] for keys, counts in counted)]))
    rows, choosers = _cue_rows(known, cues), [_Chooser(task) for task in tasks.values()]
    with _one_thread():
        members = [
            _train_member(rows, starts, choosers, each)
            for each in np.random.default_rng(seed).spawn(_MEMBERS)
        ]
    inputs, layers, outputs = zip(*members, strict=True)
    learned = {"cues": known, "inputs": np.stack(inputs), "layers": np.array(layers)}
    for number, (name, chooser) in enumerate(zip(tasks, choosers, strict=True)):
        learned[f"{name} vectors"] = np.hstack([each[number] for each in outputs]) / np.float32(_MEMBERS)
        learned |= {f"{name} choices {at}": array for at, array in enumerate(chooser.arrays(chooser.items))}
    return learned


class Network:
    def __init__(self, learned: Mapping[str, Any]) -> None:
        self._learned = learned

    def read(self, cues: Sequence[Indices]) -> Vectors:
        """A state for each token of a sentence."""
        rows = _cue_rows(self._learned["cues"], cues)
        members = zip(self._learned["inputs"], self._learned["layers"], strict=True)
        with _one_thread():
            return np.hstack([_forward(each[rows].sum(1, np.float32), layers)[0] for each, layers in members])

    def scores(self, task: str, states: Vectors, items: Indices) -> Vectors:
        """A row for each token, and a column for each item. A label's score is the sum of its items'."""
        with _one_thread():
            return states @ self._learned[f"{task} vectors"][items].T

    def norms(self, task: str, states: Vectors, groups: Indices) -> Vectors:
        """What to take from a token's scores to get ln(p(label | context) / p(label | group))."""
        choices = _network.Choices(*(self._learned[f"{task} choices {at}"] for at in range(4)))
        vectors, norms = self._learned[f"{task} vectors"], np.empty(len(states), np.float32)
        choices.log_means(vectors, groups.astype(np.int32), states, 4 * _DRAWS, norms)
        return norms
