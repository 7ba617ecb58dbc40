"""One side of a corpus as an array of word ids, with its words classed as content or function words.

No list of a language's function words is needed: its commonest words stand in for them.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mtfeat.corpus.bitext import BOUNDARY, FIRST_WORD
from mtfeat.corpus.training_corpus import CorpusText
from mtfeat.phrases.stems import fold
from mtfeat.rules.arrays import Indices, Ragged
from mtfeat.text.escapes import unescape
from mtfeat.text.spelling import Spelling
from mtfeat.text.subwords import Subwords
from mtfeat.text.unspaced import SAMPLED_LINES

Mask: TypeAlias = NDArray[np.bool_]

_MAX_FUNCTION_WORDS = 100
_WORDS_PER_FUNCTION_WORD = 10  # so that a tiny vocabulary keeps its content words
_NOT_A_WORD = re.compile(r"\d|^[^\w']|[,;:]")  # a token with a digit or with punctuation


def number_distinct(strings: Iterable[str]) -> tuple[dict[str, int], Indices]:
    """Number the distinct strings in order of appearance. Return those numbers, and each string's."""
    numbers: dict[str, int] = {}
    ids = [numbers.setdefault(string, len(numbers)) for string in strings]
    return numbers, np.array(ids, np.int32)


def first_sentences(text: CorpusText) -> list[str]:
    """Return enough lines to tell how a text is written."""
    count = min(SAMPLED_LINES, len(text.boundaries) - 1)
    return [" ".join(text.sentence(number)) for number in range(count)]


class WordText:
    """One language's half of a corpus as whole words, whatever their case, escapes or subword pieces.

    `ids` has the word at each position of the text, and `words` and `numbers` turn ids into lower-case
    strings and back. `written` gives the text in its own case.
    """

    def __init__(self, text: CorpusText) -> None:
        self._word_positions: Indices | None = None
        spelling = Spelling.of("auto", first_sentences(text))
        if spelling.subwords is Subwords.NONE:
            self._spellings = [""] * FIRST_WORD + list(map(unescape, text.tokens[FIRST_WORD:]))
            self._spelling_ids = text.ids.copy()  # a view would keep the whole corpus in memory
        else:
            self._join_pieces(text, spelling)
        self.numbers, self._word_of_spelling = number_distinct(map(fold, self._spellings))
        self.words = list(self.numbers)  # folded, by word id; "" is the boundary between sentences
        self.boundaries = np.flatnonzero(self._spelling_ids == BOUNDARY)

    @cached_property
    def ids(self) -> Indices:
        return self._word_of_spelling[self._spelling_ids]

    @cached_property
    def counts(self) -> Indices:
        return np.bincount(self.ids, minlength=len(self.words))

    def __len__(self) -> int:
        """Return the length of `ids`, without making that large array."""
        return len(self._spelling_ids)

    def _join_pieces(self, text: CorpusText, spelling: Spelling) -> None:
        numbers = {"": BOUNDARY}
        ids = np.full(len(text.ids), -1, np.int32)  # of the word that starts at each piece
        ids[text.boundaries] = BOUNDARY
        for number, boundary in enumerate(text.boundaries[:-1].tolist()):
            for word, (start, _) in spelling.whole_words(text.sentence(number), sentence=True):
                ids[boundary + 1 + start] = numbers.setdefault(word, len(numbers) + 1)
        self._spellings = ["", *numbers]
        self._spelling_ids = ids[ids >= 0]
        self._word_positions = np.cumsum(ids >= 0, dtype=np.int32) - 1

    def positions_of(self, token_positions: Indices) -> Indices:
        """Return the position in `ids` of the word that each of the corpus's tokens belongs to."""
        return token_positions if self._word_positions is None else self._word_positions[token_positions]

    def sentences_of(self, positions: Indices) -> Indices:
        return np.searchsorted(self.boundaries, positions) - 1

    def ids_of_rows(self, positions: Ragged) -> Indices:
        """Return the word of each row, where a row lists some positions of one word."""
        return self.ids[positions.values[positions.starts[:-1]]]

    def words_in(self, start: int, end: int) -> list[str]:
        return [self.words[word] for word in self.ids[start:end].tolist()]

    def written(self, start: int, end: int) -> str:
        """Return the words of a span in their own case."""
        return " ".join(self._spellings[number] for number in self._spelling_ids[start:end].tolist())

    @cached_property
    def is_word(self) -> Mask:
        """Whether each word id is neither punctuation nor a number."""
        are_words = [any(map(str.isalpha, word)) and not _NOT_A_WORD.search(word) for word in self.words]
        return np.array(are_words, bool)

    @cached_property
    def is_function_word(self) -> Mask:
        """Whether each word id is among the commonest words."""
        words = np.flatnonzero(self.is_word)
        commonest_first = words[np.argsort(-self.counts[words], kind="stable")]
        count = min(_MAX_FUNCTION_WORDS, len(words) // _WORDS_PER_FUNCTION_WORD)
        return np.isin(np.arange(len(self.words)), commonest_first[:count])

    @cached_property
    def is_content_word(self) -> Mask:
        """Whether each word id is any other word but a lone letter, such as an initial or a clitic."""
        is_long = [sum(map(str.isalpha, word)) > 1 or not _is_alphabetic(word) for word in self.words]
        return self.is_word & ~self.is_function_word & np.array(is_long, bool)


def _is_alphabetic(word: str) -> bool:
    """Tell whether a word is in a script with case. In most others a single character can be a syllable."""
    return word != word.upper()
