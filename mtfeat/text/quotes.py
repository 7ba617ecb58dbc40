"""Telling which quotation marks of a tokenised sentence open, which close, and which are apostrophes.

In `he said " no " .` the detokeniser must attach the first mark to its right and the second to its left. Each
mark has several possible *readings*, each with a cost that depends on its neighbours. A beam search, whose
state is the stack of open marks, finds the cheapest reading of the whole sentence.
"""

from __future__ import annotations

import enum
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Side(enum.Flag):
    """The neighbours that a token clings to."""

    NEITHER = 0
    LEFT = 1
    RIGHT = 2
    BOTH = 3


_CLOSERS = {  # for each opening mark, those that may close it, with the proper one first
    "“": '”"“',
    "‘": "’'",
    "„": '“”"',
    "‚": "‘’'",
    "«": "»",
    "‹": "›",
    "»": "«»",
    "›": "‹›",
    "”": "”",
    '"': '"”',
    "'": "'’",
    "`": "'`",
}
_OPENS_IN = {  # the languages in which these marks may open; elsewhere they only close
    "”": ("fi", "sv"),
    **dict.fromkeys("»›", ("cs", "da", "de", "fi", "hr", "hu", "sk", "sl", "sr", "sv")),
}
_AMBIGUOUS = ('"', "'")
_MARKS = {*_CLOSERS, "’"}
_ENGLISH_ENDINGS = ("s", "t", "d", "m", "ll", "re", "ve")  # after an apostrophe
_ELIDED_IN_NAMES = ("l", "d", "o", "dell", "dall", "qu")  # before one, as in O'Brien
_REPORTING_VERB = re.compile(r"said|says?|told|tells|[a-z]{3,}ed|adds|explains|writes|notes")
# In English, a quotation seldom ends with one of the first words, or begins with one of the second.
_LEADS_IN = re.compile(
    r"an?|the|of|to|as|in|on|for|with|by|and|or|that|is|was|has|its|his|this|sa(?:id|ys?)|called|words?", re.I
)
_CARRIES_ON = re.compile(r"and|or|but|of|as|is|was|has|are|were|would|between|worth")
_WITH_PAIRED_DASHES = ("es", "ca", "gl")  # where they enclose an aside, as brackets do

# The costs of readings, here and in the functions below, are like negative log probabilities: 0 is
# unremarkable, and less is evidence in favour.
_IMPOSSIBLE = 9.0
_UNPAIRED = 3.0
_MIXED_PAIR = 1.0  # closed by another mark than the proper one
_SAME_MARKS_NESTED = 1.5

_ATTRIBUTION_WORDS = 4  # "she said" is looked for in this many words after a mark
_BEAM = 16


class _Mark(NamedTuple):
    text: str
    before: str
    after: str
    is_attributed: bool  # the like of "she said" follows
    is_in_cased_text: bool


class _Reading(NamedTuple):
    side: Side
    opened: tuple[str, ...]  # the marks that are open afterwards
    cost: float


def quote_sides(tokens: Sequence[str], language: str) -> dict[int, Side]:
    """Return the side that each quotation mark, apostrophe and paired dash clings to, by its position.

    A quotation may have begun in an earlier sentence, or go on in the next. So the marks are not simply
    counted: the reading wins that best fits their neighbours and leaves the fewest unpaired.
    """
    paths: dict[tuple[str, ...], tuple[float, dict[int, Side]]] = {(): (0.0, {})}  # by the open marks
    for index, mark in _marks(tokens):
        extended: dict[tuple[str, ...], tuple[float, dict[int, Side]]] = {}
        for opened, (cost, sides) in paths.items():
            for reading in _readings(mark, opened, language):
                total = cost + reading.cost
                if reading.opened not in extended or total < extended[reading.opened][0]:
                    extended[reading.opened] = (total, {**sides, index: reading.side})
        paths = dict(sorted(extended.items(), key=lambda path: path[1][0])[:_BEAM])
    best = min(paths, key=lambda opened: paths[opened][0] + _UNPAIRED * len(opened))
    return paths[best][1] | _dash_sides(tokens, language)


