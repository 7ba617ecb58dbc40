"""The shortlist: templates with fillers, the neighbours' own patterns, and links from the corpus."""

from __future__ import annotations

import heapq
import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from mtfeat.compounds.corpus_statistics import Evidence
from mtfeat.compounds.examples import Examples
from mtfeat.compounds.measure import Tokens
from mtfeat.compounds.nouns import Noun
from mtfeat.compounds.patterns import Pattern, link_patterns
from mtfeat.compounds.settings import SHORTLIST

# Places on the default shortlist; the neighbours' own patterns take the rest.
_FROM_CORPUS = 110
_FROM_TEMPLATES = 40


@dataclass(frozen=True)
class Candidate:
    pattern: Pattern
    plural: bool  # of the modifier
    origin: str  # "neighbours", "template" or "corpus"

    @property
    def key(self) -> tuple[Tokens, bool]:
        return self.pattern.key, self.plural


class Generator:
    def __init__(self, examples: Examples, evidence: Evidence | None) -> None:
        self._examples, self._evidence = examples, evidence
        self._grammatical = [(i, p) for i, p in enumerate(examples.patterns) if p.is_grammatical]
        self._corpus_links = set(evidence.links) if evidence else set()

    def weigh_templates(
        self, weights: np.ndarray
    ) -> tuple[dict[Pattern, float], dict[str, dict[str, float]]]:
        """Templates, and fillers by tag, each with the sum of `weights` over the patterns that have it."""
        templates: defaultdict[Pattern, float] = defaultdict(float)
        fillers: defaultdict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        listed = weights.tolist()
        for index, pattern in self._grammatical:
            if weight := listed[index]:
                templates[pattern.template] += weight
                for tag, word in pattern.fillers:
                    fillers[tag][word] += weight
        return templates, fillers

    def _filled(self, weights: np.ndarray) -> Iterator[Pattern]:
        """Best first, by the template's weight times each filler's share of its tag's weight."""
        templates, fillers = self.weigh_templates(weights)
        ranked = {}
        for tag, words in fillers.items():
            total = sum(words.values())
            ranked[tag] = sorted((-math.log(weight / total), word) for word, weight in words.items())
        shapes = [(template, [ranked[tag] for tag in template.tags if tag]) for template in templates]
        heap = [
            (sum(slot[0][0] for slot in slots) - math.log(templates[template]), shape, (0,) * len(slots), 0)
            for shape, (template, slots) in enumerate(shapes)
        ]
        heapq.heapify(heap)
        while heap:
            cost, shape, choice, first = heapq.heappop(heap)
            template, slots = shapes[shape]
            chosen = (slot[rank][1] for slot, rank in zip(slots, choice, strict=True))
            yield Pattern(
                tuple(
                    next(chosen) if w == t else w for w, t in zip(template.words, template.tags, strict=True)
                ),
                template.tags,
            )
            for at in range(first, len(slots)):  # never an earlier slot, so each choice comes up once
                slot, rank = slots[at], choice[at]
                if rank + 1 < len(slot):
                    following = (*choice[:at], rank + 1, *choice[at + 1 :])
                    heapq.heappush(heap, (cost + slot[rank + 1][0] - slot[rank][0], shape, following, at))

    def _from_corpus(self, modifier: Noun, head: Noun) -> Iterator[Pattern]:
        """The links that are common, and that suit both nouns or join these very two."""
        if self._evidence is None:
            return
        links, frequency = self._evidence.link_hashes, np.log(self._evidence.link_totals["right"])
        left = self._evidence.link_pmi("left", head.lemma)
        right = self._evidence.link_pmi("right", modifier.lemma)
        both = np.log1p(self._evidence.between(head.lemma, links, modifier.lemma))
        fit = left + right + 2 * both
        for index in np.argsort(-fit - 0.4 * frequency, kind="stable"):
            if fit[index] > 0:
                yield from link_patterns(self._evidence.links[index])

    def published(self, modifier: Noun, head: Noun, similarity: np.ndarray) -> list[Candidate]:
        shortlist: dict[tuple[Tokens, bool], Candidate] = {}
        filled = self._filled(similarity @ self._examples.counts)
        _extend(shortlist, (Candidate(pattern, False, "template") for pattern in filled), head, SHORTLIST)
        return list(shortlist.values())

    def extended(self, modifier: Noun, head: Noun, neighbours: np.ndarray) -> list[Candidate]:
        def numbers(pattern: Pattern) -> tuple[bool, ...]:
            return (False, True) if modifier.plural and pattern.modifier_stands_alone else (False,)

        def vary(patterns: Iterable[Pattern], origin: str) -> Iterator[Candidate]:
            return (Candidate(pattern, plural, origin) for pattern in patterns for plural in numbers(pattern))

        weights = neighbours @ np.sqrt(self._examples.shares)
        level = self._examples.levels["link"]
        users = (level.shares[neighbours > 0] > 0).sum(axis=0)

        def is_attested(pattern: Pattern) -> bool:
            """Guards against "Y that belongs X": the verb must be known to take this preposition, or none."""
            return pattern.link in self._corpus_links or users[level.columns.get(pattern.link, 0)] >= 2

        listed = weights.tolist()
        own = [p for i, p in sorted(self._grammatical, key=lambda item: -listed[item[0]]) if listed[i]]
        own = [
            pattern for pattern in own if pattern.link is None or is_attested(pattern) or not self._evidence
        ]
        filled = filter(is_attested, itertools.islice(self._filled(weights), SHORTLIST))
        shortlist: dict[tuple[Tokens, bool], Candidate] = {}
        _extend(shortlist, vary(own, "neighbours"), head, SHORTLIST - _FROM_CORPUS - _FROM_TEMPLATES)
        _extend(
            shortlist, vary(self._from_corpus(modifier, head), "corpus"), head, SHORTLIST - _FROM_TEMPLATES
        )
        _extend(shortlist, vary(filled, "template"), head, SHORTLIST)
        _extend(shortlist, vary(own, "neighbours"), head, SHORTLIST)
        return list(shortlist.values())


def _extend(
    shortlist: dict[tuple[Tokens, bool], Candidate], candidates: Iterable[Candidate], head: Noun, size: int
) -> None:
    for candidate in candidates:
        if len(shortlist) >= size:
            return
        pattern = candidate.pattern
        if pattern.is_grammatical and (head.is_person or "who" not in pattern.words):
            shortlist.setdefault(candidate.key, candidate)
