"""The words of a corpus that no rule can hold, since a decoder would take them for syntax."""

from __future__ import annotations

import re
from pathlib import Path

from mtfeat import _corpus
from mtfeat.corpus.bitext import FIRST_WORD
from mtfeat.errors import InputError
from mtfeat.text.line_warnings import FlawedLines
from mtfeat.textio import StrPath

_FEW_WORDS = 5  # so few may be strays, however small the vocabulary


def unwritable_words(text: _corpus.FinishedText, syntax: re.Pattern[str], path: StrPath | None) -> list[int]:
    """List the ids of the words that match `syntax`, such as `|||` or `[sic]`.

    Only the words with a `]`, a `|` or a carriage return are tried, so `syntax` must match no others.
    If the text's `path` is given, they are reported too, which takes a pass over the text.
    """
    candidates = text.unusual_words()
    spellings = zip(candidates, text.spell(candidates), strict=True)
    ids = [number for number, word in spellings if syntax.fullmatch(word)]
    if ids and path is not None:
        _report(text, ids, Path(path))
    return ids


def _report(text: _corpus.FinishedText, ids: list[int], path: Path) -> None:
    """Warn of the words. A text that consists mostly of them, as a factored corpus does, is refused."""
    (example,) = text.spell(ids[:1])
    if len(ids) > max((text.vocabulary_size - FIRST_WORD) / 2, _FEW_WORDS):
        raise InputError(
            f"decoders would read most of its words, such as {example!r}, as rule syntax. Remove the "
            "factors or tags, or escape the text: mtfeat prepare --no-tokenize",
            path,
            text.sentences_with(ids[:1])[0] + 1,
        )
    lines = FlawedLines(
        f"decoders would read the word {example!r} as rule syntax, so rules with such words "
        "are left out; mtfeat prepare escapes them"
    )
    for sentence in text.sentences_with(ids):
        lines.add(path, sentence + 1)
    lines.warn()
