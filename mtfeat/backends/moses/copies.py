"""Rules that copy marked words. Moses would copy one with its mark, and the language model would then
take a known word for an unknown one. A sparse feature stands in for the penalty of a copy."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from mtfeat.backends.base import KBest
from mtfeat.backends.moses.tables import own_tables
from mtfeat.backends.workspace import Workspace
from mtfeat.config.convert_config import UNKNOWN_COST
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.segments import Segment, has_marks
from mtfeat.rules.table import read_table
from mtfeat.text.marks import MARK, unmark
from mtfeat.textio import write_lines

_COPY = "mtfeatCopy"


def _penalty(config: MosesConfig) -> str:
    return next((f.name for f in config.features if f.kind == "UnknownWordPenalty"), "")


def _copies(config: MosesConfig, segment: Segment, tables: Sequence[Path], workspace: Workspace) -> Path:
    """For each marked word that has no rule of its own, what Moses would make of the bare word."""
    table, label = config.table, " [X]" * config.is_chart
    sides = [
        (config.project(word, table, "input"), config.project(unmark(word), table, "output"))
        for word in segment.words
        if MARK in word
    ]
    scores = " 1" * table.size
    rules = {f: f"{f}{label} ||| {e}{label} |||{scores} ||| 0-0 ||| ||| {_COPY} 1" for f, e in sides}

    def write(path: Path) -> None:
        blocks = (block for file in tables for block in read_table(file))
        sources = (side.split() for block in blocks for side in block.native.side_texts())
        known = {side[0] for side in sources if len(side) == 1 + config.is_chart}
        write_lines(path, (rule for word, rule in rules.items() if word not in known))

    return workspace.derived(tables, "copies", write, rules)


def with_copies(
    config: MosesConfig, segments: Sequence[Segment], workspace: Workspace
) -> tuple[MosesConfig, dict[Segment, Segment]]:
    """The config has its weights. For each segment, one that also names the rules that it needs."""
    if not has_marks(segments) or not (config.table.is_per_sentence or segments[0].grammars):
        return config, {segment: segment for segment in segments}
    given = {}
    for segment in segments:
        tables = own_tables(config.table, segment)
        copies = _copies(config, segment, tables, workspace)
        given[segment] = replace(segment, grammars=(*tables, *[copies] * bool(copies.stat().st_size)))
    weight = UNKNOWN_COST * config.weights().get(_penalty(config), 0.0)
    return config.with_rules(None, (), [_COPY]).with_weights({_COPY: weight}), given


def as_penalty(kbest: KBest, config: MosesConfig) -> KBest:
    """The list as if Moses had made the copies."""
    if _COPY not in kbest.names:
        return kbest
    at, features = kbest.names.index(_COPY), kbest.features.copy()
    if _penalty(config):
        features[:, kbest.names.index(_penalty(config))] += UNKNOWN_COST * features[:, at]
    return replace(kbest, names=kbest.names[:at] + kbest.names[at + 1 :], features=np.delete(features, at, 1))
