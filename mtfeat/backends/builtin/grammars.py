"""What the search gets: stored rules, tables, glue, pass-through rules and reordering models."""

from __future__ import annotations

import re
import threading
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from mtfeat import _decoder, _rules
from mtfeat.backends.builtin.options import TableOptions
from mtfeat.backends.builtin.table_parts import TablePart
from mtfeat.backends.moses.tables import sentence_table
from mtfeat.config.cdec_ini import refuse_overwritten_features
from mtfeat.config.description import Reordering
from mtfeat.config.segments import Segment
from mtfeat.errors import InputError
from mtfeat.file_versions import stamp
from mtfeat.rules.column import Column, Values
from mtfeat.rules.grammar_files import read_grammars
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.store import Store, StoredRules, temporary_store, write_store
from mtfeat.rules.table import Block, Layout, Table, TableFormat, Warnings, read_table, read_whole_table
from mtfeat.rules.table_file import Sentences, TableFile
from mtfeat.text.marks import unmark

_STORE_SENTENCES = 500  # a store is built in memory
# Tuning decodes each sentence many times, so its grammars are kept, up to this size in all.
_KEPT_BYTES = 300_000_000
_BYTES_PER_RULE = 16  # of a stored sentence's grammar, without its columns
_BYTES_PER_VALUE = 8  # of its columns; a sparse value counts twice, for its row and its name
_PASS_THROUGH_BYTES = 20_000  # of one sentence's pass-through rules
_SOURCE_LABEL = re.compile(r"(?<!\S)\[(?!X\])[^\[\]\s]+\]\[\S+\]")  # as in [NP][X]
_DIGIT = re.compile("[0-9]")


class _Kept(NamedTuple):
    """A sentence's grammar, with the columns whose values it holds."""

    grammar: _decoder.Grammar
    size: int  # in bytes
    columns: Sequence[Column] = ()


