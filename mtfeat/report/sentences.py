"""The data of the report's sentence browser, which shows the systems' translations side by side."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from mtfeat.metrics.base import Array, Metric
from mtfeat.report.details import Change, SourceSentence
from mtfeat.report.why import change_data
from mtfeat.significance.results import Comparison, ScoredSystem
from mtfeat.text.escapes import unescape

MAX_SENTENCES = 5000  # of each set, to keep the file small enough to send
MAX_CHANGES = 4000  # pairs of derivations in a report, at about 2 KB each


def sentence_metric(comparison: Comparison) -> Metric:
    """Return the metric that single sentences are shown with: BLEU, or the scores that were given."""
    return next((metric for metric in comparison.metrics if metric.name == "bleu"), comparison.metric)


def median_run(comparison: Comparison, system: ScoredSystem) -> int:
    """Return the index of the run with the median score; of an even number, the lower."""
    scores = system.scores[sentence_metric(comparison).name].runs
    ascending = sorted(range(len(scores)), key=scores.__getitem__)
    return ascending[(len(scores) - 1) // 2]


def _median_scores(comparison: Comparison, systems: Sequence[ScoredSystem]) -> Array:
    """Return the sentence scores of each system's median run, with a row for each system."""
    metric = sentence_metric(comparison)
    counts = [system.counts[metric.name][median_run(comparison, system)] for system in systems]
    return metric.sentence_scores(np.stack(counts)).round(metric.decimals - 1)


def most_changed(comparison: Comparison, system: ScoredSystem, count: int) -> list[int]:
    """Return the lines whose score moved most, of those where the median run differs from its control's."""
    pair = comparison.control(system), system
    old, new = (each.outputs[median_run(comparison, each)] for each in pair)
    before, after = _median_scores(comparison, pair)
    order = np.argsort(-np.abs(after - before), kind="stable").tolist()
    return [line for line in order if old[line] != new[line]][:count]


def _shown(text: str) -> str:
    """Unescape a text, and give each accented letter the one form that the search knows."""
    return unicodedata.normalize("NFC", unescape(text))


def browser_data(
    name: str,
    comparison: Comparison,
    sources: Sequence[SourceSentence],
    changes: Mapping[str, Mapping[int, Change]],
) -> dict[str, Any]:
    """Return each system's median run; of a very large set, only the sentences whose score moved most."""
    systems = comparison.systems
    runs = [median_run(comparison, system) for system in systems]
    scores = _median_scores(comparison, systems)
    explained = [changes.get(system.name, {}) for system in systems]
    distances = np.abs(scores - scores[0])  # from the baseline; NaN where a score is missing
    moved = np.nan_to_num(distances).max(axis=0)
    shown = np.argsort(-moved, kind="stable")[:MAX_SENTENCES]
    sentences = []
    for index in sorted(shown.tolist()):
        outputs = [system.outputs[run][index] for system, run in zip(systems, runs, strict=True)]
        texts = list(dict.fromkeys(outputs))
        sentence = {
            "line": index + 1,
            "references": [_shown(reference[index]) for reference in comparison.references],
            "texts": list(map(_shown, texts)) if comparison.has_text else [],
            "outputs": list(map(texts.index, outputs)),  # each system's, as an index into "texts"
            "scores": [None if math.isnan(score) else score for score in scores[:, index].tolist()],
        }
        if sources:
            sentence["source"] = list(map(_shown, sources[index].words))
            sentence["phrases"] = [list(map(int, phrase.span)) for phrase in sources[index].phrases]
        by_system = {
            number: change_data(each[index]) for number, each in enumerate(explained) if index in each
        }
        if by_system:
            sentence["changes"] = by_system
        sentences.append(sentence)
    return {"name": name, "total": comparison.sentences, "sentences": sentences}
