"""LengthRatio: a translation's length against its source's."""

from __future__ import annotations

from collections.abc import Sequence

from mtfeat.annotation.feature import Feature
from mtfeat.annotation.hypothesis import Hypothesis
from mtfeat.text.spelling import Sentence


class LengthRatio(Feature):
    """The translation's length over the source's, in characters.

    With no source, the list's first hypothesis takes its place.
    """

    names = ("LengthRatio",)

    def list_values(
        self, hypotheses: Sequence[Hypothesis], sentence: Sentence | None
    ) -> list[dict[str, float]]:
        compared = hypotheses[0].text if sentence is None else " ".join(sentence.words)
        return [
            {"LengthRatio": (len(hypothesis.text) + 1) / (len(compared) + 1)} for hypothesis in hypotheses
        ]
