"""The test behind the verdict: is a difference more than test-set sampling and tuning noise together?

Tuning runs and units (documents, blocks or sentences) are crossed random effects. The variance of a
difference of mean scores has a part that all runs share, which only a larger test set reduces, and a part
from each system's runs. docs/statistics.md gives the formula.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from mtfeat.metrics.base import Array, Formula
from mtfeat.significance.resampling import TIE, SwapTrials

POWER = 0.8  # at which the minimum detectable effect is stated
# The names of the two tests, as the JSON has them.
RUNS_AND_SENTENCES = "runs-and-sentences"
RANDOMISATION = "approximate-randomisation"
_INFLATION = 4  # see `_RunVariance.inflated`; it was chosen on Gaussian simulations


@dataclass(frozen=True)
class Runs:
    """The counts of a system's distinct tuning runs. A copy weighs in the mean, but adds no evidence."""

    counts: Array  # run x unit x statistic
    weights: Array  # each run's share of the mean

    @classmethod
    def of(cls, counts: Array, copies: Mapping[int, int] | None = None) -> Runs:
        """Merge the runs that are copies. `copies` maps each of those to its original."""
        copies = copies or {}
        originals = [copies.get(run, run) for run in range(len(counts))]
        distinct, frequencies = np.unique(originals, return_counts=True)
        return cls(counts[distinct], frequencies / frequencies.sum())

    def summed_by(self, units: NDArray[np.intp]) -> Runs:
        """Sum the sentences that have the same number in `units`, so that they are tested as one."""
        order = np.argsort(units, kind="stable")
        _, starts = np.unique(units[order], return_index=True)
        return Runs(np.add.reduceat(self.counts[:, order], starts, axis=1), self.weights)

    def scores(self, formula: Formula) -> Array:
        """Return each run's score on the whole set."""
        return formula(self.counts.sum(axis=1))

    def mean_score(self, formula: Formula) -> float:
        return float(self.weights @ self.scores(formula))


@dataclass(frozen=True)
class Sensitivity:
    """The minimum detectable effect: the smallest true difference that is found four times in five."""

    detectable: float
    with_twice_the_sentences: float
    with_twice_the_runs: float | None  # None where tuning noise is unknown


@dataclass(frozen=True)
class Difference:
    """A system's mean score less the baseline's."""

    value: float
    interval: tuple[float, float] | None  # None where units or trials are too few to bound it
    p: float | None  # two-sided; None, like the test, on the set that was tuned on
    test: str | None
    sensitivity: Sensitivity | None

    def is_within(self, margin: float | None) -> bool:
        """Tell whether the whole interval lies within `margin` of zero."""
        if margin is None or self.interval is None:
            return False
        return max(map(abs, self.interval)) <= margin


def _t_quantile(probability: float, degrees_of_freedom: float) -> float:
    from scipy.special import stdtrit  # slow to import, and single runs mostly do without it

    return float(stdtrit(degrees_of_freedom, probability))


@dataclass(frozen=True)
class _RunVariance:
    """How one system's runs vary."""

    between_runs: float  # the variance of the runs' scores
    sampling: float  # the part of it that the choice of sentences alone would cause
    weight: float  # how much of it reaches the mean: 1 / runs
    degrees_of_freedom: float

    @property
    def inflated(self) -> float:
        """The variance between runs, inflated for Satterthwaite's approximation.

        Two or three runs often lie close by chance, and would then earn too many degrees of freedom.
        """
        return self.between_runs * (1 + _INFLATION / self.degrees_of_freedom**2)


