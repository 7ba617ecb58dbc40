"""Feature weights, and cdec's file of them."""

from __future__ import annotations

import difflib
import logging
import re
from collections.abc import Callable, Collection, Mapping
from typing import TypeAlias

from mtfeat.errors import InputError
from mtfeat.textio import StrPath, iter_lines, split_words, write_lines

logger = logging.getLogger(__name__)

Weights: TypeAlias = Mapping[str, float]

MAX_WEIGHT = 1e30  # beyond it a model score overflows the 32 bits that decoders keep it in
MAX_DENSE = 50  # with more weights there are sparse features, whose names are alike by nature
_MOST_WARNINGS = 3

# These are untuned weights for the grammars that mtfeat extracts.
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


def parse_weight(text: str, name: str, path: StrPath, line: int) -> float:
    """Parse a weight, and raise ValueError if `text` is no number."""
    value = float(text)
    if not abs(value) <= MAX_WEIGHT:  # true of nan too
        raise InputError(
            f"the weight of {name} is {text}. Give a finite number, within ±{MAX_WEIGHT:g}.", path, line
        )
    return value


def warn_of_repeat(name: str, path: StrPath, line: int) -> None:
    logger.warning("%s", InputError(f"{name} has a weight already; the last counts. Remove one.", path, line))


def read_weights(path: StrPath, is_name: Callable[[str], bool] = lambda word: False) -> dict[str, float]:
    """Read one `Name value` a line.

    As in cdec, the last of a repeated name counts, and "=" separates too, except in a word that `is_name`.
    """
    weights: dict[str, float] = {}
    repeats: list[tuple[str, int]] = []
    for line, text in enumerate(iter_lines(path), 1):
        words = split_words(re.sub(r"(^|[ \t])#.*", "", text))
        if not "".join(words).strip():
            continue
        if not (len(words) == 2 and is_name(words[0])):
            words = re.split("[ =]+", " ".join(words))
        try:
            name, value = words
            if name in weights:
                repeats.append((name, line))
            weights[name] = parse_weight(value, name, path, line)
        except ValueError:
            message = (
                f"cannot read '{text.strip()[:80]}'. Write a name and a number, such as: LanguageModel 0.35"
            )
            raise InputError(message, path, line) from None
    for name, line in repeats[:_MOST_WARNINGS]:
        warn_of_repeat(name, path, line)
    if not weights:
        raise InputError("holds no weights. Write one a line, such as: LanguageModel 0.35", path)
    return weights


def warn_of_misnamed(weights: Weights, features: Collection[str]) -> None:
    """Warn of a weight whose name is close to that of a feature without one.

    Decoders pass over a weight that no feature has, and give 0 to a feature that has no weight.
    Either alone is common, as with a rare feature, so only a likely slip is reported.
    """
    unweighted = {name.lower(): name for name in features if name not in weights}
    idle = [name for name, weight in weights.items() if weight and name not in features]
    for name in idle if len(weights) <= MAX_DENSE else ():
        for close in difflib.get_close_matches(name.lower(), unweighted, 1, cutoff=0.9):
            if not close[-1].isdigit():  # PassThrough_1 is no slip for PassThrough_2
                logger.warning("no feature has the weight %s. Did you mean %s?", name, unweighted.pop(close))
    if "languagemodel" in unweighted:
        logger.warning("LanguageModel has no weight, so it counts for nothing. Check the weights' names.")


def write_weights(path: StrPath, weights: Weights) -> None:
    if lost := [name for name, weight in weights.items() if weight and name.startswith("#")]:
        logger.warning("in %s the weight of %s reads as a comment. Rename the feature.", path, lost[0])
    write_lines(path, (f"{name} {float(value)!r}" for name, value in weights.items()))
