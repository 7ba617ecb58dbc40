"""Composition functions, which make a phrase's vector from the vectors x and y of two words.

    concat  W [x; y] + b                    learned
    tensor  z_i = sum W_ijk x_j y_k + b_i   learned
    mult2   z_i = a_i x_i y_i + b_i         learned
    add     x + y
    mult1   z_i = x_i y_i

A learned function has its own weights for each common pair of part-of-speech tags. Longer phrases are
composed two at a time, along a tree. The method is that of Saluja, Dyer and Ruvini, "Paraphrase-Supervised
Models of Compositionality".
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mtfeat.composition.vectors import Floats, Integers, unit

LEARNED = ("concat", "tensor", "mult2")
OTHER = "X"  # the paper's tag for a node that is not a noun

_COARSE_TAGS = {
    **dict.fromkeys(("JJR", "JJS"), "JJ"),
    **dict.fromkeys(("NNS", "NNP", "NNPS"), "NN"),
    **dict.fromkeys(("VBD", "VBG", "VBN", "VBP", "VBZ"), "VB"),
    **dict.fromkeys(("RBR", "RBS"), "RB"),
}
_BATCH_ROWS = 256  # bounds the tensor's outer products that are held at once


def coarse_tag(tag: str) -> str:
    """Strip a Penn Treebank tag of its number, tense or degree. Other tags stay as they are."""
    return _COARSE_TAGS.get(tag, tag)


def feature_count(name: str, dimension: int) -> int:
    """Return the number of columns in a function's design matrix."""
    return {"concat": 2 * dimension, "tensor": dimension**2}.get(name, dimension)


def design_matrix(name: str, left: Floats, right: Floats) -> Floats:
    """Return the features in which a learned function is linear, with a row for each pair of vectors."""
    if name == "concat":
        return np.concatenate([left, right], axis=1)
    if name == "tensor":
        return (left[:, :, None] * right[:, None, :]).reshape(len(left), -1)
    return left * right


class _Node(NamedTuple):
    """An inner node of a phrase's tree. Nodes are numbered, and the sentence's words come first."""

    number: int
    left: int
    right: int
    group: int  # which tag pair's function composes its children


def _split_point(start: int, end: int) -> int:
    """Return where a span's right child starts: at its last two words, or at a word left over."""
    length = end - start
    if length == 2 or length % 2 == 1:
        return end - 1
    return end - 2


@dataclass(frozen=True)
class Composer:
    """A composition function for each of `tag_pairs`, and a last one for all other pairs.

    `weights` and `biases` have an entry for each function, or are None if nothing is learned.
    """

    name: str
    tag_pairs: tuple[tuple[str, str], ...] = ()
    weights: Floats | None = None
    biases: Floats | None = None
    residual: float = 0  # the weight of x + y, to which the learned part is then a correction

    def group(self, left_tag: str, right_tag: str) -> int:
        """Return the index of the function that composes these tags."""
        pair = (left_tag, right_tag)
        return self.tag_pairs.index(pair) if pair in self.tag_pairs else len(self.tag_pairs)

    def apply(self, left: Floats, right: Floats, groups: Integers) -> Floats:
        """Compose each row of `left` and `right` by the function of its group, into a unit vector."""
        if self.weights is None or self.biases is None:
            return unit(left + right if self.name == "add" else left * right)
        result = self.biases[groups] + self.residual * (left + right)
        for group in set(groups.tolist()):
            members = np.flatnonzero(groups == group)
            for start in range(0, len(members), _BATCH_ROWS):
                rows = members[start : start + _BATCH_ROWS]
                features = design_matrix(self.name, left[rows], right[rows])
                weights = self.weights[group]  # of mult2, only the diagonal
                result[rows] += features * weights if weights.ndim == 1 else features @ weights
        return unit(result)

    def compose(self, vectors: Floats, tags: Sequence[str], spans: Sequence[tuple[int, int]]) -> Floats:
        """Return the vector of each span of a sentence, composed along the paper's left-branching tree.

        Words pair off from the left, pairs join from left to right, and an odd word joins last:
        (((1 2) (3 4)) 5). Spans share their nodes, and each level of the trees is computed at once.
        """
        numbers, levels = self._build_trees(tags, spans)
        node_vectors = np.empty((len(numbers), vectors.shape[1]), np.float32)
        node_vectors[: len(vectors)] = vectors
        for level in sorted(levels):
            parents, lefts, rights, groups = np.array(levels[level]).T
            node_vectors[parents] = self.apply(node_vectors[lefts], node_vectors[rights], groups)
        return node_vectors[[numbers[span] for span in spans]]

    def _build_trees(
        self, tags: Sequence[str], spans: Sequence[tuple[int, int]]
    ) -> tuple[dict[tuple[int, int], int], dict[int, list[_Node]]]:
        """Return every node's number by its span, and the inner nodes by their level."""
        numbers = {(position, position + 1): position for position in range(len(tags))}
        node_tags = [coarse_tag(tag) for tag in tags]
        levels: dict[int, list[_Node]] = {}
        for start, end in spans:
            missing = []  # the nodes that no earlier span has made, as (start, split, end), from the top down
            while (start, end) not in numbers:
                split = _split_point(start, end)
                missing.append((start, split, end))
                if (split, end) not in numbers:
                    missing.append((split, split + 1, end))
                end = split
            for first, split, last in reversed(missing):
                left = numbers[first, split]
                right = numbers[split, last]
                node = _Node(len(node_tags), left, right, self.group(node_tags[left], node_tags[right]))
                numbers[first, last] = node.number
                level = (last - first + 1) // 2  # higher than that of either child
                levels.setdefault(level, []).append(node)
                is_noun = node_tags[last - 1] == "NN" and node_tags[left] in ("NN", "JJ", "DT")
                node_tags.append("NN" if is_noun else OTHER)
        return numbers, levels
