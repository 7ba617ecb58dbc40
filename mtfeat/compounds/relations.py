"""The grammatical relations that the paraphraser counts. `conllu` and `tag_relations` find them in a corpus.

A *link* is what joins two nouns: a preposition ("for"), a verb ("serve", "deal with"), or a passive verb,
marked with a plus ("use+ for"). Each relation pairs a noun with something:

    left, right            a link, with the noun on that side of it
    both                   a link, with a pair of nouns on its two sides
    subject, object        a verb
    n_that_vbz, n_vbn_by   a verb, in "N that VBZ" and "N VBN by"
    form                   one of NOUN_FORMS, which the noun has after a preposition
    near                   a content word within WINDOW, weighted by one over the distance
"""

from __future__ import annotations

from collections import Counter, defaultdict

import numpy as np

from mtfeat.compounds.hashed_counts import Counts, hashes, join, keys

WINDOW = 4  # words, or edges of the tree, over which association is counted
ADJACENT_WEIGHT = 12  # of a "near" pair at distance 1; every distance divides it, so sums are exact
NOUN_FORMS = ("bare", "a", "the", "plural")
ARTICLE_FORMS = {"a": "a", "an": "a", "the": "the"}  # the form that each article marks


def link_name(verb: str | None, passive: bool, preposition: str | None) -> str:
    """Spell a link, which is empty if there is neither a verb nor a preposition."""
    words = []
    if verb:
        words.append(f"{verb}+" if passive else verb)
    if preposition:
        words.append(preposition)
    return " ".join(words)


class Relations:
    """The relations that have been found in one block of a corpus. Nouns and verbs come as lemmas."""

    def __init__(self) -> None:
        self._pairs: defaultdict[str, list[str]] = defaultdict(list)  # flat: first, second, first, ...
        self._triples: list[str] = []  # flat: left noun, right noun, link, ...
        self.links: Counter[str] = Counter()
        self.association = Counts.merge([])

    def add(self, relation: str, noun: str, other: str) -> None:
        self._pairs[relation] += (noun, other)

    def add_link(self, left: str | None, link: str, right: str | None) -> None:
        """Record a link with whichever of its two nouns are known."""
        if left:
            self._pairs["left"] += (left, link)
        if right:
            self._pairs["right"] += (right, link)
            self.links[link] += 1
            if left:
                self._triples += (left, right, link)

    def add_clause(
        self,
        subject: str | None,
        verb: str,
        passive: bool,
        preposition: str | None,
        complement: str | None,
        relative: bool,
    ) -> None:
        """Record a clause. `complement` is the preposition's noun or, with no preposition, the object."""
        if subject:
            self.add("object" if passive else "subject", subject, verb)
            if passive and preposition == "by":
                self.add("n_vbn_by", subject, verb)
            elif relative and not passive:
                self.add("n_that_vbz", subject, verb)
        if complement and not passive and not preposition:
            self.add("object", complement, verb)
            if subject:
                # "Bars serve wine" is also evidence for "wine served by bars".
                self._triples += (complement, subject, link_name(verb, True, "by"))
        if preposition or not passive:
            self.add_link(subject, link_name(verb, passive, preposition), complement)

    def associate(self, nouns: np.ndarray, words: np.ndarray, distances: np.ndarray) -> None:
        """Record the hashed nouns with the hashed words that are near them."""
        self.association = Counts.of_pairs("near", nouns, words, ADJACENT_WEIGHT / distances)

    def counts(self) -> Counts:
        """Return the counts of every relation but "near", which is in `association`."""
        tables = []
        for relation, flat in self._pairs.items():
            hashed = hashes(flat)
            nouns = hashed[::2]
            others = hashed[1::2]
            tables.append(Counts.of_pairs(relation, nouns, others, np.ones(len(nouns))))
        hashed = hashes(self._triples)
        noun_pairs = join(hashed[::3], hashed[1::3])
        both = keys("both", noun_pairs, hashed[2::3])
        return Counts.merge([*tables, Counts(both, np.ones(len(both)))])
