"""Paraphrases with their nouns taken out: X is the modifier and Y the head.

A *pattern* keeps its other words ("Y that serves X"); its *template* has tags for them ("Y that VBZ X"), and
those words are its *fillers*. A *link* is a verb or preposition that joins two nouns in the corpus.

Only patterns that fit a small grammar are offered. That secures agreement and articles, but not sense.
Each word becomes a letter, so that regular expressions can be that grammar: "Y that serves X" is YWZX.

    N, U, S   count, mass and plural noun       J, R, d   adjective, adverb, article
    V, Z      verb: "serve", "serves"           G, M      present and past participle
    b, B, H   "be", "is", "has"                 I, O, P   preposition, "to", particle
    W, w, L   "that" or "who", "which", "where" or "when"
    m, ?      a modal, and a word that no rule allows
"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from mtfeat.compounds.files import Compound
from mtfeat.compounds.relations import link_name
from mtfeat.compounds.semeval_scorer import DETERMINERS, Tokens
from mtfeat.text import morphology

ARTICLES = frozenset({"a", "an", "the"})

_LETTER_OF_WORD = {
    **dict.fromkeys(morphology.PREPOSITIONS, "I"),
    **dict.fromkeys(morphology.MODALS, "m"),
    **dict.fromkeys(("are", "was", "were", "been", "being", "have", "had"), "?"),
    **dict.fromkeys(ARTICLES, "d"),
    **{"X": "X", "Y": "Y", "to": "O", "is": "B", "be": "b", "has": "H"},
    **{"that": "W", "who": "W", "which": "w", "where": "L", "when": "L", "out": "P", "up": "P"},
}
_LETTER_OF_TAG = {"VBZ": "Z", "VB": "V", "VBG": "G", "VBN": "M", "JJ": "J", "NN": "N", "NNS": "S", "RB": "R"}

_OTHER = "(dJ?[NUS]|J?[US])"  # a third noun: "a wide range"
_OBJECT = f"(X|dX[NUS]|X[US]|{_OTHER}[IO]X)"  # "X", "the X trade", "X sales", "a range of X"
_PHRASE = f"([IO]{_OBJECT}|(IG|OV)[IO]?{_OBJECT})"  # "for X", "for serving X", "to serve X"
_AFTER_VERB = f"P?({_OBJECT}|{_PHRASE})"
_REDUCED = f"({_PHRASE}|R?(MP?|J){_PHRASE}|G{_AFTER_VERB})"  # "for X", "made of X", "serving X"
_FINITE = f"(Z{_AFTER_VERB}|[HB]{_OBJECT}|B{_REDUCED}|mbM{_PHRASE}|mV{_AFTER_VERB})"  # after "that"
_GRAMMAR = re.compile(f"Y({_REDUCED}|W{_FINITE}|(L|[IO]w)X(BM|Z|mbM))")  # the last is "where X is sold"
# The patterns that say no more than one link does, such as "Y that is made of X".
_LINK = re.compile("Y[WBbmR]*(?:[IO](?=[GV]))?(?P<verb>[ZVGMH])?(?P<preposition>[IOP])?X")


@dataclass(frozen=True)
class Pattern:
    """A paraphrase's words and their tags. In a template, each tagged word is its tag."""

    words: tuple[str, ...]
    tags: tuple[str, ...]  # empty for the two nouns and for function words

    def __str__(self) -> str:
        return " ".join(self.words)

    @cached_property
    def key(self) -> Tokens:
        """Return what patterns that differ only in determiners have in common."""
        return tuple(word for word in self.words if word not in DETERMINERS)

    @cached_property
    def template(self) -> Pattern:
        return Pattern(tuple(tag or word for word, tag in zip(self.words, self.tags, strict=True)), self.tags)

    @cached_property
    def fillers(self) -> tuple[tuple[str, str], ...]:
        """Return the tag and the word of each content word."""
        return tuple((tag, word) for word, tag in zip(self.words, self.tags, strict=True) if tag)

    def fill(self, fillers: Iterable[str]) -> Pattern:
        """Put these words into a template's slots, in order."""
        remaining = iter(fillers)
        words = [next(remaining) if tag else word for word, tag in zip(self.words, self.tags, strict=True)]
        return Pattern(tuple(words), self.tags)

    @cached_property
    def letters(self) -> str:
        return "".join(map(_letter, self.words, self.tags))

    @cached_property
    def is_grammatical(self) -> bool:
        return _GRAMMAR.fullmatch(self.letters) is not None

    @cached_property
    def type(self) -> str:
        """Return the template's first two tokens, determiners and auxiliaries aside, such as "Y_VBZ"."""
        tokens = zip(self.template.words, self.letters, strict=True)
        kept = [word for word, letter in tokens if letter not in "dWwBbm"]
        return "_".join(kept[:2]).replace("_has", "_VBZ")

    @cached_property
    def verb(self) -> str | None:
        """Return the lemma of the first verb other than "be"."""
        found = re.search("[ZVGMH]", self.letters)
        return morphology.verb_lemma(self.words[found.start()]) if found else None

    @cached_property
    def preposition(self) -> str | None:
        """Return the preposition that governs X."""
        found = re.search("[IOP]d?X", self.letters)
        return self.words[found.start()] if found else None

    @cached_property
    def link(self) -> str | None:
        """Return the corpus link that says the same, if the pattern is no more than one."""
        found = _LINK.fullmatch(self.letters)
        if not found:
            return None
        return link_name(self.verb, passive=found["verb"] == "M", preposition=self.preposition) or None

    @cached_property
    def reading(self) -> str | Tokens:
        """Return what patterns that say the same, as "Y serving X" and "Y that serves X" do, share."""
        return self.link or self.key

    @cached_property
    def modifier_stands_alone(self) -> bool:
        """Tell whether X takes an article or plural of its own, as it does not in "Y in the X business"."""
        return re.search("X[NUS]", self.letters) is None


