"""For the report: why a feature set translated a sentence otherwise than its control."""

from __future__ import annotations

import collections
import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from mtfeat.backends.builtin.rescoring import Rescorer, is_foreign
from mtfeat.config.weights import Weights
from mtfeat.experiment.derivations import Derivation, derivation_line, parse_derivation
from mtfeat.experiment.plan import DERIVATIONS, TRANSLATIONS, Plan, Run
from mtfeat.nbest.derivation import AppliedRule, Derivations
from mtfeat.report.details import Change, Contribution, UsedRule
from mtfeat.report.sentences import MAX_CHANGES, median_run, most_changed
from mtfeat.rules.store import StoredRules
from mtfeat.significance.results import Comparison, ScoredSystem
from mtfeat.text.escapes import unescape
from mtfeat.textio import read_lines, write_text

_NONTERMINAL = re.compile(r"\[(?:[^][ ,]+,)?(\d+)\]")
_MOST_DECODED_AGAIN = 200  # sentences of a test set


def explain_changes(plan: Plan, tests: Mapping[str, Comparison]) -> dict[str, dict[str, dict[int, Change]]]:
    """Explain the median runs' most changed sentences, by test set, feature set and line."""
    pairs = sum(len(comparison.systems) - 1 for comparison in tests.values())
    count = MAX_CHANGES // max(pairs, 1)
    changes = {}
    for name, comparison in tests.items():
        systems = comparison.systems[1:]
        changes[name] = {each.name: dict(_changes(plan, name, comparison, each, count)) for each in systems}
    return changes


def _changes(
    plan: Plan, set_name: str, comparison: Comparison, system: ScoredSystem, count: int
) -> Iterator[tuple[int, Change]]:
    control = comparison.control(system)
    control_run = Run(control.name, median_run(comparison, control) + 1)
    run = Run(system.name, median_run(comparison, system) + 1)
    weights = plan.tuning(run).weights
    lines = most_changed(comparison, system, count)
    has_same_lm = plan.experiment.sets[control.name].lm == plan.experiment.sets[system.name].lm
    for index, rules in enumerate(plan.rules(system.name, set_name, run.number)):
        # The report is not worth extracting the rules again, if the user has deleted them.
        if set(lines).isdisjoint(rules.shard.lines) or not rules.source_step.done:
            continue
        before = _derivations(plan, control_run, set_name, index, lines)
        after = _derivations(plan, run, set_name, index, lines)
        control_rules = plan.rules(control.name, set_name, run.number)[index]
        has_control_rules = control_rules.store_step in (rules.store_step, rules.source_step)
        new_columns = [
            column
            for column, spec in zip(rules.columns, rules.system.rule_features, strict=True)
            if spec not in control_rules.system.features
        ]
        new_models = [
            spec for spec in rules.system.history_features if spec not in control_rules.system.features
        ]
        rules.start_history_features(new_models)
        rescorer = Rescorer([supplied for spec in new_models for supplied in spec.history_models])
        for line in before.keys() & after.keys():
            sentence = line - rules.shard.lines[0]
            segment = rules.shard.segments[sentence]
            old = before[line]
            stored = (
                StoredRules(rules.store, sentence, new_columns) if has_same_lm and has_control_rules else None
            )
            if new_models and any(map(is_foreign, old.rules)):
                stored = None
            if new_models and stored is not None and old.is_traced:
                (values,) = rescorer.score_derivations(
                    replace(segment, stored=stored), Derivations.of([old.rules])
                )
                old = replace(
                    old, features=old.features | dict(zip(rescorer.names, values.tolist(), strict=True))
                )
            yield line, explain(old, after[line], segment.words, stored, weights)
        rules.store.release()


