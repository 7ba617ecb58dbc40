"""From each sentence's counts to scores, tests and ranks."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mtfeat.errors import InputError
from mtfeat.metrics.base import Array, Metric
from mtfeat.significance import resampling
from mtfeat.significance.ranking import Rank, rank, winners_first
from mtfeat.significance.results import Comparison, Score, ScoredSystem
from mtfeat.significance.settings import MAX_TRIALS
from mtfeat.significance.verdict import Difference, Runs, holm, judge


def _scored_in_all(metric: Metric, *systems: ScoredSystem) -> NDArray[np.bool_]:
    """The sentences that have a score in every run of these systems."""
    shared = metric.scored(np.concatenate([system.counts[metric.name] for system in systems])).all(axis=0)
    if not shared.any():
        names = " and ".join(system.name for system in systems)
        raise InputError(
            f"no sentence has a score in every file of {names}. Score the same sentences in each."
        )
    return np.asarray(shared)


def judge_pair(
    comparison: Comparison,
    metric: Metric,
    pair: Sequence[ScoredSystem],
    chosen: NDArray[np.bool_] | None = None,
    tests: int = 1,
) -> Difference:
    """The second system less the first, on the `chosen` sentences. `tests` is how many are made in all."""
    settings = comparison.settings
    chosen = _scored_in_all(metric, *pair) if chosen is None else chosen
    units = None if comparison.units is None else comparison.units[chosen]
    before, after = (Runs.of(each.counts[metric.name][:, chosen], each.copies, units) for each in pair)
    alpha, trials, seed = settings.alpha, settings.trials, settings.seed
    return judge(before, after, metric.formula, alpha=alpha, comparisons=tests, trials=trials, seed=seed)


def _literature(comparison: Comparison, metric: Metric, system: ScoredSystem) -> dict[str, float | None]:
    """The figures of the tests in `settings.also`. As in the literature, the sentence is their unit."""
    also, trials, seed = comparison.settings.also, comparison.settings.trials, comparison.settings.seed
    pair, formula, tested = (comparison.control(system), system), metric.formula, system.against is not None
    shared = _scored_in_all(metric, *pair)
    before, after = (each.counts[metric.name][:, shared] for each in pair)
    figures: dict[str, float | None] = {}
    samples: list[Array] = []
    if {"bootstrap", "pooled"} & set(also):
        samples = resampling.bootstrap_scores([before, after], formula, trials, seed)
    scores = formula(after.sum(axis=1))
    if "bootstrap" in also:
        low, high = np.quantile(samples[1].mean(axis=1), [0.025, 0.975])
        figures["ci_bootstrap"] = float(high - low) / 2
        gain = float(scores.mean() - formula(before.sum(axis=1)).mean())
        figures["p_bootstrap"] = resampling.bootstrap_test(samples[0], samples[1], gain) if tested else None
    if "ar" in also:
        figures["p_ar"] = (
            resampling.randomisation_test(before, after, formula, trials, seed) if tested else None
        )
    if "pooled" in also:
        figures["s_sel"] = float(samples[1].std(axis=0).mean())
        figures["s_opt"] = float(scores.std(ddof=1)) if len(scores) > 1 else None
        figures["p_pooled"] = resampling.pooled_test(before, after, formula, trials, seed) if tested else None
    return figures


def _describe(comparison: Comparison, metric: Metric, system: ScoredSystem) -> Score:
    scores = metric.formula(system.counts[metric.name].sum(axis=1))
    distinct = np.delete(scores, list(system.copies))
    sd = float(distinct.std(ddof=1)) if len(distinct) > 1 else None
    literature = _literature(comparison, metric, system) if comparison.settings.also else {}
    return Score(tuple(scores.tolist()), float(scores.mean()), sd, literature=literature)


def _adjusted(differences: Sequence[Difference]) -> list[float]:
    return holm([1.0 if each.p is None else each.p for each in differences])


def _scores(comparison: Comparison, metric: Metric) -> list[Score]:
    scores = [_describe(comparison, metric, system) for system in comparison.systems]
    pairs = [(comparison.control(system), system) for system in comparison.systems[1:]]
    differences = [judge_pair(comparison, metric, pair, tests=len(pairs)) for pair in pairs]
    for index, p in enumerate(_adjusted(differences)):
        significant = p <= comparison.settings.alpha
        scores[index + 1] = replace(
            scores[index + 1], difference=differences[index], p_adjusted=p, significant=significant
        )
    return scores


def _ranking(comparison: Comparison) -> tuple[Rank, ...]:
    """Every pair is tested, with Holm's correction for them all."""
    metric, settings = comparison.metric, comparison.settings
    sign = 1 if metric.higher_is_better else -1
    systems = sorted(comparison.systems, key=lambda system: -sign * comparison.score(system).mean)
    pairs = list(itertools.combinations(systems, 2))
    # The smallest p that the trials can give must lie well under Holm's strictest level.
    trials = min(max(settings.trials, math.ceil(10 * len(pairs) / settings.alpha)), MAX_TRIALS)
    finer = replace(comparison, settings=replace(settings, trials=trials))
    differences = [judge_pair(finer, metric, pair) for pair in pairs]
    wins = {
        (second.name, first.name) if sign * difference.value > 0 else (first.name, second.name)
        for (first, second), difference, p in zip(pairs, differences, _adjusted(differences), strict=True)
        if p <= settings.alpha
    }
    names = [system.name for system in systems]
    if not comparison.is_paired:  # a mean over easier sentences is no better, so the differences decide
        leads = dict.fromkeys(names, 0.0)
        for (first, second), difference in zip(pairs, differences, strict=True):
            leads[first.name] -= sign * difference.value
            leads[second.name] += sign * difference.value
        names = winners_first(sorted(names, key=lambda name: -leads[name]), wins)
    return rank(names, wins)


def _wordings(system: ScoredSystem) -> list[tuple[str, ...]]:
    """Each run's output, without the spacing that no metric sees."""
    return [tuple(" ".join(line.split()) for line in output) for output in system.outputs]


def _with_copies(comparison: Comparison) -> Comparison:
    wordings = {system.name: _wordings(system) for system in comparison.systems}
    systems = []
    for system in comparison.systems:
        runs, others = wordings[system.name], wordings[comparison.control(system).name]
        copies = {index: runs.index(run) for index, run in enumerate(runs) if runs.index(run) != index}
        same_mixture = sorted(runs * len(others)) == sorted(others * len(runs))
        systems.append(replace(system, copies=copies, identical=system.against is not None and same_mixture))
    return replace(comparison, systems=tuple(systems))


def judged(comparison: Comparison) -> Comparison:
    """Fill in what follows from the systems' outputs and counts."""
    comparison = _with_copies(comparison)
    scores = {metric.name: _scores(comparison, metric) for metric in comparison.metrics}
    systems = tuple(
        replace(system, scores={name: column[index] for name, column in scores.items()})
        for index, system in enumerate(comparison.systems)
    )
    comparison = replace(comparison, systems=systems)
    return replace(comparison, ranking=_ranking(comparison)) if comparison.settings.rank else comparison
