"""Consensus: how similar a hypothesis is to the rest of its n-best list."""

from __future__ import annotations

from collections.abc import Sequence

from mtfeat.annotation.feature import Feature
from mtfeat.annotation.hypothesis import Hypothesis
from mtfeat.text.spelling import Sentence


class Consensus(Feature):
    """A hypothesis's chrF against the mean character n-gram counts of its n-best list.

    It approximates minimum Bayes risk decoding, in time that is linear in the list's length.
    """

    names = ("Consensus",)

    def list_values(
        self, hypotheses: Sequence[Hypothesis], sentence: Sentence | None
    ) -> list[dict[str, float]]:
        from fastchrf import aggregate_chrf

        texts = [hypothesis.text for hypothesis in hypotheses]
        (scores,) = aggregate_chrf([texts], [texts])
        return [{"Consensus": score} for score in scores]
