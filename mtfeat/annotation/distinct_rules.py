"""Asking a feature once about each of a store's rules, if its values cannot depend on the sentence.

Sentences share so many rules that this halves the calls. Many of the rest differ only in their nonterminals,
which nearly halves them again for a feature that reads nothing but a rule's words.
"""

from __future__ import annotations

import dis
import inspect
from types import CodeType

import numpy as np

from mtfeat import _features, progress
from mtfeat.annotation.batch import Batch, Scores
from mtfeat.annotation.checks import ARRAY_METHODS
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.annotation.values import call_feature
from mtfeat.parallel import map_processes
from mtfeat.rules.arrays import Indices
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.store import Store
from mtfeat.text.spelling import Sentence
from mtfeat.text.subwords import Subwords

_BATCH_RULES = 20_000
# These methods give values of their own, or see the sentence and could keep it for `rule_values`.
_OTHER_METHODS = ("prepare", "source_values", "match_values", "findings", *ARRAY_METHODS.values())
# With these, a function can read a variable without naming it.
_INTROSPECTION = frozenset({"locals", "vars", "eval", "exec", "f_locals"})
_WORD_ATTRIBUTES = (["source", "words"], ["target", "words"])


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
    return not any(sentence in _operands(instruction) for instruction in dis.get_instructions(code))


def _reads_only_words(code: CodeType) -> bool:
    """Tell whether a `rule_values` uses its rule only as `rule.source.words` and `rule.target.words`."""
    rule = code.co_varnames[1]
    instructions = list(dis.get_instructions(code))
    for position, instruction in enumerate(instructions):
        *earlier, last = _operands(instruction)
        following = instructions[position + 1 : position + 3]
        attributes = [each.argval for each in following if each.opname == "LOAD_ATTR"]
        if rule in earlier or (last == rule and attributes not in _WORD_ATTRIBUTES):
            return False
    return True


def _operands(instruction: dis.Instruction) -> tuple[object, ...]:
    operand = instruction.argval  # from Python 3.13, one instruction may name two variables
    return operand if isinstance(operand, tuple) and operand else (operand,)


def values_of_store(spec: FeatureSpec, store: Store, any_sentence: Sentence, jobs: int | None) -> Scores:
    """Return a row of values for each rule of the store's table, with nan where no sentence has the rule."""
    is_used = np.zeros(len(store.table), bool)
    for sentence in range(len(store)):
        is_used[store.ids(sentence)] = True
    used = np.flatnonzero(is_used)
    stand_ins = used  # for each rule, the one that the feature is asked about in its place
    # With subwords, where the nonterminals stand decides which words are whole.
    has_whole_words = any_sentence.spelling.subwords is Subwords.NONE
    if has_whole_words and _reads_only_words(spec.feature.rule_values.__code__):
        stand_ins = used[_first_of_equal(RuleList(store.table, used).native.word_hashes())]
    asked = used[stand_ins == used]
    batches = [asked[start : start + _BATCH_RULES] for start in range(0, len(asked), _BATCH_RULES)]

    def compute(index: int) -> Scores:
        rules = RuleList(store.table, batches[index])
        return call_feature(spec, Batch(rules, any_sentence.spelling, any_sentence)).dense

    values = np.full((len(store.table), len(spec.columns)), np.nan)
    with progress.task("Annotating rules", len(asked)) as advance:
        for index, rows in enumerate(map_processes(compute, range(len(batches)), jobs)):
            values[batches[index]] = rows
            advance(len(rows))
    values[used] = values[stand_ins]
    return values


def _first_of_equal(hashes: Indices) -> Indices:
    """For each hash, return the position at which it first occurs."""
    numbers = _features.KeyCounts().add(hashes)  # in the order in which they first occur
    is_first = np.diff(np.maximum.accumulate(numbers), prepend=-1) > 0
    return np.flatnonzero(is_first)[numbers]
