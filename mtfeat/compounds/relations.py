"""The grammatical relations that the paraphraser counts, and how they are guessed from tags.

A *link* is what joins two nouns: a preposition ("for"), a verb ("serve", "deal with"), or a passive verb,
marked with a plus ("use+ for").
"""

from __future__ import annotations

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from mtfeat.compounds.counts import Counts, hashes, join, keys
from mtfeat.text import morphology

WINDOW = 4  # words, or edges of the tree, over which association is counted
NOUN_FORMS = ("bare", "a", "the", "plural")


def link_name(verb: str | None, passive: bool, preposition: str | None) -> str:
    return " ".join(filter(None, [verb and verb + "+" * passive, preposition]))


class Relations:
    """Collects what one block of a corpus shows. Nouns and verbs come as lemmas."""

    def __init__(self) -> None:
        self._pairs: defaultdict[str, list[str]] = defaultdict(list)  # flat: first, second, first, ...
        self._triples: list[str] = []
        self.links: Counter[str] = Counter()
        self.association = Counts.merge([])

    def add(self, relation: str, noun: str, other: str) -> None:
        self._pairs[relation] += (noun, other)

    def add_link(self, left: str | None, link: str, right: str | None) -> None:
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
        """`complement` is the preposition's noun, or without a preposition the direct object."""
        if subject:
            self.add("object" if passive else "subject", subject, verb)
            if passive and preposition == "by":
                self.add("n_vbn_by", subject, verb)
            elif relative and not passive:
                self.add("n_that_vbz", subject, verb)
        if complement and not passive and not preposition:
            self.add("object", complement, verb)
            if subject:
                self._triples += (complement, subject, link_name(verb, True, "by"))
        if preposition or not passive:
            self.add_link(subject, link_name(verb, passive, preposition), complement)

    def associate(self, nouns: np.ndarray, words: np.ndarray, distances: np.ndarray) -> None:
        # In twelfths, which every distance divides, sums are exact in any order.
        self.association = Counts.of_pairs("near", nouns, words, 12 / distances)

    def counts(self) -> Counts:
        tables = []
        for relation, flat in self._pairs.items():
            coded = hashes(flat)
            tables.append(Counts.of_pairs(relation, coded[::2], coded[1::2], np.ones(len(flat) // 2)))
        coded = hashes(self._triples)
        both = keys("both", join(coded[::3], coded[1::3]), coded[2::3])
        return Counts.merge([*tables, Counts(both, np.ones(len(both)))])


# Each word becomes a letter, so that regular expressions can find phrases.
_BY_TAG = {
    **{"NN": "N", "NNS": "S", "NNP": "P", "NNPS": "P", "JJ": "J", "JJR": "J", "JJS": "J", "RB": "R"},
    **{"VBZ": "Z", "VB": "V", "VBP": "V", "VBD": "D", "VBG": "G", "VBN": "M"},
    **{"DT": "d", "PRP$": "d", "CD": "d", "POS": "'"},
}
_BY_WORD = {
    **dict.fromkeys(morphology.PREPOSITIONS, "I"),
    **dict.fromkeys(morphology.BE, "B"),
    **dict.fromkeys(morphology.HAVE, "H"),
    **dict.fromkeys(morphology.MODALS, "m"),
    **dict.fromkeys(morphology.RELATIVES, "W"),
    **{"a": "A", "an": "A", "the": "T", "to": "O"},
}
_NOUN_PHRASE = r"(?P<before>[ATd]*[JNSP]{0,5})(?P<right>[NS])(?![NSP'])"
_PREPOSITION = re.compile(rf"[IO](?:{_NOUN_PHRASE})?")
_CLAUSE = re.compile(
    rf"(?P<opener>[WO])?(?P<auxiliaries>[BHmR]{{0,4}})(?P<verb>[ZVDGMH])"
    rf"(?=R?(?P<preposition>I|O(?!V))?(?:{_NOUN_PHRASE})?)"
)
_FORMS = {"": "bare", "A": "a", "T": "the"}


@functools.lru_cache(1 << 19)
def _classify(word: str, tag: str) -> tuple[str, str]:
    """The word's letter and lemma."""
    lower = word.lower()
    letter = _BY_WORD.get(lower) or _BY_TAG.get(tag, ".")
    if letter not in "d'" and not word[0].isalpha():  # the tagger takes some quotes for nouns and verbs
        return ".", lower
    if letter == "S":
        return letter, morphology.singular(lower)
    return letter, morphology.verb_lemma(lower) if letter in "ZVDGMH" else lower


def _find_prepositions(letters: str, lemmas: Sequence[str], found: Relations) -> None:
    for match in _PREPOSITION.finditer(letters):
        start = match.start()
        left = lemmas[start - 1] if letters[start - 1] in "NS" else None
        right = lemmas[match.end() - 1] if match["right"] else None
        found.add_link(left, lemmas[start], right)
        if right and (form := "plural" if match["right"] == "S" else _FORMS.get(match["before"])):
            found.add("form", right, form)


def _find_clauses(letters: str, lemmas: Sequence[str], found: Relations) -> None:
    for match in _CLAUSE.finditer(letters):
        opener, auxiliaries, verb, preposition, _, right = match.groups()
        start, end = match.span()
        word = lemmas[match.start("preposition")] if preposition else None
        passive = verb in "DM" and (
            "B" in auxiliaries or word == "by" or (verb == "M" and "H" not in auxiliaries)
        )
        found.add_clause(
            lemmas[start - 1] if letters[start - 1] in "NS" else None,
            lemmas[end - 1],
            passive,
            word,
            lemmas[match.start("right")] if right else None,
            relative=opener == "W",
        )


def _associate(letters: str, lemmas: Sequence[str], found: Relations) -> None:
    codes = np.frombuffer(letters.encode(), np.uint8)
    is_noun, is_content = np.isin(codes, list(b"NS")), np.isin(codes, list(b"NSJZVDGM"))
    sentence, coded = np.cumsum(codes == ord("\n")), hashes(lemmas)
    nouns, words = [], []
    for offset in (*range(-WINDOW, 0), *range(1, WINDOW + 1)):
        here = np.flatnonzero(is_noun)
        here = here[(here + offset >= 0) & (here + offset < len(codes))]
        here = here[is_content[here + offset] & (sentence[here] == sentence[here + offset])]
        nouns.append(here)
        words.append(here + offset)
    first, second = np.concatenate(nouns), np.concatenate(words)
    found.associate(coded[first], coded[second], np.abs(first - second))


def relations_from_tags(sentences: Sequence[Sequence[str]], tags: Sequence[str]) -> Relations:
    """`tags` has a Penn tag for every word of every sentence, in one list."""
    classified, start = [("\n", "")], 0
    for sentence in sentences:
        classified += map(_classify, sentence, tags[start : start + len(sentence)])
        classified.append(("\n", ""))
        start += len(sentence)
    letters, lemmas = "".join([item[0] for item in classified]), [item[1] for item in classified]
    found = Relations()
    for find in (_find_prepositions, _find_clauses, _associate):
        find(letters, lemmas, found)
    return found
