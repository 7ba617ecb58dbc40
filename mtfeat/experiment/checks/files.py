"""Checking that an experiment's files exist, and that parallel ones have the same sentences."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from mtfeat.cache import find_nested
from mtfeat.config.segments import read_segments, refuse_overlong, refuse_references
from mtfeat.corpus.alignment_text import count_alignment_lines
from mtfeat.corpus.memory_needs import INDEXING
from mtfeat.errors import InputError
from mtfeat.experiment.experiment_file import ExperimentFile
from mtfeat.experiment.plan import Plan
from mtfeat.experiment.settings import SentencesSection
from mtfeat.parallel import map_threads
from mtfeat.significance.inputs import read_documents, read_labels
from mtfeat.text.labels import read_label_file
from mtfeat.text.sentences import parallel_sentences, read_sentence_file
from mtfeat.text.tagging import iter_tagged
from mtfeat.textio import StrPath, is_test_set, require_equal_lengths, require_file, split_column


def check_files(file: ExperimentFile) -> None:
    experiment = file.parse()
    for path, keys in find_nested(Path, experiment):
        if not exists(path):
            message = f"{path} does not exist. Paths start from the folder of the experiment file."
            raise file.error(message, *keys)
        if keys[-1] != "folder":
            require_file(path)
    for section in experiment.sentence_sets.values():
        _check_sentence_set(section)


def exists(name: Path) -> bool:
    """Tell whether a name stands for a file, a folder, a file's column or a test set."""
    return Path(split_column(name).file).exists() or is_test_set(name)


def _check_sentence_set(files: SentencesSection) -> None:
    source = read_sentence_file(files.source, "source")
    segments = read_segments(files.source)
    refuse_references(segments, files.source, "Give the source side alone, and the references apart.")
    if not any(segment.text for segment in segments):
        raise InputError("has no sentences. Give the source text, a sentence a line.", files.source)
    for line, segment in enumerate(segments, 1):
        refuse_overlong(segment, files.source, line)
    references = [read_sentence_file(path, "reference") for path in files.references]
    counts: list[tuple[StrPath, int]] = [(files.source, len(segments))]
    counts += [(reference.path, len(reference.lines)) for reference in references]
    if files.tags is not None:
        counts.append((files.tags, sum(1 for _ in iter_tagged(files.tags))))
    require_equal_lengths(counts)
    # Files in WMT's markup have ids of documents and segments, which must come in the same order.
    first = source if source.ids else references[0]
    for reference in references:
        if reference.in_order_of(first).ids != reference.ids:
            message = f"has its documents in another order than {first.path}. Put both in one order."
            raise InputError(message, reference.path)
    # Reading these checks them against the sentences.
    if files.docs is not None:
        read_documents(files.docs, first)
    if files.labels is not None:
        read_labels(files.labels, first, "label")


def check_training_text(plan: Plan) -> None:
    """Require that the training text's files have equal numbers of lines, and that it fits in memory.

    Counting takes seconds, so it is skipped if an earlier step has read the same text.
    """
    train = plan.experiment.train
    if train is None or (train.labels is None and plan.cache.has_read(plan.texts.train_lines)):
        return
    paths = [train.source, train.target]
    sides = parallel_sentences(paths, plan.texts.languages)
    source, target = map_threads(_measure, sides, plan.context.jobs)
    counts = [(train.source, source.lines), (train.target, target.lines)]
    if train.labels is not None:
        counts.append((train.labels, len(read_label_file(train.labels, "label").lines)))
    if train.alignment is not None:
        counts.append((train.alignment, count_alignment_lines(train.alignment, source.lines)))
    require_equal_lengths(counts)
    if any(step.kind == "index" and not step.done for step in plan.cache.steps.values()):
        INDEXING.require(source.lines, source.words + target.words)


class _Size(NamedTuple):
    lines: int
    words: int


def _measure(sentences: Iterable[str]) -> _Size:
    lines = 0
    words = 0
    for sentence in sentences:
        lines += 1
        words += sentence.count(" ") + 1
    return _Size(lines, words)
