"""The grammars that the search gets: stored rules, grammar files, glue and pass-through rules."""

from __future__ import annotations

import tempfile
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from mtfeat import _decoder, _rules
from mtfeat.rules.column import Values
from mtfeat.rules.grammar_files import read_grammars
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.store import Store, StoredRules, write_store
from mtfeat.rules.table import Block, Layout, Table, Warnings, read_whole_table
from mtfeat.saved import stamp
from mtfeat.systems.segments import Segment
from mtfeat.text.marks import unmark
from mtfeat.textio import writing_to

_STORE_SENTENCES = 500  # a store is built in memory


class Grammars:
    def __init__(self, model: _decoder.LanguageModel, jobs: int | None) -> None:
        self._model, self._jobs = model, jobs
        self._stored: dict[object, StoredRules] = {}
        self._estimated: dict[Store, _decoder.EstimatedTable] = {}
        self._lock = threading.Lock()
        self.warnings = Warnings()

    def from_file(self, path: Path) -> _decoder.Grammar:
        table, warnings = read_whole_table(path, Layout())
        self.warnings.merge(warnings)
        return self._grammar(RuleList(table))

    def glue(self, goal: str, piece: str) -> _decoder.Grammar:
        start = f"[{goal}] ||| [{piece},1] ||| [1]\n"
        join = f"[{goal}] ||| [{goal},1] [{piece},2] ||| [1] [2] ||| Glue=1\n"
        return self._grammar(RuleList(Block((start + join).encode(), Layout(), "glue")), glue=True)

    def pass_through(self, label: str, words: Sequence[str]) -> _decoder.Grammar:
        reader = _rules.Reader(*Layout().native, ())
        for word in words:
            reader.add_pass_through(label, word, unmark(word))
        return self._grammar(RuleList(Table(reader.table, Layout(), "pass-through")))

    def of_segment(self, segment: Segment) -> Iterator[_decoder.Grammar]:
        if stored := segment.stored:
            with self._lock:
                if stored.store not in self._estimated:
                    self._estimated[stored.store] = self._estimate(stored.store.table)
            rules = stored.rules()
            yield self._grammar(rules, self._estimated[stored.store], stored.values(rules))
        else:
            yield from map(self.from_file, segment.grammars)

    def store(self, segments: Sequence[Segment], folder: Path | None) -> list[Segment]:
        """The same with their grammar files parsed, once for all later calls."""
        keys = [tuple(map(stamp, segment.grammars)) for segment in segments]
        new = [
            *{
                k: s.grammars for k, s in zip(keys, segments, strict=True) if k and k not in self._stored
            }.items()
        ]
        for start in range(0, len(new), _STORE_SENTENCES):
            some, files = zip(*new[start : start + _STORE_SENTENCES], strict=True)
            with writing_to(folder or f"{tempfile.gettempdir()} (TMPDIR)"):
                if folder:
                    folder.mkdir(parents=True, exist_ok=True)
                with tempfile.TemporaryFile(dir=folder) as stream:  # not even a kill leaves it behind
                    write_store(stream, read_grammars(files, self._jobs), len(files), Layout())
                    stream.flush()
                    store = Store(stream, files[0][0].parent)
            self._stored |= {key: StoredRules(store, sentence) for sentence, key in enumerate(some)}
        return [replace(s, stored=self._stored.get(k, s.stored)) for k, s in zip(keys, segments, strict=True)]

    def _estimate(self, table: Table) -> _decoder.EstimatedTable:
        try:
            return _decoder.EstimatedTable(table.native, self._model)
        except _decoder.ParseError as error:
            raise RuleList(table).error(error.args[0], error.args[1] - 1) from None

    def _grammar(
        self,
        rules: RuleList,
        estimated: _decoder.EstimatedTable | None = None,
        values: Sequence[Values] = (),
        glue: bool = False,
    ) -> _decoder.Grammar:
        columns = [each.native() for each in values]
        return _decoder.Grammar(estimated or self._estimate(rules.table), rules.native, columns, glue)
