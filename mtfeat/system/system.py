"""System: text preparation, a rule source, features, a decoder's config and weights."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from mtfeat.annotation.history import SuppliedModel
from mtfeat.annotation.learned import start_feature
from mtfeat.annotation.spec import FeatureSpec, declared_columns
from mtfeat.backends import open_decoder
from mtfeat.backends.base import Decoder, DecoderSettings
from mtfeat.cache import Cache, Product
from mtfeat.config.base import Config
from mtfeat.config.segments import Segment
from mtfeat.config.weights import Weights
from mtfeat.nbest.nbest_list import KBest
from mtfeat.system.rule_sources import RuleSource
from mtfeat.system.rules import Rules
from mtfeat.system.shard import Shard
from mtfeat.system.text_pipeline import TextPipeline
from mtfeat.text.spelling import Spelling


class Loaded:
    """What a system and its variants share in memory: one open decoder, and the features that have begun."""

    def __init__(self) -> None:
        self.started: set[FeatureSpec] = set()
        self.decoder: Decoder | None = None
        self.decoder_key: object = None

    def close(self) -> None:
        if self.decoder is not None:
            self.decoder.close()
        self.decoder = None
        self.decoder_key = None


@dataclass(frozen=True, eq=False)
class System:
    """A translation system. Making one loads nothing, and `dataclasses.replace` makes a variant of it.

    Use it as a context manager, which closes its decoder.
    """

    source: RuleSource
    config: Config | None = None  # rules can be annotated without one
    features: Sequence[FeatureSpec] = ()
    weights: Weights = field(default_factory=dict)
    text: TextPipeline = field(default_factory=TextPipeline)
    decoder_name: str = "builtin"
    decoder_settings: DecoderSettings = field(default_factory=DecoderSettings)
    language_model: Product | None = None  # one that the config names, and that may still have to be trained
    max_span: int | None = None  # in place of the config's span limit
    loaded: Loaded = field(default_factory=Loaded)

    @property
    def jobs(self) -> int | None:
        return self.decoder_settings.jobs

    @property
    def span_limit(self) -> int | None:
        """The most source words that a rule with nonterminals may cover."""
        return self.max_span or (self.config.span_limit if self.config else None)

    @property
    def rule_features(self) -> list[FeatureSpec]:
        """The features that each give the rules a column."""
        return [spec for spec in self.features if not spec.has_history]

    @property
    def history_features(self) -> list[FeatureSpec]:
        """The features that give the decoder models with target history."""
        return [spec for spec in self.features if spec.has_history]

    @property
    def history_models(self) -> list[SuppliedModel]:
        return [model for spec in self.history_features for model in spec.history_models]

    @property
    def columns(self) -> list[str]:
        """The names that the features declare, with those of the rules' columns first."""
        return declared_columns([*self.rule_features, *self.history_features])

    @property
    def complete_config(self) -> Config:
        """The config, after training the language model that it names if that is still to be done."""
        assert self.config is not None
        if self.language_model is not None and self.language_model.step is not None:
            self.language_model.step.build()
        return self.config

    def spelling(self, sample: Iterable[str]) -> Spelling:
        """Return how the decoder's tokens spell words. Some source text shows whether they are subwords."""
        return Spelling.of(self.text.subwords, sample, self.source.factor)

    def start(self, features: Sequence[FeatureSpec], *, has_sentences: bool, has_tags: bool) -> None:
        """Get features ready for this system's rules, unless they are already."""
        for spec in features:
            if spec not in self.loaded.started:
                start_feature(spec, has_sentences, has_tags)
                self.loaded.started.add(spec)

    def rules(self, shard: Shard, cache: Cache) -> Rules:
        """Return a shard's rules with this system's features. Nothing is computed until it is read."""
        return Rules(self, shard, cache)

    def config_for_stores(self, sparse: Sequence[str] | None = None) -> Config:
        """Return the config for segments that bring their rules, with the features' columns declared.

        `sparse` names the features' undeclared values. By default they are those that have weights.
        """
        config = self.complete_config
        if sparse is None:
            with_dense = config.with_rules(None, self.columns)
            sparse = [name for name in self.weights if not with_dense.takes_weight(name)]
        return config.with_rules(None, self.columns, sparse)

    def decoder(self, segments: Sequence[Segment] = (), sparse: Sequence[str] | None = None) -> Decoder:
        """Open the decoder for these segments, or return the one that is open for them.

        Segments from `Rules.segments` bring their rules. For any others the decoder reads the config's.
        """
        stores = list(dict.fromkeys(segment.stored.store for segment in segments if segment.stored))
        config = self.config_for_stores(sparse) if stores else self.complete_config
        # A decoder keeps the grammars that it has parsed, so it is closed when the sentences change.
        models = self.history_models
        kept_stores = stores if self.decoder_settings.decodes_again else None
        key = (self.decoder_name, config, models, kept_stores)
        if self.loaded.decoder is None or self.loaded.decoder_key != key:
            self.loaded.close()  # first, so that one language model is in memory at a time
            self.start(self.history_features, has_sentences=True, has_tags=False)
            settings = replace(self.decoder_settings, history_models=models)
            self.loaded.decoder = open_decoder(self.decoder_name, config, settings)
            self.loaded.decoder_key = key
        return self.loaded.decoder

    def decode(
        self,
        segments: Sequence[Segment],
        k: int = 1,
        *,
        unique: bool = False,
        derivation: bool = False,
        sparse: Sequence[str] | None = None,
    ) -> Iterator[KBest]:
        """Yield an n-best list of up to `k` translations for each segment, in order."""
        decoder = self.decoder(segments, sparse)
        weights = self.weights
        if sparse is not None:  # Moses refuses the weight of a dev set's sparse feature that is absent here
            weights = {name: weight for name, weight in weights.items() if decoder.config.takes_weight(name)}
        return decoder.decode(segments, weights, k=k, unique=unique, derivation=derivation)

    def close(self) -> None:
        self.loaded.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
