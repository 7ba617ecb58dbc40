"""Derivations: the rules that a hypothesis is made of, each with the source words that it covers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from mtfeat.rules.arrays import Ragged

Span: TypeAlias = tuple[int, int]  # source positions, from the first to one past the last


@dataclass(frozen=True)
class AppliedRule:
    """A rule application: a rule with the source words that it spans.

    "the [X,1] of" on the words 2 to 5 has the span (2, 6), the gaps ((3, 5),) and the positions [2, -1, 5].
    """

    span: Span
    gaps: tuple[Span, ...] = ()  # the spans of its nonterminals
    text: str = ""  # the rule itself, if the decoder reports it
    index: int | None = None  # among the sentence's stored rules, if the decoder reports it

    @property
    def positions(self) -> list[int]:
        """The position of each source symbol in the sentence, with -1 for a nonterminal."""
        position, end = self.span
        positions: list[int] = []
        for nonterminal_start, nonterminal_end in sorted(self.gaps):
            positions += range(position, nonterminal_start)
            positions.append(-1)
            position = nonterminal_end
        positions += range(position, end)
        return positions

    def as_json(self) -> list[Any]:
        return [self.span, self.gaps, self.text, self.index]

    @classmethod
    def from_json(cls, saved: Sequence[Any]) -> AppliedRule:
        span, nonterminals, text, index = saved
        return cls(tuple(span), tuple(map(tuple, nonterminals)), text, index)


@dataclass(frozen=True)
class Derivations:
    """The derivations of a list's hypotheses. They share most rule applications, so each is held once."""

    applications: Sequence[AppliedRule]
    uses: Ragged  # for each hypothesis, the indices in `applications` of its rules, top down

    @classmethod
    def of(cls, derivations: Iterable[Sequence[AppliedRule]]) -> Derivations:
        indices: dict[AppliedRule, int] = {}
        uses = []
        for derivation in derivations:
            uses.append([indices.setdefault(application, len(indices)) for application in derivation])
        return cls(list(indices), Ragged.of(uses))

    def __len__(self) -> int:
        return len(self.uses)

    def __getitem__(self, rank: int) -> tuple[AppliedRule, ...]:
        row = range(len(self))[rank]  # as for a list: -1 is the last, and too high a rank is an IndexError
        return tuple(self.applications[index] for index in self.uses[row].tolist())

    def __iter__(self) -> Iterator[tuple[AppliedRule, ...]]:
        return (self[rank] for rank in range(len(self)))
