"""Rewriting rules in the other decoder's syntax. A feature keeps its value and sign, and so its weight."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from mtfeat.rules.rule import Gap, Rule, Side, parse_source
from mtfeat.rules.table import Block, Layout, read_table
from mtfeat.rules.value_syntax import DENSE_LIMIT, safe_name
from mtfeat.text.escapes import escape
from mtfeat.text.spelling import Spelling
from mtfeat.textio import StrPath, write_bytes

MAX_COLUMNS = 32  # a cdec grammar's further features become sparse ones

_LABELS = re.compile(r"\[([^\[\]\s]+)\]\[")


def moses_token(token: str) -> str:
    """The token, escaped if Moses would read syntax in it."""
    return escape(token) if "|" in token or (token[0] == "[" and token[-1] == "]") else token


def _cdec_label(label: str) -> str:
    """Treebank labels include the comma, which cdec's cannot."""
    return label.replace(",", "%2C").replace("[", "%5B").replace("]", "%5D") or "X"


def _cdec_side(side: Side) -> str:
    return " ".join(
        [s if isinstance(s, str) else f"[{_cdec_label(s.label)},{s.index}]" for s in side.symbols]
    )


def _rules(block: Block) -> Iterator[Rule]:
    format = block.layout.format
    sources = [parse_source(text, format, Spelling()) for text in block.scan.sides()]
    for text, side in zip(block.scan.rules(), block.scan.rule_sides(), strict=True):
        yield Rule(text, format, source=sources[side])


def dense_columns(grammars: Iterable[StrPath], first: Sequence[str] = ()) -> list[str]:
    """The features of cdec grammars that become Moses's dense columns, in order of appearance."""
    names = dict.fromkeys(first)
    for block in (block for path in grammars for block in read_table(path, Layout())):
        if len(block.scan):  # the scanner does not list values without a name
            names.update(dict.fromkeys(Rule(block.scan.rule(0)[1], block.layout.format).scores))
        names.update(dict.fromkeys(block.scan.names))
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

    def notes(self) -> list[str]:
        return [f"{loss} ({count:,} rules)" for loss, count in self.losses.items()]


@dataclass(frozen=True)
class ToMoses:
    """cdec rules as hierarchical Moses rules. A column holds exp(value)."""

    columns: Sequence[str]

    def __call__(self, rule: Rule, tally: Tally) -> str:
        source, target = rule.source.symbols, rule.target.symbols
        links = [(s, t) for s, t in rule.alignment if s < len(source) and t < len(target)]
        if len(source) > len(rule.source.tokens):
            links = [(s, t) for s, t in links if isinstance(source[s], str) and isinstance(target[t], str)]
            links += [(source.index(gap), at) for at, gap in enumerate(target) if isinstance(gap, Gap)]
        sides = [
            [moses_token(s) if isinstance(s, str) else f"[X][{s.label}]" for s in x] for x in (source, target)
        ]
        if any(
            isinstance(s, str) and s != t for s, t in zip(source + target, sides[0] + sides[1], strict=True)
        ):
            tally.losses[
                "Words with bars or brackets were escaped; escape input and language model alike"
            ] += 1
        if rule.label != "X":
            tally.losses["Labels other than X became target labels, which the glue rules do not join"] += 1
        if rule.fields[5].strip():
            tally.losses["Trees (field 6) were dropped"] += 1
        fields = (
            " ".join([*sides[0], "[X]"]),
            " ".join([*sides[1], f"[{rule.label}]"]),
            *self._scores(rule, " ".join([f"{s}-{t}" for s, t in sorted(links)]), tally),
        )
        return " ||| ".join(fields)

    def _scores(self, rule: Rule, alignment: str, tally: Tally) -> list[str]:
        scores = dict(rule.scores)
        dense = [scores.pop(name, 0.0) for name in self.columns]
        if max(map(abs, dense)) > DENSE_LIMIT:
            dense = [max(-DENSE_LIMIT, min(value, DENSE_LIMIT)) for value in dense]
            tally.losses[f"Values were cut to ±{DENSE_LIMIT:g}, the most that a column holds"] += 1
        fields = [" ".join([f"{math.exp(value):.10g}" if value else "1" for value in dense]), alignment]
        if scores:
            sparse = {name.replace("|", "%7C"): value for name, value in scores.items()}
            tally.sparse.update(sparse)
            fields += ["", " ".join([f"{name} {value:.10g}" for name, value in sparse.items()])]
        return fields


@dataclass(frozen=True)
class ToCdec:
    """Moses rules as cdec rules. A dense score becomes its natural logarithm."""

    columns: Sequence[str] = ()  # names for the dense scores; PhraseModel_k by default
    sparse_prefix: str = ""
    unprefixed: frozenset[str] = frozenset()
    constants: Mapping[str, float] = field(default_factory=dict)  # added to every rule

    def __call__(self, rule: Rule, tally: Tally) -> str:
        size = len(rule.fields[2].split())
        names, values = list(rule.scores), rule.scores.values()
        sparse = (name if name in self.unprefixed else self.sparse_prefix + name for name in names[size:])
        names = [*(self.columns or names[:size]), *(safe_name(name, keep="%") for name in sparse)]
        pairs = [*zip(names, values, strict=True), *self.constants.items()]
        if "{{" in rule.fields[6]:
            tally.losses["Properties (field 7) were dropped"] += 1
        if set(_LABELS.findall(rule.fields[0])) - {"X"}:
            tally.losses["Source labels were dropped; a gap keeps its target label"] += 1
        if any("|" in token for token in rule.source.tokens + rule.target.tokens):
            tally.losses["Factors stay part of their word, for cdec has none"] += 1
        fields = (
            f"[{_cdec_label(rule.label)}]",
            _cdec_side(rule.source),
            _cdec_side(rule.target),
            " ".join([f"{name}={value:.10g}" for name, value in pairs]),
            " ".join([f"{source}-{target}" for source, target in rule.alignment]),
        )
        return " ||| ".join(fields).rstrip()


def convert_tables(
    tables: Iterable[StrPath], output: StrPath, rewrite: ToMoses | ToCdec, layout: Layout | None = None
) -> Tally:
    """Write the rules of these tables, converted, as one table."""
    layout = Layout() if isinstance(rewrite, ToMoses) else layout
    tally = Tally()
    with write_bytes(output) as stream:
        for block in (block for path in tables for block in read_table(path, layout)):
            stream.write("".join([rewrite(rule, tally) + "\n" for rule in _rules(block)]).encode())
            tally.rules += len(block.scan)
    return tally
