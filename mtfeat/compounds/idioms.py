"""Spotting compounds that no literal paraphrase fits, such as "couch potato"."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from mtfeat.compounds.files import parse_compound
from mtfeat.compounds.model import Paraphraser

if TYPE_CHECKING:
    from mtfeat.composition.model import Model

_PERCENTILE = 15  # of the training compounds' type scores, below which a compound looks idiomatic


def find_idioms(compounds: Sequence[str], paraphraser: Paraphraser, composition: Model) -> list[bool | None]:
    """Tell for each compound whether it looks idiomatic, with None if the composition model cannot tell.

    Type scores are distributed differently in each model, so the threshold comes from the paraphraser's
    training compounds, which are literal: an idiom scores below nearly all of them. It is only a hint, since
    it also flags 15% of those literal compounds, and misses many idioms.
    """
    scorer = composition.scorer("type")
    resources = paraphraser.resources

    def type_score(words: Sequence[str]) -> float:
        if not all(map(composition.knows, words)):
            return np.nan
        (value,) = scorer.score_spans(words, spans=[(0, 2)], tags=["NN", "NN"])
        return float(value)

    literal = [value for value in map(type_score, resources.lemmas) if not np.isnan(value)]
    threshold = np.percentile(literal, _PERCENTILE) if literal else np.nan
    verdicts = []
    for compound in map(parse_compound, compounds):
        margin = type_score(resources.lemmatise(compound)) - threshold
        verdicts.append(None if np.isnan(margin) else bool(margin < 0))
    return verdicts
