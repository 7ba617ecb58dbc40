"""The paraphraser's hyperparameters. "published" is Versley's (2013) method, and "default" extends it.

Cross-validation on the training compounds chose the numbers.
"""

from __future__ import annotations

from dataclasses import dataclass

from mtfeat.errors import InputError, unknown_name

SHORTLIST = 512  # the candidate paraphrases that are ranked for each compound
MAX_RESULTS = 60  # in a compound's list


@dataclass(frozen=True)
class Settings:
    """The hyperparameters, which are saved with a model."""

    published: bool = False
    senses: int = 4  # of each noun, for Lin similarity
    neighbours: int = 40  # published only; otherwise every training compound counts, by its similarity
    sharpness: float = 1.6  # the inverse temperature of the softmax over standardised similarities
    penalty: float = 50.0  # the ranker's L2 penalty
    for_expected_score: bool = True  # choose a list for its expected SemEval score, and not by probability
    precision_weight: float = (
        0.12  # in that choice, of SemEval's measure of precision beside that of coverage
    )


METHODS = {
    "default": Settings(),
    "published": Settings(published=True, penalty=5.0, for_expected_score=False),
}


def method_settings(method: str) -> Settings:
    """Return the settings of the method that a user named."""
    if method not in METHODS:
        raise InputError(unknown_name("method", method, METHODS))
    return METHODS[method]
