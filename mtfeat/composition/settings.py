"""The settings of a composition model's training and of its scorers, which pydantic checks."""

from __future__ import annotations

import typing
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, ValidationError

from mtfeat.errors import InputError, unknown_name

ScorerName = Literal["token", "type", "best"]
Scale = Literal["standard", "raw", "perplexity"]


class _Settings(BaseModel):
    @classmethod
    def checked(cls, **values: Any) -> Self:
        """Return the settings, or raise an InputError that names the first bad one and its cure."""
        try:
            return cls(**values)
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            field = cls.model_fields[name]
            choices = typing.get_args(field.annotation)
            if choices:
                raise InputError(unknown_name(name, str(values[name]), choices)) from None
            raise InputError(f"{name} is {values[name]}. Give {field.description}.") from None


class TrainingSettings(_Settings):
    """The composition function (see `functions.py`), and how it is fitted (see `fitting.py`)."""

    function: Literal["concat", "tensor", "add", "mult1", "mult2"]
    penalty: Literal["l2", "l1"]
    prior: Literal["add", "none"]


class ScorerSettings(_Settings):
    """The kind of score and its scale, as `Model.scorer` describes them."""

    scorer: ScorerName
    scale: Scale
    window: int = Field(ge=1, description="1 or more words")
    alpha: float = Field(ge=0, le=1, description="a weight from 0 to 1")
