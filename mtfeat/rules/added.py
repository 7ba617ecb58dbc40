"""Added feature values, in the syntax of each table format."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from mtfeat.rules.table import TableFormat

DENSE_LIMIT = 87.0  # Moses keeps exp(value) in 32 bits

_SCORES, _SPARSE = 0, 1
_UNSAFE = re.compile(r"[\s\x00-\x1f=;|#%]")  # what ends a name in a table, a k-best list, weights or an ini


def safe_name(name: str, keep: str = "") -> str:
    """The name with its unsafe characters, but those in `keep`, as in a URL: `Drop_;` becomes `Drop_%3B`."""
    return _UNSAFE.sub(lambda match: quote(match[0], safe=keep), name)


class Layer(NamedTuple):
    """Text for the scanner to splice in."""

    slot: int
    per_rule: bool  # a text for each rule, not for each source side
    texts: list[str]


def dense_score(value: float) -> str:
    """Moses takes the logarithm of what it reads, so no value (nan) is 1."""
    return f"{math.exp(value):.10g}" if value == value else "1"


def dense_layer(values: Sequence[float], per_rule: bool) -> Layer:
    """A new column of a Moses table."""
    return Layer(_SCORES, per_rule, [" " + dense_score(value) for value in values])


def named_layer(name: str, values: Sequence[float], per_rule: bool, format: TableFormat) -> Layer:
    """One named feature, left out where its value is nan."""
    slot, joint = (_SPARSE, " ") if format.is_moses else (_SCORES, "=")
    texts = {value: f" {name}{joint}{value:.10g}" for value in set(values) if value == value}
    return Layer(slot, per_rule, [texts.get(value, "") for value in values])


def open_layer(rows: Sequence[Mapping[str, float]], per_rule: bool, format: TableFormat) -> Layer:
    """Features whose names differ from rule to rule."""
    slot, joint = (_SPARSE, " ") if format.is_moses else (_SCORES, "=")
    texts = ["".join([f" {name}{joint}{value:.10g}" for name, value in row.items()]) for row in rows]
    return Layer(slot, per_rule, texts)
