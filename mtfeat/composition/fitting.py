"""Fitting a composition function to paraphrase pairs, for each pair of part-of-speech tags.

A pair such as "young people" and "youth" is an example of f(x, y) = z, where x and y are the vectors of the
phrase's words. The paper (Saluja, Dyer and Ruvini) regresses z on them directly. By default we regress the
*residual*, z - 0.75 (x + y), so that with few pairs f stays near plain addition.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from mtfeat import progress
from mtfeat.composition import regression
from mtfeat.composition.functions import OTHER, Composer, design_matrix
from mtfeat.composition.vectors import Floats, Integers

TAG_PAIRS = 5  # so many of the commonest get a function of their own, as in the paper
# The weight of x + y. The fitted intercept cancels its mean, so a larger one also takes away more of the
# direction that all words share.
ADD_WEIGHT = 0.75
_MIN_GROUP = 10  # the fewest paraphrase pairs to which a function is fitted
_MAX_RANKED = 2000  # held-out pairs whose paraphrase is ranked, in each fold
_MAX_DISTRACTORS = 10_000  # other paraphrases, among which it is ranked


def group_pairs(tags: Sequence[tuple[str, str]] | None, count: int) -> dict[tuple[str, str], Integers]:
    """Return the indices of the paraphrase pairs for each of the commonest tag pairs, and last for the rest.

    If too few pairs are left over, the last function is fitted to all `count` of them.
    """
    tags = tags or ()
    groups: dict[tuple[str, str], Integers] = {}
    left_over = np.ones(count, bool)
    for tag_pair, size in Counter(tags).most_common(TAG_PAIRS):
        if size >= _MIN_GROUP and tag_pair != (OTHER, OTHER):
            groups[tag_pair] = np.flatnonzero([each == tag_pair for each in tags])
            left_over[groups[tag_pair]] = False
    groups[OTHER, OTHER] = np.flatnonzero(left_over) if left_over.sum() >= _MIN_GROUP else np.arange(count)
    return groups


def _squared_error(targets: Floats) -> regression.Quality:
    """Judge predictions by their negated squared error, as the paper does."""

    def quality(rows: Integers, predicted: Floats) -> float:
        errors = targets[rows] - predicted
        return -float((errors**2).sum())

    return quality


def _reciprocal_rank(words: Floats, triples: Integers) -> regression.Quality:
    """Judge corrections to x + y by the reciprocal rank of the true paraphrase among the other pairs'.

    Squared error rewards shrinking every phrase towards the mean word, which blurs phrases together; a
    rank does not. A pair's own words are neither answers nor distractors, as repeating one teaches nothing.
    """
    distractors = np.unique(triples[:, 2])[:_MAX_DISTRACTORS]
    distractor_vectors = words[distractors]

    def quality(rows: Integers, corrections: Floats) -> float:
        has_new_word = (triples[rows, :2] != triples[rows, 2:]).all(axis=1)
        ranked = np.flatnonzero(has_new_word)[:_MAX_RANKED]
        first, second, target = triples[rows[ranked]].T
        phrases = ADD_WEIGHT * (words[first] + words[second]) + corrections[ranked]
        target_scores = (phrases * words[target]).sum(axis=1, keepdims=True)
        outranks_target = phrases @ distractor_vectors.T > target_scores
        for own_word in (first, second, target):
            outranks_target &= distractors != own_word[:, None]
        ranks = 1 + outranks_target.sum(axis=1)
        return float((1 / ranks).sum())

    return quality


def _fit_group(
    function: str,
    norm: str,
    residual: bool,
    words: Floats,
    triples: Integers,
    penalty: float | None,
    seed: int,
) -> regression.Fit:
    """Fit one tag pair's function. Without a `penalty`, cross-validation chooses one."""
    left, right, targets = (words[column] for column in triples.T)
    outputs = targets - ADD_WEIGHT * (left + right) if residual else targets
    problem = regression.Regression(
        design_matrix(function, left, right), outputs, diagonal=function == "mult2"
    )
    if penalty is None:
        quality = _reciprocal_rank(words, triples) if residual else _squared_error(targets)
        penalty = regression.choose_penalty(problem, norm, quality, seed, noisy=residual)
    return regression.fit(problem, norm, penalty)


def fit_composer(
    function: str,
    norm: str,
    residual: bool,
    words: Floats,
    triples: Integers,
    groups: dict[tuple[str, str], Integers],
    seed: int = 0,
) -> tuple[Composer, list[dict[str, Any]]]:
    """Fit the named `function` to each group, and return it with each group's size and penalty.

    Each of `triples` holds three rows of `words`: x, y and their paraphrase. With `residual`, what is
    learned is a correction to x + y.
    """
    fits: list[regression.Fit] = []
    report = []
    with progress.task("Fitting", sum(map(len, groups.values()))) as advance:
        for tag_pair, rows in groups.items():
            # Ranks are too noisy to choose by in a small group, so the commonest tag pair chooses for all.
            penalty = fits[0].penalty if fits and residual else None
            fit = _fit_group(function, norm, residual, words, triples[rows], penalty, seed)
            fits.append(fit)
            report.append({"tags": list(tag_pair), "pairs": len(rows), "penalty": fit.penalty})
            advance(len(rows))
    composer = Composer(
        function,
        tag_pairs=tuple(groups)[:-1],
        weights=np.array([fit.weights for fit in fits], np.float32, order="C"),
        biases=np.array([fit.bias for fit in fits], np.float32),
        residual=ADD_WEIGHT if residual else 0.0,
    )
    return composer, report
