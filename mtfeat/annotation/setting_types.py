"""Whether a feature's setting is of the type that its constructor declares, or else of its default's."""

from __future__ import annotations

import inspect
import logging
import os
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

from mtfeat.errors import InputError

logger = logging.getLogger(__name__)

# By a type's name: what fits it, and how to ask for that.
_TYPES: dict[str, tuple[Any, str]] = {
    "bool": (bool, "true or false"),
    "int": (Integral, "a whole number"),
    "float": (Real, "a number"),
    "str": (str, "text in quotes"),
    "StrPath": (str | os.PathLike, "a path"),
    "None": (type(None), ""),
}


def wanted(cls: type, name: str, value: object) -> str | None:
    """What to give in place of `value`. None if it fits, or if the type is not a plain one."""
    parameter = inspect.signature(cls.__init__).parameters.get(name)  # type: ignore[misc]
    if parameter is None or (value is None and parameter.default is None):
        return None
    declared = parameter.annotation
    if declared is parameter.empty:
        kind = type(parameter.default)
        declared = {int: "float", type(None): "Any"}.get(kind, kind)  # a default of 1 allows 0.5
    names = (declared if isinstance(declared, str) else inspect.formatannotation(declared)).split(" | ")
    if not set(names) <= _TYPES.keys():
        return None
    if "bool" in names and isinstance(value, Real) and value in (0, 1):
        return None
    if not isinstance(value, bool) and any(isinstance(value, _TYPES[each][0]) for each in names):
        return None
    return ", or ".join(filter(None, (_TYPES[each][1] for each in names)))


def check_types(cls: type, settings: Mapping[str, Any]) -> None:
    """A user's feature may take more than it declares, so it gets only a warning."""
    for name, value in settings.items():
        if cure := wanted(cls, name, value):
            message = f"the setting {name} of {cls.__name__} is {value!r:.60}. Give {cure}."
            if cls.__module__.startswith("mtfeat."):
                raise InputError(message)
            logger.warning("%s", message)
