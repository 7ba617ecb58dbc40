"""Keeping the spaces of Chinese and Japanese text as tokens, since the detokeniser cannot guess them.

With `prepare --no-normalize`, a space in such text becomes the token ␣, and a full-width one ␠.
"""

from __future__ import annotations

import re

from mtfeat.text.detokenizing import SPACE_TOKENS, spaces_before
from mtfeat.text.unspaced import UNSPACED, is_unsegmented
from mtfeat.textio import split_words

_TOKEN_OF = {space: token for token, space in SPACE_TOKENS.items()}
# Punctuation right after a letter shows that a line is raw, even if it is too short to tell by its words.
_CLINGING_PUNCTUATION = re.compile(f"[{UNSPACED}][、。，（）「」『』：()]")


def with_kept_spaces(tokens: str, line: str, language: str) -> str:
    """Add to a raw `line`'s `tokens` one for each space that detokenising would not put back.

    A line that is segmented already gets none, since its spaces only part its words.
    """
    if not (is_unsegmented([line]) or _CLINGING_PUNCTUATION.search(line)):
        return tokens
    words = split_words(tokens)
    kept: list[str] = []
    position = 0
    for word, restored in zip(words, spaces_before(words, language), strict=True):
        start = line.find(word, position)
        if start < 0:  # the tokeniser has dropped a control character from it
            return tokens
        spaces = line[position:start]
        if kept and spaces != restored:
            kept += [_TOKEN_OF.get(space, _TOKEN_OF[" "]) for space in spaces if space.isspace()]
        kept.append(word)
        position = start + len(word)
    return " ".join(kept)
