"""The grammatical relations that the paraphraser counts, and how they are guessed from tags.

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

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from mtfeat.compounds.hashed_counts import Counts, hashes, join, keys
from mtfeat.text import morphology

WINDOW = 4  # words, or edges of the tree, over which association is counted
ADJACENT_WEIGHT = 12  # every distance divides it, so sums of association are exact in any order
NOUN_FORMS = ("bare", "a", "the", "plural")


def link_name(verb: str | None, passive: bool, preposition: str | None) -> str:
    """Spell a link, which is empty if there is neither a verb nor a preposition."""
    words = []
    if verb:
        words.append(f"{verb}+" if passive else verb)
    if preposition:
        words.append(preposition)
    return " ".join(words)


class Relations:
    """This collects the relations of one block of a corpus. Nouns and verbs come as lemmas."""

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
            tables.append(Counts.of_pairs(relation, hashed[::2], hashed[1::2], np.ones(len(flat) // 2)))
        hashed = hashes(self._triples)
        both = keys("both", join(hashed[::3], hashed[1::3]), hashed[2::3])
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
    """Return the word's letter and lemma."""
    lower = word.lower()
    letter = _BY_WORD.get(lower) or _BY_TAG.get(tag, ".")
    if letter not in "d'" and not word[0].isalpha():  # the tagger takes some quotes for nouns and verbs
        return ".", lower
    if letter == "S":
        return letter, morphology.singular(lower)
    return letter, morphology.verb_lemma(lower) if letter in "ZVDGMH" else lower


def _find_prepositions(letters: str, lemmas: Sequence[str], relations: Relations) -> None:
    """Record each preposition with the noun before it and the noun phrase after it."""
    for match in _PREPOSITION.finditer(letters):
        start = match.start()
        left = lemmas[start - 1] if letters[start - 1] in "NS" else None
        right = lemmas[match.end() - 1] if match["right"] else None
        relations.add_link(left, lemmas[start], right)
        form = "plural" if match["right"] == "S" else _FORMS.get(match["before"])
        if right and form:
            relations.add("form", right, form)


def _find_clauses(letters: str, lemmas: Sequence[str], relations: Relations) -> None:
    """Record each verb with the noun before it and the noun phrase after it."""
    for match in _CLAUSE.finditer(letters):
        opener, auxiliaries, verb, has_preposition, _, has_complement = match.groups()
        start, end = match.span()
        preposition = lemmas[match.start("preposition")] if has_preposition else None
        is_past = verb in "DM"
        is_bare_participle = verb == "M" and "H" not in auxiliaries
        relations.add_clause(
            subject=lemmas[start - 1] if letters[start - 1] in "NS" else None,
            verb=lemmas[end - 1],
            passive=is_past and ("B" in auxiliaries or preposition == "by" or is_bare_participle),
            preposition=preposition,
            complement=lemmas[match.start("right")] if has_complement else None,
            relative=opener == "W",
        )


def _associate(letters: str, lemmas: Sequence[str], relations: Relations) -> None:
    """Record each noun with the content words near it in its sentence."""
    codes = np.frombuffer(letters.encode(), np.uint8)
    all_nouns = np.flatnonzero(np.isin(codes, list(b"NS")))
    is_content = np.isin(codes, list(b"NSJZVDGM"))
    sentence = np.cumsum(codes == ord("\n"))
    noun_positions = []
    word_positions = []
    for offset in (*range(-WINDOW, 0), *range(1, WINDOW + 1)):
        nouns = all_nouns[(all_nouns + offset >= 0) & (all_nouns + offset < len(codes))]
        nouns = nouns[is_content[nouns + offset] & (sentence[nouns] == sentence[nouns + offset])]
        noun_positions.append(nouns)
        word_positions.append(nouns + offset)
    nouns = np.concatenate(noun_positions)
    words = np.concatenate(word_positions)
    hashed = hashes(lemmas)
    relations.associate(hashed[nouns], hashed[words], np.abs(nouns - words))


def relations_from_tags(sentences: Sequence[Sequence[str]], tags: Sequence[str]) -> Relations:
    """Guess the sentences' relations. `tags` has a Penn tag for every word of every sentence, in one list."""
    boundary = ("\n", "")
    classified = [boundary]
    start = 0
    for sentence in sentences:
        classified += map(_classify, sentence, tags[start : start + len(sentence)])
        classified.append(boundary)
        start += len(sentence)
    letters = "".join([letter for letter, _ in classified])
    lemmas = [lemma for _, lemma in classified]
    relations = Relations()
    _find_prepositions(letters, lemmas, relations)
    _find_clauses(letters, lemmas, relations)
    _associate(letters, lemmas, relations)
    return relations
