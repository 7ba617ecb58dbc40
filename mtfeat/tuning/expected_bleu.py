"""Fitting weights to expected BLEU: the BLEU of counts averaged under the softmax of each list's scores.

Unlike the BLEU of the first hypotheses it is smooth, so it has a gradient and a far lower variance.
"""

from __future__ import annotations

import numpy as np
from scipy import optimize, sparse, special
from scipy.sparse.linalg import LinearOperator

from mtfeat.metrics.base import Array
from mtfeat.metrics.bleu import LENGTH, MATCHES, REFERENCE_LENGTH, TOTALS
from mtfeat.nbest.feature_matrix import FeatureMatrix
from mtfeat.tuning.pool import Pool, Vector

L2_PENALTY = 2.0  # on the distance from the starting weights; the gain is log BLEU times the sentences
ENTROPY = 0.7  # of the softmax at the starting weights, as a share of the most that it could be
_BREVITY_SMOOTHING = 0.005  # the width, in length ratio, over which the brevity penalty's kink is smoothed
_PSEUDO_COUNT = 0.1  # keeps the logarithm finite on a tiny set
_GAMMA_SHAPE = 10  # each sentence gets a random weight, with mean 1 and deviation 1 / sqrt(10)
_RARE = 0.5  # a feature is rare if it varies in less than this share of the lists
# The log of the inverse temperature is sought between these bounds, for scores that span 1 in a list.
_LOG_FLATTEST = -5
_LOG_SHARPEST = 7
_LOG_WITH_TIES = 2.0  # used where ties for first place keep the entropy too high at any temperature


def smooth_bleu(sums: Array, smoothing: float = _BREVITY_SMOOTHING) -> tuple[float, Array]:
    """Compute log BLEU from summed counts, and its gradient with respect to them."""
    sums = sums + _PSEUDO_COUNT
    ratio = sums[REFERENCE_LENGTH] / sums[LENGTH]
    shortness = (ratio - 1) / smoothing
    gradient = np.zeros(len(sums))
    gradient[MATCHES] = 0.25 / sums[MATCHES]  # BLEU averages over four orders
    gradient[TOTALS] = -0.25 / sums[TOTALS]
    gradient[[LENGTH, REFERENCE_LENGTH]] = np.array([ratio, -1]) * special.expit(shortness) / sums[LENGTH]
    log_precision = np.log(sums[MATCHES] / sums[TOTALS]).mean()
    log_brevity_penalty = -smoothing * np.logaddexp(0, shortness)  # a softplus for -max(0, ratio - 1)
    return float(log_precision + log_brevity_penalty), gradient


def softmax(matrix: FeatureMatrix, scores: Array) -> Array:
    """Turn scores into probabilities that sum to 1 within each list."""
    highest = np.maximum.reduceat(scores, matrix.starts).repeat(matrix.sizes)
    unnormalized = np.exp(scores - highest)
    return unnormalized / np.add.reduceat(unnormalized, matrix.starts).repeat(matrix.sizes)


def inverse_temperature(matrix: FeatureMatrix, scores: Array, entropy: float = ENTROPY) -> float:
    """Find the factor on the scores at which the softmax has the share `entropy` of its maximum entropy.

    Weights come at any scale, so without this the softmax could be flat, or all on the first hypothesis.
    """
    target = entropy * np.log(matrix.sizes).sum()
    ranges = np.maximum.reduceat(scores, matrix.starts) - np.minimum.reduceat(scores, matrix.starts)
    mean_range = np.mean(ranges)
    if not mean_range > 0:
        return 1.0

    def excess_entropy(log_factor: float) -> float:
        probabilities = softmax(matrix, scores * np.exp(log_factor) / mean_range)
        return float(special.entr(probabilities).sum() - target)

    log_factor = _LOG_WITH_TIES
    if excess_entropy(_LOG_SHARPEST) < 0:
        log_factor = optimize.brentq(excess_entropy, _LOG_FLATTEST, _LOG_SHARPEST, xtol=1e-6)
    return float(np.exp(log_factor) / mean_range)


