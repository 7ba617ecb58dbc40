"""Ranks and groups, from which systems beat which."""

from __future__ import annotations

import string
from collections.abc import Collection, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Rank:
    name: str
    best: int  # the range of places that the tests leave open, counted from 1
    worst: int
    groups: tuple[str, ...]  # systems that share a group cannot be told apart
    beats: tuple[str, ...]


def _groups(names: Sequence[str], wins: Collection[tuple[str, str]]) -> list[Sequence[str]]:
    """The longest stretches of the order in which no system beats another. They may overlap."""
    groups, end = [], 0
    for start in range(len(names)):
        reached = end
        while end < len(names) and not any(
            (name, names[end]) in wins or (names[end], name) in wins for name in names[start:end]
        ):
            end += 1
        if end > reached:
            groups.append(names[start:end])
    return groups


def winners_first(names: Sequence[str], wins: Collection[tuple[str, str]]) -> list[str]:
    """`names`, with none above a system that beats it, unless the wins go round in a circle."""
    left, order = list(names), []
    while left:
        unbeaten = (name for name in left if not any((other, name) in wins for other in left))
        order.append(next(unbeaten, left[0]))
        left.remove(order[-1])
    return order


def rank(names: Sequence[str], wins: Collection[tuple[str, str]]) -> tuple[Rank, ...]:
    """`names` has the best first; `wins` has (winner, loser) for each significant difference."""
    groups = _groups(names, wins)
    labels = string.ascii_lowercase if len(groups) <= 26 else [str(n + 1) for n in range(len(groups))]
    ranks = []
    for name in names:
        beats = tuple(other for other in names if (name, other) in wins)
        losses = sum((other, name) in wins for other in names)
        own = tuple(label for label, group in zip(labels, groups, strict=False) if name in group)
        ranks.append(Rank(name, losses + 1, len(names) - len(beats), own, beats))
    return tuple(ranks)
