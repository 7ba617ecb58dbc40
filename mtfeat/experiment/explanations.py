"""For the report: why a feature set translated a sentence otherwise than its control."""

from __future__ import annotations

import collections
import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from mtfeat.backends.base import AppliedRule
from mtfeat.config.weights import Weights
from mtfeat.experiment.derivations import Derivation, derivation_line, parse_derivation
from mtfeat.experiment.plan import DERIVATIONS, TRANSLATIONS, TUNING, Plan, Run
from mtfeat.report.details import Change, Contribution, UsedRule
from mtfeat.report.sentences import MAX_CHANGES, median_run, most_changed
from mtfeat.rules.store import StoredRules
from mtfeat.significance.results import Comparison, ScoredSystem
from mtfeat.text.escapes import unescape
from mtfeat.textio import read_lines, write_text
from mtfeat.tuning.result import load_result

_GAP = re.compile(r"\[(?:[^][ ,]+,)?(\d+)\]")
_DECODED_AGAIN = 200  # sentences of a test set, at most


def _derivations(
    plan: Plan, run: Run, set_name: str, index: int, lines: Sequence[int]
) -> dict[int, Derivation]:
    """Of those `lines` that are in the shard. Where the decoding step lacks them, only of the first few."""
    step, shard = plan.decoding_step(run, set_name, index), plan.shard(set_name, index)
    saved = dict(zip(shard.lines, read_lines(step.build() / DERIVATIONS), strict=True))
    found = {line: parse_derivation(saved[line]) for line in lines if line in saved}
    if any(each.is_traced for each in found.values()):
        return found
    few = sorted(line - shard.lines.start for line in lines[:_DECODED_AGAIN] if line in saved)
    if not few:
        return {}

    def make(folder: Path) -> None:
        # cdec and Moses are made to tell their rules only in lists, since that slows them.
        lists, texts = plan.translate(run, [shard], 2, few), read_lines(step.folder / TRANSLATIONS)
        pairs = zip(few, lists, strict=True)
        same = {shard.lines[at]: derivation_line(kbest) for at, kbest in pairs if kbest.texts[0] == texts[at]}
        write_text(folder / DERIVATIONS, json.dumps(same))

    inputs = {"translations": step.key, "lines": few}
    again = plan.context.cache.step("trace", f"Tracing {shard.label} with {run}", inputs, make)
    traced = json.loads((again.build() / DERIVATIONS).read_bytes())
    return {int(line): parse_derivation(text) for line, text in traced.items()}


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
    if stored is None or not all(each.is_traced for each in pair):
        old, new = (_used(each.rules, words, [None] * len(each.rules)) for each in pair)
        return Change(old, new, [])
    rows = _rule_values(stored, pair[0].rules + pair[1].rules)
    sides = rows[: len(pair[0].rules)], rows[len(pair[0].rules) :]
    old, new = (
        _used(each.rules, words, [_score(row, weights) if row else None for row in own])
        for each, own in zip(pair, sides, strict=True)
    )
    before, after = pair[0].features | _summed(sides[0]), pair[1].features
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
    lines = most_changed(comparison, system, count)
    known, features = plan.columns_of(control.name), plan.columns_of(system.name)
    same_models = plan.system_of(control.name) is plan.system_of(system.name)
    for index, shard in enumerate(plan.sets[set_name].shards):
        # The report is not worth extracting the rules again, if the user has deleted them.
        if set(lines).isdisjoint(shard.lines) or not shard.step.done:
            continue
        before, after = (_derivations(plan, run, set_name, index, lines) for run in runs)
        theirs, ours = (plan.annotation.rules([shard], each).segments for each in (known, features))
        for line in before.keys() & after.keys():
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
                explain([before[line], after[line]], ours[at].words, stored, weights),
            )
        shard.store.release()


def explain_changes(plan: Plan, tests: Mapping[str, Comparison]) -> dict[str, dict[str, dict[int, Change]]]:
    """By test set, feature set and line, for the median runs."""
    count = MAX_CHANGES // max(sum(len(each.systems) - 1 for each in tests.values()), 1)
    return {
        name: {system.name: dict(_changes(plan, name, each, system, count)) for system in each.systems[1:]}
        for name, each in tests.items()
    }
