"""The tasks of network.py's network: collecting each one's distinct labels, and its output layer's arrays."""

from __future__ import annotations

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


@dataclass(frozen=True)
class Task:
    """A label to predict at each token, among the labels that the token's group has anywhere in the text."""

    groups: Indices  # the group of each token
    labels: sparse.csr_array  # a row of counts for each token: its label is a bag of items, such as words
    # A row of counts for each item, whose embedding is the sum of its parts'. By default items share no part.
    parts: sparse.csr_array | None = None


class LabelCounts:
    """The distinct labels of one task, numbered as they first come in the text."""

    def __init__(self, task: Task) -> None:
        """Take the items and their parts from the task on any part of the text."""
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
        by_hash = np.argsort(labels.hashes.keys())
        ranks = (groups.astype(np.int64) << 32) - counts
        order = by_hash[np.argsort(ranks[by_hash], kind="stable")]
        self.new_numbers = np.empty(len(order), np.int32)  # by a label's number in `labels`
        self.new_numbers[order] = np.arange(len(order))

        self._item_parts = labels.item_parts
        self._label_items = sparse.vstack(labels.bags, "csr")[order]
        self._group_starts = np.searchsorted(groups[order], np.arange(groups.max() + 2))
        self._cumulative_counts = np.r_[0, np.cumsum(counts[order])]
        # These are what the trainer takes.
        self.arrays: dict[str, NDArray[Any]] = {
            **dict(zip(LABEL_ARRAYS, self._label_arrays(self._label_items @ self._item_parts), strict=True)),
            "groups": groups[order],
            "embeddings": zero_embeddings(self._item_parts.shape[1], dimension),
        }

    def parameters(self, task: str) -> dict[str, NDArray[Any]]:
        """Return what scoring needs, under the task's name. Parts are summed into their items."""
        parameters = {f"{task} vectors": self._item_parts @ self.arrays["embeddings"]}
        for number, array in enumerate(self._label_arrays(self._label_items)):
            parameters[f"{task} choices {number}"] = array
        return parameters

    def _label_arrays(self, bags: sparse.csr_array) -> list[Indices]:
        """Make the `LABEL_ARRAYS`. `bags` counts the embeddings that each label sums."""
        repeats = bags.data.astype(np.intp)
        members = np.repeat(bags.indices, repeats)
        bag_starts = np.r_[0, np.cumsum(repeats)][bags.indptr]
        arrays = (self._group_starts, self._cumulative_counts, bag_starts, members)
        return [array.astype(np.int32) for array in arrays]
