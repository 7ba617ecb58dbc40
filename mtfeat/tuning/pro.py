"""Pairwise ranking optimisation (Hopkins and May 2011): logistic regression on pairs of hypotheses."""

from __future__ import annotations

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from mtfeat.metrics.bleu import bleu
from mtfeat.nbest.nbest_list import KBest
from mtfeat.tuning.pool import Pool, Vector

STEP = 0.3  # the interpolation weight of the fitted weights against the old ones
# For each sentence, as in the paper: the pairs that are drawn, and those kept for differing most in BLEU.
_SAMPLED_PAIRS = 5000
_KEPT_PAIRS = 50
_L2_PENALTY = 1.0
_BACKGROUND_SENTENCES = 10  # a hypothesis's BLEU is taken together with this many average sentences


def _sample_pairs(
    pool: Pool, pooled: KBest, background: Vector, width: int, random: np.random.Generator
) -> tuple[sparse.csr_array, Vector]:
    """Sample the pairs that differ most in BLEU. Return better minus worse, in features and fixed score."""
    # The background counts replace the paper's smoothed sentence BLEU, which favours short output.
    gains = bleu(pooled.counts + background)
    first, second = random.integers(len(gains), size=(2, _SAMPLED_PAIRS))
    margins = gains[first] - gains[second]
    kept = np.argsort(-np.abs(margins), kind="stable")[:_KEPT_PAIRS]
    first = first[kept]
    second = second[kept]
    signs = np.sign(margins[kept])
    differences = (pooled.features[first] - pooled.features[second]) * signs[:, None]
    columns = pool.columns(pooled)
    row_starts = np.arange(_KEPT_PAIRS + 1) * len(columns)
    entries = (differences.ravel(), np.tile(columns, _KEPT_PAIRS), row_starts)
    fixed_differences = (pooled.scores[first] - pooled.scores[second]) * signs
    return sparse.csr_array(entries, shape=(_KEPT_PAIRS, width)), fixed_differences


def _fit(differences: sparse.csr_array) -> Vector:
    signs = np.resize([1.0, -1.0], differences.shape[0])  # every other pair is reversed, to give two classes
    model = LogisticRegression(C=1 / _L2_PENALTY, fit_intercept=False, tol=1e-8, max_iter=1000)
    return np.ravel(model.fit(sparse.diags_array(signs) @ differences, signs).coef_)


def pro(pool: Pool, start: Vector, random: np.random.Generator, step: float = STEP) -> Vector:
    """Return weights that lie the share `step` of the way from `start` to the classifier's."""
    lists = pool.lists
    scales = pool.feature_scales()
    corpus_counts = np.array(pool.native().best_counts(start.tolist()))
    background = corpus_counts * _BACKGROUND_SENTENCES / len(lists) + 1
    samples = [_sample_pairs(pool, pooled, background, len(start), random) for pooled in lists]
    tuned = sparse.vstack([differences for differences, _ in samples]) @ sparse.diags_array(scales)
    # The untuned features' score is one more regressor, or the tuned weights would try to stand in for it.
    fixed = np.concatenate([differences for _, differences in samples])[:, None]
    regressors = sparse.hstack([tuned, sparse.csr_array(fixed / (fixed.std() or 1))], format="csr")
    fitted = _fit(regressors)[:-1] * scales
    if not fitted.any():
        return start
    fitted *= pool.score_deviation(start) / pool.score_deviation(fitted)  # a classifier's scale is arbitrary
    return np.where(scales > 0, (1 - step) * start + step * fitted, start)
