"""Asking a feature for a batch's values, and holding it to its promises."""

from __future__ import annotations

import math
import numbers
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mtfeat.errors import InputError, MtfeatError
from mtfeat.features.base import Feature
from mtfeat.features.batch import Batch, Scores

_LARGEST = 1e38  # decoders keep values as 32-bit floats


@dataclass(frozen=True)
class Values:
    """One feature's values under their written names, for each rule or else for each source side."""

    per_rule: bool
    columns: dict[str, Scores]  # nan for no value
    open_rows: list[dict[str, float]]  # the undeclared names of an open-ended feature


def describe_exception(error: BaseException) -> str:
    """The exception, with the last place in the feature's own file that it came through."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    place = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}"


def rule_error(feature: Feature, message: str, batch: Batch, row: int, per_rule: bool) -> InputError:
    rule = row if per_rule else batch.block.scan.first_rule(row)
    return batch.block.error(f"the feature {type(feature).__name__} {message}", rule)


def overrides(feature: Feature, method: str) -> bool:
    return getattr(type(feature), method) is not getattr(Feature, method)


def call_hook(
    feature: Feature, method: Callable[..., Any], *arguments: Any, batch: Batch | None = None
) -> Any:
    """Call a method that concerns no single rule."""
    try:
        return method(*arguments)
    except (MtfeatError, MemoryError):
        raise
    except Exception as error:
        message = f"the feature {type(feature).__name__} raised {describe_exception(error)}. Correct it."
        raise InputError(message, batch.block.path if batch else None) from error


def _is_finite(value: Any) -> bool:
    return bool(-_LARGEST < value < _LARGEST)  # unlike math.isfinite, this takes an integer of any size


def _fault(feature: Feature, row: object) -> str | None:
    if not isinstance(row, dict | Mapping):
        return f"returned {row!r:.60}. Return a dict of names and numbers."
    for name, value in row.items():
        if not (isinstance(value, float | int | np.bool_ | numbers.Real) and _is_finite(value)):
            return f"gave {name} the value {value!r:.60}. Return a finite number (below 1e38), or no value."
        if name not in feature.names and not (feature.open_ended and name and isinstance(name, str)):
            return f"returned the name {name!r:.60}. List it in `names`, or set `open_ended = True`."
    return None


def _ask(feature: Feature, batch: Batch, per_rule: bool) -> list[dict[str, float]]:
    method: Callable[..., Any] = feature.rule_values if per_rule else feature.source_values
    rows = []
    for index, item in enumerate(batch.rules() if per_rule else batch.sources):
        try:
            row = method(item, batch.sentence)
        except Exception as error:
            hint = " It got no sentence, for want of source text." if batch.sentence is None else ""
            message = f"raised {describe_exception(error)}.{hint if 'NoneType' in str(error) else ''}"
            raise rule_error(feature, message, batch, index, per_rule) from error
        if row is not None and (fault := _fault(feature, row)):
            raise rule_error(feature, fault, batch, index, per_rule)
        rows.append({name: float(value) for name, value in (row or {}).items()})
    return rows


def _from_rows(feature: Feature, rows: Sequence[dict[str, float]], per_rule: bool) -> Values:
    columns = {
        feature.column(name): np.array([row.pop(name, math.nan) for row in rows]) for name in feature.names
    }
    written = {name: feature.column(name) for name in {name for row in rows for name in row}}
    open_rows = [{written[name]: value for name, value in row.items()} for row in rows] if written else []
    return Values(per_rule, columns, open_rows)


def _from_arrays(feature: Feature, arrays: Mapping[str, Scores], batch: Batch) -> Values:
    if set(arrays) != set(feature.names) or any(np.shape(a) != (batch.side_count,) for a in arrays.values()):
        message = f"the feature {type(feature).__name__} must give, for each name, a value for each side."
        raise InputError(message, batch.block.path)
    columns = {feature.column(name): np.asarray(arrays[name], dtype=np.float64) for name in feature.names}
    for name, values in columns.items():
        for side in np.flatnonzero(np.abs(values) >= _LARGEST)[:1].tolist():
            message = f"gave {name} the value {values[side]:g}. Keep it finite, and below {_LARGEST:g}."
            raise rule_error(feature, message, batch, side, False)
    return Values(False, columns, [])


def compute_values(feature: Feature, batch: Batch) -> Values:
    if overrides(feature, "prepare"):
        call_hook(feature, feature.prepare, batch.sources, batch.sentence, batch=batch)
    arrays = call_hook(feature, feature.batch_values, batch, batch=batch)
    if arrays is not None:
        return _from_arrays(feature, arrays, batch)
    rows = _ask(feature, batch, per_rule=False)
    if not overrides(feature, "rule_values"):
        return _from_rows(feature, rows, per_rule=False)
    pairs = zip(batch.rule_sides, _ask(feature, batch, per_rule=True), strict=True)
    return _from_rows(feature, [rows[side] | row for side, row in pairs], per_rule=True)
