"""Minimum error rate training (Och 2003): exact line searches, from several starting points."""

from __future__ import annotations

import numpy as np

from mtfeat import _tuning
from mtfeat.metrics.bleu import corpus_bleu
from mtfeat.parallel import map_threads
from mtfeat.tuning.pool import Pool, Vector

RESTARTS = 20
MAX_FEATURES = 50  # beyond a few dozen, line searches are slow and fit noise
_REACH = 1e3  # how far a line is followed, in units of the scores' spread
_LEAST_GAIN = 1e-4  # BLEU points


def _climb(
    lists: _tuning.Lists, weights: Vector, units: Vector, random: np.random.Generator
) -> tuple[float, Vector]:
    """Search along every axis and as many random directions, until a whole round gains nothing."""
    axes = np.diag(units)[units > 0]
    bleu, before = corpus_bleu(lists.best_counts(weights.tolist())), -1.0
    while bleu > before:
        before = bleu
        oblique = random.normal(size=axes.shape) * units / np.sqrt(len(axes))
        for direction in random.permutation(np.vstack([axes, oblique])):
            step, reached = lists.line_search(weights.tolist(), direction.tolist(), _REACH)
            if 100 * reached > bleu + _LEAST_GAIN:
                weights, bleu = weights + step * direction, 100 * reached
    return corpus_bleu(lists.best_counts(weights.tolist())), weights


def mert(
    pool: Pool, start: Vector, random: np.random.Generator, restarts: int = RESTARTS, jobs: int | None = None
) -> Vector:
    """The best of the climbs from `start` and from `restarts` random points around it."""
    lists, spread = pool.native(), pool.score_spread(start)
    units = pool.units() * spread
    if not units.any():
        return start
    points = [start, *(start + random.normal(size=(restarts, len(start))) * units)]
    climbs = zip(points, random.spawn(len(points)), strict=True)
    ends = map_threads(lambda climb: _climb(lists, climb[0], units, climb[1]), climbs, jobs)
    best = max(ends, key=lambda end: end[0])[1]
    if pool.has_fixed_scores():
        return best
    # Scale does not change the ranking, but a decoder's beam thresholds are in units of the score.
    return np.where(units > 0, best * spread / pool.score_spread(best), start)
