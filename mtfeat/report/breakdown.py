"""BLEU on parts of the test set."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mtfeat.report.details import SourceSentence
from mtfeat.significance.judging import judge_pair
from mtfeat.significance.results import Comparison

_LONGEST = (10, 20, 30, 40)  # in each group but the last


@dataclass(frozen=True)
class Cell:
    bleu: float
    difference: float | None = None
    margin: float | None = None

    @property
    def outcome(self) -> str:
        if self.difference is None or self.margin is None or abs(self.difference) <= self.margin:
            return ""
        return "better" if self.difference > 0 else "worse"


@dataclass(frozen=True)
class Part:
    label: str
    sentences: int
    cells: list[Cell]  # one for each system


def _cells(comparison: Comparison, chosen: NDArray[np.bool_]) -> list[Cell]:
    metric = next(metric for metric in comparison.metrics if metric.name == "bleu")
    cells = []
    for system in comparison.systems:
        cell = Cell(float(metric.formula(system.bleu_counts[:, chosen].sum(axis=1)).mean()))
        if system.against is not None:
            found = judge_pair(comparison, metric, (comparison.control(system), system), chosen)
            cell = Cell(cell.bleu, found.value, found.interval[1] - found.value if found.interval else None)
        cells.append(cell)
    return cells


def _parts(comparison: Comparison, groups: Mapping[str, NDArray[np.bool_]]) -> list[Part]:
    return [
        Part(label, int(chosen.sum()), _cells(comparison, chosen))
        for label, chosen in groups.items()
        if chosen.any()
    ]


def by_length(comparison: Comparison) -> list[Part]:
    """Grouped by the reference's length in BLEU's tokens."""
    group = np.searchsorted(_LONGEST, comparison.baseline.bleu_counts[0, :, 1])
    labels = [f"{longest - 9}–{longest}" for longest in _LONGEST] + [f"over {_LONGEST[-1]}"]
    return _parts(comparison, {label: group == index for index, label in enumerate(labels)})


def by_phrase(comparison: Comparison, sources: Sequence[SourceSentence]) -> list[Part]:
    """Empty if no sentence has a low-scoring phrase."""
    marked = np.array([bool(sentence.phrases) for sentence in sources], bool)
    return _parts(comparison, {"With one": marked, "Without": ~marked}) if marked.any() else []
