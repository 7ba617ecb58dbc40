"""Compare systems, each with one or more tuning runs, against a baseline."""

from __future__ import annotations

import logging
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from mtfeat.comparison import resampling, texts
from mtfeat.comparison.results import Comparison, Score, ScoredSystem
from mtfeat.comparison.settings import CompareSettings
from mtfeat.comparison.verdict import Runs, holm, judge
from mtfeat.errors import InputError
from mtfeat.metrics.base import Array, Formula, Metric
from mtfeat.metrics.bleu import length_ratio
from mtfeat.text.prepare import restore_lines
from mtfeat.textio import StrPath

_log = logging.getLogger(__name__)


def _paths(files: StrPath | Sequence[StrPath], owner: str) -> tuple[str, ...]:
    paths = [files] if isinstance(files, str | os.PathLike) else files
    if not paths:
        raise InputError(f"there is no file for {owner}. Give at least one.")
    return tuple(os.fspath(path) for path in paths)


def _words(output: Sequence[str]) -> tuple[str, ...]:
    """An output without the spacing that no metric sees."""
    return tuple(" ".join(line.split()) for line in output)


def _copies(runs: list[tuple[str, ...]]) -> dict[int, int]:
    return {index: runs.index(run) for index, run in enumerate(runs) if runs.index(run) != index}


def _literature(
    counts: Sequence[Array], scores: Sequence[Score], formula: Formula, settings: CompareSettings
) -> list[dict[str, float | None]]:
    """For each system, the figures of the tests in `settings.also`."""
    trials, seed = settings.trials, settings.seed
    resampled = {"bootstrap", "pooled"} & set(settings.also)
    samples = resampling.bootstrap_scores(counts, formula, trials, seed) if resampled else []
    figures: list[dict[str, float | None]] = [{} for _ in counts]
    for index, (row, score) in enumerate(zip(figures, scores, strict=True)):
        pair = (counts[0], counts[index], formula, trials, seed)
        if "bootstrap" in settings.also:
            low, high = np.quantile(samples[index].mean(axis=1), [0.025, 0.975])
            row["ci_bootstrap"] = float(high - low) / 2
            gain = score.mean - scores[0].mean
            row["p_bootstrap"] = (
                resampling.bootstrap_test(samples[0], samples[index], gain) if index else None
            )
        if "ar" in settings.also:
            row["p_ar"] = resampling.randomisation_test(*pair) if index else None
        if "pooled" in settings.also:
            row["s_sel"] = float(samples[index].std(axis=0).mean())
            row["s_opt"] = float(np.std(score.runs, ddof=1)) if len(score.runs) > 1 else None
            row["p_pooled"] = resampling.pooled_test(*pair) if index else None
    return figures


def _describe(counts: Array, runs: Runs, formula: Formula) -> Score:
    scores = formula(counts.sum(axis=1))
    sd = float(formula(runs.counts.sum(axis=1)).std(ddof=1)) if len(runs.counts) > 1 else None
    return Score(tuple(scores.tolist()), float(scores.mean()), sd)


def _score_systems(
    counts: Sequence[Array], copies: Sequence[Mapping[int, int]], formula: Formula, settings: CompareSettings
) -> list[Score]:
    runs = [Runs.of(*pair) for pair in zip(counts, copies, strict=True)]
    scores = [_describe(*pair, formula) for pair in zip(counts, runs, strict=True)]
    alpha, trials, seed = settings.alpha, settings.trials, settings.seed
    differences = [
        judge(runs[0], other, formula, alpha=alpha, comparisons=len(runs) - 1, trials=trials, seed=seed)
        for other in runs[1:]
    ]
    for index, p in enumerate(holm([difference.p for difference in differences])):
        scores[index + 1] = replace(
            scores[index + 1], difference=differences[index], p_adjusted=p, significant=p <= alpha
        )
    figures = _literature(counts, scores, formula, settings)
    return [replace(score, literature=row) for score, row in zip(scores, figures, strict=True)]


def _copy_warning(system: ScoredSystem) -> str | None:
    if not system.copies:
        return None
    copies = ", ".join(
        f"run {copy + 1} ({Path(system.files[copy]).name}) is a copy of run {original + 1}"
        for copy, original in system.copies.items()
    )
    return (
        f"{system.name}: {copies}. Equal outputs are no further evidence, so the test counts "
        f"{system.distinct_runs} of its {len(system.files)} runs."
    )


def _measure(
    files: Mapping[str, tuple[str, ...]],
    outputs: Mapping[str, list[str]],
    metrics: Sequence[Metric],
    counts: Mapping[str, Array],
    settings: CompareSettings,
) -> list[ScoredSystem]:
    """`counts` has a row for each of `outputs`."""
    rows = [[list(outputs).index(path) for path in paths] for paths in files.values()]
    wordings = [[_words(outputs[path]) for path in paths] for paths in files.values()]
    copies = list(map(_copies, wordings))
    by_metric = {name: [table[row] for row in rows] for name, table in counts.items()}
    scores = {
        metric.name: _score_systems(by_metric[metric.name], copies, metric.formula, settings)
        for metric in metrics
    }
    return [
        ScoredSystem(
            name=name,
            files=paths,
            scores={metric: column[index] for metric, column in scores.items()},
            length_ratio=float(length_ratio(by_metric["bleu"][index].sum(axis=1)).mean()),
            copies=copies[index],
            identical=index > 0 and _same_mixture(wordings[0], wordings[index]),
            outputs=[outputs[path] for path in paths],
            bleu_counts=by_metric["bleu"][index],
        )
        for index, (name, paths) in enumerate(files.items())
    ]


def _same_mixture(first: list[tuple[str, ...]], second: list[tuple[str, ...]]) -> bool:
    """The same outputs in the same proportions, in any order."""
    return sorted(first * len(second)) == sorted(second * len(first))


def compare(
    systems: Mapping[str, Sequence[StrPath]],
    references: Sequence[StrPath],
    settings: CompareSettings | None = None,
    *,
    jobs: int | None = None,
) -> Comparison:
    """Score each system's files, its tuning runs, and test every system against the first."""
    settings = settings or CompareSettings()
    if not systems:
        raise InputError("there is no system to score. Give at least one.")
    files = {name: _paths(paths, f"the system '{name}'") for name, paths in systems.items()}
    reference_files = _paths(references, "the references")
    metrics = settings.create_metrics(len(reference_files))
    output_files = [path for paths in files.values() for path in paths]
    lines = texts.read_parallel([*reference_files, *output_files])
    outputs = {path: lines[path] for path in output_files}
    if settings.detokenize:
        outputs = {path: list(restore_lines(output, settings.detokenize)) for path, output in outputs.items()}
    wanted = [lines[path] for path in reference_files]
    counts = {metric.name: metric.count_texts(list(outputs.values()), wanted, jobs) for metric in metrics}
    measured = _measure(files, outputs, metrics, counts, settings)
    found = [
        texts.style_warning(outputs, wanted[0], settings.lowercase),
        texts.blank_warning({path: lines[path] for path in reference_files}, outputs[output_files[0]]),
        *map(_copy_warning, measured),
    ]
    warnings = tuple(filter(None, found))
    for warning in warnings:
        _log.warning("%s", warning)
    return Comparison(tuple(measured), metrics, settings, reference_files, wanted, warnings)
