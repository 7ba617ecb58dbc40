"""Tokenising a sentence to suit the vectors' vocabulary, and finding a phrase's occurrences in it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence

from mtfeat.composition.phrase_vectors import Span
from mtfeat.composition.vocabulary import Vocabulary
from mtfeat.text.escapes import unescape
from mtfeat.text.morphology import inflections

# Where an unknown token is split inside: at a hyphen, a dash or a slash, or before an English clitic.
_INNER_BREAK = re.compile(r"([-–—/]|['’](?:s|t|re|ve|ll|d|m)$)", re.IGNORECASE)


def _is_punctuation(character: str) -> bool:
    """Tell whether a character is punctuation or a symbol."""
    return unicodedata.category(character)[0] in "PS"


def split_token(token: str, vocabulary: Vocabulary) -> list[str]:
    """Keep a token that has a vector, and split any other at punctuation, from the outside in."""
    if token.isalnum() or vocabulary.row(token) >= 0:
        return [token]
    start = 0
    end = len(token)
    while start < end and _is_punctuation(token[start]):
        start += 1
    while start < end and _is_punctuation(token[end - 1]):
        end -= 1
    core = token[start:end]
    middle = [core]
    if vocabulary.row(core) < 0:
        middle = [part for part in _INNER_BREAK.split(core) if part]
    return [*token[:start], *middle, *token[end:]]


def tokenize(sentence: str, vocabulary: Vocabulary) -> list[str]:
    """Return the words to look up. Text that is tokenised like the vectors' own comes through unchanged."""
    return [word for token in unescape(sentence).split() for word in split_token(token, vocabulary)]


def _normalise(word: str) -> str:
    return unicodedata.normalize("NFC", word).lower().replace("’", "'")


def _matches(phrase: Sequence[str], last_forms: set[str], words: Sequence[str]) -> Iterator[Span]:
    """Yield the spans that hold the phrase, with any of `last_forms` as its last word."""
    for start in range(len(words) - len(phrase) + 1):
        end = start + len(phrase)
        if words[end - 1] in last_forms and words[start : end - 1] == phrase[:-1]:
            yield start, end


def locate(phrase: Sequence[str], words: Sequence[str]) -> list[Span]:
    """Find the phrase's spans, in any case; failing that, those where its last word is inflected."""
    if not phrase:
        return []
    phrase = [_normalise(word) for word in phrase]
    words = [_normalise(word) for word in words]
    exact = list(_matches(phrase, {phrase[-1]}, words))
    if exact:
        return exact
    forms = inflections(phrase[-1])
    # The phrase may itself be inflected, and the sentence have its base form.
    forms |= {word for word in words if phrase[-1] in inflections(word)}
    return list(_matches(phrase, forms, words))
