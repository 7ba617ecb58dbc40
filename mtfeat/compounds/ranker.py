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


def probabilities(weights: Mapping[str, float], features: Features) -> np.ndarray:
    scores = contributions(weights, features).sum(axis=1)
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


def fit(
    instances: Sequence[Instance],
    penalty: float,
    without: Collection[str] = (),
    start: Mapping[str, float] | None = None,
) -> dict[str, float]:
    """Weights by name, by Newton's method. The groups of features `without` get none.

    The problem is convex, so the weights to `start` from change only the time taken.
    """
    numbers: dict[str, int] = {}
    problems = []
    for item in instances:
        if total := item.targets.sum():
            names, groups = item.features.names, item.features.groups
            kept = [index for index, group in enumerate(groups) if group not in without]
            columns = np.array([numbers.setdefault(names[index], len(numbers)) for index in kept], dtype=int)
            targets = item.targets[item.included] * min(1.0, _MAX_VOTES / total)
            problems.append((columns, item.features.values[item.included].take(kept, axis=1), targets))
    weights = np.array([(start or {}).get(name, 0.0) for name in numbers])
    loss, step = np.inf, np.zeros(len(numbers))
    for _ in range(100):
        trial, gradient, hessian = _objective(problems, weights - step, penalty)
        if not trial <= loss:
            step /= 2
            continue
        weights, loss = weights - step, trial
        step = np.linalg.solve(hessian, gradient)
        if gradient @ step < 0.1:
            break
        step /= max(1.0, float(np.linalg.norm(step)))  # far from the optimum, a full step overshoots
    return dict(zip(numbers, (weights - step).round(6).tolist(), strict=True))


def _objective(
    problems: Sequence[tuple[np.ndarray, np.ndarray, np.ndarray]], weights: np.ndarray, penalty: float
) -> tuple[float, np.ndarray, np.ndarray]:
    """The penalised negative log-likelihood, with its gradient and Hessian."""
    loss, gradient, hessian = (
        penalty * weights @ weights / 2,
        penalty * weights,
        penalty * np.eye(len(weights)),
    )
    for columns, values, targets in problems:
        scores = (values @ weights[columns].astype(np.float32)).astype(float)
        scores -= scores.max()
        scores -= np.log(np.exp(scores).sum())
        shares, total = np.exp(scores.clip(min=-25)).astype(np.float32), targets.sum()
        centred = values - shares @ values
        loss -= targets @ scores
        gradient[columns] -= targets.astype(np.float32) @ centred
        centred *= np.sqrt(shares)[:, None]
        hessian[np.ix_(columns, columns)] += total * (centred.T @ centred)
    return float(loss), gradient, hessian
