"""The events that array code finds in an alignment, against plain loops."""

import itertools
import random

import numpy as np
import pytest

from mtfeat.features.alignment_events import insertions, swaps


@pytest.mark.parametrize("seed", range(30))
def test_insertions_and_swaps_stay_within_their_rule(seed):
    draw = random.Random(seed)
    alignment, is_word, starts, size, inserted, swapped = [], [], [0], 0, {}, []
    for _ in range(draw.randint(0, 6)):
        sources = range(size, size := size + draw.randint(1, 4))
        is_word += [draw.random() < 0.85 for _ in range(draw.randint(0, 6))]
        targets = range(starts[-1], len(is_word))
        own = [(i, j) for i in sources for j in targets if is_word[j] and draw.random() < 0.25]
        owners = {j: min((i for i, k in own if k == j), default=None) if is_word[j] else -1 for j in targets}
        for j in (j for j in targets if owners[j] is None):
            walks = reversed(range(targets.start, j)), range(j, targets.stop)
            inserted[j] = [next((owners[k] for k in walk if owners[k] is not None), -1) for walk in walks]
        centres = {i: np.mean([j for k, j in own if k == i]) for i, _ in own}
        swapped += [i for before, i in itertools.pairwise(centres) if centres[i] < centres[before]]
        alignment += own
        starts.append(len(is_word))
    alignment = np.array(alignment, int).reshape(-1, 2)
    unaligned, neighbours = insertions(alignment, np.array(is_word, bool), np.array(starts))
    assert dict(zip(unaligned.tolist(), neighbours.tolist(), strict=True)) == inserted
    assert swaps(alignment, size).tolist() == swapped
