"""Getting the derivation of every hypothesis in an n-best list of Moses's chart decoder.

Moses traces only the best one. But its option -n-best-trees prints, for each hypothesis, the `Tree`
properties of its rules, nested. So each rule is given a dummy tree that identifies it. In `[r0.17 w [g
[X]]]`, r0.17 is line 17 of table 0, w is a placeholder word, and each `[g [X]]` is a nonterminal, where Moses
puts the tree of the rule below.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from mtfeat.backends.moses.output import chart_derivation
from mtfeat.backends.moses.tables import PreparedTables
from mtfeat.backends.workspace import Workspace
from mtfeat.config.moses_features import STATIC_TABLE
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.segments import Segment
from mtfeat.nbest.derivation import AppliedRule
from mtfeat.rules.rule import Gap, Rule
from mtfeat.rules.table import TableFormat
from mtfeat.textio import iter_lines, read_lines, write_lines

_NODE = re.compile(r"(?:^|\[g )\[(?:r([0-9]+)\.([0-9]+) )?")  # without a name, an unknown word
_READS_TREES = ("TreeStructureFeature", "RDLM")  # the features that need the rules' real trees
_PROPERTIES_FIELD = 6  # of a rule, counted from 0


def _write_with_trees(source: Path, table: int, target: Path) -> None:
    def with_tree(number: int, line: str) -> str:
        source_side = line.partition("|||")[0].split()
        nonterminals = sum(token[0] == "[" and "][" in token for token in source_side)
        children = " [g [X]]" * nonterminals
        empty_fields = " |||" * (_PROPERTIES_FIELD - line.count("|||"))
        return f"{line}{empty_fields} {{{{Tree [r{table}.{number} w{children}]}}}}"

    write_lines(target, (with_tree(number, line) for number, line in enumerate(iter_lines(source))))


def takes_trees(config: MosesConfig, segments: Sequence[Segment]) -> bool:
    """Tell whether dummy trees can be used: all tables are text, and no feature needs the real trees."""
    if any("[" in segment.text or "]" in segment.text for segment in segments):
        return False  # Moses crashes on the tree of such an unknown word
    is_text = all(table.kind == STATIC_TABLE or table.is_per_sentence for table in config.tables)
    needs_real_trees = any(feature.kind in _READS_TREES for feature in config.features)
    return config.is_chart and is_text and not needs_real_trees


def with_trees(tables: PreparedTables, workspace: Workspace) -> PreparedTables:
    """Return copies of the tables in which every rule has its tree."""

    def rewritten(path: Path, table: int) -> Path:
        return workspace.derived([path], "trees.gz", partial(_write_with_trees, path, table), table)

    config = tables.config
    per_sentence = dict(tables.per_sentence)
    for number, table in enumerate(config.tables):
        files = tables.per_sentence.get(table.name)
        if files:
            per_sentence[table.name] = {segment: rewritten(path, number) for segment, path in files.items()}
        elif table.path:
            config = config.with_feature(table.with_arguments({"path": rewritten(table.path, number)}))
    return PreparedTables(config, per_sentence)


def parse_trees(
    lines: Sequence[str], tables: PreparedTables, segment: Segment
) -> list[tuple[AppliedRule, ...]]:
    """Parse the derivation of each of one sentence's n-best lines."""

    @cache
    def table_lines(number: str) -> list[str]:
        table = tables.config.tables[int(number)]
        files = tables.per_sentence.get(table.name)
        return read_lines(files[segment] if files else table.arguments["path"])

    @cache
    def rule_at(table: str, line: str) -> tuple[Rule, str]:
        rule = Rule(table_lines(table)[int(line)], TableFormat.MOSES_CHART)
        return rule, f"[{rule.label}] ||| {rule.source} ||| {rule.target}"

    def spans(nodes: Iterator[tuple[str, str]]) -> list[tuple[int, int, str]]:
        """Read one subtree from `nodes`, which are (table, line) pairs in target order.

        Return the (start, end, text) of its rules, top down, with positions counted from its first word.
        """
        node = next(nodes, None)
        if node is None:
            raise ValueError("a derivation is missing")
        table, line = node
        if not table:
            return [(0, 1, "")]  # an unknown word
        rule, text = rule_at(table, line)
        subtrees = {nonterminal.index: spans(nodes) for nonterminal in rule.target.gaps}
        size = 0
        descendants = []
        for symbol in rule.source.symbols:
            subtree = subtrees[symbol.index] if isinstance(symbol, Gap) else []
            descendants += [(start + size, end + size, inner) for start, end, inner in subtree]
            size += subtree[0][1] if subtree else 1  # the end of the subtree's top rule, or one word
        return [(0, size, text), *descendants]

    length = len(segment.words)
    derivations = []
    for line in lines:
        _, _, tree = line.rpartition(" ||| ")
        nodes = iter(_NODE.findall(tree.strip()))
        derivations.append(chart_derivation(spans(nodes), length))
    return derivations
