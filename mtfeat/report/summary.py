"""A comparison in words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from mtfeat.metrics.base import Metric
from mtfeat.significance.results import Comparison, ScoredSystem
from mtfeat.significance.verdict import RANDOMISATION, RUNS_AND_SENTENCES

_TESTS = {
    RUNS_AND_SENTENCES: "t test over tuning runs and {unit}s",
    RANDOMISATION: "paired approximate randomisation{by}",
}
_PREDICATES = {
    "better": ("is better than", "are better than"),
    "worse": ("is worse than", "are worse than"),
    "equivalent": ("is equivalent to", "are equivalent to"),
    "inconclusive": ("cannot be told apart from", "cannot be told apart from"),
    "identical": ("has output identical to", "have output identical to"),
}
_PURPOSES = {"tuned": ", used for tuning", "select": ", for choosing"}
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


def signed(value: float, decimals: int = 2) -> str:
    return f"{value:+.{decimals}f}" if round(value, decimals) else f"{0:.{decimals}f}"


def amount(difference: float, metric: Metric) -> str:
    return f"{signed(difference, metric.decimals)} {metric.label}"


def unit(comparison: Comparison) -> str:
    return "document" if comparison.by_document else "sentence"


def size(comparison: Comparison) -> str:
    """What the set holds, and what it is for."""
    text = counted(comparison.sentences, "sentence")
    if comparison.documents and comparison.purpose != "pooled":
        text += f" in {counted(comparison.documents, 'document')}"
    return text + _PURPOSES.get(comparison.purpose, "")


def format_p(p: float | None) -> str:
    if p is None:
        return ""
    return "<0.0001" if p < 0.00005 else f"{p:.4f}" if p < 0.001 else f"{p:.3f}"


def format_share(value: float | None) -> str:
    return "" if value is None else f"{value:.1%}" if 0 < value < 0.01 else f"{value:.0%}"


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
    scores, metric = [comparison.score(system) for system in systems], comparison.metric
    gains = [signed(score.difference.value, metric.decimals) for score in scores if score.difference]
    if len(gains) > 3:
        return f"{min(gains, key=float)} to {max(gains, key=float)} {metric.label}"
    if len(gains) > 1 or comparison.outcome(systems[0]) == "equivalent":
        return f"{listing(gains)} {metric.label}"
    name = "Holm p" if len(comparison.systems) > 2 else "p"
    p = f"= {format_p(scores[0].p_adjusted)}".replace("= <", "< ")
    return f"{gains[0]} {metric.label}, {name} {p}"


def clauses(comparison: Comparison) -> list[Clause]:
    baseline, metric = comparison.baseline, comparison.metric
    if len(comparison.systems) == 1:
        mean = comparison.score(baseline).mean
        return [Clause([baseline.name], f"scores {mean:.{metric.decimals}f} {metric.label}")]
    found = []
    for outcome, (singular, plural) in _PREDICATES.items():
        alike = _with_outcome(comparison, outcome)
        for control in dict.fromkeys(system.against for system in alike):
            systems = [system for system in alike if system.against == control]
            predicate = f"{singular if len(systems) == 1 else plural} {control}"
            predicate += f" within {comparison.settings.margin:g}" if outcome == "equivalent" else ""
            evidence = "" if outcome == "identical" else _evidence(comparison, systems)
            found.append(Clause([system.name for system in systems], predicate, evidence))
    return found


def verdict(comparison: Comparison) -> str:
    """The result in one sentence."""
    if comparison.purpose == "tuned":
        return "The weights were tuned on these sentences, so they give no verdict."
    return "; ".join(map(str, clauses(comparison))) + "."


def _next_step(comparison: Comparison, system: ScoredSystem) -> tuple[str, tuple[float, float] | None]:
    """What to do, and the smallest gain that can be shown before and after."""
    difference, settings = comparison.score(system).difference, comparison.settings
    sensitivity = difference.sensitivity if difference else None
    if sensitivity is None:
        if settings.alpha * (settings.trials + 1) < 1:
            return "the trials are too few to show any gain. Raise --trials.", None
        return f"too few {unit(comparison)}s differ to show any gain. Test on more.", None
    runs, sentences = sensitivity.with_twice_the_runs, sensitivity.with_twice_the_sentences
    if runs is not None and runs < sentences:
        return "add tuning runs.", (sensitivity.detectable, runs)
    return f"add test {unit(comparison)}s.", (sensitivity.detectable, sentences)


def advice(comparison: Comparison) -> list[str]:
    """What to do next. Systems that need the same share a line, with the figures of the noisiest."""
    if comparison.purpose == "tuned":
        return list(comparison.lost_gains)
    steps = {each.name: _next_step(comparison, each) for each in _with_outcome(comparison, "inconclusive")}
    lines, metric = [], comparison.metric
    for step in dict.fromkeys(step for step, _ in steps.values()):
        names = [name for name, (own, _) in steps.items() if own == step]
        lines.append(f"{listing(names)}: {step}")
        if figures := max((steps[name][1] or () for name in names), default=()):
            now, then = (f"{figure:.{metric.decimals}f}" for figure in figures)
            lines[-1] += f" Twice as many would lower the smallest visible gain from {now} to {then}."
    return lines


def _test_notes(comparison: Comparison) -> list[str]:
    tested: dict[str, list[str]] = {}
    for system in comparison.systems:
        if (difference := comparison.score(system).difference) and difference.test:
            tested.setdefault(difference.test, []).append(system.name)
    tests = [
        _TESTS[test].format(unit=unit(comparison), by=" by document" * comparison.by_document)
        + (f" for {listing(names)}" if len(tested) > 1 else "")
        for test, names in tested.items()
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


def _order_notes(comparison: Comparison) -> Iterator[str]:
    if not comparison.is_paired:
        yield "The means are over different sentences, so the order goes by the differences within pairs."
    above: set[str] = set()
    for rank in comparison.ranking:
        if beaten := above.intersection(rank.beats):
            yield (
                f"No order fits all the tests: {rank.name} beats {min(beaten)}, which stands above it. "
                "Score the same sentences for every system."
            )
            return
        above.add(rank.name)


def notes(comparison: Comparison) -> list[str]:
    """Which tests were used, and what they leave out."""
    found = _test_notes(comparison)
    if not (scored := comparison.scored).all():
        found.append(
            f"{scored.all(axis=0).sum():,} of {counted(comparison.sentences, 'sentence')} have a score in "
            "every file. A mean is over the system's own, and a difference over those that both sides have."
        )
    if comparison.ranking:
        pairs = counted(len(comparison.systems) * (len(comparison.systems) - 1) // 2, "pair")
        found.append(
            f"Ranking: {pairs} tested, with Holm's correction. A group's systems cannot be told apart."
        )
        found += _order_notes(comparison)
    if comparison.settings.also and comparison.purpose != "tuned":
        tests = "; ".join(_LITERATURE[test] for test in dict.fromkeys(comparison.settings.also))
        blind = "tuning noise" + " and documents" * comparison.by_document
        found.append(f"For comparison with the literature, uncorrected and blind to {blind}: {tests}.")
    return found


def signatures(comparison: Comparison) -> list[str]:
    return [comparison.signature, *(f"{each.label}|{each.signature}" for each in comparison.metrics[1:])]
