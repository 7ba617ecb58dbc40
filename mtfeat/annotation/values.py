"""Asking a feature for a batch's values, and holding it to its promises."""

from __future__ import annotations

import itertools
import logging
import numbers
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from mtfeat.annotation.batch import Batch, Scores
from mtfeat.annotation.feature import Feature
from mtfeat.annotation.user_code import FAILURES, describe_exception, use_helpers_of
from mtfeat.errors import InputError, MtfeatError
from mtfeat.rules.arrays import Indices, Ragged
from mtfeat.rules.column import Level, Values

logger = logging.getLogger(__name__)

_LARGEST = 1e38  # decoders keep values as 32-bit floats
_NUMBER = float | int | np.bool_ | numbers.Real
_METHODS = {Level.SIDE: "source_values", Level.RULE: "rule_values", Level.APPLICATION: "match_values"}
_ARRAY_METHODS = {Level.SIDE: "batch_values", Level.RULE: "rule_arrays", Level.APPLICATION: "match_arrays"}
_ROWS = {Level.SIDE: "side", Level.RULE: "rule", Level.APPLICATION: "place"}


class _Answers(NamedTuple):
    """The dicts that a method returned, end to end."""

    names: list[str]
    values: list[float]
    ends: list[int]

    def rows(self) -> list[dict[str, float]]:
        spans = itertools.pairwise([0, *self.ends])
        return [dict(zip(self.names[a:b], self.values[a:b], strict=True)) for a, b in spans]


def rule_error(feature: Feature, message: str, batch: Batch, row: int, level: Level) -> InputError:
    if level is Level.SIDE:
        row = int(np.argmax(batch.rule_sides == row))
    rule = int(batch.places.rules[row]) if level is Level.APPLICATION else row
    return batch.listed.error(f"the feature {type(feature).__name__} {message}", rule)


def overrides(feature: Feature | type[Feature], method: str) -> bool:
    kind = feature if isinstance(feature, type) else type(feature)
    return getattr(kind, method) is not getattr(Feature, method)


def _value_methods(feature: Feature) -> list[str]:
    return [each for each in (*_ARRAY_METHODS.values(), *_METHODS.values()) if overrides(feature, each)]


def gives_values(feature: Feature) -> bool:
    return adds_rules(feature) or bool(_value_methods(feature))


def check_methods(feature: Feature) -> None:
    """Arrays take the place of every other method's values."""
    methods = _value_methods(feature)
    if len(methods) > 1 and methods[0] in _ARRAY_METHODS.values():
        message = (
            f"the feature {type(feature).__name__} has {methods[0]}, whose arrays keep {methods[1]} from "
            "being called. Give all values in one of the two, or make two features."
        )
        if methods[0] != "batch_values":
            raise InputError(message)
        logger.warning("%s", message)  # the first release took this


def adds_rules(feature: Feature) -> bool:
    return overrides(feature, "new_rules")


def is_span_specific(feature: Feature | type[Feature]) -> bool:
    return overrides(feature, "match_values") or overrides(feature, "match_arrays")


def call_hook(
    feature: Feature, method: Callable[..., Any], *arguments: Any, batch: Batch | None = None
) -> Any:
    """Call a method that concerns no single rule."""
    use_helpers_of(type(feature))
    try:
        return method(*arguments)
    except (MtfeatError, MemoryError):
        raise
    except FAILURES as error:
        message = f"the feature {type(feature).__name__} raised {describe_exception(error)}. Correct it."
        raise InputError(message, batch.listed.table.path if batch else None) from error


def fault_in(feature: Feature, name: object, value: Any) -> str | None:
    if not (
        issubclass(type(value), _NUMBER) and -_LARGEST < value < _LARGEST
    ):  # an integer may be of any size
        return f"gave {name} the value {value!r:.60}. Return a finite number (below 1e38), or no value."
    if name not in feature.names and not (feature.open_ended and name and isinstance(name, str)):
        return f"returned the name {name!r:.60}. List it in `names`, or set `open_ended = True`."
    return None


def _ask(
    feature: Feature, batch: Batch, level: Level, inherited: Sequence[dict[str, float]] = ()
) -> _Answers:
    """This loop is most of what a rule costs, so the values are checked later, all at once."""
    use_helpers_of(type(feature))
    answers = names, values, ends = _Answers([], [], [])
    method, sentence, by_place = getattr(feature, _METHODS[level]), batch.sentence, level is Level.APPLICATION
    items: Iterable[Any] = (
        batch.matches() if by_place else batch.rules() if level is Level.RULE else batch.sources
    )
    try:
        for item in items:
            row = method(item[0], item[1], sentence) if by_place else method(item, sentence)
            if type(row) is not dict:
                if row is not None and not isinstance(row, Mapping):
                    break
                row = dict(row or {})
            if inherited:
                row = inherited[len(ends)] | row
            names += row
            values += row.values()
            ends.append(len(names))
        else:
            return answers
    except FAILURES as error:
        hint = " It got no sentence, for want of source text." if batch.sentence is None else ""
        message = f"raised {describe_exception(error)}.{hint if 'NoneType' in str(error) else ''}"
        raise rule_error(feature, message, batch, len(ends), level) from error
    raise rule_error(
        feature, f"returned {row!r:.60}. Return a dict of names and numbers.", batch, len(ends), level
    )


