"""Phrase tables and reordering tables from word-aligned text, with the scores of Moses's training."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import IO

import numpy as np

from mtfeat import _corpus, progress, saved
from mtfeat.config.moses_features import NO_FILE, STATIC_TABLE, FeatureFunction
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.segments import Segment, read_segments
from mtfeat.corpus.bitext import read_bitext, unwritable_words, vocabulary, warn_if_foreign
from mtfeat.errors import InputError
from mtfeat.parallel import job_count, map_threads
from mtfeat.rules.arrays import Indices
from mtfeat.rules.filtering import filter_tables
from mtfeat.rules.store import write_store
from mtfeat.rules.table import Layout, TableFormat, read_whole_table
from mtfeat.text.parallel_files import check_paths
from mtfeat.textio import StrPath, require_file, write_together

KIND = "phrase table folder"
FORMAT = 1
TABLE_NAME, REORDERING_NAME, CONFIG_NAME = "phrase-table.gz", "reordering-table.gz", "moses.ini"

_TABLE, _REORDERING = Layout(TableFormat.MOSES_PHRASE, 4), Layout(TableFormat.MOSES_PHRASE, 6)
_TARGET_COUNTS = ("target-hashes.npy", "target-counts.npy")
_SHARDS_PER_JOB = 16
_SENTENCES_A_TASK = 1 << 12
_PAIRS_A_TASK = 1 << 13
_ALL_TARGETS = (1 << 32) - 1
_FIRST_WORD = 2  # lower word numbers are reserved
# Words that Moses would take for factors, a field separator or a non-terminal.
_SYNTAX = re.compile(r".*[|\r].*|\[.*\]")


@dataclass(frozen=True)
class PhraseTableSettings:
    max_length: int = 7  # words on each side of a pair
    max_targets: int = 0  # the commonest translations kept for each source phrase; 0 keeps all
    good_turing: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.max_length <= _corpus.MAX_SPAN:
            raise InputError(f"the phrase length limit is {self.max_length}. Give 1 to {_corpus.MAX_SPAN}.")
        if self.max_targets < 0:
            raise InputError(f"the number of targets is {self.max_targets}. Give 1 or more, or 0 for all.")


@dataclass(frozen=True)
class PhraseTableSummary:
    config: Path
    sentences: int
    pairs: int


class PhraseExtractor:
    """An index of one corpus, for any number of inputs, one after another."""

    def __init__(
        self,
        source: StrPath,
        target: StrPath,
        alignment: StrPath,
        settings: PhraseTableSettings,
        jobs: int | None = None,
    ) -> None:
        self._settings, self._jobs = settings, job_count(jobs)
        bitext = read_bitext([source, target, alignment], settings.max_length, jobs)
        self.source = bitext.source
        self._pairs = _corpus.PhrasePairs(bitext.index, _corpus.concordance(bitext.source))
        self._lexicon = _corpus.lexicon(bitext.index)
        self._unwritable_sources = unwritable_words(bitext.source, _SYNTAX, source)
        self._unwritable_targets = unwritable_words(bitext.target, _SYNTAX, target)
        self._memory = _corpus.PhraseMemory()
        self._target_counts: list[Indices] = []

    def save_target_counts(self, folder: Path) -> None:
        for name, array in zip(_TARGET_COUNTS, self._pairs.target_counts(), strict=True):
            np.save(folder / name, array)

    def expect_small_inputs(self, folder: Path) -> None:
        """Keep common phrases' pairs, and take saved counts in place of a pass over the corpus each time."""
        self._target_counts = [np.load(folder / name, mmap_mode="r") for name in _TARGET_COUNTS]

    def write_store(self, stream: IO[bytes], segments: Sequence[Segment]) -> None:
        """Store each segment's phrase pairs, with the reordering table for them all."""
        with tempfile.TemporaryDirectory() as folder:
            table, reordering = Path(folder, "phrases"), Path(folder, "reordering")
            self.write_tables([segment.words for segment in segments], table, reordering)
            pieces = filter_tables([table], [segment.text for segment in segments], _TABLE)
            write_store(stream, pieces, len(segments), _TABLE, read_whole_table(reordering, _REORDERING)[0])

    def write_tables(self, sentences: Sequence[Sequence[str]], phrases: Path, reordering: Path) -> int:
        """Returns the number of pairs."""
        limit = min(self._settings.max_targets or _ALL_TARGETS, _ALL_TARGETS)
        table = _corpus.PhraseTable(
            self._pairs, self._lexicon, sentences, limit, self._unwritable_sources, self._unwritable_targets
        )
        if self._target_counts:
            table.use(self._memory)
        smoothing = self._counts_of_counts if self._settings.good_turing else None
        shards = self._shards(table.words())
        with progress.task("Extracting phrase pairs", 4) as advance:

            def run(work: Callable[..., None], items: Sequence[object]) -> None:
                for _ in map_threads(work, items, self._jobs):
                    advance(1 / len(items))

            run(table.prepare, shards)
            run(table.extract, shards)
            sizes = table.gather()
            starts = range(0, self.source.sentences, _SENTENCES_A_TASK)
            if not self._target_counts:
                run(lambda start: table.count_targets(start, start + _SENTENCES_A_TASK), starts)
            elif not table.look_up_targets(*self._target_counts):
                raise InputError("the saved counts are not those of this corpus. Export the system again.")
            blocks = list(_blocks(sizes))
            with write_together([phrases, reordering]) as streams:
                for texts in map_threads(lambda block: table.lines(*block, smoothing), blocks, self._jobs):
                    for stream, text in zip(streams, texts, strict=True):
                        stream.write(text)
                    advance(1 / len(blocks))
        return sum(sizes)

    def _shards(self, words: Sequence[int]) -> list[Sequence[int]]:
        count = _SHARDS_PER_JOB * self._jobs
        return [words[index::count] for index in range(count)]

    @cached_property
    def _counts_of_counts(self) -> list[int]:
        shards = self._shards(range(_FIRST_WORD, len(vocabulary(self.source))))
        with progress.task("Counting all phrase pairs"):
            parts = list(map_threads(self._pairs.count_counts, shards, self._jobs))
        return [sum(counts) for counts in zip(*parts, strict=True)]


