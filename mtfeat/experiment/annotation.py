"""Annotated shards. One pass writes every column that is wanted, and any pass that has a set's columns serves
that set: the others stay at weight 0."""

from __future__ import annotations

import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mtfeat.annotation.annotate import annotate
from mtfeat.experiment.columns import NamedFeature
from mtfeat.experiment.grammars import RULES, Shard, read_numbered
from mtfeat.experiment.steps import Step, digest
from mtfeat.experiment.texts import PlanContext
from mtfeat.systems.segments import Segment, format_segment
from mtfeat.systems.system import INPUT_NAME, added_dense
from mtfeat.textio import read_lines, write_lines, write_text

logger = logging.getLogger(__name__)

_COLUMNS = "columns.json"  # the names that each feature wrote, by its key


@dataclass(frozen=True)
class Rules:
    """Sentences ready to decode with a feature set."""

    segments: list[Segment]
    own: list[str]  # the set's columns
    foreign: list[str]  # other sets' columns in the same files
    dense: list[str]  # all added columns, as the files hold them
    sparse: list[str]


class Annotation:
    def __init__(self, context: PlanContext) -> None:
        self._context = context

    def step(self, shard: Shard, columns: Sequence[NamedFeature]) -> Step:
        def make(folder: Path) -> None:
            tags = None
            if shard.tags is not None:
                tags = folder / "tags"
                write_lines(tags, read_lines(shard.tags.path)[shard.lines.start : shard.lines.stop])
            segments, plain = shard.segments(), folder / "plain.sgm"
            write_lines(plain, map(format_segment, segments))
            summary = annotate(
                shard.step.folder / RULES if shard.step else plain,
                folder / RULES,
                [column.feature for column in columns],
                tags=tags,
                subwords="sentencepiece" if self._context.experiment.subwords else "auto",
                jobs=self._context.jobs,
            )
            write_lines(folder / "summary.txt", summary.lines())
            names = {column.key: written for column, written in zip(columns, summary.columns, strict=True)}
            write_text(folder / _COLUMNS, json.dumps(names))
            if shard.lines.start == 0:
                logger.info("%s", "\n".join(f"  {line}" for line in summary.lines()))

        inputs = {"rules": shard.key, "tags": shard.tags, "columns": [column.key for column in columns]}
        return self._context.cache.step(_kind(shard), f"Annotating {shard.label}", inputs, make)

    def find(self, shard: Shard, columns: Sequence[NamedFeature]) -> Path | None:
        """The widest finished pass that has these columns, so that sets share one where they can."""
        passes = {folder: _written(folder) for folder in self._context.cache.finished(_kind(shard))}
        covering = [folder for folder, keys in passes.items() if all(each.key in keys for each in columns)]
        return max(covering, key=lambda folder: len(passes[folder]), default=None)

    def rules(self, shards: Sequence[Shard], columns: Sequence[NamedFeature]) -> Rules:
        segments: list[Segment] = []
        own: dict[str, None] = {}
        every: dict[str, None] = {}
        dense: Sequence[str] = ()
        for shard in shards:
            folder = self.find(shard, columns) or (self.step(shard, columns).build() if columns else None)
            if folder is None:
                segments += shard.segments()
                continue
            segments += read_numbered(folder / RULES / INPUT_NAME, shard.lines)
            written = _written(folder)
            own |= dict.fromkeys(name for column in columns for name in written[column.key])
            every |= dict.fromkeys(name for names in written.values() for name in names)
            dense = [name for name in added_dense(folder / RULES) if name in every]
        foreign = [name for name in every if name not in own]
        return Rules(segments, list(own), foreign, list(dense), [name for name in every if name not in dense])


def _kind(shard: Shard) -> str:
    return f"annotate-{digest([shard.key, shard.tags])[:12]}"


def _written(folder: Path) -> dict[str, list[str]]:
    return json.loads((folder / _COLUMNS).read_bytes())
