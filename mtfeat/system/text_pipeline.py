"""A system's way from raw text to the decoder's tokens, and from its output back to text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from mtfeat.text.casing import Recaser
from mtfeat.text.escapes import unescape
from mtfeat.text.prepare import Preparation, line_preparer, restore_lines
from mtfeat.text.segmenting import SegmenterName, join_words
from mtfeat.text.subwords import Subwords, join_pieces, line_splitter
from mtfeat.text.token_form import TokenForm
from mtfeat.textio import StrPath, read_lines, split_words


@dataclass(frozen=True)
class TextPipeline:
    """With its defaults, text goes in and comes out as tokens."""

    preparation: Preparation | None = None  # of the source; None if it is given tokenised
    target_language: str | None = None
    subword_model: StrPath | None = None  # SentencePiece's
    subwords: str = "auto"  # the kind of pieces that the decoder sees, as `choose_subwords` takes it
    truecasing_model: Path | None = None  # each target word's usual form
    token_form: TokenForm | None = None  # of a source that is given tokenised
    target_segmenter: SegmenterName | None = None

    @property
    def target_preparation(self) -> Preparation | None:
        if self.preparation is None or self.target_language is None:
            return None
        return replace(self.preparation, language=self.target_language, segmenter=self.target_segmenter)

    def tokens(self, line: str) -> str:
        """Prepare a source line and split it into subwords, as far as the system does either."""
        words = line if self.preparation is None else line_preparer(self.preparation)(line)
        return words if self._split is None else self._split([words])[0]

    def words(self, tokens: str) -> str:
        """Join the subwords of a translation. Tuning scores this form, and a run saves it."""
        return tokens if self.subword_model is None else join_pieces(tokens, Subwords.SENTENCEPIECE)

    def text(self, words: str, source: str) -> str:
        """Undo the preparation of a translation. Its raw source line shows the case of unknown words."""
        if self.preparation is None:
            return words
        if self._recase is not None:
            cased_source = line_preparer(replace(self.preparation, lowercase=False))(source)
            words = " ".join(self._recase(split_words(words), split_words(cased_source)))
        words = join_words(words, self.target_segmenter)
        if not self.preparation.tokenize:
            return unescape(words)
        return next(restore_lines([words], self.target_language or "", Subwords.NONE))

    @cached_property
    def _split(self) -> Callable[[Sequence[str]], list[str]] | None:
        return None if self.subword_model is None else line_splitter(Path(self.subword_model), jobs=1)

    @cached_property
    def _recase(self) -> Recaser | None:
        if self.truecasing_model is None:
            return None
        return Recaser(read_lines(self.truecasing_model), self.target_language or "")