def _derivations(
    plan: Plan, run: Run, set_name: str, index: int, lines: Sequence[int]
) -> dict[int, Derivation]:
    """Return the derivations of those `lines` that are in a shard."""
    step = plan.decoding_step(run, set_name, index)
    shard = plan.sets[set_name].shards[index]
    saved = dict(zip(shard.lines, read_lines(step.build() / DERIVATIONS), strict=True))
    found = {line: parse_derivation(saved[line]) for line in lines if line in saved}
    if any(derivation.is_traced for derivation in found.values()):
        return found
    # cdec and Moses report their rules only for n-best lists, so the first few lines are decoded again.
    chosen = sorted(line for line in lines[:_MOST_DECODED_AGAIN] if line in saved)
    if not chosen:
        return {}

    def make(folder: Path) -> None:
        translations = dict(zip(shard.lines, read_lines(step.folder / TRANSLATIONS), strict=True))
        lists = plan.translate(run, set_name, [index], k=2, only=chosen)
        unchanged = {
            each.id: derivation_line(each) for each in lists if each.texts[0] == translations[each.id]
        }
        write_text(folder / DERIVATIONS, json.dumps(unchanged))

    inputs = {"translations": step, "lines": chosen}
    tracing = plan.cache.step("trace", f"Tracing {shard.label} with {run}", inputs, make)
    traced = json.loads((tracing.build() / DERIVATIONS).read_bytes())
    return {int(line): parse_derivation(text) for line, text in traced.items()}


def explain(
    before: Derivation, after: Derivation, words: Sequence[str], stored: StoredRules | None, weights: Weights
) -> Change:
    """Score the control's derivation and the new one in the new model, whose weights these are.

    `stored` has the columns that only the new model has. It is None if that model cannot score the
    control's derivation.
    """
    if stored is None or not (before.is_traced and after.is_traced):
        return Change(_shown_rules(before.rules, words), _shown_rules(after.rules, words), [])
    all_values = _rule_values(stored, [*before.rules, *after.rules])
    values_before = all_values[: len(before.rules)]
    values_after = all_values[len(before.rules) :]
    old_totals = before.features | _sum_by_name(values_before)
    new_totals = after.features
    contributions = []
    for name in old_totals | new_totals:
        old = old_totals.get(name, 0.0)
        new = new_totals.get(name, 0.0)
        if weights.get(name) and not math.isclose(old, new, abs_tol=1e-4):
            contributions.append(Contribution(name, old, new, weights[name]))
    return Change(
        _shown_rules(before.rules, words, [_weighted_sum(values, weights) for values in values_before]),
        _shown_rules(after.rules, words, [_weighted_sum(values, weights) for values in values_after]),
        sorted(contributions, key=lambda contribution: -abs(contribution.gain)),
    )


def _rule_values(stored: StoredRules, applications: Sequence[AppliedRule]) -> list[dict[str, float]]:
    """Return the values that the columns give each of these rule applications."""
    rules = stored.rules()
    found: list[dict[str, float]] = [{} for _ in applications]
    for values in stored.values(rules):
        for application, own in zip(applications, found, strict=True):
            if application.index is not None:
                own.update(values.at(rules, application.index, application.positions))
    return found


def _weighted_sum(values: Mapping[str, float], weights: Weights) -> float | None:
    return sum(weights.get(name, 0.0) * value for name, value in values.items()) if values else None


def _sum_by_name(rows: Sequence[Mapping[str, float]]) -> dict[str, float]:
    sums: dict[str, float] = collections.defaultdict(float)
    for row in rows:
        for name, value in row.items():
            sums[name] += value
    return sums


def _shown_rules(
    rules: Sequence[AppliedRule], words: Sequence[str], scores: Sequence[float | None] | None = None
) -> list[UsedRule]:
    """List the rules from left to right, without the glue rules, which have no words."""
    scored = zip(rules, scores or [None] * len(rules), strict=True)
    lexical = [(rule, score) for rule, score in scored if max(rule.positions, default=-1) >= 0]
    lexical.sort(key=lambda pair: (pair[0].span[0], -pair[0].span[1]))
    nonterminal_spans = [span for rule, _ in lexical for span in rule.gaps]
    shown = []
    for rule, score in lexical:
        start, end = rule.span
        depth = sum(first <= start and end <= last for first, last in nonterminal_spans)
        shown.append(UsedRule(start, depth, _source_side(rule, words), _target_side(rule), score))
    return shown


def _source_side(rule: AppliedRule, words: Sequence[str]) -> str:
    numbers = iter(range(1, len(rule.gaps) + 1))
    symbols = [f"[{next(numbers)}]" if position < 0 else words[position] for position in rule.positions]
    return unescape(" ".join(symbols))


def _target_side(rule: AppliedRule) -> str:
    fields = f" {rule.text} ".split(" ||| ")
    target = fields[min(len(fields) - 1, 2)].strip()  # a phrase pair has no label before its source side
    return unescape(_NONTERMINAL.sub(r"[\1]", target) if rule.gaps else target)
