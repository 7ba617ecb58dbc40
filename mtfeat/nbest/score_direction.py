"""Deciding whether a higher score is better in another system's n-best lists.

The user's options or the tool's format decide. The order of the scores within the lists is only a check:
where it contradicts them, the file is refused.
"""

from __future__ import annotations

import enum
from collections.abc import Sequence

import numpy as np

from mtfeat.errors import InputError
from mtfeat.metrics.base import Array
from mtfeat.textio import StrPath

_ASK_FOR_DIRECTION = "Give --costs if lower is better, or else --higher-is-better."


class Scores(enum.Enum):
    """What a tool prints as the score of a hypothesis."""

    NONE = enum.auto()  # the order is the ranking
    MODEL = enum.auto()  # higher is better, at either sign
    COSTS = enum.auto()  # negative log-probabilities
    LOG_PROBABILITIES = enum.auto()  # many programs share this format, so positive scores need an option
    COSTS_OR_LOG_PROBABILITIES = enum.auto()  # Nematus printed costs until 2019


def higher_is_better(lists: Sequence[Array], kind: Scores, declared: bool | None, path: StrPath) -> bool:
    """Tell whether higher is better for these lists' scores, or refuse them if that is in doubt.

    `declared` is True for --higher-is-better, False for --costs, and None for neither.
    """
    varied = [scores for scores in lists if np.ptp(scores) > 0]
    if kind is Scores.NONE and declared is False:
        raise InputError("has no scores, so its lines rank in their order. Leave out --costs.", path)
    if not varied:
        return (kind is not Scores.COSTS) if declared is None else declared
    are_negative = all(scores.max() <= 0 for scores in varied)
    rise = all(np.diff(scores).min() >= 0 for scores in varied)
    fall = all(np.diff(scores).max() <= 0 for scores in varied)
    if declared is False and are_negative and fall:
        message = (
            "its scores are negative and fall within each list, as log-probabilities do. Leave out --costs."
        )
        raise InputError(message, path)
    if declared is not None:
        return declared
    if are_negative:  # a cost never is
        return True
    if kind is Scores.MODEL and not rise:
        return True
    if kind is Scores.COSTS and not fall:
        return False
    # Nematus sorts its lists, and other programs print the same three fields.
    if kind is Scores.COSTS_OR_LOG_PROBABILITIES and rise and all(scores[0] >= 0 for scores in varied):
        return False
    fault = "its scores are not as a known tool prints them, so their direction is unknown."
    raise InputError(f"{fault} {_ASK_FOR_DIRECTION}", path)
