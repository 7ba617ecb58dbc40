"""LengthRatio: a translation's length against its source's."""

from __future__ import annotations

from collections.abc import Sequence

from mtfeat.annotation.feature import Feature
from mtfeat.annotation.hypothesis import Hypothesis
from mtfeat.text.spelling import Sentence


class LengthRatio(Feature):
    """In characters, so that it needs no tokeniser. With no source, against the list's first translation."""

    names = ("LengthRatio",)

    def list_values(
        self, hypotheses: Sequence[Hypothesis], sentence: Sentence | None
    ) -> list[dict[str, float]]:
        other = hypotheses[0].text if sentence is None else " ".join(sentence.words)
        return [{"LengthRatio": (len(each.text) + 1) / (len(other) + 1)} for each in hypotheses]
