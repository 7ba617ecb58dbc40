"""An experiment as steps: for each feature set and seed, a tuning run and its test translations."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from mtfeat import progress
from mtfeat.backends.base import Decoder, KBest
from mtfeat.experiment.annotation import AnnotatedSentences, Annotation
from mtfeat.experiment.checks import check_files, check_settings, check_tools, check_training_text
from mtfeat.experiment.columns import NamedFeature, resolve_columns
from mtfeat.experiment.config import DEV, stage_settings
from mtfeat.experiment.derivations import derivation_line
from mtfeat.experiment.document import Document
from mtfeat.experiment.grammars import Grammars, Shard
from mtfeat.experiment.models import Models
from mtfeat.experiment.steps import Cache, Step
from mtfeat.experiment.system import TestedSystem
from mtfeat.experiment.texts import PlanContext, Texts
from mtfeat.experiment.training import Training
from mtfeat.metrics.spacing import needed_tokenizer
from mtfeat.text.subwords import Subwords, join_pieces
from mtfeat.text.wmt_sets import read_sentence_file
from mtfeat.textio import read_lines, write_lines
from mtfeat.tuning.loop import tune
from mtfeat.tuning.result import load_result
from mtfeat.tuning.settings import TuningSettings

logger = logging.getLogger(__name__)

TUNING = "tuning"  # the tuning run's own folder, in its step
TRANSLATIONS = "translations.txt"
DERIVATIONS = "derivations.jsonl"


@dataclass(frozen=True)
class Run:
    feature_set: str
    number: int  # from 1

    def __str__(self) -> str:
        return f"{self.feature_set}, run {self.number}"


class Plan:
    """Making one checks the experiment, and runs nothing. Any process can make the same one from the file."""

    def __init__(self, document: Document, folder: Path, jobs: int | None, *, check: bool = True) -> None:
        self.folder = folder
        self.experiment = experiment = document.parse()
        self.context = context = PlanContext(document, experiment, Cache(folder / "steps"), jobs)
        if check:
            check_settings(document, experiment)
            check_files(document, experiment)
        self.texts = texts = Texts(context)
        self.system = TestedSystem(context, texts)
        self.columns = resolve_columns(context, Models(context, texts), Training(context, texts))
        self.grammars = Grammars(context, texts, self.system)
        self.sets = {
            name: self.grammars.sentence_set(name, files) for name, files in experiment.sentence_sets.items()
        }
        self.annotation = Annotation(context, self.system.config)
        self.runs = [Run(name, n + 1) for name in experiment.sets for n in range(experiment.tuning.runs)]
        self._first: tuple[object, list[KBest]] | None = None
        if check:
            check_training_text(context)
            check_tools(context, self.system, self.columns)

    @property
    def postprocess(self) -> Callable[[str], str] | None:
        return partial(join_pieces, subwords=Subwords.SENTENCEPIECE) if self.experiment.subwords else None

    @cached_property
    def _dev_tokenizer(self) -> str:
        """Text without spaces cannot be tuned on as it stands."""
        references = read_sentence_file(self.experiment.dev.references[0], "reference")
        needed = needed_tokenizer(references.lines)
        return "char" if needed == "ja-mecab" else needed or "none"

    def columns_of(self, feature_set: str) -> list[NamedFeature]:
        return [self.columns[name] for name in self.experiment.sets[feature_set].names]

    def system_of(self, feature_set: str) -> TestedSystem:
        return self.system.with_language_model(self.experiment.sets[feature_set].lm)

    def shard(self, set_name: str, index: int) -> Shard:
        return self.sets[set_name].shards[index]

    def store_step(self, set_name: str, index: int, feature_set: str | None = None) -> Step:
        return self._as_seen(set_name, index, feature_set).step

    def column_step(self, set_name: str, index: int, name: str, feature_set: str | None = None) -> Step:
        return self.annotation.step(self._as_seen(set_name, index, feature_set), self.columns[name])

    def _as_seen(self, set_name: str, index: int, feature_set: str | None) -> Shard:
        features = [] if feature_set is None else self.columns_of(feature_set)
        return self.annotation.extended(self.shard(set_name, index), features)

    def is_made(self, run: Run, set_name: str, index: int) -> bool:
        """Whether the run has been tuned or, for a test set, has translated this shard. It makes nothing."""
        shards, features = (
            [*self.sets[DEV].shards, self.shard(set_name, index)],
            self.columns_of(run.feature_set),
        )
        seen = (self.annotation.extended(shard, features) for shard in shards)
        steps = (self.annotation.step(shard, named) for shard in seen for named in features)
        if not self._released_tuning(run).done and not all(step.done for step in steps):
            return False
        return (self.tuning_step(run) if set_name == DEV else self.decoding_step(run, set_name, index)).done

    def _values(self, run: Run, shard: Shard) -> list[str]:
        return self.annotation.keys(shard, self.columns_of(run.feature_set))

    def tuning_step(self, run: Run) -> Step:
        """It is known by its columns' values, which are made if need be. So new code costs no new tuning."""
        released = self._released_tuning(run)
        if released.done or not self.columns_of(run.feature_set):
            return released
        values = [self._values(run, shard) for shard in self.sets[DEV].shards]
        inputs = {**released.inputs, "tags": None, "columns": values}
        return self.context.cache.step("tune", released.label, inputs, released.make)

    def _released_tuning(self, run: Run) -> Step:
        """As run folders from the first release know it: by its features' code and settings."""
        dev, columns, section = self.sets[DEV], self.columns_of(run.feature_set), self.experiment.tuning
        settings = stage_settings(section, TuningSettings, seed=section.seed + run.number - 1)
        if settings.tokenize == "none" and settings.tuner != "cdec-mira":
            settings = replace(settings, tokenize=self._dev_tokenizer)
        # The weights file may speak of other sets' columns, which must not count for this one.
        others = {name for each in self.columns.values() if each not in columns for name in each.names}
        start = {name: weight for name, weight in self.system.weights.items() if name not in others}
        dropped = sorted(self.experiment.sets[run.feature_set].drop)
        start |= dict.fromkeys(dropped, 0.0)
        inputs = {
            "system": self.system_of(run.feature_set).key,
            "rules": dev.rules_key,
            "tags": dev.shards[0].tags.key if columns and dev.shards[0].tags else None,
            "columns": [column.key for column in columns],
            "references": dev.references,
            "weights": list(start.items()),
            "settings": asdict(settings) | {"program": None},
            "joined": self.postprocess is not None,
        } | ({"dropped": dropped} if dropped else {})
        make = partial(self._tune, run.feature_set, start, settings)
        return self.context.cache.step("tune", f"Tuning {run}", inputs, make)

    def decoding_step(self, run: Run, set_name: str, index: int) -> Step:
        shard, columns, tuning = (
            self.shard(set_name, index),
            self.columns_of(run.feature_set),
            self.tuning_step(run),
        )
        inputs: dict[str, object] = {
            "tuning": tuning,
            "rules": shard.key,
            "tags": shard.tags.key if columns and shard.tags else None,
        }
        if tuning is not self._released_tuning(run):
            inputs |= {"tags": None, "columns": self._values(run, shard)}
        make = partial(self._decode, run, shard)
        return self.context.cache.step("decode", f"Translating {shard.label} with {run}", inputs, make)

    def _tune(
        self, feature_set: str, start: dict[str, float], settings: TuningSettings, folder: Path
    ) -> None:
        dev, columns = self.sets[DEV], self.columns_of(feature_set)
        self.annotation.require_values(dev.shards, columns)
        rules = self.annotation.rules(dev.shards, columns)
        decoder = self.system_of(feature_set).decoder(DEV, rules.dense, rules.sparse)
        declared = rules.dense
        weights = start | {name: start.get(name, 0.0) for name in declared}
        first = self._first_lists(decoder, rules, weights, settings)
        used = {name for kbest in first for name in kbest.used_names}
        arrived = [name for name in declared if name in used]
        excused = used.union(*(named.feature.gap_columns for named in columns))
        if arrived and (rare := [name for name in declared if name not in excused]):
            logger.warning("no first translation of the dev set has a value for %s.", ", ".join(rare))
        tune(
            decoder,
            rules.segments,
            [read_lines(reference.path) for reference in dev.references],
            weights,
            folder / TUNING,
            settings,
            fixed=self.experiment.sets[feature_set].drop,
            added=arrived or declared,  # one column is proof enough that the annotated rules are in use
            postprocess=self.postprocess,
            first=first,
            jobs=self.context.jobs,
        )

    def _first_lists(
        self, decoder: Decoder, rules: AnnotatedSentences, weights: dict[str, float], settings: TuningSettings
    ) -> list[KBest]:
        """New columns start at 0, so a set's runs begin with the same decode."""
        start = decoder.config, rules.segments, {name: weight for name, weight in weights.items() if weight}
        if self._first is None or self._first[0] != start:
            self._first = start, list(decoder.decode(rules.segments, weights, k=settings.k, unique=True))
        return self._first[1]

    def translate(
        self, run: Run, shards: Sequence[Shard], k: int = 1, only: Sequence[int] | None = None
    ) -> Iterator[KBest]:
        """Unique lists with their derivations, under the run's tuned weights; `only` at these positions."""
        rules = self.annotation.rules(shards, self.columns_of(run.feature_set))
        weights = load_result(self.tuning_step(run).build() / TUNING).weights
        # Moses refuses a weight without a feature, and a sparse feature of the dev set may be absent here.
        decoder = self.system_of(run.feature_set).decoder(shards[0].key, rules.dense, rules.sparse)
        weights = {name: weight for name, weight in weights.items() if decoder.config.takes_weight(name)}
        segments = rules.segments if only is None else [rules.segments[at] for at in only]
        with progress.task("Translating", len(segments)) as advance:
            for kbest in decoder.decode(segments, weights, k=k, unique=k > 1, derivation=True):
                yield kbest
                advance(1)

    def _decode(self, run: Run, shard: Shard, folder: Path) -> None:
        lists = list(self.translate(run, [shard]))
        write_lines(folder / TRANSLATIONS, (kbest.texts[0] for kbest in lists))
        write_lines(folder / DERIVATIONS, map(derivation_line, lists))
