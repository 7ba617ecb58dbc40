"""Spotting compounds that no literal paraphrase fits, such as "couch potato"."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from mtfeat.compounds.files import parse_compound
from mtfeat.compounds.model import Paraphraser
from mtfeat.compounds.nouns import lemma_and_number

if TYPE_CHECKING:
    from mtfeat.composition.model import Model

_PERCENTILE = 15


def find_idioms(compounds: Sequence[str], paraphraser: Paraphraser, composition: Model) -> list[bool | None]:
    """For each compound, whether it looks idiomatic; None if the composition model cannot tell.

    Type scores lie differently in each model, so the yardstick is the paraphraser's training compounds,
    which are literal: an idiom scores below nearly all of them.
    """
    scorer, resources = composition.scorer("type"), paraphraser.resources

    def type_score(words: Sequence[str]) -> float:
        known = all(map(composition.knows, words))
        return float(scorer.score_spans(words, [(0, 2)], ["NN", "NN"])[0]) if known else np.nan

    literal = [value for value in map(type_score, resources.lemmas) if not np.isnan(value)]
    threshold = np.percentile(literal, _PERCENTILE) if literal else np.nan
    margins = [
        type_score([lemma_and_number(word.lower(), resources.taxonomy)[0] for word in compound]) - threshold
        for compound in map(parse_compound, compounds)
    ]
    return [None if np.isnan(margin) else bool(margin < 0) for margin in margins]
