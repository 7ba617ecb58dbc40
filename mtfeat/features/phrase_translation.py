"""The k best translations of a short phrase under a batch's rules, with no language model.

Compounds makes new rules of them, so each needs its word alignment and its summed rule scores. A derivation's
cost is a plain sum over its rules, so the search enumerates lazily in order of cost.
The built-in decoder cannot stand in: it needs a system's config and weights, which a feature does not have,
and it cannot be told the translations of a subphrase or where a nonterminal may end.
"""

from __future__ import annotations

import heapq
import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from mtfeat.config.weights import STARTING_WEIGHTS
from mtfeat.features import Batch, Gap
from mtfeat.rules.arrays import Scores

Tokens: TypeAlias = tuple[str, ...]
_Pattern: TypeAlias = tuple[str | None, ...]  # a source side, with None for a nonterminal
_Target: TypeAlias = tuple[str | Gap, ...]
_Span: TypeAlias = tuple[int, int]

_UNKNOWN_SCORE_WEIGHT = 0.1  # of each score of a table that mtfeat did not extract


class Translation(NamedTuple):
    """A translation of a phrase, or of a rule's source side. Only the latter has nonterminals."""

    cost: float
    target: _Target
    alignment: tuple[tuple[int, int], ...]
    scores: Mapping[str, float]  # summed over the derivation's rules
    label: str = "X"


RuleCache: TypeAlias = dict[_Pattern, list[Translation]]

_GLUE = Translation(0.0, (Gap(1), Gap(2)), (), {})


class _Hyperedge(NamedTuple):
    """One way to cover a phrase: a source side, with a span under each of its nonterminals."""

    spans: Sequence[_Span]
    options: list[list[Translation]]  # the side's rules, and then each span's translations; best first


class _Candidate(NamedTuple):
    """A derivation that waits in the search's queue."""

    cost: float
    hyperedge: int
    ranks: tuple[int, ...]  # its choice from each of the hyperedge's lists of options
    last_advanced: int  # successors advance no earlier list, so that each derivation is queued once


class PhraseTranslator:
    """A chart parser that keeps the `k` best rules of a source side, and translations of a phrase."""

    def __init__(
        self, batch: Batch, k: int, rule_cache: RuleCache, function_words: Collection[str] = ()
    ) -> None:
        """`rule_cache` carries the sides' best rules from one batch of a system to the next.

        `function_words`, such as prepositions, belong with the next token, so no nonterminal ends in one.
        """
        self._batch = batch
        self._k = k
        self._rule_cache = rule_cache
        self._function_words = function_words
        self._costs = _rule_costs(batch)
        self._chart: dict[Tokens, list[Translation]] = {}
        self._side_numbers: dict[_Pattern, int] = {}
        for number, side in enumerate(batch.sources):
            pattern = tuple(None if isinstance(symbol, Gap) else symbol for symbol in side.symbols)
            self._side_numbers[pattern] = number

    def rules(self, pattern: _Pattern) -> list[Translation]:
        """Return the best rules with this source side, best first."""
        if pattern not in self._side_numbers:
            return []
        if pattern not in self._rule_cache:
            numbers = np.flatnonzero(self._batch.rule_sides == self._side_numbers[pattern])
            order = np.argsort(self._costs[numbers], kind="stable")
            best = numbers[order[: self._k]].tolist()
            self._rule_cache[pattern] = [self._rule(number) for number in best]
        return self._rule_cache[pattern]

    def set_translations(self, phrase: Tokens, translations: Sequence[Translation]) -> None:
        """Give the phrase these translations from now on, also within longer phrases."""
        self._chart[phrase] = sorted(translations, key=lambda translation: translation.cost)

    def translate(self, phrase: Tokens) -> list[Translation]:
        """Return the phrase's distinct translations, best first."""
        if phrase not in self._chart:
            self._chart[phrase] = self._k_best(phrase)
        return self._chart[phrase]

    def _rule(self, number: int) -> Translation:
        rule = self._batch.rule(number)
        cost = float(self._costs[number])
        return Translation(cost, rule.target.symbols, tuple(rule.alignment), rule.scores, rule.label)

    def _matching_rules(self, phrase: Tokens) -> Iterator[tuple[list[Translation], Sequence[_Span]]]:
        """Yield the rules of each source side that matches the phrase, with its nonterminals' spans."""
        length = len(phrase)
        for split in range(1, length):
            yield [_GLUE], [(0, split), (split, length)]

        spans = [
            (start, end)
            for start, end in itertools.combinations(range(length + 1), 2)
            if end - start < length and phrase[end - 1] not in self._function_words
        ]
        # A source side has up to two nonterminals, with a word between them.
        singles = [(span,) for span in spans]
        pairs = [(left, right) for left, right in itertools.combinations(spans, 2) if left[1] < right[0]]
        for nonterminal_spans in [(), *singles, *pairs]:
            pattern: list[str | None] = list(phrase)
            for start, end in reversed(nonterminal_spans):
                pattern[start:end] = [None]
            rules = self.rules(tuple(pattern))
            if rules:
                yield rules, nonterminal_spans

    def _k_best(self, phrase: Tokens) -> list[Translation]:
        hyperedges: list[_Hyperedge] = []
        queue = []
        for rules, spans in self._matching_rules(phrase):
            options = [rules, *(self.translate(phrase[start:end]) for start, end in spans)]
            if all(options):
                cost = sum(ranked[0].cost for ranked in options)
                queue.append(_Candidate(cost, len(hyperedges), (0,) * len(options), 0))
                hyperedges.append(_Hyperedge(spans, options))
        heapq.heapify(queue)

        best: dict[_Target, Translation] = {}
        while queue and len(best) < self._k:
            candidate = heapq.heappop(queue)
            spans, options = hyperedges[candidate.hyperedge]
            rule, *children = (ranked[rank] for ranked, rank in zip(options, candidate.ranks, strict=True))
            target = _substitute(rule, children)
            if target not in best:
                alignment = _combined_alignment(rule, children, spans, len(phrase))
                label = children[0].label if rule is _GLUE else rule.label
                scores = _summed_scores(rule, children)
                best[target] = Translation(candidate.cost, target, alignment, scores, label)
            for successor in _successors(candidate, options):
                heapq.heappush(queue, successor)
        return list(best.values())


