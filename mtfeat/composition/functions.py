"""Composition functions of two word vectors, one for each pair of tags, and the tree for longer phrases."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mtfeat.composition.vectors import Floats, Integers, unit

FUNCTIONS = ("concat", "tensor", "add", "mult1", "mult2")
LEARNED = ("concat", "tensor", "mult2")
OTHER = "X"

_COLLAPSED = {
    **dict.fromkeys(("JJR", "JJS"), "JJ"),
    **dict.fromkeys(("NNS", "NNP", "NNPS"), "NN"),
    **dict.fromkeys(("VBD", "VBG", "VBN", "VBP", "VBZ"), "VB"),
    **dict.fromkeys(("RBR", "RBS"), "RB"),
}
_TENSOR_ROWS = 256  # bounds the outer products held at once


def collapse(tag: str) -> str:
    """A Penn Treebank tag without its number, tense or degree. Other tags stay."""
    return _COLLAPSED.get(tag, tag)


def feature_count(name: str, dimension: int) -> int:
    return {"concat": 2 * dimension, "tensor": dimension**2}.get(name, dimension)


def design(name: str, left: Floats, right: Floats) -> Floats:
    """The features in which a learned function is linear."""
    if name == "concat":
        return np.concatenate([left, right], axis=1)
    if name == "tensor":
        return (left[:, :, None] * right[:, None, :]).reshape(len(left), -1)
    return left * right


@dataclass(frozen=True)
class Composer:
    """`weights` and `biases` have an entry for each of `tag_pairs`, and a last one for all other pairs."""

    name: str
    tag_pairs: tuple[tuple[str, str], ...] = ()
    weights: Floats | None = None
    biases: Floats | None = None
    residual: float = 0  # the weight of x + y, to which the learned part is then a correction

    def group(self, left_tag: str, right_tag: str) -> int:
        pair = (left_tag, right_tag)
        return self.tag_pairs.index(pair) if pair in self.tag_pairs else len(self.tag_pairs)

    def apply(self, left: Floats, right: Floats, groups: Integers) -> Floats:
        """Unit vectors for rows of left and right parts."""
        if self.weights is None or self.biases is None:
            return unit(left + right if self.name == "add" else left * right)
        result = self.biases[groups] + self.residual * (left + right)
        for group in set(groups.tolist()):
            members = np.flatnonzero(groups == group)
            for start in range(0, len(members), _TENSOR_ROWS):
                rows = members[start : start + _TENSOR_ROWS]
                features, weights = design(self.name, left[rows], right[rows]), self.weights[group]
                result[rows] += features * weights if weights.ndim == 1 else features @ weights
        return unit(result)

    def compose(self, vectors: Floats, tags: Sequence[str], spans: Sequence[tuple[int, int]]) -> Floats:
        """The vector of each span of a sentence.

        Words pair off from the left, pairs join from left to right, and an odd word joins last:
        (((1 2) (3 4)) 5). Spans share their nodes, and each level of the trees is computed at once.
        """
        count = len(vectors)
        nodes = {(place, place + 1): place for place in range(count)}
        node_tags = [collapse(tag) for tag in tags]
        levels: dict[int, list[tuple[int, int, int, int]]] = {}
        for start, end in spans:
            missing = []
            while (start, end) not in nodes:
                split = end - 1 if end - start == 2 or (end - start) % 2 else end - 2
                missing.append((start, split, end))
                if (split, end) not in nodes:
                    missing.append((split, split + 1, end))
                end = split
            for begin, split, end in reversed(missing):
                left, right = nodes[begin, split], nodes[split, end]
                nodes[begin, end] = len(node_tags)
                step = (len(node_tags), left, right, self.group(node_tags[left], node_tags[right]))
                levels.setdefault((end - begin + 1) // 2, []).append(step)
                noun = node_tags[end - 1] == "NN" and node_tags[left] in ("NN", "JJ", "DT")
                node_tags.append("NN" if noun else OTHER)
        table = np.empty((len(node_tags), vectors.shape[1]), np.float32)
        table[:count] = vectors
        for level in sorted(levels):
            parents, lefts, rights, groups = np.array(levels[level]).T
            table[parents] = self.apply(table[lefts], table[rights], groups)
        return table[[nodes[span] for span in spans]]
