"""Rewriting rules in the other decoder's syntax. A feature keeps its value and sign, and so its weight."""

from __future__ import annotations

import operator
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from mtfeat.errors import InputError
from mtfeat.rules.arrays import Ragged, Scores
from mtfeat.rules.column import DENSE_LIMIT, safe_name
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import Block, Layout, TableFormat, read_table
from mtfeat.text.escapes import escape
from mtfeat.textio import StrPath, write_bytes

MAX_COLUMNS = 32  # a cdec grammar's further features become sparse ones

_SOURCE_LABEL = re.compile(r"\[(?!X\])[^\[\]\s]+\]\[")  # the "[NP][" of Moses's "[NP][X]"


def moses_token(token: str) -> str:
    """Escape the token if Moses would read syntax in it."""
    is_bracketed = token.startswith("[") and token.endswith("]")
    return escape(token) if "|" in token or is_bracketed else token


def _cdec_label(label: str) -> str:
    """Escape a label. Treebank labels include the comma, which cdec's cannot."""
    return label.replace(",", "%2C").replace("[", "%5B").replace("]", "%5D") or "X"


def _mask(answers: Iterable[object]) -> NDArray[np.bool_]:
    """Return the truth of each answer as an array."""
    return np.fromiter(map(bool, answers), bool)


