"""A cdec system as Moses needs it, so that an experiment can change decoder and nothing else."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from mtfeat import progress
from mtfeat.backends.cdec.pass_through import pass_through_files
from mtfeat.backends.moses.tables import filter_table
from mtfeat.backends.rule_tags import TAG
from mtfeat.backends.workspace import Workspace
from mtfeat.config.cdec_ini import CdecConfig
from mtfeat.config.convert_config import (
    TABLE_NAME,
    MosesEquivalent,
    lacking_in_moses,
    moses_equivalent,
    refuse_losses,
    write_glue,
)
from mtfeat.config.description import UnknownWords
from mtfeat.config.segments import Segment
from mtfeat.config.weights import Weights
from mtfeat.errors import InputError
from mtfeat.nbest.nbest_list import KBest
from mtfeat.parallel import map_processes
from mtfeat.rules.column import DENSE_LIMIT
from mtfeat.rules.convert_rules import ToMoses, convert_tables, dense_columns, moses_token
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import Layout, read_table
from mtfeat.textio import StrPath

_PLACEHOLDER_COLUMN = "mtfeatNoScore"  # a Moses table needs at least one dense score


def require_convertible(config: CdecConfig) -> None:
    refuse_losses(config, lacking_in_moses(config), "Moses")
    if config.description.unknown_words is UnknownWords.NO_PARSE:
        message = (
            "Moses would pass words through, which this config does not allow. "
            "Set add_pass_through_rules=true, or choose another decoder."
        )
        raise InputError(message, config.path)


def _equivalent(config: CdecConfig, columns: Sequence[str], table: StrPath, glue: StrPath) -> MosesEquivalent:
    equivalent = moses_equivalent(config, columns, table, glue, per_sentence=False)
    if config.description.unknown_words is UnknownWords.NO_PARSE:
        return equivalent  # the input is marked, and its pass-through rules are among its grammars
    # Without this switch Moses passes through only the words that have no rule.
    return replace(equivalent, config=equivalent.config.with_section("always-create-direct-transopt", ["1"]))


def _lossless_columns(grammars: Sequence[Path]) -> list[str]:
    """Choose the features that become dense scores, and refuse rules that conversion would change.

    A feature with a value that a dense score cannot hold, such as cdec's 99 for a zero, is left sparse.
    """
    columns = set(dense_columns(grammars, skip_prefix=TAG))
    for path in grammars:
        for block in read_table(path, Layout()):
            for word in block.tokens:
                if moses_token(word) != word:
                    cure = f"Write it as {moses_token(word)} in all your text, or choose another decoder"
                    raise InputError(f"Moses cannot read the word {word}. {cure}.", path)
            rules = RuleList(block).native
            present = columns.intersection(block.features)
            columns -= {name for name in present if np.abs(rules.scores(name)).max() > DENSE_LIMIT}
    return sorted(columns) or [_PLACEHOLDER_COLUMN]


class CdecInMoses:
    """Converts a cdec config, and the grammars of each input, for Moses."""

    def __init__(self, config: CdecConfig, workspace: Workspace, jobs: int) -> None:
        self.config = config.for_call()
        self._workspace = workspace
        self._jobs = jobs
        self._columns: dict[frozenset[Path], list[str]] = {}
        require_convertible(self.config)
        # The tables here are placeholders: the input decides the real ones.
        self.moses = _equivalent(self.config, [_PLACEHOLDER_COLUMN], "table", "glue").config

    def _converted(self, grammars: Sequence[Path], columns: Sequence[str]) -> Path:
        def make(path: Path) -> None:
            convert_tables(grammars, path, ToMoses(columns))

        return self._workspace.derived(grammars, "converted.gz", make, columns)

    def convert(self, segments: Sequence[Segment]) -> tuple[MosesEquivalent, dict[Segment, Segment]]:
        """Return Moses's config, and for each segment one that names its converted tables."""
        config, pass_through = pass_through_files(self.config, segments, self._workspace)
        given = {
            segment: segment.grammars + more for segment, more in zip(segments, pass_through, strict=True)
        }
        grammars = sorted(set(config.grammars).union(*given.values()))
        if frozenset(grammars) not in self._columns:
            self._columns[frozenset(grammars)] = _lossless_columns(grammars)
        columns = self._columns[frozenset(grammars)]
        # This also creates the workspace's folder, which must happen before the workers are forked.
        glue = self._workspace.derived([], "glue", write_glue)
        # Each distinct group of grammars becomes one table. The first group is the config's own.
        groups = list(dict.fromkeys([tuple(self.config.grammars), *given.values()]))
        tables = {}
        with progress.task("Converting grammars", len(groups)) as advance:
            done = map_processes(lambda group: self._converted(group, columns), groups, self._jobs)
            for group, table in zip(groups, done, strict=True):
                tables[group] = table
                advance(1)
        equivalent = _equivalent(config, columns, tables[groups[0]], glue)
        if not any(segment.grammars for segment in segments):
            return equivalent, {segment: segment for segment in segments}
        own: dict[Segment, tuple[Path, ...]] = {segment: (tables[given[segment]],) for segment in segments}
        if self.config.grammars:  # in cdec a sentence's grammars come on top of the config's
            filtered = filter_table(
                equivalent.config, equivalent.config.feature(TABLE_NAME), segments, self._workspace
            )
            own = {segment: (filtered[segment], *files) for segment, files in own.items()}
        return equivalent, {segment: replace(segment, grammars=files) for segment, files in own.items()}


def as_cdec(kbest: KBest, equivalent: MosesEquivalent, weights: Weights) -> KBest:
    """Return the n-best list with cdec's feature names, scales and model scores."""
    rows = []
    for values in kbest.features.tolist():
        rows.append(equivalent.cdec_values(dict(zip(kbest.names, values, strict=True))))
    names = tuple(rows[0])
    features = np.array([list(row.values()) for row in rows])
    scores = features @ [weights.get(name, 0.0) for name in names]
    return replace(kbest, names=names, features=features, scores=scores)
