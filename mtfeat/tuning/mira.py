"""K-best batch MIRA (Cherry and Foster 2012), with each feature's step fitted to its scale."""

from __future__ import annotations

import numpy as np

from mtfeat import _tuning
from mtfeat.metrics.bleu import corpus_bleu
from mtfeat.tuning.pool import Pool, Vector

STEP = 0.001
_UPDATES = 12_000  # sentences visited in one call, so that a large dev set costs no more than a small one
_MIN_EPOCHS, _MAX_EPOCHS = 5, 600
_DECAY = 0.99


def mira(pool: Pool, start: Vector, random: np.random.Generator, step: float = STEP) -> Vector:
    """The averaged weights after the epoch at which they score best on the pool."""
    lists, size, units = pool.native(), len(pool.sentences), pool.units()
    # The background starts where it would settle, so the first sentences count like the rest.
    background = np.array(lists.best_counts(start.tolist())) / size / (1 - _DECAY) + 1
    rates = (units**2).tolist()
    state = _tuning.MiraState(start.tolist(), [0.0] * len(start), background.tolist(), rates, step, _DECAY)
    best, best_bleu = start, -1.0
    for epoch in range(1, min(max(_UPDATES // size, _MIN_EPOCHS), _MAX_EPOCHS) + 1):
        lists.mira_epoch(random.permutation(size).tolist(), state)
        average = np.array(state.total) / (epoch * size)
        bleu = corpus_bleu(lists.best_counts(average.tolist()))
        if bleu > best_bleu:
            best, best_bleu = average, bleu
    return np.where(units > 0, best, start)
