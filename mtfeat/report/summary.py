"""The prose under a comparison's table: the verdict, advice on what to do next, and notes on the tests."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mtfeat.metrics.given_scores import GivenScores
from mtfeat.significance.results import Comparison, ScoredSystem
from mtfeat.significance.verdict import RANDOMISATION, RUNS_AND_SENTENCES
from mtfeat.significance.wording import counted, listing, signed

_MAX_LISTED_GAINS = 3  # more are given as a range
# The wording of each verdict, for one system and for several.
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


def size(comparison: Comparison) -> str:
    """Say what the set holds, and what it is for."""
    text = counted(comparison.sentences, "sentence")
    if comparison.documents and comparison.purpose != "pooled":
        text += f" in {counted(comparison.documents, 'document')}"
    return text + _PURPOSES.get(comparison.purpose, "")


def format_p(p: float | None) -> str:
    if p is None:
        return ""
    if p < 0.00005:
        return "<0.0001"
    return f"{p:.4f}" if p < 0.001 else f"{p:.3f}"


def format_share(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:.1%}" if 0 < value < 0.01 else f"{value:.0%}"


def format_weight(weight: float) -> str:
    return f"{weight:+.2g}" if 0 < abs(weight) < 0.01 else f"{weight:+z.3f}"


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
        text = f"{listing(self.names)} {self.predicate}"
        return f"{text} ({self.evidence})" if self.evidence else text


def _evidence(comparison: Comparison, systems: Sequence[ScoredSystem]) -> str:
    """Return the figures that follow a clause, such as "+0.29 BLEU, p = 0.267"."""
    metric = comparison.metric
    scores = [comparison.score(system) for system in systems]
    gains = [signed(score.difference.value, metric.decimals) for score in scores if score.difference]
    if len(gains) > _MAX_LISTED_GAINS:
        return f"{min(gains, key=float)} to {max(gains, key=float)} {metric.label}"
    if len(gains) > 1 or comparison.outcome(systems[0]) == "equivalent":
        return f"{listing(gains)} {metric.label}"
    name = "Holm p" if len(comparison.systems) > 2 else "p"
    p = format_p(scores[0].p_adjusted)
    relation = "<" if p.startswith("<") else "="
    return f"{gains[0]} {metric.label}, {name} {relation} {p.removeprefix('<')}"


def clauses(comparison: Comparison) -> list[Clause]:
    """Return the verdict's clauses, one for each outcome and control."""
    baseline = comparison.baseline
    metric = comparison.metric
    if len(comparison.systems) == 1:
        mean = comparison.score(baseline).mean
        return [Clause([baseline.name], f"scores {mean:.{metric.decimals}f} {metric.label}")]
    found = []
    for outcome, (singular, plural) in _PREDICATES.items():
        alike = _with_outcome(comparison, outcome)
        for control in dict.fromkeys(system.against for system in alike):
            systems = [system for system in alike if system.against == control]
            predicate = f"{singular if len(systems) == 1 else plural} {control}"
            if outcome == "equivalent":
                predicate += f" within {comparison.settings.margin:g}"
            evidence = "" if outcome == "identical" else _evidence(comparison, systems)
            found.append(Clause([system.name for system in systems], predicate, evidence))
    return found


def verdict(comparison: Comparison) -> str:
    """Give the result in one sentence."""
    if comparison.purpose == "tuned":
        return "The weights were tuned on these sentences, so they give no verdict."
    return "; ".join(map(str, clauses(comparison))) + "."


def _next_step(comparison: Comparison, system: ScoredSystem) -> tuple[str, tuple[float, float] | None]:
    """Say what to do, and return the minimum detectable effect before and after doing it."""
    settings = comparison.settings
    difference = comparison.score(system).difference
    sensitivity = difference.sensitivity if difference else None
    if sensitivity is None:
        if settings.alpha * (settings.trials + 1) < 1:  # randomisation gives no p below 1 / (trials + 1)
            return "the trials are too few to show any gain. Raise --trials.", None
        units = "blocks of sentences" if comparison.unit == "block" else f"{comparison.unit}s"
        return f"too few {units} differ to show any gain. Test on more.", None
    with_more_runs = sensitivity.with_twice_the_runs
    with_more_sentences = sensitivity.with_twice_the_sentences
    if with_more_runs is not None and with_more_runs < with_more_sentences:
        return "add tuning runs.", (sensitivity.detectable, with_more_runs)
    units = "documents" if comparison.unit == "document" else "sentences"
    return f"add test {units}.", (sensitivity.detectable, with_more_sentences)


