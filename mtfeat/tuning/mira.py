"""K-best batch MIRA (Cherry and Foster 2012), with each feature's learning rate fitted to its scale.

A hypothesis's gain is its BLEU when added to a background corpus: the decayed counts of the model's recent
choices. That also tells the tuner whether its translations are running short.
"""

from __future__ import annotations

import numpy as np

from mtfeat import _tuning
from mtfeat.metrics.bleu import corpus_bleu
from mtfeat.tuning.pool import Pool, Vector

STEP = 0.001  # the paper's C, which caps an update
_UPDATES = 12_000  # sentences visited in one call, so that a large dev set costs no more than a small one
_MIN_EPOCHS = 5
_MAX_EPOCHS = 600
_DECAY = 0.99  # of the background corpus's counts, after each sentence


def mira(pool: Pool, start: Vector, random: np.random.Generator, step: float = STEP) -> Vector:
    """Return the averaged weights after the epoch at which they score best on the pool."""
    lists = pool.native()
    sentences = len(pool.lists)
    scales = pool.feature_scales()
    # The background corpus starts at its steady state, so that the first sentences count like the rest.
    background = np.array(lists.best_counts(start.tolist())) / sentences / (1 - _DECAY) + 1
    learning_rates = (scales**2).tolist()
    state = _tuning.MiraState(
        start.tolist(), [0.0] * len(start), background.tolist(), learning_rates, step, _DECAY
    )
    epochs = min(max(_UPDATES // sentences, _MIN_EPOCHS), _MAX_EPOCHS)
    best = start
    best_bleu = -1.0
    for epoch in range(1, epochs + 1):
        lists.mira_epoch(random.permutation(sentences).tolist(), state)
        average = np.array(state.weight_sums) / (epoch * sentences)
        bleu = corpus_bleu(lists.best_counts(average.tolist()))
        if bleu > best_bleu:
            best = average
            best_bleu = bleu
    return np.where(scales > 0, best, start)
