"""Scripts that put no spaces between words, and telling whether a text in one has been segmented."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal, TypeAlias

Writing: TypeAlias = Literal["Chinese", "Japanese", "abugida"]

SAMPLED_LINES = 1000  # enough to tell how a text is written
_HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_KANA = "\u3040-\u30ff\uff66-\uff9f"
_ABUGIDAS = "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Tibetan, Burmese, Khmer
UNSPACED = _HAN + _KANA + _ABUGIDAS
_LETTER = re.compile(f"[{UNSPACED}]")
_MIN_UNSPACED_SHARE = 1 / 3  # a text is in such a script if more of its letters are
# Tokens that have more characters than these on average are clauses, and not words.
_MAX_ABUGIDA_WORD = 9
_MAX_HAN_WORD = 3.5  # segmented Chinese and Japanese have under two
_MIN_GAPS = 3  # spaces between such letters; fewer may be those within a name
_MIN_KANA_PER_HAN = 0.1  # a text with more is Japanese, and not Chinese


def is_unspaced(character: str) -> bool:
    return _LETTER.match(character) is not None


def _count(letters: str, text: str) -> int:
    return len(re.findall(f"[{letters}]", text))


def unsegmented_writing(lines: Sequence[str]) -> Writing | None:
    """Name the text's way of writing, if its tokens are whole clauses and not words."""
    text = " ".join(lines)
    han = _count(_HAN, text)
    kana = _count(_KANA, text)
    abugida = _count(_ABUGIDAS, text)
    unspaced = han + kana + abugida
    if not unspaced or unspaced <= _MIN_UNSPACED_SHARE * sum(map(str.isalpha, text)):
        return None
    token_length = unspaced / len(re.findall(rf"[{UNSPACED}]\S*", text))
    if abugida > han + kana:
        return "abugida" if token_length > _MAX_ABUGIDA_WORD else None
    if token_length <= _MAX_HAN_WORD:
        return None
    return "Japanese" if kana > _MIN_KANA_PER_HAN * han else "Chinese"


def is_unsegmented(lines: Sequence[str]) -> bool:
    return unsegmented_writing(lines) is not None


def is_segmented(lines: Sequence[str]) -> bool:
    """Tell whether a text plainly has spaces between such a script's words. A few words may show neither."""
    text = "\n".join(lines)
    gaps = len(re.findall(f"[{UNSPACED}] (?=[{UNSPACED}])", text))
    stretches = len(re.findall(f"[{UNSPACED}]+", text))
    return gaps >= _MIN_GAPS and 2 * gaps > stretches and not is_unsegmented(lines)
