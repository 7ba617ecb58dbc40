"""What a comparison found."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from mtfeat import __version__
from mtfeat.comparison.settings import CompareSettings
from mtfeat.comparison.verdict import Difference
from mtfeat.errors import InputError
from mtfeat.metrics.base import Array, Metric


@dataclass(frozen=True)
class Score:
    """One system by one metric. The baseline has no difference."""

    runs: tuple[float, ...]
    mean: float
    sd: float | None  # over the runs that differ; None with only one
    difference: Difference | None = None
    p_adjusted: float | None = None
    significant: bool = False
    literature: Mapping[str, float | None] = field(default_factory=dict)  # p_ar, s_sel and the like


@dataclass(frozen=True)
class ScoredSystem:
    name: str
    files: tuple[str, ...]
    scores: Mapping[str, Score]
    length_ratio: float
    copies: Mapping[int, int]  # from each copied run to the first like it, counted from 0
    identical: bool  # its outputs are the baseline's
    outputs: list[list[str]] = field(repr=False)  # run x sentence, as scored
    bleu_counts: Array = field(repr=False, compare=False)  # run x sentence x statistic

    @property
    def bleu(self) -> float:
        return self.scores["bleu"].mean

    @property
    def distinct_runs(self) -> int:
        return len(self.files) - len(self.copies)


@dataclass(frozen=True)
class Comparison:
    """Systems on one test set. The first system is the baseline, and the first metric decides."""

    systems: tuple[ScoredSystem, ...]
    metrics: tuple[Metric, ...]
    settings: CompareSettings
    reference_files: tuple[str, ...]
    references: list[list[str]] = field(repr=False)
    warnings: tuple[str, ...] = ()

    @property
    def baseline(self) -> ScoredSystem:
        return self.systems[0]

    @property
    def metric(self) -> Metric:
        return self.metrics[0]

    @property
    def sentences(self) -> int:
        return len(self.references[0])

    def score(self, system: ScoredSystem) -> Score:
        return system.scores[self.metric.name]

    def outcome(self, system: ScoredSystem) -> str:
        """One of baseline, identical, better, worse and inconclusive."""
        score = self.score(system)
        if score.difference is None:
            return "baseline"
        if score.significant:
            return "better" if (score.difference.value > 0) == self.metric.higher_is_better else "worse"
        return "identical" if system.identical else "inconclusive"

    @property
    def signature(self) -> str:
        """sacrebleu's signature of the deciding metric, then the settings of the test."""
        settings = self.settings
        test = f"alpha:{settings.alpha:g}|adjust:holm|trials:{settings.trials}|seed:{settings.seed}"
        return f"{self.metric.label}|{self.metric.signature}|{test}|mtfeat:{__version__}"


# One comparison, or the same systems on several named sets.
Comparisons: TypeAlias = Comparison | Mapping[str, Comparison]


def by_name(comparisons: Comparisons) -> dict[str, Comparison]:
    """A lone comparison has the empty name."""
    if isinstance(comparisons, Comparison):
        return {"": comparisons}
    shapes = {
        (tuple(system.name for system in each.systems), each.settings.all_metrics, each.settings.also)
        for each in comparisons.values()
    }
    if len(shapes) != 1:
        raise InputError("give one or more comparisons, all of the same systems, metrics and tests.")
    return dict(comparisons)