@dataclass(frozen=True)
class _VarianceComponents:
    """The parts of the variance of a difference."""

    shared: float  # the test-set variance that is the same in all runs
    systems: tuple[_RunVariance, ...]
    units: int

    @property
    def standard_error(self) -> float:
        # Runs that agree by chance do not make the result surer than the sentences allow.
        tuning = sum(max(each.between_runs, each.sampling) * each.weight for each in self.systems)
        return math.sqrt(self.shared + tuning)

    @property
    def degrees_of_freedom(self) -> float:
        """Satterthwaite's approximation, with the variances between runs inflated."""
        variance = self.shared
        sampling = self.shared
        denominator = 0.0
        for each in self.systems:
            variance += max(each.inflated, each.sampling) * each.weight
            sampling += each.sampling * each.weight
            denominator += (each.inflated * each.weight) ** 2 / each.degrees_of_freedom
        denominator += sampling**2 / (self.units - 1)
        return variance**2 / denominator if denominator else math.inf

    def detectable(self, level: float, min_degrees: float = 0) -> float:
        """Return the minimum detectable effect of a two-sided test at `level`."""
        degrees = max(min_degrees, self.degrees_of_freedom)
        return (_t_quantile(1 - level / 2, degrees) + _t_quantile(POWER, degrees)) * self.standard_error

    def with_twice_the_runs(self) -> _VarianceComponents:
        systems = tuple(
            replace(each, weight=each.weight / 2, degrees_of_freedom=2 * each.degrees_of_freedom + 1)
            for each in self.systems
        )
        return replace(self, systems=systems)

    def with_twice_the_sentences(self) -> _VarianceComponents:
        systems = []
        for each in self.systems:
            saved = min(each.between_runs, each.sampling) / 2
            systems.append(replace(each, between_runs=each.between_runs - saved, sampling=each.sampling / 2))
        return _VarianceComponents(self.shared / 2, tuple(systems), 2 * self.units)


def _pseudo_values(runs: Runs, formula: Formula) -> Array:
    """Return the jackknife's pseudo-values, run x unit, scaled so that their squares sum to a variance."""
    units = runs.counts.shape[1]
    leave_one_out = formula(runs.counts.sum(axis=1, keepdims=True) - runs.counts)
    centred = leave_one_out.mean(axis=1, keepdims=True) - leave_one_out
    return centred * math.sqrt((units - 1) / units)


def _variance_components(baseline: Runs, system: Runs, formula: Formula) -> _VarianceComponents:
    means = []
    systems = []
    for runs in (baseline, system):
        pseudo_values = _pseudo_values(runs, formula)
        means.append(runs.weights @ pseudo_values)
        if len(runs.counts) > 1:
            variance = _RunVariance(
                between_runs=float(runs.scores(formula).var(ddof=1)),
                sampling=float(pseudo_values.var(axis=0, ddof=1).sum()),
                weight=float(runs.weights @ runs.weights),
                degrees_of_freedom=len(runs.counts) - 1,
            )
            systems.append(variance)
    if len(systems) == 1:  # a lone run is taken to be as noisy as the other system's runs
        systems = [replace(systems[0], weight=systems[0].weight + 1)]
    jackknife_variance = float(((means[1] - means[0]) ** 2).sum())
    shared = jackknife_variance - sum(each.sampling * each.weight for each in systems)
    return _VarianceComponents(max(shared, 0.0), tuple(systems), baseline.counts.shape[1])


def _smallest_p(baseline: Runs, system: Runs) -> float:
    """Return the smallest exact p: k units that differ can be swapped in only 2**k ways."""
    counts = np.concatenate([baseline.counts, system.counts])
    unit_differs = (counts != counts[0]).any(axis=(0, 2))
    differing = int(unit_differs.sum())
    return min(2.0 ** (1 - differing), 1.0)


