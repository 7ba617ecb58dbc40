"""Finding the noun compounds of a tagged English sentence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from mtfeat.text import morphology

_NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS", "NOUN", "PROPN"})  # Penn's tags and Universal Dependencies'
_ADJECTIVES = frozenset({"JJ", "ADJ"})


class Occurrence(NamedTuple):
    """Two nouns, three nouns, or an adjective and two nouns."""

    start: int
    end: int
    has_adjective: bool = False

    @property
    def readings(self) -> list[tuple[list[int], list[int]]]:
        """The positions of the modifier's words and of the head's, for each way to bracket it."""
        first, second, *rest = range(self.start, self.end)
        if not rest:
            return [([first], [second])]
        # "new car factory" may be a new factory of cars, and "state car factory" a car factory of the state.
        other = ([second], [first, *rest]) if self.has_adjective else ([first], [second, *rest])
        return [([first, second], rest), other]


def find_compounds(words: Sequence[str], tags: Sequence[str]) -> list[Occurrence]:
    """Those of two words come first. A head must be in the dictionary, which leaves out people's names."""
    is_word = [len(word) > 1 and word.replace("-", "").isalpha() for word in words]
    is_noun = [good and tag in _NOUNS for good, tag in zip(is_word, tags, strict=True)]
    pairs = [
        at
        for at in range(len(words) - 1)
        if is_noun[at] and is_noun[at + 1] and morphology.lemmas(words[at + 1].lower(), "NOUN")
    ]
    longer = [at - 1 for at in pairs if at and is_word[at - 1] and tags[at - 1] in _NOUNS | _ADJECTIVES]
    return [Occurrence(at, at + 2) for at in pairs] + [
        Occurrence(at, at + 3, not is_noun[at]) for at in longer
    ]
