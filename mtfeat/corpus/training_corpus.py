"""The training corpus as features see it: its text and links as arrays, and counts of phrases and pairs."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np

from mtfeat import _corpus
from mtfeat.corpus.bitext import IndexedBitext, read_bitext, vocabulary
from mtfeat.corpus.extract import ExtractionSettings, Extractor
from mtfeat.errors import InputError
from mtfeat.rules.arrays import Indices, Ragged, Scores
from mtfeat.rules.rule import Gap, Side
from mtfeat.saved import content_hash
from mtfeat.textio import StrPath, split_words

UNKNOWN, BOUNDARY = 0, 1  # word ids that no token has

_GAP = re.compile(r"\[X,([1-9])\]")


class RuleArrays(Protocol):
    """What counting reads of a batch."""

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

    def __init__(self, text: _corpus.Text) -> None:
        self.tokens = vocabulary(text)  # the spellings, by word id
        self.ids: Indices = text.ids()  # the whole text, with BOUNDARY before and after each sentence

    @cached_property
    def boundaries(self) -> Indices:
        """The position of the boundary before each sentence, and of the last one."""
        return np.flatnonzero(self.ids == BOUNDARY)

    def sentence(self, number: int) -> list[str]:
        ids = self.ids[self.boundaries[number] + 1 : self.boundaries[number + 1]]
        return [self.tokens[word] for word in ids.tolist()]

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The word id of each token."""
        return {token: number for number, token in enumerate(self.tokens) if number > BOUNDARY}


class TrainingCorpus:
    """Prepared parallel text with its word links. Nothing is read or indexed until it is asked for."""

    def __init__(
        self, source: StrPath, target: StrPath, alignment: StrPath, settings: ExtractionSettings | None = None
    ) -> None:
        self.paths = source, target, alignment
        self._settings = settings or ExtractionSettings()

    @cached_property
    def key(self) -> list[object]:
        """A fingerprint of the files, and of the settings that counts depend on."""
        return [*map(content_hash, self.paths), self._settings.max_span, self._settings.samples]

    @cached_property
    def source(self) -> CorpusText:
        return CorpusText(self._text.source)

    @cached_property
    def target(self) -> CorpusText:
        return CorpusText(self._text.target)

    @cached_property
    def links(self) -> Indices:
        """A row for each link, in order: its positions in `source.ids` and in `target.ids`."""
        return self._text.index.links().reshape(-1, 2)

    def __len__(self) -> int:
        return self._text.source.sentences

    def __iter__(self) -> Iterator[tuple[list[str], list[str], list[tuple[int, int]]]]:
        """Each pair's source tokens, its target tokens, and its links as positions in those."""
        origins = np.column_stack([self.source.boundaries, self.target.boundaries]) + 1
        firsts = np.searchsorted(self.links[:, 0], origins[:, 0])
        for number in range(len(self)):
            links = (self.links[firsts[number] : firsts[number + 1]] - origins[number]).tolist()
            yield self.source.sentence(number), self.target.sentence(number), [(i, j) for i, j in links]

    def extractor(self, jobs: int | None) -> Extractor:
        return Extractor(*self.paths, self._settings, jobs)

    def count(self, source: Side | str | None = None, target: Side | str | None = None) -> float:
        """How often a source phrase occurs, or a target phrase, or the two as a rule. Each is a rule's
        side, or tokens with gaps written as in "the [X,1] of"."""
        if source is not None and target is not None:
            sides = _phrase(source, self.source), _phrase(target, self.target)
            return float(self._pairs.count(*sides[0], np.zeros(1, np.int64), *sides[1])[0])
        if source is not None:
            return float(self._sources.count(*_phrase(source, self.source))[0])
        if target is None:
            raise InputError("there is no phrase to count. Give a source phrase, a target phrase, or both.")
        return float(self._targets.count(*_phrase(target, self.target))[0])

    def source_counts(self, batch: RuleArrays) -> Scores:
        """The count of each rule's source side."""
        return self._sources.count(*_renumber(batch.side_symbols, batch, self.source))[batch.rule_sides]

    def target_counts(self, batch: RuleArrays) -> Scores:
        return self._targets.count(*_renumber(batch.target, batch, self.target))

    def pair_counts(self, batch: RuleArrays) -> Scores:
        """The pairs of a phrase table may have unlinked words at their edges, and other rules may not."""
        sources = _renumber(batch.side_symbols, batch, self.source)
        targets = _renumber(batch.target, batch, self.target)
        pairs = self._loose_pairs if batch.is_phrase_table else self._pairs
        return pairs.count(*sources, np.asarray(batch.rule_sides, np.int64), *targets)

    @cached_property
    def _text(self) -> IndexedBitext:
        return read_bitext([Path(path) for path in self.paths], self._settings.max_span, jobs=1)

    @cached_property
    def _sources(self) -> _corpus.PhraseIndex:
        return _corpus.PhraseIndex(self._text.source, self._settings.max_span, self._settings.sample_limit)

    @cached_property
    def _targets(self) -> _corpus.PhraseIndex:
        return _corpus.PhraseIndex(self._text.target, self._settings.max_span, self._settings.sample_limit)

    @cached_property
    def _pairs(self) -> _corpus.PairCounts:
        return _corpus.PairCounts(self._text.index, self._sources, False)

    @cached_property
    def _loose_pairs(self) -> _corpus.PairCounts:
        return _corpus.PairCounts(self._text.index, self._sources, True)


def _renumber(phrases: Ragged, batch: RuleArrays, text: CorpusText) -> tuple[Indices, Indices]:
    """The symbols in the corpus's word ids, and where each phrase starts."""
    symbols = phrases.values.astype(np.int32)
    words = symbols >= 0
    symbols[words] = batch.lookup(text.numbers, UNKNOWN)[symbols[words]]
    return symbols, np.asarray(phrases.starts, np.int64)


def _phrase(phrase: Side | str, text: CorpusText) -> tuple[Indices, Indices]:
    def number(symbol: str | Gap) -> int:
        if isinstance(symbol, Gap):
            return -symbol.index
        gap = _GAP.fullmatch(symbol)
        return -int(gap[1]) if gap else text.numbers.get(symbol, UNKNOWN)

    symbols = split_words(phrase) if isinstance(phrase, str) else phrase.symbols
    return np.array([*map(number, symbols)], np.int32), np.array([0, len(symbols)], np.int64)
