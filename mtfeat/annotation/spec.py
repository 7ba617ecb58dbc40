"""FeatureSpec: all that mtfeat knows about a feature besides its values.

It says how to make the feature from its class and settings, what its values are called in tables and weights,
whether it is a placebo, and what its cached results depend on.
"""

from __future__ import annotations

import datetime
import hashlib
import inspect
import itertools
import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mtfeat.annotation.feature import Feature
from mtfeat.annotation.feature_code import FeatureCode, bound_name, code_of, loaded_code
from mtfeat.annotation.feature_errors import running_feature
from mtfeat.annotation.feature_settings import (
    check_settings,
    map_leaves,
    names_path,
    parameters,
    with_text_keys,
)
from mtfeat.annotation.history import HistoryModel, SuppliedModel
from mtfeat.annotation.registry import Registry, is_built_in, revision_of
from mtfeat.cache import Cache, Product, find_nested
from mtfeat.errors import InputError, unknown_name
from mtfeat.rules.column import safe_name
from mtfeat.textio import StrPath

if TYPE_CHECKING:
    from mtfeat.corpus.training_corpus import TrainingCorpus

PLACEBO_PREFIX = "Placebo_"

# The types of setting that a cache key can describe in full.
_HASHABLE_SETTINGS = (str, int, float, type(None), os.PathLike, datetime.date, datetime.time)


