"""Approximate randomisation and the paired bootstrap, on a metric's sufficient statistics.

A system's counts are an array of run x sentence x statistic. These tests resample only the sentences, so none
of them sees tuning noise; `verdict.py` has the test that does.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from mtfeat.metrics.base import Array, Formula, ratio

TIE = 1e-9  # scores this close are equal
_BATCH_CELLS = 1 << 19  # random numbers at a time: few enough to stay in the processor's cache
_EXACT_IN_FLOAT32 = 1 << 24  # whole numbers below this are added without rounding


def _batch_sizes(trials: int, width: int) -> Iterator[int]:
    """Divide the trials, each of which draws `width` random numbers, into batches."""
    size = max(_BATCH_CELLS // max(width, 1), 1)
    return (min(size, trials - start) for start in range(0, trials, size))


def p_value(null: Array, observed: float) -> float:
    """Return p from the trials' absolute differences. Ties count, so that identical systems get 1."""
    as_extreme = int((null >= abs(observed) - TIE).sum())
    return (as_extreme + 1) / (len(null) + 1)


def _random_subset_sums(rows: Array, trials: int, seed: int) -> Array:
    """Return a sum of rows for each trial, in which every row is taken with probability one half."""
    rows = rows[rows.any(axis=1)]
    are_integers = (rows == rows.round()).all()
    if are_integers and np.abs(rows).sum(axis=0).max() < _EXACT_IN_FLOAT32:
        rows = rows.astype(np.float32)  # twice as fast
    random = np.random.default_rng(seed)
    batches = []
    for size in _batch_sizes(trials, len(rows)):
        random_bytes = random.integers(0, 256, (size, (len(rows) + 7) // 8), dtype=np.uint8)
        is_taken = np.unpackbits(random_bytes, axis=1, count=len(rows))
        batches.append(is_taken.astype(rows.dtype) @ rows)
    return np.concatenate(batches).astype(float)


@dataclass(frozen=True)
class SwapTrials:
    """The trials of paired approximate randomisation. In each, every unit changes sides at random."""

    observed: float  # the second side's score less the first's
    differences: Array  # the same in each trial
    swapped_shares: Array  # the share of the sentences that changed sides in each trial

    @classmethod
    def draw(
        cls, first: Array, second: Array, sizes: Array, formula: Formula, trials: int, seed: int
    ) -> SwapTrials:
        """Swap the rows of two tables of counts. `sizes` has the number of sentences in each row."""
        sums = _random_subset_sums(np.column_stack([second - first, sizes]), trials, seed)
        moved = sums[:, :-1]  # the counts that the first side gains, and the second loses
        first_total = first.sum(axis=0)
        second_total = second.sum(axis=0)
        observed = float(formula(second_total) - formula(first_total))
        differences = formula(second_total - moved) - formula(first_total + moved)
        return cls(observed, differences, sums[:, -1] / sizes.sum())

    @property
    def p(self) -> float:
        return p_value(np.abs(self.differences), self.observed)

    @property
    def is_most_extreme(self) -> bool:
        """Whether no trial gave a larger difference than the observed one."""
        return bool(np.abs(self.differences).max() <= abs(self.observed) + TIE)

    def interval(self, alpha: float) -> tuple[float, float] | None:
        """Return the true differences that the test would not reject, or None if they are unbounded.

        A trial splits the set into the swapped sentences and the rest, and each part gives an estimate of the
        difference. The trial is as extreme as the data under just the values between those two estimates.
        So the interval holds 0 exactly when p > alpha.
        """
        tail = math.floor(alpha * (len(self.differences) + 1) + TIE)  # the trials beyond each end
        if not tail:
            return None
        # Row 0 is about the swapped sentences, and row 1 about the rest.
        parts = np.stack([self.observed - self.differences, self.observed + self.differences])
        parts[np.abs(parts) <= TIE] = 0
        shares = np.stack([self.swapped_shares, 1 - self.swapped_shares])
        estimates = ratio(parts / 2, shares)
        is_split = shares.all(axis=0)
        lows = np.where(is_split, estimates.min(axis=0), -np.inf)
        highs = np.where(is_split, estimates.max(axis=0), np.inf)
        low = float(np.sort(lows)[tail - 1])
        high = float(np.sort(highs)[-tail])
        return (low, high) if math.isfinite(low) else None


def _permuted_differences(baseline: Array, system: Array, formula: Formula, trials: int, seed: int) -> Array:
    """Return the absolute differences when each sentence's outputs are split at random between the sides."""
    runs = np.concatenate([baseline, system])
    _, sentences, statistics = runs.shape
    random = np.random.default_rng(seed)
    batches = []
    for size in _batch_sizes(trials, sentences):
        # Selection sampling: each output goes to the first side with probability needed / remaining.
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
        return SwapTrials.draw(first, second, np.ones(len(first)), formula, trials, seed).p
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
        drawn = random.integers(0, sentences, (size, sentences))
        # Each trial gets its own range of numbers, so that one bincount serves them all.
        drawn += sentences * np.arange(size)[:, None]
        frequencies = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)
        sums = frequencies.astype(float) @ by_sentence
        scores.append(formula(sums.reshape(size, len(runs), -1)))
    ends = np.cumsum([len(counts) for counts in systems])
    return np.split(np.concatenate(scores), ends[:-1], axis=1)


def bootstrap_test(baseline: Array, system: Array, observed: float) -> float:
    """Return the p of the paired bootstrap as sacrebleu and Moses compute it, from `bootstrap_scores`."""
    differences = np.abs(system.mean(axis=1) - baseline.mean(axis=1))
    return p_value(differences - differences.mean(), observed)
