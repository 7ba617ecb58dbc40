"""Finding the parts of a line that are not to be translated, and making one token of each.

`<b>` becomes `⟦&lt;b&gt;⟧`, for example. No rule holds such a token, since the tokeniser would have split its
brackets off. So every decoder passes it through exactly once, as an unknown word. `restoring.py` puts the
spans back.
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
_UNFIT_FOR_A_TOKEN = re.compile(r"[\s\x00-\x1f▁␟⟦⟧]")  # spaces, controls, and marks that mtfeat itself uses
# In these languages a word may follow a URL with no space between, so the URL ends where ASCII does.
_ATTACHING_WORDS = ("ja", "zh", "yue", "ko", "th", "lo", "km", "my", "bo")

_ATTRIBUTE = r"""[\w:.@-]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))?"""
_TAG = rf"<!--(?:(?!<!--).)*?-->|</?[A-Za-z0-9][\w:.-]*(?:\s+{_ATTRIBUTE})*\s*/?>"  # or a comment
_PRINTF = r"[-+#0]?\d*(?:\.\d+)?(?:ll|[lhz])?[sdifuxXegc@]"  # what follows the % of %s or %.2f
_NAMED = "|".join(
    [
        r"\{\{[^{}]*\}\}",  # {{ name }}
        r"\{%[^{}]*%\}",  # {% if x %}
        r"[$%#]?\{\w[^\s{}]*\}",  # {name}, ${name}
        rf"%(?:\d+\$|\(\w+\)){_PRINTF}",  # %1$s, %(name)s
        r"%[A-Z][A-Z0-9_]+%",  # %NAME%
        "%%",
        r"(?<![A-Za-z0-9])\$[A-Za-z_][A-Za-z0-9_]{2,}",  # $name
    ]
)
_UNNAMED = rf"\{{(?::[^\s{{}}]*)?\}}|(?<!\d)%{_PRINTF}"  # {}, {:.2f}, %s
_NUMBERED = r"(?<![\d%])%\d(?![\d.,]?\d)"  # Qt's %1
_ENTITY = r"&(?:#\d+|#x[0-9A-Fa-f]+|[A-Za-z]{2,8});"  # &nbsp;
_TIME_OR_DATE = r"(?<![\d:/])(?:\d{1,2}:\d\d(?::\d\d)?|\d{1,4}/\d{1,2}/\d{1,4})(?![\d/])"  # 9:30, 1/5/24
_GROUPED_NUMBER = r"(?<![\d.,])\d{1,3}(?:[\xa0\u202f]\d{3})+(?:[.,]\d+)?(?!\d)"  # by no-break spaces
_SENTENCE_PUNCTUATION = ".,;:!?'’…*"
_BRACKETS = {")": "(", "]": "[", "}": "{"}


class Kind(enum.Enum):
    VERBATIM = enum.auto()  # a URL, a date or a named placeholder, which may move freely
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
    """Return the pattern of all spans. A group that is named after a `Kind` gives its match that kind."""
    is_attaching = language in _ATTACHING_WORDS
    letter = "A-Za-z0-9_" if is_attaching else r"\w"
    rest = r"[!#-;=?-~]" if is_attaching else r"""[^\s<>"“”„«»\u3000-\u303f\uff01-\uff20]"""
    host = rf"(?:[{letter}-]+\.)+"
    with_scheme = rf"(?<![A-Za-z0-9])(?:[A-Za-z][A-Za-z0-9+]{{1,15}}://|(?i:www\.|mailto:)){rest}+"
    # Without a scheme, a host must have a path or one of the commonest endings.
    with_path = rf"[a-z]{{2,6}}(?::\d+)?/{rest}+"
    common_ending = rf"(?:com|org|net|edu|gov)(?![{letter}@]|\.\w)"
    url = rf"{with_scheme}|(?<![{letter}.@-]){host}(?:{with_path}|{common_ending})"
    email = rf"(?<![{letter}.+-])[{letter}][{letter}.%+'-]{{0,63}}@{host}[{letter}]{{2,}}"

    alternatives = [f"(?P<TAG>{_TAG})", f"(?P<email>{email})", f"(?P<url>{url})"]
    alternatives += [_NAMED, _TIME_OR_DATE, _GROUPED_NUMBER]
    if not is_escaped:  # in escaped text, an entity is an ordinary character
        alternatives.append(_ENTITY)
    alternatives += [f"(?P<UNNAMED>{_UNNAMED})", _NUMBERED]
    return re.compile("|".join(alternatives))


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
    """Return `text_between`, prepared as parts of one sentence.

    While the line is prepared, a capital letter that it lacks stands in for each span.
    """
    stand_in = next(
        letter for letter in _rare_capitals() if letter not in line and letter.lower() not in line
    )
    words = prepare(stand_in.join(text_between(line, spans)))
    return [part.strip(" ") for part in re.split(f"[{stand_in}{stand_in.lower()}]", words)]


def _rare_capitals() -> Iterator[str]:
    return filter(str.isupper, map(chr, itertools.count(0x2C00)))  # Glagolitic comes first
