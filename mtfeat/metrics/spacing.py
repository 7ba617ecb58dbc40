"""Scoring scripts without spaces: which of sacrebleu's tokenisers they need, and what counts as a word."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from mtfeat.text.languages import base_language
from mtfeat.text.unspaced import UNSPACED, unsegmented_writing

# One or two characters of a script without spaces, or a word of any other.
_WORD = re.compile(rf"[{UNSPACED}]{{1,2}}|[^\W{UNSPACED}]+")
_BY_LANGUAGE = {
    "zh": "zh",
    "yue": "zh",
    "ja": "ja-mecab",
    "ko": "ko-mecab",
    "th": "char",
    "lo": "char",
    "km": "char",
    "my": "char",
    "bo": "char",
}
_BY_WRITING = {"Chinese": "zh", "Japanese": "ja-mecab", "abugida": "char"}
_SAMPLED_LINES = 200


def word_set(line: str) -> set[str]:
    """Return a line's words in lower case. In a script without spaces, pairs of characters serve."""
    return set(_WORD.findall(line.lower()))


def needed_tokenizer(lines: Sequence[str], tokenize: Callable[[str], str] = str) -> str | None:
    """Return zh, ja-mecab or char, if `tokenize` leaves whole clauses of this text as tokens."""
    sample = lines[:: len(lines) // _SAMPLED_LINES + 1]
    writing = unsegmented_writing(list(map(tokenize, sample)))
    return writing and _BY_WRITING[writing]


def tokenizer_for(language: str) -> str | None:
    """Return sacrebleu's tokeniser for a target language, char for other unspaced ones, or else None."""
    return _BY_LANGUAGE.get(base_language(language))