def _marks(tokens: Sequence[str]) -> Iterator[tuple[int, _Mark]]:
    padded = ["", *tokens, ""]
    is_cased = not "".join(tokens).islower()
    for index, token in enumerate(tokens):
        if token in _MARKS:
            following = tokens[index + 1 : index + 1 + _ATTRIBUTION_WORDS]
            is_attributed = any(map(_REPORTING_VERB.fullmatch, following))
            yield index, _Mark(token, padded[index], padded[index + 2], is_attributed, is_cased)


def _readings(mark: _Mark, opened: tuple[str, ...], language: str) -> Iterator[_Reading]:
    """Yield each way to read a mark: as an apostrophe, as opening, as inches, and as closing."""
    if mark.text in ("'", "’") and (mark.before[-1:].isalnum() or mark.after == "s"):
        if mark.before and mark.after[:1].isalpha():
            yield _Reading(Side.BOTH, opened, _apostrophe_cost(mark, language))
        if language == "en" and mark.before.endswith(("s", "S")):  # the players' union
            yield _Reading(Side.LEFT, opened, 1.0)
    if mark.text in _CLOSERS and language in _OPENS_IN.get(mark.text, [language]):
        cost = _opening_cost(mark) if mark.text in _AMBIGUOUS else -0.5
        if mark.text in opened:  # a quotation within another usually takes other marks
            cost += _SAME_MARKS_NESTED
        yield _Reading(Side.RIGHT, (*opened, mark.text), cost)
    if mark.text == '"' and mark.before.isdigit():  # inches
        yield _Reading(Side.LEFT, opened, 2.0)
    cost = _closing_cost(mark, language)
    if opened and mark.text in _CLOSERS[opened[-1]]:
        is_proper = mark.text == _CLOSERS[opened[-1]][0]
        yield _Reading(Side.LEFT, opened[:-1], cost if is_proper else cost + _MIXED_PAIR)
    else:
        yield _Reading(Side.LEFT, opened, cost + _UNPAIRED)


def _apostrophe_cost(mark: _Mark, language: str) -> float:
    if language == "en" and mark.text == "'" and mark.before[-1].isalpha():
        return _IMPOSSIBLE  # the tokeniser would have left it on the next word
    if mark.after.lower() in (_ENGLISH_ENDINGS if language == "en" else ("s", "t")):
        return -1.0
    if mark.before.lower() in _ELIDED_IN_NAMES:
        return 0.0
    return 4.0 if language == "en" else 2.0


def _opening_cost(mark: _Mark) -> float:
    if mark.after in ("", ".", ",", ";", ":", "?", "!", ")", "]"):
        return _IMPOSSIBLE
    if mark.before in (".", "?", "!", "...", "…") and not mark.after[0].islower():
        return 0.5
    if mark.before in (".", "?", "!"):  # a new sentence would have a capital
        return _IMPOSSIBLE if mark.is_in_cased_text else 1.5
    return 1.0 if mark.after in ("(", "-", "–", "—") else 0.0


def _closing_cost(mark: _Mark, language: str) -> float:
    if mark.before in ("", "(", "[", ":", "¿", "¡"):
        return _IMPOSSIBLE
    if not mark.after[:1].isalnum():
        return 0.0
    if language != "en":
        return 0.5
    if _LEADS_IN.fullmatch(mark.before):
        return 2.0
    is_after_clause = mark.before in (",", "?", "!", "...")
    is_attributed = mark.is_attributed if is_after_clause else _REPORTING_VERB.fullmatch(mark.after)
    is_possessive = mark.before.endswith("s")  # some programs turn the apostrophe into a double quote
    if is_attributed or is_possessive or _CARRIES_ON.fullmatch(mark.after):
        return -0.25
    return 0.5


def _dash_sides(tokens: Sequence[str], language: str) -> dict[int, Side]:
    dashes = [index for index, token in enumerate(tokens) if token == "—"]
    if language not in _WITH_PAIRED_DASHES or len(dashes) != 2:
        return {}
    return {dashes[0]: Side.RIGHT, dashes[1]: Side.LEFT}
