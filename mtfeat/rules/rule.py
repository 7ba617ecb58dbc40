"""One rule as features see it, the same whichever syntax it came in."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from mtfeat import _rules
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import Block, Layout, TableFormat, read_table, require_readable
from mtfeat.text.spelling import Spelling
from mtfeat.textio import StrPath

_CDEC_SEPARATOR = re.compile(r"\|\|\|(?<![^ \t]...)(?![^ \t])")  # the bars first: re then skips to them


class Gap(NamedTuple):
    index: int  # type: ignore[assignment]  # from 1, in source order
    label: str = "X"


class _Caches:
    __slots__ = ("__dict__", "__weakref__", "_words")
    _words: tuple[str, ...]  # RuleMaker sets it where each token is a word


@dataclass(frozen=True, slots=True)
class Side(_Caches):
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
        try:
            return [*self._words]
        except AttributeError:
            return [word for run in self.runs for word in run]

    @cached_property
    def word_offsets(self) -> list[int]:
        """Where each of `words` starts among the symbols."""
        offsets, start = [], 0
        for is_words, group in itertools.groupby(self.symbols, lambda symbol: isinstance(symbol, str)):
            run = list(map(str, group))
            offsets += [start + span[0] for _, span in self.spelling.whole_words(run)] if is_words else []
            start += len(run)
        return offsets

    def __str__(self) -> str:
        return " ".join(s if isinstance(s, str) else f"[{s.label},{s.index}]" for s in self.symbols)


def split_fields(line: str, format: TableFormat) -> list[str]:
    """At least seven fields, of which those that the line lacks are empty."""
    fields = line.split("|||") if format.is_moses else _CDEC_SEPARATOR.split(line)
    return fields + [""] * (7 - len(fields))


class Rule:
    """A line of a table. Of a Moses gap's two labels it has the target's, which constrains derivations."""

    __slots__ = ("__dict__", "__weakref__", "_index", "_origin", "source", "target")
    source: Side
    target: Side
    _origin: RuleObjects
    _index: int

    def __init__(
        self, text: str, format: TableFormat, spelling: Spelling | None = None, source: Side | None = None
    ) -> None:
        columns = len(split_fields(text, format)[2].split()) if format.is_moses else 0
        block = Block(text.encode() or b"\n", Layout(TableFormat(format), columns), "the rule")
        require_readable(block.problems)
        if not len(block):
            raise block.problems[0].error()
        (parsed,) = RuleObjects(RuleList(block), source.spelling if source else spelling or Spelling())
        self.source, self.target = source or parsed.source, parsed.target
        self._origin, self._index = parsed._origin, parsed._index

    @property
    def text(self) -> str:
        return self._origin.rules.text(self._index)

    @property
    def format(self) -> TableFormat:
        return self._origin.rules.table.layout.format

    @property
    def fields(self) -> list[str]:
        return split_fields(self.text, self.format)

    @property
    def label(self) -> str:
        return self._origin.labels[self._index]

    @property
    def alignment(self) -> list[tuple[int, int]]:
        """Links between tokens, as positions in `source.symbols` and `target.symbols`."""
        return self._origin.maker.alignment(self._index)

    @property
    def scores(self) -> dict[str, float]:
        """The values as the decoder takes them. Unnamed ones, Moses's included, are `PhraseModel_k`."""
        return self._origin.maker.scores(self._index)

    def __str__(self) -> str:
        return self.text


_TYPES = (Rule, Side, cache(Gap))


class RuleObjects:
    """A list's rules, made one at a time: keeping them all would keep the garbage collector busy."""

    def __init__(self, rules: RuleList, spelling: Spelling) -> None:
        self.rules, table = rules, rules.table
        if spelling not in table.memo:
            table.memo[spelling] = spelling.token_words(table.tokens)
        lists = table.tokens, table.memo[spelling], table.labels, table.features
        self.maker = _rules.RuleMaker(rules.native, _TYPES, spelling, *lists)

    @cached_property
    def labels(self) -> list[str]:
        return [self.rules.table.labels[label] for label in self.rules.native.labels().tolist()]

    def __iter__(self) -> Iterator[Rule]:
        return map(self.maker.rule, range(len(self.rules)), itertools.repeat(self))


def read_rules(path: StrPath, layout: Layout | None = None) -> Iterator[Rule]:
    for block in read_table(path, layout):
        yield from RuleObjects(RuleList(block), Spelling())
