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
# The penalty is searched for on a geometric grid, so many steps each way from its start.
_MAX_STEPS = 6
_NOISY_START = {"l2": 3, "l1": 1}  # under a noisy measure of quality, the start is this many steps higher
_JITTER = 1e-6  # this share of the trace keeps a float32 matrix positive definite
_EPSILON = 1e-12

# A function that judges the predictions for some held-out rows. Higher is better.
Quality: TypeAlias = Callable[[Integers, Floats], float]


@dataclass(frozen=True)
class Fit:
    """A fitted model, which predicts `inputs @ weights + bias`."""

    weights: Floats
    bias: Floats
    penalty: float


def memory_needed(rows: int, features: int, outputs: int, norm: str) -> int:
    """Return an upper estimate of the bytes that a cross-validated fit takes, with its design matrix."""
    is_dual = features > rows and norm != "l1"
    # The kernel, or else each fold's Gram matrix, with working copies.
    square_matrices = 4 * rows**2 if is_dual else (FOLDS + 3) * features**2
    inputs = 1.25 * rows * features  # with one fold's copy
    weights = 20 * features * outputs
    targets = 4 * rows * outputs
    return int(4 * (inputs + square_matrices + weights + targets))  # in float32


def _solve(matrix: Floats, penalty: float, right: Floats) -> Floats:
    """Solve (matrix + penalty I) x = right, using up `matrix`."""
    matrix[np.diag_indices_from(matrix)] += penalty + _JITTER * matrix.trace()
    factor = linalg.cho_factor(matrix.T, overwrite_a=True, check_finite=False)
    return linalg.cho_solve(factor, right, check_finite=False)


class Regression:
    """A regression's inputs X and targets Y, centred. X can be gigabytes, so it is overwritten."""

    def __init__(self, inputs: Floats, targets: Floats, diagonal: bool = False) -> None:
        self.input_mean = inputs.mean(axis=0)
        self.target_mean = targets.mean(axis=0)
        inputs -= self.input_mean
        self.inputs = inputs
        self.targets = targets - self.target_mean
        self.diagonal = diagonal  # output i depends on input i alone

    @functools.cached_property
    def gram(self) -> Floats:
        return self.inputs.T @ self.inputs

    @functools.cached_property
    def kernel(self) -> Floats:
        return self.inputs @ self.inputs.T


