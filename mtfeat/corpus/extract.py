"""Per-sentence hierarchical grammars from word-aligned text, with cdec's features, limits and sampling."""

from __future__ import annotations

import itertools
import logging
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO, Any

from mtfeat import _corpus, progress, saved
from mtfeat.config.segments import Segment, read_segments
from mtfeat.config.sentence_rules import write_input
from mtfeat.corpus.bitext import read_bitext, unwritable_words, warn_if_foreign
from mtfeat.errors import InputError
from mtfeat.parallel import job_count, map_threads
from mtfeat.rules.grammar_files import Piece, write_grammars
from mtfeat.rules.store import write_store
from mtfeat.rules.table import Layout
from mtfeat.text.line_warnings import FlawedLines
from mtfeat.text.parallel_files import check_paths
from mtfeat.textio import StrPath

logger = logging.getLogger(__name__)

KIND = "grammar folder"
FORMAT = 1
MAX_SENTENCE_WORDS = 1000

# A batch's rules stay in memory until it is written; a larger batch shares more source sides.
_BATCH_WORDS = 20_000
_KEPT_OCCURRENCES = 40_000_000  # of 8 bytes
_SHARDS_PER_JOB = 16
_ALL_SAMPLES = (1 << 32) - 1
_TOO_LONG = f"the sentence has over {MAX_SENTENCE_WORDS} words, so its grammar is left empty"
_TRAILER = re.compile(r"(?:^| )\|\|\|(?: |$)")
# Words that a decoder would take for a field separator or a non-terminal.
_SOURCE_SYNTAX = re.compile(r"\|\|\||\[[^\[\],]+(?:,\d+)?\]|.*\r.*")
_TARGET_SYNTAX = re.compile(r"\|\|\||\[(?:[^\[\],]+,)?[1-9]\d?\]|.*\r.*")


@dataclass(frozen=True)
class ExtractionSettings:
    samples: int = 300  # occurrences looked at for each source side; 0 takes all
    max_span: int = 15  # words under a rule, on each side
    max_symbols: int = 5  # words and non-terminals in a source side
    phrase_only: bool = False

    def __post_init__(self) -> None:
        if self.samples < 0:
            raise InputError(f"the number of samples is {self.samples}. Give 1 or more, or 0 for all.")
        for name, value in (("span", self.max_span), ("symbol", self.max_symbols)):
            if not 1 <= value <= _corpus.MAX_SPAN:
                raise InputError(f"the {name} limit is {value}. Give 1 to {_corpus.MAX_SPAN}.")

    @property
    def sample_limit(self) -> int:
        return min(self.samples or _ALL_SAMPLES, _ALL_SAMPLES)


@dataclass(frozen=True)
class ExtractionSummary:
    input: Path  # the <seg> lines to give to a decoder
    sentences: int
    rules: int


