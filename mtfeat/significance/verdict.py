"""The test behind the verdict: is a difference more than test-set sampling and tuning noise together?

Runs and sentences are crossed random effects. The variance of a difference of mean scores has a part that
all runs share, which only more sentences reduce, and a part from each system's runs. docs/statistics.md
derives it.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from mtfeat.metrics.base import Array, Formula
from mtfeat.significance.resampling import TIE, p_value, swapped_differences

POWER = 0.8
RUNS_AND_SENTENCES = "runs-and-sentences"
RANDOMISATION = "approximate-randomisation"


@dataclass(frozen=True)
class Runs:
    """A system's different outputs. A copy weighs in the mean, but is no further evidence."""

    counts: Array  # run x sentence x statistic
    weights: Array  # each run's share of the mean

    @classmethod
    def of(
        cls, counts: Array, copies: Mapping[int, int] | None = None, units: NDArray[np.intp] | None = None
    ) -> Runs:
        """`copies` leads from each copied run to its original.

        Sentences with the same number in `units`, such as a document's, are summed and then tested as one.
        """
        originals = [(copies or {}).get(run, run) for run in range(len(counts))]
        kept, times = np.unique(originals, return_counts=True)
        counts = counts[kept]
        if units is not None:
            order = np.argsort(units, kind="stable")
            counts = np.add.reduceat(counts[:, order], np.unique(units[order], return_index=True)[1], axis=1)
        return cls(counts, times / times.sum())


@dataclass(frozen=True)
class Sensitivity:
    """The smallest true difference that would be found four times in five."""

    detectable: float
    with_twice_the_sentences: float
    with_twice_the_runs: float | None  # None where tuning noise is unknown


@dataclass(frozen=True)
class Difference:
    """A system's mean score less the baseline's."""

    value: float
    interval: tuple[float, float] | None  # None where sentences or trials are too few to bound it
    p: float | None  # two-sided; None, like the test, on the set that was tuned on
    test: str | None
    sensitivity: Sensitivity | None

    def is_within(self, margin: float | None) -> bool:
        return margin is not None and self.interval is not None and max(map(abs, self.interval)) <= margin


def _t_quantile(probability: float, freedom: float) -> float:
    from scipy.special import stdtrit  # slow to import, and single runs do without it

    return float(stdtrit(freedom, probability))


@dataclass(frozen=True)
class _Spread:
    """How one system's runs vary."""

    between: float  # the variance of the runs' scores
    sampling: float  # what the choice of sentences alone would make it
    share: float  # how much of it reaches the mean: 1 / runs
    freedom: float

    @property
    def caution(self) -> float:
        """Two or three runs often lie close by luck, and would then earn too many degrees of freedom."""
        return 1 + 4 / self.freedom**2


@dataclass(frozen=True)
class _Noise:
    shared: float  # test-set variance that is the same in all runs
    spreads: tuple[_Spread, ...]
    sentences: int

    @property
    def error(self) -> float:
        # Runs that agree by luck do not make the result surer than the sentences allow.
        tuning = sum(max(spread.between, spread.sampling) * spread.share for spread in self.spreads)
        return math.sqrt(self.shared + tuning)

    @property
    def freedom(self) -> float:
        """Satterthwaite's degrees of freedom, with each spread raised by its `caution`."""
        variance = sampling = self.shared
        doubt = 0.0
        for spread in self.spreads:
            between = spread.between * spread.caution
            variance += max(between, spread.sampling) * spread.share
            sampling += spread.sampling * spread.share
            doubt += (between * spread.share) ** 2 / spread.freedom
        doubt += sampling**2 / (self.sentences - 1)
        return variance**2 / doubt if doubt else math.inf

    def detectable(self, level: float, freedom: float = 0) -> float:
        freedom = max(freedom, self.freedom)
        return (_t_quantile(1 - level / 2, freedom) + _t_quantile(POWER, freedom)) * self.error

    def with_twice_the_runs(self) -> _Noise:
        spreads = [replace(old, share=old.share / 2, freedom=2 * old.freedom + 1) for old in self.spreads]
        return replace(self, spreads=tuple(spreads))

    def with_twice_the_sentences(self) -> _Noise:
        spreads = [
            replace(old, between=old.between - min(old.between, old.sampling) / 2, sampling=old.sampling / 2)
            for old in self.spreads
        ]
        return _Noise(self.shared / 2, tuple(spreads), 2 * self.sentences)


