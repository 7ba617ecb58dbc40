"""The data of the report's sentence browser."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from mtfeat.metrics.base import Array, Metric
from mtfeat.report.details import Change, SourceSentence
from mtfeat.significance.results import Comparison, ScoredSystem
from mtfeat.text.escapes import unescape

MAX_SENTENCES = 5000  # of each set, to keep the file small enough to send
MAX_CHANGES = 4000  # pairs of derivations in a report, at about 2 KB each
_MAX_CONTRIBUTIONS = 8


def sentence_metric(comparison: Comparison) -> Metric:
    """BLEU, or the scores that were given."""
    return next((metric for metric in comparison.metrics if metric.name == "bleu"), comparison.metric)


def median_run(comparison: Comparison, system: ScoredSystem) -> int:
    scores = system.scores[sentence_metric(comparison).name].runs
    return sorted(range(len(scores)), key=scores.__getitem__)[(len(scores) - 1) // 2]


def _median_scores(comparison: Comparison, systems: Sequence[ScoredSystem]) -> Array:
    metric = sentence_metric(comparison)
    counts = [system.counts[metric.name][median_run(comparison, system)] for system in systems]
    return metric.sentence_scores(np.stack(counts)).round(metric.decimals - 1)


def most_changed(comparison: Comparison, system: ScoredSystem, count: int) -> list[int]:
    """Lines on which the median run differs from its control's: those whose score moved most."""
    pair = comparison.control(system), system
    old, new = (each.outputs[median_run(comparison, each)] for each in pair)
    before, after = _median_scores(comparison, pair)
    order = np.argsort(-np.abs(after - before), kind="stable").tolist()
    return [line for line in order if old[line] != new[line]][:count]


def _change_data(change: Change) -> dict[str, Any]:
    shown, rest = change.contributions[:_MAX_CONTRIBUTIONS], change.contributions[_MAX_CONTRIBUTIONS:]
    rows: list[list[Any]] = [
        [each.name, *(float(f"{value:.4g}") for value in each[1:]), round(each.gain, 4)] for each in shown
    ]
    if rest:
        rows.append([f"{len(rest)} more", None, None, None, round(sum(each.gain for each in rest), 4)])
    rules = [
        [[*rule[:-1], rule.score and round(rule.score, 4)] for rule in side]
        for side in (change.before, change.after)
    ]
    return {"rules": rules, "contributions": rows}


def browser_data(
    name: str,
    comparison: Comparison,
    sources: Sequence[SourceSentence],
    changes: Mapping[str, Mapping[int, Change]],
) -> dict[str, Any]:
    """Each system's median run. Of a very large set, the sentences whose score moved most."""
    systems = comparison.systems
    runs = [median_run(comparison, system) for system in systems]
    scores, explained = _median_scores(comparison, systems), [changes.get(each.name, {}) for each in systems]
    moved = np.nan_to_num(np.abs(scores - scores[0])).max(axis=0)
    sentences = []
    for index in sorted(np.argsort(-moved, kind="stable")[:MAX_SENTENCES].tolist()):
        outputs = [system.outputs[run][index] for system, run in zip(systems, runs, strict=True)]
        texts = list(dict.fromkeys(outputs))
        sentence = {
            "line": index + 1,
            "references": [unescape(reference[index]) for reference in comparison.references],
            "texts": list(map(unescape, texts)) if comparison.has_text else [],
            "outputs": list(map(texts.index, outputs)),
            "scores": [None if math.isnan(score) else score for score in scores[:, index].tolist()],
        }
        if sources:
            sentence["source"] = list(map(unescape, sources[index].words))
            sentence["phrases"] = [list(map(int, phrase.span)) for phrase in sources[index].phrases]
        if found := {at: _change_data(each[index]) for at, each in enumerate(explained) if index in each}:
            sentence["changes"] = found
        sentences.append(sentence)
    return {"name": name, "total": comparison.sentences, "sentences": sentences}
