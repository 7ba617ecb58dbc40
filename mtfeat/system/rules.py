"""A shard's rules as one system sees them: the store, the rules that features add, and their columns."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mtfeat import _decoder
from mtfeat.annotation.annotator import Annotator
from mtfeat.annotation.checks import check_rule_features
from mtfeat.annotation.learned import corpus_inputs, learned_checksum
from mtfeat.annotation.new_rules import find_new_rules
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.annotation.summary import Summary
from mtfeat.cache import Cache, Product, Step, digest
from mtfeat.config.segments import Segment
from mtfeat.errors import InputError
from mtfeat.rules.column import Column
from mtfeat.rules.store import Addition, Store, StoredRules, temporary_store
from mtfeat.system.shard import Shard
from mtfeat.text.spelling import Sentence
from mtfeat.text.subwords import Subwords
from mtfeat.textio import write_bytes, write_lines
from mtfeat.textio.huge_pages import write_in_huge_pages

if TYPE_CHECKING:
    from mtfeat.system.system import System

logger = logging.getLogger(__name__)

_STORE = "store"
_COLUMN = "column"
_MIN_SENTENCES_TO_FORK = 9  # for fewer sentences, starting processes takes longer than the work


@dataclass(eq=False)
class Rules:
    """A shard's rules for one system.

    Each stage is a step of the cache, and runs only when its result is asked for.
    """

    system: System
    shard: Shard
    cache: Cache

    @cached_property
    def source_step(self) -> Step:
        """The step that stores the rules of the system's rule source."""
        source = self.system.source

        def make(folder: Path) -> None:
            with write_in_huge_pages(folder / _STORE) as stream:
                source.write_store(stream, self.shard.segments, self.system.jobs)

        inputs = {**source.inputs, **self.shard.inputs}
        return self.cache.step("store", f"{source.action} for {self.shard.label}", inputs, make)

    @cached_property
    def store_step(self) -> Step:
        """The step that stores all the rules, with those that the features add."""
        adding = self._adding_features
        if not adding:
            return self.source_step

        def make(folder: Path) -> None:
            additions = self.new_rules()
            with write_bytes(folder / _STORE) as stream:
                self.source_store.write_extended(stream, additions)
            self.source_store.release()
            if self.cache.is_verbose:
                count = sum(addition.text.count(b"\n") for addition in additions)
                logger.info("  %s rules added to %s sentences", f"{count:,}", f"{len(additions):,}")

        inputs = {
            "rules": self.source_step.file(_STORE),
            "tags": self.shard.tags,
            "features": [self._feature_inputs(spec) for spec in adding],
            "span": self.system.span_limit,
        }
        label = f"Adding the rules of {' and '.join(spec.name for spec in adding)} to {self.shard.label}"
        is_volatile = any(spec.is_volatile for spec in adding)
        return self.cache.step("store", label, inputs, make, volatile=is_volatile)

    def column_step(self, spec: FeatureSpec) -> Step:
        """Return the step that computes one feature for all the rules."""

        def make(folder: Path) -> None:
            annotator = self.annotator(spec, self.store)
            summary = annotator.write_column(self.store, self.sentences, folder / _COLUMN, self._jobs)
            self.store.release()
            if self.cache.is_verbose:
                self._report(summary, folder)

        inputs = {
            "rules": self.store_step.file(_STORE),
            "tags": self.shard.tags,
            "feature": self._feature_inputs(spec),
            "span": self.system.span_limit if spec.is_span_specific else None,
        }
        label = f"Annotating {self.shard.label} with {spec.name}"
        return self.cache.step("column", label, inputs, make, volatile=spec.is_volatile)

    @cached_property
    def column_steps(self) -> list[Step]:
        return [self.column_step(spec) for spec in self.system.rule_features]

    def feature_step(self, spec: FeatureSpec) -> Step | None:
        """Return the last step that a feature needs before decoding: its column, or else its training."""
        if not spec.has_history:
            return self.column_step(spec)
        return spec.learned.step if isinstance(spec.learned, Product) else None

    @property
    def feature_steps(self) -> list[Step]:
        return [step for step in map(self.feature_step, self.system.features) if step is not None]

    @property
    def source_store(self) -> Store:
        return self.source_step.load(self._open_store)

    @property
    def store(self) -> Store:
        return self.store_step.load(self._open_store)

    @property
    def columns(self) -> tuple[Column, ...]:
        return tuple(step.load(open_column) for step in self.column_steps)

    @property
    def value_keys(self) -> list[str]:
        """Hashes of all that the features contribute: their values, their models, and the rules they add."""
        keys = [column.key for column in self.columns]
        keys += map(self._models_key, self.system.history_features)
        return [*keys, str(self.store.added_key)] if self._adding_features else keys

    @cached_property
    def sentences(self) -> list[Sentence]:
        """The shard's sentences as features see them."""
        return self.shard.sentences(self.system.spelling(segment.text for segment in self.shard.segments))

    @property
    def segments(self) -> list[Segment]:
        """The shard's sentences for a decoder, each with its rules and their columns."""
        store = self.store
        columns = self.columns
        self.start_history_features(self.system.history_features)
        return [
            replace(segment, grammars=(), stored=StoredRules(store, index, columns))
            for index, segment in enumerate(self.shard.segments)
        ]

    def release(self) -> None:
        """Free the memory of the store and the columns until they are next read."""
        self.store.release()
        for column in self.columns:
            column.release()

    def annotator(self, spec: FeatureSpec, store: Store) -> Annotator:
        """Start a feature, which need not be one of the system's, and return what computes it for a store."""
        self._start([spec], store)
        return Annotator([spec], store.table.layout, self.sentences[0].spelling, self.system.span_limit)

    def start_history_features(self, features: Sequence[FeatureSpec]) -> None:
        """Start features with target history. Refuse one that needs a word alignment that is missing."""
        table = self.store.table
        for spec in features:
            self._start([spec], self.store)
            needs_alignment = any(supplied.model.needs_alignment for supplied in spec.history_models)
            if needs_alignment and _decoder.lacks_alignment(table.native):
                raise InputError(
                    f"{spec.name} reads the word alignment, and the rules of {self.shard.label} have none. "
                    "Give rules with their alignment, or let mtfeat extract them."
                )

    def new_rules(self) -> list[Addition]:
        """Return the rules that the features add to each sentence."""
        store = self.source_store
        self._start(self._adding_features, store)

        def look_up(phrases: Sequence[str]) -> Store:
            segments = [Segment(number, phrase) for number, phrase in enumerate(phrases)]
            source = self.system.source
            return temporary_store(
                lambda stream: source.write_lookups(stream, segments, store), store.table.path
            )

        span_limit = self.system.span_limit
        return find_new_rules(self._adding_features, store, self.sentences, look_up, span_limit, self._jobs)

    @property
    def _adding_features(self) -> list[FeatureSpec]:
        return [spec for spec in self.system.features if spec.adds_rules]

    @property
    def _jobs(self) -> int | None:
        return self.system.jobs if len(self.shard.lines) >= _MIN_SENTENCES_TO_FORK else 1

    def _start(self, features: Sequence[FeatureSpec], store: Store) -> None:
        check_rule_features(features, store.table.features, store.table.path)
        self.system.start(features, has_sentences=True, has_tags=self.sentences[0].tags is not None)

    def _open_store(self, folder: Path) -> Store:
        with (folder / _STORE).open("rb") as stream:
            return Store(stream, self.shard.label)

    def _feature_inputs(self, spec: FeatureSpec) -> dict[str, Any]:
        """Return all that decides a feature's values, besides the rules, for the key of a step."""
        uses_corpus = spec.corpus is not None and spec.declarations.needs_corpus
        inputs = {
            **spec.identity(self.cache),
            **spec.volatile_inputs,
            "rename": spec.rename,
            "prefix": spec.prefix,
            "placebo": spec.original is not None,
            "corpus": corpus_inputs(spec, self.cache) if spec.corpus is not None and uses_corpus else None,
            **self._side_data_inputs(spec),
            "learned": spec.learned if isinstance(spec.learned, Product) else None,
        }
        if self.system.text.subwords == Subwords.UNSEGMENTED:  # a language without spaces between words
            inputs["pieces are words"] = True
        return inputs

    def _models_key(self, spec: FeatureSpec) -> str:
        """Return the key of a feature's models.

        A feature that may read anything is trained on every run, and what it learned counts too.
        """
        checksum = learned_checksum(spec.learned) if spec.is_volatile and spec.learned is not None else None
        return digest([self._feature_inputs(spec), checksum])

    def _side_data_inputs(self, spec: FeatureSpec) -> dict[str, Any]:
        return {"text": self.shard.text_inputs} if spec.may_read_side_data else {}

    def _report(self, summary: Summary, folder: Path) -> None:
        """Save a feature's summary beside its column. Log it for the first shard only."""
        summary.warn()
        write_lines(folder / "summary.txt", summary.lines())
        if self.shard.lines[0] == 0:  # the last shard may be a few sentences, which a sound feature misses
            summary.warn_of_constants()
            logger.info("%s", "\n".join(f"  {line}" for line in summary.lines()))


def open_column(step_folder: Path) -> Column:
    return Column(step_folder / _COLUMN)


def sparse_names(shards: Sequence[Rules]) -> list[str]:
    """List the sparse names that the features returned, and refuse one that two features share."""
    features = shards[0].system.rule_features
    declared = {name: spec for spec in shards[0].system.features for name in spec.columns}
    writers = dict(declared)
    for rules in shards:
        for spec, column in zip(features, rules.columns, strict=True):
            for name in column.sparse_names:
                first = writers.setdefault(name, spec)
                if first is not spec:
                    raise InputError(f"{first.name} and {spec.name} both write {name}. Add a prefix.")
    return [name for name in writers if name not in declared]
