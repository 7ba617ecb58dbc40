"""Removing what decoders print beside a translation: special tokens, language tags, spans and alignments."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

_SPECIAL = r"</?s>|<(?:pad|bos|eos|blank|end_of_turn)>|<\|\w+\|>"
# These are the tags of NLLB, mBART, M2M-100, OPUS-MT and MADLAD.
_LANGUAGE = (
    r"[a-z]{3}_[A-Z][a-z]{3}|\[?[a-z]{2}_[A-Z]{2}\]?|__[a-z]{2,3}(?:_\w+?)?__|>>\w+<<|<2[a-z]{2,3}\w*>"
)
_STRUCK_OUT = re.compile(r"<s>(?! )(?:(?!</?s>).)+</s>")  # HTML's use of the same tags
_OPENING = re.compile(rf"(?:\s*(?:{_SPECIAL}))+")
_CLOSING = re.compile(rf"(?:(?:{_SPECIAL})\s*)+\Z")


class _Mark(NamedTuple):
    pattern: re.Pattern[str]
    hint: str = ""  # every match holds this, and searching for it is much quicker
    replacement: str = ""
    could_be_text: bool = True  # if so, it counts as a mark only where most hypotheses have it


_ALIGNMENT = _Mark(re.compile(r"(?:\|\|\||\t) ?(?:\d+-\d[\d -]*)?(?:(?:\|\|\| )?WordScores=.*)?\Z"))
_MARKS = (
    # Moses's -t and -tt, and Joshua's include-align-index
    _Mark(re.compile(r"(?<!\S)\|\d+-\d+(?:,wa=.*?)?\|(?!\S)"), "|"),
    # Moses gives an unknown word all four factors.
    _Mark(re.compile(r"(?:\|UNK){3}(?!\S)"), "|UNK", could_be_text=False),
    _Mark(re.compile(r"(?<=\S)_OOV(?!\S)"), "_OOV", could_be_text=False),  # Joshua's mark-oovs
    _Mark(re.compile(rf"\A\s*(?:{_LANGUAGE})(?![a-z])")),
    _Mark(re.compile(rf"(?:{_LANGUAGE})\s*\Z"), "_"),  # fairseq's mBART ends with the tag
    # OpenNMT's joiner, and its escaped line break
    _Mark(re.compile(" ?￭ ?"), "￭", could_be_text=False),
    _Mark(re.compile("｟newline｠"), "｟", " ", could_be_text=False),
)
_FACTORED_WORD = re.compile(r"[^|\s]+(?:\|[^|\s]+)+")


def _without_mark(texts: list[str], mark: _Mark) -> list[str]:
    marked = {}
    for index, text in enumerate(texts):
        if mark.hint in text and mark.pattern.search(text):
            marked[index] = mark.pattern.sub(mark.replacement, text)
    if not marked or (mark.could_be_text and 2 * len(marked) <= sum(map(bool, texts))):
        return texts
    return [marked.get(index, text) for index, text in enumerate(texts)]


def _without_special_tokens(text: str) -> str:
    """Remove start, end and padding tokens from both ends. Tags that strike out a part of the text stay."""
    if "<" not in text:
        return text
    opening = _OPENING.match(text)
    closing = _CLOSING.search(text)
    start = opening.end() if opening else 0
    end = closing.start() if closing else len(text)
    for struck_out in _STRUCK_OUT.finditer(text):
        if struck_out.start() >= start or struck_out.end() <= end:
            start = min(start, struck_out.start())
            end = max(end, struck_out.end())
    return text[start:end]


def _without_factors(texts: list[str]) -> list[str]:
    """Keep each word's first factor, its surface form, if every word of every hypothesis is `word|tag`."""
    for text in texts:
        if not all(map(_FACTORED_WORD.fullmatch, text.split())):
            return texts
    return [" ".join(word.partition("|")[0] for word in text.split()) for text in texts]


def without_marks(texts: Sequence[str]) -> list[str]:
    """Return the translations alone. Give all of a file's hypotheses, as they show which marks it has."""
    cleaned = _without_mark(list(texts), _ALIGNMENT)
    cleaned = list(map(_without_special_tokens, cleaned))
    for mark in _MARKS:
        cleaned = _without_mark(cleaned, mark)
    cleaned = list(map(_without_special_tokens, cleaned))  # a language tag may have stood outside them
    return _without_factors(cleaned)
