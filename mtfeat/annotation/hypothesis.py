"""A whole translation as features see it, and asking a feature for the values of a list of them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from mtfeat.annotation.checks import fault_in
from mtfeat.annotation.feature_errors import running_feature
from mtfeat.errors import InputError
from mtfeat.textio import split_words

if TYPE_CHECKING:
    from mtfeat.annotation.batch import Scores
    from mtfeat.annotation.feature import Feature
    from mtfeat.annotation.spec import FeatureSpec
    from mtfeat.text.spelling import Sentence


@dataclass(frozen=True)
class Hypothesis:
    """One translation in an n-best list."""

    text: str  # with subword pieces joined
    rank: int  # from 0
    scores: Mapping[str, float]  # the system's own features, with its model score as "Total"

    @property
    def words(self) -> list[str]:
        return split_words(self.text)


def compute_list(
    spec: FeatureSpec, texts: Sequence[str], names: Sequence[str], scores: Scores, sentence: Sentence | None
) -> tuple[list[str], Scores]:
    """Compute a feature for one n-best list. Return the names of its values, and a row for each hypothesis.

    `names` and `scores` are the system's own features, with a row for each of `texts`.
    """
    feature = spec.feature
    kind = spec.kind.__name__
    hypotheses = []
    for rank, (text, row) in enumerate(zip(texts, scores.tolist(), strict=True)):
        hypotheses.append(Hypothesis(text, rank, dict(zip(names, row, strict=True))))
    with running_feature(kind):
        rows = feature.list_values(hypotheses, sentence)
    if not isinstance(rows, list) or len(rows) != len(texts):
        raise InputError(f"the feature {kind} must return a list with a dict for each hypothesis.")
    rows = [{} if row is None else row for row in rows]
    for text, row in zip(texts, rows, strict=True):
        if fault := _fault_in_row(feature, row):
            raise InputError(f"for the hypothesis '{text[:60]}', the feature {kind} {fault}")
    written = dict.fromkeys(feature.names)  # the declared names, and then any others in order of appearance
    for row in rows:
        written.update(dict.fromkeys(row))
    table = []
    for row in rows:
        table.append([row.get(name, 0.0) for name in written])
    return [spec.column(name) for name in written], np.array(table, dtype=float)


def _fault_in_row(feature: Feature, row: object) -> str | None:
    if not isinstance(row, Mapping):
        return f"returned {row!r:.60}. Return a dict of names and numbers."
    faults = (fault_in(feature, name, value) for name, value in row.items())
    return next(filter(None, faults), None)
