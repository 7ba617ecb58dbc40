"""The features' columns for each shard. Each is a step of its own, and a feature set is a choice of them."""

from __future__ import annotations

import functools
import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mtfeat.annotation.columns import make_column
from mtfeat.annotation.new_rules import extend_store
from mtfeat.annotation.sentences import read_sentences
from mtfeat.annotation.values import is_span_specific
from mtfeat.config.base import Config
from mtfeat.config.rule_files import RuleFiles
from mtfeat.config.segments import Segment
from mtfeat.errors import InputError
from mtfeat.experiment.columns import NamedFeature
from mtfeat.experiment.grammars import STORE, Shard
from mtfeat.experiment.steps import Step
from mtfeat.experiment.texts import PlanContext
from mtfeat.rules.column import Column
from mtfeat.rules.store import StoredRules
from mtfeat.text.spelling import Sentence, Spelling
from mtfeat.text.subwords import choose_subwords
from mtfeat.textio import write_bytes, write_lines

logger = logging.getLogger(__name__)

_COLUMN = "column"


@dataclass(frozen=True)
class AnnotatedSentences:
    """Sentences ready to decode with a feature set."""

    segments: list[Segment]
    dense: list[str]  # the names that the set's features declare
    sparse: list[str]  # and the others that they gave


class Annotation:
    def __init__(self, context: PlanContext, config: Config) -> None:
        self._context, self._factor = context, RuleFiles(config=config).factor
        self.span_limit = config.span_limit
        self._open = functools.cache(Column)
        self._extended: dict[tuple[str, ...], Shard] = {}

    def sentences(self, shard: Shard) -> list[Sentence]:
        """As features see them."""
        segments = shard.all_segments()
        scheme = "sentencepiece" if self._context.experiment.subwords else "auto"
        subwords = choose_subwords(scheme, [segments[line].text for line in shard.lines])
        spelling = Spelling(subwords, self._factor if shard.store.table.layout.format.is_moses else None)
        sentences = read_sentences(segments, spelling, shard.tags.path if shard.tags else None)
        return sentences[shard.lines.start : shard.lines.stop]

    def extended(self, shard: Shard, features: Sequence[NamedFeature]) -> Shard:
        """The shard as a feature set sees it: with the rules that its features add, in a store of its own."""
        adding = [named for named in features if named.adds_rules]
        if not adding:
            return shard
        names, jobs = " and ".join(named.name for named in adding), self._context.jobs

        def make(folder: Path) -> None:
            own, sentences = [named.feature for named in adding], self.sentences(shard)
            with write_bytes(folder / STORE) as stream:
                count = extend_store(
                    own, shard.store, sentences, stream, shard.rule_source, self.span_limit, jobs
                )
            shard.store.release()
            logger.info("  %s rules added to %s sentences", f"{count:,}", f"{len(sentences):,}")

        inputs = {
            "rules": shard.rules,
            "tags": shard.tags,
            "features": [[named.key, named.learned] for named in adding],
            "span": self.span_limit,
        }
        step = self._context.cache.step(
            "store", f"Adding the rules of {names} to {shard.label}", inputs, make
        )
        return self._extended.setdefault((step.key, shard.label), replace(shard, step=step))

    def keys(self, shard: Shard, features: Sequence[NamedFeature]) -> list[str]:
        """Of all that a set adds to the shard: values and rules. They are made if need be."""
        keys, extended = (
            [column.key for column in self.columns(shard, features)],
            self.extended(shard, features),
        )
        return keys if extended is shard else [*keys, str(extended.store.added_key)]

    def step(self, shard: Shard, named: NamedFeature) -> Step:
        def make(folder: Path) -> None:
            sentences, jobs = self.sentences(shard), self._context.jobs
            summary = make_column(
                named.feature, shard.store, sentences, folder / _COLUMN, self.span_limit, jobs
            )
            shard.store.release()
            write_lines(folder / "summary.txt", summary.lines())
            if shard.lines.start == 0:  # the last shard may be a few sentences, which a sound feature misses
                summary.warn_of_constants()
                logger.info("%s", "\n".join(f"  {line}" for line in summary.lines()))

        inputs: dict[str, object] = {
            "rules": shard.rules,
            "tags": shard.tags,
            "feature": named.key,
            "learned": named.learned,
        }
        inputs |= {"span": self.span_limit} if is_span_specific(named.feature) else {}
        return self._context.cache.step("column", f"Annotating {shard.label} with {named.name}", inputs, make)

    def columns(self, shard: Shard, features: Sequence[NamedFeature]) -> tuple[Column, ...]:
        shard = self.extended(shard, features)
        return tuple(self._open(self.step(shard, named).build() / _COLUMN) for named in features)

    def require_values(self, shards: Sequence[Shard], features: Sequence[NamedFeature]) -> None:
        """Tuning and testing a dead feature would take minutes, and end in advice to use more sentences."""
        columns = [self.columns(shard, features) for shard in shards]
        for at, named in enumerate(features):
            if not any(each[at].is_set for each in columns):
                message = f"{named.name} is 0 on every rule of the dev set, so there is nothing to tune."
                raise self._context.document.error(f"{message} Check the feature, or leave it out.", "sets")

    def rules(self, shards: Sequence[Shard], features: Sequence[NamedFeature]) -> AnnotatedSentences:
        segments: list[Segment] = []
        dense = {name: named for named in features for name in named.feature.columns}
        writers = dict(dense)
        for shard in shards:
            columns, given = self.columns(shard, features), shard.all_segments()
            store = self.extended(shard, features).store
            for index, line in enumerate(shard.lines):
                segments.append(replace(given[line], stored=StoredRules(store, index, columns)))
            for named, column in zip(features, columns, strict=True):
                for name in column.open_names:
                    if (first := writers.setdefault(name, named)) is not named:
                        raise InputError(f"{first.name} and {named.name} both write {name}. Add a prefix.")
        return AnnotatedSentences(segments, list(dense), [name for name in writers if name not in dense])
