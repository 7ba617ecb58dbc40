"""Finding feature classes by name: in users' files, in installed packages, and among the built-in ones."""

from __future__ import annotations

import importlib
import importlib.metadata
import inspect
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, TypeAlias

from mtfeat.annotation.feature import Feature
from mtfeat.annotation.feature_code import run_file
from mtfeat.annotation.feature_errors import FAILURES
from mtfeat.errors import InputError, unknown_name
from mtfeat.textio import StrPath

# A package offers a feature in its pyproject.toml, under [project.entry-points."mtfeat.features"], with a
# line such as: LengthRatio = "my_package.length:LengthRatio"
ENTRY_POINT_GROUP = "mtfeat.features"

FeatureClasses: TypeAlias = Mapping[str, type[Feature]]


class _BuiltIn(NamedTuple):
    module: str  # in mtfeat.features, which is loaded like a plug-in so that the core does not depend on it
    revision: int  # stands for its code in cache keys: raise it when the feature's values change


_BUILT_IN = {
    "Backward": _BuiltIn("backward", 2),
    "ClassLM": _BuiltIn("class_lm", 2),
    "Compounds": _BuiltIn("compounds", 1),
    "Consensus": _BuiltIn("consensus", 1),
    "Context": _BuiltIn("context", 2),
    "CountBins": _BuiltIn("count_bins", 2),
    "Domain": _BuiltIn("domain", 1),
    "JointLM": _BuiltIn("joint_lm", 2),
    "LengthRatio": _BuiltIn("length_ratio", 1),
    "Literalness": _BuiltIn("literalness", 2),
    "NgramModel": _BuiltIn("ngram_model", 1),
    "NoSeg": _BuiltIn("seg_on", 1),
    "Placebo": _BuiltIn("placebo", 1),
    "RuleShape": _BuiltIn("rule_shape", 1),
    "SegOn": _BuiltIn("seg_on", 1),
    "SegScore": _BuiltIn("seg_score", 1),
    "Unaligned": _BuiltIn("unaligned", 1),
}


def built_in_class(name: str) -> type[Feature]:
    return getattr(importlib.import_module(f"mtfeat.features.{_BUILT_IN[name].module}"), name)


def is_built_in(cls: type) -> bool:
    return cls.__module__.startswith("mtfeat.")


def revision_of(cls: type) -> str:
    """Return the name and revision of a built-in class. Their private base classes have no number."""
    entry = _BUILT_IN.get(cls.__name__)
    return f"{cls.__name__} {entry.revision if entry else ''}"


def load_feature_file(path: StrPath) -> dict[str, type[Feature]]:
    """Run a Python file, and return the feature classes that it defines, by name."""
    module = run_file(path)
    found = {
        name: value
        for name, value in vars(module).items()
        if _is_feature_class(value) and value.__module__ == module.__name__ and not name.startswith("_")
    }
    if not found:
        raise InputError("defines no feature. Write a subclass of mtfeat.features.Feature.", path)
    return found


def _is_feature_class(value: object) -> bool:
    return inspect.isclass(value) and issubclass(value, Feature)


def split_feature_name(name: str) -> tuple[str | None, str | None]:
    """Split NAME, FILE.py or FILE.py:Class into its file and its class, either of which may be absent."""
    if name.endswith(".py"):
        return name, None
    file, _, class_name = name.rpartition(":")
    return file or None, class_name


class Registry:
    """Resolves the feature names of one command or experiment, and runs each feature file only once.

    A name means the user's class if there is one, then an installed feature, and last a built-in one.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or Path()  # where the paths of feature files start
        self._files: dict[Path, FeatureClasses] = {}
        self._defined_in: dict[str, Path] = {}

    def add_file(self, path: Path) -> None:
        """Make a file's features known by their bare names."""
        for name in self._load(path):
            first = self._defined_in.setdefault(name, path)
            if first != path:
                raise InputError(f"{first} defines a feature {name} too. Rename one of the classes.", path)

    def classes(self, name: str) -> list[type[Feature]]:
        """Return the feature called NAME or FILE.py:Class, or all the features of FILE.py."""
        file, class_name = split_feature_name(name)
        if file is None:
            return [self._named(name)]
        found = self._load(self._folder / file)
        if class_name is None:
            return list(found.values())
        if class_name not in found:
            raise InputError(unknown_name("feature", class_name, found), self._folder / file)
        return [found[class_name]]

    def one_class(self, name: str) -> type[Feature]:
        first, *others = self.classes(name)
        if others:
            raise InputError(f"{name} defines several features. Choose one, as in {name}:{first.__name__}")
        return first

    def _load(self, path: Path) -> FeatureClasses:
        if path not in self._files:
            self._files[path] = load_feature_file(path)
        return self._files[path]

    def _named(self, name: str) -> type[Feature]:
        if name in self._defined_in:
            return self._files[self._defined_in[name]][name]
        installed = importlib.metadata.entry_points(group=ENTRY_POINT_GROUP)
        if name in installed.names:
            return _load_entry_point(installed[name])
        if name in _BUILT_IN:
            return built_in_class(name)
        valid = [*_BUILT_IN, *self._defined_in, *sorted(installed.names)]
        raise InputError(f"{unknown_name('feature', name, valid)} For your own, give FILE.py.")


def _load_entry_point(point: importlib.metadata.EntryPoint) -> type[Feature]:
    try:
        found = point.load()
    except FAILURES as error:
        message = f"the installed feature {point.name} cannot be loaded: {error!r}. Reinstall it."
        raise InputError(message) from error
    if not _is_feature_class(found):
        message = f"the entry point {point.name} is not a subclass of mtfeat.features.Feature. Correct it."
        raise InputError(message)
    return found
