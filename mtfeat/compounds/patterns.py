"""Paraphrases with their nouns taken out: X is the modifier and Y the head.

A *pattern* keeps its other words ("Y that serves X"); its *template* has tags for them ("Y that VBZ X").
"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from mtfeat.compounds.files import Compound
from mtfeat.compounds.measure import DETERMINERS, Tokens
from mtfeat.compounds.relations import link_name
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

# The shapes that may be offered, over those letters; U is a noun that needs no article.
_OTHER = "(dJ?[NUS]|J?[US])"
_OBJECT = f"(X|dX[NUS]|X[US]|{_OTHER}[IO]X)"
_PHRASE = f"([IO]{_OBJECT}|(IG|OV)[IO]?{_OBJECT})"
_AFTER_VERB = f"P?({_OBJECT}|{_PHRASE})"
_REDUCED = f"({_PHRASE}|R?(MP?|J){_PHRASE}|G{_AFTER_VERB})"
_FINITE = f"(Z{_AFTER_VERB}|[HB]{_OBJECT}|B{_REDUCED}|mbM{_PHRASE}|mV{_AFTER_VERB})"
_GRAMMAR = re.compile(f"Y({_REDUCED}|W{_FINITE}|(L|[IO]w)X(BM|Z|mbM))")
_LINK = re.compile("Y[WBbmR]*(?:[IO](?=[GV]))?(?P<verb>[ZVGMH])?(?P<preposition>[IOP])?X")


@dataclass(frozen=True)
class Pattern:
    words: tuple[str, ...]
    tags: tuple[str, ...]  # empty for the two nouns and for function words

    def __str__(self) -> str:
        return " ".join(self.words)

    @cached_property
    def key(self) -> Tokens:
        """Equal for patterns that differ only in determiners."""
        return tuple(word for word in self.words if word not in DETERMINERS)

    @cached_property
    def template(self) -> Pattern:
        return Pattern(tuple(tag or word for word, tag in zip(self.words, self.tags, strict=True)), self.tags)

    @cached_property
    def fillers(self) -> tuple[tuple[str, str], ...]:
        return tuple((tag, word) for word, tag in zip(self.words, self.tags, strict=True) if tag)

    @cached_property
    def letters(self) -> str:
        return "".join(map(_letter, self.words, self.tags))

    @cached_property
    def is_grammatical(self) -> bool:
        return _GRAMMAR.fullmatch(self.letters) is not None

    @cached_property
    def type(self) -> str:
        """The template's first two tokens, determiners and auxiliaries aside."""
        kept = [word for word, c in zip(self.template.words, self.letters, strict=True) if c not in "dWwBbm"]
        return "_".join(kept[:2]).replace("_has", "_VBZ")

    @cached_property
    def verb(self) -> str | None:
        """The lemma of the first verb other than "be"."""
        found = re.search("[ZVGMH]", self.letters)
        return morphology.verb_lemma(self.words[found.start()]) if found else None

    @cached_property
    def preposition(self) -> str | None:
        """The one that governs X."""
        found = re.search("[IOP]d?X", self.letters)
        return self.words[found.start()] if found else None

    @cached_property
    def link(self) -> str | None:
        """The corpus link that says the same, if the pattern is no more than one."""
        found = _LINK.fullmatch(self.letters)
        return (link_name(self.verb, found["verb"] == "M", self.preposition) or None) if found else None

    @cached_property
    def modifier_stands_alone(self) -> bool:
        """False in "Y in the X business", where X takes no article or plural of its own."""
        return re.search("X[NUS]", self.letters) is None


def _letter(word: str, tag: str) -> str:
    if tag == "NN" and morphology.may_be_mass(word):
        return "U"
    return _LETTER_OF_TAG.get(tag, "?") if tag else _LETTER_OF_WORD.get(word, "?")


