"""Fitting weights to expected BLEU: the BLEU of counts averaged under the softmax of each list's scores.

Unlike the BLEU of the first hypotheses it is smooth, so it has a gradient and varies far less by chance.
"""

from __future__ import annotations

import numpy as np
from scipy import optimize, sparse, special
from scipy.sparse.linalg import LinearOperator

from mtfeat.metrics.base import Array
from mtfeat.metrics.bleu import LENGTH, MATCHES, REFERENCE_LENGTH, TOTALS
from mtfeat.tuning.pool import Pool, Vector
from mtfeat.tuning.stack import Stack

PULL = 2.0  # towards the starting weights, against log BLEU times the number of sentences
ENTROPY = 0.7  # of the softmax at the starting weights, as a share of the most that it could be
_CORNER = 0.005  # the width, in length ratio, over which the brevity penalty's corner is rounded off
_LEAST_COUNT = 0.1  # keeps the logarithm finite on a tiny set
_EVENNESS = 10  # the shape of the gamma distribution from which the tuner draws sentences' weights


def smooth_bleu(sums: Array, corner: float = _CORNER) -> tuple[float, Array]:
    """Log BLEU from summed counts, and its gradient."""
    sums = sums + _LEAST_COUNT
    ratio = sums[REFERENCE_LENGTH] / sums[LENGTH]
    shortness = (ratio - 1) / corner
    gradient = np.zeros(len(sums))
    gradient[MATCHES], gradient[TOTALS] = 0.25 / sums[MATCHES], -0.25 / sums[TOTALS]
    gradient[[LENGTH, REFERENCE_LENGTH]] = np.array([ratio, -1]) * special.expit(shortness) / sums[LENGTH]
    value = np.log(sums[MATCHES] / sums[TOTALS]).mean() - corner * np.logaddexp(0, shortness)
    return float(value), gradient


def softmax(stack: Stack, scores: Array) -> Array:
    """Within each list."""
    shares = np.exp(scores - np.maximum.reduceat(scores, stack.starts).repeat(stack.sizes))
    return shares / np.add.reduceat(shares, stack.starts).repeat(stack.sizes)


def sharpness(stack: Stack, scores: Array, entropy: float = ENTROPY) -> float:
    """The factor on the scores that gives the softmax its entropy. Weights come at any scale."""
    target = entropy * np.log(stack.sizes).sum()
    reach = np.mean(np.maximum.reduceat(scores, stack.starts) - np.minimum.reduceat(scores, stack.starts))
    if not reach > 0:
        return 1.0

    def excess(power: float) -> float:
        return float(special.entr(softmax(stack, scores * np.exp(power) / reach)).sum() - target)

    # Ties for first place can keep the entropy above the target at any sharpness.
    power = optimize.brentq(excess, -5, 7, xtol=1e-6) if excess(7) < 0 else 2.0
    return float(np.exp(power) / reach)


def steps(stack: Stack) -> Array:
    """For each feature, the change of weight that costs one unit of the pull; 0 if it never varies.

    It spreads the scores by 1. Rare features share that unit, or thousands of them would fit any noise.
    """
    shares = stack.varied_lists / len(stack.sizes)
    rare = shares < 0.5
    spreads = stack.spreads * np.where(rare, np.sqrt(max(shares[rare].sum(), 1)), 1)
    return np.divide(1, spreads, out=np.zeros_like(spreads), where=spreads > 0)


class ExpectedBleu:
    """The objective on some lists. A point's scores are `scores + stack.differences @ moves @ point`."""

    def __init__(
        self,
        stack: Stack,
        counts: Array,
        scores: Array,
        moves: sparse.sparray | LinearOperator,
        corner: float = _CORNER,
    ) -> None:
        self._stack, self._counts, self._scores, self._moves = stack, counts, scores, moves
        self._corner = corner

    def _shares(self, point: Array) -> Array:
        return softmax(self._stack, self._scores + self._stack.differences @ (self._moves @ point))

    def counts(self, point: Array) -> Array:
        """Each sentence's expected counts."""
        return self._stack.list_sums(self._shares(point)) @ self._counts

    def loss(self, point: Array, weights: Array, pull: float) -> tuple[float, Array]:
        """The value to minimise, and its gradient. `weights` say how much each sentence counts."""
        stack, shares = self._stack, self._shares(point)
        weighted = shares * weights.repeat(stack.sizes)
        value, slopes = smooth_bleu(weighted @ self._counts, self._corner)
        gains = self._counts @ slopes
        gains -= np.add.reduceat(shares * gains, stack.starts).repeat(stack.sizes)
        gradient = (weighted * gains) @ stack.differences @ self._moves
        return pull * (point @ point) / 2 - weights.sum() * value, pull * point - weights.sum() * gradient

    def fit(self, weights: Array, start: Array | None = None, pull: float = PULL) -> Array:
        point = np.zeros(self._moves.shape[1]) if start is None else start
        if not len(point):
            return point
        options = {"ftol": 1e-7, "gtol": 1e-3, "maxiter": 200}
        return optimize.minimize(self.loss, point, (weights, pull), "L-BFGS-B", jac=True, options=options).x


def expected_bleu(pool: Pool, start: Vector, random: np.random.Generator, step: float = 1.0) -> Vector:
    """The fit as a tuner. It has no chance of its own, so the seed weighs the sentences a little unevenly."""
    names, parts = pool.names, pool.sentences
    stack = Stack.of_tables(([names[i] for i in part.columns], part.features.T) for part in parts).only(names)
    scores = stack.differences @ start + np.concatenate([part.fixed for part in parts])
    factor, units = sharpness(stack, scores), steps(stack)
    counts = np.vstack([part.counts for part in parts], dtype=float)
    objective = ExpectedBleu(stack, counts, factor * scores, sparse.diags_array(units))
    point = objective.fit(random.gamma(_EVENNESS, 1 / _EVENNESS, len(parts)), pull=PULL / step)
    fitted = start + units * point / factor
    if pool.has_fixed_scores():
        return fitted
    # The fit sharpens the softmax by scaling up, but a decoder's beam thresholds are in units of the score.
    return np.where(units > 0, fitted * pool.score_spread(start) / pool.score_spread(fitted), start)
