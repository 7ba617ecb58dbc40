"""The built-in decoder behind the decoder interface."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence

import numpy as np

from mtfeat import _decoder
from mtfeat.backends.base import AppliedRule, Decoder, DecoderSettings, KBest
from mtfeat.backends.builtin.grammars import GrammarStore
from mtfeat.backends.builtin.options import search_options
from mtfeat.backends.builtin.parsing import Parsed, parse_file
from mtfeat.errors import InputError
from mtfeat.lm.loading import load_language_model
from mtfeat.parallel import map_threads
from mtfeat.systems.cdec_ini import read_cdec_config
from mtfeat.systems.config import Config
from mtfeat.systems.segments import Segment
from mtfeat.systems.weights import Weights
from mtfeat.textio import StrPath

logger = logging.getLogger(__name__)

MAX_WORDS = 1000

_TOO_LONG = f"are over {MAX_WORDS} words long and were copied untranslated. Split them into sentences"
_NO_PARSE = "have no parse and got an empty translation. Set add_pass_through_rules=true"


class BuiltinDecoder(Decoder):
    def __init__(self, config: StrPath | Config, settings: DecoderSettings) -> None:
        self.config = self._config = read_cdec_config(config)
        self._jobs = settings.jobs
        self._options = options = search_options(self._config, settings)
        self._search = _decoder.SearchSettings(
            options.builtin_names, options.goal, options.pop_limit, options.span_limit, options.rule_limit
        )
        self._model = load_language_model(options.language_model.path if options.language_model else None)
        self._static = [
            parse_file(_decoder.GrammarParser(self._model), path) for path in self._config.grammars
        ]
        self._glue = self._glue_grammar()
        self._store = GrammarStore(self._model, settings.workdir, settings.decodes_again)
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
        table = _decoder.Weights(dict(weights))
        shared = [_decoder.WeightedGrammar(parsed, table, False) for parsed in self._static]
        shared.append(_decoder.WeightedGrammar(self._glue, table, True))

        def translate(segment: Segment) -> tuple[KBest, str | None]:
            words = segment.words
            if not words or len(words) > MAX_WORDS:
                return _stand_in(segment, segment.text, derivation), _TOO_LONG if words else None
            own = [_decoder.WeightedGrammar(parsed, table, False) for parsed in self._grammars(segment)]
            try:
                texts, names, features, scores, rules = _decoder.translate(
                    self._search, table, self._model, own + shared, words, k, unique, derivation
                )
            except _decoder.ParseError as error:
                paths = (*segment.grammars, *self._config.grammars, self._config.path)
                raise InputError(error.args[0], paths[0]) from None
            if not texts:
                return _stand_in(segment, "", derivation), _NO_PARSE
            applied = tuple(AppliedRule(span, tuple(gaps), text) for span, gaps, text in rules)
            rows = features.reshape(len(texts), len(names))
            return KBest(segment.id, texts, tuple(names), rows, scores, applied if derivation else None), None

        troubled: dict[str, list[int]] = {}
        for line, (kbest, trouble) in enumerate(map_threads(translate, segments, self._jobs), 1):
            if trouble:
                troubled.setdefault(trouble, []).append(line)
            if line == len(segments):  # before the last list, since a caller need not ask for more
                self._warn(troubled)
            yield kbest

    def close(self) -> None:
        self._store.close()

    def _warn(self, troubled: dict[str, list[int]]) -> None:
        for trouble, lines in troubled.items():
            message = f"{len(lines)} input line(s), first line {lines[0]}, {trouble}."
            if message not in self._warned:  # tuning meets the same lines in every iteration
                self._warned.add(message)
                logger.warning(message)

    def _glue_grammar(self) -> Parsed:
        goal, piece = self._options.goal, self._options.default_label
        if goal == piece:
            raise InputError(
                f"goal and scfg_default_nt are both {goal}. Make them differ.", self._config.path
            )
        parser = _decoder.GrammarParser(self._model)
        parser.feed(f"[{goal}] ||| [{piece},1] ||| [1]\n".encode(), 1)
        parser.feed(f"[{goal}] ||| [{goal},1] [{piece},2] ||| [1] [2] ||| Glue=1\n".encode(), 2)
        return parser.finish()

    def _grammars(self, segment: Segment) -> Iterator[Parsed]:
        yield from map(self._store.load, segment.grammars)
        if self._options.pass_through:
            parser = _decoder.GrammarParser(self._model)
            for word in segment.words:
                parser.add_pass_through(self._options.default_label, word)
            yield parser.finish()


def _stand_in(segment: Segment, text: str, derivation: bool) -> KBest:
    return KBest(segment.id, [text], (), np.zeros((1, 0)), np.zeros(1), () if derivation else None)