def _jackknife(runs: Runs, formula: Formula) -> Array:
    """Run x sentence: each sentence's pull on the score, scaled so that the squares sum to a variance."""
    sentences = runs.counts.shape[1]
    without = formula(runs.counts.sum(axis=1, keepdims=True) - runs.counts)
    return (without - without.mean(axis=1, keepdims=True)) * math.sqrt((sentences - 1) / sentences)


def _measure_noise(baseline: Runs, system: Runs, formula: Formula) -> _Noise:
    means, spreads = [], []
    for runs in (baseline, system):
        pulls = _jackknife(runs, formula)
        means.append(runs.weights @ pulls)
        if len(pulls) > 1:
            between = float(formula(runs.counts.sum(axis=1)).var(ddof=1))
            sampling = float(pulls.var(axis=0, ddof=1).sum())
            spreads.append(_Spread(between, sampling, float(runs.weights @ runs.weights), len(pulls) - 1))
    if len(spreads) == 1:  # a lone run is taken to be as noisy as the other system's runs
        spreads = [replace(spreads[0], share=spreads[0].share + 1)]
    total = float(((means[1] - means[0]) ** 2).sum())
    shared = max(total - sum(spread.sampling * spread.share for spread in spreads), 0.0)
    return _Noise(shared, tuple(spreads), baseline.counts.shape[1])


def _smallest_p(baseline: Runs, system: Runs) -> float:
    """k sentences that differ can fall only 2**k ways, whatever the t distribution says."""
    counts = np.concatenate([baseline.counts, system.counts])
    differing = int((counts != counts[0]).any(axis=(0, 2)).sum())
    return min(2.0 ** (1 - differing), 1.0)


def _test_runs(
    value: float, baseline: Runs, system: Runs, formula: Formula, alpha: float, level: float
) -> Difference:
    from scipy.special import stdtr

    floor = _smallest_p(baseline, system)
    if baseline.counts.shape[1] < 2:
        return Difference(value, None, 1.0, RUNS_AND_SENTENCES, None)
    noise = _measure_noise(baseline, system, formula)
    t = abs(value) / max(noise.error, TIE)
    p = max(2 * float(stdtr(noise.freedom, -t)), floor)
    if floor > alpha:
        return Difference(value, None, p, RUNS_AND_SENTENCES, None)
    margin = _t_quantile(1 - alpha / 2, noise.freedom) * noise.error
    sensitivity = Sensitivity(
        noise.detectable(level),
        # Satterthwaite's figure can fall as the shared part shrinks, but more data never costs power.
        noise.with_twice_the_sentences().detectable(level, noise.freedom),
        noise.with_twice_the_runs().detectable(level, noise.freedom),
    )
    return Difference(value, (value - margin, value + margin), p, RUNS_AND_SENTENCES, sensitivity)


def _test_sentences(value: float, null: Array, floor: float, alpha: float, level: float) -> Difference:
    p = p_value(null, value)
    beyond = math.floor(alpha * (len(null) + 1) + TIE)  # so that the interval holds 0 just when p > alpha
    if floor > alpha or not beyond:
        return Difference(value, None, p, RANDOMISATION, None)
    margin = float(np.sort(null)[-beyond])
    normal = NormalDist()
    detectable = (normal.inv_cdf(1 - level / 2) + normal.inv_cdf(POWER)) * math.sqrt((null**2).mean())
    sensitivity = Sensitivity(detectable, detectable / math.sqrt(2), None)
    return Difference(value, (value - margin, value + margin), p, RANDOMISATION, sensitivity)


def judge(
    baseline: Runs,
    system: Runs,
    formula: Formula,
    *,
    alpha: float = 0.05,
    comparisons: int = 1,
    trials: int = 10_000,
    seed: int = 12345,
) -> Difference:
    """Test one system against the baseline. `comparisons`, the number of systems that are tested, bears
    only on the sensitivity: a lone gain must pass the strictest of Holm's levels."""
    before, after = (float(runs.weights @ formula(runs.counts.sum(axis=1))) for runs in (baseline, system))
    value = after - before if abs(after - before) > TIE else 0.0
    if len(baseline.counts) > 1 or len(system.counts) > 1:
        return _test_runs(value, baseline, system, formula, alpha, alpha / comparisons)
    null = swapped_differences(baseline.counts[0], system.counts[0], formula, trials, seed)
    return _test_sentences(value, null, _smallest_p(baseline, system), alpha, alpha / comparisons)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's step-down adjustment, in the order given."""
    adjusted = [1.0] * len(p_values)
    highest = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min((len(p_values) - rank) * p_values[index], 1.0))
        adjusted[index] = highest
    return adjusted
