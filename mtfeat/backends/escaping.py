"""Escaping the input words that a decoder would take for syntax, and restoring them in its output.

The word [sic], for example, would be a nonterminal. The decoder gets &#91;sic&#93;, and passes it through.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from mtfeat.config.segments import Segment
from mtfeat.text.escapes import escape

_CONTROL_CHARACTER = r"[\x00-\x1f]"
_SENTENCE_BOUNDARY = r"^</?s>$"


def unsafe_pattern(*patterns: str) -> re.Pattern[str]:
    """Return a pattern for the words that a decoder would misread.

    Besides `patterns`, it matches what no decoder can take: <s>, </s> and words with control characters.
    """
    return re.compile("|".join([*patterns, _SENTENCE_BOUNDARY, _CONTROL_CHARACTER]))


def _escape_word(word: str) -> str:
    return re.sub(_CONTROL_CHARACTER, lambda match: f"&#{ord(match[0])};", escape(word))


@dataclass(frozen=True)
class EscapedSegment:
    """A sentence with its unsafe words escaped, which can undo the escapes in a translation."""

    segment: Segment  # as the decoder gets it
    escapes: dict[str, str]  # from each changed word to its escaped form
    originals: dict[str, str]  # from each escaped form that is to be undone to its word

    def restore(self, translation: str) -> str:
        """Unescape the words that were escaped for the decoder and passed through."""
        if not self.originals:
            return translation
        return " ".join(self.originals.get(word, word) for word in translation.split(" "))


def escape_segment(segment: Segment, unsafe: re.Pattern[str]) -> EscapedSegment:
    """Escape the words of the sentence that match `unsafe`."""
    words = segment.words
    escapes = {word: _escape_word(word) for word in words if unsafe.search(word)}
    # An escape that the user wrote stays one, even if the sentence has the bare word too.
    originals = {escaped: word for word, escaped in escapes.items() if escaped not in words}
    text = " ".join(escapes.get(word, word) for word in words)
    return EscapedSegment(replace(segment, text=text, trailer=""), escapes, originals)
