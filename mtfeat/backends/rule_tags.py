"""Finding which stored rules the derivations of cdec or Moses use.

A decoder's output cannot tell two rules with the same sides apart, nor a rule from a pass-through. So each
rule gets a tag: an indicator feature of its own, with no weight. A hypothesis's features then list its rules.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from mtfeat.nbest.derivation import AppliedRule
from mtfeat.nbest.nbest_list import KBest, with_derivations
from mtfeat.rules.column import Level, Values
from mtfeat.rules.rule import Gap, RuleObjects
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.store import StoredRules
from mtfeat.text.escapes import unescape
from mtfeat.text.spelling import Spelling
from mtfeat.textio import split_words

TAG = "mtfeatRule"

_TARGET_NONTERMINAL = re.compile(r"\[(?:[^\[\],]+,)?([0-9]+)\]")  # [1] or [X,1]


def tags(stored: StoredRules) -> Values:
    """Return a tag for each rule, such as `mtfeatRule17`.

    With span-specific features there is one for each rule application. It also has the position of the last
    source word, as in `mtfeatRule17@4`.
    """
    rules = stored.rules()
    applications = stored.applications(rules)
    if applications:
        level = Level.APPLICATION
        indices = applications.listed.rules.tolist()
        positions = applications.listed.positions
        last_words = np.maximum.reduceat(positions.values, positions.starts[:-1]).tolist()
        names = [f"{TAG}{index}@{last}" for index, last in zip(indices, last_words, strict=True)]
    else:
        level = Level.RULE
        names = [f"{TAG}{index}" for index in range(len(rules))]
    # The values are an identity matrix, in sparse form.
    diagonal = np.arange(len(names))
    no_dense_values = np.zeros((len(names), 0))
    return Values(level, names, no_dense_values, diagonal, diagonal, np.ones(len(names)), applications)


class _Tag(NamedTuple):
    column: int  # in the n-best list's features
    rule_index: int  # among the sentence's stored rules
    last_word: int | None  # its position, if the tag is that of one rule application


def _parse_tags(feature_names: Sequence[str]) -> list[_Tag]:
    found = []
    for column, name in enumerate(feature_names):
        if TAG in name:  # Moses puts the table's name in front
            index, _, last_word = name.partition(TAG)[2].partition("@")
            found.append(_Tag(column, int(index), int(last_word) if last_word else None))
    return found


@cache
def _factors(token: str) -> frozenset[str]:
    return frozenset(unescape(token).split("|"))


def _same_symbol(stored: str | Gap, shown: str | int) -> bool:
    """Tell whether a stored rule's symbol is the word, or the nonterminal's index, that was printed."""
    if isinstance(stored, Gap):
        return stored.index == shown
    # A table and a sentence may differ in their escapes, and in the factors that they show.
    return isinstance(shown, str) and not _factors(stored).isdisjoint(_factors(shown))


def _same_side(stored: Sequence[str | Gap], shown: Sequence[str | int]) -> bool:
    return len(stored) == len(shown) and all(map(_same_symbol, stored, shown))


def _shown_source(applied: AppliedRule, words: Sequence[str]) -> list[str | int]:
    """Return the source side in the decoder's derivation, with each nonterminal as its index."""
    nonterminals = itertools.count(1)
    return [words[position] if position >= 0 else next(nonterminals) for position in applied.positions]


def _shown_target(applied: AppliedRule) -> list[str | int]:
    """Return the target side in the decoder's derivation, with each nonterminal as its index."""
    symbols: list[str | int] = []
    for token in split_words(applied.text.rpartition(" |||")[2]):
        nonterminal = _TARGET_NONTERMINAL.fullmatch(token) if applied.gaps else None
        symbols.append(int(nonterminal[1]) if nonterminal else token)
    return symbols


def with_indices(kbest: KBest, stored: RuleList, words: Sequence[str]) -> KBest:
    """Remove the tags from an n-best list, and give each rule of its derivations its index in `stored`.

    If the tags do not fit the derivations, the list comes back without `derivations`.
    """
    used_tags = _parse_tags(kbest.names)
    tagged_ids = stored.ids[[tag.rule_index for tag in used_tags]]
    tagged_rules = list(RuleObjects(RuleList(stored.table, tagged_ids), Spelling()))

    @cache
    def candidates(applied: AppliedRule) -> list[tuple[int, AppliedRule]]:
        """Return the number of each tag that fits, and `applied` with the index that the tag gives it."""
        source = _shown_source(applied, words)
        target = _shown_target(applied)
        last_word = max(applied.positions)
        return [
            (number, replace(applied, index=tag.rule_index))
            for number, (tag, rule) in enumerate(zip(used_tags, tagged_rules, strict=True))
            if tag.last_word in (None, last_word)
            and _same_side(rule.source.symbols, source)
            and _same_side(rule.target.symbols, target)
        ]

    def identify(applied: AppliedRule, unclaimed: list[float]) -> AppliedRule:
        """Claim for this rule one of the hypothesis's tags, of which `unclaimed` has the counts."""
        for number, identified in candidates(applied):
            if unclaimed[number]:
                unclaimed[number] -= 1
                return identified
        return applied  # a glue rule or a pass-through

    tag_columns = [tag.column for tag in used_tags]
    tag_counts = kbest.features[:, tag_columns].tolist()
    derivations = []
    for derivation, unclaimed in zip(kbest.derivations or (), tag_counts, strict=False):
        derivations.append(tuple(identify(applied, unclaimed) for applied in derivation))

    names = tuple(name for name in kbest.names if TAG not in name)
    untagged = replace(kbest, names=names, features=np.delete(kbest.features, tag_columns, axis=1))
    has_unclaimed_tags = any(any(counts) for counts in tag_counts)
    if not derivations or has_unclaimed_tags:
        return replace(untagged, derivations=None)
    return with_derivations(untagged, derivations)
