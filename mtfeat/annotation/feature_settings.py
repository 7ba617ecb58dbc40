"""A feature's settings, which are the arguments of its constructor: parsing them, and checking them."""

from __future__ import annotations

import contextlib
import inspect
import json
import logging
import os
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from mtfeat.annotation.feature import Feature
from mtfeat.annotation.registry import is_built_in
from mtfeat.errors import InputError, unknown_name
from mtfeat.textio import StrPath

logger = logging.getLogger(__name__)

# By the name of a type: what fits it, and how a message asks for that.
_TYPES: dict[str, tuple[Any, str]] = {
    "bool": (bool, "true or false"),
    "int": (Integral, "a whole number"),
    "float": (Real, "a number"),
    "str": (str, "text in quotes"),
    "StrPath": (str | os.PathLike, "a path"),
    "None": (type(None), ""),
}
_PATH_SETTING = re.compile(r"(^|_)(file(name)?|path)s?$")


def parameters(cls: type[Feature]) -> dict[str, inspect.Parameter]:
    """Return the constructor's parameters, without `self`."""
    return dict(list(inspect.signature(cls.__init__).parameters.items())[1:])


def setting_names(cls: type[Feature]) -> list[str]:
    by_keyword = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)
    return [name for name, parameter in parameters(cls).items() if parameter.kind in by_keyword]


def takes_setting(cls: type[Feature], name: str) -> bool:
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters(cls).values())
    return takes_any or name in setting_names(cls)


def check_settings(cls: type[Feature], settings: Mapping[str, Any]) -> None:
    """Refuse unknown and missing settings, and values of the wrong type for a built-in feature."""
    try:
        inspect.signature(cls.__init__).bind(None, **settings)
    except TypeError as error:
        valid = ", ".join(setting_names(cls)) or "none"
        raise InputError(f"the feature {cls.__name__}: {error}. Its settings: {valid}.") from None
    for name, value in settings.items():
        if expected := _expected_instead(cls, name, value):
            message = f"the setting {name} of {cls.__name__} is {value!r:.60}. Give {expected}."
            if is_built_in(cls):
                raise InputError(message)
            logger.warning("%s", message)  # a user's feature may accept more than it declares


def _expected_instead(cls: type[Feature], name: str, value: object) -> str | None:
    """Say what to give in place of `value`. Return None if it fits, or if the type is not a plain one."""
    parameter = parameters(cls).get(name)
    if parameter is None or (value is None and parameter.default is None):
        return None
    types = _type_names(parameter)
    if not set(types) <= _TYPES.keys():
        return None
    if "bool" in types and isinstance(value, Real) and value in (0, 1):
        return None
    if not isinstance(value, bool) and any(isinstance(value, _TYPES[each][0]) for each in types):
        return None
    return ", or ".join(filter(None, (_TYPES[each][1] for each in types)))


def _type_names(parameter: inspect.Parameter) -> list[str]:
    """Name the types in the parameter's annotation, or else the type of its default."""
    declared = parameter.annotation
    if declared is parameter.empty:
        kind = type(parameter.default)
        # A default of 1 allows 0.5, and a default of None allows anything.
        declared = {int: "float", type(None): "Any"}.get(kind, kind)
    text = declared if isinstance(declared, str) else inspect.formatannotation(declared)
    return text.split(" | ")


def parse_settings(assignments: Sequence[str], classes: Sequence[type[Feature]]) -> list[dict[str, Any]]:
    """Parse the values of --set into the settings of each class.

    `window=4` goes to every class that takes `window`, and `SegScore.window=4` to that class alone.
    """
    settings: list[dict[str, Any]] = [{} for _ in classes]
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        if not equals:
            raise InputError(f"the setting '{assignment}' has no value. Write NAME=VALUE.")
        owner, _, name = key.rpartition(".")
        if name in ("prefix", "rename"):
            raise InputError(f"'{name}' is kept for naming columns. Give the setting another name.")
        is_taken = False
        for cls, own in zip(classes, settings, strict=True):
            if owner in ("", cls.__name__) and takes_setting(cls, name):
                own[name] = _parse_value(cls, name, text)
                is_taken = True
        if not is_taken:
            valid = []
            for cls in classes:
                prefix = f"{cls.__name__}." if owner else ""
                valid += [prefix + each for each in setting_names(cls)]
            raise InputError(unknown_name("setting", key, valid) if valid else f"no feature takes '{key}'.")
    return settings


def _parse_value(cls: type[Feature], name: str, text: str) -> Any:
    """Read the text as JSON where that is possible, unless the setting takes only text."""
    parameter = parameters(cls).get(name)
    if parameter is not None and isinstance(parameter.default, str):
        return text
    value: Any = text
    try:
        value = json.loads(text.lower() if text in ("True", "False") else text)
    except ValueError:
        with contextlib.suppress(ValueError):
            value = float(text)  # as in .5
    only_text_fits = _expected_instead(cls, name, value) and not _expected_instead(cls, name, text)
    return text if only_text_fits else value


def map_leaves(change: Callable[[Any], Any], value: Any) -> Any:
    """Apply `change` to each value within nested dicts and lists."""
    if type(value) is dict:
        return {key: map_leaves(change, item) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(map_leaves(change, item) for item in value)
    return change(value)


def with_text_keys(value: Any) -> Any:
    """Replace each key of nested dicts that is not a string by its repr, since JSON allows no others."""
    if type(value) is dict:
        return {
            key if isinstance(key, str) else repr(key): with_text_keys(item) for key, item in value.items()
        }
    if type(value) in (list, tuple):
        return list(map(with_text_keys, value))
    return value


def names_path(text: str, folder: StrPath = "") -> bool:
    """Tell whether a setting's text is the path of an existing file or folder.

    It needs a dot or a slash, as in "lexicon.txt" or "models/". A plain word such as "source" stays a word,
    even if a file happens to have that name.
    """
    path = os.path.join(folder, text)  # noqa: PTH118 - pathlib raises on text that is too long for a name
    if not any(map(str.isalnum, text)):
        return False
    if "/" in text:
        return os.path.exists(path)  # noqa: PTH110
    return "." in text and os.path.isfile(path)  # noqa: PTH113


def locate_paths(cls: type[Feature], settings: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """Replace the names of files in `folder` by their full paths.

    A single word is such a name only if its setting is annotated `Path`, or named like `lexicon_file`.
    """

    def locate(value: Any, takes_path: bool) -> Any:
        if not isinstance(value, str):
            return value
        is_path = names_path(value, folder) or (takes_path and names_path(f"./{value}", folder))
        return str(folder / value) if is_path else value

    located = {}
    for name, value in settings.items():
        parameter = parameters(cls).get(name)
        is_annotated = parameter is not None and "Path" in str(parameter.annotation)
        takes_path = is_annotated or _PATH_SETTING.search(name) is not None
        located[name] = map_leaves(partial(locate, takes_path=takes_path), value)
    return located
