"""For the report: why a feature set translated a sentence otherwise than its control.

The sentences whose score moved most are chosen, in equal numbers for each feature set and test set. The two
saved derivations of each are aligned (`aligned_rules.py`), scored (`part_scores.py`), written out
(`rule_texts.py`) and judged (`decisions.py`).
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path

from mtfeat.experiment.derivations import Derivation, derivation_line, parse_derivation
from mtfeat.experiment.plan import DERIVATIONS, TRANSLATIONS, Plan, Run
from mtfeat.experiment.reporting.aligned_rules import align, target_symbols
from mtfeat.experiment.reporting.decisions import judged_change
from mtfeat.experiment.reporting.part_scores import Pair, PartScorer
from mtfeat.experiment.reporting.rule_texts import RuleTexts
from mtfeat.garbage import collector_paused
from mtfeat.parallel import map_processes
from mtfeat.report.details import Change
from mtfeat.report.sentences import MAX_CHANGES, median_run, most_changed
from mtfeat.significance.results import Comparison, ScoredSystem
from mtfeat.system.rules import Rules
from mtfeat.text.subwords import choose_subwords
from mtfeat.textio import read_lines, write_text

_MOST_DECODED_AGAIN = 200  # sentences of a test set
_FEWEST_TO_FORK = 500  # for fewer sentences, starting processes takes longer than the work


@dataclass(frozen=True)
class _ChangedShard:
    """A shard's sentences that a feature set and its control translated differently."""

    rules: Rules
    derivations: Mapping[int, tuple[str, str]]  # by line: the control's and the feature set's, as saved
    texts: RuleTexts
    scorer: PartScorer | None  # None if the control has rules that the feature set lacks

    def explain(self) -> dict[int, Change]:
        shard = self.rules.shard
        pairs = {}
        for line, saved in self.derivations.items():
            before, after = map(parse_derivation, saved)
            sentence = line - shard.lines[0]
            words = shard.segments[sentence].words
            pairs[line] = Pair(sentence, words, before, after, align(before.rules, after.rules))
        traced = [pair for pair in pairs.values() if _has_known_rules(pair)]
        if self.scorer is not None and traced:
            self.scorer.score(self.rules, traced)
            self.rules.release()
        return {line: self._change(pair) for line, pair in pairs.items()}

    def _change(self, pair: Pair) -> Change:
        parts = [
            self.texts.part(part, pair.words, pair.rule_scores, pair.gains.get(index, {}))
            for index, part in enumerate(pair.parts)
        ]
        return judged_change(pair, parts)


def _has_known_rules(pair: Pair) -> bool:
    """Tell whether each derivation's stored rules are known. One that only copies its source has none."""

    def only_copies(derivation: Derivation) -> bool:
        leaves = [rule for rule in derivation.rules if not rule.gaps]
        leaves.sort(key=attrgetter("span"))
        targets = [target_symbols(rule) for rule in leaves]
        return targets == [(word,) for word in pair.words]

    return all(each.is_traced or only_copies(each) for each in (pair.before, pair.after))


def explain_changes(plan: Plan, tests: Mapping[str, Comparison]) -> dict[str, dict[str, dict[int, Change]]]:
    """Explain the median runs' most changed sentences, by test set, feature set and line."""
    pair_count = sum(len(comparison.pairs) for comparison in tests.values())
    count = MAX_CHANGES // max(pair_count, 1)  # sentences for each pair of systems
    changes: dict[str, dict[str, dict[int, Change]]] = {}
    for name, comparison in tests.items():
        changes[name] = {}
        for system in comparison.systems[1:]:
            shards = list(_changed_shards(plan, name, comparison, system, count))
            changes[name][system.name] = _explain_shards(shards, plan.context.jobs)
    return changes


@collector_paused()
def _explain_shards(shards: Sequence[_ChangedShard], jobs: int | None) -> dict[int, Change]:
    if len(shards) < 2 or sum(len(shard.derivations) for shard in shards) < _FEWEST_TO_FORK:
        jobs = 1
    changes = {}
    for explained in map_processes(lambda index: shards[index].explain(), range(len(shards)), jobs):
        changes.update(explained)
    return changes


def _changed_shards(
    plan: Plan, set_name: str, comparison: Comparison, system: ScoredSystem, count: int
) -> Iterator[_ChangedShard]:
    control = comparison.control(system)
    control_run = Run(control.name, median_run(comparison, control) + 1)
    run = Run(system.name, median_run(comparison, system) + 1)
    lines = most_changed(comparison, system, count)
    scorer = None
    for index, rules in enumerate(plan.rules(system.name, set_name, run.number)):
        if set(lines).isdisjoint(rules.shard.lines):
            continue
        before = _saved_derivations(plan, control_run, set_name, index, lines)
        after = _saved_derivations(plan, run, set_name, index, lines)
        derivations = {line: (before[line], after[line]) for line in sorted(before.keys() & after.keys())}
        translations = read_lines(plan.decoding_step(run, set_name, index).build() / TRANSLATIONS)
        spelling = rules.system.spelling(segment.text for segment in rules.shard.segments)
        texts = RuleTexts(spelling.subwords, choose_subwords("auto", translations))

        # With the same run number, the features that the two sets share are the same objects.
        control_rules = plan.rules(control.name, set_name, run.number)[index]
        has_controls_rules = control_rules.store_step in (rules.store_step, rules.source_step)
        if scorer is None and has_controls_rules:
            scorer = PartScorer(rules.system, control_rules.system, plan.tuning(run).weights)
        yield _ChangedShard(rules, derivations, texts, scorer)


def _saved_derivations(
    plan: Plan, run: Run, set_name: str, index: int, lines: Sequence[int]
) -> dict[int, str]:
    """Return the derivations of those `lines` that are in a shard, each as a line of JSON."""
    step = plan.decoding_step(run, set_name, index)
    shard = plan.sets[set_name].shards[index]
    saved = dict(zip(shard.lines, read_lines(step.build() / DERIVATIONS), strict=True))
    found = {line: saved[line] for line in lines if line in saved}
    if any(parse_derivation(text).is_traced for text in found.values()):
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
    return {int(line): text for line, text in traced.items()}
