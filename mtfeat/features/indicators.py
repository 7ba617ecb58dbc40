"""SegOn and NoSeg: whether a rule has a phrase to score. Together they are the control for SegScore."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mtfeat.annotation.batch import Batch, Scores
from mtfeat.annotation.feature import Feature
from mtfeat.features.seg_score import open_model
from mtfeat.textio import StrPath

if TYPE_CHECKING:
    from mtfeat.composition.model import Model


class _Indicator(Feature):
    def __init__(self, model: Model | StrPath | None = None) -> None:
        self.model = None if model is None else open_model(model)

    def settings(self) -> dict[str, Any]:
        return {"model": None if self.model is None else self.model.fingerprint}

    def marked(self, batch: Batch) -> NDArray[np.bool_]:
        if self.model is None:
            return batch.has_phrase
        key = ("scored", self.model.fingerprint)
        if key not in batch.memo:
            # Every scorer of a model scores just the phrases whose words it knows.
            phrases = batch.phrases
            unknown = {word for word in set().union(*phrases.words) if not self.model.knows(word)}
            scored = np.array([unknown.isdisjoint(words) for words in phrases.words], dtype=bool)
            batch.memo[key] = (
                np.bincount(phrases.sides[scored[phrases.phrases]], minlength=batch.side_count) > 0
            )
        return batch.memo[key]


class SegOn(_Indicator):
    """1 on the rules that the model scores or, with no model, on those with a run of two or more words."""

    names = ("SegOn",)

    def batch_values(self, batch: Batch) -> dict[str, Scores]:
        return {"SegOn": np.where(self.marked(batch), 1.0, np.nan)}


class NoSeg(_Indicator):
    """1 on the rules that do not get SegOn."""

    names = ("NoSeg",)

    def batch_values(self, batch: Batch) -> dict[str, Scores]:
        return {"NoSeg": np.where(self.marked(batch), np.nan, 1.0)}