@dataclass(frozen=True)
class _PairedTest:
    """Two systems, summed by unit, and the two ways to test their difference."""

    baseline: Runs
    system: Runs
    sizes: Array  # the number of sentences in each unit
    formula: Formula
    difference: float
    smallest_p: float
    alpha: float
    strictest_alpha: float  # Holm's level for a lone gain, which the sensitivity is stated for

    def t_test(self) -> Difference:
        from scipy.special import stdtr

        if self.baseline.counts.shape[1] < 2:
            return Difference(self.difference, None, 1.0, RUNS_AND_SENTENCES, None)
        components = _variance_components(self.baseline, self.system, self.formula)
        degrees = components.degrees_of_freedom
        t = abs(self.difference) / max(components.standard_error, TIE)
        p = max(2 * float(stdtr(degrees, -t)), self.smallest_p)
        if self.smallest_p > self.alpha:
            return Difference(self.difference, None, p, RUNS_AND_SENTENCES, None)
        half_width = _t_quantile(1 - self.alpha / 2, degrees) * components.standard_error
        sensitivity = Sensitivity(
            components.detectable(self.strictest_alpha),
            # Satterthwaite's figure can fall as the shared part shrinks, but more data never costs power.
            components.with_twice_the_sentences().detectable(self.strictest_alpha, degrees),
            components.with_twice_the_runs().detectable(self.strictest_alpha, degrees),
        )
        interval = (self.difference - half_width, self.difference + half_width)
        return Difference(self.difference, interval, p, RUNS_AND_SENTENCES, sensitivity)

    def randomisation_test(self, trials: int, seed: int, has_t_tail: bool) -> Difference:
        """Test one run a side, by paired approximate randomisation.

        With `has_t_tail`, a significant p that no trial exceeds is lowered to the t test's. A few blocks can
        be swapped in too few ways for even a clear gain to survive Holm's correction.
        """
        first = self.baseline.counts[0]
        second = self.system.counts[0]
        swaps = SwapTrials.draw(first, second, self.sizes, self.formula, trials, seed)
        p = swaps.p
        interval = swaps.interval(self.alpha)
        if self.smallest_p > self.alpha or interval is None:
            return Difference(self.difference, None, p, RANDOMISATION, None)
        if has_t_tail and p <= self.alpha and swaps.is_most_extreme:
            p = min(p, self.t_test().p or 0.0)
        standard_error = math.sqrt((swaps.differences**2).mean())
        normal = NormalDist()
        detectable = (normal.inv_cdf(1 - self.strictest_alpha / 2) + normal.inv_cdf(POWER)) * standard_error
        sensitivity = Sensitivity(detectable, detectable / math.sqrt(2), None)
        return Difference(self.difference, interval, p, RANDOMISATION, sensitivity)


def judge(
    baseline: Runs,
    system: Runs,
    formula: Formula,
    *,
    units: NDArray[np.intp] | None = None,
    are_blocks: bool = False,
    alpha: float = 0.05,
    comparisons: int = 1,
    trials: int | None = 10_000,
    seed: int = 12345,
) -> Difference:
    """Test one system against the baseline.

    units: the number of each sentence's document or block; None tests by sentence.
    are_blocks: the units are blocks. Their number is our choice, so it does not bound how small p can be.
    comparisons: how many systems are tested in all, which bears only on the sensitivity.
    trials: of the randomisation test, which one run a side gets; None gives it the t test too.
    """
    smallest_p = _smallest_p(baseline, system)
    sizes = np.ones(baseline.counts.shape[1])
    if units is not None:
        sizes = np.unique(units, return_counts=True)[1].astype(float)
        baseline = baseline.summed_by(units)
        system = system.summed_by(units)
        smallest_by_unit = _smallest_p(baseline, system)
        if not are_blocks or smallest_by_unit > alpha:
            smallest_p = smallest_by_unit
    difference = system.mean_score(formula) - baseline.mean_score(formula)
    if abs(difference) <= TIE:
        difference = 0.0
    test = _PairedTest(baseline, system, sizes, formula, difference, smallest_p, alpha, alpha / comparisons)
    if trials is None or len(baseline.counts) > 1 or len(system.counts) > 1:
        return test.t_test()
    return test.randomisation_test(trials, seed, has_t_tail=are_blocks)


def holm(p_values: Sequence[float]) -> list[float]:
    """Apply Holm's step-down adjustment, and return the p-values in the order given."""
    adjusted = [1.0] * len(p_values)
    highest = 0.0
    ascending = sorted(range(len(p_values)), key=p_values.__getitem__)
    for rank, index in enumerate(ascending):
        remaining = len(p_values) - rank
        highest = max(highest, min(remaining * p_values[index], 1.0))
        adjusted[index] = highest
    return adjusted
