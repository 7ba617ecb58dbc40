"""Placebo: a control for SegScore, whose phrase scores it shuffles."""

from __future__ import annotations

import zlib
from typing import TYPE_CHECKING

import numpy as np

from mtfeat.annotation.batch import Batch
from mtfeat.errors import InputError
from mtfeat.features.seg_score import SegScore
from mtfeat.rules.arrays import Scores
from mtfeat.textio import StrPath

if TYPE_CHECKING:
    from mtfeat.composition.model import Model


class Placebo(SegScore):
    """SegScore with each sentence's phrase scores shuffled, to show what a meaningless feature gains.

    The same rules get a value as from SegScore. Without source text, it shuffles a table block by block.
    A feature set's `placebo` differs: it works for any feature, and permutes the rules' finished values.
    """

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
        text = " ".join(" ".join(words) for words in batch.phrases.words)
        random = np.random.default_rng([self.seed, zlib.crc32(text.encode())])
        scores[scored] = random.permutation(scores[scored])
        return scores

    def findings(self, batch: Batch) -> None:
        return None