def _numbers(feature: Feature, answers: _Answers, names: Iterable[str]) -> Scores | None:
    """None if a name or a value is at fault."""
    if any(fault_in(feature, name, 0) for name in names):
        return None
    if not all(issubclass(kind, _NUMBER) for kind in set(map(type, answers.values))):
        return None
    try:
        values = np.array(answers.values, dtype=np.float64)
    except OverflowError:
        return None
    return values if (np.abs(values) < _LARGEST).all() else None


def _from_answers(feature: Feature, batch: Batch, level: Level, answers: _Answers) -> Values:
    known = dict(zip(dict.fromkeys([*feature.names, *answers.names]), itertools.count()))
    rows = np.repeat(np.arange(len(answers.ends)), np.diff([0, *answers.ends]))
    values, width = _numbers(feature, answers, known), len(feature.names)
    if values is None:
        faults = (fault_in(feature, *pair) for pair in zip(answers.names, answers.values, strict=True))
        raise next(
            rule_error(feature, f, batch, row, level)
            for f, row in zip(faults, rows.tolist(), strict=True)
            if f
        )
    names = np.fromiter(map(known.__getitem__, answers.names), np.intp, len(values))
    dense, more = np.full((len(answers.ends), width), np.nan), names >= width
    dense[rows[~more], names[~more]] = values[~more]
    return Values(level, [*map(feature.column, known)], dense, rows[more], names[more], values[more])


def _from_arrays(feature: Feature, batch: Batch, level: Level, arrays: Mapping[str, Scores]) -> Values:
    count = len(batch.places) if level is Level.APPLICATION else (batch.side_count, batch.rule_count)[level]
    try:
        dense = np.array([arrays[name] for name in feature.names], np.float64)
        sound = len(arrays) == len(feature.names) and all(each.shape == (count,) for each in dense)
    except (LookupError, TypeError, ValueError):
        sound = False
    if not sound:
        message = f"the feature {type(feature).__name__} must give, for each name, a value for each"
        raise InputError(f"{message} {_ROWS[level]}: here {count:,}.", batch.listed.table.path)
    dense = dense.reshape(len(arrays), count).T
    for row, name in np.argwhere(np.abs(dense) >= _LARGEST)[:1].tolist():
        message = (
            f"gave {feature.columns[name]} the value {dense[row, name]:g}. Keep it finite, and below 1e38."
        )
        raise rule_error(feature, message, batch, row, level)
    return Values(level, feature.columns, dense)


def _parents(batch: Batch, level: Level, coarser: Level) -> Indices:
    """For each row of a level, its row of a coarser one."""
    rules = batch.places.rules if level is Level.APPLICATION else np.arange(batch.rule_count)
    return batch.rule_sides[rules] if coarser is Level.SIDE else rules


def _compute(feature: Feature, batch: Batch) -> Values:
    for level, method in _ARRAY_METHODS.items():
        if (arrays := call_hook(feature, getattr(feature, method), batch, batch=batch)) is not None:
            return _from_arrays(feature, batch, level, arrays)
    # Where a feature has several of these methods, a finer one adds to a coarser one's values.
    level, *finer = [level for level, method in _METHODS.items() if overrides(feature, method)] or [
        Level.SIDE
    ]
    answers = _ask(feature, batch, level)
    for coarser, level in itertools.pairwise([level, *finer]):  # noqa: B020
        inherited = [*map(answers.rows().__getitem__, _parents(batch, level, coarser).tolist())]
        answers = _ask(feature, batch, level, inherited)
    return _from_answers(feature, batch, level, answers)


def _with_brought(values: Values, batch: Batch) -> Values:
    """The values that the feature's new rules brought take the place of its others."""
    brought = np.array([batch.listed.brought[name] for name in values.names[: values.width]]).T
    if not len(brought):
        return values
    if values.level is Level.SIDE:
        starts = np.searchsorted(values.sparse_rows, np.arange(batch.side_count + 1))
        more = Ragged(np.arange(len(values.sparse_rows)), starts).take(batch.rule_sides)
        sparse = more.rows, values.sparse_names[more.values], values.sparse_values[more.values]
        values = Values(Level.RULE, values.names, values.dense[batch.rule_sides], *sparse)
    new = _parents(batch, values.level, Level.RULE) - (batch.rule_count - len(brought))
    rows, dense = np.flatnonzero(new >= 0), values.dense.copy()
    dense[rows] = np.where(np.isnan(brought[new[rows]]), dense[rows], brought[new[rows]])
    return replace(values, dense=dense)


def _shuffled(values: Values, batch: Batch) -> Values:
    """Seeded by content, so that neither the number of jobs nor a sentence's position matters."""
    content = zlib.crc32(" ".join(batch.sentence.tokens if batch.sentence else ()).encode())
    order = np.random.default_rng([content, len(values.dense)]).permutation(len(values.dense))
    rows = np.argsort(order)[values.sparse_rows]
    by_row = np.argsort(rows, kind="stable")
    sparse = rows[by_row], values.sparse_names[by_row], values.sparse_values[by_row]
    return Values(values.level, values.names, values.dense[order], *sparse)


def compute_values(feature: Feature, batch: Batch) -> Values:
    if overrides(feature, "prepare"):
        call_hook(feature, feature.prepare, batch.sources, batch.sentence, batch=batch)
    values = _compute(feature, batch)
    if feature.names and feature.columns[0] in batch.listed.brought:
        values = _with_brought(values, batch)
    if feature._shuffled:
        values = _shuffled(values, batch)
    return replace(values, places=batch.all_places) if values.level is Level.APPLICATION else values
