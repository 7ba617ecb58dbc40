"""Turning the feature names in an experiment's [sets] into `FeatureSpec`s.

This has two stages. A feature is *declared* at once: its class is found and its settings are checked, which
runs no step. It is *supplied* only when a system needs it: it gets the training corpus and its run's seed.
"""

from __future__ import annotations

from functools import cached_property

from mtfeat.annotation.feature_code import bound_name
from mtfeat.annotation.feature_settings import locate_paths, setting_names, takes_setting
from mtfeat.annotation.learned import with_corpus
from mtfeat.annotation.registry import Registry, split_feature_name
from mtfeat.annotation.spec import PLACEBO_PREFIX, FeatureSpec
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.errors import InputError, unknown_name
from mtfeat.experiment.compositionality.models import Models
from mtfeat.experiment.context import PlanContext
from mtfeat.experiment.texts import Texts


class Features:
    """An experiment's features, all of which are declared when this object is made."""

    def __init__(self, context: PlanContext, texts: Texts) -> None:
        self._context = context
        self._texts = texts
        self._models = Models(context, texts)
        self._registry = Registry(context.file.folder)
        for path in context.experiment.feature_files:
            self._registry.add_file(path)
        self.declared = self._declare_all()  # by name; these have no corpus yet
        self._supplied: dict[tuple[str, int], FeatureSpec] = {}

    def supplied(self, name: str, run_number: int = 1) -> FeatureSpec:
        """Return a feature with the corpus, if it needs that. A model among its settings is trained now."""
        key = (name, run_number)
        if key not in self._supplied:
            self._supplied[key] = self._supply(self.declared[name], run_number)
        return self._supplied[key]

    def _supply(self, spec: FeatureSpec, run_number: int) -> FeatureSpec:
        if run_number > 1:
            seed = spec.training_seed if self._context.experiment.tuning.retrain else None
            if seed is None:
                return self.supplied(spec.name)
            spec = spec.with_seed(seed + run_number - 1)
        if spec.original is not None:  # it is the placebo of that feature
            return self.supplied(spec.original.name, run_number).as_placebo()
        if spec.feature.needs_corpus:
            for_cdec = self._context.experiment.decoder.name == "cdec"
            return with_corpus(spec, self._corpus_for(spec), self._context.cache, for_cdec=for_cdec)
        return spec

    def _corpus_for(self, spec: FeatureSpec) -> TrainingCorpus:
        if self._context.experiment.train is None:
            raise InputError(f"{spec.name} needs the training corpus. Add [train], with source and target.")
        return self._corpus

    @cached_property
    def _corpus(self) -> TrainingCorpus:
        experiment = self._context.experiment
        assert experiment.train is not None
        labels = experiment.train.labels and self._context.given(experiment.train.labels)
        return TrainingCorpus(
            *self._texts.bitext,
            experiment.extract,
            labels=labels,
            lines=self._texts.kept_lines,
            index=self._texts.corpus_index(),
        )

    def _declare_all(self) -> dict[str, FeatureSpec]:
        experiment = self._context.experiment
        specs: dict[str, FeatureSpec] = {}
        for set_name, section in experiment.sets.items():
            if len(set(section.names)) < len(section.names):
                raise self._context.error(f"{set_name} names a feature twice. Remove one.", "sets", set_name)
            for name in (*section.features, *section.placebo):
                if name not in specs:
                    specs[name] = self._declare_at_its_line(name, set_name)
        for name in sorted(experiment.features.keys() - specs.keys()):
            message = f"no feature set names {name}. Add it to one, or remove it."
            raise self._context.error(message, "features", name)
        for section in experiment.sets.values():
            for name in section.placebo:
                self._add_placebo(specs, specs[name])
        in_order_of_sets = {}
        for section in experiment.sets.values():
            for name in section.names:
                in_order_of_sets[name] = specs[name]
        return in_order_of_sets

    def _add_placebo(self, specs: dict[str, FeatureSpec], spec: FeatureSpec) -> None:
        if spec.adds_rules:
            message = f"{spec.name} adds rules, and a placebo only shuffles values. Give it another control."
            raise self._context.error(message, "sets")
        if spec.has_history:
            message = f"{spec.name} has no values of rules for a placebo to shuffle. Give it another control."
            raise self._context.error(message, "sets")
        name = PLACEBO_PREFIX + spec.name
        placebo = specs.setdefault(name, spec.as_placebo())
        if placebo.original is None:  # a feature of the user's has this name
            raise self._context.error(f"{name} is the placebo of {spec.name}. Rename yours.", "sets")

    def _declare_at_its_line(self, name: str, set_name: str) -> FeatureSpec:
        """Declare a feature, and give any error the line of the experiment file that causes it."""
        defined = self._context.experiment.features
        try:
            return self._declare(name)
        except InputError as error:
            if error.path is not None:
                raise
            if name in defined:
                raise self._context.error(error.message, "features", name) from None
            hint = f" Defined here: {', '.join(defined)}." if defined else ""
            raise self._context.error(error.message + hint, "sets", set_name) from None

    def _declare(self, name: str) -> FeatureSpec:
        section = self._context.experiment.features.get(name, {})
        settings = dict(section)
        reference = str(settings.pop("feature", name))
        kind = self._registry.one_class(reference)
        for key in settings:
            if not takes_setting(kind, key):
                valid = ["feature", *setting_names(kind)]
                raise InputError(unknown_name(f"setting of {kind.__name__},", key, valid))
        settings = self._models.with_model(kind, settings)
        settings = locate_paths(kind, settings, self._context.file.folder)
        # A section [features.NAME] with feature = "Class" writes that class's values under NAME.
        is_renamed = "feature" in section and name not in (kind.__name__, bound_name(kind))
        spec = FeatureSpec.define(
            kind,
            settings,
            name=name,
            rename=name if is_renamed else None,
            prefix=f"{name}_" if is_renamed else "",
            reference=split_feature_name(reference)[1],
        )
        # Reading its declarations makes the feature if no step is needed, so a bad value is reported now.
        if spec.declarations.needs_corpus:
            self._corpus_for(spec)
        spec.identity(self._context.cache)  # hashes its files now, so that an edit during the run is noticed
        return spec
