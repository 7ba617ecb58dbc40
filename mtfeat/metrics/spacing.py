"""Scripts that put no spaces between words, and the tokeniser that BLEU needs for each."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

_HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_KANA = "\u3040-\u30ff\uff66-\uff9f"
_ABUGIDAS = "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Tibetan, Burmese, Khmer
UNSPACED = _HAN + _KANA + _ABUGIDAS
_WORD = re.compile(rf"[{UNSPACED}]{{1,2}}|[^\W{UNSPACED}]+")
_BY_LANGUAGE = {
    **dict.fromkeys(("zh", "zho", "cmn", "yue"), "zh"),
    **dict.fromkeys(("ja", "jpn"), "ja-mecab"),
    **dict.fromkeys(("ko", "kor"), "ko-mecab"),
    **dict.fromkeys(("th", "tha", "lo", "lao", "km", "khm", "my", "mya", "bo", "bod"), "char"),
}
_SAMPLED_LINES = 200
_MIN_UNSPACED_SHARE = 1 / 3  # of the letters
_MAX_ABUGIDA_WORD = 9  # the mean characters in a token of segmented text
_MAX_HAN_WORD = 3.5  # segmented Chinese and Japanese have under two
_MIN_KANA_PER_HAN = 0.1  # in Japanese


def word_set(line: str) -> set[str]:
    """Return a line's words in lower case. In a script without spaces, pairs of characters serve."""
    return set(_WORD.findall(line.lower()))


def _count(letters: str, text: str) -> int:
    return len(re.findall(f"[{letters}]", text))


def needed_tokenizer(lines: Sequence[str], tokenize: Callable[[str], str] = str) -> str | None:
    """Return zh, ja-mecab or char, if `tokenize` leaves whole clauses of this text as tokens."""
    sample = lines[:: len(lines) // _SAMPLED_LINES + 1]
    text = " ".join(map(tokenize, sample))
    han = _count(_HAN, text)
    kana = _count(_KANA, text)
    abugida = _count(_ABUGIDAS, text)
    unspaced = han + kana + abugida
    if unspaced <= _MIN_UNSPACED_SHARE * sum(map(str.isalpha, text)):
        return None
    token_length = unspaced / len(re.findall(rf"[{UNSPACED}]\S*", text))
    if abugida > han + kana:
        return "char" if token_length > _MAX_ABUGIDA_WORD else None
    if token_length <= _MAX_HAN_WORD:
        return None
    return "ja-mecab" if kana > _MIN_KANA_PER_HAN * han else "zh"


def tokenizer_for(language: str) -> str | None:
    """Return sacrebleu's tokeniser for a target language, char for other unspaced ones, or else None."""
    without_region = re.split("[-_]", language)[0]
    return _BY_LANGUAGE.get(without_region.lower())
