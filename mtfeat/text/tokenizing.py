"""Moses's tokeniser, by sacremoses, with corrections where that departs from Moses or breaks words.

sacremoses splits off some characters that belong in their words, such as combining marks and the dot of
Catalan's l·l. Tokenising only moves spaces. So such a character is replaced by a stand-in letter beforehand,
and put back afterwards.
"""

from __future__ import annotations

import functools
import re
import unicodedata
from collections.abc import Callable, Iterator

from mtfeat.text.fast_moses import moses_tokenizer

_STAND_IN = "\u01c3"  # a letter without case, which therefore does not decide where a sentence ends
_SPLIT_JOINER = re.compile(r"(?<=\S) ([\u200c\u200d]) (?=\S)")  # part of the spelling in Persian and Hindi

# Three things that Moses's script does, and sacremoses does not.
# A mark stays in its word before a lower-case letter, as in Finnish EU:n.
_INNER_MARKS = {"ca": "·", "fi": ":", "sv": ":", "tdt": "'"}
_ELIDING = ("ca", "ga")  # an apostrophe stays on the first word, as in Italian
_GLOTTAL = "so"  # in Somali, an apostrophe is a letter


@functools.cache
def _known_letters() -> frozenset[str]:
    from sacremoses import MosesTokenizer

    return frozenset(MosesTokenizer.IsAlnum)


@functools.cache
def _is_split_off(character: str) -> bool:
    """Tell whether sacremoses takes this combining mark or letter for punctuation.

    Chinese characters and kana do not count, as they then at least make tokens of one character.
    """
    if character.isascii() or unicodedata.category(character)[0] not in "LM":
        return False
    from sacremoses.util import is_cjk

    return character not in _known_letters() and not (character.isalpha() and is_cjk(character))


def _with_stand_ins(text: str, language: str) -> str:
    """Return the text with a stand-in letter for each character that must stay in its word."""
    if mark := _INNER_MARKS.get(language):
        text = re.sub(rf"{mark}(?=(\w))", lambda found: _STAND_IN if found[1].islower() else mark, text)
    if language == _GLOTTAL:
        text = re.sub(r"(?<=[^\W\d])'(?=[^\W\d])", _STAND_IN, text)
    if text.isascii():
        return text
    stand_ins = {ord(character): _STAND_IN for character in filter(_is_split_off, set(text))}
    return text.translate(stand_ins) if stand_ins else text


def departs_from_sacremoses(text: str, language: str) -> bool:
    """Tell whether these corrections may change a text's tokens."""
    return _with_stand_ins(text, language) != text or (language in _ELIDING and ("'" in text or "’" in text))


def _hidden(text: str, masked: str, stand_ins: str) -> Iterator[str]:
    """Yield, in order, the characters of `text` for which `masked` shows a stand-in."""
    return (character for character, shown in zip(text, masked, strict=True) if shown in stand_ins)


def tokenizer(language: str) -> Callable[[str], str]:
    """Return a function from a line to its tokens, unescaped and with spaces between them."""
    moses = moses_tokenizer(language, apostrophes_as="it" if language in _ELIDING else language)

    def tokenize(line: str) -> str:
        masked = _with_stand_ins(line, language)
        tokens = moses(masked)
        if masked != line:
            hidden = _hidden(line, masked, _STAND_IN)

            def restore(found: re.Match[str]) -> str:
                character = next(hidden)  # a mark also clings to a symbol, as in an emoji
                return character if unicodedata.category(character)[0] == "M" else found[1] + character

            tokens = re.sub(f"( ?){_STAND_IN}", restore, tokens)
        has_joiner = "\u200c" in tokens or "\u200d" in tokens
        return _SPLIT_JOINER.sub(r"\1", tokens) if has_joiner else tokens

    return tokenize
