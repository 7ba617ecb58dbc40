"""A rule that a feature adds to a sentence's grammar, and how it is checked and written as a table's line."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from mtfeat.rules.rule import Gap, format_symbols
from mtfeat.rules.rule_list import QUOTED_CHARACTERS, RuleList
from mtfeat.rules.table import Block, Layout, TableFormat
from mtfeat.textio import split_words


@dataclass(frozen=True)
class NewRule:
    """A rule for `Feature.new_rules`. A side lists tokens, as a table writes them, and nonterminals.

    For example: `NewRule(["huge", Gap(1)], [Gap(1), "enorme"], alignment=[(0, 1)])`. `Context` and other
    features need the alignment. A score that is left out is 0, which for a log probability means certainty.
    """

    source: Sequence[str | Gap]
    target: Sequence[str | Gap]
    alignment: Sequence[tuple[int, int]] = ()  # pairs of positions of tokens in the two sides
    scores: Mapping[str, float] = field(default_factory=dict)  # the table's features, as in `Rule.scores`
    values: Mapping[str, float] = field(default_factory=dict)  # the values of the feature's `names`
    label: str = "X"


def write_new_rules(rules: Sequence[NewRule], layout: Layout, features: Collection[str]) -> bytes:
    """Write the rules as lines of a table with these features. A ValueError tells of the first bad rule."""
    lines = []
    for rule in rules:
        try:
            _check_rule(rule, layout, features)
            lines.append(_cdec_line(rule))
        except (ValueError, TypeError, AttributeError) as error:
            raise ValueError(f"{error}.\nThe rule: {repr(rule)[:QUOTED_CHARACTERS]}") from None
    text = "".join(lines).encode()

    # The reader finds the remaining faults, such as unpaired nonterminals, and converts to Moses's syntax.
    block = Block(text, Layout(), "")
    if block.problems:
        problem = block.problems[0]
        line = lines[(problem.line or 1) - 1].rstrip()
        raise ValueError(f"{problem.message}\nThe rule: {line[:QUOTED_CHARACTERS]}")
    if not layout.format.is_moses:
        return text
    dense_names = [f"PhraseModel_{column}" for column in range(layout.columns)]
    return RuleList(block).write(layout.format, dense=block.feature_ids(dense_names))


def _check_rule(rule: NewRule, layout: Layout, features: Collection[str]) -> None:
    _check_side(rule.source)
    _check_side(rule.target)
    nonterminals = sum(isinstance(symbol, Gap) for symbol in rule.source)
    if nonterminals == len(rule.source):
        raise ValueError("its source side has no word. Give it one")
    if nonterminals and layout.format is TableFormat.MOSES_PHRASE:
        raise ValueError("it has a nonterminal, and a phrase table takes none. Leave it out")
    for name, value in rule.scores.items():
        if name not in features:
            raise ValueError(f"the table has no feature {name}. Put the feature's own names in `values`")
        if not math.isfinite(value):
            raise ValueError(f"its {name} is {value}. Give a finite number")
    for i, j in rule.alignment:
        if not (0 <= i < len(rule.source) and 0 <= j < len(rule.target)):
            raise ValueError(f"its alignment point {i}-{j} lies outside it. Count from 0")


def _check_side(symbols: Sequence[str | Gap]) -> None:
    if isinstance(symbols, str):
        raise ValueError(f"the side {symbols!r} is text. Give a list of tokens")
    for symbol in symbols:
        if isinstance(symbol, Gap):
            continue
        if split_words(symbol) != [symbol] or "|||" in symbol or "\n" in symbol:
            raise ValueError(f"{symbol!r} cannot be a token. Give one word at a time, escaped like the text")


def _cdec_line(rule: NewRule) -> str:
    source = format_symbols(rule.source)
    target = format_symbols(rule.target)
    scores = " ".join(f"{name}={value:.9g}" for name, value in rule.scores.items())
    alignment = " ".join(f"{i}-{j}" for i, j in rule.alignment)
    return f"[{rule.label}] ||| {source} ||| {target} ||| {scores} ||| {alignment}\n"
