"""Pairwise ranking optimisation (Hopkins and May 2011): logistic regression on pairs of hypotheses."""

from __future__ import annotations

import numpy as np
from scipy import optimize, sparse, special

from mtfeat.tuning.bleu import LENGTH, MATCHES, REFERENCE_LENGTH, TOTALS, Counts
from mtfeat.tuning.pool import Hypotheses, Pool, Vector

STEP = 0.3  # the share of the way from the old weights to the fitted ones
_DRAWN, _KEPT = 5000, 50
_PENALTY = 1.0
_CONTEXT = 10  # sentences


def _gains(counts: Counts, background: Vector) -> Vector:
    """Log BLEU among average sentences. Smoothed sentence BLEU, PRO's usual gain, favours short output."""
    sums = counts + background
    brevity = np.minimum(1 - sums[:, REFERENCE_LENGTH] / sums[:, LENGTH], 0)
    gains: Vector = np.log(sums[:, MATCHES] / sums[:, TOTALS]).mean(axis=1) + brevity
    return gains


def _pairs(
    sentence: Hypotheses, background: Vector, size: int, random: np.random.Generator
) -> tuple[sparse.csr_array, Vector]:
    """Better minus worse, in features and in fixed score, for the drawn pairs that differ most in gain."""
    gains = _gains(sentence.counts, background)
    first, second = random.integers(len(gains), size=(2, _DRAWN))
    gaps = gains[first] - gains[second]
    kept = np.argsort(-np.abs(gaps), kind="stable")[:_KEPT]
    first, second, signs = first[kept], second[kept], np.sign(gaps[kept])
    values = ((sentence.features[:, first] - sentence.features[:, second]) * signs).T
    starts = np.arange(_KEPT + 1) * len(sentence.columns)
    rows = sparse.csr_array((values.ravel(), np.tile(sentence.columns, _KEPT), starts), shape=(_KEPT, size))
    return rows, (sentence.fixed[first] - sentence.fixed[second]) * signs


def _fit(differences: sparse.csr_array) -> Vector:
    def loss(weights: Vector) -> tuple[float, Vector]:
        margins = differences @ weights
        value = np.logaddexp(0, -margins).sum() + _PENALTY * (weights @ weights) / 2
        return value, _PENALTY * weights - differences.T @ special.expit(-margins)

    fitted: Vector = optimize.minimize(loss, np.zeros(differences.shape[1]), jac=True, method="L-BFGS-B").x
    return fitted


def pro(pool: Pool, start: Vector, random: np.random.Generator, step: float = STEP) -> Vector:
    sentences, units = pool.sentences, pool.units()
    background = np.array(pool.native().best_counts(start.tolist())) * _CONTEXT / len(sentences) + 1
    rows, fixed = zip(*(_pairs(part, background, len(start), random) for part in sentences), strict=True)
    # The fixed score is one more regressor, so that tuned weights are not fitted to stand in for it.
    rest = np.concatenate(fixed)[:, None]
    scaled = [sparse.vstack(rows) @ sparse.diags_array(units), sparse.csr_array(rest / (rest.std() or 1))]
    fitted = _fit(sparse.hstack(scaled, format="csr"))[:-1] * units
    if not fitted.any():
        return start
    fitted *= pool.score_spread(start) / pool.score_spread(fitted)  # the regression's scale is arbitrary
    return np.where(units > 0, (1 - step) * start + step * fitted, start)
