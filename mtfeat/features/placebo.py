"""A placebo: SegScore's values with their meaning shuffled away."""

from __future__ import annotations

import zlib
from typing import TYPE_CHECKING

import numpy as np

from mtfeat.annotation.batch import Batch, Scores
from mtfeat.errors import InputError
from mtfeat.features.seg_score import SegScore
from mtfeat.textio import StrPath

if TYPE_CHECKING:
    from mtfeat.composition.model import Model


class Placebo(SegScore):
    """The scores of a sentence's phrases, dealt out among them at random. The same rules get a value."""

    names = ("Placebo",)

    def __init__(
        self,
        model: Model | StrPath,
        scorer: str = "token",
        window: int = 4,
        scale: str = "standard",
        exact: bool = False,
        alpha: float = 0.5,
        seed: int = 0,
    ) -> None:
        super().__init__(model, scorer, window, scale, exact, alpha)
        if not isinstance(seed, int) or seed < 0:
            raise InputError(f"the placebo's seed is {seed!r}. Give a whole number from 0.")
        self.seed = seed

    def phrase_scores(self, batch: Batch) -> Scores:
        scores = super().phrase_scores(batch).copy()
        scored = np.flatnonzero(~np.isnan(scores))
        # Seeded by content, so that neither the number of jobs nor a sentence's position matters.
        content = zlib.crc32(" ".join(map(" ".join, batch.phrases.words)).encode())
        scores[scored] = np.random.default_rng([self.seed, content]).permutation(scores[scored])
        return scores

    def findings(self, batch: Batch) -> None:
        return None

    def phrase_scorer(self) -> None:
        return None
