"""One rule, the same whichever format it came in. Lines must have passed the scanner (`table.Block`)."""

from __future__ import annotations

import itertools
import math
import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mtfeat.rules.table import TableFormat
from mtfeat.text.spelling import Spelling
from mtfeat.textio import split_words

MOSES_FLOOR = -100.0  # what Moses makes of a score of 0

_CDEC_SEPARATOR = re.compile(r"\|\|\|(?<![^ \t]...)(?![^ \t])")  # the bars first: re then skips to them
_CDEC_SOURCE_GAP = re.compile(r"\[([^\[\],]+)(?:,[1-9][0-9]?)?\]")
_CDEC_TARGET_GAP = re.compile(r"\[(?:[^\[\],]+,)?([1-9][0-9]?)\]")


class Gap(NamedTuple):
    index: int  # type: ignore[assignment]  # from 1, in source order
    label: str = "X"


@dataclass(frozen=True)
class Side:
    """The source or the target side of a rule."""

    symbols: tuple[str | Gap, ...]  # tokens as the table writes them, and gaps
    spelling: Spelling

    @property
    def tokens(self) -> list[str]:
        return [symbol for symbol in self.symbols if isinstance(symbol, str)]

    @cached_property
    def gaps(self) -> list[Gap]:
        return [symbol for symbol in self.symbols if isinstance(symbol, Gap)]

    @cached_property
    def runs(self) -> list[tuple[str, ...]]:
        """The whole, unescaped words between the gaps."""
        groups = itertools.groupby(self.symbols, lambda symbol: isinstance(symbol, str))
        found = (self.spelling.whole_words(list(map(str, run))) for is_words, run in groups if is_words)
        return [tuple(word for word, _ in words) for words in found if words]

    @property
    def words(self) -> list[str]:
        return [word for run in self.runs for word in run]

    def __str__(self) -> str:
        return " ".join(s if isinstance(s, str) else f"[{s.label},{s.index}]" for s in self.symbols)


def split_fields(line: str, format: TableFormat) -> list[str]:
    """At least seven fields, of which those that the line lacks are empty."""
    fields = line.split("|||") if format.is_moses else _CDEC_SEPARATOR.split(line)
    return fields + [""] * (7 - len(fields))


def _is_bracketed(token: str) -> bool:
    return token[0] == "[" and token[-1] == "]"


def _moses_tokens(side: str) -> tuple[list[str], str]:
    """The tokens, and the left-hand label that follows them."""
    tokens = split_words(side)
    label = tokens.pop()[1:-1] if tokens and _is_bracketed(tokens[-1]) else "X"
    return tokens, label


def parse_source(text: str, format: TableFormat, spelling: Spelling) -> Side:
    """A gap in Moses has a source and a target label; it gets the target's, which constrains derivations."""
    symbols: list[str | Gap] = []
    indices = itertools.count(1)
    for token in _moses_tokens(text)[0] if format.is_moses else split_words(text):
        if not _is_bracketed(token):
            symbols.append(token)
        elif format.is_moses:
            symbols.append(Gap(next(indices), token[:-1].rpartition("[")[2]))
        else:
            gap = _CDEC_SOURCE_GAP.fullmatch(token)
            symbols.append(Gap(next(indices), gap[1]) if gap else token)
    return Side(tuple(symbols), spelling)


class Rule:
    """A table line. Its parts are parsed when they are first asked for."""

    def __init__(
        self, text: str, format: TableFormat, spelling: Spelling | None = None, source: Side | None = None
    ) -> None:
        self.text = text
        self.format = format
        self.fields = split_fields(text, format)
        self._first = 0 if format.is_moses else 1  # cdec's line starts with the label
        self.source = source or parse_source(self.fields[self._first], format, spelling or Spelling())

    @property
    def label(self) -> str:
        return _moses_tokens(self.fields[1])[1] if self.format.is_moses else self.fields[0].strip()[1:-1]

    @cached_property
    def target(self) -> Side:
        gaps = self.source.gaps
        symbols: list[str | Gap] = []
        if self.format.is_moses:
            symbols += _moses_tokens(self.fields[1])[0]
            for source, target in self._gap_links:
                symbols[target] = self.source.symbols[source]
        else:
            for token in split_words(self.fields[2]):
                gap = token[0] == "[" and _CDEC_TARGET_GAP.fullmatch(token)
                symbols.append(gaps[int(gap[1]) - 1] if gap else token)
        return Side(tuple(symbols), self.source.spelling)

    @property
    def _links(self) -> list[tuple[int, int]]:
        pairs = (link.partition("-") for link in self.fields[self._first + 3].split())
        return [(int(source), int(target)) for source, _, target in pairs]

    @cached_property
    def _gap_links(self) -> list[tuple[int, int]]:
        sources = {at for at, symbol in enumerate(self.source.symbols) if isinstance(symbol, Gap)}
        if not sources:
            return []
        targets = {at for at, token in enumerate(_moses_tokens(self.fields[1])[0]) if _is_bracketed(token)}
        links = []
        for source, target in self._links:
            if source in sources and target in targets:
                sources.remove(source)
                targets.remove(target)
                links.append((source, target))
        return links

    @property
    def alignment(self) -> list[tuple[int, int]]:
        """Links between tokens, as positions in `source.symbols` and `target.symbols`."""
        if not self.format.is_moses:
            return self._links
        return [link for link in self._links if link not in self._gap_links]

    @cached_property
    def scores(self) -> dict[str, float]:
        """The values as the decoder takes them. Unnamed ones, Moses's included, are `PhraseModel_k`."""
        if self.format.is_moses:
            dense = (float(score) for score in self.fields[2].split())
            logs = (max(math.log(score), MOSES_FLOOR) if score > 0 else MOSES_FLOOR for score in dense)
            sparse = split_words(self.fields[5])
            named = zip(sparse[::2], map(float, sparse[1::2]), strict=True)
            return {f"PhraseModel_{index}": value for index, value in enumerate(logs)} | dict(named)
        pairs = (feature.rpartition("=") for feature in split_words(self.fields[3].replace(";", " ")))
        return {name or f"PhraseModel_{index}": float(value) for index, (name, _, value) in enumerate(pairs)}

    def __str__(self) -> str:
        return self.text
