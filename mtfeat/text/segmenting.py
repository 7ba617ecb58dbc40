"""Word segmenters for Japanese, Chinese and Thai. Each is an optional extra."""

from __future__ import annotations

import functools
import importlib.util
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from mtfeat.errors import InputError, unknown_name
from mtfeat.text.unspaced import UNSPACED, is_unspaced

SegmenterName: TypeAlias = Literal["mecab", "jieba", "newmm"]
_Cut: TypeAlias = Callable[[str], Iterable[str]]  # from text without spaces to its words

# Thai puts spaces between clauses. Such a space becomes this token, so that it is translated and restored.
CLAUSE_SPACE = "␣"
_THAI = "[\u0e01-\u0e4e]"
_THAI_SPACE = re.compile(rf"(?<={_THAI})\s+(?={_THAI})")
# A space with no Chinese, Japanese or Thai letter on either side.
_SPACE_IN_FOREIGN_TEXT = re.compile(f" (?<![{UNSPACED}] )(?![{UNSPACED}])")


def _mecab() -> _Cut:
    import ipadic
    import MeCab

    tagger = MeCab.Tagger(f"{ipadic.MECAB_ARGS} -Owakati")
    return lambda text: tagger.parse(text).split()


def _jieba() -> _Cut:
    import rjieba

    return rjieba.cut


def _newmm() -> _Cut:
    if "PYTHAINLP_READ_MODE" not in os.environ:  # its older name, which may not be set beside it
        os.environ.setdefault("PYTHAINLP_READ_ONLY", "1")  # or it makes a folder in the user's home
    from pythainlp.tokenize import word_tokenize

    return functools.partial(word_tokenize, engine="newmm")


@dataclass(frozen=True)
class Segmenter:
    name: SegmenterName
    language: str  # also the name of the extra that installs it
    modules: tuple[str, ...]
    load: Callable[[], _Cut]

    @property
    def is_installed(self) -> bool:
        return all(map(importlib.util.find_spec, self.modules))

    @property
    def install_command(self) -> str:
        return f'pip install ".[{self.language}]"'


SEGMENTERS = (
    Segmenter("mecab", "ja", ("MeCab", "ipadic"), _mecab),
    Segmenter("jieba", "zh", ("rjieba",), _jieba),
    Segmenter("newmm", "th", ("pythainlp",), _newmm),
)


def segmenter_for(language: str) -> Segmenter | None:
    """Return a language's segmenter, whether it is installed or not."""
    return next((each for each in SEGMENTERS if each.language == language), None)


def require_segmenter(name: str) -> Segmenter:
    by_name: dict[str, Segmenter] = {each.name: each for each in SEGMENTERS}
    if name not in by_name:
        raise InputError(unknown_name("segmenter", name, list(by_name)))
    segmenter = by_name[name]
    if not segmenter.is_installed:
        cure = f"In mtfeat's checkout, run: {segmenter.install_command}"
        raise InputError(f"the word segmenter {name} is not installed. {cure}")
    return segmenter


@functools.cache
def line_segmenter(name: str) -> Callable[[str], str]:
    """Return a function that puts spaces between a line's words."""
    cut = require_segmenter(name).load()

    def segment_clause(clause: str) -> str:
        if not any(map(is_unspaced, clause)):
            return clause
        # Numbers and foreign words are left to the tokeniser, so that both sides split them alike.
        return _SPACE_IN_FOREIGN_TEXT.sub("", " ".join(cut(clause)))

    def segment(line: str) -> str:
        line = line.replace("\0", "")  # MeCab would end the line there
        line = _THAI_SPACE.sub(f" {CLAUSE_SPACE} ", line) if name == "newmm" else line
        return " ".join(map(segment_clause, line.split()))

    return segment


def join_words(line: str, segmenter: str | None) -> str:
    """Join segmented Thai into clauses again. The detokeniser joins Chinese and Japanese words by itself."""
    if segmenter != "newmm":
        return line
    return " ".join(word for word in _THAI_SPACE.sub("", line).split(" ") if word != CLAUSE_SPACE)
