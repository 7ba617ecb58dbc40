"""Fitting a composition function to paraphrase pairs."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from mtfeat import progress
from mtfeat.composition import regression
from mtfeat.composition.functions import OTHER, Composer, design, feature_count
from mtfeat.composition.vectors import Floats, Integers
from mtfeat.errors import InputError

TAG_PAIRS = 5
MEMORY = 8  # GB for a fit, by default
ADD_WEIGHT = 0.75  # of x + y in the prior; as the intercept is fitted, more removes more of the mean word
_MIN_GROUP = 10
_MAX_RANKED = 2000
_MAX_RIVALS = 10_000


def group_pairs(tags: Sequence[tuple[str, str]] | None, count: int) -> dict[tuple[str, str], Integers]:
    """The pairs of each of the commonest tag pairs, and last those of the fallback."""
    groups: dict[tuple[str, str], Integers] = {}
    rest = np.ones(count, bool)
    for pair, size in Counter(tags or ()).most_common(TAG_PAIRS):
        if size >= _MIN_GROUP and pair != (OTHER, OTHER):
            groups[pair] = np.flatnonzero([found == pair for found in tags or ()])
            rest[groups[pair]] = False
    groups[OTHER, OTHER] = np.flatnonzero(rest) if rest.sum() >= _MIN_GROUP else np.arange(count)
    return groups


def _gigabytes(name: str, norm: str, dimension: int, sizes: Sequence[int]) -> float:
    features = feature_count(name, dimension)
    saved = 8 * len(sizes) * features * dimension
    return (saved + max(regression.memory_needed(rows, features, dimension, norm) for rows in sizes)) / 2**30


def _limit(gigabytes: float) -> float:
    return min(gigabytes, os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30)


def dimensions_that_fit(
    name: str, norm: str, most: int, sizes: Sequence[int], gigabytes: float
) -> int | None:
    """The most that groups of these `sizes` can be fitted at, in `gigabytes` and on this machine."""
    limit = _limit(gigabytes)
    return next((size for size in range(most, 1, -1) if _gigabytes(name, norm, size, sizes) <= limit), None)


def require_memory(name: str, norm: str, dimension: int, sizes: Sequence[int], gigabytes: float) -> None:
    if (fits := dimensions_that_fit(name, norm, dimension, sizes, gigabytes)) != dimension:
        cure = f"Use --dimensions {fits} or fewer" if fits else "Use fewer pairs"
        raise InputError(
            f"{name} at {dimension} dimensions on up to {max(sizes):,} pairs a function needs about "
            f"{_gigabytes(name, norm, dimension, sizes):.3g} GB, and the limit is "
            f"{_limit(gigabytes):.3g} GB. {cure}, or raise --memory."
        )


def _squared_error(targets: Floats) -> regression.Quality:
    return lambda rows, predicted: -float(((targets[rows] - predicted) ** 2).sum())


def _reciprocal_rank(words: Floats, triples: Integers) -> regression.Quality:
    """How high x + y + correction ranks the true paraphrase among the other pairs' paraphrases.

    Squared error rewards shrinking every phrase towards the mean word, which blurs phrases together; a
    rank does not. A pair's own words are neither answers nor rivals, as copying one teaches nothing.
    """
    rivals = np.unique(triples[:, 2])[:_MAX_RIVALS]
    rival_vectors = words[rivals]

    def quality(rows: Integers, corrections: Floats) -> float:
        novel = np.flatnonzero((triples[rows, :2] != triples[rows, 2:]).all(axis=1))[:_MAX_RANKED]
        first, second, target = triples[rows[novel]].T
        phrases = ADD_WEIGHT * (words[first] + words[second]) + corrections[novel]
        beaten = phrases @ rival_vectors.T > (phrases * words[target]).sum(axis=1, keepdims=True)
        for own in (first, second, target):
            beaten &= rivals != own[:, None]
        return float((1 / (1 + beaten.sum(axis=1))).sum())

    return quality


def fit_composer(
    name: str,
    norm: str,
    residual: bool,
    words: Floats,
    triples: Integers,
    groups: dict[tuple[str, str], Integers],
    seed: int = 0,
) -> tuple[Composer, list[dict[str, Any]]]:
    """The function, and each group's size and penalty. `triples` holds rows of `words`: x, y, paraphrase."""

    def fit_group(own: Integers, penalty: float | None) -> regression.Fit:
        left, right, targets = (words[column] for column in own.T)
        outputs = targets - ADD_WEIGHT * (left + right) if residual else targets
        problem = regression.Regression(design(name, left, right), outputs, diagonal=name == "mult2")
        if penalty is None:
            quality = _reciprocal_rank(words, own) if residual else _squared_error(targets)
            penalty = regression.choose_penalty(problem, norm, quality, seed, noisy=residual)
        return regression.fit(problem, norm, penalty)

    fits: list[regression.Fit] = []
    with progress.task("Fitting", sum(map(len, groups.values()))) as advance:
        for rows in groups.values():
            # Ranks are too noisy to choose by in a small group, so the commonest tag pair chooses for all.
            fits.append(fit_group(triples[rows], fits[0].penalty if fits and residual else None))
            advance(len(rows))
    weights = np.array([fit.weights for fit in fits], np.float32, order="C")
    biases = np.array([fit.bias for fit in fits], np.float32)
    report = [
        {"tags": list(pair), "pairs": len(rows), "penalty": fit.penalty}
        for (pair, rows), fit in zip(groups.items(), fits, strict=True)
    ]
    return Composer(name, tuple(groups)[:-1], weights, biases, ADD_WEIGHT * residual), report
