"""The training corpus as features see it: its text and alignment as arrays, and phrase and rule counts."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np

from mtfeat import _corpus
from mtfeat.corpus.bitext import BOUNDARY, FIRST_WORD, UNKNOWN, vocabulary
from mtfeat.corpus.index import CorpusIndex
from mtfeat.corpus.rule_extractor import ExtractionSettings
from mtfeat.errors import InputError
from mtfeat.parallel import job_count
from mtfeat.rules.arrays import Indices, Ragged, Scores
from mtfeat.rules.rule import Gap, Side
from mtfeat.text.labels import read_label_file
from mtfeat.text.parallel_files import iter_parallel
from mtfeat.textio import StrPath, iter_lines, require_equal_lengths, split_words, write_lines

_NONTERMINAL = re.compile(r"\[X,([1-9])\]")


class RuleArrays(Protocol):
    """The members of a Batch that counting reads."""

    @property
    def side_symbols(self) -> Ragged: ...
    @property
    def target(self) -> Ragged: ...
    @property
    def rule_sides(self) -> Indices: ...
    @property
    def is_phrase_table(self) -> bool: ...
    def lookup(self, numbers: Mapping[str, int], default: int) -> Indices: ...


class CorpusText:
    """One language's half of the corpus."""

    def __init__(self, text: _corpus.FinishedText) -> None:
        self._text = text
        # The whole text, read-only, with BOUNDARY before and after each sentence.
        self.ids: Indices = text.ids()

    @cached_property
    def tokens(self) -> list[str]:
        """The spelling of each word id."""
        return vocabulary(self._text)

    @cached_property
    def boundaries(self) -> Indices:
        """The position of the boundary before each sentence, and of the last one."""
        return self._text.starts().astype(np.intp) - 1

    def sentence(self, number: int) -> list[str]:
        """Return the tokens of a sentence, counting from 0."""
        ids = self.ids[self.boundaries[number] + 1 : self.boundaries[number + 1]]
        return self._text.spell(ids.tolist())

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The word id of each token."""
        return {token: number for number, token in enumerate(self.tokens) if number > BOUNDARY}


class _WordIds(Mapping[str, int]):
    """The same as `CorpusText.numbers`, without the cost of listing the vocabulary."""

    def __init__(self, text: _corpus.FinishedText) -> None:
        self._text = text

    def __getitem__(self, token: str) -> int:
        number = self._text.find(token)
        if number < FIRST_WORD:
            raise KeyError(token)
        return number

    def __iter__(self) -> Iterator[str]:
        return iter(vocabulary(self._text)[FIRST_WORD:])

    def __len__(self) -> int:
        return self._text.vocabulary_size - FIRST_WORD


class TrainingCorpus:
    """Prepared parallel text with its word alignment. Nothing is read or indexed until it is asked for.

    The count of a phrase with no inner nonterminal is exact. That of another phrase, or of a rule, is
    estimated from a sample where its words are common. A rule that extraction never finds has the count 0.
    """

    def __init__(
        self,
        source: StrPath,
        target: StrPath,
        alignment: StrPath,
        settings: ExtractionSettings | None = None,
        *,
        labels: StrPath | None = None,
        lines: StrPath | None = None,
        index: CorpusIndex | None = None,
        jobs: int | None = None,
    ) -> None:
        """`labels` has a label for each line of the raw text, and `lines` numbers those that were kept.

        Without an `index` of the three files, one is built in memory.
        """
        self.paths = (source, target, alignment)
        self.side_paths = (labels, lines)
        self.settings = settings or ExtractionSettings()
        self.index = index or CorpusIndex(self.paths, self.settings.max_span, jobs)
        self.jobs = job_count(jobs or self.index.jobs)  # the cores that training may use

    @cached_property
    def source(self) -> CorpusText:
        return CorpusText(self._bitext.source)

    @cached_property
    def target(self) -> CorpusText:
        return CorpusText(self._bitext.target)

    @cached_property
    def links(self) -> Indices:
        """A row for each alignment point, in order: its positions in `source.ids` and in `target.ids`."""
        return self._bitext.links().reshape(-1, 2)

    @cached_property
    def lines(self) -> Indices:
        """Each pair's line in the user's file, from 1. Preparing the text may have dropped some."""
        _, path = self.side_paths
        if path is None:
            return np.arange(1, len(self) + 1)
        return np.array(list(map(int, iter_lines(Path(path)))), np.intp)

    @cached_property
    def labels(self) -> list[str] | None:
        """Each pair's label, if the user gave any."""
        path, kept_lines = self.side_paths
        if path is None:
            return None
        labels = read_label_file(Path(path), "label").lines
        if kept_lines is None:
            require_equal_lengths([(self.paths[0], len(self)), (path, len(labels))])
        return [labels[line - 1] for line in self.lines.tolist()]

    def by_label(self) -> dict[str, TrainingCorpus]:
        """Split the corpus into one for each label."""
        if self.labels is None:
            raise InputError("the training pairs have no labels. Give labels in [train], or --train-labels.")
        pairs: dict[str, list[tuple[str, ...]]] = {label: [] for label in self.labels}
        all_pairs = iter_parallel([Path(path) for path in self.paths], alignment=True)
        for label, pair in zip(self.labels, all_pairs, strict=True):
            pairs[label].append(pair)
        return {label: self._of_pairs(own) for label, own in pairs.items()}

    def _of_pairs(self, pairs: Sequence[tuple[str, ...]]) -> TrainingCorpus:
        with tempfile.TemporaryDirectory(prefix="mtfeat-") as folder:
            paths = [Path(folder, name) for name in ("source", "target", "alignment")]
            for number, path in enumerate(paths):
                write_lines(path, (pair[number] for pair in pairs))
            source, target, alignment = paths
            corpus = TrainingCorpus(source, target, alignment, self.settings)
            corpus.load()  # while the files exist
        return corpus

    def load(self) -> None:
        """Get ready to count now, so that processes that are forked later share the work and the memory."""
        self.index.load("source_suffixes", "target_suffixes")
        self._source_index  # noqa: B018 - reading a cached property makes it
        self._target_index  # noqa: B018

    def __len__(self) -> int:
        return self._bitext.source.sentences

    def __iter__(self) -> Iterator[tuple[list[str], list[str], list[tuple[int, int]]]]:
        """Yield each pair's source tokens, its target tokens, and its alignment as positions in those."""
        sentence_starts = np.column_stack([self.source.boundaries, self.target.boundaries]) + 1
        first_points = np.searchsorted(self.links[:, 0], sentence_starts[:, 0])
        for number in range(len(self)):
            points = self.links[first_points[number] : first_points[number + 1]] - sentence_starts[number]
            alignment = [(i, j) for i, j in points.tolist()]
            yield self.source.sentence(number), self.target.sentence(number), alignment

    def count(self, source: Side | str | None = None, target: Side | str | None = None) -> float:
        """Count a source phrase, a target phrase, or the two as a rule.

        Each is a rule's side, or text with nonterminals written as in "the [X,1] of".
        """
        if source is not None and target is not None:
            sources = _encode_phrase(source, self._source_ids)
            targets = _encode_phrase(target, self._target_ids)
            rule_sides = np.zeros(1, np.int64)
            counts = self._tight_pairs.count(*sources, rule_sides, *targets)
        elif source is not None:
            counts = self._source_index.count(*_encode_phrase(source, self._source_ids))
        elif target is not None:
            counts = self._target_index.count(*_encode_phrase(target, self._target_ids))
        else:
            raise InputError("there is no phrase to count. Give a source phrase, a target phrase, or both.")
        return float(counts[0])

    def source_counts(self, batch: RuleArrays) -> Scores:
        """Count each rule's source side."""
        side_counts = self._source_index.count(*_renumber(batch.side_symbols, batch, self._source_ids))
        return side_counts[batch.rule_sides]

    def target_counts(self, batch: RuleArrays) -> Scores:
        """Count each rule's target side."""
        return self._target_index.count(*_renumber(batch.target, batch, self._target_ids))

    def pair_counts(self, batch: RuleArrays) -> Scores:
        """Count how often extraction finds each rule."""
        sources = _renumber(batch.side_symbols, batch, self._source_ids)
        targets = _renumber(batch.target, batch, self._target_ids)
        pairs = self._phrase_pairs if batch.is_phrase_table else self._tight_pairs
        return pairs.count(*sources, np.asarray(batch.rule_sides, np.int64), *targets)

    @cached_property
    def _bitext(self) -> _corpus.Bitext:
        return self.index.bitext

    @cached_property
    def _source_ids(self) -> _WordIds:
        return _WordIds(self._bitext.source)

    @cached_property
    def _target_ids(self) -> _WordIds:
        return _WordIds(self._bitext.target)

    @cached_property
    def _source_index(self) -> _corpus.PhraseIndex:
        return _corpus.PhraseIndex(
            self.index.source_suffixes, self.settings.max_span, self.settings.sample_limit
        )

    @cached_property
    def _target_index(self) -> _corpus.PhraseIndex:
        return _corpus.PhraseIndex(
            self.index.target_suffixes, self.settings.max_span, self.settings.sample_limit
        )

    @cached_property
    def _tight_pairs(self) -> _corpus.PairCounts:
        """The counts of hierarchical rules, whose edge words are all aligned."""
        return _corpus.PairCounts(self._bitext, self._source_index, False)

    @cached_property
    def _phrase_pairs(self) -> _corpus.PairCounts:
        """The counts of phrase pairs, which may have unaligned words at their edges."""
        return _corpus.PairCounts(self._bitext, self._source_index, True)


def _renumber(phrases: Ragged, batch: RuleArrays, word_ids: _WordIds) -> tuple[Indices, Indices]:
    """Translate a batch's word ids into the corpus's. Return the symbols, and where each phrase starts."""
    symbols = phrases.values.astype(np.int32)
    is_word = symbols >= 0
    symbols[is_word] = batch.lookup(word_ids, UNKNOWN)[symbols[is_word]]
    return symbols, np.asarray(phrases.starts, np.int64)


def _encode_phrase(phrase: Side | str, word_ids: _WordIds) -> tuple[Indices, Indices]:
    """Put a single phrase into the form that `_renumber` returns."""
    symbols = split_words(phrase) if isinstance(phrase, str) else phrase.symbols
    ids = [_symbol_id(symbol, word_ids) for symbol in symbols]
    return np.array(ids, np.int32), np.array([0, len(ids)], np.int64)


def _symbol_id(symbol: str | Gap, word_ids: _WordIds) -> int:
    if isinstance(symbol, Gap):
        return -symbol.index
    nonterminal = _NONTERMINAL.fullmatch(symbol)
    if nonterminal:
        return -int(nonterminal[1])
    return word_ids.get(symbol, UNKNOWN)
