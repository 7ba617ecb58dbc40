"""The shortlist of candidate paraphrases: filled templates, the neighbours' own patterns, and corpus links.

A *pattern* is a paraphrase with its nouns taken out, such as "Y that serves X". Its *template* is
"Y that VBZ X", and "serves" is a *filler*. The *neighbours* are the training compounds most like this one.
A *link* is the preposition or verb that joins two nouns in the corpus; see `relations`.
"""

from __future__ import annotations

import heapq
import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mtfeat.compounds.corpus_statistics import CorpusStatistics
from mtfeat.compounds.nouns import Noun
from mtfeat.compounds.patterns import Pattern, link_patterns
from mtfeat.compounds.semeval_scorer import Tokens
from mtfeat.compounds.settings import SHORTLIST
from mtfeat.compounds.training_patterns import TrainingPatterns

# The default shortlist keeps room for so many candidates; the neighbours' own patterns take the rest.
_FROM_CORPUS = 110
_FROM_TEMPLATES = 40
# Corpus links are ordered by their PMI with each noun, plus these weights times two log counts.
_BETWEEN_WEIGHT = 2  # of the link between these very nouns
_FREQUENCY_WEIGHT = 0.4  # of the link overall
_MIN_NEIGHBOURS = 2  # that must have used a link that the corpus lacks


@dataclass(frozen=True)
class Candidate:
    """A pattern on the shortlist, with its modifier in the singular or the plural."""

    pattern: Pattern
    plural: bool  # of the modifier
    origin: str  # "neighbours", "template", "corpus" or "generator"

    @property
    def key(self) -> tuple[Tokens, bool]:
        """Return what candidates that differ only in determiners have in common."""
        return self.pattern.key, self.plural


class CandidateGenerator:
    """Draws a compound's shortlist from its neighbours' paraphrases and from the corpus."""

    def __init__(self, examples: TrainingPatterns, statistics: CorpusStatistics | None) -> None:
        self._examples = examples
        self._statistics = statistics
        self._grammatical = {
            index: pattern for index, pattern in enumerate(examples.patterns) if pattern.is_grammatical
        }
        self._corpus_links = set(statistics.links) if statistics else set()

    def published(self, modifier: Noun, head: Noun, similarity: np.ndarray) -> list[Candidate]:
        """Return the paper's shortlist: the best combinations of the neighbours' templates and fillers."""
        shortlist: dict[tuple[Tokens, bool], Candidate] = {}
        filled = self._filled_templates(similarity @ self._examples.counts)
        _extend(shortlist, (Candidate(pattern, False, "template") for pattern in filled), head, SHORTLIST)
        return list(shortlist.values())

    def extended(self, modifier: Noun, head: Noun, neighbours: np.ndarray) -> list[Candidate]:
        """Return the default shortlist, given a weight for each training compound."""
        weights = neighbours @ np.sqrt(self._examples.shares)
        links = self._examples.levels["link"]
        neighbours_by_link = (links.shares[neighbours > 0] > 0).sum(axis=0)

        def is_attested(pattern: Pattern) -> bool:
            """Guard against "Y that belongs X": the verb must be known to take this preposition, or none."""
            if pattern.link in self._corpus_links:
                return True
            return neighbours_by_link[links.columns.get(pattern.link, 0)] >= _MIN_NEIGHBOURS

        weighted = sorted(self._weighted_patterns(weights), key=lambda item: -item[1])
        borrowed = [pattern for pattern, _ in weighted]
        if self._statistics:
            borrowed = [pattern for pattern in borrowed if pattern.link is None or is_attested(pattern)]
        filled = filter(is_attested, itertools.islice(self._filled_templates(weights), SHORTLIST))
        sources: list[tuple[str, Iterable[Pattern], int]] = [  # each fills the shortlist up to a size
            ("neighbours", borrowed, SHORTLIST - _FROM_CORPUS - _FROM_TEMPLATES),
            ("corpus", self._from_corpus(modifier, head), SHORTLIST - _FROM_TEMPLATES),
            ("template", filled, SHORTLIST),
            ("neighbours", borrowed, SHORTLIST),
        ]
        shortlist: dict[tuple[Tokens, bool], Candidate] = {}
        for origin, patterns, size in sources:
            _extend(shortlist, _in_both_numbers(patterns, modifier, origin), head, size)
        return list(shortlist.values())

    def _weighted_patterns(self, weights: np.ndarray) -> list[tuple[Pattern, float]]:
        """Return the grammatical training patterns that have any weight, each with its weight."""
        values = weights.tolist()
        return [(pattern, values[index]) for index, pattern in self._grammatical.items() if values[index]]

    def _filled_templates(self, weights: np.ndarray) -> Iterator[Pattern]:
        """Yield filled templates, best first.

        A pattern's score is its template's weight, times each filler's share among the words of that tag.
        """
        templates: defaultdict[Pattern, float] = defaultdict(float)
        fillers: defaultdict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for pattern, weight in self._weighted_patterns(weights):
            templates[pattern.template] += weight
            for tag, word in pattern.fillers:
                fillers[tag][word] += weight
        ranked_fillers = {}
        for tag, words in fillers.items():
            total = sum(words.values())
            ranked = sorted((-math.log(weight / total), word) for word, weight in words.items())
            ranked_fillers[tag] = [_Filler(cost, word) for cost, word in ranked]
        yield from _best_first(templates, ranked_fillers)

    def _from_corpus(self, modifier: Noun, head: Noun) -> Iterator[Pattern]:
        """Yield patterns for the links that are common, and that suit both nouns or join these very two."""
        statistics = self._statistics
        if statistics is None:
            return
        head_pmi = statistics.link_pmi("left", head.lemma)
        modifier_pmi = statistics.link_pmi("right", modifier.lemma)
        between = np.log1p(statistics.between(head.lemma, statistics.link_hashes, modifier.lemma))
        association = head_pmi + modifier_pmi + _BETWEEN_WEIGHT * between
        frequency = np.log(statistics.link_totals["right"])
        for index in np.argsort(-association - _FREQUENCY_WEIGHT * frequency, kind="stable"):
            if association[index] > 0:
                yield from link_patterns(statistics.links[index])


