"""The tasks of network.py's network: collecting each one's distinct labels, and its output layer's arrays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mtfeat import _features
from mtfeat.features.initial_weights import zero_embeddings
from mtfeat.rules.arrays import Indices

if TYPE_CHECKING:  # SciPy is slow to import, and only training needs it
    from scipy import sparse

# The arrays from which labels are drawn, as native/labels.h and native/sampled_softmax.h describe them.
LABEL_ARRAYS = ("group starts", "cumulative counts", "part starts", "parts")

_BLOCK_LABELS = 1 << 18  # a large text has millions of labels, which are worked on a block at a time


@dataclass(frozen=True)
class Task:
    """A label to predict at each token, among the labels that the token's group has anywhere in the text.

    In Context's translation task, the group is the source word, such as "bank". The label is its translation
    at this token: a bag of items, such as {"el", "banco"}. The parts of "banco" are itself and its suffix.
    """

    groups: Indices  # the group of each token
    labels: sparse.csr_array  # a row of counts for each token: its label is a bag of items, such as words
    # A row of counts for each item, whose embedding is the sum of its parts'. By default items share no part.
    parts: sparse.csr_array | None = None


class LabelCounts:
    """The distinct labels of one task, numbered as they first come in the text."""

    def __init__(self, task: Task) -> None:
        """`task` may be that of any stretch of the text, since all have the same items."""
        from scipy import sparse

        item_count = task.labels.shape[1]
        parts = sparse.eye_array(item_count, format="csr") if task.parts is None else task.parts
        self.item_parts = parts.astype(np.float32)
        # A random hash of a token's group and bag of items tells the labels apart.
        self._item_hashes = np.random.default_rng(0).integers(1 << 63, size=item_count, dtype=np.uint64)
        self.hashes = _features.KeyCounts()
        # Each part of the text adds its new labels to these.
        self.groups: list[Indices] = []
        self.bags: list[sparse.csr_array] = []

    def add(self, task: Task) -> Indices:
        """Count the labels of a part of the text, and return each token's."""
        last_known = len(self.hashes) - 1
        bag_hashes = task.labels.astype(np.uint8, copy=False) @ self._item_hashes
        numbers = self.hashes.add(bag_hashes + task.groups.astype(np.uint64))
        # A label is new where its number is above all earlier ones.
        highest_before = np.maximum.accumulate(np.r_[np.int32(last_known), numbers[:-1]])
        first_tokens = np.flatnonzero(numbers > highest_before)
        self.groups.append(task.groups[first_tokens].astype(np.int32))
        self.bags.append(task.labels[first_tokens])
        return numbers


class OutputLayer:
    """The output layer of one task. Labels are numbered by group, and commonest first within a group."""

    def __init__(self, labels: LabelCounts, dimension: int) -> None:
        from scipy import sparse

        counts = labels.hashes.counts()
        groups = np.concatenate(labels.groups)
        order = _sampling_order(groups, counts, labels.hashes.keys())
        new_numbers = np.empty(len(order), np.int32)  # by a label's number in `labels`
        new_numbers[order] = np.arange(len(order), dtype=np.int32)

        groups = groups[order]
        self._item_parts = labels.item_parts
        self._label_items = sparse.vstack(labels.bags, "csr")[order]
        group_numbers = np.arange(groups[-1] + 2, dtype=np.int32)  # with one past the last
        self._group_starts = np.searchsorted(groups, group_numbers).astype(np.int32)
        self._cumulative_counts = _starts(counts[order])
        label_parts = (bags @ self._item_parts for bags in self._blocks_of_labels())
        # The C++ trainer reads these by name.
        self.arrays: dict[str, NDArray[Any]] = {
            **dict(zip(LABEL_ARRAYS, self._label_arrays(label_parts), strict=True)),
            "new numbers": new_numbers,
            "groups": groups,
            "embeddings": zero_embeddings(self._item_parts.shape[1], dimension),
        }

    def parameters(self, task: str) -> dict[str, NDArray[Any]]:
        """Return what scoring needs, under the task's name. Parts are summed into their items."""
        parameters = {f"{task} vectors": self._item_parts @ self.arrays["embeddings"]}
        for number, array in enumerate(self._label_arrays(self._blocks_of_labels())):
            parameters[f"{task} choices {number}"] = array
        return parameters

    def _blocks_of_labels(self) -> Iterator[sparse.csr_array]:
        for first in range(0, self._label_items.shape[0], _BLOCK_LABELS):
            yield self._label_items[first : first + _BLOCK_LABELS]

    def _label_arrays(self, blocks: Iterable[sparse.csr_array]) -> list[Indices]:
        """Make the `LABEL_ARRAYS`. A row of a block counts the embeddings that one label sums."""
        members = []
        sizes = []
        for bags in blocks:
            repeats = bags.data.astype(np.int32)
            members.append(np.repeat(bags.indices, repeats).astype(np.int32, copy=False))
            sizes.append(np.diff(_starts(repeats)[bags.indptr]))
        return [
            self._group_starts,
            self._cumulative_counts,
            _starts(np.concatenate(sizes)),
            np.concatenate(members),
        ]


def _sampling_order(groups: Indices, counts: Indices, hashes: Indices) -> Indices:
    """Sort labels by group, then by falling count, and then by hash. This is quicker than `np.lexsort`."""
    by_hash = np.argsort(hashes)
    keys = (groups[by_hash].astype(np.int64) << 32) - counts[by_hash]  # a count is below 2**32
    return by_hash[np.argsort(keys, kind="stable")]


def _starts(sizes: Indices) -> Indices:
    """Return where each of some consecutive ranges starts, and where the last ends."""
    starts = np.zeros(len(sizes) + 1, np.int32)
    np.cumsum(sizes, out=starts[1:], dtype=np.int32)
    return starts
