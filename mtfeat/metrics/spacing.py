"""Scripts that put no spaces between words, and the tokeniser that BLEU needs for each."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

_HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_KANA = "\u3040-\u30ff\uff66-\uff9f"
_ABUGIDAS = "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Tibetan, Burmese, Khmer
UNSPACED = _HAN + _KANA + _ABUGIDAS
_BY_LANGUAGE = {
    **dict.fromkeys(("zh", "zho", "cmn", "yue"), "zh"),
    **dict.fromkeys(("ja", "jpn"), "ja-mecab"),
    **dict.fromkeys(("ko", "kor"), "ko-mecab"),
    **dict.fromkeys(("th", "tha", "lo", "lao", "km", "khm", "my", "mya", "bo", "bod"), "char"),
}
_SAMPLE = 200  # lines


def needed_tokenizer(lines: Sequence[str], words: Callable[[str], str] = str) -> str | None:
    """zh, ja-mecab or char, if `words` leaves whole clauses of this text as tokens."""
    text = " ".join(map(words, lines[:: len(lines) // _SAMPLE + 1]))
    han, kana, others = (len(re.findall(f"[{letters}]", text)) for letters in (_HAN, _KANA, _ABUGIDAS))
    unspaced = han + kana + others
    if 3 * unspaced <= sum(map(str.isalpha, text)):
        return None
    token_length = unspaced / len(re.findall(rf"[{UNSPACED}]\S*", text))
    if others > han + kana:
        return "char" if token_length > 9 else None
    # Segmented Chinese and Japanese have under two characters a word.
    return None if token_length <= 3.5 else "ja-mecab" if 10 * kana > han else "zh"


def tokenizer_for(language: str) -> str | None:
    """sacrebleu's choice for a target language, and characters for other unspaced ones. None for the rest."""
    return _BY_LANGUAGE.get(re.split("[-_]", language)[0].lower())
