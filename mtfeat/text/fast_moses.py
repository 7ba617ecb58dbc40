"""A faster sacremoses: its punctuation normaliser and its tokeniser, with exactly their results.

sacremoses runs dozens of regular expressions on every line. Here a rule is skipped where it cannot match,
plain words bypass the tokeniser, and the tokens of other words are cached.
"""

from __future__ import annotations

import copy
import functools
import re
import string
from collections.abc import Callable
from typing import Any

# Characters above U+FFFF. They make a character class slow, as `re` must then try its members one by one.
_ASTRAL = re.compile("[\U00010000-\U0010ffff]+")
# MosesTokenizer's attributes that hold the rules for apostrophes, and those with large character classes.
_APOSTROPHE_RULES = ("ENGLISH_SPECIFIC_APOSTROPHE", "FR_IT_SPECIFIC_APOSTROPHE")
_CLASS_RULES = ("PAD_NOT_ISALNUM", "COMMA_SEPARATE_1", "COMMA_SEPARATE_2", "COMMA_SEPARATE_3")

_LITERAL = re.compile(r"[^\\.^$*+?{}\[\]|()]+")  # a pattern that matches only itself
# For each of the normaliser's other patterns, a string that a line must hold for the pattern to match.
_NEEDED_TEXTS = {
    r"\r": "\r",
    r"\(": "(",
    r"\)": ")",
    " +": "  ",
    r"\) ([.!:?;,])": ") ",
    r"\( ": "( ",
    r" \)": " )",
    r"(\d) %": " %",
    "([a-zA-Z])‘([a-zA-Z])": "‘",
    "([a-zA-Z])’([a-zA-Z])": "’",
    "\xa0\\?": "\xa0?",
    "\xa0\\!": "\xa0!",
    '"([,.]+)': '"',
    r'(\.+)"(\s*[^<])': '."',
    "(\\d)\xa0(\\d)": "\xa0",
}

_CONTROL = re.compile("[\x00-\x1f]")
_CACHED_CHUNKS = 1 << 16
_LONGEST_CACHED_CHUNK = 40
_OPENING = '"([¿¡“„«'
_CLOSING = '")],.;:?!”»'
_ANY_NEIGHBOUR = "A"  # stands for any neighbouring chunk that starts with no lower-case letter or digit
_ANY_WORD = "word"  # stands for any ordinary word between punctuation


def moses_normalizer(language: str) -> Callable[[str], str]:
    """Return the function that normalises a line's punctuation."""
    from sacremoses import MosesPunctNormalizer

    rules = []
    for pattern, replacement in MosesPunctNormalizer(language).substitutions:
        needed = pattern if _LITERAL.fullmatch(pattern) else _NEEDED_TEXTS.get(pattern, "")
        rules.append((needed, re.compile(pattern), replacement))
    ascii_rules = [rule for rule in rules if rule[0].isascii()]

    def normalize(line: str) -> str:
        possible_rules = ascii_rules if line.isascii() else rules
        for needed, pattern, replacement in possible_rules:
            if needed in line:
                line = pattern.sub(replacement, line)
        return line.strip()

    return normalize


def moses_tokenizer(language: str, apostrophes_as: str) -> Callable[[str], str]:
    """Return a function from a line to its unescaped tokens. Apostrophes may follow another language."""
    from sacremoses import MosesTokenizer

    moses = MosesTokenizer(language)
    moses.lang = apostrophes_as  # its abbreviations are loaded by now
    return _ChunkTokenizer(moses).tokenize


