"""An experiment as steps: for each feature set and seed, a tuning run and its test translations."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property, partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from mtfeat import progress
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.cache import Cache, Step, as_recorded, digest
from mtfeat.config.cdec_ini import CdecConfig
from mtfeat.experiment.base_system import BaseSystem
from mtfeat.experiment.context import PlanContext
from mtfeat.experiment.derivations import derivation_line
from mtfeat.experiment.experiment_file import ExperimentFile
from mtfeat.experiment.features import Features
from mtfeat.experiment.sentence_sets import plan_sentence_sets
from mtfeat.experiment.settings import DEV, stage_settings
from mtfeat.experiment.texts import Texts
from mtfeat.metrics.spacing import needed_tokenizer
from mtfeat.nbest.nbest_list import KBest
from mtfeat.system.rules import Rules, sparse_names
from mtfeat.system.system import System
from mtfeat.text.sentences import read_sentence_file
from mtfeat.textio import read_lines, write_lines
from mtfeat.tuning.first_lists import FirstLists
from mtfeat.tuning.result import TuningResult, load_result
from mtfeat.tuning.settings import TuningSettings
from mtfeat.tuning.systems import tune_system

STEPS = "steps"  # the cache, in the run folder
TUNING = "tuning"  # the tuning run's own folder, in its step
TRANSLATIONS = "translations.txt"
DERIVATIONS = "derivations.jsonl"


@dataclass(frozen=True)
class Run:
    """One tuning run of a feature set."""

    feature_set: str
    number: int  # from 1

    def __str__(self) -> str:
        return f"{self.feature_set}, run {self.number}"


class Plan:
    """The steps of an experiment.

    Making one runs nothing. Any process can make the same one from the experiment file.

    In the methods, `set_name` names a set of sentences, and `index` one of its shards. The
    `run_number` matters only where each run trains its own features.
    """

    def __init__(self, file: ExperimentFile, folder: Path, jobs: int | None) -> None:
        self.folder = folder
        self.experiment = file.parse()
        self.cache = Cache(folder / STEPS, is_verbose=True)
        self.context = PlanContext(file, self.experiment, folder, self.cache, jobs)
        self.texts = Texts(self.context)
        self.base = BaseSystem(self.context, self.texts)
        self.features = Features(self.context, self.texts)
        self.sets = plan_sentence_sets(self.context, self.texts, self.base)
        numbers = range(1, self.experiment.tuning.runs + 1)
        self.runs = [Run(name, number) for name in self.experiment.sets for number in numbers]
        self._rules: dict[tuple[object, ...], list[Rules]] = {}
        self._first_lists = FirstLists()
        # A set's diagnosis reads its first run's dev lists. Only the latest set's are kept, to bound memory.
        self.tuned_lists: dict[Run, list[KBest]] = {}

    def close(self) -> None:
        self.base.loaded.close()

    # Systems and their rules

    def features_of(self, feature_set: str, run_number: int = 1) -> list[FeatureSpec]:
        return [self.features.supplied(name, run_number) for name in self.experiment.sets[feature_set].names]

    def system(self, feature_set: str, set_name: str, run_number: int = 1) -> System:
        """Return a feature set's system with its starting weights, and with the rule source of a set."""
        lm = self.experiment.sets[feature_set].lm
        features = self.features_of(feature_set, run_number)
        system = self.base.system(self.sets[set_name].rule_source, features, lm)
        return replace(system, weights=self.starting_weights(feature_set))

    def tuned_system(self, run: Run, set_name: str) -> System:
        return replace(self.system(run.feature_set, set_name, run.number), weights=self.tuning(run).weights)

    def rules(self, feature_set: str, set_name: str, run_number: int = 1) -> list[Rules]:
        """Return each shard's rules as a feature set sees them."""
        key = (feature_set, set_name, *self.features_of(feature_set, run_number))
        if key not in self._rules:
            system = self.system(feature_set, set_name, run_number)
            shards = self.sets[set_name].shards
            self._rules[key] = [system.rules(shard, self.cache) for shard in shards]
        return self._rules[key]

    def source_step(self, run: Run, set_name: str, index: int) -> Step:
        """Return the step that stores a shard's rules as the rule source gives them."""
        return self.rules(run.feature_set, set_name, run.number)[index].source_step

    def store_step(self, run: Run, set_name: str, index: int) -> Step:
        """Return the step that stores a shard's rules, together with any that features add."""
        return self.rules(run.feature_set, set_name, run.number)[index].store_step

    def feature_step(self, run: Run, set_name: str, index: int, name: str) -> Step:
        """Return the step of a feature's column or training. For one with neither, that of the rules."""
        rules = self.rules(run.feature_set, set_name, run.number)[index]
        return rules.feature_step(self.features.supplied(name, run.number)) or rules.store_step

    # Tuning

    def starting_weights(self, feature_set: str) -> dict[str, float]:
        section = self.experiment.sets[feature_set]
        # The weights file may speak of other sets' features, which must not count for this one.
        others = [spec for name, spec in self.features.declared.items() if name not in section.names]
        weights = dict(self.base.starting_weights)
        for spec in others:
            for name in spec.columns:
                weights.pop(name, None)
        for name in self.fixed_features(feature_set):
            given = self.experiment.tuning.fix[name]
            weights[name] = weights.get(name, 0.0) if given is None else given
        return weights | dict.fromkeys(sorted(section.drop), 0.0)

    def fixed_features(self, feature_set: str) -> list[str]:
        """List the names in [tuning] fix that a set has."""
        own = set(self.base.starting_weights)
        for spec in self.features.declared.values():
            own -= set(spec.columns)
        for name in self.experiment.sets[feature_set].names:
            own |= set(self.features.declared[name].columns)
        return sorted(own.intersection(self.experiment.tuning.fix))

    def tuning_settings(self, run: Run) -> TuningSettings:
        section = self.experiment.tuning
        settings = stage_settings(section, TuningSettings, seed=section.seed + run.number - 1)
        if settings.tokenize == "none" and settings.tuner != "cdec-mira":
            return replace(settings, tokenize=self._dev_tokenizer)
        return settings

    @cached_property
    def _dev_tokenizer(self) -> str:
        """Text without spaces is tuned on characters, unless a segmenter finds its words."""
        if self.texts.pipeline.target_segmenter is not None:
            return "none"
        references = read_sentence_file(self.experiment.dev.references[0], "reference")
        needed = needed_tokenizer(references.lines)
        if needed == "ja-mecab":  # MeCab may not be installed
            return "char"
        return needed or "none"

    def tuning_inputs(self, run: Run) -> dict[str, Any]:
        """Return what decides a tuning run, but for its features."""
        section = self.experiment.sets[run.feature_set]
        shards = self.rules(run.feature_set, DEV, run.number)
        inputs: dict[str, Any] = {
            "system": self.base.decoding_inputs(section.lm),
            "rules": digest([rules.source_step for rules in shards]),
            "references": self.sets[DEV].references,
            "weights": list(self.starting_weights(run.feature_set).items()),
            "dropped": sorted(section.drop),
        }
        fixed = self.fixed_features(run.feature_set)
        if fixed:
            inputs["fixed"] = fixed
        # Where the tuner's program is installed does not change the result.
        inputs["settings"] = asdict(self.tuning_settings(run)) | {"program": None}
        inputs["joined"] = self.experiment.subwords is not None  # BLEU is counted on whole words
        return inputs

    def tuning_step(self, run: Run) -> Step:
        """Return the step that tunes a run.

        Its key holds the features' values, which are computed now if need be, and not their code. So an edit
        that changes no value costs no tuning.
        """
        values = [rules.value_keys for rules in self.rules(run.feature_set, DEV, run.number)]
        inputs = {**self.tuning_inputs(run), "values": values}
        return self.cache.step("tune", f"Tuning {run}", inputs, partial(self._tune, run))

    def tuning(self, run: Run) -> TuningResult:
        """Return the result of a tuning run, which is made if need be."""
        return load_result(self.tuning_step(run).build() / TUNING)

    def is_tuned(self, run: Run) -> bool:
        """Tell whether a run is tuned. Only features that are never cached are computed to find that out."""
        names = self.experiment.sets[run.feature_set].names
        if not all(self.features.declared[name].is_ready for name in names):
            return False
        # Before computing any values, see whether some finished run has all the other inputs.
        wanted = as_recorded(self.tuning_inputs(run)).items()
        if not any(wanted <= manifest["inputs"].items() for _, manifest in self.cache.finished("tune")):
            return False
        for rules in self.rules(run.feature_set, DEV, run.number):
            if not all(step.done or step.is_volatile for step in rules.feature_steps):
                return False
        return self.tuning_step(run).done

    def _tune(self, run: Run, folder: Path) -> None:
        shards = self.rules(run.feature_set, DEV, run.number)
        self._require_values(shards)
        best_lists: list[KBest] | None = None
        has_features = bool(self.experiment.sets[run.feature_set].names)
        if run.number == 1 and has_features and self.base.decoder_name == "builtin":
            best_lists = []
            self.tuned_lists.clear()
        if not has_features:
            self._share_first_lists(run)
        tune_system(
            self.system(run.feature_set, DEV, run.number),
            [segment for rules in shards for segment in rules.segments],
            [read_lines(reference.path) for reference in self.sets[DEV].references],
            folder / TUNING,
            self.tuning_settings(run),
            fixed=[*self.experiment.sets[run.feature_set].drop, *self.fixed_features(run.feature_set)],
            sparse=sparse_names(shards),
            first_lists=self._first_lists,
            best_lists=best_lists,
        )
        if best_lists is not None:
            self.tuned_lists[run] = best_lists
        for rules in shards:
            rules.release()

    def _share_first_lists(self, run: Run) -> None:
        """Have one decode give the first lists of both a run without features and the next feature set."""
        following = dict(pairwise(self.experiment.sets)).get(run.feature_set)
        if following is None or not self._starts_alike(run.feature_set, following):
            return
        shards = self.rules(following, DEV)
        if all(step.done for rules in shards for step in rules.column_steps):
            system = self.system(following, DEV)
            segments = [segment for rules in shards for segment in rules.segments]
            decoder = system.decoder(segments, sparse=())
            k = self.tuning_settings(run).k
            self._first_lists.decode_for_both(decoder, segments, system.weights, k, system.columns)

    def _starts_alike(self, plain: str, other: str) -> bool:
        """Tell whether a set's search under its starting weights is that of a set without features."""
        sets = self.experiment.sets
        for name in sets[other].names:
            spec = self.features.declared[name]
            changes_search = spec.has_history or spec.adds_rules or spec.is_span_specific
            if not spec.is_ready or changes_search or spec.feature.open_ended:
                return False
        return (
            self.base.decoder_name == "builtin"
            and isinstance(self.base.config(), CdecConfig)  # a moses.ini declares the columns
            and sets[plain].lm == sets[other].lm
            and self.starting_weights(plain) == self.starting_weights(other)
        )

    def _require_values(self, shards: Sequence[Rules]) -> None:
        """Refuse a feature that is always 0. Tuning it would take minutes, and could show nothing."""
        for position, spec in enumerate(shards[0].system.rule_features):
            if not any(rules.columns[position].is_set for rules in shards):
                message = f"{spec.name} is 0 on every rule of the dev set, so there is nothing to tune."
                raise self.context.error(f"{message} Check the feature, or leave it out.", "sets")

    # Translating

    def decoding_step(self, run: Run, set_name: str, index: int) -> Step:
        rules = self.rules(run.feature_set, set_name, run.number)[index]

        def make(folder: Path) -> None:
            lists = list(self.translate(run, set_name, [index]))
            write_lines(folder / TRANSLATIONS, (nbest.texts[0] for nbest in lists))
            write_lines(folder / DERIVATIONS, map(derivation_line, lists))

        inputs = {"tuning": self.tuning_step(run), "rules": rules.source_step, "values": rules.value_keys}
        return self.cache.step("decode", f"Translating {rules.shard.label} with {run}", inputs, make)

    def translate(
        self,
        run: Run,
        set_name: str,
        indices: Sequence[int],
        k: int = 1,
        only: Sequence[int] | None = None,
        *,
        derivation: bool = True,
    ) -> Iterator[KBest]:
        """Yield n-best lists for these shards, or `only` for the sentences so numbered."""
        shards = [self.rules(run.feature_set, set_name, run.number)[index] for index in indices]
        segments = [segment for rules in shards for segment in rules.segments]
        if only is not None:
            segments = [segment for segment in segments if segment.id in only]
        system = self.tuned_system(run, set_name)
        lists = system.decode(segments, k, unique=k > 1, derivation=derivation, sparse=sparse_names(shards))
        yield from progress.counted("Translating", lists, len(segments))
        for rules in shards:
            rules.release()

    def is_made(self, run: Run, set_name: str, index: int) -> bool:
        """Tell whether the run is tuned and, for a held-out set, has translated a shard."""
        shards = [
            *self.rules(run.feature_set, DEV, run.number),
            self.rules(run.feature_set, set_name, run.number)[index],
        ]
        if not all(step.done for rules in shards for step in rules.feature_steps):
            return False
        step = self.tuning_step(run) if set_name == DEV else self.decoding_step(run, set_name, index)
        return step.done
