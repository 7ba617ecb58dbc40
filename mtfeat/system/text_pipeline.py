"""The steps around decoding: from raw text to the decoder's tokens, and from its output back to text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from mtfeat.lm.truecasing import load_truecaser
from mtfeat.text.casing import Recaser
from mtfeat.text.detokenizing import spaces_before
from mtfeat.text.escapes import unescape
from mtfeat.text.glossary import Glossary
from mtfeat.text.prepare import Preparation, line_preparer
from mtfeat.text.protected_spans import (
    Kind,
    ProtectedSpan,
    prepare_between,
    terms_among_tokens,
    text_between,
    untranslatable_spans,
    unwrap,
    with_terms,
)
from mtfeat.text.restoring import assemble, place_spans, plain_words
from mtfeat.text.segmenting import SegmenterName, join_words
from mtfeat.text.subwords import WORD_START, Subwords, join_pieces, line_splitter
from mtfeat.text.token_form import TokenForm
from mtfeat.textio import StrPath, split_words


@dataclass(frozen=True)
class TextPipeline:
    """The steps before and after decoding. With its defaults, text goes in and comes out as tokens."""

    preparation: Preparation | None = None  # of the source; None if it is given tokenised
    target_language: str | None = None
    subword_model: StrPath | None = None  # SentencePiece's
    subwords: str = "auto"  # the kind of pieces that the decoder sees, as `choose_subwords` takes it
    truecasing_model: StrPath | None = None  # as `load_truecaser` takes it
    token_form: TokenForm | None = None  # how a source that comes as tokens was tokenised
    target_segmenter: SegmenterName | None = None
    protects: bool = True  # URLs, tags and the like in raw text are passed through whole
    glossary: Glossary | None = None

    def spans(self, line: str) -> list[ProtectedSpan]:
        """Return a source line's protected spans: URLs, tags and the like, and the glossary's terms."""
        if self.preparation is None:
            return [] if self.glossary is None else terms_among_tokens(line, self.glossary)
        spans = []
        if self.protects:
            is_escaped = not self.preparation.tokenize
            spans = untranslatable_spans(line, self.preparation.language, is_escaped=is_escaped)
        return spans if self.glossary is None else with_terms(line, spans, self.glossary)

    def tokens(self, line: str) -> str:
        """Prepare a source line and split it into subwords, as far as the system does either."""
        spans = self.spans(line)
        parts = _prepared_parts(line, spans, self.preparation)
        if self._split is not None:
            parts = self._split(parts)
        word_start = WORD_START if self._split is not None or self.subwords == Subwords.SENTENCEPIECE else ""
        return _interleave(parts, [word_start + span.token for span in spans])

    def words(self, tokens: str) -> str:
        """Join the subwords of a translation. Tuning scores this form, and a run saves it."""
        words = tokens if self.subword_model is None else join_pieces(tokens, Subwords.SENTENCEPIECE)
        return words if self.preparation is None and self.glossary is None else unwrap(words)

    def text(self, words: str, source: str) -> str:
        """Recase and detokenise a translation. The raw `source` gives protected spans and hints of case."""
        spans = self.spans(source)
        if self.preparation is None and not spans:
            return words
        items = place_spans(split_words(words), spans, source)
        if self.preparation is None:
            return " ".join(item if isinstance(item, str) else item.text for item in items)
        plain = plain_words(items)
        if self._recase is not None:
            plain = self._recase(plain, self._cased_words(source, spans))
        return assemble(items, list(map(unescape, plain)), source, self._spaces_before)

    def _cased_words(self, source: str, spans: Sequence[ProtectedSpan]) -> list[str]:
        """Tokenise the source line without lowercasing it, for the truecaser to compare with."""
        assert self.preparation is not None
        parts = _prepared_parts(source, spans, replace(self.preparation, lowercase=False))
        # A protected span counts as a word without case, for which "0" stands in. A tag counts as no word.
        stand_ins = ["" if span.kind is Kind.TAG else "0" for span in spans]
        return split_words(_interleave(parts, stand_ins))

    def _spaces_before(self, words: Sequence[str]) -> list[str]:
        """Return the space, or the empty string, that goes before each word of the detokenised text."""
        assert self.preparation is not None
        spaces = [" "] * len(words)
        if self.preparation.tokenize:
            spaces = spaces_before(words, self.target_language or "")
        for index, pair in enumerate(pairwise(words), 1):
            if " " not in join_words(" ".join(pair), self.target_segmenter):
                spaces[index] = ""
        return spaces

    @cached_property
    def _split(self) -> Callable[[Sequence[str]], list[str]] | None:
        return None if self.subword_model is None else line_splitter(Path(self.subword_model), jobs=1)

    @cached_property
    def _recase(self) -> Recaser | None:
        if self.truecasing_model is None or self.preparation is None:
            return None
        return load_truecaser(
            Path(self.truecasing_model), self.target_language or "", self.preparation.language
        )


def _prepared_parts(line: str, spans: Sequence[ProtectedSpan], preparation: Preparation | None) -> list[str]:
    """Return the words before each span, and those after the last."""
    if preparation is None:
        return text_between(line, spans)
    prepare = line_preparer(preparation)
    return prepare_between(line, spans, prepare) if spans else [prepare(line)]


def _interleave(parts: Sequence[str], between: Sequence[str]) -> str:
    """Join the parts with one of `between` after each but the last, and leave out empty strings."""
    pieces = [parts[0]]
    for token, part in zip(between, parts[1:], strict=True):
        pieces += [token, part]
    return " ".join(filter(None, pieces))