def advice(comparison: Comparison) -> list[str]:
    """Say what to do next. Systems that need the same share a line, with the figures of the noisiest."""
    if comparison.purpose == "tuned":
        return list(comparison.lost_gains)
    names: dict[str, list[str]] = {}
    effects: dict[str, tuple[float, float]] = {}
    for system in _with_outcome(comparison, "inconclusive"):
        step, effect = _next_step(comparison, system)
        names.setdefault(step, []).append(system.name)
        if effect is not None:
            effects[step] = max(effect, effects.get(step, effect))
    lines = list(comparison.tuning_advice)
    for step, systems in names.items():
        line = f"{listing(systems)}: {step}"
        if step in effects:
            now, then = (f"{effect:.{comparison.metric.decimals}f}" for effect in effects[step])
            line += f" Twice as many would lower the smallest visible gain from {now} to {then}."
        lines.append(line)
    return lines


def _test_name(test: str, unit: str) -> str:
    if test == RUNS_AND_SENTENCES:
        return f"t test over tuning runs and {unit}s"
    return "paired approximate randomisation" + ("" if unit == "sentence" else f" by {unit}")


def _test_notes(comparison: Comparison) -> Iterator[str]:
    tested: dict[str, list[str]] = {}  # the systems that got each test
    for system in comparison.systems:
        difference = comparison.score(system).difference
        if difference and difference.test:
            tested.setdefault(difference.test, []).append(system.name)
    if not tested:
        return
    tests = []
    for test, names in tested.items():
        name = _test_name(test, comparison.unit)
        tests.append(f"{name} for {listing(names)}" if len(tested) > 1 else name)
    others = len(comparison.systems) - 1
    holm = f", with Holm's correction for {others} systems (intervals are uncorrected)" if others > 1 else ""
    yield f"Test: {'; '.join(tests)}; two-sided, at level {comparison.settings.alpha:g}{holm}."
    if comparison.unit == "block":
        yield (
            f"{comparison.unit_count} blocks of consecutive sentences stand in for documents. "
            "Give the documents with --docs or, if the sentences are independent, add --unit sentence."
        )
    if RANDOMISATION in tested:
        yield (
            "With one run a side, tuning noise is unknown: p compares these outputs, "
            "and tuning again may give another result."
        )
    randomised = tested.get(RANDOMISATION, ())
    lone = [
        each.name for each in comparison.systems if each.distinct_runs == 1 and each.name not in randomised
    ]
    if lone and RUNS_AND_SENTENCES in tested:
        yield (
            f"With one run, the tuning noise of {listing(lone)} is unknown, "
            "and is taken to be that of the other side."
        )


def _order_notes(comparison: Comparison) -> Iterator[str]:
    """Explain a ranking whose order is not that of the mean scores, or that contradicts a test."""
    if not comparison.is_paired:
        yield "The means are over different sentences, so the order goes by the differences within pairs."
    above: set[str] = set()
    for rank in comparison.ranking:
        beaten = above.intersection(rank.beats)
        if beaten:
            yield (
                f"No order fits all the tests: {rank.name} beats {min(beaten)}, which stands above it. "
                "Score the same sentences for every system."
            )
            return
        above.add(rank.name)


def notes(comparison: Comparison) -> list[str]:
    """Say which tests were used, and what they leave out."""
    found = list(_test_notes(comparison))
    if isinstance(comparison.metric, GivenScores) and comparison.metric.is_direction_assumed:
        found.append("Higher scores are taken to be better. If they are errors, add --lower-is-better.")
    scored = comparison.scored
    if not scored.all():
        found.append(
            f"{scored.all(axis=0).sum():,} of {counted(comparison.sentences, 'sentence')} have a score in "
            "every file. A mean is over the system's own, and a difference over those that both sides have."
        )
    if comparison.groups and comparison.pairs and comparison.purpose != "tuned":
        found.append("The tests by group are not corrected for the number of groups: take them as leads.")
    if comparison.ranking:
        pairs = counted(len(comparison.systems) * (len(comparison.systems) - 1) // 2, "pair")
        found.append(
            f"Ranking: {pairs} by the t test, with Holm's correction. A group's systems cannot be told apart."
        )
        found += _order_notes(comparison)
    if comparison.settings.also and comparison.purpose != "tuned":
        tests = "; ".join(_LITERATURE[test] for test in dict.fromkeys(comparison.settings.also))
        blind = "tuning noise" if comparison.unit == "sentence" else "tuning noise and documents"
        found.append(f"For comparison with the literature, uncorrected and blind to {blind}: {tests}.")
    return found


def signatures(comparison: Comparison) -> list[str]:
    """Return the comparison's signature, and then those of the other metrics."""
    return [comparison.signature, *(f"{each.label}|{each.signature}" for each in comparison.metrics[1:])]
