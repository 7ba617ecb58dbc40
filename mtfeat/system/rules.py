"""The rules for new sentences, with the features' values: what a run keeps in its stores and columns."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from mtfeat.annotation.annotator import Annotator
from mtfeat.annotation.columns import fill_column, start_annotator
from mtfeat.annotation.new_rules import RuleSource, find_new_rules
from mtfeat.annotation.values import adds_rules
from mtfeat.config.base import Config
from mtfeat.config.rule_files import RuleFiles, find_rules
from mtfeat.config.segments import Segment
from mtfeat.config.sentence_rules import layout_of
from mtfeat.corpus.extract import Extractor
from mtfeat.corpus.extractors import open_extractor
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.rules.column import Column
from mtfeat.rules.filtering import filter_blocks
from mtfeat.rules.grammar_files import read_grammars
from mtfeat.rules.store import Store, StoredRules, write_store
from mtfeat.system.folder import CORPUS, TABLE, TABLE_INDEX, Contents
from mtfeat.system.table_index import IndexedTable
from mtfeat.text.spelling import Sentence, Spelling
from mtfeat.text.subwords import Subwords
from mtfeat.textio import write_bytes


class Rules:
    def __init__(self, folder: Path, contents: Contents, config: Config, jobs: int | None) -> None:
        self._folder, self._jobs, self._span_limit = folder, jobs, config.span_limit
        source, target, links = (folder / name for name in CORPUS)
        corpus = TrainingCorpus(source, target, links, contents.extract)
        self.features = [each.create(folder, corpus) for each in contents.features]
        self._annotators: list[Annotator] = []
        self._system = find_rules(config.path) if contents.rules == "table" else RuleFiles(config=config)
        self._layout, self._table = layout_of(self._system), None
        self._fill: RuleSource = self._cut
        if contents.rules == "table":
            self._table = IndexedTable(folder / TABLE, folder / TABLE_INDEX, self._layout)
        elif contents.rules == "corpus":
            extractor = open_extractor(corpus.paths, contents.phrase_table or contents.extract, jobs)
            if isinstance(extractor, Extractor):
                extractor.expect_small_inputs()
            else:
                extractor.expect_small_inputs(source.parent)
            self._fill = extractor.write_store
        self._look_up = None if contents.rules == "input" else self._fill
        is_moses = self._layout.format.is_moses or contents.phrase_table
        self.spelling = Spelling(Subwords(contents.pieces), self._system.factor if is_moses else None)

    def attach(self, segments: Sequence[Segment], sentences: Sequence[Sentence], work: Path) -> list[Segment]:
        """The segments, each with its rules and their columns, which are in files under `work`."""
        store = self._store(work / "store", lambda stream: self._fill(stream, segments))
        jobs = self._jobs if len(segments) > 8 else 1  # or forking takes longer than the work
        self._annotators = self._annotators or [
            start_annotator(feature, store, sentences[0], self._span_limit) for feature in self.features
        ]
        if adding := [*filter(adds_rules, self.features)]:
            additions = find_new_rules(adding, store, sentences, self._look_up, self._span_limit, jobs)
            store = self._store(work / "extended", partial(store.write_extended, additions=additions))
        columns = []
        for number, annotator in enumerate(self._annotators):
            fill_column(annotator, store, sentences, work / str(number), jobs)
            columns.append(Column(work / str(number)))
        return [
            replace(segment, grammars=(), stored=StoredRules(store, index, columns))
            for index, segment in enumerate(segments)
        ]

    def _store(self, path: Path, fill: Callable[[IO[bytes]], None]) -> Store:
        with write_bytes(path) as stream:
            fill(stream)
        with path.open("rb") as stream:
            return Store(stream, self._folder)

    def _cut(self, stream: IO[bytes], segments: Sequence[Segment]) -> None:
        """What matches in the table, if there is one, and the segments' own grammars."""
        texts = [segment.text for segment in segments]
        blocks = self._table.candidates(texts) if self._table else ()
        cut = filter_blocks(blocks, texts, self._layout, self._system.factor, warn=False)
        own = read_grammars([segment.grammars for segment in segments], self._jobs)
        write_store(stream, itertools.chain(cut, own), len(segments), self._layout)