def _letter(word: str, tag: str) -> str:
    if tag == "NN" and morphology.may_be_mass(word):
        return "U"
    return _LETTER_OF_TAG.get(tag, "?") if tag else _LETTER_OF_WORD.get(word, "?")


@functools.cache
def link_patterns(link: str) -> list[Pattern]:
    """Return the patterns that express a corpus link: "serve" gives "Y that serves X" and "Y serving X"."""
    first, *rest = link.split()
    if first in morphology.PREPOSITIONS:
        return [Pattern(("Y", first, "X"), ("", "", ""))]
    is_passive = first.endswith("+")  # as `link_name` marks it
    verb_tags = ["VBN"] if is_passive else ["VBZ", "VBG"]
    patterns = []
    for tag in verb_tags:
        form = morphology.inflect_verb(first.rstrip("+"), tag)
        if form:
            relative = ["that"] if tag == "VBZ" else []
            words = ("Y", *relative, form, *rest, "X")
            filler = None if form == "has" else form  # "has" is a function word
            patterns.append(Pattern(words, tuple(tag if word == filler else "" for word in words)))
    return patterns


def _expected_verb_tags(words: Sequence[str], index: int) -> list[str]:
    """Return the verb forms that a word's position suggests, likeliest first."""
    before = words[index - 1] if index else ""
    after = words[index + 1] if index + 1 < len(words) else ""
    if before in ("Y", "that", "who"):
        return ["VBZ", "VBG", "VBN"]
    if before in ("is", "be"):
        return ["VBN", "VBG"]
    if before == "to" or before in morphology.MODALS:
        return [] if after in ("", "of") else ["VB"]
    if before == "X" and {"where", "when", "which"} & set(words[:index]):
        return ["VBZ"]
    if before in morphology.PREPOSITIONS and after != "of":
        return ["VBG"]
    return []


def _content_tag(words: Sequence[str], index: int, guess: str) -> str:
    """Return a word's tag, which is empty for a function word and FW for a word that cannot be a filler.

    The tagger's `guess` is often wrong in these fragments, so a verb's position and form overrule it.
    """
    word = words[index]
    if word in _LETTER_OF_WORD:
        return ""
    possible = morphology.verb_tags(word)
    for tag in _expected_verb_tags(words, index):
        if tag in possible:
            return tag
    if guess.startswith("V"):
        return guess if guess in possible and guess != "VBZ" else "FW"
    if guess == "JJ" and word.endswith(("ible", "able")):  # lemminflect lists few that have no comparative
        return guess
    part_of_speech = {"NN": "NOUN", "JJ": "ADJ", "RB": "ADV"}.get(guess[:2])
    return guess if part_of_speech and morphology.lemmas(word, part_of_speech) else "FW"


def _normalise(words: list[str]) -> list[str]:
    """Give a relative clause on Y one form: with "that" or "who", and its verb in the singular."""
    if words[:2] == ["Y", "which"]:
        words[1] = "that"
    if words[0] == "Y" and len(words) > 2:
        finite = words[1] in ("is", "are", *morphology.MODALS) or "VBZ" in morphology.verb_tags(words[1])
        if finite:
            words.insert(1, "that")
        if words[1] in ("that", "who") and "VBN" not in morphology.verb_tags(words[2]):
            words[2] = morphology.agree(words[2], is_plural=False)
    return ["is" if word == "are" else word for word in words]


def _mark_nouns(words: Sequence[str], compound: Compound) -> list[str] | None:
    """Replace the first head by Y and the first modifier by X, in any number; None if either is absent."""
    marked = list(words)
    lemmas: list[str | None] = [morphology.singular(word) for word in words]
    for mark, noun in (("Y", compound.head), ("X", compound.modifier)):
        lemma = morphology.singular(noun)
        if lemma not in lemmas:
            return None
        position = lemmas.index(lemma)
        marked[position] = mark
        lemmas[position] = None  # the two nouns may be the same word
    return marked


def parse(
    paraphrase: str, compound: Compound, tagger: Callable[[Sequence[str]], list[str]]
) -> tuple[Pattern, bool] | None:
    """Return a paraphrase's pattern and whether it made X plural, or None unless it has both nouns."""
    original = paraphrase.lower().replace('"', "").rstrip(".").split()
    words = _mark_nouns(original, compound)
    if words is None:
        return None
    modifier = original[words.index("X")]
    if words[0] in ARTICLES:
        del words[0]
    words = _normalise(words)
    nouns = {"X": modifier, "Y": compound.head}
    guesses = tagger(["the", *(nouns.get(word, word) for word in words)])[1:]
    tags = [_content_tag(words, index, guess) for index, guess in enumerate(guesses)]
    position = words.index("X")
    precedes_noun = tags[position + 1 : position + 2] in (["NN"], ["NNS"])
    if position and words[position - 1] in ARTICLES and not precedes_noun:
        del words[position - 1]  # each modifier brings its own article
        del tags[position - 1]
    plural = modifier != compound.modifier and modifier != morphology.singular(modifier)
    return Pattern(tuple("a" if word == "an" else word for word in words), tuple(tags)), plural
