"""`annotate`: a system's rules written as text, with the features' values added to each line."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mtfeat import parallel, progress, saved
from mtfeat.annotation.annotator import Annotator
from mtfeat.annotation.checks import check_rule_features
from mtfeat.annotation.feature import Feature
from mtfeat.annotation.learned import with_corpus_cached
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.annotation.summary import Summary
from mtfeat.backends.base import DecoderSettings
from mtfeat.cache import Cache, temporary_cache
from mtfeat.config.grammar_folders import layout_of, rewrite_sentences
from mtfeat.config.rule_files import FOLDER_FORMAT, FOLDER_KIND, RuleFiles, find_rules
from mtfeat.config.segments import Segment, has_marks, write_input
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.errors import InputError
from mtfeat.rules.applications import marked_text
from mtfeat.rules.score_names import record_score_names, recorded_score_names
from mtfeat.rules.table import Block, Layout, open_table, require_readable
from mtfeat.system.rule_sources import Extraction, given_rules
from mtfeat.system.shard import Shard, read_tags
from mtfeat.system.system import System
from mtfeat.system.text_pipeline import TextPipeline
from mtfeat.text.labels import Labels, given_labels
from mtfeat.text.sentences import is_structured_set, read_sentence_file
from mtfeat.text.source_text import SourceText
from mtfeat.textio import StrPath, is_stream, read_blocks, refuse_overwrite, write_bytes

_SAMPLED_GRAMMARS = 3  # where there is no source text, their rules show whether it is split into subwords


def annotate(
    input: StrPath,
    output: StrPath,
    features: Sequence[Feature],
    *,
    source: StrPath | None = None,
    tags: StrPath | None = None,
    docs: Labels = None,
    labels: Labels = None,
    jobs: int | None = None,
    sparse: bool = False,
    subwords: str = "auto",
    table: str | None = None,
    max_span: int | None = None,
    corpus: TrainingCorpus | None = None,
) -> Summary:
    """Add the features' values to every rule, in one pass.

    `input` is a file of <seg> lines, a folder of grammar.N[.gz], a table, a moses.ini or a cdec.ini.
    Given the `source` text, a table is first filtered for each sentence; with no features, that is all.
    Per-sentence `output` is a folder of grammar.N.gz and input.sgm. For an ini, the output folder gets one
    that names the new rules. A lone table without source text gives a file.

    `tags` is the source text as word#TAG tokens. `docs` and `labels` give each sentence's document and
    label, as a file or a list. `sparse` writes Moses's sparse features, not dense
    columns. `subwords` is auto, none, sentencepiece or bpe. `table` names a table of the moses.ini.
    Span-specific values are written for spans of up to `max_span` words: by default the ini's limit, or any.
    `corpus` goes to the features that need it.

    Removing what was added gives back the input byte for byte, except that a BOM, CRs and blank lines are
    dropped, a final newline is added, and a short line gains the ||| that its new field needs. The output can
    be annotated again with features of other names.
    """
    files = find_rules(input, source, table)
    corpus_files = () if corpus is None else (*corpus.paths, *corpus.side_paths)
    side_files = [each for each in (docs, labels) if isinstance(each, str | os.PathLike)]
    refuse_overwrite(
        output, [input, source, tags, *side_files, *files.files, *files.other_files, *corpus_files]
    )
    specs = [FeatureSpec.of(feature) for feature in features]
    for spec in specs:
        if spec.has_history:
            raise InputError(
                f"{spec.name} sees the target history, so its values cannot be written into rules. "
                "Name it in an experiment's [sets]."
            )
    check_rule_features(specs, files.added, input)
    _check_source_text(input, files, specs, {"tags": tags, "documents": docs, "labels": labels})
    if docs is None and source is not None and not is_stream(source) and is_structured_set(source):
        docs = read_sentence_file(source, "source").documents  # as in an experiment
    lines = [segment.text for segment in files.segments or ()]
    text = SourceText(lines, None, given_labels(docs, "document"), given_labels(labels, "label"))
    text.require_side_data(source or input, has_ended=True)
    with temporary_cache() as cache:
        extraction = None
        if corpus is not None:
            specs = [with_corpus_cached(spec, corpus, cache) for spec in specs]
            extraction = Extraction(corpus.index, corpus.settings)
        system = System(
            given_rules(files, extraction),
            files.config,
            specs,
            text=TextPipeline(subwords=subwords),
            decoder_settings=DecoderSettings(jobs=jobs),
            max_span=max_span,
        )
        system.start(specs, has_sentences=files.has_text, has_tags=tags is not None)
        writer = _Writer(system, files, input, tags, text, sparse, cache)
        if files.segments is None and files.config is None:
            summary = writer.write_lone_table(output)
        else:
            summary = writer.write_folder(Path(output).absolute())
    summary.warn()
    summary.warn_of_constants()
    return summary


def _check_source_text(
    input: StrPath, files: RuleFiles, features: Sequence[FeatureSpec], side_data: Mapping[str, Labels]
) -> None:
    if features and has_marks(files.segments or ()):
        message = "has span-specific features, and so marked words. Annotate the originals with all features."
        raise InputError(message, input)
    if files.has_text:
        return
    for kind, given in side_data.items():
        if given is not None:
            raise InputError(f"there are {kind}, but no source text for them. Give --source too.", input)
    for spec in features:
        if spec.adds_rules:
            raise InputError(f"{spec.name} adds rules for each sentence. Give --source.", input)
        if spec.is_span_specific:
            raise InputError(
                f"{spec.name} is span-specific, and needs the source text. Give --source.", input
            )


@dataclass(frozen=True)
class _Writer:
    """Streams the rules' own lines through the features, so that all else on a line stays as it was."""

    system: System
    files: RuleFiles
    input: StrPath
    tags: StrPath | None
    text: SourceText
    sparse: bool
    cache: Cache

    def write_lone_table(self, output: StrPath) -> Summary:
        """Annotate a table that has neither a config nor source text, and so gives a single file."""
        layout, summary = self._write_table(output)
        if layout.format.is_moses and not self.sparse:  # such a table cannot name its own columns
            unnamed = [f"PhraseModel_{index}" for index in range(layout.columns)]
            dense = [*(recorded_score_names(self.input).dense or unnamed), *self.system.columns]
            record_score_names(output, self._added_columns(summary), dense, self._record(summary))
        return summary

    def write_folder(self, output: Path) -> Summary:
        files = self.files
        with saved.new_folder(output, FOLDER_KIND) as folder:
            if files.segments is None:
                _, summary = self._write_table(folder / files.table_name)
            else:
                summary = self._write_grammars(files.segments, folder, output)
            undeclared = [name for feature in summary.features for name in feature.sparse_columns]
            record = {**self._record(summary), "columns": self._added_columns(summary)}
            record |= files.write_config(folder, output, self.system.columns, undeclared, sparse=self.sparse)
            summary.config = output / files.config.file_name if files.config else None
            saved.write_manifest(folder, FOLDER_KIND, FOLDER_FORMAT, record)
        return summary

    def _annotator(self, layout: Layout, sample: Sequence[str]) -> Annotator:
        # A table on standard input can be read only once, so the source is told the layout that was seen.
        system = replace(self.system, source=given_rules(replace(self.files, layout=layout)))
        return Annotator(system.features, layout, system.spelling(sample), system.span_limit, self.sparse)

    def _write_table(self, output: StrPath) -> tuple[Layout, Summary]:
        """Annotate a table of any size: workers take its blocks, and this process writes them in order."""
        first, *others = self.files.tables
        detected, head, first_blocks = open_table(first)
        if head.lstrip().startswith(b"<seg "):
            raise InputError("only a table can be piped in. Give the <seg> lines as a file.", first)
        layout = self.files.layout or detected or Layout()
        annotator = self._annotator(layout, _source_sides(head, layout))

        def blocks() -> Iterator[tuple[bytes, StrPath, int]]:
            for line, data in first_blocks:
                yield data, first, line
            for path in others:
                for line, data in read_blocks(path):
                    yield data, path, line

        def annotate_block(item: tuple[bytes, StrPath, int]) -> tuple[bytes, Summary]:
            data, path, line = item
            block = Block(data, layout, path, line, annotator.columns)
            require_readable(block.problems)
            return annotator.annotate(block)

        summary = annotator.empty_summary()
        with write_bytes(output) as stream, progress.task("Annotating rules") as advance:
            for text, part in parallel.map_processes(annotate_block, blocks(), self.system.jobs):
                stream.write(text)
                summary.merge(part)
                advance(part.rules)
        return layout, summary

    def _write_grammars(self, segments: Sequence[Segment], folder: Path, output: Path) -> Summary:
        """Write each sentence's grammar, and the <seg> lines that name them, into `folder`."""
        files = self.files
        layout = layout_of(files)
        tags = None if self.tags is None else read_tags(self.tags, len(segments))
        rules = self.system.rules(Shard.of(segments, tags, self.text, range(len(segments))), self.cache)
        sentences = rules.sentences if files.has_text else None
        adds_rules = any(spec.adds_rules for spec in self.system.features)
        additions = rules.new_rules() if adds_rules and segments else []
        annotator = self._annotator(layout, self._source_sample(segments, layout))

        def annotate_block(index: int, block: Block) -> tuple[bytes, tuple[int, Summary]]:
            text, part = annotator.annotate(block, sentences[index] if sentences else None)
            return text, (index, part)

        def annotate_new_rules(index: int) -> tuple[bytes, tuple[int, Summary]]:
            block = Block(additions[index].text, layout, self.input)
            text, part = annotator.annotate(block, rules.sentences[index], additions[index].values)
            return text, (index, part)

        numbers = self._grammar_numbers(segments, layout)
        summary = annotator.empty_summary()
        summary.sentences = len(segments)
        marked: list[set[int]] = [set() for _ in segments]
        parts = rewrite_sentences(
            files,
            folder,
            numbers,
            annotate_block,
            "Annotating sentences",
            self.system.jobs,
            taken=annotator.columns,
            append=annotate_new_rules if additions else None,
        )
        for index, part in parts:
            summary.merge(part)
            marked[index] |= part.marked
        if sentences is not None:
            texts = map(marked_text, sentences, marked)
            segments = [replace(segment, text=text) for segment, text in zip(segments, texts, strict=True)]
            summary.input = write_input(segments, numbers, folder, output)
        return summary

    def _source_sample(self, segments: Sequence[Segment], layout: Layout) -> list[str]:
        """Return some source text, from which to tell whether it is split into subwords."""
        if self.files.has_text:
            return [segment.text for segment in segments]
        sides = []
        for path in self.files.files[:_SAMPLED_GRAMMARS]:
            _, head, _ = open_table(path)
            sides += _source_sides(head, layout)
        return sides

    def _grammar_numbers(self, segments: Sequence[Segment], layout: Layout) -> Sequence[int]:
        """Choose the N of each grammar.N.gz: the sentence's id for cdec's grammars, else its line from 0."""
        ids = [segment.id for segment in segments]
        by_line = self.files.tables or layout.format.is_moses or len(set(ids)) < len(ids)
        return range(len(ids)) if by_line else ids

    def _added_columns(self, summary: Summary) -> list[str]:
        return [*self.files.added, *itertools.chain.from_iterable(summary.columns)]

    def _record(self, summary: Summary) -> dict[str, Any]:
        """Describe what was written, and with which settings."""
        record = summary.as_json()
        for entry, spec in zip(record["features"], self.system.features, strict=True):
            entry["settings"] = spec.settings_as_json()
        options = {"sparse": self.sparse, "subwords": self.system.text.subwords}
        return {"input": os.fspath(self.input), **options, **record}


def _source_sides(lines: bytes, layout: Layout) -> list[str]:
    return Block(lines, layout, "").native.side_texts()
