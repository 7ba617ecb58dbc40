"""Pass-through rules for Moses, for input whose words are marked with their positions.

Moses would pass an unknown word through with its mark, and the language model would then take a known word
for an unknown one. So mtfeat writes rules that drop the mark. A sparse feature on these rules stands in for
Moses's unknown-word penalty.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from mtfeat.backends.moses.tables import own_tables
from mtfeat.backends.workspace import Workspace
from mtfeat.config.convert_config import UNKNOWN_COST
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.segments import Segment, has_marks
from mtfeat.nbest.nbest_list import KBest
from mtfeat.rules.table import read_table
from mtfeat.text.marks import MARK, unmark
from mtfeat.textio import split_words, write_lines

_PASS_THROUGH_FEATURE = "mtfeatPassThrough"


def _penalty_name(config: MosesConfig) -> str:
    """Return the name of the config's unknown-word penalty, or "" if it has none."""
    return next((feature.name for feature in config.features if feature.kind == "UnknownWordPenalty"), "")


def _words_with_rules(tables: Sequence[Path], is_chart: bool) -> set[str]:
    """Return the words that are a whole source side in these tables."""
    length = 2 if is_chart else 1  # a hierarchical rule's side ends with its label
    words: set[str] = set()
    for table in tables:
        for block in read_table(table):
            sources = map(split_words, block.native.side_texts())
            words.update(source[0] for source in sources if len(source) == length)
    return words


def _pass_through_table(
    config: MosesConfig, segment: Segment, tables: Sequence[Path], workspace: Workspace
) -> Path:
    """Write a pass-through rule for each marked word that has no rule of its own in `tables`."""
    label = " [X]" if config.is_chart else ""
    scores = " ".join(["1"] * config.table.size)  # Moses takes their logarithms, so they add nothing
    rules = {}
    for word in segment.words:
        if MARK not in word:
            continue
        source = config.project(word, config.table, "input")
        target = config.project(unmark(word), config.table, "output")
        sides = f"{source}{label} ||| {target}{label}"
        rules[source] = f"{sides} ||| {scores} ||| 0-0 ||| ||| {_PASS_THROUGH_FEATURE} 1"

    def write(path: Path) -> None:
        known = _words_with_rules(tables, config.is_chart)
        write_lines(path, (rule for word, rule in rules.items() if word not in known))

    return workspace.derived(tables, "pass-through", write, rules)


def with_pass_through(
    config: MosesConfig, segments: Sequence[Segment], workspace: Workspace
) -> tuple[MosesConfig, dict[Segment, Segment]]:
    """Add pass-through rules to marked input. `config` must already have the weights to decode with.

    Return the config to use, and a map from each segment to one that also names its pass-through table.
    """
    if not has_marks(segments) or not (config.table.is_per_sentence or segments[0].grammars):
        return config, {segment: segment for segment in segments}
    extended = {}
    for segment in segments:
        tables = own_tables(config.table, segment)
        pass_through = _pass_through_table(config, segment, tables, workspace)
        if pass_through.stat().st_size:
            tables = (*tables, pass_through)
        extended[segment] = replace(segment, grammars=tables)
    weight = UNKNOWN_COST * config.weights().get(_penalty_name(config), 0.0)
    config = config.with_rules(None, (), [_PASS_THROUGH_FEATURE])
    return config.with_weights({_PASS_THROUGH_FEATURE: weight}), extended


def as_penalty(kbest: KBest, config: MosesConfig) -> KBest:
    """Turn the sparse feature into the unknown-word penalty, as if Moses had passed the words through."""
    if _PASS_THROUGH_FEATURE not in kbest.names:
        return kbest
    column = kbest.names.index(_PASS_THROUGH_FEATURE)
    features = kbest.features.copy()
    penalty = _penalty_name(config)
    if penalty:
        features[:, kbest.names.index(penalty)] += UNKNOWN_COST * features[:, column]
    names = tuple(name for name in kbest.names if name != _PASS_THROUGH_FEATURE)
    return replace(kbest, names=names, features=np.delete(features, column, axis=1))