class Extractor:
    """An index of one corpus, for any number of inputs, one after another."""

    def __init__(
        self,
        source: StrPath,
        target: StrPath,
        alignment: StrPath,
        settings: ExtractionSettings | None = None,
        jobs: int | None = None,
    ) -> None:
        self.settings = settings = settings or ExtractionSettings()
        self._corpus = {"source": source, "target": target, "alignment": alignment}
        self._jobs = job_count(jobs)
        bitext = read_bitext([source, target, alignment], settings.max_span, jobs)
        steps: list[Callable[[], Any]] = [
            lambda: _corpus.lexicon(bitext.index),
            lambda: _corpus.concordance(bitext.source),
            lambda: unwritable_words(bitext.source, _SOURCE_SYNTAX, source),
            lambda: unwritable_words(bitext.target, _TARGET_SYNTAX, target),
        ]
        lexicon, concordance, *unwritable = map_threads(lambda step: step(), steps, jobs)
        limits = _corpus.Limits(settings.sample_limit, settings.max_symbols, 0 if settings.phrase_only else 2)
        self._native = _corpus.RuleIndex(bitext.index, concordance, lexicon, limits, *unwritable)
        self._source = bitext.source

    def expect_small_inputs(self) -> None:
        """Keep the places of common phrases from one input to the next."""
        self._native.remember(_KEPT_OCCURRENCES)

    def grammars(self, segments: Sequence[Segment]) -> Iterator[Piece]:
        """Each segment's rules. They depend on no other segment, so machines can share an input."""
        if long := [segment.id + 1 for segment in segments if len(segment.words) > MAX_SENTENCE_WORDS]:
            logger.warning("sentence %d: %s (%d in all).", long[0], _TOO_LONG, len(long))
        return self._pieces(segments)

    def write_store(self, stream: IO[bytes], segments: Sequence[Segment]) -> None:
        write_store(stream, self.grammars(segments), len(segments), Layout())

    def _pieces(self, segments: Sequence[Segment]) -> Iterator[Piece]:
        with progress.task("Extracting grammars", sum(len(s.words) for s in segments)) as advance:
            texts = (text for batch in _batches(segments) for text in self._extract_batch(batch, advance))
            yield from itertools.starmap(Piece, enumerate(texts))

    def _write_folder(self, segments: list[Segment], input: StrPath, output: StrPath) -> ExtractionSummary:
        warn_if_foreign(self._source, self._corpus["source"], [s.words for s in segments], input)
        final = Path(output).resolve()
        with saved.new_folder(output, KIND) as folder:
            rules = write_grammars(folder, self._pieces(segments), self._jobs)
            listed = write_input(segments, range(len(segments)), folder, final)
            content = {
                "corpus": {role: str(path) for role, path in self._corpus.items()},
                "settings": asdict(self.settings),
                "sentences": len(segments),
                "rules": rules,
            }
            saved.write_manifest(folder, KIND, FORMAT, content)
        return ExtractionSummary(listed, len(segments), rules)

    def _extract_batch(self, segments: Sequence[Segment], advance: progress.Advance) -> Iterator[bytes]:
        sentences = [s.words if len(s.words) <= MAX_SENTENCE_WORDS else [] for s in segments]
        batch = _corpus.InputBatch(self._native, sentences)
        words = batch.words()
        count = _SHARDS_PER_JOB * self._jobs
        shards = [words[index::count] for index in range(count)]
        share = sum(len(s.words) for s in segments) / 3

        for work in (self._native.prepare, batch.extract):
            for _ in map_threads(work, shards, self._jobs):
                advance(share / len(shards))
        for text in map_threads(batch.grammar, range(len(segments)), self._jobs):
            advance(share / len(segments))
            yield text


def extract_grammars(
    source: StrPath,
    target: StrPath,
    alignment: StrPath,
    pairs: Sequence[tuple[StrPath, StrPath]],
    settings: ExtractionSettings | None = None,
    jobs: int | None = None,
) -> list[ExtractionSummary]:
    """Index the corpus once, and write a grammar folder for each (input, output)."""
    check_paths([source, target, alignment, *(input for input, _ in pairs)], [output for _, output in pairs])
    for _, output in pairs:
        saved.require_replaceable(output, KIND)
    inputs = [read_input(input) for input, _ in pairs]
    extractor = Extractor(source, target, alignment, settings, jobs)
    return [extractor._write_folder(segments, *pair) for segments, pair in zip(inputs, pairs, strict=True)]


def read_input(path: StrPath) -> list[Segment]:
    """The sentences, numbered from 0. A `||| reference` after a sentence is carried over, as in cdec."""
    segments = []
    long = FlawedLines(_TOO_LONG)
    for index, segment in enumerate(read_segments(path)):
        text, trailer = segment.text, segment.trailer
        if match := _TRAILER.search(text):
            text, trailer = text[: match.start()], f" {text[match.start() :].lstrip()}{trailer}"
        if "</seg>" in text:
            raise InputError("'</seg>' cannot be a word. Escape the text: mtfeat prepare", path, index + 1)
        segments.append(Segment(index, text, trailer=trailer))
        if len(segments[-1].words) > MAX_SENTENCE_WORDS:
            long.add(path, index + 1)
    if not segments:
        raise InputError("is empty. Give tokenised sentences, one a line.", path)
    long.warn()
    return segments


def _batches(segments: Sequence[Segment]) -> Iterator[Sequence[Segment]]:
    start = words = 0
    for end, segment in enumerate(segments, 1):
        words += len(segment.words) + 1
        if words >= _BATCH_WORDS or end == len(segments):
            yield segments[start:end]
            start, words = end, 0
