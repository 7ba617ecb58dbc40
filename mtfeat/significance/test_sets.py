"""Relating the comparisons of an experiment's several sets of sentences.

`pool` gives one verdict over all the test sets. `as_tuned` takes the verdict off the dev set, and warns of
gains that are found only there. `overlap_warnings` finds held-out sentences that are not really held out.
"""

from __future__ import annotations

import copy
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mtfeat.significance.results import Comparison, Score, ScoredSystem
from mtfeat.significance.scoring import with_scores
from mtfeat.significance.wording import amount

_MAX_OVERLAP = 0.25  # the share of a set's sentences that another set may have without a warning


def _pooled_units(parts: Sequence[Comparison]) -> NDArray[np.intp]:
    """Number the documents or blocks of all the sets, and return each sentence's number.

    A sentence that an earlier set had is no new evidence, so it takes its number from there. It is recognised
    by the baseline's translation.
    """
    units: list[int] = []
    earlier: dict[str, int] = {}
    for part in parts:
        own_units = np.arange(part.sentences) if part.units is None else part.units
        numbers = (own_units + len(units)).tolist()
        rows = list(zip(part.baseline.outputs[0], numbers, strict=True))
        units += [earlier.get(output, unit) for output, unit in rows]
        earlier = dict(rows) | earlier
    return np.array(units)


def _concatenated(parts: Sequence[ScoredSystem]) -> ScoredSystem:
    """Join one system's outputs on several sets, run by run."""
    first = parts[0]
    files = []
    outputs = []
    for run in range(len(first.files)):
        files.append(" + ".join(part.files[run] for part in parts))
        outputs.append([line for part in parts for line in part.outputs[run]])
    counts = {}
    for metric in first.counts:
        counts[metric] = np.concatenate([part.counts[metric] for part in parts], axis=1)
    return replace(first, files=tuple(files), outputs=outputs, counts=counts)


def pool(parts: Sequence[Comparison]) -> Comparison:
    """Compare the systems on all the sets as one. Run i of a system must be the same tuning run in each."""
    first = parts[0]
    metrics = tuple(map(copy.copy, first.metrics))
    if len({len(part.references) for part in parts}) > 1:
        for metric in metrics:
            metric.signature = re.sub(r"nrefs:\d+", "nrefs:var", metric.signature)
    by_system = zip(*(part.systems for part in parts), strict=True)
    has_one_unit = all(part.unit == first.unit for part in parts)
    reference_files = [file for part in parts for file in part.reference_files]
    first_reference = [line for part in parts for line in part.references[0]]
    pooled = Comparison(
        tuple(map(_concatenated, by_system)),
        metrics,
        first.settings,
        tuple(reference_files),
        [first_reference],
        unit=first.unit if has_one_unit else "block",
        units=_pooled_units(parts),
        purpose="pooled",
        inputs=tuple(each for part in parts for each in part.inputs),
    )
    return with_scores(pooled)


def _lost_gain(dev: Comparison, held_out: Comparison, index: int) -> str | None:
    """Warn of a gain on dev that is significant, or above the held-out interval, and is mostly gone there."""
    system = held_out.systems[index]
    dev_score = dev.score(dev.systems[index])
    on_dev = dev_score.difference
    on_held_out = held_out.score(system).difference
    if on_dev is None or on_held_out is None or held_out.outcome(system) == "better":
        return None
    sign = dev.metric.sign_of_gain
    gain = sign * on_dev.value
    if gain <= 0 or sign * on_held_out.value > gain / 2:
        return None
    interval = on_held_out.interval
    is_above_interval = interval is not None and gain > max(sign * end for end in interval)
    if not dev_score.significant and not is_above_interval:
        return None
    return (
        f"{system.name}: its {amount(on_dev.value, dev.metric)} on the dev set does not carry over "
        f"({amount(on_held_out.value, dev.metric)} on held-out sentences). "
        "Tune fewer weights, or on more sentences."
    )


def _untested(score: Score) -> Score:
    difference = score.difference
    if difference is not None:
        difference = replace(difference, interval=None, p=None, test=None, sensitivity=None)
    literature = {key: None if key.startswith("p_") else value for key, value in score.literature.items()}
    return Score(score.runs, score.mean, score.sd, difference, literature=literature)


def _without_tests(comparison: Comparison) -> Comparison:
    systems = []
    for system in comparison.systems:
        scores = {name: _untested(score) for name, score in system.scores.items()}
        systems.append(replace(system, scores=scores))
    groups = {label: _without_tests(group) for label, group in comparison.groups.items()}
    return replace(comparison, systems=tuple(systems), purpose="tuned", ranking=(), groups=groups)


def as_tuned(dev: Comparison, held_out: Comparison) -> Comparison:
    """Take the tests out of the dev set's scores. The weights were fitted to it, so more weights win."""
    warnings = (_lost_gain(dev, held_out, index) for index in range(len(dev.systems)))
    lost_gains = tuple(filter(None, warnings))
    return replace(_without_tests(dev), lost_gains=lost_gains, warnings=dev.warnings + lost_gains)


def overlap_warnings(
    dev: Sequence[str], select: Sequence[str], name: str, held_out: Sequence[str]
) -> list[str]:
    """Warn of a held-out set that shares references with the dev set or the select set."""
    others = [
        ("dev", set(dev), "whatever has more weights"),
        ("select", set(select), "whatever was chosen there"),
    ]
    warnings = []
    for other, references, favoured in others:
        shared = sum(line in references for line in held_out)
        if shared > _MAX_OVERLAP * len(held_out):
            warnings.append(
                f"{name}: {shared:,} of its {len(held_out):,} sentences are also in the {other} set, so its "
                f"verdict favours {favoured}. Test on other sentences."
            )
    return warnings
