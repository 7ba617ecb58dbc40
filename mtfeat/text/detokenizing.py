"""Detokenising: putting tokens together as people write them.

The rules start from those of Moses's detokeniser. They add paired quotes and dashes, numbers, and scripts
that are written without spaces. Each token *clings* to its left neighbour, as a comma does, or to its right,
to both or to neither. Only spaces move, so a typing error such as `here,there` is not restored.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from mtfeat.text.quotes import Side, quote_sides

SPACE_TOKENS = {"␣": " ", "␠": "\u3000"}  # for the spaces of text that has none between its words

_SPACES = str.maketrans(SPACE_TOKENS)
_SPLIT_HYPHEN = "@-@"  # from Moses's aggressive tokenising
_TSHEG = "་"  # it stands between Tibetan syllables
# Punctuation that clings to the next token, and to the one before.
_OPENING = re.compile(r"[(\[{¿¡]+|``")
_CLOSING = re.compile(r"[,.?!:;\\%)\]}…।॥،؛؟۔։።፣។៕။၊།®™]+|''")
_SPACED_IN_FRENCH = ("?", "!", ":", ";", "%", "«", "»", "‹", "›")
_ELIDING = ("fr", "it", "ca", "ga")  # the tokeniser leaves their apostrophe on the first word
# Chinese characters and kana, with their punctuation and the full-width forms.
_CJK = re.compile(
    "[\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff9f\uffe0-\uffee\U00020000-\U0003ffff]"
)
WITHOUT_SPACES = ("ja", "zh", "yue")

# Each matches three tokens that are written as one.
_COMPOUNDS = re.compile(
    "|".join(
        [
            r"\d{1,2} : \d\d(?:[.,]\d+)?(?:[ap]\.?m\.?|h|-\d\d?)?",  # 10:30
            r"\d{1,2}:?-\d\d? : \d\d",  # the end of 9:30-10:30
            r"\d : \d|\d{3} : \d{3}",  # a score, such as 2:1
            r"\S*\w / \w\S*",  # and/or
            r"(?:https?|ftp) : /|: / /|/ / \w\S*",  # http://host
            r"\d+ – \d+",  # 1914–18
            r"\w+ \.\. \w+",  # 1..9
            r"[^\W\d]{1,2} [&+] [^\W\d]",  # R&D
            r"\d+ (?:''|°|\^) \d+|\d\S* ° [CFcf]\.?",  # 10^3, 20°C
            r"\S*\w _ \w\S*",  # file_name
            r"\S*\w @ \w\S*\.\w+",  # an e-mail address
        ]
    )
)


def detokenize(tokens: Sequence[str], language: str) -> str:
    """Return the line of some unescaped tokens."""
    pairs = zip(spaces_before(tokens, language), tokens, strict=True)
    return "".join(space + written(token) for space, token in pairs)


def written(token: str) -> str:
    """Return a token as it stands in text."""
    return "-" if token == _SPLIT_HYPHEN else token.translate(_SPACES)


def spaces_before(tokens: Sequence[str], language: str) -> list[str]:
    """Return a space or the empty string for each token."""
    sides = _sides(tokens, language)
    spaces = [""] * len(tokens)
    for index, (before, token) in enumerate(pairwise(tokens), 1):
        clings = Side.RIGHT in sides[index - 1] or Side.LEFT in sides[index]
        if not clings and _is_spaced(before, token, language):
            spaces[index] = " "
    return spaces


def _sides(tokens: Sequence[str], language: str) -> list[Side]:
    """Tell for each token which neighbours it clings to."""
    quotes = quote_sides(tokens, language)
    padded = ["", *tokens, ""]
    sides = []
    for index, token in enumerate(tokens):
        if language == "fr" and token in _SPACED_IN_FRENCH:
            is_in_number = _COMPOUNDS.fullmatch(" ".join(padded[index : index + 3]))
            sides.append(Side.BOTH if is_in_number else Side.NEITHER)
        elif index in quotes:
            sides.append(quotes[index])
        else:
            sides.append(_side(padded[index], token, padded[index + 2], language))
    return sides


def _side(before: str, token: str, after: str, language: str) -> Side:
    if token.isalnum():
        return Side.NEITHER
    if token == _TSHEG:
        return Side.BOTH
    if token == _SPLIT_HYPHEN or token in SPACE_TOKENS or _COMPOUNDS.fullmatch(f"{before} {token} {after}"):
        return Side.BOTH
    if _OPENING.fullmatch(token):
        return Side.RIGHT
    if _CLOSING.fullmatch(token):
        return Side.LEFT
    if token == "*" and "*" in (before, after):
        return Side.LEFT if before == "*" else Side.RIGHT
    if token in ("#", "@") and after[:1].isalnum():
        return Side.RIGHT
    if len(token) == 1 and unicodedata.category(token) == "Sc":  # a currency sign
        follows_its_amount = before[-1:].isdigit() and language != "en"
        return Side.RIGHT if after[:1].isdigit() and not follows_its_amount else Side.NEITHER
    if token in ("+", "±") and after[:1].isdigit() and not before[-1:].isdigit():
        return Side.RIGHT
    if token == "+" and before[-1:].isalnum() and not (after[:1].isalnum() or after == "("):  # Canal+
        return Side.LEFT
    if token == "°" and before[-1:].isdigit():
        return Side.LEFT
    if language == "en" and token == "—":
        return Side.BOTH
    if language == "en" and re.match(r"'[^\W\d]", token):  # 's
        return Side.LEFT
    if language in _ELIDING and re.search(r"[^\W\d]'$", token) and after[:1].isalpha():  # l'
        return Side.RIGHT
    return Side.NEITHER


def _is_spaced(before: str, after: str, language: str) -> bool:
    """Tell whether the scripts of two neighbouring tokens call for a space."""
    are_cjk = [bool(_CJK.match(character)) for character in (before[-1], after[0])]
    if language not in WITHOUT_SPACES:
        return language == "ko" or not all(are_cjk)
    if any(are_cjk):
        return False
    # Foreign words and numbers keep the spaces between them. Symbols have none.
    if before[-1].isalnum():
        return after[0].isalnum()
    return before[-1] in ",.:;" and after[0].isalpha()