class _Filler(NamedTuple):
    cost: float  # the negative log of its share of its tag's weight
    word: str


class _Filling(NamedTuple):
    """One choice of fillers for a template, which waits in the search's queue."""

    cost: float
    template: int
    ranks: tuple[int, ...]  # of each slot's filler
    first_slot: int  # its successors change no earlier slot, so that each choice comes up once


def _best_first(weights: Mapping[Pattern, float], fillers: Mapping[str, list[_Filler]]) -> Iterator[Pattern]:
    """Fill the templates' slots in every way, cheapest first. Each tag's fillers come cheapest first."""
    templates = list(weights)
    slots_by_template = []
    heap = []
    for index, template in enumerate(templates):
        slots = [fillers[tag] for tag in template.tags if tag]
        slots_by_template.append(slots)
        cost = sum(slot[0].cost for slot in slots) - math.log(weights[template])
        heap.append(_Filling(cost, index, (0,) * len(slots), 0))
    heapq.heapify(heap)
    while heap:
        cost, index, ranks, first_slot = heapq.heappop(heap)
        slots = slots_by_template[index]
        yield templates[index].fill(slot[rank].word for slot, rank in zip(slots, ranks, strict=True))
        for position in range(first_slot, len(slots)):
            slot = slots[position]
            rank = ranks[position]
            if rank + 1 < len(slot):
                next_ranks = (*ranks[:position], rank + 1, *ranks[position + 1 :])
                next_cost = cost + slot[rank + 1].cost - slot[rank].cost
                heapq.heappush(heap, _Filling(next_cost, index, next_ranks, position))


def _in_both_numbers(patterns: Iterable[Pattern], modifier: Noun, origin: str) -> Iterator[Candidate]:
    """Yield each pattern with the singular modifier and, where that is possible, with the plural."""
    for pattern in patterns:
        yield Candidate(pattern, False, origin)
        if modifier.plural and pattern.modifier_stands_alone:
            yield Candidate(pattern, True, origin)


def _extend(
    shortlist: dict[tuple[Tokens, bool], Candidate], candidates: Iterable[Candidate], head: Noun, size: int
) -> None:
    """Add grammatical candidates that the shortlist lacks, until it has `size`."""
    for candidate in candidates:
        if len(shortlist) >= size:
            return
        pattern = candidate.pattern
        if pattern.is_grammatical and (head.is_person or "who" not in pattern.words):
            shortlist.setdefault(candidate.key, candidate)