def _rule_costs(batch: Batch) -> Scores:
    """Weigh extracted rules by the untuned weights. Any other table's scores count as log probabilities."""
    weighted = [name for name in batch.score_names if name in STARTING_WEIGHTS]
    if weighted:
        terms = [-STARTING_WEIGHTS[name] * batch.scores(name) for name in weighted]
    else:
        terms = [_UNKNOWN_SCORE_WEIGHT * np.abs(batch.scores(name)) for name in batch.score_names]
    return sum(terms, np.zeros(batch.rule_count))


def _successors(candidate: _Candidate, options: Sequence[Sequence[Translation]]) -> Iterator[_Candidate]:
    """Yield the derivations that take the next option from one of the lists."""
    for index in range(candidate.last_advanced, len(options)):
        ranked = options[index]
        rank = candidate.ranks[index] + 1
        if rank < len(ranked):
            cost = candidate.cost + ranked[rank].cost - ranked[rank - 1].cost
            ranks = (*candidate.ranks[:index], rank, *candidate.ranks[index + 1 :])
            yield _Candidate(cost, candidate.hyperedge, ranks, index)


def _substitute(rule: Translation, children: Sequence[Translation]) -> _Target:
    """Replace each nonterminal of the rule's target side by its child's translation."""
    target: list[str | Gap] = []
    for symbol in rule.target:
        if isinstance(symbol, Gap):
            target += children[symbol.index - 1].target
        else:
            target.append(symbol)
    return tuple(target)


def _summed_scores(rule: Translation, children: Sequence[Translation]) -> dict[str, float]:
    scores = dict(rule.scores)
    for child in children:
        for name, value in child.scores.items():
            scores[name] = scores.get(name, 0.0) + value
    return scores


def _combined_alignment(
    rule: Translation, children: Sequence[Translation], spans: Sequence[_Span], length: int
) -> tuple[tuple[int, int], ...]:
    """Shift the rule's and its children's alignment points to positions in the phrase and its translation."""
    # Where each of the rule's symbols starts. A nonterminal starts at its first word.
    inside_nonterminals: set[int] = set()
    for start, end in spans:
        inside_nonterminals.update(range(start + 1, end))
    source_starts = [i for i in range(length) if i not in inside_nonterminals]
    target_starts = []
    child_points = []
    position = 0
    for symbol in rule.target:
        target_starts.append(position)
        if isinstance(symbol, Gap):
            child = children[symbol.index - 1]
            child_start, _ = spans[symbol.index - 1]
            child_points += [(child_start + i, position + j) for i, j in child.alignment]
            position += len(child.target)
        else:
            position += 1
    target_starts.append(position)
    rule_points = [(source_starts[i], target_starts[j]) for i, j in rule.alignment]
    return (*rule_points, *child_points)
