"""The built-in decoder behind the decoder interface."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from weakref import WeakKeyDictionary

from mtfeat import _decoder, progress
from mtfeat.backends.base import MAX_WORDS, Decoder, DecoderSettings
from mtfeat.backends.builtin.cdec_options import cdec_options
from mtfeat.backends.builtin.grammars import Grammars, reordering_model
from mtfeat.backends.builtin.moses_options import moses_options
from mtfeat.backends.builtin.options import UNLIMITED, Counted, Scaled, SearchOptions
from mtfeat.config.base import Config
from mtfeat.config.cdec_ini import read_cdec_config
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
from mtfeat.rules.table import Warnings
from mtfeat.text.marks import unmark
from mtfeat.textio import StrPath

logger = logging.getLogger(__name__)

_TOO_LONG = f"are over {MAX_WORDS} words long and were copied untranslated. Split them into sentences"
_NO_PARSE = "have no parse and got an empty translation. Set add_pass_through_rules=true"
_NO_GLUE = "have no parse and got an empty translation. Give the glue grammar a rule for every label"


class BuiltinDecoder(Decoder):
    """A chart decoder for a cdec.ini; for a moses.ini, a chart or a phrase-based one, as it says."""

    def __init__(self, config: StrPath | Config, settings: DecoderSettings) -> None:
        super().__init__(read_config(config), settings)
        options = _search_options(self.config, settings)
        self._options = options
        self._models = [load_language_model(model.path) for model in options.models]
        self._grammars = Grammars(self._models, settings.jobs)
        self._shared = [
            self._grammars.from_file(table.path, table)
            for table in options.other_tables
            if table.path and not table.per_sentence
        ]
        if options.glue:
            self._shared.append(self._grammars.glue(options.goal, options.default_label, options.glue))
        self._stored_reordering: WeakKeyDictionary[Store, _decoder.ReorderingModel] = WeakKeyDictionary()
        self._warned: set[str] = set()

    @classmethod
    def check(cls, config: Config, settings: DecoderSettings) -> None:
        _search_options(config, settings)

    @cached_property
    def _main_table(self) -> list[_decoder.Grammar]:
        table = self._options.main_table
        if not table.path or table.per_sentence:
            return []
        return [self._grammars.from_file(table.path, table, self.settings.jobs)]

    @cached_property
    def _reordering(self) -> list[_decoder.ReorderingModel]:
        return [reordering_model(each, jobs=self.settings.jobs) for each in self._options.reordering]

    def _load(self, segments: Sequence[Segment]) -> list[_decoder.Grammar]:
        """Return the grammars for all sentences. Large tables are read in parallel, and only if needed."""
        if any(segment.has_rules for segment in segments):
            return self._shared
        steps = [lambda: self._main_table, lambda: self._reordering]
        with progress.task("Reading the tables"):
            list(map_threads(lambda step: step(), steps, self.settings.jobs))
        return [*self._main_table, *self._shared]

    def _reordering_of(self, store: Store | None) -> list[_decoder.ReorderingModel]:
        """Return the reordering models. A store's own table replaces the config's first."""
        if store is None or store.reordering is None or not self._options.reordering:
            return self._reordering
        if store not in self._stored_reordering:
            self._stored_reordering[store] = reordering_model(self._options.reordering[0], store.reordering)
        return [self._stored_reordering[store], *self._reordering[1:]]

    def _search_settings(self, store: Store | None) -> _decoder.SearchSettings:
        def scaled(feature: Scaled) -> _decoder.ScaledFeature:
            return _decoder.ScaledFeature(feature.name, feature.scale)

        options = self._options
        return _decoder.SearchSettings(
            options.search,
            [scaled(options.counts.get(counted, Scaled())) for counted in Counted],
            [
                _decoder.ModelFeatures(model, scaled(each.log_probability), scaled(each.unknown_words))
                for model, each in zip(self._models, options.models, strict=True)
            ],
            min(options.pop_limit, UNLIMITED),
            options.goal,
            self._reordering_of(store),
            options.distortion_limit,
            options.beam_width,
        )

    def _own_grammars(self, segment: Segment) -> Iterator[_decoder.Grammar]:
        main = self._options.main_table
        others = self._options.other_tables
        yield from self._grammars.of_segment(segment, main)
        for table in others if segment.has_rules else (main, *others):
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
        options = self._options
        self.config.require_rules(segments)
        if self.settings.decodes_again:
            segments = self._grammars.store(segments, options.main_table.layout, self.settings.workdir)
        if isinstance(self.config, MosesConfig):
            _refuse_markup(self.config, segments)
            weights = self.config.with_only_weights(weights).weights()
        native_weights = _decoder.Weights()
        for name, weight in weights.items():
            native_weights.set(name, weight)
        shared = [_decoder.WeightedGrammar(grammar, native_weights) for grammar in self._load(segments)]
        searches = {store: self._search_settings(store) for store in set(map(_store_of, segments))}

        def translate(segment: Segment) -> tuple[KBest, str | None]:
            """Return the sentence's list, and the reason if it could not be decoded."""
            words = segment.words
            if not words or len(words) > MAX_WORDS:
                return _fallback(segment, segment.text, derivation), _TOO_LONG if words else None
            grammars = [_decoder.WeightedGrammar(own, native_weights) for own in self._own_grammars(segment)]
            grammars += shared
            if options.copies:
                pass_through = self._grammars.copies(options.default_label, words, options.copies)
                grammars.append(_decoder.WeightedGrammar(pass_through, native_weights))
            try:
                texts, names, features, scores, rules, uses = _decoder.translate(
                    searches[_store_of(segment)], native_weights, grammars, words, k, unique, derivation
                )
            except _decoder.ParseError as error:
                paths = (*segment.grammars, *self.config.rule_files, self.config.path)
                raise InputError(error.args[0], paths[0]) from None
            if not texts:
                return _fallback(segment, "", derivation), _NO_PARSE if options.glue else _NO_GLUE
            nbest = KBest(segment.id, texts, tuple(names), features.reshape(len(texts), len(names)), scores)
            if not derivation:
                return nbest, None
            applications = []
            for span, nonterminals, text, index in rules:
                stored_index = index if segment.stored and index >= 0 else None
                applications.append(AppliedRule(span, tuple(nonterminals), unmark(text), stored_index))
            derivations = Derivations(applications, Ragged.of(uses))
            return replace(nbest, derivation=derivations[0], derivations=derivations), None

        failed_lines: dict[str, list[int]] = {}
        for line, (nbest, failure) in enumerate(map_threads(translate, segments, self.settings.jobs), 1):
            if failure:
                failed_lines.setdefault(failure, []).append(line)
            store = _store_of(segments[line - 1])
            next_store = _store_of(segments[line % len(segments)])  # tuning starts again at the first
            if store is not None and next_store is not store:
                store.release()
            if line == len(segments):  # before the last list, since a caller need not ask for more
                self._warn(failed_lines)
            yield nbest

    def _warn(self, failed_lines: dict[str, list[int]]) -> None:
        self._grammars.warnings.log()
        self._grammars.warnings = Warnings()
        for failure, lines in failed_lines.items():
            message = f"{len(lines)} input line(s), first line {lines[0]}, {failure}."
            if message not in self._warned:  # tuning meets the same lines in every iteration
                self._warned.add(message)
                logger.warning(message)


def _search_options(config: Config, settings: DecoderSettings) -> SearchOptions:
    if settings.program is not None or settings.timeout is not None:
        raise InputError(
            "a program and a timeout are for cdec and Moses. Remove them, or choose one of those."
        )
    if isinstance(config, MosesConfig):
        return moses_options(config, settings)
    return cdec_options(read_cdec_config(config), settings)


def _refuse_markup(config: MosesConfig, segments: Sequence[Segment]) -> None:
    for line, segment in enumerate(config.read_input(segments), 1):
        if segment.markup:
            raise InputError(
                f"line {line} of the input has tree or XML markup, which the built-in decoder lacks. "
                "Give plain words, or choose the moses decoder."
            )


def _store_of(segment: Segment) -> Store | None:
    return segment.stored.store if segment.stored else None


def _fallback(segment: Segment, text: str, derivation: bool) -> KBest:
    """Return the list of a sentence that was not decoded."""
    nbest = untranslated(segment.id, text)
    return with_derivations(nbest, [()]) if derivation else nbest