class _ChunkTokenizer:
    """A tokeniser that takes a line chunk by chunk, where a chunk is what stands between spaces.

    Most chunks are plain words, which stay as they are. Any other goes through sacremoses once, between words
    that stand for its neighbours. `(cat),` and `(dog),` both go through it as `(word),`, and so share an
    entry in the cache.
    """

    def __init__(self, moses: Any) -> None:
        self._tokenize_whole = _whole_text_tokenizer(moses)
        self._is_plain = frozenset(moses.IsAlnum + "-").issuperset
        self._digits = frozenset(moses.IsN)
        self._abbreviations = {*moses.NONBREAKING_PREFIXES, *moses.NUMERIC_ONLY_PREFIXES}
        # A full stop may stay in its word before a lower-case letter or a digit.
        self._neighbour_starting_with = dict.fromkeys(moses.IsLower, "a") | dict.fromkeys(string.digits, "0")
        self._cached_chunk = functools.lru_cache(_CACHED_CHUNKS)(self._chunk)

    def tokenize(self, line: str) -> str:
        chunks = line.split()
        if not _are_independent(chunks):
            return self._tokenize_whole(line)
        tokens = chunks.copy()
        is_plain = str.isalnum if line.isascii() else self._is_plain  # the first is quicker
        for index, chunk in enumerate(chunks):
            if is_plain(chunk):
                continue
            before = _ANY_NEIGHBOUR if index else ""
            if index == len(chunks) - 1:
                after = ""
            elif chunk.endswith("."):
                after = self._neighbour_starting_with.get(chunks[index + 1][0], _ANY_NEIGHBOUR)
            else:
                after = _ANY_NEIGHBOUR
            tokenize_chunk = self._cached_chunk if len(chunk) <= _LONGEST_CACHED_CHUNK else self._chunk
            tokens[index] = tokenize_chunk(before, chunk, after)
        return " ".join(tokens)

    def _chunk(self, before: str, chunk: str, after: str) -> str:
        """Tokenise a chunk between two neighbours. An empty one is the edge of the line."""
        word = chunk.lstrip(_OPENING).rstrip(_CLOSING)
        if self._is_ordinary(word) and len(chunk) <= _LONGEST_CACHED_CHUNK:
            tokens = self._cached_chunk(before, chunk.replace(word, _ANY_WORD), after)
            return tokens.replace(_ANY_WORD, word)
        tokens = self._tokenize_whole(f"{before} {chunk} {after}")
        return tokens.removeprefix(before).removesuffix(after).strip()

    def _is_ordinary(self, word: str) -> bool:
        """Tell whether punctuation is split from this word just as it is from the word that stands for it."""
        if word in ("", _ANY_WORD) or word in self._abbreviations:
            return False
        return self._is_plain(word) and self._digits.isdisjoint(word)


def _are_independent(chunks: list[str]) -> bool:
    """Tell whether a line's chunks can be tokenised one by one.

    They cannot if one may vanish, as control characters do; if a rule for apostrophes may use up the space
    that the next chunk needs; or if a plain word is sacremoses's own mark for a row of dots.
    """
    text = " ".join(chunks)
    return not (_CONTROL.search(text) or "' '" in text or "DOTMULTI" in text)


def _whole_text_tokenizer(general: Any) -> Callable[[str], str]:
    """Return a function that runs a MosesTokenizer, less the rules that a text gives no work."""
    # It would build these sets again for each word that ends in a full stop.
    letters = frozenset(general.IsAlpha)
    general.islower = frozenset(general.IsLower).issuperset
    general.isanyalpha = lambda text: not letters.isdisjoint(text)
    general.NONBREAKING_PREFIXES = frozenset(general.NONBREAKING_PREFIXES)  # it would search the list
    split_full_stops = general.handles_nonbreaking_prefixes
    general.handles_nonbreaking_prefixes = lambda text: split_full_stops(text) if "." in text else text

    without_astral = copy.copy(general)
    for name in _CLASS_RULES:
        setattr(without_astral, name, _without_astral(getattr(general, name)))
    without_apostrophes = copy.copy(without_astral)
    for name in _APOSTROPHE_RULES:
        setattr(without_apostrophes, name, [])

    def tokenize(line: str) -> str:
        if not line.isascii() and _ASTRAL.search(line):
            moses = general
        elif "'" in line:
            moses = without_astral
        else:
            moses = without_apostrophes
        return " ".join(moses.tokenize(line, escape=False))

    return tokenize


def _without_astral(rule: tuple[Any, str]) -> tuple[re.Pattern[str], str]:
    pattern, replacement = rule
    return re.compile(_ASTRAL.sub("", re.compile(pattern).pattern)), replacement
