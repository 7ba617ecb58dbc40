"""Annotation: a system's rules in, the same rules with more features out."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mtfeat import parallel, progress, saved
from mtfeat.annotation.annotator import Annotator, check_features
from mtfeat.annotation.sentences import read_sentences
from mtfeat.annotation.summary import Summary
from mtfeat.errors import InputError
from mtfeat.features.base import Feature
from mtfeat.features.keys import to_json
from mtfeat.features.values import call_hook
from mtfeat.rules.column_names import record_columns, recorded_columns
from mtfeat.rules.cut import cut_tables, grammar_name
from mtfeat.rules.table import Layout, Warnings, open_table, read_grammar, source_sample
from mtfeat.systems.segments import Segment, format_segment
from mtfeat.systems.system import FOLDER_FORMAT, FOLDER_KIND, INPUT_NAME, System, open_system
from mtfeat.text.spelling import Sentence, Spelling
from mtfeat.text.subwords import choose_subwords
from mtfeat.textio import StrPath, read_blocks, refuse_overwrite, write_bytes, write_lines

__all__ = ["Summary", "annotate", "read_columns"]

logger = logging.getLogger(__name__)

_GRAMMAR_BYTES = 16 << 20  # nearly every sentence's grammar is one batch
_UNMATCHED_SHARE = 0.05


@dataclass(frozen=True)
class _Job:
    input: StrPath
    system: System
    features: Sequence[Feature]
    tags: StrPath | None
    subwords: str
    sparse: bool
    jobs: int | None

    def annotator(self, layout: Layout, texts: Iterable[str]) -> Annotator:
        """`texts` show whether the words are cut into pieces."""
        factor = self.system.factor if layout.format.is_moses else None
        spelling = Spelling(choose_subwords(self.subwords, texts), factor)
        return Annotator(self.features, layout, spelling, self.sparse)

    def record(self, summary: Summary) -> dict[str, Any]:
        """What was written, and with which settings."""
        record = summary.as_json()
        for entry, feature in zip(record["features"], self.features, strict=True):
            entry["settings"] = to_json(feature.settings())
        return {"input": os.fspath(self.input), "sparse": self.sparse, "subwords": self.subwords, **record}

    def added(self, summary: Summary) -> list[str]:
        return [*self.system.added, *(name for names in summary.columns for name in names)]


def annotate(
    input: StrPath,
    output: StrPath,
    features: Sequence[Feature],
    *,
    source: StrPath | None = None,
    tags: StrPath | None = None,
    jobs: int | None = None,
    sparse: bool = False,
    subwords: str = "auto",
    table: str | None = None,
) -> Summary:
    """Add the features' values to every rule, in one pass.

    `input` is a file of <seg> lines, a folder of grammar.N[.gz], a table, a moses.ini or a cdec.ini.
    Given the `source` text, a table is first cut into one for each sentence; with no features, that is all.
    Per-sentence `output` is a folder of grammar.N.gz and input.sgm. An ini gets its match in the output
    folder. A lone table without source text gives a file.

    `tags` is the source text as word#TAG tokens. `sparse` writes Moses's sparse features, not dense
    columns. `subwords` is auto, none, sentencepiece or bpe. `table` names a table of the moses.ini.
    """
    system = open_system(input, source, table)
    refuse_overwrite(output, [input, source, tags, *system.files, *system.other_files])
    check_features(features, system.added, input)
    if tags is not None and not system.has_text:
        raise InputError("there are tags, but no source text for them. Give --source too.", tags)
    for feature in features:
        call_hook(feature, feature.begin, system.has_text, tags is not None)
    job = _Job(input, system, features, tags, subwords, sparse, jobs)
    if system.segments is None and system.config is None:
        summary = _annotate_lone_table(job, output)
    else:
        summary = _annotate_into_folder(job, Path(output).absolute())
    _warn(summary)
    return summary


def read_columns(folder: StrPath) -> list[list[str]]:
    """For each feature that annotated this folder, in order, the names that it wrote."""
    return [
        list(entry["columns"])
        for entry in saved.read_manifest(folder, FOLDER_KIND, FOLDER_FORMAT)["features"]
    ]


def _warn(summary: Summary) -> None:
    if not summary.rules:
        logger.warning("no rules were written: the input has none, or none that match the source text.")
    if summary.warnings.count:
        logger.warning("%s", summary.warnings)
    if summary.unmatched_rules > _UNMATCHED_SHARE * summary.rules:
        logger.warning(
            "%s of %s rules do not match their sentence, so they have no context to be scored in. "
            "Check that the source text is the grammars' own, tokenised and cased alike.",
            f"{summary.unmatched_rules:,}",
            f"{summary.rules:,}",
        )


def _annotate_lone_table(job: _Job, output: StrPath) -> Summary:
    layout, summary = _annotate_table(job, output)
    if layout.format.is_moses and not job.sparse:
        old = recorded_columns(job.input).dense or [f"PhraseModel_{index}" for index in range(layout.columns)]
        new = [name for feature in summary.features for name in feature.fixed]
        record_columns(output, job.added(summary), [*old, *new], job.record(summary))
    return summary


def _annotate_table(job: _Job, output: StrPath) -> tuple[Layout, Summary]:
    """Workers take blocks of the table; this process reads and writes them in order."""
    first, *others = job.system.tables
    detected, head, blocks = open_table(first)
    if head.lstrip().startswith(b"<seg "):
        raise InputError("only a table can be piped in. Give the <seg> lines as a file.", first)
    layout = job.system.layout or detected or Layout()
    annotator = job.annotator(layout, source_sample(head, layout))

    def all_blocks() -> Iterator[tuple[bytes, StrPath, int]]:
        yield from ((data, first, line) for line, data in blocks)
        yield from ((data, path, line) for path in others for line, data in read_blocks(path))

    summary = annotator.empty_summary()
    with write_bytes(output) as stream, progress.task("Annotating rules") as advance:
        for data, part in parallel.map_processes(
            lambda item: annotator.annotate(*item), all_blocks(), job.jobs
        ):
            stream.write(data)
            summary.merge(part)
            advance(part.rules)
    return layout, summary


def _annotate_into_folder(job: _Job, output: Path) -> Summary:
    system = job.system
    with saved.new_folder(output, FOLDER_KIND) as folder:
        if system.segments is None:
            summary = _annotate_table(job, folder / system.table_name)[1]
        else:
            summary = _annotate_sentences(job, system.segments, folder, output)
        fixed = [name for feature in summary.features for name in feature.fixed]
        open_ended = [name for feature in summary.features for name in feature.open_columns]
        record = {**job.record(summary), "columns": job.added(summary)}
        record |= system.write_config(folder, output, fixed, open_ended, sparse=job.sparse)
        summary.config = output / system.config.file_name if system.config else None
        saved.write_manifest(folder, FOLDER_KIND, FOLDER_FORMAT, record)
    return summary


def _file_names(segments: Sequence[Segment], by_line: bool) -> list[str]:
    ids = [segment.id for segment in segments]
    return [grammar_name(n) for n in (range(len(ids)) if by_line or len(set(ids)) < len(ids) else ids)]


def _annotate_sentences(job: _Job, segments: Sequence[Segment], folder: Path, output: Path) -> Summary:
    system, texts = job.system, [segment.text for segment in segments]
    layout, cut_rules = system.layout or Layout(), 0
    if system.tables:
        taken = [name for feature in job.features for name in feature.columns]
        layout, cut_rules = cut_tables(
            system.tables, texts, folder, layout=system.layout, factor=system.factor, taken=taken
        )
    if not system.has_text:
        texts = [side for path in system.files[:3] for side in source_sample(open_table(path)[1], layout)]
    annotator = job.annotator(layout, texts)
    names = _file_names(segments, by_line=bool(system.tables) or layout.format.is_moses)  # as Moses counts
    summary = annotator.empty_summary()
    if job.features or any(segment.grammars for segment in segments):
        sentences = read_sentences(segments, annotator.spelling, job.tags) if system.has_text else None

        def work(index: int) -> Summary:
            sentence, target = sentences[index] if sentences else None, folder / names[index]
            return _annotate_sentence(job, annotator, sentence, segments[index].grammars, target)

        with progress.task("Annotating sentences", len(segments)) as advance:
            for part in parallel.map_processes(work, range(len(segments)), job.jobs):
                summary.merge(part)
                advance(1)
    else:
        summary.rules = cut_rules
    summary.sentences = len(segments)
    if system.has_text:
        moved = (replace(s, grammars=(output / name,)) for s, name in zip(segments, names, strict=True))
        write_lines(folder / INPUT_NAME, map(format_segment, moved))
        summary.input = output / INPUT_NAME
    return summary


def _annotate_sentence(
    job: _Job, annotator: Annotator, sentence: Sentence | None, grammars: Sequence[Path], target: Path
) -> Summary:
    """Annotate the rules that were cut into `target`, and the sentence's own grammars, as one file."""
    summary = annotator.empty_summary()
    with write_bytes(target) as stream:
        for path in [target, *grammars] if job.system.tables else grammars:
            for line, data in read_grammar(path, _GRAMMAR_BYTES):
                try:
                    annotated, part = annotator.annotate(data, path, line, sentence)
                except InputError as error:
                    if error.path != target:
                        raise
                    raise InputError(error.message, job.system.tables[0]) from error  # the cut is not kept
                if path == target:
                    part.warnings = Warnings()  # the cut has reported them, with the table's own lines
                stream.write(annotated)
                summary.merge(part)
    return summary
