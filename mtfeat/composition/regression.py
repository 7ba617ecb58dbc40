"""Ridge and lasso for many outputs at once, with one penalty chosen by five-fold cross-validation.

scikit-learn's estimators start from the raw rows for every fold and penalty, which takes three times as long.
Here its lasso solver and SciPy's Cholesky share one Gram matrix, or for a wide ridge one kernel matrix.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from scipy import linalg

from mtfeat.composition.vectors import Floats, Integers

FOLDS = 5
_MAX_STEPS = 6  # of the penalty, each way from its start

Quality: TypeAlias = Callable[[Integers, Floats], float]
"""How good the predictions for some rows are; higher is better."""


@dataclass(frozen=True)
class Fit:
    weights: Floats
    bias: Floats
    penalty: float


def memory_needed(rows: int, features: int, outputs: int, norm: str) -> int:
    """An upper estimate of the bytes that a cross-validated fit takes, the design matrix included."""
    squares = (FOLDS + 3) * features**2 if features <= rows or norm == "l1" else 4 * rows**2
    return int(4 * (1.25 * rows * features + squares + 20 * features * outputs + 4 * rows * outputs))


def _solve(matrix: Floats, penalty: float, right: Floats) -> Floats:
    """Solve (matrix + penalty I) x = right, using up `matrix`."""
    matrix[np.diag_indices_from(matrix)] += penalty + 1e-6 * matrix.trace()
    factor = linalg.cho_factor(matrix.T, overwrite_a=True, check_finite=False)
    return linalg.cho_solve(factor, right, check_finite=False)


class Regression:
    """Centred inputs and targets. The inputs are centred in place, since they can be gigabytes."""

    def __init__(self, inputs: Floats, targets: Floats, diagonal: bool = False) -> None:
        self.input_mean, self.target_mean = inputs.mean(axis=0), targets.mean(axis=0)
        inputs -= self.input_mean
        self.inputs, self.targets = inputs, targets - self.target_mean
        self.diagonal = diagonal  # output i depends on input i alone

    @functools.cached_property
    def gram(self) -> Floats:
        return self.inputs.T @ self.inputs

    @functools.cached_property
    def kernel(self) -> Floats:
        return self.inputs @ self.inputs.T


class Fold:
    """The problem less its held-out rows. The intercept is not penalised."""

    def __init__(self, problem: Regression, held_out: Integers) -> None:
        self.problem, self.held_out = problem, held_out
        self.kept = np.setdiff1d(np.arange(len(problem.inputs)), held_out)
        self.input_mean = -problem.inputs[held_out].sum(axis=0) / len(self.kept)
        self.target_mean = -problem.targets[held_out].sum(axis=0) / len(self.kept)
        self.weights: Floats | None = None

    def _centred(self, values: Floats) -> Floats:
        """`values` centred over the kept rows, and zero on the others."""
        centred = values - values[self.kept].mean(axis=0)
        centred[self.held_out] = 0
        return centred

    @functools.cached_property
    def _gram(self) -> Floats:
        removed = np.vstack([self.problem.inputs[self.held_out], len(self.kept) ** 0.5 * self.input_mean])
        gram = removed.T @ removed
        return np.subtract(self.problem.gram, gram, out=gram)

    @functools.cached_property
    def _moments(self) -> Floats:
        return self.problem.inputs.T @ self._centred(self.problem.targets)

    def fit(self, norm: str, penalty: float) -> Floats:
        """Minimise half the squared error plus `penalty` times |W|_1, or half of |W|_2 squared."""
        if self.problem.diagonal:
            inputs = self._centred(self.problem.inputs)
            moments, squares = (inputs * self.problem.targets).sum(axis=0), (inputs**2).sum(axis=0) + 1e-12
            shrunk = moments - np.clip(moments, -penalty, penalty)
            self.weights = moments / (squares + penalty) if norm == "l2" else shrunk / squares
        else:
            self.weights = self._ridge(penalty) if norm == "l2" else self._lasso(penalty)
        return self.weights

    def _ridge(self, penalty: float) -> Floats:
        if self.problem.inputs.shape[1] <= len(self.problem.inputs):
            return _solve(self._gram.copy(), penalty, self._moments)
        kernel = self.problem.kernel[np.ix_(self.kept, self.kept)]
        kernel -= kernel.mean(axis=0)
        kernel -= kernel.mean(axis=1, keepdims=True)
        duals = np.zeros_like(self.problem.targets)
        duals[self.kept] = _solve(kernel, penalty, self.problem.targets[self.kept] - self.target_mean)
        return self.problem.inputs.T @ self._centred(duals)

    def _lasso(self, penalty: float) -> Floats:
        """Coordinate descent for each output, from its last solution."""
        from sklearn.linear_model import lasso_path

        inputs, targets = self.problem.inputs, self._centred(self.problem.targets)
        weights = np.zeros_like(self._moments) if self.weights is None else self.weights
        shared = {"alphas": [penalty / len(inputs)], "precompute": self._gram, "check_input": False}
        paths = (
            lasso_path(inputs, target.copy(), Xy=moments.copy(), coef_init=start.copy(), **shared)
            for target, moments, start in zip(targets.T, self._moments.T, weights.T, strict=True)
        )
        return np.hstack([path[1] for path in paths])

    def predict(self, weights: Floats) -> Floats:
        """The held-out rows' targets."""
        inputs = self.problem.inputs[self.held_out] - self.input_mean
        change = inputs * weights if self.problem.diagonal else inputs @ weights
        return change + self.target_mean + self.problem.target_mean


def _penalty_scale(problem: Regression, norm: str) -> tuple[float, float]:
    """A likely penalty, and the factor between those that are tried."""
    rows, features = problem.inputs.shape
    energy = float(np.vdot(problem.inputs, problem.inputs)) + 1e-12
    if norm == "l2":
        return 3 * energy / rows, 10**0.5
    # Twice the spread of a feature's covariance with pure noise.
    return 2 * (float(problem.targets.std()) + 1e-12) * (energy / features) ** 0.5, 2.0


def choose_penalty(
    problem: Regression, norm: str, quality: Quality, seed: int = 0, noisy: bool = False
) -> float:
    """Move the penalty each way while held-out quality rises. A `noisy` measure gets a second try."""
    order = np.random.default_rng(seed).permutation(len(problem.inputs))
    folds = [Fold(problem, rows) for rows in np.array_split(order, FOLDS)]
    scale, factor = _penalty_scale(problem, norm)
    qualities: dict[int, float] = {}

    def held_out(step: int) -> float:
        if step not in qualities:
            predictions = (fold.predict(fold.fit(norm, scale * factor**step)) for fold in folds)
            qualities[step] = sum(map(quality, (fold.held_out for fold in folds), predictions))
        return qualities[step]

    best = start = 0 if not noisy else 3 if norm == "l2" else 1
    for direction in (1, -1):
        step = start + direction
        while abs(step - start) <= _MAX_STEPS and direction * (step - best) <= 1 + noisy:
            if held_out(best) < held_out(step):
                best = step
            step += direction
    return scale * factor**best


def fit(problem: Regression, norm: str, penalty: float) -> Fit:
    weights = Fold(problem, np.arange(0)).fit(norm, penalty)
    shift = problem.input_mean * weights if problem.diagonal else problem.input_mean @ weights
    return Fit(weights, problem.target_mean - shift, penalty)
