"""One rule as features see it, the same whichever syntax it came in."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from mtfeat import _rules
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import Block, Layout, TableFormat, read_table, require_readable
from mtfeat.text.spelling import Spelling
from mtfeat.textio import StrPath

_MOSES_FIELDS = 7  # source, target, scores, alignment, counts, sparse features, properties; cdec has six
_MOSES_SCORES_FIELD = 2


class Gap(NamedTuple):
    """A nonterminal."""

    index: int  # type: ignore[assignment]  # from 1, in source order
    label: str = "X"


def format_symbols(symbols: Iterable[str | Gap]) -> str:
    """Write a side in cdec's syntax."""
    return " ".join(each if isinstance(each, str) else f"[{each.label},{each.index}]" for each in symbols)


class _SideCaches:
    """The slots for what a Side caches, which a frozen dataclass cannot declare itself."""

    __slots__ = ("__dict__", "__weakref__", "_words")
    _words: tuple[str, ...]  # RuleMaker sets it if each token is a whole word


@dataclass(frozen=True, slots=True)
class Side(_SideCaches):
    """The source or the target side of a rule."""

    symbols: tuple[str | Gap, ...]  # tokens as the table writes them, and nonterminals
    spelling: Spelling

    @property
    def tokens(self) -> list[str]:
        return [symbol for symbol in self.symbols if isinstance(symbol, str)]

    @cached_property
    def gaps(self) -> list[Gap]:
        return [symbol for symbol in self.symbols if isinstance(symbol, Gap)]

    @cached_property
    def runs(self) -> list[tuple[str, ...]]:
        """The whole, unescaped words, in a tuple for each stretch between nonterminals."""
        runs = []
        for _, tokens in self._token_runs():
            words = self.spelling.whole_words(tokens)
            if words:
                runs.append(tuple(word for word, _ in words))
        return runs

    @property
    def words(self) -> list[str]:
        """The whole, unescaped words."""
        try:
            return [*self._words]
        except AttributeError:
            return [word for run in self.runs for word in run]

    @cached_property
    def word_offsets(self) -> list[int]:
        """The offset among the symbols at which each of `words` starts."""
        offsets = []
        for run_start, tokens in self._token_runs():
            offsets += [run_start + start for _, (start, _) in self.spelling.whole_words(tokens)]
        return offsets

    def _token_runs(self) -> Iterator[tuple[int, list[str]]]:
        """Yield (offset of its first token, tokens) for each stretch of tokens between nonterminals."""
        tokens: list[str] = []
        for offset, symbol in enumerate(self.symbols):
            if isinstance(symbol, str):
                tokens.append(symbol)
            elif tokens:
                yield offset - len(tokens), tokens
                tokens = []
        if tokens:
            yield len(self.symbols) - len(tokens), tokens

    def __str__(self) -> str:
        return format_symbols(self.symbols)


def _split_fields(line: str, format: TableFormat) -> list[str]:
    """Split a line at its separators, and add an empty field for each that it lacks."""
    fields = _rules.split_fields(line, format.code)
    return fields + [""] * (_MOSES_FIELDS - len(fields))


class Rule:
    """One line of a cdec grammar or a Moses table.

    A Moses nonterminal has two labels. The rule has the target's, which constrains derivations.
    """

    # RuleMaker fills these slots from C++, without calling __init__.
    __slots__ = ("__dict__", "__weakref__", "_index", "_origin", "source", "target")
    source: Side
    target: Side
    _origin: RuleObjects
    _index: int

    def __init__(
        self, text: str, format: TableFormat, spelling: Spelling | None = None, source: Side | None = None
    ) -> None:
        """Parse one line. If `source` is given, the rule shares that object and its spelling."""
        format = TableFormat(format)
        columns = len(_split_fields(text, format)[_MOSES_SCORES_FIELD].split()) if format.is_moses else 0
        block = Block(text.encode() or b"\n", Layout(format, columns), "the rule")
        require_readable(block.problems)
        if not len(block):  # the line is blank
            raise block.problems[0].error()
        if source is not None:
            spelling = source.spelling
        (parsed,) = RuleObjects(RuleList(block), spelling or Spelling())
        self.source = source or parsed.source
        self.target = parsed.target
        self._origin = parsed._origin
        self._index = parsed._index

    @property
    def text(self) -> str:
        return self._origin.rules.text(self._index)

    @property
    def format(self) -> TableFormat:
        return self._origin.rules.table.layout.format

    @property
    def fields(self) -> list[str]:
        """The line's fields. There are at least seven, of which those that the line lacks are empty."""
        return _split_fields(self.text, self.format)

    @property
    def label(self) -> str:
        """The left-hand side."""
        return self._origin.labels[self._index]

    @property
    def alignment(self) -> list[tuple[int, int]]:
        """The alignment points between tokens, as positions in `source.symbols` and `target.symbols`."""
        return self._origin.maker.alignment(self._index)

    @property
    def scores(self) -> dict[str, float]:
        """The values as the decoder takes them. Unnamed ones, Moses's included, are `PhraseModel_k`."""
        return self._origin.maker.scores(self._index)

    def __str__(self) -> str:
        return self.text


# What the C++ RuleMaker builds objects from. Equal nonterminals share one Gap.
_MAKER_TYPES = (Rule, Side, cache(Gap))


class RuleObjects:
    """Makes the Rule objects of a RuleList, one at a time.

    Keeping them all would keep the garbage collector busy.
    """

    def __init__(self, rules: RuleList, spelling: Spelling) -> None:
        self.rules = rules
        table = rules.table
        if spelling not in table.memo:
            table.memo[spelling] = spelling.token_words(table.tokens)
        words = table.memo[spelling]
        self.maker = _rules.RuleMaker(
            rules.native, _MAKER_TYPES, spelling, table.tokens, words, table.labels, table.features
        )

    @cached_property
    def labels(self) -> list[str]:
        """The left-hand side of each rule."""
        return [self.rules.table.labels[label] for label in self.rules.native.labels().tolist()]

    def __iter__(self) -> Iterator[Rule]:
        return map(self.maker.rule, range(len(self.rules)), itertools.repeat(self))


def read_rules(path: StrPath, layout: Layout | None = None) -> Iterator[Rule]:
    """Yield the rules of a table as objects."""
    for block in read_table(path, layout):
        yield from RuleObjects(RuleList(block), Spelling())
