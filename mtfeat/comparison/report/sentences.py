"""The data of the report's sentence browser."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from mtfeat.comparison.details import SourceSentence
from mtfeat.comparison.results import Comparison, ScoredSystem
from mtfeat.metrics.bleu import sentence_bleu
from mtfeat.text.escapes import unescape

MAX_SENTENCES = 5000  # of each set, to keep the file small enough to send


def _median_run(system: ScoredSystem) -> int:
    scores = system.scores["bleu"].runs
    return sorted(range(len(scores)), key=scores.__getitem__)[(len(scores) - 1) // 2]


def browser_data(name: str, comparison: Comparison, sources: Sequence[SourceSentence]) -> dict[str, Any]:
    """Each system's median run. Of a very large set, the sentences whose score moved most."""
    systems = comparison.systems
    runs = [_median_run(system) for system in systems]
    scores = sentence_bleu(np.stack([each.bleu_counts[run] for each, run in zip(systems, runs, strict=True)]))
    moved = np.abs(scores - scores[0]).max(axis=0)
    sentences = []
    for index in sorted(np.argsort(-moved, kind="stable")[:MAX_SENTENCES].tolist()):
        outputs = [system.outputs[run][index] for system, run in zip(systems, runs, strict=True)]
        texts = list(dict.fromkeys(outputs))
        sentence = {
            "line": index + 1,
            "references": [unescape(reference[index]) for reference in comparison.references],
            "texts": list(map(unescape, texts)),
            "outputs": list(map(texts.index, outputs)),
            "bleu": scores[:, index].round(1).tolist(),
        }
        if sources:
            sentence["source"] = list(map(unescape, sources[index].words))
            sentence["phrases"] = [list(map(int, phrase.span)) for phrase in sources[index].phrases]
        sentences.append(sentence)
    return {"name": name, "total": comparison.sentences, "sentences": sentences}
