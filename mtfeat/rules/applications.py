"""Where rules match their sentence. A place is one rule at one choice of positions for its source words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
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
    """Where a rule stands in its sentence."""

    positions: tuple[int, ...]  # in `sentence.words`, of each of `rule.source.words`
    token_positions: tuple[int, ...]  # in `sentence.tokens`, of each of `rule.source.tokens`


@dataclass(frozen=True)
class Applications:
    """In the order of their rules. The rules of one source side share their matches."""

    rules: Indices  # the rule of each place
    matches: Indices  # and its row of `match_positions`
    match_positions: Ragged

    @staticmethod
    def chosen(rules: Sequence[int], positions: Sequence[Sequence[int]]) -> Applications:
        """Just these places, such as those of some derivations."""
        return Applications(np.array(rules, np.intp), np.arange(len(rules)), Ragged.of(positions))

    def __len__(self) -> int:
        return len(self.rules)

    @cached_property
    def positions(self) -> Ragged:
        """For each place, the token position of each of its rule's source symbols, or -1 for a gap."""
        return self.match_positions.take(self.matches)


class AllPlaces:
    """Every place of a sentence's rules, with its gaps at most `span_limit` words from end to end."""

    def __init__(self, rules: RuleList, sentence: Sentence, span_limit: int | None) -> None:
        self.rules, self.sentence, self.span_limit = rules, sentence, span_limit
        keys, firsts = sentence.spelling.match_keys(sentence.tokens), dict[str, int]()
        # A word's first occurrence needs no mark, and most words have no other.
        self._repeated = [firsts.setdefault(key, at) != at for at, key in enumerate(keys)]
        marks = [mark("", at) if repeated else "" for at, repeated in enumerate(self._repeated)]
        factored = rules.table.layout.format.is_moses
        try:
            self.native = _rules.Places(
                rules.native, keys, marks, factored, min(span_limit or len(keys), len(keys))
            )
        except OverflowError:
            message = f"the rules match sentence {sentence.id} in too many places. Lower the span limit."
            raise InputError(message, rules.table.path) from None

    @cached_property
    def listed(self) -> Applications:
        first_matches, positions, starts = self.native.arrays()
        counts = np.diff(first_matches)[self.rules.sides]
        matches = ranges(first_matches[self.rules.sides], counts)
        return Applications(np.repeat(np.arange(len(counts)), counts), matches, Ragged(positions, starts))

    def marked(self) -> set[int]:
        """The positions whose words the rules' text marks. A word that no rule has is left as it is."""
        return {at for at in np.unique(self.native.arrays()[1]).tolist() if at >= 0 and self._repeated[at]}


def marked_text(sentence: Sentence, positions: Iterable[int]) -> str:
    """The sentence for rules that mark the words at these positions."""
    tokens, factor = list(sentence.tokens), sentence.spelling.factor
    keys = sentence.spelling.match_keys(tokens)
    for at in positions:
        factors = tokens[at].split("|") if factor is not None and tokens[at][0] != "|" else [tokens[at]]
        factors[min(factor or 0, len(factors) - 1)] = mark(keys[at], at)
        tokens[at] = "|".join(factors)
    return " ".join(tokens)
