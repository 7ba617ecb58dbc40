"""Extracting hierarchical grammars from word-aligned text, with cdec's features, limits and sampling.

A rule is a *tight* phrase pair, whose four edge words are all aligned, with up to two smaller ones replaced
by nonterminals. It keeps at least one aligned word, and a nonterminal at its edge covers as few words as it
can. Samples are evenly spaced in suffix order, as in cdec. With an inner nonterminal the order of the
occurrences differs from cdec's, so the sample does too.
"""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO, Annotated, Protocol, TypeAlias

from annotated_types import Ge, Interval

from mtfeat import _corpus, progress
from mtfeat.config.segments import MAX_SENTENCE_WORDS
from mtfeat.corpus.field_validation import validate_fields
from mtfeat.corpus.index import CorpusIndex
from mtfeat.corpus.unwritable_words import unwritable_words
from mtfeat.corpus.work_splitting import ranges_of_size, word_groups
from mtfeat.parallel import map_threads
from mtfeat.rules.grammar_files import Piece
from mtfeat.rules.store import BuiltTable, refusing_overflow, write_built_store
from mtfeat.rules.table import Layout

logger = logging.getLogger(__name__)

Encode: TypeAlias = Callable[[memoryview], bytes]

# A batch's rules stay in memory until it is written; a larger batch shares more source sides.
_BATCH_WORDS = 20_000
_PIECE_SIDES = 100  # the text of so many source sides' rules stays in the processor's cache
_ALL_SAMPLES = (1 << 32) - 1  # the largest limit that C++ takes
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
    """Extracts grammars from one corpus for any number of inputs, one after another."""

    def __init__(
        self, index: CorpusIndex, settings: ExtractionSettings, *, is_exported: bool = False
    ) -> None:
        """`is_exported` silences the warnings about the corpus, which the system's experiment has given."""
        assert index.max_span == settings.max_span
        index.load("lexicon", "source_codes", "source_suffixes")
        self._bitext = index.bitext
        self._jobs = index.jobs
        self.rules_yielded = 0  # by all calls of `grammars` so far
        source_path = None if is_exported else index.paths[0]
        target_path = None if is_exported else index.paths[1]
        nonterminals = 0 if settings.phrase_only else _MAX_NONTERMINALS
        self._index = _corpus.RuleIndex(
            index.bitext,
            index.source_suffixes,
            index.source_codes,
            index.lexicon,
            _corpus.Limits(settings.sample_limit, settings.max_symbols, nonterminals),
            unwritable_words(index.bitext.source, _SOURCE_SYNTAX, source_path),
            unwritable_words(index.bitext.target, _TARGET_SYNTAX, target_path),
        )

    def write_store(self, stream: IO[bytes], segments: Sequence[InputSentence]) -> None:
        """Write a store of each segment's rules. They are those that reading `grammars` would give."""
        store = _corpus.GrammarStore(self._bitext)
        runs = []
        with refusing_overflow():
            for batch in self._batches(segments):
                runs += store.add(batch, self._jobs)
        write_built_store(stream, BuiltTable(store, Layout()), runs)

    def grammars(self, segments: Sequence[InputSentence], encode: Encode = bytes) -> Iterator[Piece]:
        """Yield each segment's rules, in one piece or more.

        They depend on no other segment, so machines can share an input. `encode` makes a piece's bytes
        from a view of its text, which lasts only for that call.
        """
        writer = _corpus.GrammarWriter(self._bitext)
        first = 0
        for batch in self._batches(segments):
            self.rules_yielded += batch.count_rules()
            yield from self._pieces(writer, batch, first, encode)
            first += batch.sentences

    def _pieces(
        self, writer: _corpus.GrammarWriter, batch: _corpus.InputBatch, first: int, encode: Encode
    ) -> Iterator[Piece]:
        """Write a batch's rules as text. `first` is the number of its first sentence in the whole input."""

        def write(start: tuple[int, int]) -> Piece:
            sentence, side = start
            return Piece(first + sentence, writer.write(batch, sentence, side, side + _PIECE_SIDES, encode))

        starts = []
        for sentence in range(batch.sentences):
            sides = max(batch.count_sides(sentence), 1)  # an empty grammar gets a piece too
            starts += [(sentence, side) for side in range(0, sides, _PIECE_SIDES)]
        return map_threads(write, starts, self._jobs)

    def _batches(self, segments: Sequence[InputSentence]) -> Iterator[_corpus.InputBatch]:
        """Extract the rules of consecutive runs of segments."""
        sentences = _words_within_limit(segments)
        sizes = [len(words) + 1 for words in sentences]  # a boundary follows each sentence
        with progress.task("Extracting grammars", sum(sizes)) as advance:
            for start, end in ranges_of_size(sizes, _BATCH_WORDS):
                batch = _corpus.InputBatch(self._index, sentences[start:end])
                groups = word_groups(batch.words(), self._jobs)
                for _ in map_threads(batch.extract, groups, self._jobs):
                    advance(sum(sizes[start:end]) / len(groups))
                yield batch


def _words_within_limit(segments: Sequence[InputSentence]) -> list[list[str]]:
    """List each segment's words. One that is too long gets none, so that it does not stop a stream."""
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
    return sentences
