"""The default and the published configuration, with numbers that cross-validation chose."""

from __future__ import annotations

from dataclasses import dataclass

from mtfeat.errors import InputError, unknown_name

SHORTLIST = 512
MAX_RESULTS = 60


@dataclass(frozen=True)
class Settings:
    """These are a paraphraser's hyperparameters, which its model saves."""

    published: bool = False
    senses: int = 4  # of each noun, for Lin similarity
    neighbours: int = 40  # published only; otherwise every training compound counts, by its similarity
    sharpness: float = 1.6  # the inverse temperature of the softmax over standardised similarities
    penalty: float = 50.0  # the ranker's L2 penalty
    for_expected_score: bool = True  # otherwise the list is the likeliest candidates
    precision_weight: float = 0.12  # of the non-isomorphic score, when a list is chosen


METHODS = {
    "default": Settings(),
    "published": Settings(published=True, penalty=5.0, for_expected_score=False),
}


def method_settings(method: str) -> Settings:
    """Return the settings of the method that a user named."""
    if method not in METHODS:
        raise InputError(unknown_name("method", method, METHODS))
    return METHODS[method]
