"""Pairwise ranking optimisation (Hopkins and May 2011): logistic regression on pairs of hypotheses."""

from __future__ import annotations

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from mtfeat.metrics.bleu import bleu
from mtfeat.tuning.pool import Hypotheses, Pool, Vector

STEP = 0.3  # the share of the way from the old weights to the fitted ones
_DRAWN, _KEPT = 5000, 50
_PENALTY = 1.0
_CONTEXT = 10  # sentences


def _pairs(
    sentence: Hypotheses, background: Vector, size: int, random: np.random.Generator
) -> tuple[sparse.csr_array, Vector]:
    """Better minus worse, in features and in fixed score, for the drawn pairs that differ most in gain."""
    # BLEU among average sentences. Smoothed sentence BLEU, PRO's usual gain, favours short output.
    gains = bleu(sentence.counts + background)
    first, second = random.integers(len(gains), size=(2, _DRAWN))
    gaps = gains[first] - gains[second]
    kept = np.argsort(-np.abs(gaps), kind="stable")[:_KEPT]
    first, second, signs = first[kept], second[kept], np.sign(gaps[kept])
    values = ((sentence.features[:, first] - sentence.features[:, second]) * signs).T
    starts = np.arange(_KEPT + 1) * len(sentence.columns)
    rows = sparse.csr_array((values.ravel(), np.tile(sentence.columns, _KEPT), starts), shape=(_KEPT, size))
    return rows, (sentence.fixed[first] - sentence.fixed[second]) * signs


def _fit(differences: sparse.csr_array) -> Vector:
    signs = np.resize([1.0, -1.0], differences.shape[0])  # every other pair is turned round, for two classes
    model = LogisticRegression(C=1 / _PENALTY, fit_intercept=False, tol=1e-8, max_iter=1000)
    return np.ravel(model.fit(sparse.diags_array(signs) @ differences, signs).coef_)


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