def penalty_scales(matrix: FeatureMatrix) -> Array:
    """Return, for each feature, the change of weight that the L2 penalty counts as 1; 0 if it never varies.

    That change gives the scores a standard deviation of 1. Rare features share this unit, or thousands of
    them would fit any noise.
    """
    shares = matrix.varied_lists / len(matrix.sizes)
    is_rare = shares < _RARE
    deviations = matrix.deviations * np.where(is_rare, np.sqrt(max(shares[is_rare].sum(), 1)), 1)
    return np.divide(1, deviations, out=np.zeros_like(deviations), where=deviations > 0)


class ExpectedBleu:
    """The objective on some lists, as a function of parameters that `basis` maps to a change of weights.

    The model scores are `scores + matrix.differences @ basis @ parameters`.
    """

    def __init__(
        self,
        matrix: FeatureMatrix,
        counts: Array,
        scores: Array,
        basis: sparse.sparray | LinearOperator,
        smoothing: float = _BREVITY_SMOOTHING,
    ) -> None:
        self._matrix = matrix
        self._counts = counts
        self._scores = scores
        self._basis = basis
        self._smoothing = smoothing

    def _probabilities(self, parameters: Array) -> Array:
        return softmax(self._matrix, self._scores + self._matrix.differences @ (self._basis @ parameters))

    def counts(self, parameters: Array) -> Array:
        """Compute each sentence's expected counts."""
        return self._matrix.list_sums(self._probabilities(parameters)) @ self._counts

    def loss(self, parameters: Array, sentence_weights: Array, penalty: float) -> tuple[float, Array]:
        """Compute the value to minimise, and its gradient."""
        matrix = self._matrix
        probabilities = self._probabilities(parameters)
        weighted = probabilities * sentence_weights.repeat(matrix.sizes)
        log_bleu, count_gradient = smooth_bleu(weighted @ self._counts, self._smoothing)
        gains = self._counts @ count_gradient
        gains -= np.add.reduceat(probabilities * gains, matrix.starts).repeat(matrix.sizes)
        gradient = (weighted * gains) @ matrix.differences @ self._basis
        sentences = sentence_weights.sum()
        loss = penalty * (parameters @ parameters) / 2 - sentences * log_bleu
        return loss, penalty * parameters - sentences * gradient

    def fit(self, sentence_weights: Array, start: Array | None = None, penalty: float = L2_PENALTY) -> Array:
        """Find the best parameters by L-BFGS."""
        if start is None:
            start = np.zeros(self._basis.shape[1])
        if not len(start):
            return start
        options = {"ftol": 1e-7, "gtol": 1e-3, "maxiter": 200}
        arguments = (sentence_weights, penalty)
        return optimize.minimize(self.loss, start, arguments, "L-BFGS-B", jac=True, options=options).x


def expected_bleu(pool: Pool, start: Vector, random: np.random.Generator, step: float = 1.0) -> Vector:
    """Tune for expected BLEU. The fit is deterministic, so runs differ by random weights on the sentences."""
    lists = pool.lists
    matrix = FeatureMatrix.of_lists(lists).only(pool.names)
    scores = matrix.differences @ start + np.concatenate([pooled.scores for pooled in lists])
    factor = inverse_temperature(matrix, scores)
    scales = penalty_scales(matrix)
    counts = np.vstack([pooled.counts for pooled in lists], dtype=float)
    objective = ExpectedBleu(matrix, counts, factor * scores, sparse.diags_array(scales))
    sentence_weights = random.gamma(_GAMMA_SHAPE, 1 / _GAMMA_SHAPE, len(lists))
    parameters = objective.fit(sentence_weights, penalty=L2_PENALTY / step)
    fitted = start + scales * parameters / factor
    if pool.has_fixed_scores():
        return fitted
    # The fit sharpens the softmax by scaling up, but a decoder's beam thresholds are in units of the score.
    return np.where(scales > 0, fitted * pool.score_deviation(start) / pool.score_deviation(fitted), start)
