"""The data of the report's sentence browser."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from mtfeat.comparison.details import SourceSentence
from mtfeat.comparison.results import Comparison, ScoredSystem
from mtfeat.metrics.base import Metric
from mtfeat.text.escapes import unescape

MAX_SENTENCES = 5000  # of each set, to keep the file small enough to send


def sentence_metric(comparison: Comparison) -> Metric:
    """BLEU, or the scores that were given."""
    return next((metric for metric in comparison.metrics if metric.name == "bleu"), comparison.metric)


def median_run(comparison: Comparison, system: ScoredSystem) -> int:
    scores = system.scores[sentence_metric(comparison).name].runs
    return sorted(range(len(scores)), key=scores.__getitem__)[(len(scores) - 1) // 2]


def browser_data(name: str, comparison: Comparison, sources: Sequence[SourceSentence]) -> dict[str, Any]:
    """Each system's median run. Of a very large set, the sentences whose score moved most."""
    systems, metric = comparison.systems, sentence_metric(comparison)
    runs = [median_run(comparison, system) for system in systems]
    counts = [system.counts[metric.name][run] for system, run in zip(systems, runs, strict=True)]
    scores = metric.sentence_scores(np.stack(counts)).round(metric.decimals - 1)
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
        sentences.append(sentence)
    return {"name": name, "total": comparison.sentences, "sentences": sentences}
