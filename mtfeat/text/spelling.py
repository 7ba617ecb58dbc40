"""From a decoder's tokens to the whole words that they spell, which are what features see.

The tokens may be escaped (`&apos;s`), factored (`house|NN`) or split into pieces (`▁re pub lican`).
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from mtfeat.text.escapes import escape, unescape
from mtfeat.text.source_text import SourceText
from mtfeat.text.subwords import (
    CONTINUED,
    WORD_START,
    Span,
    Subwords,
    choose_subwords,
    group_pieces,
    join_pieces,
    starts_word,
)
from mtfeat.text.unspaced import is_unsegmented
from mtfeat.textio import split_words


@dataclass(frozen=True)
class Spelling:
    """The way in which a decoder's tokens, which may be subword pieces or factored, make up words."""

    subwords: Subwords = Subwords.NONE
    factor: int | None = None  # in Moses: the input factor that the table's source words start with

    @classmethod
    def of(cls, setting: str, sample: Iterable[str], factor: int | None = None) -> Spelling:
        """Return the spelling that `setting` names or, for "auto", the one that some lines show."""
        if setting != "auto":
            return cls(choose_subwords(setting, ()), factor)
        lines = list(sample)
        subwords = choose_subwords(setting, lines)
        if subwords is Subwords.SENTENCEPIECE:
            joined = [join_pieces(line, subwords) for line in lines]
            subwords = Subwords.UNSEGMENTED if is_unsegmented(joined) else subwords
        return cls(subwords, factor)

    @property
    def _marks_starts(self) -> bool:
        return self.subwords in (Subwords.SENTENCEPIECE, Subwords.UNSEGMENTED)

    def match_keys(self, tokens: Sequence[str]) -> list[str]:
        """Return a sentence's tokens as they must stand in a rule for it to apply."""
        keys = []
        for token in tokens:
            if token.startswith("[") and token.endswith("]") and len(token) > 2:
                token = escape(token)  # a decoder would take it for a nonterminal
            elif self.factor is not None and "|" in token:
                factors = token.split("|")
                wanted = factors[min(self.factor, len(factors) - 1)]
                token = wanted if factors[0] else escape(token)  # a leading bar is the word itself
            keys.append(token)
        return keys

    def token_of(self, word: str) -> str:
        """Return the token that spells the whole word."""
        return (WORD_START if self._marks_starts else "") + escape(word)

    def _surface_form(self, token: str) -> str:
        """Return the first factor of a factored token."""
        if self.factor is None:
            return token
        return token.partition("|")[0] or token

    def token_words(self, tokens: Sequence[str]) -> list[str]:
        """Return the word that each token spells by itself. Pieces spell none, and give an empty list."""
        if self.subwords is not Subwords.NONE:
            return []
        return [unescape(self._surface_form(token)) for token in tokens]

    def whole_words(self, tokens: Sequence[str], *, sentence: bool = False) -> list[tuple[str, Span]]:
        """Return the unescaped words, each with the span of its tokens.

        A word that is plainly broken at an edge is left out, unless the tokens are a whole sentence.
        """
        if self.factor is not None:
            tokens = [self._surface_form(token) for token in tokens]
        words = group_pieces(tokens, self.subwords)
        if words and not sentence:
            if self._marks_starts and not starts_word(tokens[0], self.subwords):
                del words[0]
            elif self.subwords is Subwords.BPE and tokens[-1].endswith(CONTINUED):
                del words[-1]
        return [(unescape(word), span) for word, span in words if word]


class Sentence:
    """A source sentence: the decoder's tokens, the whole words that they spell, and any tags."""

    def __init__(
        self,
        text: str,
        spelling: Spelling | None = None,
        tags: Sequence[str] | None = None,
        id: int = 0,
        source: SourceText | None = None,
        position: int = 0,
    ) -> None:
        """`source` is the whole text, in which the sentence has this `position`, from 0."""
        self.id = id
        self._source = source or SourceText([text])
        self._position = position
        self.spelling = spelling or Spelling()
        self.tokens = split_words(text)  # as the decoder sees them
        found = self.spelling.whole_words(self.tokens, sentence=True)
        self.words = [word for word, _ in found]  # whole and unescaped
        self.token_spans = [span for _, span in found]  # of each word
        self.tags = tags  # of each word, where the user gave them

    @property
    def set_name(self) -> str | None:
        """The name of the experiment's set: "dev", "select", or a test set's."""
        return self._source.name

    @property
    def line(self) -> int:
        """The sentence's line in its text, from 1."""
        return self._position + 1

    @property
    def document(self) -> str | None:
        return self._source.document(self._position)

    @property
    def label(self) -> str | None:
        return self._source.label(self._position)

    @cached_property
    def previous(self) -> Sentence | None:
        """The sentence before this one, unless a document starts here."""
        return self._neighbour(-1)

    @cached_property
    def next(self) -> Sentence | None:
        """The sentence after this one, unless a document ends here."""
        return self._neighbour(1)

    def _neighbour(self, step: int) -> Sentence | None:
        position = self._source.neighbour(self._position, step)
        if position is None:
            return None
        return Sentence(self._source.lines[position], self.spelling, None, position, self._source, position)
