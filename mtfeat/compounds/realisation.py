"""Surface realisation, from a pattern and two nouns to English: articles, number and agreement.

With "wine" for X and "bars" for Y, the pattern "Y that serves X" becomes "bars that serve wine".
"""

from __future__ import annotations

from mtfeat.compounds.nouns import Noun
from mtfeat.compounds.patterns import Pattern
from mtfeat.text import morphology


def realise(pattern: Pattern, modifier: Noun, head: Noun, plural: bool = False) -> str:
    """Write a pattern out with these nouns. `plural` asks for the plural of the modifier."""
    words = list(pattern.words)
    letters = pattern.letters
    position = words.index("X")
    if head.is_plural and letters.startswith("YW"):  # "Y that" or "Y who", so the verb agrees with the head
        words[2] = morphology.agree(words[2], is_plural=True)
    modifier_is_subject = letters[position + 1 : position + 2] in ("B", "Z")  # "X is" or "X serves"
    if modifier_is_subject and (plural or modifier.is_plural):
        words[position + 1] = morphology.agree(words[position + 1], is_plural=True)
    words[words.index("Y")] = head.text
    words[position] = modifier.plural if plural and modifier.plural else modifier.text
    if modifier.article and not plural and pattern.modifier_stands_alone:
        words.insert(position, modifier.article)
    for index in range(1, len(words) - 1):
        if words[index] == "a":
            words[index] = morphology.indefinite_article(words[index + 1])
    return " ".join(words)