def phrase_based_config(
    path: Path, language_models: Sequence[Path], max_length: int, *, stored: bool = False
) -> MosesConfig:
    """For the tables beside `path`, or for those in stores. The weights are those of Moses's training."""
    phrases, orders = (NO_FILE if stored else path.with_name(name) for name in (TABLE_NAME, REORDERING_NAME))
    factors = {"input-factor": "0", "output-factor": "0"}
    table = {"num-features": str(_TABLE.columns), "path": str(phrases), **factors}
    reordering = {"num-features": str(_REORDERING.columns), "path": str(orders), **factors}
    features = [
        FeatureFunction("UnknownWordPenalty", "UnknownWordPenalty0", weights=(1,)),
        FeatureFunction("WordPenalty", "WordPenalty0", weights=(-1,)),
        FeatureFunction("PhrasePenalty", "PhrasePenalty0", weights=(0.2,)),
        FeatureFunction(STATIC_TABLE, "TranslationModel0", table, (0.2,) * 4),
        FeatureFunction(
            "LexicalReordering",
            "LexicalReordering0",
            {"type": "wbe-msd-bidirectional-fe-allff", **reordering},
            (0.3,) * 6,
        ),
        FeatureFunction("Distortion", "Distortion0", weights=(0.3,)),
    ]
    for index, model in enumerate(language_models):
        arguments = {"factor": "0", "path": str(model.absolute())}
        features.append(FeatureFunction("KENLM", f"LM{index}", arguments, (0.5 / len(language_models),)))
    sections = {
        "input-factors": ("0",),
        "mapping": ("0 T 0",),
        "distortion-limit": ("6",),
        "max-phrase-length": (str(max_length),),
    }
    return MosesConfig(path, sections, tuple(features))


def extract_phrase_tables(
    corpus: tuple[StrPath, StrPath, StrPath],
    outputs: Sequence[tuple[StrPath, StrPath]],
    settings: PhraseTableSettings,
    language_models: Sequence[Path] = (),
    jobs: int | None = None,
) -> list[PhraseTableSummary]:
    """Index the source, target and links once. Write tables and a moses.ini for each (input, output)."""
    inputs = [input for input, _ in outputs]
    check_paths([*corpus, *inputs, *language_models], [output for _, output in outputs])
    for path in language_models:
        require_file(path)
    for _, output in outputs:
        saved.require_replaceable(output, KIND)
    texts = [[segment.words for segment in read_segments(input)] for input in inputs]
    for input, sentences in zip(inputs, texts, strict=True):
        if not sentences:
            raise InputError("is empty. Give tokenised sentences, one a line.", input)
    extractor = PhraseExtractor(*corpus, settings, jobs)
    summaries = []
    for (input, output), sentences in zip(outputs, texts, strict=True):
        warn_if_foreign(extractor.source, corpus[0], sentences, input)
        config = phrase_based_config(
            Path(output).resolve() / CONFIG_NAME, language_models, settings.max_length
        )
        with saved.new_folder(output, KIND) as folder:
            pairs = extractor.write_tables(sentences, folder / TABLE_NAME, folder / REORDERING_NAME)
            config.write(folder / CONFIG_NAME)
            content = {
                "corpus": dict(zip(("source", "target", "alignment"), map(str, corpus), strict=True)),
                "settings": asdict(settings),
                "sentences": len(sentences),
                "pairs": pairs,
            }
            saved.write_manifest(folder, KIND, FORMAT, content)
        summaries.append(PhraseTableSummary(config.path, len(sentences), pairs))
    return summaries


def _blocks(sizes: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Ranges of source phrases with about equally many pairs."""
    start = pairs = 0
    for end, size in enumerate(sizes, 1):
        pairs += size
        if pairs >= _PAIRS_A_TASK or end == len(sizes):
            yield start, end
            start, pairs = end, 0
