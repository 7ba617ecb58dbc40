"""Asking a feature once about each of a store's rules, if its values cannot depend on the sentence.

Sentences share so many rules that this halves the calls.
"""

from __future__ import annotations

import dis
import inspect

import numpy as np

from mtfeat import progress
from mtfeat.annotation.batch import Batch, Scores
from mtfeat.annotation.checks import ARRAY_METHODS
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.annotation.values import call_feature
from mtfeat.parallel import map_processes
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.store import Store
from mtfeat.text.spelling import Sentence

_BATCH_RULES = 20_000
# These methods give values of their own, or see the sentence and could keep it for `rule_values`.
_OTHER_METHODS = ("prepare", "source_values", "match_values", "findings", *ARRAY_METHODS.values())
# With these, a function can read a variable without naming it.
_INTROSPECTION = frozenset({"locals", "vars", "eval", "exec", "f_locals"})


def depends_on_rule_alone(spec: FeatureSpec) -> bool:
    """Tell whether all of a feature's values are declared, and come from a `rule_values` with no context."""
    feature = spec.feature
    if feature.open_ended or feature.compares_rules or any(map(spec.overrides, _OTHER_METHODS)):
        return False
    return spec.overrides("rule_values") and _ignores_sentence(feature.rule_values)


def _ignores_sentence(method: object) -> bool:
    """Tell whether a method takes (self, rule, sentence), and its code never mentions the last."""
    if not inspect.ismethod(method) or not inspect.isfunction(method.__func__):
        return False
    code = method.__func__.__code__
    if code.co_argcount != 3 or not _INTROSPECTION.isdisjoint(code.co_names):
        return False
    sentence = code.co_varnames[2]
    for instruction in dis.get_instructions(code):
        operand = instruction.argval  # from Python 3.13, one instruction may name two variables
        if sentence in (operand if isinstance(operand, tuple) else [operand]):
            return False
    return True


def values_of_store(spec: FeatureSpec, store: Store, any_sentence: Sentence, jobs: int | None) -> Scores:
    """Return a row of values for each rule of the store's table, with nan where no sentence has the rule."""
    is_used = np.zeros(len(store.table), bool)
    for sentence in range(len(store)):
        is_used[store.ids(sentence)] = True
    used = np.flatnonzero(is_used)
    batches = [used[start : start + _BATCH_RULES] for start in range(0, len(used), _BATCH_RULES)]

    def compute(index: int) -> Scores:
        rules = RuleList(store.table, batches[index])
        return call_feature(spec, Batch(rules, any_sentence.spelling, any_sentence)).dense

    values = np.full((len(store.table), len(spec.columns)), np.nan)
    with progress.task("Annotating rules", len(used)) as advance:
        for index, rows in enumerate(map_processes(compute, range(len(batches)), jobs)):
            values[batches[index]] = rows
            advance(len(rows))
    return values
