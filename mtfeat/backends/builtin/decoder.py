"""The built-in decoder behind the decoder interface."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from weakref import WeakKeyDictionary

from mtfeat import _decoder, progress
from mtfeat.backends.base import MAX_WORDS, AppliedRule, Decoder, DecoderSettings, KBest
from mtfeat.backends.builtin.cdec_options import cdec_options
from mtfeat.backends.builtin.grammars import Grammars, reordering_model
from mtfeat.backends.builtin.moses_options import moses_options
from mtfeat.backends.builtin.options import UNLIMITED, Counted, Scaled, SearchOptions
from mtfeat.backends.nbest import untranslated
from mtfeat.config.base import Config
from mtfeat.config.cdec_ini import read_cdec_config
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.rule_files import read_config
from mtfeat.config.segments import Segment
from mtfeat.config.weights import Weights
from mtfeat.errors import InputError
from mtfeat.lm.loading import load_language_model
from mtfeat.parallel import map_threads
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
        self._options = options = _search_options(self.config, settings)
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
        """The grammars for all sentences. The large tables are read side by side, and only if needed."""
        if any(segment.has_rules for segment in segments):
            return self._shared
        steps = [lambda: self._main_table, lambda: self._reordering]
        with progress.task("Reading the tables"):
            list(map_threads(lambda step: step(), steps, self.settings.jobs))
        return [*self._main_table, *self._shared]

    def _reordering_of(self, store: Store | None) -> list[_decoder.ReorderingModel]:
        """A store's own table takes the place of the config's first."""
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
        main, others = self._options.main_table, self._options.other_tables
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
        table = _decoder.Weights()
        for name, weight in weights.items():
            table.set(name, weight)
        shared = [_decoder.WeightedGrammar(grammar, table) for grammar in self._load(segments)]
        searches = {store: self._search_settings(store) for store in set(map(_store_of, segments))}

        def translate(segment: Segment) -> tuple[KBest, str | None]:
            words = segment.words
            if not words or len(words) > MAX_WORDS:
                return _stand_in(segment, segment.text, derivation), _TOO_LONG if words else None
            grammars = [_decoder.WeightedGrammar(grammar, table) for grammar in self._own_grammars(segment)]
            grammars += shared
            if options.copies:
                copies = self._grammars.copies(options.default_label, words, options.copies)
                grammars.append(_decoder.WeightedGrammar(copies, table))
            try:
                texts, names, features, scores, rules, uses = _decoder.translate(
                    searches[_store_of(segment)], table, grammars, words, k, unique, derivation
                )
            except _decoder.ParseError as error:
                paths = (*segment.grammars, *self.config.rule_files, self.config.path)
                raise InputError(error.args[0], paths[0]) from None
            if not texts:
                return _stand_in(segment, "", derivation), _NO_PARSE if options.glue else _NO_GLUE
            kbest = KBest(segment.id, texts, tuple(names), features.reshape(len(texts), len(names)), scores)
            if not derivation:
                return kbest, None
            applied = [
                AppliedRule(span, tuple(gaps), unmark(text), index if segment.stored and index >= 0 else None)
                for span, gaps, text, index in rules
            ]
            derivations = [tuple(map(applied.__getitem__, numbers)) for numbers in uses]
            return replace(kbest, derivation=derivations[0], derivations=derivations), None

        troubled: dict[str, list[int]] = {}
        for line, (kbest, trouble) in enumerate(map_threads(translate, segments, self.settings.jobs), 1):
            if trouble:
                troubled.setdefault(trouble, []).append(line)
            stored, following = segments[line - 1].stored, segments[line % len(segments)].stored
            if stored and (not following or following.store is not stored.store):
                stored.store.release()
            if line == len(segments):  # before the last list, since a caller need not ask for more
                self._warn(troubled)
            yield kbest

    def _warn(self, troubled: dict[str, list[int]]) -> None:
        self._grammars.warnings.log()
        self._grammars.warnings = Warnings()
        for trouble, lines in troubled.items():
            message = f"{len(lines)} input line(s), first line {lines[0]}, {trouble}."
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


def _stand_in(segment: Segment, text: str, derivation: bool) -> KBest:
    return (
        replace(untranslated(segment.id, text), derivation=(), derivations=[()])
        if derivation
        else untranslated(segment.id, text)
    )
