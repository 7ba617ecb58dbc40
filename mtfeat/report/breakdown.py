"""BLEU on parts of the test set: by sentence length, and by whether the source has a likely idiom."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mtfeat.metrics.bleu import REFERENCE_LENGTH
from mtfeat.report.details import SourceSentence
from mtfeat.significance.results import Comparison
from mtfeat.significance.scoring import judge_pair

_BUCKET_WORDS = 10
_LONGEST = (10, 20, 30, 40)  # the most words in each bucket but the last


@dataclass(frozen=True)
class Cell:
    """A system's BLEU on a part, and its difference from its control with the interval's half-width."""

    bleu: float
    difference: float | None = None
    half_width: float | None = None  # on the side of zero, since the interval need not be symmetric

    @property
    def outcome(self) -> str:
        if self.difference is None or self.half_width is None or abs(self.difference) <= self.half_width:
            return ""
        return "better" if self.difference > 0 else "worse"


@dataclass(frozen=True)
class Part:
    """A part of the test set."""

    label: str
    sentences: int
    cells: list[Cell]  # one for each system


def _cells(comparison: Comparison, chosen: NDArray[np.bool_]) -> list[Cell]:
    metric = next(metric for metric in comparison.metrics if metric.name == "bleu")
    cells = []
    for system in comparison.systems:
        totals_by_run = system.bleu_counts[:, chosen].sum(axis=1)
        bleu = float(metric.formula(totals_by_run).mean())
        if system.against is None:
            cells.append(Cell(bleu))
            continue
        difference = judge_pair(comparison, metric, (comparison.control(system), system), chosen)
        half_width = None
        if difference.interval:
            low, high = difference.interval
            half_width = difference.value - low if difference.value > 0 else high - difference.value
        cells.append(Cell(bleu, difference.value, half_width))
    return cells


def _parts(comparison: Comparison, groups: Mapping[str, NDArray[np.bool_]]) -> list[Part]:
    return [
        Part(label, int(chosen.sum()), _cells(comparison, chosen))
        for label, chosen in groups.items()
        if chosen.any()
    ]


def by_length(comparison: Comparison) -> list[Part]:
    """Divide the set by the reference's length in BLEU's tokens."""
    lengths = comparison.baseline.bleu_counts[0, :, REFERENCE_LENGTH]  # by the first run's counts
    buckets = np.searchsorted(_LONGEST, lengths)
    labels = [f"{longest - _BUCKET_WORDS + 1}–{longest}" for longest in _LONGEST]
    labels.append(f"over {_LONGEST[-1]}")
    return _parts(comparison, {label: buckets == index for index, label in enumerate(labels)})


def by_phrase(comparison: Comparison, sources: Sequence[SourceSentence]) -> list[Part]:
    """Divide the set by whether the source has a phrase of low compositionality, if any sentence does."""
    marked = np.array([bool(sentence.phrases) for sentence in sources], bool)
    return _parts(comparison, {"With one": marked, "Without": ~marked}) if marked.any() else []
