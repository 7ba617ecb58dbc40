"""Aligning two derivations of one sentence, by cutting both into parts that cover the same source words.

Suppose that one derivation has `red tape -> burocracia`, and the other `red -> roja` and `tape -> cinta`.
These three rules make one part, since neither derivation can be cut between the two words without cutting the
other's rule. Throughout, `before` is the control's derivation and `after` the tested system's.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TypeAlias

from mtfeat.nbest.derivation import AppliedRule, Span

Symbol: TypeAlias = str | int  # a token, or a nonterminal's number from 1
SKIPPED = 0  # the symbol for a nonterminal that is filled by no rule of the part, and is no hole

_CACHED_TARGETS = 10_000
_NONTERMINAL = re.compile(r"\[(?:[^][ ,]+,)?(\d+)\]")  # [1] or [X,1]


@dataclass
class AlignedRules:
    """The rules that each derivation has for some source words. Either list could replace the other.

    A span that fills a nonterminal in both derivations is a hole in this part, and is a part of its own.
    """

    depth: int  # the number of parts in whose holes it lies
    before: list[AppliedRule] = field(default_factory=list)  # parents first, and roots in the target's order
    after: list[AppliedRule] = field(default_factory=list)
    holes: list[Span] = field(default_factory=list)

    @cached_property
    def is_shared(self) -> bool:
        """Whether both derivations use the same rules here."""
        return len(self.before) == len(self.after) and all(map(_is_same, self.before, self.after))


def target_symbols(rule: AppliedRule) -> tuple[Symbol, ...]:
    return _parsed_target(rule.text, bool(rule.gaps))


@lru_cache(_CACHED_TARGETS)
def _parsed_target(text: str, has_nonterminals: bool) -> tuple[Symbol, ...]:
    fields = f" {text} ".split(" ||| ")
    target = fields[min(len(fields) - 1, 2)]  # a phrase pair has no label before its source side
    symbols: list[Symbol] = []
    for token in filter(None, target.split(" ")):
        nonterminal = _NONTERMINAL.fullmatch(token) if has_nonterminals else None
        symbols.append(int(nonterminal[1]) if nonterminal else token)
    return tuple(symbols)


def _expanded(
    rule: AppliedRule, unused: list[AppliedRule], holes: Sequence[Span]
) -> list[tuple[Symbol, AppliedRule]]:
    """Return a rule's target side with its nonterminals filled by rules that are taken from `unused`."""
    if not rule.gaps:
        return [(symbol, rule) for symbol in target_symbols(rule)]
    fillings: dict[Symbol, list[tuple[Symbol, AppliedRule]]] = {}
    for number, span in enumerate(sorted(rule.gaps), 1):
        child = next((at for at, each in enumerate(unused) if each.span == span), None)
        if child is not None:
            fillings[number] = _expanded(unused.pop(child), unused, holes)
        elif span in holes:
            fillings[number] = [(holes.index(span) + 1, rule)]
        else:
            fillings[number] = [(SKIPPED, rule)]
    expanded = []
    for symbol in target_symbols(rule):
        expanded += fillings.get(symbol, [(symbol, rule)])
    return expanded


def joined_targets(rules: Sequence[AppliedRule], holes: Sequence[Span]) -> list[tuple[Symbol, AppliedRule]]:
    """Return one derivation's translation of a part, each symbol with its rule. A hole is a nonterminal."""
    unused = list(rules)
    symbols = []
    while unused:
        symbols += _expanded(unused.pop(0), unused, holes)
    return symbols


def _is_same(old: AppliedRule, new: AppliedRule) -> bool:
    """Compare two rules but for their features, which an outside decoder reports in their text."""
    is_in_one_place = old.index == new.index and old.span == new.span and old.gaps == new.gaps
    return is_in_one_place and target_symbols(old) == target_symbols(new)


def _is_glue(rule: AppliedRule) -> bool:
    """Tell whether a rule is the decoder's own, and has only nonterminals."""
    if rule.index is not None:
        return False
    start, end = rule.span
    return end - start == sum(last - first for first, last in rule.gaps)


def _trees(derivation: Sequence[AppliedRule]) -> list[list[AppliedRule]]:
    """Take away the glue rules, and return the trees that are left, in the target's order."""
    trees: list[list[AppliedRule]] = []
    tree_at: dict[int, list[AppliedRule]] = {}  # the tree that covers each source position
    has_glue = False
    for rule in derivation:
        if rule.span[0] in tree_at:
            tree_at[rule.span[0]].append(rule)
        elif _is_glue(rule):
            has_glue = True
        else:
            trees.append([rule])
            tree_at.update(dict.fromkeys(range(*rule.span), trees[-1]))
    return sorted(trees, key=lambda tree: tree[0].span) if has_glue else trees


def _coverage(trees: Sequence[Sequence[AppliedRule]]) -> list[int]:
    """Return the coverage vector after each tree: bit i is set if source word i is translated by then."""
    vectors = []
    covered = 0
    for tree in trees:
        start, end = tree[0].span
        covered |= (1 << end) - (1 << start)
        vectors.append(covered)
    return vectors


def _stretches(trees: Sequence[Sequence[AppliedRule]], cuts: set[int]) -> list[list[AppliedRule]]:
    """Join the trees' rules into stretches, each of which ends where the coverage is among the cuts."""
    stretches: list[list[AppliedRule]] = [[]]
    for tree, covered in zip(trees, _coverage(trees), strict=True):
        stretches[-1] += tree
        if covered in cuts:
            stretches.append([])
    return stretches


def _nonterminal_spans(rules: Sequence[AppliedRule]) -> set[Span]:
    return {span for rule in rules for span in rule.gaps if span != rule.span}


def _nested_parts(before: list[AppliedRule], after: list[AppliedRule]) -> list[AlignedRules]:
    """Split a stretch at its holes. Each part comes before those that fill its own."""
    outermost = AlignedRules(0)
    inner: dict[Span, AlignedRules] = {}

    def part_around(span: Span) -> AlignedRules:
        for (start, end), part in reversed(inner.items()):
            if start <= span[0] and span[1] <= end:
                return part
        return outermost

    holes = _nonterminal_spans(before) & _nonterminal_spans(after)
    if not holes:
        return [AlignedRules(0, before, after)]
    for hole in sorted(holes, key=lambda span: (span[0], -span[1])):
        parent = part_around(hole)
        parent.holes.append(hole)
        inner[hole] = AlignedRules(parent.depth + 1)
    for rule in before:
        part_around(rule.span).before.append(rule)
    for rule in after:
        part_around(rule.span).after.append(rule)
    return [outermost, *inner.values()]


def align(before: Sequence[AppliedRule], after: Sequence[AppliedRule]) -> list[AlignedRules]:
    """Cut two derivations, whose parents come first, into the smallest parts that they can exchange.

    Choosing either list of every part, in order, gives a derivation without its glue rules.
    """
    old_trees = _trees(before)
    new_trees = _trees(after)
    # The two can be cut wherever they have translated the same source words so far.
    cuts = set(_coverage(old_trees)) & set(_coverage(new_trees))
    parts = []
    for old, new in zip(_stretches(old_trees, cuts), _stretches(new_trees, cuts), strict=True):
        if old or new:
            parts += _nested_parts(old, new)
    return parts
