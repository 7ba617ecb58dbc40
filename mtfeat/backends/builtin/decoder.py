"""The built-in decoder behind the decoder interface."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mtfeat import _decoder
from mtfeat.backends.base import MAX_WORDS, AppliedRule, Decoder, DecoderSettings, KBest
from mtfeat.backends.builtin.grammars import Grammars
from mtfeat.backends.builtin.options import search_options
from mtfeat.backends.nbest import untranslated
from mtfeat.errors import InputError
from mtfeat.lm.loading import load_language_model
from mtfeat.parallel import map_threads
from mtfeat.rules.table import Warnings
from mtfeat.systems.cdec_ini import read_cdec_config
from mtfeat.systems.config import Config
from mtfeat.systems.segments import Segment
from mtfeat.systems.weights import Weights
from mtfeat.text.marks import unmark
from mtfeat.textio import StrPath

logger = logging.getLogger(__name__)

_TOO_LONG = f"are over {MAX_WORDS} words long and were copied untranslated. Split them into sentences"
_NO_PARSE = "have no parse and got an empty translation. Set add_pass_through_rules=true"


class BuiltinDecoder(Decoder):
    def __init__(self, config: StrPath | Config, settings: DecoderSettings) -> None:
        self.config = self._config = read_cdec_config(config)
        self.settings = settings
        self._options = options = search_options(self._config, settings)
        self._search = _decoder.SearchSettings(
            options.builtin_names, options.goal, options.pop_limit, options.span_limit, options.rule_limit
        )
        self._model = load_language_model(options.language_model.path if options.language_model else None)
        if options.goal == options.default_label:
            message = f"goal and scfg_default_nt are both {options.goal}. Make them differ."
            raise InputError(message, self._config.path)
        self._grammars = Grammars(self._model, settings.jobs)
        self._shared = [*map(self._grammars.from_file, self._config.grammars)]
        self._shared.append(self._grammars.glue(options.goal, options.default_label))
        self._warned: set[str] = set()

    @classmethod
    def check(cls, config: Config, settings: DecoderSettings) -> None:
        search_options(read_cdec_config(config), settings)

    def decode(
        self,
        segments: Sequence[Segment],
        weights: Weights,
        *,
        k: int = 1,
        unique: bool = False,
        derivation: bool = False,
    ) -> Iterator[KBest]:
        self._config.require_rules(segments)
        if self.settings.decodes_again:
            segments = self._grammars.store(segments, self.settings.workdir)
        table = _decoder.Weights()
        for name, weight in weights.items():
            table.set(name, weight)
        shared = [_decoder.WeightedGrammar(grammar, table) for grammar in self._shared]

        def translate(segment: Segment) -> tuple[KBest, str | None]:
            words = segment.words
            if not words or len(words) > MAX_WORDS:
                return _stand_in(segment, segment.text, derivation), _TOO_LONG if words else None
            grammars = [*self._grammars.of_segment(segment)]
            if self._options.pass_through:
                grammars.append(self._grammars.pass_through(self._options.default_label, words))
            own = [_decoder.WeightedGrammar(grammar, table) for grammar in grammars]
            try:
                texts, names, features, scores, rules, uses = _decoder.translate(
                    self._search, table, self._model, own + shared, words, k, unique, derivation
                )
            except _decoder.ParseError as error:
                paths = (*segment.grammars, *self._config.grammars, self._config.path)
                raise InputError(error.args[0], paths[0]) from None
            if not texts:
                return _stand_in(segment, "", derivation), _NO_PARSE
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


def _stand_in(segment: Segment, text: str, derivation: bool) -> KBest:
    return (
        replace(untranslated(segment.id, text), derivation=(), derivations=[()])
        if derivation
        else untranslated(segment.id, text)
    )