@dataclass(frozen=True, eq=False)
class FeatureSpec:
    """A feature's class and settings, with the names that it writes. The feature is made when first used.

    A setting may be a `Product`, such as a model that is still to be trained.
    """

    name: str  # in messages, and in an experiment's feature sets
    kind: type[Feature]
    settings: Mapping[str, Any] = field(default_factory=dict)
    rename: str | Mapping[str, str] | None = None  # a new name for its only value, or old names to new
    prefix: str = ""  # before each name that is not renamed
    reference: str | None = None  # the name by which the registry knows the class, if not the class's own
    corpus: TrainingCorpus | None = None
    learned: StrPath | None = None  # the folder that holds what `train` returned
    original: FeatureSpec | None = None  # if this is a placebo, the feature whose values it shuffles
    instance: Feature | None = None  # the feature, if it was made before this spec

    @classmethod
    def define(
        cls,
        kind: type[Feature],
        settings: Mapping[str, Any],
        *,
        name: str | None = None,
        rename: str | Mapping[str, str] | None = None,
        prefix: str = "",
        reference: str | None = None,
    ) -> FeatureSpec:
        """Check the settings, and describe the feature without making it."""
        check_settings(kind, settings)
        with running_feature(kind.__name__):
            resolved = dict(kind.resolve_settings(settings))
        return cls(name or kind.__name__, kind, resolved, rename, prefix, reference)

    @classmethod
    def of(cls, feature: Feature) -> FeatureSpec:
        """Describe a feature object that a user has made."""
        if not isinstance(feature, Feature):
            raise InputError(f"{feature!r} is not a feature object. Make one with create_feature(name).")
        kind = type(feature)
        arguments, keywords = feature._arguments
        bound = inspect.signature(kind.__init__).bind(feature, *arguments, **keywords)
        settings = dict(list(bound.arguments.items())[1:])
        return cls(kind.__name__, kind, settings, instance=feature, **feature._naming)

    def settings_as_json(self) -> dict[str, Any]:
        """Describe all the settings, defaults included, for a person who reads a manifest."""

        def as_json(value: Any) -> Any:
            if isinstance(value, str | int | float | None):
                return value
            return os.fspath(value) if isinstance(value, os.PathLike) else repr(value)

        defaults = {}
        for name, parameter in parameters(self.kind).items():
            if parameter.default is not parameter.empty:
                defaults[name] = parameter.default
        return with_text_keys(map_leaves(as_json, {**defaults, **self.settings}))

    def as_placebo(self) -> FeatureSpec:
        """Describe the same feature with its values shuffled among each sentence's rules."""
        return replace(self, name=PLACEBO_PREFIX + self.name, original=self)

    @property
    def training_seed(self) -> int | None:
        """The setting `seed` of a feature that is trained, if it has one that is a number."""
        parameter = parameters(self.kind).get("seed")
        seed = self.settings.get("seed", parameter and parameter.default)
        return seed if self.is_trained and isinstance(seed, int) else None

    def with_seed(self, seed: int) -> FeatureSpec:
        """Describe the same feature with another `seed`."""
        return replace(self, settings={**self.settings, "seed": seed}, instance=None)

    # Making the feature

    @property
    def is_ready(self) -> bool:
        """Whether the feature can be made without first running a step."""
        if self.instance is not None:
            return True
        return all(product.exists for product, _ in find_nested(Product, self.settings))

    @cached_property
    def feature(self) -> Feature:
        if self.original is not None:
            return self.original.feature
        if self.instance is not None:
            return self.instance
        settings = map_leaves(
            lambda value: value.path if isinstance(value, Product) else value, self.settings
        )
        with running_feature(self.kind.__name__):
            return self.kind(**settings)

    @property
    def declarations(self) -> Feature | type[Feature]:
        """Where to read `names` and the like: the feature, or its class if making it would run a step."""
        return self.feature if self.is_ready else self.kind

    def overrides(self, method: str) -> bool:
        return getattr(self.kind, method) is not getattr(Feature, method)

    @property
    def adds_rules(self) -> bool:
        return self.overrides("new_rules")

    @property
    def is_span_specific(self) -> bool:
        return self.overrides("match_values") or self.overrides("match_arrays")

    @property
    def scores_hypotheses(self) -> bool:
        return self.overrides("hypothesis_values") or self.overrides("list_values")

    @property
    def may_read_side_data(self) -> bool:
        """Whether its values may depend on labels, documents, line numbers or neighbouring sentences."""
        return self.declarations.needs_labels or not is_built_in(self.kind)

    @property
    def may_compare_rules(self) -> bool:
        """Whether a rule's values may depend on the other rules of its sentence."""
        sees_all_rules = self.overrides("rule_arrays") and not is_built_in(self.kind)
        return self.declarations.compares_rules or sees_all_rules

    @property
    def is_trained(self) -> bool:
        return self.declarations.needs_corpus and (self.overrides("train") or self.has_history)

    @property
    def has_history(self) -> bool:
        """Whether its values come from models with target history, and not from a column."""
        return self.overrides("history_models")

    @cached_property
    def history_models(self) -> list[SuppliedModel]:
        kind = self.kind.__name__
        with running_feature(kind):
            models = self.feature.history_models()
        if not _is_list_of(models, HistoryModel):
            raise InputError(
                f"the feature {kind}: history_models returned {models!r:.60}. "
                "Return a list of models, such as [TokenModel(name, function)]."
            )
        return [
            SuppliedModel(self.name, model, self.column, self.learned, number)
            for number, model in enumerate(models)
        ]

    # Naming its values

    def column(self, name: str) -> str:
        """Return the name under which one of the feature's values is written."""
        if self.original is not None:
            return PLACEBO_PREFIX + self.original.column(name)
        renamed = self.rename or {}
        if isinstance(renamed, str):
            declared = self.declarations.names
            renamed = {declared[0]: renamed} if len(declared) == 1 else {}
        return renamed.get(name) or safe_name(self.prefix + name)

    @property
    def columns(self) -> list[str]:
        """The written names of the values that the feature declares."""
        return [self.column(name) for name in self.declarations.names]

    @property
    def nonterminal_columns(self) -> list[str]:
        """Those columns that are constant in a system whose rules have no nonterminals."""
        return [self.column(name) for name in self.declarations.gap_names]

    @property
    def descriptions(self) -> dict[str, str]:
        """What each value means, by its written name, as far as the feature says."""
        if self.original is not None:
            return {PLACEBO_PREFIX + name: f"{name}, shuffled" for name in self.original.columns}
        given = self.declarations.descriptions
        if not isinstance(given, Mapping):
            return {}
        return {self.column(name): str(given[name]) for name in self.declarations.names if name in given}

    @property
    def summary(self) -> str:
        """What the feature as a whole is: the first paragraph of its class's own docstring."""
        if self.original is not None:
            return f"This has the values of {self.original.name}, shuffled among each sentence's rules."
        paragraph = inspect.cleandoc(self.kind.__doc__ or "").partition("\n\n")[0]
        return " ".join(paragraph.split())

    # Caching its results

    @property
    def class_name(self) -> str:
        """The name by which the class is found in its file."""
        return bound_name(self.kind) or self.reference or self.kind.__qualname__

    @cached_property
    def code(self) -> dict[type, FeatureCode | None]:
        """The code of the feature's class and its bases, as far as they are neither built in nor Python's."""
        return {
            cls: code_of(cls)
            for cls in self.kind.__mro__
            if not is_built_in(cls) and cls.__module__.partition(".")[0] not in sys.stdlib_module_names
        }

    @cached_property
    def _matches_its_source(self) -> bool:
        """Whether the files in `code` say all that the class does, so that their hash can be a key.

        They do not for a class from a notebook or from a function's body, or for one that was imported
        before its file was edited.
        """
        if bound_name(self.kind) is None:
            return False
        return all(
            code is not None and (loaded_code(cls) or not code.was_edited_since(self.kind._defined_at))
            for cls, code in self.code.items()
        )

    @property
    def code_key(self) -> str:
        """A built-in feature's revision, or a hash of a user's code and its built-in bases' revisions."""
        if is_built_in(self.kind):
            return revision_of(self.kind)
        sources: dict[Path, bytes] = {}
        for code in filter(None, self.code.values()):
            sources.update(code.sources)
        revisions = [revision_of(cls).encode() for cls in self.kind.__mro__ if is_built_in(cls)]
        return hashlib.sha256(b"\0".join([*sources.values(), *revisions])).hexdigest()

    @property
    def declared_files(self) -> list[Path] | None:
        """The paths in the feature's `files`, or None if it does not declare what it reads."""
        files = self.declarations.files
        if files is None or isinstance(files, property):
            return None
        if not _is_list_of(files, str | os.PathLike):
            message = f'the files of {self.name} must be a list of paths, such as: files = ["lexicon.txt"]'
            raise InputError(message)
        owner = next((cls for cls in self.code if "files" in vars(cls)), self.kind)
        code = self.code.get(owner)
        folder = code.path.parent if code else Path.cwd()
        paths = [folder / file for file in files]
        for path in paths:
            if not path.exists():
                raise InputError(
                    f"does not exist, but is among the files of {self.name}. Correct that.", path
                )
        return paths

    @property
    def is_volatile(self) -> bool:
        """Whether the feature may read something that its key does not cover, so that it cannot be cached."""
        leaves: list[object] = []
        map_leaves(leaves.append, self.settings)
        if not all(isinstance(leaf, _HASHABLE_SETTINGS) for leaf in leaves):
            return True
        if is_built_in(self.kind):
            return False
        return self.declared_files is None or not self._matches_its_source

    @property
    def volatile_inputs(self) -> dict[str, str]:
        """An extra key input that keeps two volatile features with the same `identity` from sharing steps.

        Two copies of one file may each read the data that lies beside it.
        """
        return {"name": self.name} if self.is_volatile else {}

    def identity(self, cache: Cache) -> dict[str, Any]:
        """Return the key inputs that decide the feature's values: its code, settings and files.

        The names of its values and its training corpus are left to the caller.
        """

        def by_content(value: Any) -> Any:
            if isinstance(value, Product):
                return value
            if is_path(value) and Path(value).exists():
                return cache.given(Path(value))
            return value if isinstance(value, str | int | float | None) else repr(value)

        for code in filter(None, self.code.values()):
            for path in code.sources:
                cache.watch(path)
        return {
            "class": self.class_name,
            "code": self.code_key,
            "settings": with_text_keys(map_leaves(by_content, dict(self.settings))),
            "files": None if self.declared_files is None else list(map(cache.given, self.declared_files)),
        }


