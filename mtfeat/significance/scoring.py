"""From each sentence's counts to the systems' scores, tests and ranks."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mtfeat.errors import InputError
from mtfeat.metrics.base import Array, Metric
from mtfeat.significance import resampling
from mtfeat.significance.blocks import MIN_BLOCKS, consecutive_blocks
from mtfeat.significance.ranking import Rank, rank, winners_first
from mtfeat.significance.results import Comparison, Score, ScoredSystem
from mtfeat.significance.verdict import Difference, Runs, holm, judge

Mask: TypeAlias = NDArray[np.bool_]  # true for the sentences that are meant
Pair: TypeAlias = tuple[ScoredSystem, ScoredSystem]  # the control, and the system that is tested


def scored_in_both(metric: Metric, pair: Pair) -> Mask:
    """Return the sentences that have a score in every run of two systems."""
    counts = np.concatenate([system.counts[metric.name] for system in pair])
    return np.asarray(metric.scored(counts).all(axis=0))


def _paired_sentences(metric: Metric, pair: Pair) -> Mask:
    shared = scored_in_both(metric, pair)
    if not shared.any():
        raise InputError(
            f"no sentence has a score in every file of {pair[0].name} and {pair[1].name}. "
            "Score the same sentences in each."
        )
    return shared


def units_of(comparison: Comparison, chosen: Mask) -> NDArray[np.intp] | None:
    """Return the units of the chosen sentences. If they lie in too few blocks, they get their own."""
    if comparison.units is None:
        return None
    units = comparison.units[chosen]
    if comparison.unit == "block" and not chosen.all() and len(np.unique(units)) < MIN_BLOCKS:
        return consecutive_blocks(len(units))
    return units


def judge_pair(
    comparison: Comparison,
    metric: Metric,
    pair: Pair,
    chosen: Mask | None = None,
    *,
    comparisons: int = 1,
    t_test: bool = False,
) -> Difference:
    """Test the second system against the first, on the `chosen` sentences or on all that both have.

    comparisons: how many systems are tested in all.
    t_test: use the t test even for one run a side.
    """
    settings = comparison.settings
    if chosen is None:
        chosen = _paired_sentences(metric, pair)
    control, system = (Runs.of(each.counts[metric.name][:, chosen], each.copies) for each in pair)
    return judge(
        control,
        system,
        metric.formula,
        units=units_of(comparison, chosen),
        are_blocks=comparison.unit == "block",
        alpha=settings.alpha,
        comparisons=comparisons,
        trials=None if t_test else settings.trials,
        seed=settings.seed,
    )


def _literature(comparison: Comparison, metric: Metric, system: ScoredSystem) -> dict[str, float | None]:
    """Return the figures of the tests in `settings.also`. As published, their unit is the sentence.

    ci_bootstrap: half the width of the system's own 95% interval.
    p_bootstrap, p_ar: sacrebleu's --paired-bs and --paired-ar, on the mean over runs.
    s_sel: MultEval's deviation due to the selection of sentences: a run's, by the bootstrap, averaged.
    s_opt: its deviation due to the optimiser, which is that over the runs.
    p_pooled: its test, which swaps outputs within each run and sentence.
    """
    settings = comparison.settings
    control = comparison.control(system)
    shared = _paired_sentences(metric, (control, system))
    before = control.counts[metric.name][:, shared]
    after = system.counts[metric.name][:, shared]
    arguments = (metric.formula, settings.trials, settings.seed)
    is_tested = system.against is not None
    scores = metric.formula(after.sum(axis=1))
    samples: list[Array] = []
    if "bootstrap" in settings.also or "pooled" in settings.also:
        samples = resampling.bootstrap_scores([before, after], *arguments)
    figures: dict[str, float | None] = {}
    if "bootstrap" in settings.also:
        low, high = np.quantile(samples[1].mean(axis=1), [0.025, 0.975])
        gain = float(scores.mean() - metric.formula(before.sum(axis=1)).mean())
        figures["ci_bootstrap"] = float(high - low) / 2
        figures["p_bootstrap"] = (
            resampling.bootstrap_test(samples[0], samples[1], gain) if is_tested else None
        )
    if "ar" in settings.also:
        figures["p_ar"] = resampling.randomisation_test(before, after, *arguments) if is_tested else None
    if "pooled" in settings.also:
        figures["s_sel"] = float(samples[1].std(axis=0).mean())
        figures["s_opt"] = float(scores.std(ddof=1)) if len(scores) > 1 else None
        figures["p_pooled"] = resampling.pooled_test(before, after, *arguments) if is_tested else None
    return figures


def _own_score(comparison: Comparison, metric: Metric, system: ScoredSystem) -> Score:
    """Return a system's score, without the test behind the verdict."""
    scores = metric.formula(system.counts[metric.name].sum(axis=1))
    distinct = np.delete(scores, list(system.copies))
    sd = float(distinct.std(ddof=1)) if len(distinct) > 1 else None
    literature = _literature(comparison, metric, system) if comparison.settings.also else {}
    return Score(tuple(scores.tolist()), float(scores.mean()), sd, literature=literature)


