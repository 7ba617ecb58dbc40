"""Rewriting rules in the other decoder's syntax. A feature keeps its value and sign, and so its weight."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from mtfeat.errors import InputError
from mtfeat.rules.column import DENSE_LIMIT, safe_name
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import Block, Layout, TableFormat, read_table
from mtfeat.text.escapes import escape
from mtfeat.textio import StrPath, write_bytes

MAX_COLUMNS = 32  # a cdec grammar's further features become sparse ones

_ABSENT = 2**32 - 1
_SOURCE_LABEL = re.compile(r"\[(?!X\])[^\[\]\s]+\]\[")


def moses_token(token: str) -> str:
    """The token, escaped if Moses would read syntax in it."""
    return escape(token) if "|" in token or (token[0] == "[" and token[-1] == "]") else token


def _cdec_label(label: str) -> str:
    """Treebank labels include the comma, which cdec's cannot."""
    return label.replace(",", "%2C").replace("[", "%5B").replace("]", "%5D") or "X"


def _marks(texts: Sequence[str], test: Callable[[str], object]) -> NDArray[np.bool_]:
    return np.fromiter(map(test, texts), bool, len(texts))


def _with_token(rules: RuleList, marked: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which rules have one of the marked tokens."""
    if not marked.any():
        return marked
    source, target = (
        side.sum((side.values >= 0) & marked[side.values.clip(0)]) for side in (rules.sources, rules.targets)
    )
    return source[rules.sides] + target > 0


def dense_columns(
    grammars: Iterable[StrPath], first: Sequence[str] = (), *, but: str | tuple[()] = ()
) -> list[str]:
    """The features of cdec grammars that become Moses's dense columns, in order of appearance,
    but for those whose names start so."""
    names = dict.fromkeys(first)
    for block in (block for path in grammars for block in read_table(path, Layout())):
        names.update(dict.fromkeys(name for name in block.features if not name.startswith(but)))
        if len(names) >= MAX_COLUMNS:
            break
    return list(names)[:MAX_COLUMNS] or ["PhraseModel_0"]


@dataclass
class Tally:
    """The rules that were converted, and how many of them lost what."""

    rules: int = 0
    losses: Counter[str] = field(default_factory=Counter)
    sparse: set[str] = field(default_factory=set)  # the names written to Moses's sparse field

    def merge(self, other: Tally) -> None:
        self.rules += other.rules
        self.losses.update(other.losses)
        self.sparse |= other.sparse

    def lose(self, loss: str, rules: NDArray[np.bool_]) -> None:
        if rules.any():
            self.losses[loss] += int(rules.sum())

    def notes(self) -> list[str]:
        return [f"{loss} ({count:,} rules)" for loss, count in self.losses.items()]


@dataclass(frozen=True)
class ToMoses:
    """cdec rules as hierarchical Moses rules. A column holds exp(value)."""

    columns: Sequence[str]

    def __call__(self, block: Block) -> tuple[bytes, Tally]:
        rules, tally, words = RuleList(block), Tally(len(block)), list(map(moses_token, block.tokens))
        escaped = np.fromiter(map(str.__ne__, words, block.tokens), bool)
        tally.lose(
            "Words with bars or brackets were escaped; escape input and language model alike",
            _with_token(rules, escaped),
        )
        labelled = _marks(block.labels, "X".__ne__)[rules.native.labels()]
        tally.lose("Labels other than X became target labels, which the glue rules do not join", labelled)
        tally.lose("Trees (field 6) were dropped", _marks(block.native.tails(), bool)[rules.native.tails()])
        large = np.abs([*map(rules.native.scores, self.columns)]).max(axis=0) > DENSE_LIMIT
        tally.lose(f"Values were cut to ±{DENSE_LIMIT:g}, the most that a column holds", large)
        numbers = {name: number for number, name in enumerate(block.features)}
        names = {name: name.replace("|", "%7C") for name in numbers}
        tally.sparse = {names[name] for name in numbers.keys() - self.columns}
        dense = [numbers.get(name, _ABSENT) for name in self.columns]
        return rules.write(
            TableFormat.MOSES_CHART, words=words, features=[*names.values()], dense=dense
        ), tally


@dataclass(frozen=True)
class ToCdec:
    """Moses rules as cdec rules. A dense score becomes its natural logarithm."""

    columns: Sequence[str] = ()  # names for the dense scores; PhraseModel_k by default
    sparse_prefix: str = ""
    unprefixed: frozenset[str] = frozenset()
    constants: Mapping[str, float] = field(default_factory=dict)  # added to every rule

    def __call__(self, block: Block) -> tuple[bytes, Tally]:
        rules, tally, size = RuleList(block), Tally(len(block)), block.layout.columns
        properties = _marks(block.native.tails(), lambda tail: "{{" in tail)
        tally.lose("Properties (field 7) were dropped", properties[rules.native.tails()])
        if block.layout.format is TableFormat.MOSES_CHART:
            labelled = _marks(block.native.side_texts(), _SOURCE_LABEL.search)[rules.native.side_ids()]
            tally.lose("Source labels were dropped; a gap keeps its target label", labelled[rules.sides])
        factored = _with_token(rules, _marks(block.tokens, lambda token: "|" in token))
        tally.lose("Factors stay part of their word, for cdec has none", factored)
        sparse = (
            name if name in self.unprefixed else self.sparse_prefix + name for name in block.features[size:]
        )
        names = [*(self.columns or block.features[:size]), *(safe_name(name, keep="%") for name in sparse)]
        if len(names) != len(block.features):
            raise InputError(
                f"has {size} scores, not {len(self.columns)}. Convert it with its moses.ini.", block.path
            )
        constants = "".join(f" {name}={value:.10g}" for name, value in self.constants.items())
        labels = list(map(_cdec_label, block.labels))
        return rules.write(TableFormat.CDEC, labels=labels, features=names, constants=constants), tally


def convert_tables(
    tables: Iterable[StrPath], output: StrPath, rewrite: ToMoses | ToCdec, layout: Layout | None = None
) -> Tally:
    """Write the rules of these tables, converted, as one table."""
    layout = Layout() if isinstance(rewrite, ToMoses) else layout
    tally = Tally()
    with write_bytes(output) as stream:
        for block in (block for path in tables for block in read_table(path, layout)):
            text, part = rewrite(block)
            stream.write(text)
            tally.merge(part)
    return tally
