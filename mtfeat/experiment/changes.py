"""For the report: why a feature set translated a sentence otherwise than its control."""

from __future__ import annotations

import collections
import math
import re
from collections.abc import Iterator, Mapping, Sequence

from mtfeat.backends.base import AppliedRule
from mtfeat.comparison.details import Change, Contribution, UsedRule
from mtfeat.comparison.report.sentences import MAX_CHANGES, median_run, most_changed
from mtfeat.comparison.results import Comparison, ScoredSystem
from mtfeat.experiment.derivations import Derivation, parse_derivation
from mtfeat.experiment.plan import DERIVATIONS, TUNING, Plan, Run
from mtfeat.rules.store import StoredRules
from mtfeat.systems.weights import Weights
from mtfeat.text.escapes import unescape
from mtfeat.textio import read_lines
from mtfeat.tuning.result import load_result

_GAP = re.compile(r"\[(?:[^][ ,]+,)?(\d+)\]")


def _derivation_lines(plan: Plan, run: Run, set_name: str, index: int) -> list[str]:
    step = plan.decoding_step(run, set_name, index)
    lines = read_lines(step.build() / DERIVATIONS)
    if parse_derivation(lines[0]).features is None:
        again = plan.context.cache.step("decode", step.label, {"again": step.key}, step.make)
        return read_lines(again.build() / DERIVATIONS)
    return lines


def _sides(rule: AppliedRule, words: Sequence[str]) -> tuple[str, str]:
    """The source is the sentence's. The target is the decoder's word for it, if there is one."""
    gaps = iter(range(1, len(rule.gaps) + 1))
    source = " ".join(f"[{next(gaps)}]" if at < 0 else words[at] for at in rule.positions)
    fields = f" {rule.text} ".split(" ||| ")
    target = fields[min(len(fields) - 1, 2)].strip()  # a phrase has no label before its source
    return unescape(source), unescape(_GAP.sub(r"[\1]", target) if rule.gaps else target)


def _used(
    rules: Sequence[AppliedRule], words: Sequence[str], scores: Sequence[float | None]
) -> list[UsedRule]:
    """From left to right, without the glue rules, which have no words."""
    pairs = [pair for pair in zip(rules, scores, strict=True) if max(pair[0].positions, default=-1) >= 0]
    pairs.sort(key=lambda pair: (pair[0].span[0], -pair[0].span[1]))
    used = []
    for rule, score in pairs:
        start, end = rule.span
        depth = sum(first <= start and end <= last for other, _ in pairs for first, last in other.gaps)
        used.append(UsedRule(start, depth, *_sides(rule, words), score))
    return used


def _rule_values(stored: StoredRules, rules: Sequence[AppliedRule]) -> list[dict[str, float]]:
    """What the columns give each of these rules, where it stands."""
    listed, found = stored.rules(), [dict[str, float]() for _ in rules]
    for values in stored.values(listed):
        for rule, own in zip(rules, found, strict=True):
            own |= {} if rule.index is None else values.at(listed, rule.index, rule.positions)
    return found


def _score(values: Mapping[str, float], weights: Weights) -> float:
    return sum(weights.get(name, 0.0) * value for name, value in values.items())


def _summed(rows: Sequence[Mapping[str, float]]) -> dict[str, float]:
    sums: dict[str, float] = collections.defaultdict(float)
    for row in rows:
        for name, value in row.items():
            sums[name] += value
    return sums


def explain(
    pair: Sequence[Derivation], words: Sequence[str], stored: StoredRules | None, weights: Weights
) -> Change:
    """Both derivations in the second one's model. `stored` has the columns that only that model has, and is
    None if the model cannot score the first derivation.
    """
    # A decoder that does not say which stored rules it used leaves the new features' values unknown.
    if stored is None or (stored.columns and all(rule.index is None for each in pair for rule in each.rules)):
        old, new = (_used(each.rules, words, [None] * len(each.rules)) for each in pair)
        return Change(old, new, [])
    rows = _rule_values(stored, pair[0].rules + pair[1].rules)
    sides = rows[: len(pair[0].rules)], rows[len(pair[0].rules) :]
    old, new = (
        _used(each.rules, words, [_score(row, weights) if row else None for row in own])
        for each, own in zip(pair, sides, strict=True)
    )
    before, after = {**(pair[0].features or {}), **_summed(sides[0])}, pair[1].features or {}
    contributions = [
        Contribution(name, before.get(name, 0.0), after.get(name, 0.0), weights[name])
        for name in before | after
        if weights.get(name) and not math.isclose(before.get(name, 0.0), after.get(name, 0.0), abs_tol=1e-4)
    ]
    return Change(old, new, sorted(contributions, key=lambda each: -abs(each.gain)))


def _changes(
    plan: Plan, set_name: str, comparison: Comparison, system: ScoredSystem, count: int
) -> Iterator[tuple[int, Change]]:
    control = comparison.control(system)
    runs = [Run(each.name, median_run(comparison, each) + 1) for each in (control, system)]
    weights = load_result(plan.tuning_step(runs[1]).build() / TUNING).weights
    lines = set(most_changed(comparison, system, count))
    known, features = plan.columns_of(control.name), plan.columns_of(system.name)
    same_models = plan.system_of(control.name) is plan.system_of(system.name)
    for index, shard in enumerate(plan.sets[set_name].shards):
        # The report is not worth extracting the rules again, if the user has deleted them.
        if lines.isdisjoint(shard.lines) or not shard.step.done:
            continue
        saved = [_derivation_lines(plan, run, set_name, index) for run in runs]
        theirs, ours = (plan.annotation.rules([shard], each).segments for each in (known, features))
        for line in lines.intersection(shard.lines):
            at = line - shard.lines.start
            old, own = theirs[at].stored, ours[at].stored
            assert old is not None and own is not None
            added = [
                column for column, named in zip(own.columns, features, strict=True) if named not in known
            ]
            alike = same_models and old.store in (own.store, shard.store)
            stored = StoredRules(own.store, own.sentence, added) if alike else None
            yield (
                line,
                explain([parse_derivation(each[at]) for each in saved], ours[at].words, stored, weights),
            )
        shard.store.release()


def explain_changes(plan: Plan, tests: Mapping[str, Comparison]) -> dict[str, dict[str, dict[int, Change]]]:
    """By test set, feature set and line, for the median runs."""
    count = MAX_CHANGES // max(sum(len(each.systems) - 1 for each in tests.values()), 1)
    return {
        name: {system.name: dict(_changes(plan, name, each, system, count)) for system in each.systems[1:]}
        for name, each in tests.items()
    }
