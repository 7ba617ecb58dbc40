"""The maximum-entropy ranker: a softmax over each compound's candidates."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from mtfeat.compounds.features import Features

_MAX_VOTES = 30  # a few compounds have far more annotations than the rest, and must not outvote them


@dataclass(frozen=True)
class Instance:
    features: Features
    targets: np.ndarray  # how much probability each candidate should get, up to a factor
    included: np.ndarray  # the candidates that take part


def instance(features: Features, counts: np.ndarray, published: bool) -> Instance:
    """The published ranker favours what was given twice or more, and leaves out what was given once."""
    if published:
        return Instance(features, (counts >= 2).astype(float), counts != 1)
    return Instance(features, counts.astype(float), np.ones(len(counts), dtype=bool))


def contributions(weights: Mapping[str, float], features: Features) -> np.ndarray:
    return features.values * np.array([weights.get(name, 0.0) for name in features.names])


def _log_softmax(scores: np.ndarray) -> np.ndarray:
    return scores - np.logaddexp.reduce(scores)


def probabilities(weights: Mapping[str, float], features: Features) -> np.ndarray:
    return np.exp(_log_softmax(contributions(weights, features).sum(axis=1)))


def fit(
    instances: Sequence[Instance],
    penalty: float,
    without: Collection[str] = (),
    start: Mapping[str, float] | None = None,
) -> dict[str, float]:
    """Weights by name, by L-BFGS. The groups of features `without` get none.

    The problem is convex, so the weights to `start` from change only the time taken.
    """
    from scipy.optimize import minimize

    numbers: dict[str, int] = {}
    problems = []
    for item in instances:
        if total := item.targets.sum():
            names, groups = item.features.names, item.features.groups
            kept = [index for index, group in enumerate(groups) if group not in without]
            columns = np.array([numbers.setdefault(names[index], len(numbers)) for index in kept], dtype=int)
            targets = item.targets[item.included] * min(1.0, _MAX_VOTES / total)
            problems.append((columns, item.features.values[item.included][:, kept].astype(float), targets))
    weights = np.array([(start or {}).get(name, 0.0) for name in numbers])
    best = minimize(_objective, weights, (problems, penalty), "L-BFGS-B", jac=True, options={"maxcor": 100})
    return dict(zip(numbers, best.x.round(6).tolist(), strict=True))


def _objective(
    weights: np.ndarray, problems: Sequence[tuple[np.ndarray, np.ndarray, np.ndarray]], penalty: float
) -> tuple[float, np.ndarray]:
    """The penalised negative log-likelihood, and its gradient."""
    loss, gradient = penalty * weights @ weights / 2, penalty * weights
    for columns, values, targets in problems:
        scores = _log_softmax(values @ weights[columns])
        loss -= targets @ scores
        gradient[columns] += (targets.sum() * np.exp(scores) - targets) @ values
    return float(loss), gradient
