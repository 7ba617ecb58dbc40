"""Rules that a feature adds to a sentence's, and their lines in a table's syntax."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from mtfeat.rules.rule import Gap
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import Block, Layout, TableFormat
from mtfeat.textio import split_words


@dataclass(frozen=True)
class NewRule:
    """For `Feature.new_rules`. A side is a list of tokens, as a table writes them, and gaps."""

    source: Sequence[str | Gap]
    target: Sequence[str | Gap]
    alignment: Sequence[tuple[int, int]] = ()  # links between tokens, as positions in the two sides
    scores: Mapping[str, float] = field(default_factory=dict)  # the table's features, as in `Rule.scores`
    values: Mapping[str, float] = field(default_factory=dict)  # those in the feature's `names`
    label: str = "X"


def _side(symbols: Sequence[str | Gap]) -> str:
    if isinstance(symbols, str):
        raise ValueError(f"the side {symbols!r} is text. Give a list of tokens")
    for symbol in symbols:
        if not isinstance(symbol, Gap) and (
            split_words(symbol) != [symbol] or "|||" in symbol or "\n" in symbol
        ):
            raise ValueError(f"{symbol!r} cannot be a token. Give one word at a time, escaped like the text")
    return " ".join(f"[{s.label},{s.index}]" if isinstance(s, Gap) else s for s in symbols)


def _cdec_line(rule: NewRule, layout: Layout, features: Collection[str]) -> str:
    source, target = _side(rule.source), _side(rule.target)
    gaps = sum(isinstance(symbol, Gap) for symbol in rule.source)
    if gaps == len(rule.source):
        raise ValueError("its source side has no word. Give it one")
    if gaps and layout.format is TableFormat.MOSES_PHRASE:
        raise ValueError("it has a gap, and a phrase table takes none. Leave it out")
    for name, value in rule.scores.items():
        if name not in features:
            raise ValueError(f"the table has no feature {name}. Put the feature's own names in `values`")
        if not math.isfinite(value):
            raise ValueError(f"its {name} is {value}. Give a finite number")
    for i, j in rule.alignment:
        if not (0 <= i < len(rule.source) and 0 <= j < len(rule.target)):
            raise ValueError(f"its link {i}-{j} lies outside it. Count from 0")
    scores = " ".join(f"{name}={value:.9g}" for name, value in rule.scores.items())
    links = " ".join(f"{i}-{j}" for i, j in rule.alignment)
    return f"[{rule.label}] ||| {source} ||| {target} ||| {scores} ||| {links}\n"


def write_new_rules(rules: Sequence[NewRule], layout: Layout, features: Collection[str]) -> bytes:
    """The rules as lines of a table with these features. A ValueError tells of the first bad one."""
    lines = []
    for rule in rules:
        try:
            lines.append(_cdec_line(rule, layout, features))
        except (ValueError, TypeError, AttributeError) as error:
            raise ValueError(f"{error}.\nThe rule: {rule!r:.300}") from None
    text = "".join(lines).encode()
    block = Block(text, Layout(), "")
    for problem in block.problems:
        raise ValueError(f"{problem.message}\nThe rule: {lines[(problem.line or 1) - 1].rstrip()[:300]}")
    if not layout.format.is_moses:
        return text
    dense = [f"PhraseModel_{column}" for column in range(layout.columns)]
    names = [*block.features, *dense]  # a score that no rule has is 0
    return RuleList(block).write(layout.format, dense=[*map(names.index, dense)])
