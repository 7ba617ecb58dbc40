"""A comparison in words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mtfeat.comparison.results import Comparison, ScoredSystem
from mtfeat.comparison.verdict import RANDOMISATION, RUNS_AND_SENTENCES

_TESTS = {
    RUNS_AND_SENTENCES: "t test over tuning runs and sentences",
    RANDOMISATION: "paired approximate randomisation",
}
_PREDICATES = {
    "better": ("is better than", "are better than"),
    "worse": ("is worse than", "are worse than"),
    "inconclusive": ("cannot be told apart from", "cannot be told apart from"),
    "identical": ("has output identical to", "have output identical to"),
}
_LITERATURE = {
    "bootstrap": "p boot is the paired bootstrap, about half a two-sided p, and CI its 95% half-width",
    "ar": "p AR is two-sided approximate randomisation",
    "pooled": "p pooled is two-sided randomisation over pooled runs, in MultEval's manner",
}


def listing(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def signed(value: float) -> str:
    return f"{value:+.2f}" if round(value, 2) else "0.00"


def format_p(p: float | None) -> str:
    if p is None:
        return ""
    return "<0.0001" if p < 0.00005 else f"{p:.4f}" if p < 0.001 else f"{p:.3f}"


def confidence(comparison: Comparison) -> str:
    return f"{100 * (1 - comparison.settings.alpha):g}%"


def _with_outcome(comparison: Comparison, outcome: str) -> list[ScoredSystem]:
    return [system for system in comparison.systems if comparison.outcome(system) == outcome]


@dataclass(frozen=True)
class Clause:
    """The part of the verdict that is about the systems with one outcome."""

    names: list[str]
    predicate: str
    evidence: str = ""

    def __str__(self) -> str:
        return f"{listing(self.names)} {self.predicate}" + (f" ({self.evidence})" if self.evidence else "")


def _evidence(comparison: Comparison, systems: Sequence[ScoredSystem]) -> str:
    scores = [comparison.score(system) for system in systems]
    gains = [signed(score.difference.value) for score in scores if score.difference]
    if len(gains) > 3:
        return f"{min(gains, key=float)} to {max(gains, key=float)} {comparison.metric.label}"
    if len(gains) > 1:
        return f"{listing(gains)} {comparison.metric.label}"
    name = "Holm p" if len(comparison.systems) > 2 else "p"
    p = f"= {format_p(scores[0].p_adjusted)}".replace("= <", "< ")
    return f"{gains[0]} {comparison.metric.label}, {name} {p}"


def clauses(comparison: Comparison) -> list[Clause]:
    baseline = comparison.baseline
    if len(comparison.systems) == 1:
        return [
            Clause([baseline.name], f"scores {comparison.score(baseline).mean:.2f} {comparison.metric.label}")
        ]
    found = []
    for outcome, (singular, plural) in _PREDICATES.items():
        if systems := _with_outcome(comparison, outcome):
            predicate = f"{singular if len(systems) == 1 else plural} {baseline.name}"
            evidence = "" if outcome == "identical" else _evidence(comparison, systems)
            found.append(Clause([system.name for system in systems], predicate, evidence))
    return found


def verdict(comparison: Comparison) -> str:
    """The result in one sentence."""
    return "; ".join(map(str, clauses(comparison))) + "."


def _advice(comparison: Comparison, system: ScoredSystem) -> str:
    difference = comparison.score(system).difference
    sensitivity = difference.sensitivity if difference else None
    if sensitivity is None:
        if comparison.settings.alpha * (comparison.settings.trials + 1) < 1:
            return f"{system.name}: the trials are too few to show any gain. Raise --trials."
        return f"{system.name}: too few sentences differ to show any gain. More test sentences would help."
    runs, sentences = sensitivity.with_twice_the_runs, sensitivity.with_twice_the_sentences
    more, after = ("tuning runs", runs) if runs and runs < sentences else ("test sentences", sentences)
    return (
        f"{system.name}: add {more}. Twice as many would show a gain of {after:.2f} "
        f"{comparison.metric.label}; these show {sensitivity.detectable:.2f}."
    )


def advice(comparison: Comparison) -> list[str]:
    """For each inconclusive result, what the experiment could have shown and what would help."""
    return [_advice(comparison, system) for system in _with_outcome(comparison, "inconclusive")]


def _test_notes(comparison: Comparison) -> list[str]:
    tested: dict[str, list[str]] = {}
    for system in comparison.systems:
        if difference := comparison.score(system).difference:
            tested.setdefault(difference.test, []).append(system.name)
    tests = [
        _TESTS[test] + (f" for {listing(names)}" if len(tested) > 1 else "") for test, names in tested.items()
    ]
    if not tests:
        return []
    others = len(comparison.systems) - 1
    holm = f", with Holm's correction for {others} systems (intervals are uncorrected)" if others > 1 else ""
    notes = [f"Test: {'; '.join(tests)}; two-sided, at level {comparison.settings.alpha:g}{holm}."]
    if RANDOMISATION in tested:
        notes.append(
            "With one run a side, tuning noise is unknown: p compares these outputs, "
            "and tuning again may give another result."
        )
    lone = [
        system.name
        for system in comparison.systems
        if system.distinct_runs == 1 and system.name not in tested.get(RANDOMISATION, ())
    ]
    if lone and RUNS_AND_SENTENCES in tested:
        notes.append(
            f"With one run, the tuning noise of {listing(lone)} is unknown, "
            "and is taken to be that of the other side."
        )
    return notes


def notes(comparison: Comparison) -> list[str]:
    """Which tests were used, and what they leave out."""
    found = _test_notes(comparison)
    if comparison.settings.also:
        tests = "; ".join(_LITERATURE[test] for test in dict.fromkeys(comparison.settings.also))
        found.append(f"For comparison with the literature, uncorrected and blind to tuning noise: {tests}.")
    return found


def signatures(comparison: Comparison) -> list[str]:
    return [comparison.signature, *(f"{each.label}|{each.signature}" for each in comparison.metrics[1:])]
