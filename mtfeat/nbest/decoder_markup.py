"""Removing what decoders print beside a translation: special tokens, language tags, spans and alignments."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

_SPECIAL = r"</?s>|<(?:pad|bos|eos|blank|end_of_turn)>|<\|\w+\|>"
# The language tags of NLLB (deu_Latn), mBART (de_DE), M2M-100 (__de__), OPUS-MT (>>de<<) and MADLAD (<2de>).
_LANGUAGE = (
    r"[a-z]{3}_[A-Z][a-z]{3}|\[?[a-z]{2}_[A-Z]{2}\]?|__[a-z]{2,3}(?:_\w+?)?__|>>\w+<<|<2[a-z]{2,3}\w*>"
)
_STRUCK_OUT = re.compile(r"<s>(?! )(?:(?!</?s>).)+</s>")  # HTML's use of the same tags
_OPENING = re.compile(rf"(?:\s*(?:{_SPECIAL}))+")
_CLOSING = re.compile(rf"(?:(?:{_SPECIAL})\s*)+\Z")


class _Markup(NamedTuple):
    """One kind of text that a tool adds to its translations."""

    pattern: re.Pattern[str]
    hint: str = ""  # every match holds this, and searching for it is much quicker
    replacement: str = ""
    could_be_text: bool = True  # if so, it counts as markup only where most hypotheses have it


# A last field with a word alignment, such as "||| 0-0 1-2", or with Marian's WordScores.
_ALIGNMENT = _Markup(re.compile(r"(?:\|\|\||\t) ?(?:\d+-\d[\d -]*)?(?:(?:\|\|\| )?WordScores=.*)?\Z"))
_MARKUP = (
    # Source spans such as |0-1|, from Moses's -t and -tt, and Joshua's include-align-index
    _Markup(re.compile(r"(?<!\S)\|\d+-\d+(?:,wa=.*?)?\|(?!\S)"), "|"),
    # Moses gives an unknown word all four factors.
    _Markup(re.compile(r"(?:\|UNK){3}(?!\S)"), "|UNK", could_be_text=False),
    _Markup(re.compile(r"(?<=\S)_OOV(?!\S)"), "_OOV", could_be_text=False),  # Joshua's mark-oovs
    _Markup(re.compile(rf"\A\s*(?:{_LANGUAGE})(?![a-z])")),
    _Markup(re.compile(rf"(?:{_LANGUAGE})\s*\Z"), "_"),  # fairseq's mBART ends with the tag
    # OpenNMT's joiner, and its escaped line break
    _Markup(re.compile(" ?￭ ?"), "￭", could_be_text=False),
    _Markup(re.compile("｟newline｠"), "｟", " ", could_be_text=False),
)
_FACTORED_WORD = re.compile(r"[^|\s]+(?:\|[^|\s]+)+")


def _without(texts: list[str], markup: _Markup) -> list[str]:
    """Remove one kind of markup from all the texts, unless too few have it for it to be the tool's."""
    marked = {}
    for index, text in enumerate(texts):
        if markup.hint in text and markup.pattern.search(text):
            marked[index] = markup.pattern.sub(markup.replacement, text)
    is_in_most = len(marked) > sum(map(bool, texts)) / 2
    if not marked or (markup.could_be_text and not is_in_most):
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
    surface_texts = []
    for text in texts:
        surface_texts.append(" ".join(word.partition("|")[0] for word in text.split()))
    return surface_texts


def without_markup(texts: Sequence[str]) -> list[str]:
    """Return the translations alone. Give all of a file's hypotheses, as they show which markup it has."""
    cleaned = _without(list(texts), _ALIGNMENT)
    cleaned = list(map(_without_special_tokens, cleaned))
    for markup in _MARKUP:
        cleaned = _without(cleaned, markup)
    cleaned = list(map(_without_special_tokens, cleaned))  # a language tag may have stood outside them
    return _without_factors(cleaned)
