"""What a comparison found."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mtfeat import __version__
from mtfeat.errors import InputError
from mtfeat.metrics.base import Array, Metric
from mtfeat.metrics.bleu import length_ratio
from mtfeat.significance.ranking import Rank
from mtfeat.significance.settings import CompareSettings
from mtfeat.significance.verdict import Difference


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
    outputs: list[list[str]] = field(repr=False)  # run x sentence, as scored
    counts: Mapping[str, Array] = field(repr=False, compare=False)  # by metric: run x sentence x statistic
    against: str | None  # the system that it is tested against; None for the baseline
    scores: Mapping[str, Score] = field(default_factory=dict)
    copies: Mapping[int, int] = field(default_factory=dict)  # each copied run's original, counted from 0
    identical: bool = False  # its outputs are those of the system that it is tested against

    @property
    def bleu(self) -> float:
        return self.scores["bleu"].mean

    @property
    def bleu_counts(self) -> Array:
        return self.counts["bleu"]

    @property
    def length_ratio(self) -> float:
        return float(length_ratio(self.bleu_counts.sum(axis=1)).mean())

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
    units: NDArray[np.intp] | None = field(default=None, repr=False, compare=False)  # see `Runs.of`
    by_document: bool = False
    purpose: Literal["test", "pooled", "select", "tuned"] = "test"
    lost_gains: tuple[str, ...] = ()  # on the set that was tuned on: warnings of gains that are only there
    ranking: tuple[Rank, ...] = ()  # the best first

    @property
    def baseline(self) -> ScoredSystem:
        return self.systems[0]

    @property
    def metric(self) -> Metric:
        return self.metrics[0]

    @property
    def sentences(self) -> int:
        return len(self.baseline.outputs[0])

    @property
    def documents(self) -> int | None:
        """The number of units, where these are documents."""
        return len(np.unique(self.units)) if self.by_document and self.units is not None else None

    @property
    def has_text(self) -> bool:
        """False where the scores were given."""
        return "bleu" in self.baseline.counts

    @property
    def scored(self) -> NDArray[np.bool_]:
        """For each run of each system, the sentences that have a score."""
        return self.metric.scored(np.concatenate([each.counts[self.metric.name] for each in self.systems]))

    @property
    def is_paired(self) -> bool:
        """Whether all means are over the same sentences."""
        return bool((self.scored == self.scored[0]).all())

    @property
    def has_controls(self) -> bool:
        return any(system.against != self.baseline.name for system in self.systems[1:])

    def control(self, system: ScoredSystem) -> ScoredSystem:
        """What `system` is tested against."""
        return next((each for each in self.systems if each.name == system.against), self.baseline)

    def score(self, system: ScoredSystem) -> Score:
        return system.scores[self.metric.name]

    def outcome(self, system: ScoredSystem) -> str:
        """One of baseline, identical, better, worse, equivalent, inconclusive and tuned (no verdict)."""
        score = self.score(system)
        if score.difference is None:
            return "baseline"
        if self.purpose == "tuned":
            return "tuned"
        if score.significant:
            return "better" if (score.difference.value > 0) == self.metric.higher_is_better else "worse"
        if system.identical:
            return "identical"
        return "equivalent" if score.difference.is_within(self.settings.margin) else "inconclusive"

    @property
    def signature(self) -> str:
        """sacrebleu's signature of the deciding metric, then the settings of the test."""
        settings = self.settings
        test = f"alpha:{settings.alpha:g}|adjust:holm|trials:{settings.trials}|seed:{settings.seed}"
        test += "|unit:document" * self.by_document + (
            f"|margin:{settings.margin:g}" if settings.margin else ""
        )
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


def gets_advice(comparison: Comparison, among: Iterable[Comparison]) -> bool:
    """Where test sets are pooled, the pool speaks for them."""
    return comparison.purpose != "test" or all(each.purpose != "pooled" for each in among)
