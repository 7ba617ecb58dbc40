"""Lowercasing and stemming words, with no knowledge of their language."""

import re
import unicodedata

_STEM_LETTERS = 5
_ACCENTS = re.compile("[\u0300-\u036f]")  # the marks of other scripts are vowels, or change the letter


def fold(word: str) -> str:
    """Return the form in which words are compared: in lower case, and with one kind of apostrophe."""
    return unicodedata.normalize("NFC", word).lower().replace("’", "'")


def without_accents(word: str) -> str:
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", word)))


def stem(word: str) -> str:
    """Return a folded word's first letters, which most of its inflected forms share."""
    return without_accents(word)[:_STEM_LETTERS]
