"""The maximum-entropy ranker: a softmax over each compound's candidate paraphrases."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mtfeat.compounds.features import Features

_MAX_ANNOTATIONS = 30  # a few compounds have far more than the rest, and are scaled down to this


@dataclass(frozen=True)
class Instance:
    """One training compound's candidates, with how often the annotators gave each."""

    features: Features
    targets: np.ndarray  # how much probability each candidate should get, up to a factor
    included: np.ndarray  # the candidates that take part


def instance(features: Features, counts: np.ndarray, published: bool) -> Instance:
    """Make a training instance from each candidate's gold count.

    The published ranker favours what was given twice or more, and leaves out what was given once.
    """
    if published:
        return Instance(features, (counts >= 2).astype(float), counts != 1)
    return Instance(features, counts.astype(float), np.ones(len(counts), dtype=bool))


def contributions(weights: Mapping[str, float], features: Features) -> np.ndarray:
    """Return each feature's value times its weight, by candidate and feature."""
    return features.values * np.array([weights.get(name, 0.0) for name in features.names])


def _log_softmax(scores: np.ndarray) -> np.ndarray:
    return scores - np.logaddexp.reduce(scores)


def probabilities(weights: Mapping[str, float], features: Features) -> np.ndarray:
    """Return each candidate's probability within its shortlist."""
    return np.exp(_log_softmax(contributions(weights, features).sum(axis=1)))


class _Problem(NamedTuple):
    """An instance, cut down to the candidates and the features that take part."""

    columns: np.ndarray  # each feature's index in the weights
    values: np.ndarray
    targets: np.ndarray


def fit(
    instances: Sequence[Instance],
    penalty: float,
    without: Collection[str] = (),
    start: Mapping[str, float] | None = None,
) -> dict[str, float]:
    """Fit the weights by L-BFGS, and return them by name. The groups of features in `without` get none.

    The problem is convex, so the weights to `start` from change only the time taken.
    """
    from scipy.optimize import minimize

    indices: dict[str, int] = {}
    problems = []
    for each in instances:
        total = each.targets.sum()
        if not total:
            continue
        features = each.features
        kept = [column for column, group in enumerate(features.groups) if group not in without]
        names = [features.names[column] for column in kept]
        for name in names:
            indices.setdefault(name, len(indices))
        columns = np.array([indices[name] for name in names], dtype=int)
        values = features.values[each.included][:, kept].astype(float)
        targets = each.targets[each.included] * min(1.0, _MAX_ANNOTATIONS / total)
        problems.append(_Problem(columns, values, targets))
    start = start or {}
    weights = np.array([start.get(name, 0.0) for name in indices])
    options = {"maxcor": 100}  # the steps that L-BFGS remembers
    best = minimize(_objective, weights, (problems, penalty), "L-BFGS-B", jac=True, options=options)
    return dict(zip(indices, best.x.round(6).tolist(), strict=True))


def _objective(weights: np.ndarray, problems: Sequence[_Problem], penalty: float) -> tuple[float, np.ndarray]:
    """Return the penalised negative log-likelihood, and its gradient."""
    loss = penalty * weights @ weights / 2
    gradient = penalty * weights
    for columns, values, targets in problems:
        log_probabilities = _log_softmax(values @ weights[columns])
        loss -= targets @ log_probabilities
        gradient[columns] += (targets.sum() * np.exp(log_probabilities) - targets) @ values
    return float(loss), gradient
