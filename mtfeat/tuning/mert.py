"""Minimum error rate training (Och 2003): exact line searches, from several starting points."""

from __future__ import annotations

import numpy as np

from mtfeat import _tuning
from mtfeat.metrics.bleu import corpus_bleu
from mtfeat.parallel import map_threads
from mtfeat.tuning.pool import Pool, Vector

RESTARTS = 20
MAX_FEATURES = 50  # beyond a few dozen, line searches are slow and fit noise
_MAX_STEP = 1e3  # how far a line is followed, in standard deviations of the scores
_MIN_GAIN = 1e-4  # in BLEU points; a step that gains less is not taken


def _optimize(
    lists: _tuning.Lists, weights: Vector, scales: Vector, random: np.random.Generator
) -> tuple[float, Vector]:
    """Search along every axis and as many random directions, until a whole round gains nothing."""
    axes = np.diag(scales)[scales > 0]
    bleu = corpus_bleu(lists.best_counts(weights.tolist()))
    previous_bleu = -1.0
    while bleu > previous_bleu:
        previous_bleu = bleu
        random_directions = random.normal(size=axes.shape) * scales / np.sqrt(len(axes))
        for direction in random.permutation(np.vstack([axes, random_directions])):
            step, reached = lists.line_search(weights.tolist(), direction.tolist(), _MAX_STEP)
            reached *= 100  # C++ gives BLEU from 0 to 1
            if reached > bleu + _MIN_GAIN:
                weights = weights + step * direction
                bleu = reached
    return corpus_bleu(lists.best_counts(weights.tolist())), weights


def mert(
    pool: Pool, start: Vector, random: np.random.Generator, restarts: int = RESTARTS, jobs: int | None = None
) -> Vector:
    """Return the best local optimum that is reached from `start` and from random restarts around it."""
    lists = pool.native()
    deviation = pool.score_deviation(start)
    scales = pool.feature_scales() * deviation
    if not scales.any():
        return start
    offsets = random.normal(size=(restarts, len(start))) * scales
    points = [start, *(start + offsets)]
    generators = random.spawn(len(points))

    def optimize_from(number: int) -> tuple[float, Vector]:
        return _optimize(lists, points[number], scales, generators[number])

    optima = map_threads(optimize_from, range(len(points)), jobs)
    _, best = max(optima, key=lambda optimum: optimum[0])
    if pool.has_fixed_scores():
        return best
    # Scale does not change the ranking, but a decoder's beam thresholds are in units of the score.
    return np.where(scales > 0, best * deviation / pool.score_deviation(best), start)