@functools.cache
def link_patterns(link: str) -> list[Pattern]:
    """The ways to say a corpus link."""
    first, *rest = link.split()
    if first in morphology.PREPOSITIONS:
        return [Pattern(("Y", first, "X"), ("", "", ""))]
    patterns = []
    for opener, tag in [((), "VBN")] if first.endswith("+") else [(("that",), "VBZ"), ((), "VBG")]:
        if form := morphology.inflect_verb(first.rstrip("+"), tag):
            words = ("Y", *opener, form, *rest, "X")
            patterns.append(Pattern(words, tuple(tag if w == form != "has" else "" for w in words)))
    return patterns


def _content_tag(words: Sequence[str], index: int, guess: str) -> str:
    """The tagger often errs on these verbless phrases, so a verb's place and form overrule it."""
    word, before, after = (
        words[index],
        words[index - 1] if index else "",
        "".join(words[index + 1 : index + 2]),
    )
    if word in _LETTER_OF_WORD:
        return ""
    if before in ("Y", "that", "who"):
        wanted = ["VBZ", "VBG", "VBN"]
    elif before in ("is", "be"):
        wanted = ["VBN", "VBG"]
    elif before == "to" or before in morphology.MODALS:
        wanted = ["VB"] * (after not in ("", "of"))
    elif before == "X":
        wanted = ["VBZ"] * bool({"where", "when", "which"} & set(words[:index]))
    else:
        wanted = ["VBG"] * (before in morphology.PREPOSITIONS and after != "of")
    possible = morphology.verb_tags(word)
    if tag := next((tag for tag in wanted if tag in possible), None):
        return tag
    if guess.startswith("V"):
        return guess if guess in possible and guess != "VBZ" else "FW"
    if guess == "JJ" and word.endswith(("ible", "able")):  # lemminflect lists few that have no comparative
        return guess
    part = {"NN": "NOUN", "JJ": "ADJ", "RB": "ADV"}.get(guess[:2])
    return guess if part and morphology.lemmas(word, part) else "FW"  # FW: misspelt, or no content word


def _normalise(words: list[str]) -> list[str]:
    """One spelling for the relative clause on Y, with its verb in the singular."""
    if words[:2] == ["Y", "which"]:
        words[1] = "that"
    if words[0] == "Y" and len(words) > 2:
        finite = words[1] in ("is", "are", *morphology.MODALS) or "VBZ" in morphology.verb_tags(words[1])
        if finite:
            words.insert(1, "that")
        if words[1] in ("that", "who") and "VBN" not in morphology.verb_tags(words[2]):
            words[2] = morphology.agree(words[2], is_plural=False)
    return ["is" if word == "are" else word for word in words]


def parse(
    paraphrase: str, compound: Compound, tagger: Callable[[Sequence[str]], list[str]]
) -> tuple[Pattern, bool] | None:
    """The pattern, and whether the paraphrase made X plural; None unless it has both nouns."""
    original = paraphrase.lower().replace('"', "").rstrip(".").split()
    words, lemmas = list(original), [morphology.singular(word) for word in original]
    for mark, noun in (("Y", compound.head), ("X", compound.modifier)):
        places = [
            i for i, lemma in enumerate(lemmas) if lemma == morphology.singular(noun) and words[i] != "Y"
        ]
        if not places:
            return None
        words[places[0]] = mark
    modifier = original[words.index("X")]
    words = _normalise(words[words[0] in ARTICLES :])
    nouns = {"X": modifier, "Y": compound.head}
    guesses = tagger(["the", *(nouns.get(word, word) for word in words)])[1:]
    tags = [_content_tag(words, index, guess) for index, guess in enumerate(guesses)]
    place = words.index("X")
    if place and words[place - 1] in ARTICLES and tags[place + 1 : place + 2] not in (["NN"], ["NNS"]):
        del words[place - 1], tags[place - 1]
    plural = modifier != compound.modifier and modifier != morphology.singular(modifier)
    return Pattern(tuple("a" if word == "an" else word for word in words), tuple(tags)), plural
