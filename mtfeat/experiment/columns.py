"""The features that the feature sets name."""

from __future__ import annotations

import inspect
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from mtfeat.annotation.feature import PLACEBO_PREFIX, Feature
from mtfeat.annotation.registry import feature_classes, load_feature_file, setting_names, takes_setting
from mtfeat.annotation.setting_types import check_types
from mtfeat.errors import InputError, unknown_name
from mtfeat.experiment.feature_files import FeatureFiles
from mtfeat.experiment.models import Models
from mtfeat.experiment.steps import Product, digest
from mtfeat.experiment.texts import PlanContext
from mtfeat.experiment.training import Training


@dataclass(eq=False)
class NamedFeature:
    """A feature under its name in the experiment. Making it trains its model, so that waits until asked."""

    name: str
    called: str  # by which the registry knows its kind
    kind: type[Feature]
    model: Product | None
    renamed: bool
    files: FeatureFiles
    training: Training
    original: NamedFeature | None = None  # of which this is the placebo

    @cached_property
    def feature(self) -> Feature:
        if self.original:
            return self.original.feature.as_placebo()
        feature = self.files.create(self.kind, {"model": self.model.path} if self.model else {})
        if feature.needs_corpus:
            self.training.supply(feature, self.name, self.files.edited)
        rename, prefix = self.renaming(feature)
        return feature.renamed(rename, prefix=prefix) if self.renamed else feature

    def renaming(self, feature: Feature) -> tuple[str | None, str]:
        """The name of its only value, and the prefix of any other."""
        return (
            (self.name if len(feature.names) == 1 else None, f"{self.name}_") if self.renamed else (None, "")
        )

    @property
    def learned(self) -> Product | None:
        """The folder of what a trained feature has learned."""
        if self.original:
            return self.original.learned
        return self.training.learned(self.feature, self.name, self.files.edited)

    @property
    def adds_rules(self) -> bool:
        return self.kind.new_rules is not Feature.new_rules

    @property
    def is_ready(self) -> bool:
        """Whether the feature can be made without a long step."""
        return self.model is None or self.model.step is None or self.model.step.done

    @property
    def names(self) -> list[str]:
        """The columns that it writes, as far as they are known without a long step."""
        if self.is_ready:
            return self.feature.columns
        if self.original:
            return [PLACEBO_PREFIX + name for name in self.original.names]
        return [self.name] if self.renamed else list(self.kind.names)

    @cached_property
    def key(self) -> str:
        key = self.feature.key() | ({"corpus": self.training.inputs} if self.feature.needs_corpus else {})
        return digest([key, self.files.edited] if self.files.edited else key)


def resolve_columns(context: PlanContext, models: Models, training: Training) -> dict[str, NamedFeature]:
    """Check every name and setting, and return the features that some set uses."""
    experiment = context.experiment
    defined_in: dict[str, Path] = {}
    for path in experiment.feature_files:
        for name in load_feature_file(path):
            if (first := defined_in.setdefault(name, path)) != path:
                raise InputError(f"{first} defines a feature {name} too. Rename one of the classes.", path)
    columns: dict[str, NamedFeature] = {}
    for set_name, section in experiment.sets.items():
        if len(set(section.names)) < len(section.names):
            raise context.document.error(f"{set_name} names a feature twice. Remove one.", "sets", set_name)
        for name in (*section.features, *section.placebo):
            try:
                columns[name] = columns.get(name) or _resolve(name, context, models, training)
            except InputError as error:
                if error.path is not None:
                    raise
                if name in experiment.features:
                    raise context.document.error(error.message, "features", name) from None
                defined = f" Defined here: {', '.join(experiment.features)}." if experiment.features else ""
                raise context.document.error(error.message + defined, "sets", set_name) from None
    for name in experiment.features.keys() - columns.keys():
        raise context.document.error(
            f"no feature set names {name}. Add it to one, or remove it.", "features", name
        )
    for section in experiment.sets.values():
        for name in section.placebo:
            if columns[name].adds_rules:
                message = f"{name} adds rules, and a placebo only shuffles values. Give it another control."
                raise context.document.error(message, "sets")
            placebo = replace(columns[name], name=PLACEBO_PREFIX + name, original=columns[name])
            if columns.setdefault(placebo.name, placebo).original is None:
                raise context.document.error(
                    f"{placebo.name} is the placebo of {name}. Rename yours.", "sets"
                )
    return {name: columns[name] for section in experiment.sets.values() for name in section.names}


def _resolve(name: str, context: PlanContext, models: Models, training: Training) -> NamedFeature:
    settings = dict(context.experiment.features.get(name, {}))
    wanted = str(settings.pop("feature", name))
    if ".py" in wanted:
        wanted = str(context.document.folder / wanted)
    kind, *others = feature_classes(wanted)
    if others:
        raise InputError(f"{wanted} defines several features. Choose one, as in FILE.py:{kind.__name__}")
    _check_settings(kind, settings)
    model = None
    parameter = inspect.signature(kind.__init__).parameters.get("model")
    # A feature whose default is True finds a model by itself, so none is trained for it unasked.
    by_itself = parameter and parameter.default is True
    unnamed = isinstance(settings["model"], bool) if "model" in settings else not models.is_given
    if parameter and not (by_itself and unnamed):
        chosen = settings.pop("model", None)
        if chosen is not None and str(chosen) not in context.experiment.models:
            raise InputError(f"there is no [models.{chosen}]. Add it, or leave out model to use [model].")
        if chosen or models.has_default or parameter.default is parameter.empty:
            model = models.folder(chosen)
    files = FeatureFiles(kind, settings, context)
    renamed = "feature" in context.experiment.features.get(name, {}) and name != kind.__name__
    column = NamedFeature(name, wanted, kind, model, renamed, files, training)
    if column.is_ready:
        column.feature  # noqa: B018 - so that a bad value is reported now
    elif kind.__module__.startswith("mtfeat."):
        check_types(kind, settings)
    return column


def _check_settings(kind: type[Feature], settings: dict[str, Any]) -> None:
    for key in settings:
        if not takes_setting(kind, key):
            raise InputError(
                unknown_name(f"setting of {kind.__name__},", key, ["feature", *setting_names(kind)])
            )
    kind.check_settings(settings)
