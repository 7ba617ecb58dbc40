"""The same systems on several sets: one verdict over the test sets, and none on the dev set."""

from __future__ import annotations

import copy
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mtfeat.report.summary import amount
from mtfeat.significance.judging import judged
from mtfeat.significance.results import Comparison, Score, ScoredSystem


def _pooled_units(parts: Sequence[Comparison]) -> NDArray[np.intp]:
    """Each set keeps its units. A sentence that an earlier set had is no new evidence, and joins that one."""
    units: list[int] = []
    earlier: dict[str, int] = {}
    for part in parts:
        own = (np.arange(part.sentences) if part.units is None else part.units) + len(units)
        rows = list(zip(part.baseline.outputs[0], own.tolist(), strict=True))
        units += [earlier.get(output, unit) for output, unit in rows]
        earlier = dict(rows) | earlier
    return np.array(units)


def _joined(systems: Sequence[ScoredSystem]) -> ScoredSystem:
    first = systems[0]
    return replace(
        first,
        files=tuple(map(" + ".join, zip(*(each.files for each in systems), strict=True))),
        outputs=[[line for each in systems for line in each.outputs[run]] for run in range(len(first.files))],
        counts={
            name: np.concatenate([each.counts[name] for each in systems], axis=1) for name in first.counts
        },
    )


def pool(parts: Sequence[Comparison]) -> Comparison:
    """The sets as one. Run i of a system must be the same tuning run in each."""
    first = parts[0]
    metrics = tuple(map(copy.copy, first.metrics))
    if len({len(part.references) for part in parts}) > 1:
        for metric in metrics:
            metric.signature = re.sub(r"nrefs:\d+", "nrefs:var", metric.signature)
    pooled = Comparison(
        tuple(map(_joined, zip(*(part.systems for part in parts), strict=True))),
        metrics,
        first.settings,
        tuple(file for part in parts for file in part.reference_files),
        [[line for part in parts for line in part.references[0]]],
        units=_pooled_units(parts),
        by_document=all(part.by_document for part in parts),
        purpose="pooled",
    )
    return judged(pooled)


def _lost_gain(dev: Comparison, held_out: Comparison, index: int) -> str | None:
    """A gain on dev that is beyond chance, or beyond the held-out interval, and is mostly gone there."""
    system, metric = held_out.systems[index], dev.metric
    score = dev.score(dev.systems[index])
    before, after = score.difference, held_out.score(system).difference
    if before is None or after is None or held_out.outcome(system) == "better":
        return None
    sign = 1 if metric.higher_is_better else -1
    gain = sign * before.value
    excluded = after.interval is not None and gain > max(sign * end for end in after.interval)
    if gain <= 0 or sign * after.value > gain / 2 or not (score.significant or excluded):
        return None
    return (
        f"{system.name}: its {amount(before.value, metric)} on the dev set does not carry over "
        f"({amount(after.value, metric)} on held-out sentences). Tune fewer weights, or on more sentences."
    )


def _untested(score: Score) -> Score:
    difference = score.difference and replace(
        score.difference, interval=None, p=None, test=None, sensitivity=None
    )
    literature = {key: None if key.startswith("p_") else value for key, value in score.literature.items()}
    return Score(score.runs, score.mean, score.sd, difference, literature=literature)


def as_tuned(dev: Comparison, held_out: Comparison) -> Comparison:
    """The dev set's scores without their tests: the weights were fitted to it, so more weights always win."""
    lost = tuple(filter(None, (_lost_gain(dev, held_out, index) for index in range(len(dev.systems)))))
    systems = tuple(
        replace(system, scores={name: _untested(score) for name, score in system.scores.items()})
        for system in dev.systems
    )
    return replace(
        dev, systems=systems, purpose="tuned", ranking=(), lost_gains=lost, warnings=dev.warnings + lost
    )


def overlap_warnings(
    dev: Sequence[str], select: Sequence[str], name: str, held_out: Sequence[str]
) -> list[str]:
    """Of a set that shares references with the dev set or the select set."""
    biases = {"dev": (dev, "whatever has more weights"), "select": (select, "whatever was chosen there")}
    return [
        f"{name}: {shared:,} of its {len(held_out):,} sentences are also in the {seen} set, so its verdict "
        f"favours {bias}. Test on other sentences."
        for seen, (lines, bias) in biases.items()
        if 4 * (shared := sum(map(set(lines).__contains__, held_out))) > len(held_out)
    ]
