"""Words that a decoder would take for syntax are escaped on the way in, and put back on the way out."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from mtfeat.config.segments import Segment
from mtfeat.text.escapes import escape

_CONTROL = r"[\x00-\x1f]"


def traps(*patterns: str) -> re.Pattern[str]:
    """Matches the words that fit a pattern, and those that no decoder can take: sentence marks and words
    with control characters."""
    return re.compile("|".join([*patterns, "^</?s>$", _CONTROL]))


def _escaped(word: str) -> str:
    return re.sub(_CONTROL, lambda match: f"&#{ord(match[0])};", escape(word))


@dataclass(frozen=True)
class Protected:
    segment: Segment  # as the decoder gets it
    escapes: dict[str, str]  # for each word that was changed, what it became
    originals: dict[str, str]

    def restore(self, translation: str) -> str:
        if not self.originals:
            return translation
        return " ".join(self.originals.get(word, word) for word in translation.split(" "))


def protect(segment: Segment, pattern: re.Pattern[str]) -> Protected:
    words = segment.words
    escapes = {word: _escaped(word) for word in words if pattern.search(word)}
    # An escape that the user wrote stays one, even if the sentence has the bare word too.
    originals = {escaped: word for word, escaped in escapes.items() if escaped not in words}
    text = " ".join(escapes.get(word, word) for word in words)
    return Protected(replace(segment, text=text, trailer=""), escapes, originals)
