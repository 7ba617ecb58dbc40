"""Screening features on fixed lists, and what comes of it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mtfeat.config.weights import Weights
from mtfeat.metrics.bleu import Counts, corpus_bleu
from mtfeat.tuning.crossfit import CrossFit, Gain
from mtfeat.tuning.diagnostics import Diagnosis, diagnose_stack, oracle_bleu
from mtfeat.tuning.stack import Stack

_RARE = 0.2  # of the lists
_REDUNDANT = 0.95


@dataclass(frozen=True)
class Proposal:
    """A feature's values for every hypothesis, and the features that it has to improve on."""

    name: str
    values: Stack
    against: str
    control: Stack
    in_rules: float | None = None


@dataclass(frozen=True)
class Trial:
    """One feature, screened. Gains are in points of expected BLEU."""

    name: str
    against: str
    overall: Gain  # on the dev and select sets together
    dev: Gain
    select: Gain | None
    in_rules: float | None  # the share of the lists' rules that get a value other than 0
    diagnosis: Diagnosis

    @property
    def gain(self) -> float:
        return self.overall.points

    @property
    def interval(self) -> tuple[float, float]:
        return self.overall.interval

    @property
    def promising(self) -> bool:
        return self.overall.promising and not self._is_lost

    @property
    def _is_lost(self) -> bool:
        """Whether a gain on dev is clearly absent on the select set."""
        if self.select is None or self.select.promising:
            return False
        return self.dev.promising and self.select.interval[1] < self.dev.interval[0]

    @property
    def notes(self) -> list[str]:
        """What the figures alone would hide."""
        notes, diagnosis = [], self.diagnosis
        search = (
            ""
            if self.in_rules is None
            else " If it favours rules that the search drops, only a run can tell."
        )
        if not diagnosis.names:
            notes.append(f"it is 0 for every hypothesis. Check that it returns values.{search}")
        elif not diagnosis.in_lists:
            notes.append(
                f"it is the same for all of a sentence's hypotheses, so it changes no choice.{search}"
            )
        elif diagnosis.in_lists < _RARE:
            notes.append(f"it varies in only {diagnosis.in_lists:.1%} of the lists.{search}")
        if (diagnosis.explained or 0) > _REDUNDANT:
            notes.append(f"the features of {self.against} already predict {diagnosis.explained:.0%} of it.")
        if self._is_lost:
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
    features: list[Trial]
    sentences: int
    hypotheses: int
    bleu: float  # of the first hypotheses
    oracle_bleu: float

    def as_json(self) -> dict[str, Any]:
        return {**vars(self), "features": [trial.as_json() for trial in self.features]}


def screen(proposals: Iterable[Proposal], counts: Sequence[Counts], weights: Weights, dev: int) -> Screening:
    """`counts` are of the `dev` lists and then the select set's; `weights` are those that ranked them."""
    stacked = np.vstack(counts, dtype=float)
    fits: dict[str, CrossFit] = {}
    trials = []
    for proposal in proposals:
        if proposal.against not in fits:
            fits[proposal.against] = CrossFit(proposal.control, stacked, weights, dev)
        fit = fits[proposal.against]
        judged = fit.judge(proposal.values)
        diagnosis = diagnose_stack(proposal.values, fit.baseline, judged.weights)
        gains = judged.pooled, judged.dev, judged.select
        trials.append(Trial(proposal.name, proposal.against, *gains, proposal.in_rules, diagnosis))
    first = corpus_bleu(np.sum([rows[0] for rows in counts], axis=0))
    return Screening(trials, len(counts), len(stacked), first, oracle_bleu(counts))