def declared_columns(specs: Iterable[FeatureSpec]) -> list[str]:
    """List the written names of all the values that these features declare, in order."""
    return list(itertools.chain.from_iterable(spec.columns for spec in specs))


def is_path(setting: object) -> bool:
    """Tell whether the value of a setting names a file or folder."""
    return isinstance(setting, os.PathLike) or (isinstance(setting, str) and names_path(setting))


def _is_list_of(value: object, kind: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, kind) for item in value)


def create_feature(
    name: str | type[Feature],
    /,
    *,
    rename: str | Mapping[str, str] | None = None,
    prefix: str = "",
    **settings: Any,
) -> Feature:
    """Make a feature from its class, its name, FILE.py or FILE.py:Class.

    rename: another name for its only value, or a mapping from old names to new ones.
    prefix: text to put before each name that is not renamed.
    """
    kind = Registry().one_class(name) if isinstance(name, str) else name
    feature = FeatureSpec.define(kind, settings).feature
    if isinstance(rename, str) and len(feature.names) != 1:
        raise InputError(f"{kind.__name__} has no single name to replace. Give it a prefix.")
    if isinstance(rename, Mapping):
        for old in rename:
            if old not in feature.names:
                raise InputError(unknown_name(f"value of {kind.__name__}", old, feature.names))
    feature._naming = {"rename": rename, "prefix": prefix}
    return feature
