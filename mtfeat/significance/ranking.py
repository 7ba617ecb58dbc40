"""Ranking systems from the significant differences between their pairs.

The tests seldom order all systems, so each gets a range of ranks. If a beats c, and b differs from neither,
then a ranks 1 to 2, b 1 to 3, and c 2 to 3. The groups of systems that cannot be told apart are {a, b} and
{b, c}.
"""

from __future__ import annotations

import string
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TypeAlias

Wins: TypeAlias = Collection[tuple[str, str]]  # (winner, loser) for each significant difference


@dataclass(frozen=True)
class Rank:
    """One system's row in a ranking."""

    name: str
    best: int  # the range of ranks that the tests leave open, counted from 1
    worst: int
    groups: tuple[str, ...]  # systems that share a group cannot be told apart
    beats: tuple[str, ...]


def _differs_from_any(name: str, others: Sequence[str], wins: Wins) -> bool:
    return any((name, other) in wins or (other, name) in wins for other in others)


def _groups(names: Sequence[str], wins: Wins) -> list[Sequence[str]]:
    """Return the longest stretches of the order in which no system beats another. They may overlap."""
    groups = []
    end = 0
    for start in range(len(names)):
        previous_end = end
        while end < len(names) and not _differs_from_any(names[end], names[start:end], wins):
            end += 1
        if end > previous_end:
            groups.append(names[start:end])
    return groups


def winners_first(names: Sequence[str], wins: Wins) -> list[str]:
    """Reorder `names` so that none stands above a system that beats it, unless the wins form a cycle."""
    remaining = list(names)
    order = []

    def is_unbeaten(name: str) -> bool:
        return not any((other, name) in wins for other in remaining)

    while remaining:
        best = next(filter(is_unbeaten, remaining), remaining[0])
        order.append(best)
        remaining.remove(best)
    return order


def rank(names: Sequence[str], wins: Wins) -> tuple[Rank, ...]:
    """Give each system its range of ranks and its groups. `names` has the best first."""
    groups = _groups(names, wins)
    labels = list(string.ascii_lowercase)
    if len(groups) > len(labels):
        labels = [str(number) for number in range(1, len(groups) + 1)]
    ranks = []
    for name in names:
        beats = tuple(other for other in names if (name, other) in wins)
        losses = sum((other, name) in wins for other in names)
        own_groups = tuple(labels[index] for index, group in enumerate(groups) if name in group)
        ranks.append(Rank(name, losses + 1, len(names) - len(beats), own_groups, beats))
    return tuple(ranks)
