"""The result of a comparison: each system's scores, and its tested difference from its control."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mtfeat import __version__
from mtfeat.errors import InputError
from mtfeat.metrics.base import Array, Metric
from mtfeat.metrics.bleu import length_ratio
from mtfeat.significance.ranking import Rank
from mtfeat.significance.settings import CompareSettings, Unit
from mtfeat.significance.verdict import Difference


@dataclass(frozen=True)
class Score:
    """One system's score by one metric. The baseline has no difference."""

    runs: tuple[float, ...]
    mean: float
    sd: float | None  # over the runs that differ; None with only one
    difference: Difference | None = None
    p_adjusted: float | None = None  # by Holm's correction for the number of systems
    significant: bool = False
    # The figures of the tests that `--also` adds, such as "p_ar" for approximate randomisation.
    literature: Mapping[str, float | None] = field(default_factory=dict)


@dataclass(frozen=True)
class ScoredSystem:
    """A system, with the outputs of its tuning runs and their scores."""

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
class HashedInput:
    """An input, with the hash of its lines as read. For a plain file of sentences, that is sha256sum's."""

    role: str  # reference, output, scores, documents or groups
    file: str
    sha256: str

    @classmethod
    def of(cls, role: str, file: str, lines: Iterable[str]) -> HashedInput:
        text = "".join(f"{line}\n" for line in lines)
        return cls(role, file, hashlib.sha256(text.encode(errors="replace")).hexdigest())


@dataclass(frozen=True)
class Comparison:
    """Systems on one test set. The first system is the baseline, and the first metric decides."""

    systems: tuple[ScoredSystem, ...]
    metrics: tuple[Metric, ...]
    settings: CompareSettings
    reference_files: tuple[str, ...]
    references: list[list[str]] = field(repr=False)
    warnings: tuple[str, ...] = ()
    unit: Unit = "sentence"  # what the test takes for one piece of evidence
    # The number of each sentence's document or block. It is None if the unit is the sentence.
    units: NDArray[np.intp] | None = field(default=None, repr=False, compare=False)
    # The set is a test set, all test sets together, the select set, or the dev set.
    purpose: Literal["test", "pooled", "select", "tuned"] = "test"
    lost_gains: tuple[str, ...] = ()  # on the set that was tuned on: warnings of gains that are only there
    tuning_advice: tuple[str, ...] = ()  # from an experiment, which knows how the runs were tuned
    ranking: tuple[Rank, ...] = ()  # the best first
    groups: Mapping[str, Comparison] = field(default_factory=dict, repr=False)  # by the labels of --by
    inputs: tuple[HashedInput, ...] = field(default=(), repr=False)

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
    def unit_count(self) -> int:
        """The number of documents, blocks or sentences that the test counts."""
        return self.sentences if self.units is None else len(np.unique(self.units))

    @property
    def documents(self) -> int | None:
        """The number of documents, if the test is by document."""
        return self.unit_count if self.unit == "document" else None

    @property
    def has_text(self) -> bool:
        """Whether translations were scored here, as against scores that were given."""
        return "bleu" in self.baseline.counts

    @property
    def scored(self) -> NDArray[np.bool_]:
        """The sentences that have a score, with a row for each run of each system."""
        return self.metric.scored(np.concatenate([each.counts[self.metric.name] for each in self.systems]))

    @property
    def is_paired(self) -> bool:
        """Whether all means are over the same sentences."""
        scored = self.scored
        return bool((scored == scored[0]).all())

    @property
    def has_controls(self) -> bool:
        """Whether any system is tested against another than the baseline."""
        return any(system.against != self.baseline.name for system in self.systems[1:])

    @property
    def pairs(self) -> list[tuple[ScoredSystem, ScoredSystem]]:
        """The pairs that are tested, each as (control, system)."""
        return [(self.control(system), system) for system in self.systems[1:]]

    def control(self, system: ScoredSystem) -> ScoredSystem:
        """Return the system that `system` is tested against."""
        return next((each for each in self.systems if each.name == system.against), self.baseline)

    def score(self, system: ScoredSystem) -> Score:
        """Return a system's score by the deciding metric."""
        return system.scores[self.metric.name]

    def outcome(self, system: ScoredSystem, metric: Metric | None = None) -> str:
        """Return baseline, identical, better, worse, equivalent, inconclusive or tuned (no verdict).

        The metric is by default the deciding one, which alone has a margin.
        """
        metric = metric or self.metric
        score = system.scores[metric.name]
        if score.difference is None:
            return "baseline"
        if self.purpose == "tuned":
            return "tuned"
        if score.significant:
            return "better" if metric.sign_of_gain * score.difference.value > 0 else "worse"
        if system.identical:
            return "identical"
        if metric is self.metric and score.difference.is_within(self.settings.margin):
            return "equivalent"
        return "inconclusive"

    def records(self) -> list[dict[str, Any]]:
        """Return a flat record for each system and metric, as `pandas.DataFrame` takes them.

        The whole set comes first, with None for its `group`, and then each group. The other keys are
        `sentences`, `system`, `against`, `runs`, `metric`, `score`, `sd`, `difference`, `low`, `high`, `p`,
        `p_adjusted` and `verdict`, and those of `Score.literature`.
        """
        records = []
        for group, comparison in [(None, self), *self.groups.items()]:
            for system in comparison.systems:
                for metric in comparison.metrics:
                    records.append({"group": group, **comparison._record(system, metric)})
        return records

    def _record(self, system: ScoredSystem, metric: Metric) -> dict[str, Any]:
        score = system.scores[metric.name]
        difference = score.difference
        low, high = difference.interval if difference and difference.interval else (None, None)
        return {
            "sentences": self.sentences,
            "system": system.name,
            "against": system.against,
            "runs": len(system.files),
            "metric": metric.name,
            "score": score.mean,
            "sd": score.sd,
            "difference": difference.value if difference else None,
            "low": low,
            "high": high,
            "p": difference.p if difference else None,
            "p_adjusted": score.p_adjusted,
            "verdict": self.outcome(system, metric),
            **score.literature,
        }

    @property
    def signature(self) -> str:
        """The deciding metric's signature, as sacrebleu writes it, and then the settings of the test."""
        settings = self.settings
        parts = [self.metric.label, self.metric.signature, f"alpha:{settings.alpha:g}", "adjust:holm"]
        parts += [f"trials:{settings.trials}", f"seed:{settings.seed}"]
        if self.unit != "sentence":
            parts.append(f"unit:{self.unit}")
        if settings.margin:
            parts.append(f"margin:{settings.margin:g}")
        parts.append(f"mtfeat:{__version__}")
        return "|".join(parts)


# One comparison, or the same systems on several named sets.
Comparisons: TypeAlias = Comparison | Mapping[str, Comparison]


def by_name(comparisons: Comparisons) -> dict[str, Comparison]:
    """Return the comparisons by the names of their sets. A lone comparison has the empty name."""
    if isinstance(comparisons, Comparison):
        return {"": comparisons}
    shapes = set()
    for each in comparisons.values():
        names = tuple(system.name for system in each.systems)
        shapes.add((names, each.settings.all_metrics, each.settings.also))
    if len(shapes) != 1:
        raise InputError("give one or more comparisons, all of the same systems, metrics and tests.")
    return dict(comparisons)


def gets_advice(comparison: Comparison, among: Iterable[Comparison]) -> bool:
    """Tell whether a set gets advice on what to do next. Where test sets are pooled, only the pool does."""
    return comparison.purpose != "test" or all(each.purpose != "pooled" for each in among)
