"""Finding the noun compounds of a tagged English sentence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from mtfeat.text import morphology

_NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS", "NOUN", "PROPN"})  # Penn's tags and Universal Dependencies'
_ADJECTIVES = frozenset({"JJ", "ADJ"})


class Occurrence(NamedTuple):
    """A compound's span in its sentence: two nouns, three nouns, or an adjective and two nouns."""

    start: int
    end: int
    has_adjective: bool = False

    @property
    def bracketings(self) -> list[tuple[list[int], list[int]]]:
        """Return the positions of the modifier's words and of the head's, for each way to bracket it."""
        first, second, *rest = range(self.start, self.end)
        if not rest:
            return [([first], [second])]
        # "new car factory" may be a new factory of cars, and "state car factory" a car factory of the state.
        other = ([second], [first, *rest]) if self.has_adjective else ([first], [second, *rest])
        return [([first, second], rest), other]


def find_compounds(words: Sequence[str], tags: Sequence[str]) -> list[Occurrence]:
    """Find a sentence's compounds, those of two words first.

    A head must be in the dictionary, which leaves out people's names.
    """
    is_word = [len(word) > 1 and word.replace("-", "").isalpha() for word in words]
    is_noun = [alphabetic and tag in _NOUNS for alphabetic, tag in zip(is_word, tags, strict=True)]
    two_words = []
    three_words = []
    for start in range(len(words) - 1):
        head = start + 1
        if not (is_noun[start] and is_noun[head] and morphology.lemmas(words[head].lower(), "NOUN")):
            continue
        two_words.append(Occurrence(start, head + 1))
        before = start - 1
        if before >= 0 and is_word[before] and tags[before] in _NOUNS | _ADJECTIVES:
            three_words.append(Occurrence(before, head + 1, has_adjective=not is_noun[before]))
    return two_words + three_words
