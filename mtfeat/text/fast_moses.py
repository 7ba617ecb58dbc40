"""sacremoses's normaliser and tokeniser with the same results, less the work that cannot change a line."""

from __future__ import annotations

import copy
import re
from collections.abc import Callable
from typing import Any

# Python's `re` finds other characters in a bitmap, but compares these with a class's members one by one.
_ASTRAL = re.compile("[\U00010000-\U0010ffff]+")
_LITERAL = re.compile(r"[^\\.^$*+?{}\[\]|()]+")
_APOSTROPHE_RULES = ("ENGLISH_SPECIFIC_APOSTROPHE", "FR_IT_SPECIFIC_APOSTROPHE")
_CLASS_RULES = ("PAD_NOT_ISALNUM", "COMMA_SEPARATE_1", "COMMA_SEPARATE_2", "COMMA_SEPARATE_3")


def moses_normalizer(language: str) -> Callable[[str], str]:
    """Return the function that normalises a line's punctuation."""
    from sacremoses import MosesPunctNormalizer

    rules = []  # each has a text without which it changes nothing, a pattern and a replacement
    for pattern, replacement in MosesPunctNormalizer(language).substitutions:
        needed = pattern if _LITERAL.fullmatch(pattern) else ""
        if (pattern, replacement) == (" +", " "):
            needed = "  "
        rules.append((needed, re.compile(pattern), replacement))

    def normalize(line: str) -> str:
        for needed, pattern, replacement in rules:
            if needed in line:
                line = pattern.sub(replacement, line)
        return line.strip()

    return normalize


def moses_tokenizer(language: str, apostrophes_as: str) -> Callable[[str], list[str]]:
    """Return a function from a line to its unescaped tokens. Apostrophes may follow another language."""
    from sacremoses import MosesTokenizer

    general = MosesTokenizer(language)
    general.lang = apostrophes_as  # its abbreviations are loaded by now
    # It would build these sets again for each word that ends in a full stop.
    letters = frozenset(general.IsAlpha)
    general.islower = frozenset(general.IsLower).issuperset
    general.isanyalpha = lambda text: not letters.isdisjoint(text)
    split_full_stops = general.handles_nonbreaking_prefixes

    def from_first_full_stop(text: str) -> str:
        start = text.rfind(" ", 0, text.find(".")) + 1
        return text[:start] + split_full_stops(text[start:])

    general.handles_nonbreaking_prefixes = from_first_full_stop

    without_astral = copy.copy(general)
    for name in _CLASS_RULES:
        setattr(without_astral, name, _without_astral(getattr(general, name)))
    without_apostrophes = copy.copy(without_astral)
    for name in _APOSTROPHE_RULES:
        setattr(without_apostrophes, name, [])

    def tokenize(line: str) -> list[str]:
        if not line.isascii() and _ASTRAL.search(line):
            moses = general
        elif "'" in line:
            moses = without_astral
        else:
            moses = without_apostrophes
        return moses.tokenize(line, escape=False)

    return tokenize


def _without_astral(rule: tuple[Any, str]) -> tuple[re.Pattern[str], str]:
    pattern, replacement = rule
    return re.compile(_ASTRAL.sub("", re.compile(pattern).pattern)), replacement
