"""Asking features for the rules that they add to each sentence.

First each feature names the phrases whose existing rules it needs (`Feature.lookups`). Those rules are found
for all sentences at once. Then each feature builds its own from them (`Feature.new_rules`).
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence

import numpy as np

from mtfeat import progress
from mtfeat.annotation.batch import Batch
from mtfeat.annotation.checks import fault_in
from mtfeat.annotation.feature_errors import running_feature
from mtfeat.annotation.spec import FeatureSpec, declared_columns
from mtfeat.errors import InputError
from mtfeat.parallel import map_processes
from mtfeat.rules.new_rule import NewRule, write_new_rules
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.store import Addition, Store
from mtfeat.rules.table import Layout
from mtfeat.text.spelling import Sentence


def find_new_rules(
    features: Sequence[FeatureSpec],
    store: Store,
    sentences: Sequence[Sentence],
    look_up: Callable[[Sequence[str]], Store],
    span_limit: int | None,
    jobs: int | None,
) -> list[Addition]:
    """Return what the features add to each of the store's sentences. None of them sees another's rules.

    `look_up` returns a store of the system's rules for any phrases.
    """
    phrases: dict[str, int] = {}  # each with its index in the store of looked-up rules
    lookups = []  # by sentence and feature, the indices of the phrases that it asks for
    with progress.task("Choosing phrases to look up", len(sentences)) as advance:
        for sentence in sentences:
            by_feature = []
            for spec in features:
                asked = _lookups(spec, sentence)
                by_feature.append([phrases.setdefault(phrase, len(phrases)) for phrase in asked])
            lookups.append(by_feature)
            advance(1)
    found = look_up(list(phrases)) if phrases else store
    score_names = {*store.table.features, *found.table.features}
    columns = declared_columns(features)

    def add_to(index: int) -> Addition:
        sentence = sentences[index]
        batch = Batch(store.rules(index), sentence.spelling, sentence, span_limit)
        lines = []
        values = []
        for spec, phrase_indices in zip(features, lookups[index], strict=True):
            found_rules = _rules_of_phrases(found, phrase_indices)
            rules = _new_rules(spec, batch, Batch(found_rules, sentence.spelling))
            lines.append(_rule_lines(spec, sentence, rules, store.table.layout, score_names))
            for rule in rules:
                values.append({spec.column(name): value for name, value in rule.values.items()})
        by_column = {}
        for name in columns:
            by_column[name] = np.array([row.get(name, np.nan) for row in values], np.float64)
        return Addition(b"".join(lines), by_column)

    additions = []
    with progress.task("Adding rules", len(sentences)) as advance:
        for addition in map_processes(add_to, range(len(sentences)), jobs):
            additions.append(addition)
            advance(1)
    return additions


def _rules_of_phrases(found: Store, phrase_indices: Sequence[int]) -> RuleList:
    """Return the rules that match any of these looked-up phrases, each once."""
    rule_ids = [np.zeros(0, np.uint32), *map(found.ids, phrase_indices)]  # there may be no phrases
    return RuleList(found.table, np.unique(np.concatenate(rule_ids)))


def _error(spec: FeatureSpec, sentence: Sentence, what: str) -> InputError:
    return InputError(f"the feature {spec.kind.__name__} gave sentence {sentence.id + 1} {what}")


def _lookups(spec: FeatureSpec, sentence: Sentence) -> list[str]:
    with running_feature(spec.kind.__name__):
        phrases = list(spec.feature.lookups(sentence) or ())
    for tokens in phrases:
        if not (isinstance(tokens, list | tuple) and all(isinstance(token, str) for token in tokens)):
            raise _error(spec, sentence, f"the lookup {tokens!r:.60}. Give a list of tokens.")
    return [" ".join(tokens) for tokens in phrases]


def _new_rules(spec: FeatureSpec, batch: Batch, found: Batch) -> list[NewRule]:
    assert batch.sentence is not None
    with running_feature(spec.kind.__name__):
        rules = list(spec.feature.new_rules(batch, found) or ())
    for rule in rules:
        if not isinstance(rule, NewRule):
            raise _error(spec, batch.sentence, f"{rule!r:.60} as a rule. Give a NewRule.")
        for name, value in rule.values.items():
            fault = fault_in(spec.feature, name, value)
            if fault is None and name not in spec.feature.names:
                fault = f"returned the name {name!r:.60}. List it in `names`."
            if fault is not None:
                raise _error(spec, batch.sentence, f"a bad rule: it {fault}")
    return rules


def _rule_lines(
    spec: FeatureSpec, sentence: Sentence, rules: list[NewRule], layout: Layout, score_names: Collection[str]
) -> bytes:
    try:
        return write_new_rules(rules, layout, set(score_names))
    except ValueError as error:
        raise _error(spec, sentence, f"a bad rule: {error}") from None
