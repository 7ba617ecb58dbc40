"""Spotting compounds that no literal paraphrase fits, such as "couch potato"."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from mtfeat.compounds.files import parse_compound

if TYPE_CHECKING:
    from mtfeat.composition.model import Model

THRESHOLD = -1.0


def looks_idiomatic(compound: str, composition: Model) -> bool | None:
    """Whether the composition model's type score is low; None if it has no vector for one of the words."""
    words = [word.lower() for word in parse_compound(compound)]
    value = float(composition.scorer("type").score_spans(words, [(0, 2)], ["NN", "NN"])[0])
    return None if math.isnan(value) or not all(map(composition.knows, words)) else value < THRESHOLD
