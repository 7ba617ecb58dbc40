"""Extracting hierarchical grammars from word-aligned text, with cdec's features, limits and sampling."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO, Annotated, Any, Protocol

from annotated_types import Ge, Interval

from mtfeat import _corpus, progress
from mtfeat.corpus.bitext import read_bitext, unwritable_words
from mtfeat.corpus.settings import validate_fields
from mtfeat.corpus.sharding import ranges_of_size, word_shards
from mtfeat.parallel import job_count, map_threads
from mtfeat.rules.grammar_files import Piece
from mtfeat.rules.store import write_store
from mtfeat.rules.table import Layout
from mtfeat.textio import StrPath

logger = logging.getLogger(__name__)

MAX_SENTENCE_WORDS = 1000

# A batch's rules stay in memory until it is written; a larger batch shares more source sides.
_BATCH_WORDS = 20_000
_CACHED_OCCURRENCES = 40_000_000  # of 8 bytes each
_ALL_SAMPLES = (1 << 32) - 1
_MAX_NONTERMINALS = 2
# Words that a decoder would take for a field separator, a nonterminal or the end of a line.
_SOURCE_SYNTAX = re.compile(r"\|\|\||\[[^\[\],]+(?:,\d+)?\]|.*\r.*")
_TARGET_SYNTAX = re.compile(r"\|\|\||\[(?:[^\[\],]+,)?[1-9]\d?\]|.*\r.*")


class InputSentence(Protocol):
    """What an extractor reads of a decoder's input segment."""

    @property
    def id(self) -> int: ...
    @property
    def text(self) -> str: ...
    @property
    def words(self) -> list[str]: ...


@dataclass(frozen=True)
class ExtractionSettings:
    # The occurrences that are sampled for each source side; 0 takes all.
    samples: Annotated[int, Ge(0)] = 300
    # The words under a rule, on each side.
    max_span: Annotated[int, Interval(ge=1, le=_corpus.MAX_SPAN)] = 15
    # The words and nonterminals in a source side.
    max_symbols: Annotated[int, Interval(ge=1, le=_corpus.MAX_SPAN)] = 5
    phrase_only: bool = False

    def __post_init__(self) -> None:
        validate_fields(self, ExtractionSettings)

    @property
    def sample_limit(self) -> int:
        """`samples` as C++ takes it: a positive number of 32 bits."""
        return min(self.samples or _ALL_SAMPLES, _ALL_SAMPLES)


class Extractor:
    """An index of one corpus, which extracts grammars for any number of inputs, one after another."""

    def __init__(
        self,
        source: StrPath,
        target: StrPath,
        alignment: StrPath,
        settings: ExtractionSettings | None = None,
        jobs: int | None = None,
    ) -> None:
        self.settings = settings or ExtractionSettings()
        self._jobs = job_count(jobs)
        bitext = read_bitext([source, target, alignment], self.settings.max_span, jobs)
        self.bitext = bitext
        steps: list[Callable[[], Any]] = [
            lambda: _corpus.lexicon(bitext.index),
            lambda: _corpus.concordance(bitext.source),
            lambda: unwritable_words(bitext.source, _SOURCE_SYNTAX, source),
            lambda: unwritable_words(bitext.target, _TARGET_SYNTAX, target),
        ]
        lexicon, concordance, *unwritable = map_threads(lambda step: step(), steps, jobs)
        nonterminals = 0 if self.settings.phrase_only else _MAX_NONTERMINALS
        limits = _corpus.Limits(self.settings.sample_limit, self.settings.max_symbols, nonterminals)
        self._index = _corpus.RuleIndex(bitext.index, concordance, lexicon, limits, *unwritable)

    def expect_small_inputs(self) -> None:
        """Cache the occurrences of common phrases from one input to the next."""
        self._index.remember(_CACHED_OCCURRENCES)

    def write_store(self, stream: IO[bytes], segments: Sequence[InputSentence]) -> None:
        """Write a store of each segment's rules."""
        write_store(stream, self.grammars(segments), len(segments), Layout())

    def grammars(self, segments: Sequence[InputSentence]) -> Iterator[Piece]:
        """Yield each segment's rules. They depend on no other segment, so machines can share an input.

        A segment that is too long gets no rules, so that one such line does not stop a stream of them.
        """
        sentences = [segment.words for segment in segments]
        too_long = [index for index, words in enumerate(sentences) if len(words) > MAX_SENTENCE_WORDS]
        if too_long:
            logger.warning(
                "sentence %d: the sentence has over %d words, so its grammar is left empty (%d in all).",
                segments[too_long[0]].id + 1,
                MAX_SENTENCE_WORDS,
                len(too_long),
            )
        for index in too_long:
            sentences[index] = []

        sizes = [len(words) + 1 for words in sentences]  # a boundary follows each sentence
        with progress.task("Extracting grammars", sum(map(len, sentences))) as advance:
            for start, end in ranges_of_size(sizes, _BATCH_WORDS):
                for number, text in enumerate(self._extract_batch(sentences[start:end], advance), start):
                    yield Piece(number, text)

    def _extract_batch(self, sentences: Sequence[list[str]], advance: progress.Advance) -> Iterator[bytes]:
        """Index the sentences' words, extract the rules that start with each, and write the grammars."""
        batch = _corpus.InputBatch(self._index, sentences)
        shards = word_shards(batch.words(), self._jobs)
        stage_progress = sum(map(len, sentences)) / 3
        for stage in (self._index.prepare, batch.extract):
            for _ in map_threads(stage, shards, self._jobs):
                advance(stage_progress / len(shards))
        for text in map_threads(batch.grammar, range(len(sentences)), self._jobs):
            advance(stage_progress / len(sentences))
            yield text
