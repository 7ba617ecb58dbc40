"""Paraphrases from the generator, T5, which fills the gap in "A car thief is a thief ___ cars".

Each filling becomes a pattern, such as "Y that steals X", and is kept only if that is grammatical.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from mtfeat.compounds.files import Compound
from mtfeat.compounds.generator import Gap, Generator
from mtfeat.compounds.modifier_forms import Form
from mtfeat.compounds.nouns import Noun
from mtfeat.compounds.patterns import Pattern, parse
from mtfeat.compounds.relations import ARTICLE_FORMS
from mtfeat.text import morphology

_PLAIN_WORDS = re.compile(r"[a-z]+( [a-z]+)*")


class Generated(NamedTuple):
    """A paraphrase from the generator: its pattern, and the modifier's article and number in it."""

    pattern: Pattern
    form: Form
    probability: float


def _gaps(modifier: Noun, head: Noun) -> Iterator[tuple[Gap, str, bool]]:
    """Yield each gap, with the relative pronoun before it, if any, and whether its modifier is made plural.

    The modifier has no article, so that the generator chooses one.
    """
    compound = f"{modifier.text} {head.text}"
    if head.is_plural:
        definition = f"{compound[0].upper()}{compound[1:]} are {head.text}"
    else:
        first_article = morphology.indefinite_article(modifier.text).capitalize()
        definition = f"{first_article} {compound} is {morphology.indefinite_article(head.text)} {head.text}"
    for pronoun in ("", "that"):
        before = f"{definition} {pronoun}".strip()
        yield Gap(before, f"{modifier.text}."), pronoun, False
        if modifier.plural:
            yield Gap(before, f"{modifier.plural}."), pronoun, True


def _guess_tag(word: str) -> str:
    """Guess a tag from the word alone, as paraphrasing has no tagger. `parse` finds verbs by their place."""
    if word in morphology.FUNCTION_WORDS:
        return "FW"
    if word.endswith("ly") and morphology.lemmas(word, "ADV"):
        return "RB"
    if morphology.lemmas(word, "ADJ") or word.endswith(("ible", "able")):
        return "JJ"
    return "NN" if morphology.singular(word) == word else "NNS"


def _pattern(between: str) -> Pattern | None:
    """Return the pattern that has these words between the nouns, if it is grammatical and repeats no word."""
    if not _PLAIN_WORDS.fullmatch(between) or len(set(between.split())) < len(between.split()):
        return None
    # Stand-ins take the nouns' places, as the user's own may be names, or one word twice.
    parsed = parse(f"y {between} x", Compound("x", "y"), lambda words: list(map(_guess_tag, words)))
    if parsed is None:
        return None
    pattern, _ = parsed
    return pattern if pattern.is_grammatical else None


def generate(generator: Generator, modifier: Noun, head: Noun) -> list[Generated]:
    """Return the generator's paraphrases of a compound, less those outside the grammar."""
    gaps = list(_gaps(modifier, head))
    generated = []
    all_fillings = generator.fill([gap for gap, _, _ in gaps])
    for (_, pronoun, plural), fillings in zip(gaps, all_fillings, strict=True):
        for text, probability in fillings:
            pattern = _pattern(f"{pronoun} {text}".strip()) if text else None
            if pattern:
                article = ARTICLE_FORMS.get(text.split()[-1], "")
                generated.append(Generated(pattern, Form(article, plural), probability))
    return generated
