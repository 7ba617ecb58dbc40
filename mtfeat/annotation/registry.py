"""Features by name: those that come with mtfeat, installed ones, and those in users' files."""

from __future__ import annotations

import contextlib
import importlib.metadata
import inspect
import json
from collections.abc import Mapping, Sequence
from typing import Any

from mtfeat.annotation.feature import Feature
from mtfeat.annotation.setting_types import check_types, wanted
from mtfeat.annotation.user_code import FAILURES, describe_exception, run_file, use_helpers_of
from mtfeat.errors import InputError, MtfeatError, unknown_name
from mtfeat.textio import StrPath

ENTRY_POINT_GROUP = "mtfeat.features"

_BUILT_IN = {
    "Backward": "backward",
    "Compounds": "compounds",
    "Consensus": "consensus",
    "Context": "context",
    "CountBins": "count_bins",
    "LengthRatio": "length_ratio",
    "NgramModel": "ngram_model",
    "NoSeg": "indicators",
    "Placebo": "placebo",
    "RuleShape": "rule_shape",
    "SegOn": "indicators",
    "SegScore": "seg_score",
    "Unaligned": "unaligned",
}
_loaded: dict[str, type[Feature]] = {}


def load_feature_file(path: StrPath) -> dict[str, type[Feature]]:
    """Run a Python file and return the features that it defines. `create_feature` then knows their names."""
    module = run_file(path)
    found = {
        name: value
        for name, value in vars(module).items()
        if inspect.isclass(value)
        and issubclass(value, Feature)
        and value.__module__ == module.__name__
        and not name.startswith("_")
    }
    if not found:
        raise InputError("defines no feature. Write a subclass of mtfeat.features.Feature.", path)
    for name in found.keys() & {"SegScore", "SegOn", "NoSeg", "Placebo", "Unaligned"}:
        raise InputError(f"{name} is the name of a built-in feature. Rename the class.", path)
    _loaded.update(found)
    return found


def _installed(name: str) -> type[Feature]:
    points = importlib.metadata.entry_points(group=ENTRY_POINT_GROUP)
    if name not in points.names:
        if name in _BUILT_IN:
            return getattr(importlib.import_module(f"mtfeat.features.{_BUILT_IN[name]}"), name)
        valid = [*_BUILT_IN, *_loaded, *sorted(points.names)]
        raise InputError(f"{unknown_name('feature', name, valid)} For your own, give FILE.py.")
    try:
        found = points[name].load()
    except FAILURES as error:
        raise InputError(
            f"the installed feature {name} cannot be loaded: {error!r}. Reinstall it."
        ) from error
    if not (inspect.isclass(found) and issubclass(found, Feature)):
        raise InputError(f"the entry point {name} is not a subclass of mtfeat.features.Feature. Correct it.")
    return found


def feature_classes(name: str) -> list[type[Feature]]:
    """The feature of this name; for FILE.py all that it defines; for FILE.py:Class that one."""
    if name.endswith(".py"):
        return list(load_feature_file(name).values())
    file, _, name = name.rpartition(":")
    if not file:
        return [_loaded.get(name) or _installed(name)]
    found = load_feature_file(file)
    if name not in found:
        raise InputError(unknown_name("feature", name, found), file)
    return [found[name]]


def setting_names(cls: type[Feature]) -> list[str]:
    """The settings that a feature takes by name."""
    parameters = list(inspect.signature(cls.__init__).parameters.values())[1:]
    return [p.name for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]


def parse_settings(assignments: Sequence[str], classes: Sequence[type[Feature]]) -> list[dict[str, Any]]:
    """Each class's settings, from NAME=VALUE for all that take NAME, or Class.NAME=VALUE for one."""
    settings: list[dict[str, Any]] = [{} for _ in classes]
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        if not equals:
            raise InputError(f"the setting '{assignment}' has no value. Write NAME=VALUE.")
        owner, _, name = key.rpartition(".")
        if name in ("prefix", "rename"):
            raise InputError(f"'{name}' is kept for naming columns. Give the setting another name.")
        takers = [
            (cls, own)
            for cls, own in zip(classes, settings, strict=True)
            if owner in ("", cls.__name__) and takes_setting(cls, name)
        ]
        if not takers:
            valid = [
                f"{cls.__name__}." * bool(owner) + each for cls in classes for each in setting_names(cls)
            ]
            raise InputError(unknown_name("setting", key, valid) if valid else f"no feature takes '{key}'.")
        for cls, own in takers:
            value = _parse_value(text, inspect.signature(cls.__init__).parameters.get(name))
            own[name] = text if wanted(cls, name, value) and not wanted(cls, name, text) else value
    return settings


def takes_setting(cls: type[Feature], name: str) -> bool:
    parameters = inspect.signature(cls.__init__).parameters.values()
    return name in setting_names(cls) or any(each.kind is each.VAR_KEYWORD for each in parameters)


def _parse_value(text: str, parameter: inspect.Parameter | None) -> Any:
    """JSON where it can be read as that, unless the setting's default is text."""
    if parameter is not None and isinstance(parameter.default, str):
        return text
    try:
        return json.loads(text.lower() if text in ("True", "False") else text)
    except ValueError:
        with contextlib.suppress(ValueError):
            return float(text)  # as in .5
        return text


def create_feature(
    name: str | type[Feature],
    /,
    *,
    rename: str | Mapping[str, str] | None = None,
    prefix: str = "",
    **settings: Any,
) -> Feature:
    """A feature by name, FILE.py or FILE.py:Class. `rename` and `prefix` are those of `Feature.renamed`."""
    cls, *others = feature_classes(name) if isinstance(name, str) else [name]
    if others:
        raise InputError(f"defines several features. Choose one, as in {name}:{cls.__name__}", str(name))
    try:
        inspect.signature(cls.__init__).bind(None, **settings)
    except TypeError as error:
        valid = ", ".join(setting_names(cls)) or "none"
        raise InputError(f"the feature {cls.__name__}: {error}. Its settings: {valid}.") from None
    check_types(cls, settings)
    use_helpers_of(cls)
    try:
        feature = cls(**settings)
    except (MtfeatError, MemoryError):
        raise
    except FAILURES as error:
        raise InputError(f"the feature {cls.__name__} raised {describe_exception(error)}.") from error
    return feature.renamed(rename, prefix=prefix) if rename or prefix else feature
