"""Where a system's rules come from: per-sentence grammars, a table, or extraction from a corpus."""

from __future__ import annotations

import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO, Any, ClassVar

import numpy as np

from mtfeat.cache import Product
from mtfeat.config.grammar_folders import layout_of
from mtfeat.config.rule_files import RuleFiles
from mtfeat.config.segments import Segment
from mtfeat.corpus.index import CorpusIndex
from mtfeat.corpus.phrase_extractor import PhraseExtractor, PhraseTableSettings
from mtfeat.corpus.rule_extractor import ExtractionSettings, Extractor
from mtfeat.errors import InputError
from mtfeat.rules.filtering import filter_blocks, filter_table_files
from mtfeat.rules.grammar_files import Piece, read_grammars
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.store import Store, write_store
from mtfeat.rules.table import Block, Layout
from mtfeat.rules.table_file import TableFile
from mtfeat.textio import StrPath

_BLOCK_RULES = 50_000


class RuleSource(ABC):
    """Finds the rules for any sentences. No file is read until rules are asked for."""

    action: ClassVar[str]  # what the log calls filling a store

    @property
    @abstractmethod
    def inputs(self) -> Mapping[str, Any]:
        """The cache key's inputs for this source: all that decides the rules, besides the sentences."""

    @property
    @abstractmethod
    def factor(self) -> int | None:
        """Which of Moses's input factors the rules match, or None in cdec's syntax, which has no factors."""

    @abstractmethod
    def write_store(self, stream: IO[bytes], segments: Sequence[Segment], jobs: int | None) -> None: ...

    def write_lookups(self, stream: IO[bytes], phrases: Sequence[Segment], store: Store) -> None:
        """Store the rules for phrases that a feature looks up while it adds rules to those in `store`."""
        self.write_store(stream, phrases, jobs=1)

    def check_input(self, segment: Segment, path: StrPath, line: int) -> None:  # noqa: B027
        """Refuse a line that this source cannot find rules for."""

    def release(self) -> None:  # noqa: B027
        """Free what was loaded to find rules."""


@dataclass(eq=False)
class _RulesInFiles(RuleSource):
    """Rules that exist as text. `find_files` is called late, since a step may have to write them."""

    find_files: Callable[[], RuleFiles]
    key: Mapping[str, Any] = field(default_factory=dict)

    @property
    def inputs(self) -> Mapping[str, Any]:
        return self.key

    @cached_property
    def files(self) -> RuleFiles:
        return self.find_files()

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.files)

    @property
    def factor(self) -> int | None:
        return self.files.factor if self.layout.format.is_moses else None

    def write_store(self, stream: IO[bytes], segments: Sequence[Segment], jobs: int | None) -> None:
        own_rules = read_grammars([segment.grammars for segment in segments], jobs)
        pieces = itertools.chain(self._shared_rules(segments, jobs), own_rules)
        write_store(stream, pieces, len(segments), self.layout)

    def _shared_rules(self, segments: Sequence[Segment], jobs: int | None) -> Iterable[Piece]:
        """Return each sentence's matching rules from the tables that all sentences share."""
        return ()


@dataclass(eq=False)
class Grammars(_RulesInFiles):
    """Each sentence names a grammar of its own, as in cdec's <seg grammar="..."> lines."""

    action = "Reading the grammars"

    extraction: Extraction | None = None  # of the corpus that the grammars may have come from

    def write_lookups(self, stream: IO[bytes], phrases: Sequence[Segment], store: Store) -> None:
        """Write the rules for other phrases. Without the corpus, only the sentences' grammars have any."""
        table = store.table
        # Only grammars from cdec's extractor or ours have this feature, so the corpus gives rules like
        # theirs.
        if self.extraction is not None and "EgivenFCoherent" in table.features:
            self.extraction.write_lookups(stream, phrases, store)
            return
        parts = np.array_split(np.arange(len(table)), len(table) // _BLOCK_RULES + 1)
        blocks = (Block(RuleList(table, ids).write(), table.layout, table.path) for ids in parts)
        matching = filter_blocks(blocks, [phrase.text for phrase in phrases], table.layout, warn=False)
        write_store(stream, matching, len(phrases), table.layout)

    def check_input(self, segment: Segment, path: StrPath, line: int) -> None:
        if segment.text and not segment.grammars:
            message = 'this system has no rules of its own. Write <seg grammar="FILE"> words </seg>'
            raise InputError(message, path, line)


@dataclass(eq=False)
class Table(_RulesInFiles):
    """One table holds the rules for all sentences, and is filtered for each. They may bring grammars too."""

    action = "Filtering the table"

    is_exported: bool = False  # the table is an exported system's, and has its index beside it
    _tables: list[TableFile] = field(default_factory=list, init=False)

    def _shared_rules(self, segments: Sequence[Segment], jobs: int | None) -> Iterable[Piece]:
        if not self._tables:
            paths = map(Path, self.files.tables)
            self._tables = [TableFile(path, self.layout, jobs, self.is_exported) for path in paths]
        return filter_table_files(self._tables, [segment.text for segment in segments], self.files.factor)


@dataclass(eq=False)
class Extraction(RuleSource):
    """Hierarchical rules or phrase pairs are extracted for each sentence from a word-aligned corpus."""

    action = "Extracting grammars"

    index: CorpusIndex
    settings: ExtractionSettings | PhraseTableSettings
    saved_counts: Path | None = None  # an exported system's folder of counts

    @property
    def inputs(self) -> Mapping[str, Any]:
        # An exported system's files are plain paths. Its cache is temporary, so their names will do as keys.
        bitext = [path if isinstance(path, Product) else str(path) for path in self.index.paths]
        return {"bitext": bitext, "settings": self.settings}

    @property
    def factor(self) -> int | None:
        return 0 if isinstance(self.settings, PhraseTableSettings) else None

    @cached_property
    def extractor(self) -> Extractor | PhraseExtractor:
        if isinstance(self.settings, PhraseTableSettings):
            return PhraseExtractor(self.index, self.settings, self.saved_counts)
        return Extractor(self.index, self.settings, is_exported=self.saved_counts is not None)

    def write_store(self, stream: IO[bytes], segments: Sequence[Segment], jobs: int | None) -> None:
        self.extractor.write_store(stream, segments)

    def check_input(self, segment: Segment, path: StrPath, line: int) -> None:
        if segment.grammars:
            raise InputError("this system extracts its own rules. Give the words alone.", path, line)

    def release(self) -> None:
        vars(self).pop("extractor", None)
        self.index.release()


def given_rules(files: RuleFiles, extraction: Extraction | None = None) -> Table | Grammars:
    """Return the source of the rules that a user's files hold."""
    if files.tables:
        return Table(lambda: files)
    return Grammars(lambda: files, extraction=extraction)