class Grammars:
    """This makes the search's grammars, and keeps what later calls can use again."""

    def __init__(
        self, models: Sequence[_decoder.HistoryModel], jobs: int | None, keeps: bool = False
    ) -> None:
        self._models = models
        self._jobs = jobs
        self._stored: dict[object, StoredRules] = {}
        self._estimated: WeakKeyDictionary[Store, _decoder.EstimatedTable] = WeakKeyDictionary()
        self._kept: dict[Hashable, _Kept] = {}
        self._spare_bytes = _KEPT_BYTES if keeps else 0
        self._lock = threading.Lock()
        self.warnings = Warnings()

    def from_file(self, path: Path, options: TableOptions) -> _decoder.Grammar:
        table, warnings = read_whole_table(path, options.layout)
        self.warnings.merge(warnings)
        return self.from_table(table, options)

    def from_table(self, table: Table, options: TableOptions) -> _decoder.Grammar:
        return self._grammar(RuleList(table), options)

    def static(self, file: TableFile, options: TableOptions) -> TablePart[_decoder.Grammar]:
        """Return the rules of a table that serves all sentences. They are read when first asked for."""
        has_warned = False

        def read(file: TableFile, sentences: Sentences) -> _decoder.Grammar:
            nonlocal has_warned
            table, warnings = file.read(sentences)
            if not has_warned:  # they are those of the whole table, whichever part is read
                self.warnings.merge(warnings)
                has_warned = True
            try:
                return self._grammar(RuleList(table), options)
            except InputError:
                if file.is_indexed:  # then only a pass over the table can tell the faulty rule's line
                    for block in read_table(file.path, file.layout):
                        self._estimate(block, options)
                raise

        return TablePart(file, read)

    def glue(self, goal: str, label: str, options: TableOptions) -> _decoder.Grammar:
        start = f"[{goal}] ||| [{label},1] ||| [1]\n"
        join = f"[{goal}] ||| [{goal},1] [{label},2] ||| [1] [2] ||| Glue=1\n"
        return self._grammar(RuleList(Block((start + join).encode(), Layout(), "glue")), options)

    def pass_through(self, label: str, words: Sequence[str], options: TableOptions) -> _decoder.Grammar:
        key = (label, *words)
        if kept := self._kept.get(key):
            return kept.grammar
        reader = _rules.Reader(*Layout().native, ())
        for word in words:
            target = unmark(word)
            is_dropped = options.drops_words and not _DIGIT.search(target)
            reader.add_pass_through(label, word, "" if is_dropped else target)
        grammar = self._grammar(RuleList(Table(reader.table, Layout(), "pass-through")), options)
        self._keep(key, _Kept(grammar, _PASS_THROUGH_BYTES))
        return grammar

    def of_segment(self, segment: Segment, options: TableOptions) -> Iterator[_decoder.Grammar]:
        """Yield the rules that the segment brings."""
        if stored := segment.stored:
            yield self._from_store(stored, options)
        else:
            yield from (self.from_file(path, options) for path in segment.grammars)

    def _from_store(self, stored: StoredRules, options: TableOptions) -> _decoder.Grammar:
        key = (stored.store, stored.sentence)
        if (kept := self._kept.get(key)) and kept.columns == stored.columns:
            return kept.grammar
        table = stored.store.table
        with self._lock:
            if stored.store not in self._estimated:
                self._estimated[stored.store] = self._estimate(table, options)
        # The config's further dense scores are in the columns.
        options = replace(options, dense_names=options.dense_names[: table.layout.columns])
        rules = stored.rules()
        values = stored.values(rules)
        grammar = self._grammar(rules, options, self._estimated[stored.store], values)
        value_count = sum(each.dense.size + 2 * each.sparse_values.size for each in values)
        size = _BYTES_PER_RULE * len(rules) + _BYTES_PER_VALUE * value_count
        self._keep(key, _Kept(grammar, size, stored.columns))
        return grammar

    def _keep(self, key: Hashable, kept: _Kept) -> None:
        """Keep a grammar if there is room, in place of its sentence's grammar for another feature set.

        No other is dropped to make room, since the sentences come back in order.
        """
        with self._lock:
            if replaced := self._kept.pop(key, None):
                self._spare_bytes += replaced.size
            if kept.size < self._spare_bytes:
                self._spare_bytes -= kept.size
                self._kept[key] = kept

    def from_folder(self, segment: Segment, options: TableOptions) -> _decoder.Grammar:
        assert options.path is not None
        return self.from_file(sentence_table(options.path, segment), options)

    def store(self, segments: Sequence[Segment], layout: Layout, folder: Path | None) -> list[Segment]:
        """Return the segments with their grammar files parsed, once for all later calls."""
        keys = [tuple(map(stamp, segment.grammars)) for segment in segments]
        grammars = {key: segment.grammars for key, segment in zip(keys, segments, strict=True) if key}
        new_keys = [key for key in grammars if key not in self._stored]
        for start in range(0, len(new_keys), _STORE_SENTENCES):
            batch = new_keys[start : start + _STORE_SENTENCES]
            files = [grammars[key] for key in batch]
            pieces = read_grammars(files, self._jobs)
            write = partial(write_store, pieces=pieces, sentences=len(files), layout=layout)
            store = temporary_store(write, files[0][0].parent, folder)
            self._stored |= {key: StoredRules(store, sentence) for sentence, key in enumerate(batch)}
        return [
            replace(segment, stored=self._stored.get(key, segment.stored))
            for key, segment in zip(keys, segments, strict=True)
        ]

    def _estimate(self, table: Table, options: TableOptions) -> _decoder.EstimatedTable:
        _require_read_as_in_moses(table, options)
        try:
            return _decoder.EstimatedTable(table.native, self._models)
        except _decoder.ParseError as error:
            raise RuleList(table).error(error.args[0], error.args[1] - 1) from None

    def _grammar(
        self,
        rules: RuleList,
        options: TableOptions,
        estimated: _decoder.EstimatedTable | None = None,
        values: Sequence[Values] = (),
    ) -> _decoder.Grammar:
        names = options.dense_names
        features = rules.table.features
        refuse_overwritten_features(options.refused.intersection(features), rules.table.path)
        if not options.overwritten.isdisjoint(features):
            names = tuple("" if name in options.overwritten else name for name in features)
        settings = _decoder.TableSettings(
            options.role,
            options.span_limit,
            options.rule_limit,
            options.is_static,
            options.layout.format is TableFormat.MOSES_CHART,
            names,
            options.prefix,
            set(options.unprefixed),
        )
        columns = [each.native() for each in values]
        return _decoder.Grammar(
            estimated or self._estimate(rules.table, options), rules.native, columns, settings
        )


def _require_read_as_in_moses(table: Table, options: TableOptions) -> None:
    """Refuse rules to which Moses gives a meaning that the search does not."""

    def refusal(what: str, cure: str) -> InputError:
        message = f"the built-in decoder does not support {what}. {cure}, or choose the moses decoder."
        return InputError(message, table.path)

    delimiter = options.factor_delimiter
    factored = next((word for word in table.tokens if delimiter in word), None) if delimiter else None
    if factored is not None:
        cure = "Keep the first factor alone, and write a bar within a word as &#124;"
        raise refusal(f"factors: Moses cuts the word '{factored[:60]}' at the {delimiter}", cure)
    if options.layout.format is not TableFormat.MOSES_CHART:
        return
    if options.glue_label in table.labels:
        what = f"the glue rules' label {options.glue_label} in other rules"
        raise refusal(what, "Give the glue rules a label of their own, such as Q")
    if found := _SOURCE_LABEL.search("\n".join(table.native.side_texts())):
        raise refusal(f"source labels other than X, as in {found[0]}", "Remove the rules that have them")


def read_reordering(options: Reordering, file: TableFile, sentences: Sentences) -> _decoder.ReorderingModel:
    if not file.is_indexed:
        table, _ = file.read(sentences)
        return reordering_model(options, table.native)
    lines = _decoder.ReorderingLines(file.layout.columns)
    for block in file.matching_lines(sentences):
        lines.add(file.layout.as_rules(block))
    return reordering_model(options, lines)


def reordering_model(
    options: Reordering, table: _rules.Table | _decoder.ReorderingLines
) -> _decoder.ReorderingModel:
    return _decoder.ReorderingModel(
        table, options.by_target, options.backward, options.forward, options.names, options.defaults
    )
