"""Guessing the grammatical relations of `relations` from part-of-speech tags, where there is no parse.

Each word becomes a letter, so that regular expressions can find phrases. "The bar serves wine" is TNZN.

    N, S, P   singular, plural and proper noun          J, R      adjective, adverb
    V, Z, D   verb: base form, "serves", past tense     G, M      present and past participle
    B, H, m   a form of "be", of "have", a modal        I, O      preposition, "to"
    A, T, d   "a", "the", another determiner            W, ', .   relative pronoun, possessive, anything else
"""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence

import numpy as np

from mtfeat.compounds.hashed_counts import hashes
from mtfeat.compounds.relations import WINDOW, Relations
from mtfeat.text import morphology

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
# Determiners and modifiers, and then the last common noun of a run.
_NOUN_PHRASE = r"(?P<before>[ATd]*[JNSP]{0,5})(?P<right>[NS])(?![NSP'])"
_PREPOSITION = re.compile(rf"[IO](?:{_NOUN_PHRASE})?")
# A verb with its auxiliaries. Its preposition and object are a lookahead, so they may start the next match.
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
    if letter in "ZVDGMH":
        return letter, morphology.verb_lemma(lower)
    return letter, lower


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
        is_inside = (all_nouns + offset >= 0) & (all_nouns + offset < len(codes))
        nouns = all_nouns[is_inside]
        in_same_sentence = sentence[nouns] == sentence[nouns + offset]
        nouns = nouns[is_content[nouns + offset] & in_same_sentence]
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
