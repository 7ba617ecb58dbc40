"""Tests that resample sentences. Counts are run x sentence x statistic. None sees tuning noise."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from mtfeat.metrics.base import Array, Formula

TIE = 1e-9  # scores this close are equal
_CELLS = 1 << 19  # random numbers at a time: few enough to stay in the cache


def _batches(trials: int, width: int) -> Iterator[int]:
    size = max(_CELLS // max(width, 1), 1)
    return (min(size, trials - start) for start in range(0, trials, size))


def p_value(null: Array, observed: float) -> float:
    """Ties count against the difference, so that identical systems get 1."""
    return (int((null >= abs(observed) - TIE).sum()) + 1) / (len(null) + 1)


def swapped_differences(first: Array, second: Array, formula: Formula, trials: int, seed: int) -> Array:
    """The absolute difference in each trial, when every pair of rows is swapped on a coin's toss."""
    change = second - first
    change = change[change.any(axis=1)]
    if np.abs(change).sum(axis=0).max() < 1 << 24 and (change == change.round()).all():
        change = change.astype(np.float32)  # exact here, and twice as fast
    random = np.random.default_rng(seed)
    moved = []
    for size in _batches(trials, len(change)):
        tosses = random.integers(0, 256, (size, (len(change) + 7) // 8), dtype=np.uint8)
        moved.append(np.unpackbits(tosses, axis=1, count=len(change)).astype(change.dtype) @ change)
    shift = np.concatenate(moved)
    return np.abs(formula(first.sum(axis=0) + shift) - formula(second.sum(axis=0) - shift))


def _dealt_differences(baseline: Array, system: Array, formula: Formula, trials: int, seed: int) -> Array:
    """Deal each sentence's outputs at random into two hands of the original sizes."""
    runs = np.concatenate([baseline, system])
    random = np.random.default_rng(seed)
    hands = []
    for size in _batches(trials, runs.shape[1]):
        wanted = np.full((size, runs.shape[1]), len(baseline), np.int16)
        hand = np.zeros((size, runs.shape[2]))
        for dealt, run in enumerate(runs):
            taken = random.integers(0, len(runs) - dealt, wanted.shape, dtype=np.int16) < wanted
            wanted -= taken
            hand += taken @ run
        hands.append(hand)
    first = np.concatenate(hands)
    return np.abs(formula(first) - formula(runs.sum(axis=(0, 1)) - first))


def pooled_test(baseline: Array, system: Array, formula: Formula, trials: int, seed: int) -> float:
    """Randomisation within sentences over the pooled runs, in MultEval's manner."""
    first, second = (counts.reshape(-1, counts.shape[2]) for counts in (baseline, system))
    if len(baseline) == len(system):
        null = swapped_differences(first, second, formula, trials, seed)
    else:
        null = _dealt_differences(baseline, system, formula, trials, seed)
    return p_value(null, float(formula(second.sum(axis=0)) - formula(first.sum(axis=0))))


def randomisation_test(baseline: Array, system: Array, formula: Formula, trials: int, seed: int) -> float:
    """Paired approximate randomisation. A sentence's runs change sides together."""
    return pooled_test(baseline.mean(axis=0)[None], system.mean(axis=0)[None], formula, trials, seed)


def bootstrap_scores(systems: Sequence[Array], formula: Formula, trials: int, seed: int) -> list[Array]:
    """For each system, trial x run scores. All runs of all systems see the same samples of sentences."""
    runs = np.concatenate(systems)
    sentences = runs.shape[1]
    columns = runs.swapaxes(0, 1).reshape(sentences, -1)
    random = np.random.default_rng(seed)
    scores = []
    for size in _batches(trials, sentences):
        drawn = random.integers(0, sentences, (size, sentences)) + sentences * np.arange(size)[:, None]
        times = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)
        scores.append(formula((times.astype(float) @ columns).reshape(size, len(runs), -1)))
    return np.split(np.concatenate(scores), np.cumsum([len(counts) for counts in systems])[:-1], axis=1)


def bootstrap_test(baseline: Array, system: Array, observed: float) -> float:
    """The paired bootstrap as sacrebleu and Moses compute it, from `bootstrap_scores`."""
    differences = np.abs(system.mean(axis=1) - baseline.mean(axis=1))
    return p_value(differences - differences.mean(), observed)
