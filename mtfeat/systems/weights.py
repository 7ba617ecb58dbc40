"""Feature weights, and cdec's file of them."""

from __future__ import annotations

import difflib
import logging
import math
import re
from collections.abc import Collection, Mapping
from typing import TypeAlias

from mtfeat.errors import InputError
from mtfeat.textio import StrPath, iter_lines, write_lines

logger = logging.getLogger(__name__)

Weights: TypeAlias = Mapping[str, float]

_MAX_DENSE = 50  # with more weights there are sparse features, whose names are alike by nature

# Untuned, for grammars that mtfeat extracts.
STARTING_WEIGHTS = {
    "EgivenFCoherent": -0.3,
    "SampleCountF": -0.05,
    "CountEF": 0.1,
    "MaxLexFgivenE": -0.25,
    "MaxLexEgivenF": -0.15,
    "IsSingletonF": -0.02,
    "IsSingletonFE": -0.1,
    "LanguageModel": 0.35,
    "LanguageModel_OOV": -0.1,
    "WordPenalty": -1.2,
    "Glue": 0.01,
    "PassThrough": -0.5,
}


def read_weights(path: StrPath) -> dict[str, float]:
    """One `Name value` a line. As in cdec, "=" also separates and the last of a repeated name counts."""
    weights: dict[str, float] = {}
    for line, text in enumerate(iter_lines(path), 1):
        text = text.strip()
        if not text or text.startswith("#"):
            continue
        try:
            name, value = re.split(r"[ \t=]+", re.sub(r"[ \t]+#.*", "", text))
            weights[name] = float(value)
        except ValueError:
            message = f"cannot read '{text[:80]}'. Write a name and a number, such as: LanguageModel 0.35"
            raise InputError(message, path, line) from None
        if not math.isfinite(weights[name]):
            raise InputError(f"the weight of {name} is {value}. Give a finite number.", path, line)
    if not weights:
        raise InputError("holds no weights. Write one a line, such as: LanguageModel 0.35", path)
    return weights


def warn_of_misnamed(weights: Weights, features: Collection[str]) -> None:
    """Decoders pass over a weight that no feature has, and give 0 to a feature that has no weight.

    Either alone is common, as with a rare feature, so only a likely slip is reported.
    """
    unweighted = {name.lower(): name for name in features if name not in weights}
    idle = [name for name, weight in weights.items() if weight and name not in features]
    for name in idle if len(weights) <= _MAX_DENSE else ():
        for close in difflib.get_close_matches(name.lower(), unweighted, 1, cutoff=0.9):
            if not close[-1].isdigit():  # PassThrough_1 is no slip for PassThrough_2
                logger.warning("no feature has the weight %s. Did you mean %s?", name, unweighted.pop(close))
    if "languagemodel" in unweighted:
        logger.warning("LanguageModel has no weight, so it counts for nothing. Check the weights' names.")


def write_weights(path: StrPath, weights: Weights) -> None:
    write_lines(path, (f"{name} {float(value)!r}" for name, value in weights.items()))
