"""Finding the parts of a line that are not to be translated, and making one token of each.

No rule holds such a token, since it is wrapped in brackets that the tokeniser would split off. So every
decoder passes it through exactly once, and needs to know nothing of it.
"""

from __future__ import annotations

import enum
import functools
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from mtfeat.text.escapes import escape
from mtfeat.text.glossary import Glossary
from mtfeat.textio import split_words

_WRAPPED = re.compile(r"⟦([^ ⟦⟧]+)⟧")
_UNFIT_FOR_A_TOKEN = re.compile(r"[\s\x00-\x1f▁␟⟦⟧]")
_ATTACHING_WORDS = ("ja", "zh", "yue", "ko", "th", "lo", "km", "my", "bo")  # no space need end an address

_ATTRIBUTE = r"""[\w:.@-]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))?"""
_TAG = rf"<!--(?:(?!<!--).)*?-->|</?[A-Za-z0-9][\w:.-]*(?:\s+{_ATTRIBUTE})*\s*/?>"
_PRINTF = r"[-+#0]?\d*(?:\.\d+)?(?:ll|[lhz])?[sdifuxXegc@]"
_NAMED = (
    r"\{\{[^{}]*\}\}|\{%[^{}]*%\}|[$%#]?\{\w[^\s{}]*\}"
    rf"|%(?:\d+\$|\(\w+\)){_PRINTF}|%[A-Z][A-Z0-9_]+%|%%|(?<![A-Za-z0-9])\$[A-Za-z_][A-Za-z0-9_]{{2,}}"
)
_UNNAMED = rf"\{{(?::[^\s{{}}]*)?\}}|(?<!\d)%{_PRINTF}"
_NUMBERED = r"(?<![\d%])%\d(?![\d.,]?\d)"  # as Qt has them
_ENTITY = r"&(?:#\d+|#x[0-9A-Fa-f]+|[A-Za-z]{2,8});"
_TIME_OR_DATE = r"(?<![\d:/])(?:\d{1,2}:\d\d(?::\d\d)?|\d{1,4}/\d{1,2}/\d{1,4})(?![\d/])"
_GROUPED_NUMBER = r"(?<![\d.,])\d{1,3}(?:[\xa0\u202f]\d{3})+(?:[.,]\d+)?(?!\d)"  # by no-break spaces
_SENTENCE_PUNCTUATION = ".,;:!?'’…*"
_BRACKETS = {")": "(", "]": "[", "}": "{"}


class Kind(enum.Enum):
    VERBATIM = enum.auto()
    TERM = enum.auto()  # of a glossary
    TAG = enum.auto()
    UNNAMED = enum.auto()  # a placeholder such as %s, which a program fills by its position


@dataclass(frozen=True)
class ProtectedSpan:
    start: int  # in the characters of the source line
    end: int
    text: str  # what the translation must hold
    kind: Kind

    @property
    def word(self) -> str:
        """The span as one token of a translation."""
        return escape(_UNFIT_FOR_A_TOKEN.sub("␣", self.text))

    @property
    def token(self) -> str:
        """The span as a decoder sees it."""
        return f"⟦{self.word}⟧"


def has_span_token(tokens: str) -> bool:
    return _WRAPPED.search(tokens) is not None


def unwrap(tokens: str) -> str:
    """Turn the spans' tokens in a decoder's output into their words."""
    if not has_span_token(tokens):
        return tokens
    return " ".join(split_words(_WRAPPED.sub(r" \1 ", tokens)))  # a subword may have been joined to one


