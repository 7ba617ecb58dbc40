"""Feature weights, and cdec's file of them."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from typing import TypeAlias

from mtfeat.errors import InputError
from mtfeat.textio import StrPath, iter_lines, write_lines

Weights: TypeAlias = Mapping[str, float]


def read_weights(path: StrPath) -> dict[str, float]:
    """One `Name value` a line. As in cdec, "=" also separates and the last of a repeated name counts."""
    weights: dict[str, float] = {}
    for line, text in enumerate(iter_lines(path), 1):
        text = text.strip()
        if not text or text.startswith("#"):
            continue
        try:
            name, value = re.split(r"[ \t=]+", re.sub(r"[ \t]+#.*", "", text))
            weights[name] = float(value)
        except ValueError:
            message = f"cannot read '{text[:80]}'. Write a name and a number, such as: LanguageModel 0.35"
            raise InputError(message, path, line) from None
        if not math.isfinite(weights[name]):
            raise InputError(f"the weight of {name} is {value}. Give a finite number.", path, line)
    if not weights:
        raise InputError("holds no weights. Write one a line, such as: LanguageModel 0.35", path)
    return weights


def write_weights(path: StrPath, weights: Weights) -> None:
    write_lines(path, (f"{name} {float(value)!r}" for name, value in weights.items()))
