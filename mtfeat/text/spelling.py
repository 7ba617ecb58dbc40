"""From a decoder's tokens (escaped, factored, cut into pieces) to the whole words that they spell."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

from mtfeat.errors import InputError, unknown_name
from mtfeat.text.escapes import escape, unescape
from mtfeat.textio import split_words

Span: TypeAlias = tuple[int, int]  # from the first position to one past the last

_WORD_START = "▁"
_CONTINUES = "@@"


class Subwords(enum.StrEnum):
    NONE = "none"
    SENTENCEPIECE = "sentencepiece"  # ▁re pub lican
    BPE = "bpe"  # re@@ pub@@ lican


def choose_subwords(setting: str, texts: Iterable[str]) -> Subwords:
    """The scheme that `setting` names or, for "auto", the one that the texts show."""
    if setting != "auto":
        if setting not in list(Subwords):
            raise InputError(unknown_name("kind of subwords", setting, ["auto", *Subwords]))
        return Subwords(setting)
    tokens = [token for text in texts for token in split_words(text)]
    if sum(token.startswith(_WORD_START) for token in tokens) > len(tokens) / 20:
        return Subwords.SENTENCEPIECE
    continued = any(token.endswith(_CONTINUES) and token.strip("@") for token in tokens)
    return Subwords.BPE if continued else Subwords.NONE


@dataclass(frozen=True)
class Spelling:
    """How tokens spell words."""

    subwords: Subwords = Subwords.NONE
    factor: int | None = None  # in Moses: the input factor that the table's source words start with

    def match_keys(self, tokens: Sequence[str]) -> list[str]:
        """A sentence's tokens as they must stand in a rule for it to apply."""
        keys = []
        for token in tokens:
            if token.startswith("[") and token.endswith("]") and len(token) > 2:
                token = escape(token)  # no decoder takes it as it is
            elif self.factor is not None and "|" in token:
                factors = token.split("|")
                token = factors[min(self.factor, len(factors) - 1)] if factors[0] else escape(token)
            keys.append(token)
        return keys

    def whole_words(self, tokens: Sequence[str], *, sentence: bool = False) -> list[tuple[str, Span]]:
        """The unescaped words, with the tokens of each.

        A word that is plainly broken at an edge is left out, unless the tokens are a whole sentence.
        """
        if self.factor is not None:
            tokens = [token.partition("|")[0] or token for token in tokens]
        if self.subwords is Subwords.NONE:
            return [(unescape(token), (index, index + 1)) for index, token in enumerate(tokens)]
        if self.subwords is Subwords.SENTENCEPIECE:
            cuts = [index for index, token in enumerate(tokens) if token.startswith(_WORD_START)]
            cuts = [*([0] if sentence else []), *cuts, len(tokens)]
            pieces = [token.removeprefix(_WORD_START) for token in tokens]
        else:
            cuts = [index + 1 for index, token in enumerate(tokens) if not token.endswith(_CONTINUES)]
            cuts = [0, *cuts, *([len(tokens)] if sentence else [])]
            pieces = [token.removesuffix(_CONTINUES) for token in tokens]
        words = (("".join(pieces[start:end]), (start, end)) for start, end in pairwise(cuts))
        return [(unescape(word), span) for word, span in words if word]


class Sentence:
    """A source sentence."""

    def __init__(
        self, text: str, spelling: Spelling | None = None, tags: Sequence[str] | None = None, id: int = 0
    ) -> None:
        self.id = id
        self.spelling = spelling or Spelling()
        self.tokens = split_words(text)  # as the decoder sees them
        found = self.spelling.whole_words(self.tokens, sentence=True)
        self.words = [word for word, _ in found]  # whole and unescaped
        self.token_spans = [span for _, span in found]  # of each word
        self.tags = tags  # of each word, where the user gave them
