"""Checking a dataclass of settings against the types and bounds in its annotations."""

from __future__ import annotations

import dataclasses
from typing import Any, get_type_hints

from mtfeat.errors import InputError


def validate_fields(settings: object, declaring_class: type[Any]) -> None:
    """Have pydantic validate and convert the fields that a class declares. Call it from `__post_init__`."""
    for field in dataclasses.fields(declaring_class):
        value = getattr(settings, field.name)
        if value == field.default:
            continue
        # pydantic is slow to import, and a command that keeps the defaults does without it.
        from pydantic import TypeAdapter, ValidationError

        annotation = get_type_hints(declaring_class, include_extras=True)[field.name]
        try:
            valid = TypeAdapter(annotation).validate_python(value)
        except ValidationError as error:
            demand = error.errors()[0]["msg"].replace("Input should", "It must")
            raise InputError(f"the setting {field.name} is {value!r}. {demand}.") from None
        object.__setattr__(settings, field.name, valid)  # the dataclass is frozen
