"""SegOn and NoSeg: whether a rule has a phrase to score. Together they are the control for SegScore."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from mtfeat.annotation.batch import Batch
from mtfeat.annotation.feature import Feature
from mtfeat.features.seg_score import open_model
from mtfeat.rules.arrays import Scores
from mtfeat.textio import StrPath

if TYPE_CHECKING:
    from mtfeat.composition.model import Model


class _Indicator(Feature):
    """What SegOn and NoSeg share. Cache keys hold this class's name."""

    def __init__(self, model: Model | StrPath | None = None) -> None:
        self.model = None if model is None else open_model(model)

    def marked(self, batch: Batch) -> NDArray[np.bool_]:
        """Tell for each source side whether it has a phrase to score."""
        if self.model is None:
            return batch.has_phrase
        key = ("scored", self.model.fingerprint)
        if key not in batch.memo:
            batch.memo[key] = _sides_with_known_phrase(batch, self.model)
        return batch.memo[key]


def _sides_with_known_phrase(batch: Batch, model: Model) -> NDArray[np.bool_]:
    """Mark the source sides with a phrase whose words the model knows. Every scorer scores just those."""
    phrases = batch.phrases
    vocabulary = set().union(*phrases.words)
    unknown = {word for word in vocabulary if not model.knows(word)}
    is_known = np.array([unknown.isdisjoint(words) for words in phrases.words], dtype=bool)
    sides = phrases.sides[is_known[phrases.phrases]]
    return np.bincount(sides, minlength=batch.side_count) > 0


class SegOn(_Indicator):
    """1 on each rule that gets a SegScore or, with no model, that has two adjacent source words."""

    names = ("SegOn",)

    def batch_values(self, batch: Batch) -> dict[str, Scores]:
        return {"SegOn": np.where(self.marked(batch), 1.0, np.nan)}


class NoSeg(_Indicator):
    """1 on each rule that does not get SegOn."""

    names = ("NoSeg",)

    def batch_values(self, batch: Batch) -> dict[str, Scores]:
        return {"NoSeg": np.where(self.marked(batch), np.nan, 1.0)}
