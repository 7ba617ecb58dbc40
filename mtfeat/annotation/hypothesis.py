"""A whole translation as features see it, and asking a feature for the values of a list of them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from mtfeat.annotation.values import call_hook, fault_in, overrides
from mtfeat.errors import InputError
from mtfeat.textio import split_words

if TYPE_CHECKING:
    from mtfeat.annotation.batch import Scores
    from mtfeat.annotation.feature import Feature
    from mtfeat.text.spelling import Sentence


@dataclass(frozen=True)
class Hypothesis:
    """One translation in an n-best list."""

    text: str  # with subword pieces joined
    rank: int  # from 0
    scores: Mapping[str, float]  # the system's own features; one that is left out is 0

    @property
    def words(self) -> list[str]:
        return split_words(self.text)


def scores_hypotheses(feature: Feature) -> bool:
    return overrides(feature, "hypothesis_values") or overrides(feature, "list_values")


def compute_list(
    feature: Feature, texts: Sequence[str], names: Sequence[str], scores: Scores, sentence: Sentence | None
) -> tuple[list[str], Scores]:
    """The names that the feature writes for one list, and a row of their values for each text."""
    hypotheses = [
        Hypothesis(text, rank, dict(zip(names, own, strict=True)))
        for rank, (text, own) in enumerate(zip(texts, scores.tolist(), strict=True))
    ]
    method = feature.list_values
    if not overrides(feature, "list_values"):  # called directly, so that an error names the user's line
        rows = [call_hook(feature, feature.hypothesis_values, each, sentence) for each in hypotheses]
    elif not isinstance(rows := call_hook(feature, method, hypotheses, sentence), list) or len(rows) != len(
        texts
    ):
        raise InputError(
            f"the feature {type(feature).__name__} must return a list with a dict for each hypothesis."
        )
    rows = [{} if row is None else row for row in rows]
    for text, row in zip(texts, rows, strict=True):
        if not isinstance(row, Mapping):
            fault: str | None = f"returned {row!r:.60}. Return a dict of names and numbers."
        else:
            fault = next(filter(None, (fault_in(feature, *pair) for pair in row.items())), None)
        if fault:
            raise InputError(
                f"for the hypothesis '{text[:60]}', the feature {type(feature).__name__} {fault}"
            )
    given = list(dict.fromkeys([*feature.names, *(name for row in rows for name in row)]))
    table = np.array([[row.get(name, 0.0) for name in given] for row in rows], dtype=float)
    return [feature.column(name) for name in given], table
