"""Which stored rules an outside decoder's derivations use.

Its output cannot tell two rules with the same sides apart, nor a rule from a copied word. So each rule
carries a feature of its own, with no weight, and a translation's features then list its rules.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from mtfeat.backends.base import AppliedRule, KBest
from mtfeat.backends.nbest import with_derivations
from mtfeat.rules.column import Level, Values
from mtfeat.rules.rule import Gap, RuleObjects
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.store import StoredRules
from mtfeat.text.escapes import unescape
from mtfeat.text.spelling import Spelling
from mtfeat.textio import split_words

TAG = "mtfeatRule"

_TARGET_GAP = re.compile(r"\[(?:[^\[\],]+,)?([0-9]+)\]")


def tags(stored: StoredRules) -> Values:
    """`mtfeatRule17`, or where values depend on the place, with the position of the last word: `17@4`."""
    rules = stored.rules()
    if places := stored.places(rules):
        positions = places.listed.positions
        lasts = np.maximum.reduceat(positions.values, positions.starts[:-1]).tolist()
        names = [f"{TAG}{index}@{at}" for index, at in zip(places.listed.rules.tolist(), lasts, strict=True)]
    else:
        names = [f"{TAG}{index}" for index in range(len(rules))]
    rows, level = np.arange(len(names)), Level.APPLICATION if places else Level.RULE
    return Values(level, names, np.zeros((len(rows), 0)), rows, rows, np.ones(len(rows)), places)


@cache
def _forms(token: str) -> frozenset[str]:
    """A table and a sentence may differ in their escapes, and in the factors that they show."""
    return frozenset(unescape(token).split("|"))


def _same(symbols: Sequence[str | Gap], shown: Sequence[str | int]) -> bool:
    return len(symbols) == len(shown) and all(
        own.index == other
        if isinstance(own, Gap)
        else isinstance(other, str) and not _forms(own).isdisjoint(_forms(other))
        for own, other in zip(symbols, shown, strict=True)
    )


def _sides(applied: AppliedRule, words: Sequence[str]) -> tuple[list[str | int], list[str | int]]:
    gaps = iter(range(1, len(applied.gaps) + 1))
    target = split_words(applied.text.rpartition(" |||")[2])
    return (
        [words[at] if at >= 0 else next(gaps) for at in applied.positions],
        [int(gap[1]) if applied.gaps and (gap := _TARGET_GAP.fullmatch(word)) else word for word in target],
    )


def with_indices(kbest: KBest, stored: RuleList, words: Sequence[str]) -> KBest:
    """The list with its tags turned into its rules' indices, or with no `derivations` if they do not fit."""
    tagged = {at: name.partition(TAG)[2].partition("@") for at, name in enumerate(kbest.names) if TAG in name}
    indices = [int(index) for index, _, _ in tagged.values()]
    rules = [*RuleObjects(RuleList(stored.table, stored.ids[indices]), Spelling())]

    @cache
    def choices(applied: AppliedRule) -> list[tuple[int, AppliedRule]]:
        """The tags that fit, each with the rule that it makes of `applied`."""
        (source, target), here = _sides(applied, words), ("", str(max(applied.positions)))
        return [
            (tag, replace(applied, index=indices[tag]))
            for tag, (rule, (_, _, last)) in enumerate(zip(rules, tagged.values(), strict=True))
            if last in here and _same(rule.source.symbols, source) and _same(rule.target.symbols, target)
        ]

    def take(applied: AppliedRule, left: list[float]) -> AppliedRule:
        for tag, found in choices(applied):
            if left[tag]:
                left[tag] -= 1
                return found
        return applied  # glue, or a copied word

    counts = kbest.features[:, [*tagged]].tolist()
    derivations = [
        tuple(take(applied, left) for applied in derivation)
        for derivation, left in zip(kbest.derivations or (), counts, strict=False)
    ]
    kept = [at for at in range(len(kbest.names)) if at not in tagged]
    plain = replace(kbest, names=tuple(kbest.names[at] for at in kept), features=kbest.features[:, kept])
    if not derivations or any(map(any, counts)):
        return replace(plain, derivations=None)
    return with_derivations(plain, derivations)
