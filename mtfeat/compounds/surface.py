"""From a pattern and two nouns to English: articles, number and agreement."""

from __future__ import annotations

from mtfeat.compounds.nouns import Noun
from mtfeat.compounds.patterns import Pattern
from mtfeat.text import morphology


def realise(pattern: Pattern, modifier: Noun, head: Noun, plural: bool = False) -> str:
    """`plural` asks for the plural of the modifier."""
    words, letters = list(pattern.words), pattern.letters
    place = words.index("X")
    if head.is_plural and letters.startswith("YW"):
        words[2] = morphology.agree(words[2], is_plural=True)
    if (plural or modifier.is_plural) and letters[place + 1 : place + 2] in ("B", "Z"):
        words[place + 1] = morphology.agree(words[place + 1], is_plural=True)
    words[words.index("Y")] = head.text
    words[place] = modifier.plural if plural and modifier.plural else modifier.text
    if modifier.article and not plural and pattern.modifier_stands_alone:
        words.insert(place, modifier.article)
    for index in range(1, len(words) - 1):
        if words[index] == "a":
            words[index] = morphology.indefinite_article(words[index + 1])
    return " ".join(words)
