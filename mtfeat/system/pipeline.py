"""From a line as the user gives it to the decoder's tokens, and from its tokens back to text."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from mtfeat.system.folder import SUBWORD_MODEL, USUAL_FORMS, Contents
from mtfeat.text.casing import Recaser
from mtfeat.text.escapes import unescape
from mtfeat.text.prepare import line_preparer, restore_lines
from mtfeat.text.subwords import Subwords, join_pieces, line_splitter
from mtfeat.textio import read_lines, split_words


class Pipeline:
    def __init__(self, folder: Path, contents: Contents) -> None:
        self._preparation, self._language = contents.preparation, contents.target_language or ""
        model, forms = folder / SUBWORD_MODEL, folder / USUAL_FORMS
        self._split = line_splitter(model, jobs=1) if model.exists() else None
        self._recase = Recaser(read_lines(forms), self._language) if forms.exists() else None

    def tokens(self, line: str) -> str:
        words = line_preparer(self._preparation)(line) if self._preparation else line
        return self._split([words])[0] if self._split else words

    def words(self, tokens: str) -> str:
        """As a run writes its translations."""
        return join_pieces(tokens, Subwords.SENTENCEPIECE) if self._split else tokens

    def text(self, words: str, source: str) -> str:
        """Undo the preparation, if there was one."""
        if self._preparation is None:
            return words
        if self._recase:
            cased = line_preparer(replace(self._preparation, lowercase=False))(source)
            words = " ".join(self._recase(split_words(words), split_words(cased)))
        if not self._preparation.tokenize:
            return unescape(words)
        return next(restore_lines([words], self._language, Subwords.NONE))
