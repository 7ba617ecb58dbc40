"""The built-in decoder behind the decoder interface."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from mtfeat import _decoder, progress
from mtfeat.annotation.history import SuppliedModel
from mtfeat.backends.base import Decoder, DecoderSettings, no_parse_error, refuse_long_sentences
from mtfeat.backends.builtin.cdec_options import cdec_options
from mtfeat.backends.builtin.grammars import Grammars, read_reordering, reordering_model
from mtfeat.backends.builtin.moses_options import moses_options, require_supported_input
from mtfeat.backends.builtin.options import SearchOptions, TableOptions
from mtfeat.backends.builtin.table_parts import TablePart
from mtfeat.config.base import Config
from mtfeat.config.cdec_ini import read_cdec_config
from mtfeat.config.description import Counted, Scaled
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.rule_files import read_config
from mtfeat.config.segments import Segment
from mtfeat.config.weights import Weights
from mtfeat.errors import InputError
from mtfeat.lm.loading import load_language_model
from mtfeat.nbest.derivation import AppliedRule, Derivations
from mtfeat.nbest.nbest_list import KBest, untranslated, with_derivations
from mtfeat.parallel import map_threads
from mtfeat.rules.arrays import Ragged
from mtfeat.rules.store import Store
from mtfeat.rules.table import Layout, Warnings
from mtfeat.rules.table_file import TableFile
from mtfeat.text.marks import unmark
from mtfeat.textio import StrPath

# A store's pages are released after so many sentences. Those that sentences share must then be mapped again.
_SENTENCES_PER_RELEASE = 50


@dataclass(frozen=True)
class _Request:
    """What all sentences of one call of `decode` share."""

    searches: Mapping[Store | None, _decoder.SearchSettings]  # a store may have its own reordering model
    reordering: Mapping[Store | None, Sequence[_decoder.ReorderingModel]]  # the searches only point to these
    weights: _decoder.Weights
    shared_grammars: Sequence[_decoder.WeightedGrammar]
    k: int
    unique: bool
    derivation: bool


class BuiltinDecoder(Decoder):
    """A chart decoder for a cdec.ini; for a moses.ini, a chart or a phrase-based one, as it says."""

    def __init__(self, config: StrPath | Config, settings: DecoderSettings) -> None:
        super().__init__(read_config(config), settings)
        options = _search_options(self.config, settings)
        self._options = options
        self._models: list[tuple[_decoder.HistoryModel, list[Scaled]]] = [
            (
                _decoder.NgramModel(load_language_model(model.path, settings.jobs)),
                [model.log_probability, model.unknown_words],
            )
            for model in options.models
        ]
        self._supplied_names = {name for supplied in settings.history_models for name in supplied.columns}
        for supplied in settings.history_models:
            self._models += [(native, list(map(Scaled, names))) for native, names in supplied.natives]
        natives = [native for native, _ in self._models]
        self._grammars = Grammars(natives, settings.jobs, keeps=settings.decodes_again)
        self._main_table = self._static_tables([options.main_table])
        self._other_tables = self._static_tables(options.other_tables)
        for table in self._other_tables:
            table.for_input(())  # refuses a faulty one now
        self._glue = []
        if options.glue:
            self._glue.append(self._grammars.glue(options.goal, options.default_label, options.glue))
        self._reordering = [
            TablePart(self._table_file(model.path, model.layout), partial(read_reordering, model))
            for model in options.reordering
        ]
        self._stored_reordering: WeakKeyDictionary[Store, _decoder.ReorderingModel] = WeakKeyDictionary()

    @classmethod
    def check(cls, config: Config, settings: DecoderSettings) -> None:
        _search_options(config, settings)

    @classmethod
    def obstacle_to(cls, supplied: SuppliedModel) -> str | None:
        return None

    def _table_file(self, path: Path, layout: Layout) -> TableFile:
        return TableFile(path, layout, self.settings.jobs, self.settings.is_exported)

    def _static_tables(self, tables: Sequence[TableOptions]) -> list[TablePart[_decoder.Grammar]]:
        return [
            self._grammars.static(self._table_file(table.path, table.layout), table)
            for table in tables
            if table.path and not table.per_sentence
        ]

    def _load(self, segments: Sequence[Segment]) -> list[_decoder.Grammar]:
        """Return the grammars for all sentences. Large tables are read in parallel, and only if needed."""
        tables = self._other_tables
        if not any(segment.has_rules for segment in segments):
            tables = [*self._main_table, *tables]
            parts: list[TablePart[Any]] = [*tables, *self._reordering]
            with progress.task("Reading the tables"):
                list(map_threads(lambda part: part.for_input(segments), parts, self.settings.jobs))
        return [*(table.for_input(segments) for table in tables), *self._glue]

    def _reordering_of(
        self, store: Store | None, segments: Sequence[Segment]
    ) -> list[_decoder.ReorderingModel]:
        """Return the reordering models. A store's own table replaces the config's first."""
        if store is None or store.reordering is None or not self._reordering:
            return [table.for_input(segments) for table in self._reordering]
        if store not in self._stored_reordering:
            self._stored_reordering[store] = reordering_model(
                self._options.reordering[0], store.reordering.native
            )
        return [
            self._stored_reordering[store],
            *(table.for_input(segments) for table in self._reordering[1:]),
        ]

    def _search_settings(self, reordering: Sequence[_decoder.ReorderingModel]) -> _decoder.SearchSettings:
        def scaled(feature: Scaled) -> _decoder.ScaledFeature:
            return _decoder.ScaledFeature(feature.name, feature.scale)

        options = self._options
        return _decoder.SearchSettings(
            options.search,
            [scaled(options.counts.get(counted, Scaled())) for counted in Counted],
            [
                _decoder.ModelFeatures(native, list(map(scaled, features)))
                for native, features in self._models
            ],
            options.pop_limit,
            options.goal,
            options.even_pops,
            reordering,
            options.distortion_limit,
            options.beam_width,
        )

    def _own_grammars(self, segment: Segment) -> Iterator[_decoder.Grammar]:
        main = self._options.main_table
        others = self._options.other_tables
        yield from self._grammars.of_segment(segment, main)
        tables = others if segment.has_rules else (main, *others)
        for table in tables:
            if table.per_sentence:
                yield self._grammars.from_folder(segment, table)

    def decode(
        self,
        segments: Sequence[Segment],
        weights: Weights,
        *,
        k: int = 1,
        unique: bool = False,
        derivation: bool = False,
    ) -> Iterator[KBest]:
        self.config.require_rules(segments)
        refuse_long_sentences(segments)
        if isinstance(self.config, MosesConfig):
            require_supported_input(self.config, segments)
            supplied = {name: weight for name, weight in weights.items() if name in self._supplied_names}
            others = {name: weight for name, weight in weights.items() if name not in supplied}
            weights = self.config.with_only_weights(others).weights() | supplied
        if self.settings.decodes_again:
            layout = self._options.main_table.layout
            segments = self._grammars.store(segments, layout, self.settings.workdir)
        native_weights = _decoder.Weights()
        for name, weight in weights.items():
            native_weights.set(name, weight)
        shared = [_decoder.WeightedGrammar(grammar, native_weights) for grammar in self._load(segments)]
        reordering = {store: self._reordering_of(store, segments) for store in set(map(_store_of, segments))}
        searches = {store: self._search_settings(models) for store, models in reordering.items()}
        request = _Request(searches, reordering, native_weights, shared, k, unique, derivation)
        lists = self._translate_all(segments, request)
        for line, (segment, nbest) in enumerate(zip(segments, lists, strict=True), 1):
            if nbest is None:
                raise no_parse_error(self.config, segment, line)
            if line == len(segments):  # before the last list, since a caller need not ask for more
                self._grammars.warnings.log()
                self._grammars.warnings = Warnings()
            yield nbest

    def _translate_all(self, segments: Sequence[Segment], request: _Request) -> Iterator[KBest | None]:
        """Translate one store's sentences after another's, with only a part of one store in memory."""
        translate = partial(self._translate, request=request)
        for store, own_segments in itertools.groupby(segments, _store_of):
            for number, nbest in enumerate(map_threads(translate, own_segments, self.settings.jobs)):
                # The first sentence counts too, since checking a new store reads all its rules.
                if store is not None and number % _SENTENCES_PER_RELEASE == 0:
                    store.release()
                yield nbest
            if store is not None:
                store.release()

    def _translate(self, segment: Segment, request: _Request) -> KBest | None:
        """Return the sentence's n-best list, or None if it has no parse."""
        options = self._options
        words = segment.words
        if not words:
            empty = untranslated(segment.id)
            return with_derivations(empty, [()]) if request.derivation else empty
        grammars = [
            _decoder.WeightedGrammar(own, request.weights, is_for_one_sentence=True)
            for own in self._own_grammars(segment)
        ]
        if segment.stored:
            for column in segment.stored.columns:
                column.release()  # the grammar has a copy of the sentence's values
        grammars += request.shared_grammars
        if options.pass_through:
            pass_through = self._grammars.pass_through(options.default_label, words, options.pass_through)
            grammars.append(_decoder.WeightedGrammar(pass_through, request.weights))
        search = request.searches[_store_of(segment)]
        try:
            texts, names, features, scores, rules, uses = _decoder.translate(
                search, request.weights, grammars, words, request.k, request.unique, request.derivation
            )
        except _decoder.ParseError as error:
            paths = (*segment.grammars, *self.config.rule_files, self.config.path)
            raise InputError(error.args[0], paths[0]) from None
        if not texts:
            return None
        nbest = KBest(segment.id, texts, tuple(names), features.reshape(len(texts), len(names)), scores)
        if not request.derivation:
            return nbest
        applications = []
        for span, nonterminals, text, index in rules:
            stored_index = index if segment.stored and index >= 0 else None
            applications.append(AppliedRule(span, tuple(nonterminals), unmark(text), stored_index))
        derivations = Derivations(applications, Ragged.of(uses))
        return replace(nbest, derivation=derivations[0], derivations=derivations)


def _search_options(config: Config, settings: DecoderSettings) -> SearchOptions:
    if settings.program is not None or settings.timeout is not None:
        raise InputError(
            "a program and a timeout are for cdec and Moses. Remove them, or choose one of those."
        )
    if isinstance(config, MosesConfig):
        return moses_options(config, settings)
    return cdec_options(read_cdec_config(config), settings)


def _store_of(segment: Segment) -> Store | None:
    return segment.stored.store if segment.stored else None