def _adjusted(differences: Sequence[Difference]) -> list[float]:
    """Return the p-values after Holm's correction."""
    return holm([1.0 if each.p is None else each.p for each in differences])


def _scores(comparison: Comparison, metric: Metric) -> list[Score]:
    """Return every system's score by one metric, tested against its control."""
    pairs = comparison.pairs
    differences = [judge_pair(comparison, metric, pair, comparisons=len(pairs)) for pair in pairs]
    scores = [_own_score(comparison, metric, comparison.baseline)]
    for (_, system), difference, p in zip(pairs, differences, _adjusted(differences), strict=True):
        score = _own_score(comparison, metric, system)
        significant = p <= comparison.settings.alpha
        scores.append(replace(score, difference=difference, p_adjusted=p, significant=significant))
    return scores


def _ranking(comparison: Comparison) -> tuple[Rank, ...]:
    """Test every pair, with Holm's correction for them all.

    The t test is used throughout, since the trials that Holm's level needs grow with the number of pairs.
    """
    metric = comparison.metric
    systems = sorted(
        comparison.systems, key=lambda system: -metric.sign_of_gain * comparison.score(system).mean
    )
    pairs = list(itertools.combinations(systems, 2))
    differences = [judge_pair(comparison, metric, pair, t_test=True) for pair in pairs]
    names = [system.name for system in systems]
    wins = set()
    summed_gains = dict.fromkeys(names, 0.0)
    for (first, second), difference, p in zip(pairs, differences, _adjusted(differences), strict=True):
        gain = metric.sign_of_gain * difference.value
        summed_gains[first.name] -= gain
        summed_gains[second.name] += gain
        if p <= comparison.settings.alpha:
            wins.add((second.name, first.name) if gain > 0 else (first.name, second.name))
    if not comparison.is_paired:  # a mean over easier sentences is no better, so the differences decide
        names.sort(key=lambda name: -summed_gains[name])
        names = winners_first(names, wins)
    return rank(names, wins)


def _without_spacing(output: Sequence[str]) -> tuple[str, ...]:
    """Return a run's output without the spacing that no metric sees."""
    return tuple(" ".join(line.split()) for line in output)


def _with_copies(comparison: Comparison) -> Comparison:
    """Mark the runs that are copies, and the systems whose outputs are their control's."""
    outputs = {system.name: list(map(_without_spacing, system.outputs)) for system in comparison.systems}
    systems = []
    for system in comparison.systems:
        runs = outputs[system.name]
        control_runs = outputs[comparison.control(system).name]
        copies = {}
        for index, run in enumerate(runs):
            original = runs.index(run)
            if original != index:
                copies[index] = original
        # The two may have different numbers of runs, and yet the same outputs in the same shares.
        has_same_shares = sorted(runs * len(control_runs)) == sorted(control_runs * len(runs))
        identical = system.against is not None and has_same_shares
        systems.append(replace(system, copies=copies, identical=identical))
    return replace(comparison, systems=tuple(systems))


def with_scores(comparison: Comparison) -> Comparison:
    """Fill in all that follows from the systems' outputs and counts."""
    comparison = _with_copies(comparison)
    by_metric = {metric.name: _scores(comparison, metric) for metric in comparison.metrics}
    systems = []
    for index, system in enumerate(comparison.systems):
        own = {name: scores[index] for name, scores in by_metric.items()}
        systems.append(replace(system, scores=own))
    comparison = replace(comparison, systems=tuple(systems))
    if comparison.settings.rank:
        comparison = replace(comparison, ranking=_ranking(comparison))
    return comparison