class Fold:
    """A regression less its held-out rows. The intercept is not penalised."""

    def __init__(self, problem: Regression, held_out: Integers) -> None:
        self.problem = problem
        self.held_out = held_out
        self.kept = np.setdiff1d(np.arange(len(problem.inputs)), held_out)
        # All the rows sum to zero, so the held-out rows give the means of those that are kept.
        self.input_mean = -problem.inputs[held_out].sum(axis=0) / len(self.kept)
        self.target_mean = -problem.targets[held_out].sum(axis=0) / len(self.kept)
        self.weights: Floats | None = None

    def _centred(self, values: Floats) -> Floats:
        """Centre `values` over the kept rows, and zero the others."""
        centred = values - values[self.kept].mean(axis=0)
        centred[self.held_out] = 0
        return centred

    @functools.cached_property
    def _gram(self) -> Floats:
        """Return X'X over the kept rows, by subtracting the rest from the whole problem's."""
        removed = np.vstack([self.problem.inputs[self.held_out], len(self.kept) ** 0.5 * self.input_mean])
        gram = removed.T @ removed
        return np.subtract(self.problem.gram, gram, out=gram)

    @functools.cached_property
    def _xy(self) -> Floats:
        """Return X'Y over the kept rows."""
        return self.problem.inputs.T @ self._centred(self.problem.targets)

    def fit(self, norm: str, penalty: float) -> Floats:
        """Minimise half the squared error plus `penalty` times |W|_1, or half of |W|_2 squared."""
        if self.problem.diagonal:
            self.weights = self._diagonal(norm, penalty)
        elif norm == "l2":
            self.weights = self._ridge(penalty)
        else:
            self.weights = self._lasso(penalty)
        return self.weights

    def _diagonal(self, norm: str, penalty: float) -> Floats:
        """Solve a regression on one variable for each dimension, in closed form."""
        inputs = self._centred(self.problem.inputs)
        xy = (inputs * self.problem.targets).sum(axis=0)
        xx = (inputs**2).sum(axis=0) + _EPSILON
        if norm == "l2":
            return xy / (xx + penalty)
        soft_thresholded = xy - np.clip(xy, -penalty, penalty)
        return soft_thresholded / xx

    def _ridge(self, penalty: float) -> Floats:
        """Solve the primal problem or, with more features than rows, the dual."""
        if self.problem.inputs.shape[1] <= len(self.problem.inputs):
            return _solve(self._gram.copy(), penalty, self._xy)
        kernel = self.problem.kernel[np.ix_(self.kept, self.kept)]
        kernel -= kernel.mean(axis=0)
        kernel -= kernel.mean(axis=1, keepdims=True)
        duals = np.zeros_like(self.problem.targets)
        duals[self.kept] = _solve(kernel, penalty, self.problem.targets[self.kept] - self.target_mean)
        return self.problem.inputs.T @ self._centred(duals)

    def _lasso(self, penalty: float) -> Floats:
        """Run coordinate descent for each output, starting from its last solution."""
        from sklearn.linear_model import lasso_path

        inputs = self.problem.inputs
        targets = self._centred(self.problem.targets)
        weights = np.zeros_like(self._xy) if self.weights is None else self.weights
        columns = []
        for target, xy, start in zip(targets.T, self._xy.T, weights.T, strict=True):
            _, column, _ = lasso_path(
                inputs,
                target.copy(),
                alphas=[penalty / len(inputs)],
                precompute=self._gram,
                Xy=xy.copy(),
                coef_init=start.copy(),
                check_input=False,
            )
            columns.append(column)
        return np.hstack(columns)

    def predict(self, weights: Floats) -> Floats:
        """Predict the targets of the held-out rows."""
        inputs = self.problem.inputs[self.held_out] - self.input_mean
        change = inputs * weights if self.problem.diagonal else inputs @ weights
        return change + self.target_mean + self.problem.target_mean


def _penalty_scale(problem: Regression, norm: str) -> tuple[float, float]:
    """Return a likely penalty, and the factor between those that are tried."""
    rows, features = problem.inputs.shape
    sum_of_squares = float(np.vdot(problem.inputs, problem.inputs)) + _EPSILON
    if norm == "l2":
        return 3 * sum_of_squares / rows, 10**0.5
    # The lasso starts at twice the standard deviation of a feature's dot product with pure noise.
    noise = float(problem.targets.std()) + _EPSILON
    feature_length = (sum_of_squares / features) ** 0.5
    return 2 * noise * feature_length, 2.0


def choose_penalty(
    problem: Regression, norm: str, quality: Quality, seed: int = 0, noisy: bool = False
) -> float:
    """Move the penalty each way while held-out quality rises. A `noisy` measure gets a second try."""
    order = np.random.default_rng(seed).permutation(len(problem.inputs))
    folds = [Fold(problem, rows) for rows in np.array_split(order, FOLDS)]
    scale, factor = _penalty_scale(problem, norm)

    @functools.cache
    def held_out_quality(step: int) -> float:
        total = 0.0
        for fold in folds:
            weights = fold.fit(norm, scale * factor**step)
            total += quality(fold.held_out, fold.predict(weights))
        return total

    start = _NOISY_START[norm] if noisy else 0
    patience = 2 if noisy else 1
    best = start
    for direction in (1, -1):
        step = start + direction
        while abs(step - start) <= _MAX_STEPS and direction * (step - best) <= patience:
            if held_out_quality(best) < held_out_quality(step):
                best = step
            step += direction
    return scale * factor**best


def fit(problem: Regression, norm: str, penalty: float) -> Fit:
    """Fit all the rows with this penalty."""
    weights = Fold(problem, held_out=np.arange(0)).fit(norm, penalty)
    shift = problem.input_mean * weights if problem.diagonal else problem.input_mean @ weights
    return Fit(weights, problem.target_mean - shift, penalty)