@functools.cache
def _pattern(language: str, is_escaped: bool) -> re.Pattern[str]:
    is_attaching = language in _ATTACHING_WORDS
    letter = "A-Za-z0-9_" if is_attaching else r"\w"
    rest = r"[!#-;=?-~]" if is_attaching else r"""[^\s<>"“”„«»\u3000-\u303f\uff01-\uff20]"""
    host = rf"(?:[{letter}-]+\.)+"
    url = (
        rf"(?<![A-Za-z0-9])(?:[A-Za-z][A-Za-z0-9+]{{1,15}}://|(?i:www\.|mailto:)){rest}+"
        rf"|(?<![{letter}.@-]){host}(?:[a-z]{{2,6}}(?::\d+)?/{rest}+|(?:com|org|net|edu|gov)(?![{letter}@]|\.\w))"
    )
    email = rf"(?<![{letter}.+-])[{letter}][{letter}.%+'-]{{0,63}}@{host}[{letter}]{{2,}}"
    verbatim = [_NAMED, _TIME_OR_DATE, _GROUPED_NUMBER, *([] if is_escaped else [_ENTITY])]
    return re.compile(
        rf"(?P<TAG>{_TAG})|(?P<email>{email})|(?P<url>{url})|{'|'.join(verbatim)}"
        rf"|(?P<UNNAMED>{_UNNAMED})|{_NUMBERED}"
    )


def _without_punctuation(url: str) -> str:
    """Take off the end of a URL what belongs to the sentence around it."""
    while True:
        last = url[-1]
        closes_nothing = last in _BRACKETS and url.count(last) > url.count(_BRACKETS[last])
        if last not in _SENTENCE_PUNCTUATION and not closes_nothing:
            return url
        url = url[:-1]


def untranslatable_spans(line: str, language: str, *, is_escaped: bool = False) -> list[ProtectedSpan]:
    """Find the URLs, e-mail addresses, tags, placeholders, times, dates and grouped numbers of a raw line."""
    spans = []
    for found in _pattern(language, is_escaped).finditer(line):
        text = _without_punctuation(found[0]) if found["url"] else found[0]
        kind = Kind.__members__.get(found.lastgroup or "", Kind.VERBATIM)
        spans.append(ProtectedSpan(found.start(), found.start() + len(text), text, kind))
    return spans


def with_terms(line: str, spans: Sequence[ProtectedSpan], glossary: Glossary) -> list[ProtectedSpan]:
    """Add the glossary's terms to a raw line's spans. A term may hold a whole span, but not a part of one."""

    def splits_no_span(position: int) -> bool:
        return not any(span.start < position < span.end for span in spans)

    terms = [ProtectedSpan(*term, Kind.TERM) for term in glossary.find(line, splits_no_span)]
    kept = [span for span in spans if not any(term.start <= span.start < term.end for term in terms)]
    return sorted([*kept, *terms], key=lambda span: span.start)


def terms_among_tokens(line: str, glossary: Glossary) -> list[ProtectedSpan]:
    """Find the glossary's terms in a tokenised line, which may have been lowercased."""

    def splits_no_token(position: int) -> bool:
        return position in (0, len(line)) or line[position - 1].isspace() or line[position].isspace()

    terms = glossary.find(line, splits_no_token, ignore_case=line.islower())
    return [ProtectedSpan(*term, Kind.TERM) for term in terms]


def text_between(line: str, spans: Sequence[ProtectedSpan]) -> list[str]:
    """Return the text before each span, and that after the last."""
    starts = [0, *(span.end for span in spans)]
    ends = [*(span.start for span in spans), len(line)]
    return [line[start:end] for start, end in zip(starts, ends, strict=True)]


def prepare_between(line: str, spans: Sequence[ProtectedSpan], prepare: Callable[[str], str]) -> list[str]:
    """Return `text_between`, prepared as parts of one sentence. A capital letter stands in for the spans."""
    stand_in = next(
        letter for letter in _rare_capitals() if letter not in line and letter.lower() not in line
    )
    words = prepare(stand_in.join(text_between(line, spans)))
    return [part.strip(" ") for part in re.split(f"[{stand_in}{stand_in.lower()}]", words)]


def _rare_capitals() -> Iterator[str]:
    return filter(str.isupper, map(chr, itertools.count(0x2C00)))  # Glagolitic comes first
