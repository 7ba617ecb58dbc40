"""Randomisation and bootstrap tests. Counts are run x sentence x statistic. None sees tuning noise."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from mtfeat.metrics.base import Array, Formula

TIE = 1e-9  # scores this close are equal
_BATCH_CELLS = 1 << 19  # random numbers at a time: few enough to stay in the processor's cache
_EXACT_IN_FLOAT32 = 1 << 24


def _batch_sizes(trials: int, width: int) -> Iterator[int]:
    size = max(_BATCH_CELLS // max(width, 1), 1)
    return (min(size, trials - start) for start in range(0, trials, size))


def p_value(null: Array, observed: float) -> float:
    """Return p from the trials' absolute differences. Ties count, so that identical systems get 1."""
    as_extreme = int((null >= abs(observed) - TIE).sum())
    return (as_extreme + 1) / (len(null) + 1)


def swapped_differences(first: Array, second: Array, formula: Formula, trials: int, seed: int) -> Array:
    """Return the absolute difference in each trial, in which every pair of rows is swapped at random."""
    changes = second - first
    changes = changes[changes.any(axis=1)]
    are_integers = (changes == changes.round()).all()
    if are_integers and np.abs(changes).sum(axis=0).max() < _EXACT_IN_FLOAT32:
        changes = changes.astype(np.float32)  # twice as fast
    random = np.random.default_rng(seed)
    batches = []
    for size in _batch_sizes(trials, len(changes)):
        random_bytes = random.integers(0, 256, (size, (len(changes) + 7) // 8), dtype=np.uint8)
        is_swapped = np.unpackbits(random_bytes, axis=1, count=len(changes))
        batches.append(is_swapped.astype(changes.dtype) @ changes)
    moved = np.concatenate(batches)
    return np.abs(formula(first.sum(axis=0) + moved) - formula(second.sum(axis=0) - moved))


def _permuted_differences(baseline: Array, system: Array, formula: Formula, trials: int, seed: int) -> Array:
    """Return the absolute differences when each sentence's outputs are split at random between the sides."""
    runs = np.concatenate([baseline, system])
    _, sentences, statistics = runs.shape
    random = np.random.default_rng(seed)
    batches = []
    for size in _batch_sizes(trials, sentences):
        still_needed = np.full((size, sentences), len(baseline), np.int16)
        sums = np.zeros((size, statistics))
        for index, run in enumerate(runs):
            draws = random.integers(0, len(runs) - index, still_needed.shape, dtype=np.int16)
            is_taken = draws < still_needed
            still_needed -= is_taken
            sums += is_taken @ run
        batches.append(sums)
    first = np.concatenate(batches)
    second = runs.sum(axis=(0, 1)) - first
    return np.abs(formula(first) - formula(second))


def pooled_test(baseline: Array, system: Array, formula: Formula, trials: int, seed: int) -> float:
    """Return the p of stratified randomisation over the pooled runs, in MultEval's manner."""
    first = np.concatenate(baseline)
    second = np.concatenate(system)
    if len(baseline) == len(system):
        null = swapped_differences(first, second, formula, trials, seed)
    else:
        null = _permuted_differences(baseline, system, formula, trials, seed)
    observed = formula(second.sum(axis=0)) - formula(first.sum(axis=0))
    return p_value(null, float(observed))


def randomisation_test(baseline: Array, system: Array, formula: Formula, trials: int, seed: int) -> float:
    """Return the p of paired approximate randomisation. A sentence's runs change sides together."""
    first = baseline.mean(axis=0, keepdims=True)
    second = system.mean(axis=0, keepdims=True)
    return pooled_test(first, second, formula, trials, seed)


def bootstrap_scores(systems: Sequence[Array], formula: Formula, trials: int, seed: int) -> list[Array]:
    """Return each system's scores, trial x run. All runs of all systems see the same samples of sentences."""
    runs = np.concatenate(systems)
    sentences = runs.shape[1]
    by_sentence = runs.swapaxes(0, 1).reshape(sentences, -1)
    random = np.random.default_rng(seed)
    scores = []
    for size in _batch_sizes(trials, sentences):
        # Each trial gets its own range of numbers, so that one bincount serves them all.
        drawn = random.integers(0, sentences, (size, sentences)) + sentences * np.arange(size)[:, None]
        frequencies = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)
        sums = frequencies.astype(float) @ by_sentence
        scores.append(formula(sums.reshape(size, len(runs), -1)))
    ends = np.cumsum([len(counts) for counts in systems])
    return np.split(np.concatenate(scores), ends[:-1], axis=1)


def bootstrap_test(baseline: Array, system: Array, observed: float) -> float:
    """Return the p of the paired bootstrap as sacrebleu and Moses compute it, from `bootstrap_scores`."""
    differences = np.abs(system.mean(axis=1) - baseline.mean(axis=1))
    return p_value(differences - differences.mean(), observed)
