"""Extracting phrase tables and reordering tables from word-aligned text, scored as Moses's training does.

A phrase pair's scores are p(f|e), lex(f|e), p(e|f) and lex(e|f). Its commonest alignment follows, and then
the counts of e, f and the pair. The reordering table has monotone, swap and discontinuous towards the
previous phrase, and then towards the next.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import IO, Annotated, Any, TypeVar

import numpy as np
from annotated_types import Ge, Interval

from mtfeat import _corpus, progress
from mtfeat.corpus.bitext import FIRST_WORD
from mtfeat.corpus.field_validation import validate_fields
from mtfeat.corpus.index import CorpusIndex
from mtfeat.corpus.rule_extractor import InputSentence
from mtfeat.corpus.unwritable_words import unwritable_words
from mtfeat.corpus.work_splitting import ranges_of_size, word_groups
from mtfeat.errors import InputError
from mtfeat.parallel import map_threads
from mtfeat.rules.arrays import Indices
from mtfeat.rules.store import BuiltTable, refusing_overflow, write_built_store
from mtfeat.rules.table import Layout, TableFormat
from mtfeat.text.spelling import Spelling
from mtfeat.textio import write_together

Result = TypeVar("Result")

TABLE_LAYOUT = Layout(TableFormat.MOSES_PHRASE, columns=4)
REORDERING_LAYOUT = Layout(TableFormat.MOSES_PHRASE, columns=6)

_TARGET_COUNT_FILES = ("target-hashes.npy", "target-counts.npy")
_SMOOTHING_FILE = "counts-of-counts.npy"
_SENTENCES_PER_TASK = 1 << 12
_PAIRS_PER_TASK = 1 << 13
_ALL_TARGETS = (1 << 32) - 1  # the largest limit that C++ takes
# The phrases of so many target words take about 400 MB while they are sorted.
_WORDS_PER_COUNTING_PASS = 4_000_000
_STAGES = 3  # extracting pairs, counting target phrases, and scoring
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
    """Extracts phrase pairs from one corpus for any number of inputs, one after another."""

    def __init__(
        self, index: CorpusIndex, settings: PhraseTableSettings, saved_counts: Path | None = None
    ) -> None:
        """`saved_counts` is an exported system's folder that `save_counts` wrote to.

        Such a system gets a few sentences at a time. So it looks up the target phrases' counts instead of
        passing over the corpus, and keeps the pairs of common source phrases.
        """
        index.load("lexicon", "source_suffixes")
        self._settings = settings
        self._jobs = index.jobs
        self._bitext = index.bitext
        self._suffixes = index.source_suffixes
        self._pairs = _corpus.PhrasePairs(index.bitext, settings.max_length)
        source_path = None if saved_counts else index.paths[0]  # without a path, flaws are not reported again
        target_path = None if saved_counts else index.paths[1]
        self._index = _corpus.PhraseTableIndex(
            self._pairs,
            index.source_suffixes,
            index.lexicon,
            min(settings.max_targets or _ALL_TARGETS, _ALL_TARGETS),
            unwritable_words(index.bitext.source, _SYNTAX, source_path),
            unwritable_words(index.bitext.target, _SYNTAX, target_path),
        )
        self._saved_counts = saved_counts
        self._pair_cache = _corpus.PairCache() if saved_counts else None

    def save_counts(self, folder: Path) -> None:
        """Save all that scoring needs to know of the whole corpus."""
        passes = len(self._bitext.target.ids()) // _WORDS_PER_COUNTING_PASS + 1

        def count_part(number: int) -> tuple[Indices, Indices]:
            return self._pairs.count_all_targets(number, passes)

        parts = []
        with progress.task("Counting the target phrases", passes) as advance:
            for part in map_threads(count_part, range(passes), self._jobs):
                parts.append(part)
                advance(1)
        for name, arrays in zip(_TARGET_COUNT_FILES, zip(*parts, strict=True), strict=True):
            np.save(folder / name, np.concatenate(arrays))
        if self._smoothing is not None:
            np.save(folder / _SMOOTHING_FILE, self._smoothing)

    def write_store(self, stream: IO[bytes], segments: Sequence[InputSentence]) -> None:
        """Write a store of each segment's phrase pairs, with the reordering table for them all.

        The values are those that reading the text of `write_tables` would give.
        """

        def as_decoded(scored: _corpus.ScoredPairs) -> _corpus.ScoredPairs:
            scored.take_logarithms()
            return scored

        sentences = [Spelling(factor=0).match_keys(segment.words) for segment in segments]
        with progress.task("Extracting phrase pairs", _STAGES) as advance, refusing_overflow():
            table, sizes = self._extract(sentences, advance)
            store = _corpus.PhraseStore(table)
            for scored in self._score(table, sizes, as_decoded, advance):
                store.add(scored)
        phrases = BuiltTable(store.phrases, TABLE_LAYOUT)
        write_built_store(stream, phrases, store.runs(), BuiltTable(store.reordering, REORDERING_LAYOUT))

    def write_tables(self, sentences: Sequence[Sequence[str]], phrases: Path, reordering: Path) -> int:
        """Write the two tables for the sentences' phrases, and return the number of phrase pairs."""
        with progress.task("Extracting phrase pairs", _STAGES) as advance:
            table, sizes = self._extract(sentences, advance)
            with write_together([phrases, reordering]) as streams:
                for texts in self._score(table, sizes, _corpus.ScoredPairs.lines, advance):
                    for stream, text in zip(streams, texts, strict=True):
                        stream.write(text)
        return sum(sizes)

    def _extract(
        self, sentences: Sequence[Sequence[str]], advance: progress.Advance
    ) -> tuple[_corpus.PhraseTable, list[int]]:
        """Count the pairs of the sentences' phrases. Return them, and how many each source phrase has."""
        table = _corpus.PhraseTable(self._index, sentences, self._pair_cache)
        list(self._stage(table.extract, word_groups(table.words(), self._jobs), advance))
        sizes = table.gather()
        if self._saved_counts is None:
            starts = range(0, self._bitext.source.sentences, _SENTENCES_PER_TASK)

            def count_targets(start: int) -> None:
                table.count_targets(start, start + _SENTENCES_PER_TASK)

            list(self._stage(count_targets, starts, advance))
        elif not table.look_up_targets(*self._target_counts):
            raise InputError("the saved counts are not those of this corpus. Export the system again.")
        return table, sizes

    def _score(
        self,
        table: _corpus.PhraseTable,
        sizes: Sequence[int],
        finish: Callable[[_corpus.ScoredPairs], Result],
        advance: progress.Advance,
    ) -> Iterator[Result]:
        """Score the pairs in blocks, and yield what `finish` makes of each, in the table's order."""
        smoothing = self._smoothing
        blocks = list(ranges_of_size(sizes, _PAIRS_PER_TASK))

        def score_block(block: tuple[int, int]) -> Result:
            start, end = block
            return finish(table.score(start, end, smoothing))

        return self._stage(score_block, blocks, advance)

    def _stage(
        self, work: Callable[[Any], Result], tasks: Sequence[Any], advance: progress.Advance
    ) -> Iterator[Result]:
        """Run one of the `_STAGES` in threads, and report its progress."""
        for result in map_threads(work, tasks, self._jobs):
            advance(1 / len(tasks))
            yield result

    @cached_property
    def _target_counts(self) -> list[Indices]:
        assert self._saved_counts is not None
        return [np.load(self._saved_counts / name, mmap_mode="r") for name in _TARGET_COUNT_FILES]

    @cached_property
    def _smoothing(self) -> list[int] | None:
        """How many of the corpus's phrase pairs occur once, twice, and so on, if they are smoothed."""
        if not self._settings.good_turing:
            return None
        if self._saved_counts is not None and (self._saved_counts / _SMOOTHING_FILE).exists():
            return np.load(self._saved_counts / _SMOOTHING_FILE).tolist()
        groups = word_groups(range(FIRST_WORD, self._bitext.source.vocabulary_size), self._jobs)
        count_group = partial(self._pairs.count_counts, self._suffixes)
        with progress.task("Counting all phrase pairs"):
            by_group = list(map_threads(count_group, groups, self._jobs))
        return [sum(counts) for counts in zip(*by_group, strict=True)]
