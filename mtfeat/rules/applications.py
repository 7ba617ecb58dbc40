"""Rule applications. An application is one rule with one choice of sentence positions for its source words.

A span-specific feature has a value for each. An outside decoder cannot tell them apart, so it gets a copy of
the rule for each one, in which repeated words are marked with their positions, and a sentence marked alike.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mtfeat import _rules
from mtfeat.errors import InputError
from mtfeat.rules.arrays import Indices, Ragged, ranges
from mtfeat.rules.rule_list import RuleList
from mtfeat.text.marks import mark
from mtfeat.text.spelling import Sentence


class Match(NamedTuple):
    """Where a rule's source words stand in its sentence."""

    positions: tuple[int, ...]  # the index in `sentence.words` of each of `rule.source.words`
    token_positions: tuple[int, ...]  # the index in `sentence.tokens` of each of `rule.source.tokens`


@dataclass(frozen=True)
class Applications:
    """Rule applications as arrays, sorted by rule. The rules of one source side share its matches."""

    rules: Indices  # the rule of each application
    matches: Indices  # the row of `match_positions` of each application
    match_positions: Ragged  # for each match, the token position of each source symbol; -1 for a nonterminal

    def __len__(self) -> int:
        return len(self.rules)

    @cached_property
    def positions(self) -> Ragged:
        """For each application, the token position of each source symbol, or -1 for a nonterminal."""
        return self.match_positions.take(self.matches)


class AllApplications:
    """All applications of a sentence's rules. One with nonterminals spans at most `span_limit` words."""

    def __init__(self, rules: RuleList, sentence: Sentence, span_limit: int | None) -> None:
        self.rules = rules
        self.sentence = sentence
        self.span_limit = span_limit
        keys = sentence.spelling.match_keys(sentence.tokens)
        # A word's first occurrence needs no mark, and most words have no other.
        self._is_repeat = _repeats(keys)
        marks = [mark("", position) if repeat else "" for position, repeat in enumerate(self._is_repeat)]
        is_factored = rules.table.layout.format.is_moses
        widest_span = min(span_limit or len(keys), len(keys))
        try:
            self.native = _rules.RuleApplications(rules.native, keys, marks, is_factored, widest_span)
        except OverflowError:
            message = f"the rules apply to sentence {sentence.id} in too many ways. Lower the span limit."
            raise InputError(message, rules.table.path) from None

    @cached_property
    def _matches(self) -> tuple[Indices, Ragged]:
        """Each source side's first match, and each match's positions."""
        first_match_of_side, positions, starts = self.native.arrays()
        return first_match_of_side, Ragged(positions, starts)

    @cached_property
    def listed(self) -> Applications:
        """The applications as arrays."""
        first_match_of_side, positions = self._matches
        sides = self.rules.sides
        counts = np.diff(first_match_of_side)[sides]
        rules = np.repeat(np.arange(len(counts)), counts)
        return Applications(rules, ranges(first_match_of_side[sides], counts), positions)

    @cached_property
    def rule_starts(self) -> Indices:
        """The index of each rule's first application, followed by the total number of applications."""
        first_match_of_side, _ = self._matches
        counts = np.diff(first_match_of_side)[self.rules.sides]
        return np.concatenate([[0], np.cumsum(counts)])

    def index(self, rule: int, positions: list[int]) -> int:
        """Find the application of a rule that has its source symbols at these positions."""
        first_match_of_side, match_positions = self._matches
        start, end = self.rule_starts[rule : rule + 2].tolist()
        first_match = first_match_of_side.item(self.rules.sides.item(rule))
        for offset in range(end - start):
            if match_positions[first_match + offset].tolist() == positions:
                return start + offset
        raise ValueError(f"rule {rule} does not apply at {positions}")

    def marked(self) -> set[int]:
        """Return the positions whose words the rules' text marks. A word that no rule has gets no mark."""
        _, positions, _ = self.native.arrays()
        matched = np.unique(positions).tolist()
        return {position for position in matched if position >= 0 and self._is_repeat[position]}


def _repeats(tokens: Iterable[str]) -> list[bool]:
    """Tell for each token whether it has occurred before."""
    seen = set()
    repeats = []
    for token in tokens:
        repeats.append(token in seen)
        seen.add(token)
    return repeats


def marked_text(sentence: Sentence, positions: Iterable[int]) -> str:
    """Write the sentence as the input for rules that mark the words at these positions.

    For example, position 3 turns "the dog saw the cat" into "the dog saw the␟3 cat".
    """
    tokens = list(sentence.tokens)
    keys = sentence.spelling.match_keys(tokens)
    factor = sentence.spelling.factor
    for position in positions:
        token = tokens[position]
        marked = mark(keys[position], position)
        if factor is None or token.startswith("|"):
            tokens[position] = marked
        else:  # only the factor that the rules match is marked
            factors = token.split("|")
            factors[min(factor, len(factors) - 1)] = marked
            tokens[position] = "|".join(factors)
    return " ".join(tokens)
