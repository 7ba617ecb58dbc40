"""Annotation: a system's rules in, the same rules with more features out."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from mtfeat import parallel, progress, saved
from mtfeat.annotation.annotator import Annotator, check_features
from mtfeat.annotation.feature import Feature
from mtfeat.annotation.keys import to_json
from mtfeat.annotation.learned import load_supplies, train_once
from mtfeat.annotation.new_rules import RuleSource, filter_from, find_new_rules, temporary_store
from mtfeat.annotation.sentences import read_sentences
from mtfeat.annotation.summary import Summary
from mtfeat.annotation.values import adds_rules, call_hook, is_span_specific
from mtfeat.config.rule_files import FOLDER_FORMAT, FOLDER_KIND, RuleFiles, find_rules
from mtfeat.config.segments import Segment, has_marks
from mtfeat.config.sentence_rules import layout_of, rewrite_sentences, store_sentences, write_input
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.errors import InputError
from mtfeat.rules.applications import marked_text
from mtfeat.rules.column_names import record_columns, recorded_columns
from mtfeat.rules.store import Addition
from mtfeat.rules.table import Block, Layout, open_table, require_readable
from mtfeat.text.spelling import Sentence, Spelling
from mtfeat.text.subwords import choose_subwords
from mtfeat.textio import StrPath, read_blocks, refuse_overwrite, write_bytes


@dataclass(frozen=True)
class _Job:
    input: StrPath
    system: RuleFiles
    features: Sequence[Feature]
    tags: StrPath | None
    subwords: str
    sparse: bool
    jobs: int | None
    span_limit: int | None
    corpus: TrainingCorpus | None

    def annotator(self, layout: Layout, texts: Iterable[str]) -> Annotator:
        """`texts` show whether the words are cut into pieces."""
        factor = self.system.factor if layout.format.is_moses else None
        spelling = Spelling(choose_subwords(self.subwords, texts), factor)
        return Annotator(self.features, layout, spelling, self.sparse, self.span_limit)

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
    max_span: int | None = None,
    corpus: TrainingCorpus | None = None,
) -> Summary:
    """Add the features' values to every rule, in one pass.

    `input` is a file of <seg> lines, a folder of grammar.N[.gz], a table, a moses.ini or a cdec.ini.
    Given the `source` text, a table is first cut into one for each sentence; with no features, that is all.
    Per-sentence `output` is a folder of grammar.N.gz and input.sgm. An ini gets its match in the output
    folder. A lone table without source text gives a file.

    `tags` is the source text as word#TAG tokens. `sparse` writes Moses's sparse features, not dense
    columns. `subwords` is auto, none, sentencepiece or bpe. `table` names a table of the moses.ini.
    Values by place are written for rules of up to `max_span` words: by default the ini's limit, or any.
    `corpus` goes to the features that need it. What they learn is kept in the user's cache.
    """
    system = find_rules(input, source, table)
    refuse_overwrite(
        output,
        [input, source, tags, *system.files, *system.other_files, *(() if corpus is None else corpus.paths)],
    )
    check_features(features, system.added, input)
    if tags is not None and not system.has_text:
        raise InputError("there are tags, but no source text for them. Give --source too.", tags)
    for feature in filter(adds_rules, () if system.has_text else features):
        raise InputError(f"{type(feature).__name__} adds rules for each sentence. Give --source.", input)
    for feature in filter(is_span_specific, features):
        if not system.has_text:
            name = type(feature).__name__
            raise InputError(
                f"{name} gives values by place, which need the source text. Give --source.", input
            )
        max_span = max_span or (system.config.span_limit if system.config else None)
    if features and has_marks(system.segments or ()):
        message = "has values by place, and so marked words. Annotate the originals with all the features."
        raise InputError(message, input)
    for feature in features:
        if feature.needs_corpus and corpus is not None:
            train_once(feature, corpus)
        load_supplies(feature)
        call_hook(feature, feature.begin, system.has_text, tags is not None)
    job = _Job(input, system, features, tags, subwords, sparse, jobs, max_span, corpus)
    if system.segments is None and system.config is None:
        summary = _annotate_lone_table(job, output)
    else:
        summary = _annotate_into_folder(job, Path(output).absolute())
    summary.warn()
    summary.warn_of_constants()
    return summary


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
    annotator = job.annotator(layout, _source_sample(head, layout))

    def all_blocks() -> Iterator[tuple[bytes, StrPath, int]]:
        yield from ((data, first, line) for line, data in blocks)
        yield from ((data, path, line) for path in others for line, data in read_blocks(path))

    def work(item: tuple[bytes, StrPath, int]) -> tuple[bytes, Summary]:
        block = Block(item[0], layout, *item[1:], annotator.columns)
        require_readable(block.problems)
        return annotator.annotate(block)

    summary = annotator.empty_summary()
    with write_bytes(output) as stream, progress.task("Annotating rules") as advance:
        for data, part in parallel.map_processes(work, all_blocks(), job.jobs):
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


def _source_sample(lines: bytes, layout: Layout) -> list[str]:
    return Block(lines, layout, "").native.side_texts()


def _additions(job: _Job, sentences: Sequence[Sentence]) -> list[Addition] | None:
    if not (features := [*filter(adds_rules, job.features)]):
        return None
    store = temporary_store(partial(store_sentences, job.system, jobs=job.jobs), job.input)
    source: RuleSource | None = partial(filter_from, job.system) if job.system.tables else None
    if source is None and job.corpus is not None and "EgivenFCoherent" in store.table.features:
        source = job.corpus.extractor(job.jobs).write_store
    return find_new_rules(features, store, sentences, source, job.span_limit, job.jobs)


def _annotate_sentences(job: _Job, segments: Sequence[Segment], folder: Path, output: Path) -> Summary:
    system, layout, texts = job.system, layout_of(job.system), [segment.text for segment in segments]
    if not system.has_text:
        texts = [side for path in system.files[:3] for side in _source_sample(open_table(path)[1], layout)]
    annotator, ids = job.annotator(layout, texts), [segment.id for segment in segments]
    by_line = system.tables or layout.format.is_moses or len(set(ids)) < len(ids)  # as Moses counts
    numbers, summary = range(len(ids)) if by_line else ids, annotator.empty_summary()
    sentences = read_sentences(segments, annotator.spelling, job.tags) if system.has_text else None

    def rewrite(index: int, block: Block) -> tuple[bytes, tuple[int, Summary]]:
        text, part = annotator.annotate(block, sentences[index] if sentences else None)
        return text, (index, part)

    additions = _additions(job, sentences) if sentences else None

    def added_lines(index: int) -> tuple[bytes, tuple[int, Summary]]:
        assert additions and sentences
        block = Block(additions[index].text, layout, job.input)
        text, part = annotator.annotate(block, sentences[index], additions[index].values)
        return text, (index, part)

    label, marked = "Annotating sentences", [set[int]() for _ in segments]
    for index, part in rewrite_sentences(
        system,
        folder,
        numbers,
        rewrite,
        label,
        job.jobs,
        annotator.columns,
        added_lines if additions else None,
    ):
        summary.merge(part)
        marked[index] |= part.marked
    summary.sentences = len(segments)
    if sentences is not None:
        texts = list(map(marked_text, sentences, marked))
        segments = [replace(segment, text=text) for segment, text in zip(segments, texts, strict=True)]
        summary.input = write_input(segments, numbers, folder, output)
    return summary