def _rules_with_tokens(rules: RuleList, token_mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Tell for each rule whether either side has a word whose id is true in `token_mask`."""
    if not token_mask.any():
        return np.zeros(len(rules), bool)

    def count(sides: Ragged) -> Scores:
        is_word = sides.values >= 0
        return sides.sum(is_word & token_mask[sides.values.clip(0)])

    return count(rules.sources)[rules.sides] + count(rules.targets) > 0


def _blocks(tables: Iterable[StrPath], layout: Layout | None) -> Iterator[Block]:
    for path in tables:
        yield from read_table(path, layout)


def dense_columns(
    grammars: Iterable[StrPath], first: Sequence[str] = (), *, skip_prefix: str | tuple[()] = ()
) -> list[str]:
    """List the features of cdec grammars that become Moses's dense scores, in order of appearance.

    The list starts with `first`, and leaves out the names that start with `skip_prefix`.
    """
    names = dict.fromkeys(first)
    for block in _blocks(grammars, Layout()):
        names.update(dict.fromkeys(name for name in block.features if not name.startswith(skip_prefix)))
        if len(names) >= MAX_COLUMNS:
            break
    return list(names)[:MAX_COLUMNS] or ["PhraseModel_0"]


@dataclass
class Tally:
    """The number of rules that were converted, and how many of them suffered each kind of loss."""

    rules: int = 0
    losses: Counter[str] = field(default_factory=Counter)
    sparse: set[str] = field(default_factory=set)  # the names written to Moses's sparse field

    def merge(self, other: Tally) -> None:
        self.rules += other.rules
        self.losses.update(other.losses)
        self.sparse |= other.sparse

    def count_loss(self, loss: str, rule_mask: NDArray[np.bool_]) -> None:
        if rule_mask.any():
            self.losses[loss] += int(rule_mask.sum())

    def notes(self) -> list[str]:
        return [f"{loss} ({count:,} rules)" for loss, count in self.losses.items()]


@dataclass(frozen=True)
class ToMoses:
    """Converts a block of cdec rules to hierarchical Moses rules. A dense score holds exp(value)."""

    columns: Sequence[str]  # the features that become dense scores

    def __call__(self, block: Block) -> tuple[bytes, Tally]:
        rules = RuleList(block)
        words = [moses_token(token) for token in block.tokens]
        names = {name: name.replace("|", "%7C") for name in block.features}
        tally = self._count_losses(rules, words)
        tally.sparse = {names[name] for name in names.keys() - self.columns}
        dense = block.feature_ids(self.columns)
        text = rules.write(TableFormat.MOSES_CHART, words=words, features=list(names.values()), dense=dense)
        return text, tally

    def _count_losses(self, rules: RuleList, escaped_words: Sequence[str]) -> Tally:
        table = rules.table
        tally = Tally(len(rules))
        was_escaped = _mask(map(operator.ne, escaped_words, table.tokens))
        tally.count_loss(
            "Words with bars or brackets were escaped; escape input and language model alike",
            _rules_with_tokens(rules, was_escaped),
        )
        is_other_label = _mask(label != "X" for label in table.labels)
        tally.count_loss(
            "Labels other than X became target labels, which the glue rules do not join",
            is_other_label[rules.native.labels()],
        )
        # A rule's tail is whatever follows its alignment: a tree in cdec, and counts and properties in Moses.
        has_tree = _mask(table.native.tails())
        tally.count_loss("Trees (field 6) were dropped", has_tree[rules.native.tails()])
        largest = np.abs([rules.native.scores(name) for name in self.columns]).max(axis=0)
        tally.count_loss(
            f"Values were clipped to ±{DENSE_LIMIT:g}, the most that a column holds", largest > DENSE_LIMIT
        )
        return tally


@dataclass(frozen=True)
class ToCdec:
    """Converts a block of Moses rules to cdec rules. A dense score becomes its natural logarithm."""

    columns: Sequence[str] = ()  # names for the dense scores; PhraseModel_k by default
    sparse_prefix: str = ""  # goes before the name of each sparse feature
    unprefixed: frozenset[str] = frozenset()  # the sparse features that do not get the prefix
    constants: Mapping[str, float] = field(default_factory=dict)  # features that every rule gets

    def __call__(self, block: Block) -> tuple[bytes, Tally]:
        rules = RuleList(block)
        labels = [_cdec_label(label) for label in block.labels]
        names = self._feature_names(block)
        constants = "".join(f" {name}={value:.10g}" for name, value in self.constants.items())
        text = rules.write(TableFormat.CDEC, labels=labels, features=names, constants=constants)
        return text, self._count_losses(rules)

    def _feature_names(self, block: Block) -> list[str]:
        """Name each of the block's features for cdec. The dense ones come first."""
        dense_count = block.layout.columns
        if self.columns and len(self.columns) != dense_count:
            message = f"has {dense_count} scores, not {len(self.columns)}. Convert it with its moses.ini."
            raise InputError(message, block.path)
        names = list(self.columns or block.features[:dense_count])
        for name in block.features[dense_count:]:
            prefix = "" if name in self.unprefixed else self.sparse_prefix
            names.append(safe_name(prefix + name, keep="%"))
        return names

    @staticmethod
    def _count_losses(rules: RuleList) -> Tally:
        table = rules.table
        tally = Tally(len(rules))
        has_properties = _mask("{{" in tail for tail in table.native.tails())
        tally.count_loss("Properties (field 7) were dropped", has_properties[rules.native.tails()])
        if table.layout.format is TableFormat.MOSES_CHART:
            # The parsed table keeps only target labels, so the source labels are sought in the sides' text.
            has_source_label = _mask(map(_SOURCE_LABEL.search, table.native.side_texts()))
            tally.count_loss(
                "Source labels were dropped; a nonterminal keeps its target label",
                has_source_label[rules.native.side_ids()][rules.sides],
            )
        is_factored = _mask("|" in token for token in table.tokens)
        tally.count_loss(
            "Factors stay part of their word, for cdec has none", _rules_with_tokens(rules, is_factored)
        )
        return tally


def convert_tables(
    tables: Iterable[StrPath], output: StrPath, rewrite: ToMoses | ToCdec, layout: Layout | None = None
) -> Tally:
    """Write the rules of these tables, converted, as one table."""
    if isinstance(rewrite, ToMoses):
        layout = Layout(TableFormat.CDEC)
    tally = Tally()
    with write_bytes(output) as stream:
        for block in _blocks(tables, layout):
            text, block_tally = rewrite(block)
            stream.write(text)
            tally.merge(block_tally)
    return tally
