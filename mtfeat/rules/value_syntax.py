"""Added feature values, in the syntax of each table format."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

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


def _texts(values: NDArray[np.float64], write: Callable[[float], str], absent: str) -> list[str]:
    """Each distinct value is written only once. nan is no value."""
    present, positions = ~np.isnan(values), np.zeros(len(values), np.intp)
    distinct = np.unique(values[present])
    positions[present] = distinct.searchsorted(values[present]) + 1
    return np.array([absent, *map(write, distinct.tolist())], dtype=object)[positions].tolist()


def dense_layer(values: NDArray[np.float64], per_rule: bool) -> Layer:
    """A new column of a Moses table. Moses takes the logarithm of what it reads, so no value is 1."""
    return Layer(_SCORES, per_rule, _texts(values, lambda value: f" {math.exp(value):.10g}", " 1"))


def named_layer(name: str, values: NDArray[np.float64], per_rule: bool, format: TableFormat) -> Layer:
    """One named feature, left out where it has no value."""
    slot, joint = (_SPARSE, " ") if format.is_moses else (_SCORES, "=")
    return Layer(slot, per_rule, _texts(values, lambda value: f" {name}{joint}{value:.10g}", ""))


def open_layer(rows: Sequence[Mapping[str, float]], per_rule: bool, format: TableFormat) -> Layer:
    """Features whose names differ from rule to rule."""
    slot, joint = (_SPARSE, " ") if format.is_moses else (_SCORES, "=")
    texts = ["".join([f" {name}{joint}{value:.10g}" for name, value in row.items()]) for row in rows]
    return Layer(slot, per_rule, texts)
