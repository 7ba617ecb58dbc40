"""What `mtfeat try` reports: for each feature, its gain in expected BLEU, and remarks on it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from mtfeat.tuning.cross_validation import Gain
from mtfeat.tuning.diagnostics import Diagnosis

_RARE = 0.2  # the share of the lists below which a feature seldom varies
_REDUNDANT = 0.95  # the share of its variance above which the other features explain it


@dataclass(frozen=True)
class Trial:
    """The result for one feature. Gains are in points of expected BLEU."""

    name: str
    against: str  # the control that it was added to
    overall: Gain  # on the dev and select sets together
    dev: Gain
    select: Gain | None
    in_rules: float | None  # the share of rule applications with a value; None for a hypothesis feature
    diagnosis: Diagnosis

    @property
    def gain(self) -> float:
        return self.overall.points

    @property
    def interval(self) -> tuple[float, float]:
        return self.overall.interval

    @property
    def promising(self) -> bool:
        """Whether the 95% interval lies above 0, and the select set does not contradict dev."""
        return self.overall.promising and not self._fails_on_select

    @property
    def _fails_on_select(self) -> bool:
        """Whether a gain on dev is clearly absent on the select set."""
        if self.select is None or self.select.promising:
            return False
        dev_lower, _ = self.dev.interval
        _, select_upper = self.select.interval
        return self.dev.promising and select_upper < dev_lower

    @property
    def notes(self) -> list[str]:
        """Remarks on what the figures alone would hide."""
        notes = []
        diagnosis = self.diagnosis
        search_hint = ""
        if self.in_rules is not None:
            search_hint = " If it favours rules that the search drops, only a run can tell."
        if not diagnosis.names:
            notes.append(f"it is 0 for every hypothesis. Check that it returns values.{search_hint}")
        elif not diagnosis.in_lists:
            notes.append(
                f"it is the same for all of a sentence's hypotheses, so it changes no choice.{search_hint}"
            )
        elif diagnosis.in_lists < _RARE:
            notes.append(f"it varies in only {diagnosis.in_lists:.1%} of the lists.{search_hint}")
        if (diagnosis.explained or 0) > _REDUNDANT:
            notes.append(f"the features of {self.against} already predict {diagnosis.explained:.0%} of it.")
        if self._fails_on_select:
            notes.append("its gain on dev does not carry over to the select set.")
        return notes

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "against": self.against,
            "gain": self.gain,
            "interval": list(self.interval),
            "promising": self.promising,
            "dev": self.dev.as_json(),
            "select": self.select and self.select.as_json(),
            "in_rules": self.in_rules,
            **self.diagnosis.as_json(),
            "notes": self.notes,
        }


@dataclass(frozen=True)
class Screening:
    """The results for all features that were tried on the same lists."""

    features: list[Trial]
    sentences: int
    hypotheses: int
    bleu: float  # of the first hypotheses
    oracle_bleu: float
    unit: str  # what the intervals take to be independent: "block" or "sentence"

    def as_json(self) -> dict[str, Any]:
        return {**vars(self), "features": [trial.as_json() for trial in self.features]}
