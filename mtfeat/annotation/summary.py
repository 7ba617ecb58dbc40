"""The summary that `annotate` prints: how many rules got each value, and warnings of useless features."""

from __future__ import annotations

import logging
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mtfeat.annotation.feature import Findings
from mtfeat.rules.table import TableFormat, Warnings

logger = logging.getLogger(__name__)

_SHOWN_COLUMNS = 5  # of a feature's sparse ones
_MAX_UNMATCHED_SHARE = 0.05  # of the rules; more than this suggests the wrong source text
_ROUNDING = 1e-6  # a column counts as constant if it varies by no more than this share of its value


@dataclass
class FeatureSummary:
    """The statistics of one feature over the rules that it has seen."""

    name: str  # of its class
    declared: list[str]  # the written form of each of its `names`
    counts: Counter[str] = field(default_factory=Counter)  # the rules with a value other than 0, by column
    findings: Findings | None = None
    ranges: dict[str, tuple[float, float]] = field(default_factory=dict)  # of the declared columns

    @property
    def sparse_columns(self) -> list[str]:
        """The names that the feature returned without declaring them."""
        return sorted(self.counts.keys() - set(self.declared))

    @property
    def columns(self) -> list[str]:
        return [*self.declared, *self.sparse_columns]

    def merge(self, other: FeatureSummary) -> None:
        self.counts.update(other.counts)
        for name, (low, high) in other.ranges.items():
            known_low, known_high = self.ranges.get(name, (low, high))
            self.ranges[name] = (min(low, known_low), max(high, known_high))
        if self.findings is None:
            self.findings = other.findings
        elif other.findings is not None:
            self.findings.merge(other.findings)

    def lines(self, rules: int) -> list[str]:
        lines = [
            f"{name}: on {self.counts[name]:,} rules ({self.counts[name] / max(rules, 1):.1%})"
            for name in self.declared
        ]
        if names := sorted(self.sparse_columns, key=lambda name: -self.counts[name]):
            lines.append(f"{self.name}: {len(names):,} names, most often {' '.join(names[:_SHOWN_COLUMNS])}")
        if self.findings:
            lines += [f"  {line}" for line in self.findings.lines()]
        return lines


@dataclass
class Summary:
    """What annotating some rules produced. The summaries of parts are combined with `merge`."""

    format: TableFormat
    features: list[FeatureSummary]  # in the order in which the features were given
    rules: int = 0
    sentences: int | None = None  # None for a single table
    unmatched_rules: int = 0  # whose words are not in their sentence
    warnings: Warnings = field(default_factory=Warnings)
    input: Path | None = None  # the new <seg> lines
    config: Path | None = None  # the new moses.ini or cdec.ini
    marked: set[int] = field(default_factory=set)  # for one sentence: the positions of its marked words

    @property
    def columns(self) -> list[list[str]]:
        """For each feature, the names that it wrote."""
        return [feature.columns for feature in self.features]

    def merge(self, other: Summary) -> None:
        self.rules += other.rules
        self.unmatched_rules += other.unmatched_rules
        self.warnings.merge(other.warnings)
        for mine, theirs in zip(self.features, other.features, strict=True):
            mine.merge(theirs)

    def warn(self) -> None:
        if not self.rules:
            logger.warning("no rules were written: the input has none, or none that match the source text.")
        self.warnings.log()
        if self.unmatched_rules > _MAX_UNMATCHED_SHARE * self.rules:
            logger.warning(
                "%s of %s rules do not match their sentence, so they have no context to be scored in. "
                "Check that the source text is the grammars' own, tokenised and cased alike.",
                f"{self.unmatched_rules:,}",
                f"{self.rules:,}",
            )

    def warn_of_constants(self) -> None:
        if self.rules <= 1:
            return
        for feature in self.features:
            for name, (low, high) in feature.ranges.items():
                if high - low <= _ROUNDING * max(abs(low), abs(high)):
                    effect = "only counts the rules" if high else "cannot change a translation"
                    logger.warning("%s is %g on every rule, so it %s. Check the feature.", name, high, effect)
            if not feature.columns:
                logger.warning("%s gave no rule a value. Check the feature.", feature.name)

    def as_json(self) -> dict[str, Any]:
        features = []
        for feature in self.features:
            counts = {name: feature.counts[name] for name in feature.columns}
            findings = feature.findings.as_json() if feature.findings else {}
            features.append({"name": feature.name, "columns": counts, **findings})
        totals = {"rules": self.rules, "sentences": self.sentences, "unmatched_rules": self.unmatched_rules}
        return {"table_format": self.format.value, **totals, "features": features}

    def lines(self) -> list[str]:
        scope = "one table" if self.sentences is None else f"{self.sentences:,} sentences"
        lines = [f"{self.rules:,} rules ({self.format.value}), {scope}"]
        for feature in self.features:
            lines += feature.lines(self.rules)
        outputs = (("Decoder input", self.input), ("Decoder config", self.config))
        return [*lines, *(f"{label}: {path}" for label, path in outputs if path)]
