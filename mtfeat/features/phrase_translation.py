"""Translating a few words with a batch's rules. There is no language model: the decoder has the last word."""

from __future__ import annotations

import heapq
import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from mtfeat.config.weights import STARTING_WEIGHTS
from mtfeat.features import Batch, Gap

Tokens: TypeAlias = tuple[str, ...]
_Shape: TypeAlias = tuple[str | None, ...]  # a source side, with None for a gap
_Span: TypeAlias = tuple[int, int]

_UNNAMED_WEIGHT = 0.1


class Translation(NamedTuple):
    """Of a phrase, or of a rule's source side, and then with gaps."""

    cost: float
    target: tuple[str | Gap, ...]
    links: tuple[tuple[int, int], ...]
    scores: Mapping[str, float]  # the sum over the rules
    label: str = "X"


KnownSides: TypeAlias = dict[_Shape, list[Translation]]

_GLUE = Translation(0.0, (Gap(1), Gap(2)), (), {})


class PhraseTranslator:
    """Chart search by cube pruning. `size` translations are kept for each side and each phrase."""

    def __init__(self, batch: Batch, size: int, known: KnownSides, leaning: Collection[str] = ()) -> None:
        """`known` keeps the sides' best rules from one batch of a system to the next. `leaning` tokens belong
        with the next one, as prepositions do, so no gap ends in one."""
        self._batch, self._size, self._known, self._leaning = batch, size, known, leaning
        shapes = (tuple(None if isinstance(s, Gap) else s for s in side.symbols) for side in batch.sources)
        self._sides = {shape: number for number, shape in enumerate(shapes)}
        self._phrases: dict[Tokens, list[Translation]] = {}
        # Untuned weights for extracted rules. Any other table's scores are taken as logs of probabilities.
        if named := [name for name in batch.score_names if name in STARTING_WEIGHTS]:
            costs = [-STARTING_WEIGHTS[name] * batch.scores(name) for name in named]
        else:
            costs = [_UNNAMED_WEIGHT * np.abs(batch.scores(name)) for name in batch.score_names]
        self._costs = sum(costs, np.zeros(batch.rule_count))

    def rules(self, shape: _Shape) -> list[Translation]:
        """The best rules with this source side."""
        if shape not in self._sides:
            return []
        if shape not in self._known:
            own = np.flatnonzero(self._batch.rule_sides == self._sides[shape])
            best = own[np.argsort(self._costs[own], kind="stable")[: self._size]].tolist()
            self._known[shape] = [
                Translation(cost, rule.target.symbols, tuple(rule.alignment), rule.scores, rule.label)
                for cost, rule in zip(self._costs[best].tolist(), map(self._batch.rule, best), strict=True)
            ]
        return self._known[shape]

    def fix(self, phrase: Tokens, translations: Sequence[Translation]) -> None:
        """From now on the phrase has these translations, also within longer ones."""
        self._phrases[phrase] = sorted(translations, key=lambda each: each.cost)

    def translate(self, phrase: Tokens) -> list[Translation]:
        """Distinct translations, best first."""
        if phrase not in self._phrases:
            self._phrases[phrase] = self._search(phrase)
        return self._phrases[phrase]

    def _cubes(self, phrase: Tokens) -> Iterator[tuple[Sequence[_Span], list[list[Translation]]]]:
        """Each way to cover the phrase: the gaps' spans, and the choices for the rule and for each gap."""
        size = len(phrase)
        spans = [span for span in itertools.combinations(range(size + 1), 2) if span != (0, size)]
        spans = [(start, end) for start, end in spans if phrase[end - 1] not in self._leaning]
        pairs = [(a, b) for a, b in itertools.combinations(spans, 2) if a[1] < b[0]]
        ways: list[tuple[list[Translation], Sequence[_Span]]]
        ways = [([_GLUE], ((0, at), (at, size))) for at in range(1, size)]
        for gaps in [(), *zip(spans), *pairs]:
            shape: list[str | None] = [*phrase]
            for start, end in reversed(gaps):
                shape[start:end] = [None]
            if rules := self.rules(tuple(shape)):
                ways.append((rules, gaps))
        for rules, chosen in ways:
            if all(parts := [self.translate(phrase[start:end]) for start, end in chosen]):
                yield chosen, [rules, *parts]

    def _search(self, phrase: Tokens) -> list[Translation]:
        cubes = list(self._cubes(phrase))
        heap = [
            (sum(axis[0].cost for axis in axes), n, (0,) * len(axes), 0) for n, (_, axes) in enumerate(cubes)
        ]
        heapq.heapify(heap)
        best: dict[tuple[str | Gap, ...], Translation] = {}
        while heap and len(best) < self._size:
            cost, number, ranks, first = heapq.heappop(heap)
            gaps, axes = cubes[number]
            rule, *parts = (axis[rank] for axis, rank in zip(axes, ranks, strict=True))
            target = tuple(
                t for s in rule.target for t in (parts[s.index - 1].target if isinstance(s, Gap) else (s,))
            )
            if target not in best:
                scores = {**rule.scores}
                for name, value in (item for part in parts for item in part.scores.items()):
                    scores[name] = scores.get(name, 0.0) + value
                label = parts[0].label if rule is _GLUE else rule.label
                best[target] = Translation(
                    cost, target, _links(rule, parts, gaps, len(phrase)), scores, label
                )
            for at in range(first, len(axes)):  # never an earlier axis, so each choice comes up once
                if (rank := ranks[at] + 1) < len(axes[at]):
                    following = cost + axes[at][rank].cost - axes[at][rank - 1].cost
                    heapq.heappush(heap, (following, number, (*ranks[:at], rank, *ranks[at + 1 :]), at))
        return list(best.values())


def _links(
    rule: Translation, parts: Sequence[Translation], gaps: Sequence[_Span], size: int
) -> tuple[tuple[int, int], ...]:
    sources = [at for at in range(size) if not any(start < at < end for start, end in gaps)]
    lengths = (len(parts[s.index - 1].target) if isinstance(s, Gap) else 1 for s in rule.target)
    targets = [0, *itertools.accumulate(lengths)]
    links = [(sources[i], targets[j]) for i, j in rule.links]
    for symbol, offset in zip(rule.target, targets, strict=False):
        if isinstance(symbol, Gap):
            links += [(gaps[symbol.index - 1][0] + i, offset + j) for i, j in parts[symbol.index - 1].links]
    return tuple(links)
