"""Extracting phrase tables and reordering tables from word-aligned text, scored as Moses's training does."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Annotated, Any

import numpy as np
from annotated_types import Ge, Interval

from mtfeat import _corpus, progress
from mtfeat.corpus.bitext import FIRST_WORD, read_bitext, unwritable_words, vocabulary
from mtfeat.corpus.rule_extractor import InputSentence
from mtfeat.corpus.settings import validate_fields
from mtfeat.corpus.sharding import ranges_of_size, word_shards
from mtfeat.errors import InputError
from mtfeat.parallel import job_count, map_threads
from mtfeat.rules.arrays import Indices
from mtfeat.rules.filtering import filter_tables
from mtfeat.rules.store import write_store
from mtfeat.rules.table import Layout, TableFormat, read_whole_table
from mtfeat.textio import StrPath, write_together

TABLE_LAYOUT = Layout(TableFormat.MOSES_PHRASE, columns=4)
REORDERING_LAYOUT = Layout(TableFormat.MOSES_PHRASE, columns=6)

_TARGET_COUNT_FILES = ("target-hashes.npy", "target-counts.npy")
_SENTENCES_PER_TASK = 1 << 12
_PAIRS_PER_TASK = 1 << 13
_ALL_TARGETS = (1 << 32) - 1
_STAGES = 4  # indexing words, extracting pairs, counting target phrases, and writing
# Words that Moses would take for factors, a field separator, a nonterminal or the end of a line.
_SYNTAX = re.compile(r".*[|\r].*|\[.*\]")


@dataclass(frozen=True)
class PhraseTableSettings:
    # The words on each side of a phrase pair.
    max_length: Annotated[int, Interval(ge=1, le=_corpus.MAX_SPAN)] = 7
    # The commonest translations that are kept for each source phrase; 0 keeps all.
    max_targets: Annotated[int, Ge(0)] = 0
    good_turing: bool = False

    def __post_init__(self) -> None:
        validate_fields(self, PhraseTableSettings)


class PhraseExtractor:
    """An index of one corpus, which extracts phrase pairs for any number of inputs, one after another."""

    def __init__(
        self,
        source: StrPath,
        target: StrPath,
        alignment: StrPath,
        settings: PhraseTableSettings,
        jobs: int | None = None,
    ) -> None:
        self._settings = settings
        self._jobs = job_count(jobs)
        bitext = read_bitext([source, target, alignment], settings.max_length, jobs)
        self.bitext = bitext
        self._pairs = _corpus.PhrasePairs(bitext.index, _corpus.concordance(bitext.source))
        self._lexicon = _corpus.lexicon(bitext.index)
        self._unwritable_sources = unwritable_words(bitext.source, _SYNTAX, source)
        self._unwritable_targets = unwritable_words(bitext.target, _SYNTAX, target)
        self._pair_cache = _corpus.PairCache()
        self._saved_target_counts: list[Indices] = []

    def save_target_counts(self, folder: Path) -> None:
        """Save the counts of all target phrases, for `expect_small_inputs`."""
        for name, array in zip(_TARGET_COUNT_FILES, self._pairs.target_counts(), strict=True):
            np.save(folder / name, array)

    def expect_small_inputs(self, folder: Path) -> None:
        """Cache common phrases' pairs, and use saved counts instead of a pass over the corpus each time."""
        self._saved_target_counts = [np.load(folder / name, mmap_mode="r") for name in _TARGET_COUNT_FILES]

    def write_store(self, stream: IO[bytes], segments: Sequence[InputSentence]) -> None:
        """Write a store of each segment's phrase pairs, with the reordering table for them all."""
        with tempfile.TemporaryDirectory() as folder:
            table_path = Path(folder, "phrases")
            reordering_path = Path(folder, "reordering")
            self.write_tables([segment.words for segment in segments], table_path, reordering_path)
            pieces = filter_tables([table_path], [segment.text for segment in segments], TABLE_LAYOUT)
            reordering, _ = read_whole_table(reordering_path, REORDERING_LAYOUT)
            write_store(stream, pieces, len(segments), TABLE_LAYOUT, reordering)

    def write_tables(self, sentences: Sequence[Sequence[str]], phrases: Path, reordering: Path) -> int:
        """Write the two tables for the sentences' phrases, and return the number of phrase pairs."""
        limit = min(self._settings.max_targets or _ALL_TARGETS, _ALL_TARGETS)
        table = _corpus.PhraseTable(
            self._pairs, self._lexicon, sentences, limit, self._unwritable_sources, self._unwritable_targets
        )
        if self._saved_target_counts:
            table.use(self._pair_cache)
        smoothing = self._counts_of_counts if self._settings.good_turing else None
        shards = word_shards(table.words(), self._jobs)
        with progress.task("Extracting phrase pairs", _STAGES) as advance:
            self._run_stage(table.prepare, shards, advance)
            self._run_stage(table.extract, shards, advance)
            pairs_by_source = table.gather()
            self._count_targets(table, advance)
            blocks = list(ranges_of_size(pairs_by_source, _PAIRS_PER_TASK))
            with write_together([phrases, reordering]) as streams:
                for texts in map_threads(lambda block: table.lines(*block, smoothing), blocks, self._jobs):
                    for stream, text in zip(streams, texts, strict=True):
                        stream.write(text)
                    advance(1 / len(blocks))
        return sum(pairs_by_source)

    def _run_stage(
        self, work: Callable[[Any], None], tasks: Sequence[Any], advance: progress.Advance
    ) -> None:
        for _ in map_threads(work, tasks, self._jobs):
            advance(1 / len(tasks))

    def _count_targets(self, table: _corpus.PhraseTable, advance: progress.Advance) -> None:
        """Give the table its target phrases' counts in the whole corpus, for p(source | target)."""
        if not self._saved_target_counts:
            starts = range(0, self.bitext.source.sentences, _SENTENCES_PER_TASK)
            self._run_stage(
                lambda start: table.count_targets(start, start + _SENTENCES_PER_TASK), starts, advance
            )
        elif not table.look_up_targets(*self._saved_target_counts):
            raise InputError("the saved counts are not those of this corpus. Export the system again.")

    @cached_property
    def _counts_of_counts(self) -> list[int]:
        """How many of the corpus's phrase pairs occur once, twice, and so on, for Good-Turing smoothing."""
        shards = word_shards(range(FIRST_WORD, len(vocabulary(self.bitext.source))), self._jobs)
        with progress.task("Counting all phrase pairs"):
            by_shard = list(map_threads(self._pairs.count_counts, shards, self._jobs))
        return [sum(counts) for counts in zip(*by_shard, strict=True)]
