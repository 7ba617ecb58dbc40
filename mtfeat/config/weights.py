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
MAX_DENSE = 50  # more weights than this imply sparse features, whose similar names are no misspellings
_MIN_SIMILARITY = 0.9  # of a misspelt name to the right one, by difflib's ratio

# Untuned weights for the grammars that mtfeat extracts.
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


def repeat_error(name: str, path: StrPath, line: int) -> InputError:
    return InputError(f"{name} has another weight on an earlier line. Remove one of the two.", path, line)


def read_weights(path: StrPath, is_name: Callable[[str], bool] = lambda word: False) -> dict[str, float]:
    """Read a file with a line such as `LanguageModel 0.35` for each weight.

    As in cdec, `Name=0.35` works too. A name that itself holds "=" is kept whole if `is_name` accepts it.
    """
    weights: dict[str, float] = {}
    for line, text in enumerate(iter_lines(path), 1):
        words = split_words(re.sub(r"(^|[ \t])#.*", "", text))
        if not "".join(words).strip():
            continue
        if not (len(words) == 2 and is_name(words[0])):
            words = re.split("[ =]+", " ".join(words))
        try:
            name, value = words
            weight = parse_weight(value, name, path, line)
        except ValueError:
            message = (
                f"cannot read '{text.strip()[:80]}'. Write a name and a number, such as: LanguageModel 0.35"
            )
            raise InputError(message, path, line) from None
        if weights.setdefault(name, weight) != weight:
            raise repeat_error(name, path, line)
    if not weights:
        raise InputError("holds no weights. Write one a line, such as: LanguageModel 0.35", path)
    return weights


def misspelt_names(weights: Weights, features: Collection[str]) -> dict[str, str]:
    """Map each weight that seems misspelt to the feature that it was probably meant for.

    Decoders ignore a weight that no feature has, and give 0 to a feature that has no weight.
    Either alone is common, as with a rare feature, but the two together suggest a misspelling.
    """
    if len(weights) > MAX_DENSE:
        return {}
    unweighted = {name.lower(): name for name in features if name not in weights}
    unused = [name for name, weight in weights.items() if weight and name not in features]
    misspelt = {}
    for name in unused:
        for close in difflib.get_close_matches(name.lower(), unweighted, 1, cutoff=_MIN_SIMILARITY):
            if not close[-1].isdigit():  # PassThrough_1 is no misspelling of PassThrough_2
                misspelt[name] = unweighted.pop(close)
    return misspelt


def warn_of_misnamed(weights: Weights, features: Collection[str]) -> None:
    """Warn of misspelt starting weights. They are no error, since tuning gives every feature a weight."""
    for name, meant in misspelt_names(weights, features).items():
        logger.warning("no feature has the weight %s. Did you mean %s?", name, meant)


def write_weights(path: StrPath, weights: Weights) -> None:
    if lost := [name for name, weight in weights.items() if weight and name.startswith("#")]:
        raise InputError(f"the weight of {lost[0]} would be read as a comment. Rename the feature.", path)
    write_lines(path, (f"{name} {float(value)!r}" for name, value in weights.items()))
