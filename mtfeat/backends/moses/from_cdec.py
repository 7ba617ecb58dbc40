"""A cdec system as Moses needs it, so that an experiment can change decoder and nothing else."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from mtfeat import progress
from mtfeat.backends.base import KBest
from mtfeat.backends.cdec.pass_through import pass_through_files
from mtfeat.backends.moses.tables import cut_table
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
from mtfeat.parallel import map_processes
from mtfeat.rules.convert_rules import ToMoses, convert_tables, dense_columns
from mtfeat.textio import StrPath

logger = logging.getLogger(__name__)


def require_convertible(config: CdecConfig) -> None:
    refuse_losses(config, lacking_in_moses(config), "Moses")


def _equivalent(config: CdecConfig, columns: Sequence[str], table: StrPath, glue: StrPath) -> MosesEquivalent:
    equivalent = moses_equivalent(config, columns, table, glue, per_sentence=False)
    if config.description.unknown_words is not UnknownWords.PASS_THROUGH_ANY_WORD:
        return equivalent
    # Without this switch Moses passes through only the words that have no rule.
    return replace(equivalent, config=equivalent.config.with_section("always-create-direct-transopt", ["1"]))


class CdecInMoses:
    def __init__(self, config: CdecConfig, workspace: Workspace, jobs: int) -> None:
        self.config = config.for_call()
        self._workspace = workspace
        self._jobs = jobs
        self._columns: dict[frozenset[Path], list[str]] = {}
        require_convertible(self.config)
        if self.config.description.unknown_words is UnknownWords.NO_PARSE:
            logger.warning(
                "Moses passes unknown words through, though %s does not ask for that.", config.path
            )
        # The tables here are placeholders: the input decides the real ones.
        self.moses = _equivalent(self.config, ["Score"], "table", "glue").config

    def _converted(self, grammars: Sequence[Path], columns: Sequence[str]) -> tuple[Path, list[str]]:
        """Return the converted table, and what could not be carried over if it is new."""
        losses: list[str] = []

        def make(path: Path) -> None:
            losses.extend(convert_tables(grammars, path, ToMoses(columns)).losses)

        return self._workspace.derived(grammars, "converted.gz", make, columns), losses

    def convert(self, segments: Sequence[Segment]) -> tuple[MosesEquivalent, dict[Segment, Segment]]:
        """Return Moses's config, and for each segment one that names its converted tables."""
        config, pass_through = pass_through_files(self.config, segments, self._workspace)
        given = {one: one.grammars + more for one, more in zip(segments, pass_through, strict=True)}
        grammars = sorted({*config.grammars, *(path for files in given.values() for path in files)})
        if frozenset(grammars) not in self._columns:
            self._columns[frozenset(grammars)] = sorted(dense_columns(grammars, but=TAG))
        columns = self._columns[frozenset(grammars)]
        glue = self._workspace.derived([], "glue", write_glue)  # this also makes the workspace before a fork
        groups = list(dict.fromkeys([tuple(self.config.grammars), *given.values()]))
        tables = {}
        losses = set()
        with progress.task("Converting grammars", len(groups)) as advance:
            done = map_processes(lambda group: self._converted(group, columns), groups, self._jobs)
            for group, (table, lost) in zip(groups, done, strict=True):
                tables[group] = table
                losses.update(lost)
                advance(1)
        for loss in sorted(losses):
            logger.warning("In converting the grammars for Moses: %s.", loss)
        equivalent = _equivalent(config, columns, tables[groups[0]], glue)
        if not any(one.grammars for one in segments):
            return equivalent, {one: one for one in segments}
        own: dict[Segment, tuple[Path, ...]] = {one: (tables[given[one]],) for one in segments}
        if self.config.grammars:  # in cdec a sentence's grammars come on top of the config's
            filtered = cut_table(
                equivalent.config, equivalent.config.feature(TABLE_NAME), segments, self._workspace
            )
            own = {one: (filtered[one], *files) for one, files in own.items()}
        return equivalent, {one: replace(one, grammars=files) for one, files in own.items()}


def as_cdec(kbest: KBest, equivalent: MosesEquivalent, weights: Weights) -> KBest:
    """Return the n-best list with cdec's feature names, scales and model scores."""
    rows = [
        equivalent.cdec_values(dict(zip(kbest.names, row, strict=True))) for row in kbest.features.tolist()
    ]
    names = tuple(rows[0])
    features = np.array([list(row.values()) for row in rows])
    return replace(
        kbest, names=names, features=features, scores=features @ [weights.get(n, 0.0) for n in names]
    )
