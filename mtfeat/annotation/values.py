"""Computing one feature's values for a batch of rules, whichever of its methods gives them.

A feature works at one of three levels: it gives a row of values to each source side, to each rule, or to each
rule application. It returns either a dict for each row, or an array for each name.
"""

from __future__ import annotations

import itertools
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from mtfeat._rules import ReturnedValues
from mtfeat.annotation.batch import Batch, Scores
from mtfeat.annotation.checks import ARRAY_METHODS, LARGEST_VALUE, METHODS, NUMBER, fault_in
from mtfeat.annotation.feature_errors import FAILURES, describe_exception, running_feature
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.errors import InputError
from mtfeat.rules.arrays import Indices, Ragged
from mtfeat.rules.column import Level, Values

_ROW_NAMES = {Level.SIDE: "side", Level.RULE: "rule", Level.APPLICATION: "rule application"}


def compute_values(spec: FeatureSpec, batch: Batch, known: Scores | None = None) -> Values:
    """Return a feature's values for a batch. A placebo's are shuffled.

    If `known` has a row for each rule of the batch's table, the feature is not called.
    """
    if known is None:
        values = call_feature(spec, batch)
    else:
        values = Values(Level.RULE, spec.columns, known[batch.listed.ids])
    if spec.columns and spec.columns[0] in batch.listed.added_values:
        values = _with_values_of_new_rules(values, batch)
    if spec.original is not None:
        values = _shuffled(values, batch)
    if values.level is Level.APPLICATION:
        values = replace(values, applications=batch.all_applications)
    return values


def call_feature(spec: FeatureSpec, batch: Batch) -> Values:
    """Call a feature on a batch, and check its values."""
    with running_feature(spec.kind.__name__, batch.listed.table.path):
        if spec.overrides("prepare"):
            spec.feature.prepare(batch.sources, batch.sentence)
        arrays = _call_array_method(spec, batch)
        if arrays is None:
            return _call_methods(spec, batch)
    return _from_arrays(spec, batch, *arrays)


def rule_error(spec: FeatureSpec, message: str, batch: Batch, row: int, level: Level) -> InputError:
    """Make an error that names the feature, and the rule that a row of its values belongs to."""
    if level is Level.SIDE:
        rule = int(np.argmax(batch.rule_sides == row))
    elif level is Level.APPLICATION:
        rule = int(batch.places.rules[row])
    else:
        rule = row
    return batch.listed.error(f"the feature {spec.kind.__name__} {message}", rule)


def _call_array_method(spec: FeatureSpec, batch: Batch) -> tuple[Level, Mapping[str, Scores]] | None:
    for level, method in ARRAY_METHODS.items():
        arrays = getattr(spec.feature, method)(batch)
        if arrays is not None:
            return level, arrays
    return None


def _from_arrays(spec: FeatureSpec, batch: Batch, level: Level, arrays: Mapping[str, Scores]) -> Values:
    names = spec.feature.names
    count = _row_count(batch, level)
    try:
        dense = np.array([arrays[name] for name in names], np.float64)
        is_complete = len(arrays) == len(names) and all(each.shape == (count,) for each in dense)
    except (LookupError, TypeError, ValueError):
        is_complete = False
    if not is_complete:
        message = f"the feature {spec.kind.__name__} must give, for each name, a value for each"
        raise InputError(f"{message} {_ROW_NAMES[level]}: here {count:,}.", batch.listed.table.path)
    dense = dense.reshape(len(names), count).T
    too_large = np.argwhere(np.abs(dense) >= LARGEST_VALUE)
    if len(too_large):
        row, column = too_large[0].tolist()
        message = f"gave {spec.columns[column]} the value {dense[row, column]:g}."
        raise rule_error(spec, f"{message} Keep it finite, and below 1e38.", batch, row, level)
    return Values(level, spec.columns, dense)


def _row_count(batch: Batch, level: Level) -> int:
    if level is Level.APPLICATION:
        return len(batch.places)
    return batch.rule_count if level is Level.RULE else batch.side_count


def _call_methods(spec: FeatureSpec, batch: Batch) -> Values:
    """Call `source_values`, `rule_values` and `match_values`, as far as the feature defines them.

    With several, a rule inherits the values of its source side, and an application those of its rule.
    """
    levels = [level for level, method in METHODS.items() if spec.overrides(method)] or [Level.SIDE]
    returned = _call_for_each_row(spec, batch, levels[0], [])
    for coarser, finer in itertools.pairwise(levels):
        rows = _as_dicts(returned)
        inherited = [rows[parent] for parent in _parent_rows(batch, finer, coarser).tolist()]
        returned = _call_for_each_row(spec, batch, finer, inherited)
    return _from_dicts(spec, batch, levels[-1], returned)


def _call_for_each_row(
    spec: FeatureSpec, batch: Batch, level: Level, inherited: list[dict[str, float]]
) -> ReturnedValues:
    """Call the method of one level on each row. Its values are laid over any that the row has `inherited`."""
    returned = ReturnedValues(spec.feature.names, NUMBER, LARGEST_VALUE)
    method = getattr(spec.feature, METHODS[level])
    try:
        returned.gather(method, _rows_as_objects(batch, level), batch.sentence, inherited)
    except FAILURES as error:
        message = f"raised {describe_exception(error)}."
        if batch.sentence is None:
            message += " It got no sentence, for want of source text."
        raise rule_error(spec, message, batch, returned.row_count, level) from error
    if returned.refused is not None:
        raise rule_error(spec, _refusal(spec, returned.refused), batch, returned.row_count, level)
    return returned


def _refusal(spec: FeatureSpec, row: object) -> str:
    """Say why a method's result is no row of values."""
    if isinstance(row, Mapping):
        for name, value in row.items():
            if fault := fault_in(spec.feature, name, value):
                return fault
    return f"returned {row!r:.60}. Return a dict of names and numbers."


def _as_dicts(returned: ReturnedValues) -> list[dict[str, float]]:
    names = list(returned.names)
    dicts: list[dict[str, float]] = [{} for _ in range(returned.row_count)]
    for row, number, value in zip(*(array.tolist() for array in returned.arrays()), strict=True):
        dicts[row][names[number]] = value
    return dicts


def _rows_as_objects(batch: Batch, level: Level) -> Iterable[Any]:
    if level is Level.APPLICATION:
        return batch.matches()
    return batch.rules() if level is Level.RULE else batch.sources


def _from_dicts(spec: FeatureSpec, batch: Batch, level: Level, returned: ReturnedValues) -> Values:
    """Split the values into a dense matrix for the declared names, and sparse entries for the others."""
    feature = spec.feature
    rows, columns, values = returned.arrays()
    for name, number in returned.names.items():
        if fault := fault_in(feature, name, 0):
            raise rule_error(spec, fault, batch, rows[np.argmax(columns == number)], level)
    is_sparse = columns >= len(feature.names)
    dense = np.full((returned.row_count, len(feature.names)), np.nan)
    dense[rows[~is_sparse], columns[~is_sparse]] = values[~is_sparse]
    names = [spec.column(name) for name in returned.names]
    return Values(level, names, dense, rows[is_sparse], columns[is_sparse], values[is_sparse])


def _parent_rows(batch: Batch, level: Level, coarser: Level) -> Indices:
    """For each row at `level`, return the row of its rule or its source side at the coarser level."""
    rules = batch.places.rules if level is Level.APPLICATION else np.arange(batch.rule_count)
    return batch.rule_sides[rules] if coarser is Level.SIDE else rules


def _with_values_of_new_rules(values: Values, batch: Batch) -> Values:
    """Let the values that came with the feature's new rules override those of its other methods."""
    given = np.array([batch.listed.added_values[name] for name in values.names[: values.width]]).T
    if not len(given):
        return values
    if values.level is Level.SIDE:
        values = _by_rule(values, batch)
    first_new_rule = batch.rule_count - len(given)
    new_rule = _parent_rows(batch, values.level, Level.RULE) - first_new_rule
    rows = np.flatnonzero(new_rule >= 0)
    overriding = given[new_rule[rows]]
    dense = values.dense.copy()
    dense[rows] = np.where(np.isnan(overriding), dense[rows], overriding)
    return replace(values, dense=dense)


def _by_rule(values: Values, batch: Batch) -> Values:
    """Repeat each source side's values for each of its rules."""
    starts = np.searchsorted(values.sparse_rows, np.arange(batch.side_count + 1))
    entries = Ragged(np.arange(len(values.sparse_rows)), starts).take(batch.rule_sides)
    return Values(
        Level.RULE,
        values.names,
        dense=values.dense[batch.rule_sides],
        sparse_rows=entries.rows,
        sparse_names=values.sparse_names[entries.values],
        sparse_values=values.sparse_values[entries.values],
    )


def _shuffled(values: Values, batch: Batch) -> Values:
    """Permute the rows, for a placebo.

    The seed comes from the sentence's words, so the result depends neither on --jobs nor on the line number.
    """
    content = zlib.crc32(" ".join(batch.sentence.tokens if batch.sentence else ()).encode())
    order = np.random.default_rng([content, len(values.dense)]).permutation(len(values.dense))
    rows = np.argsort(order)[values.sparse_rows]
    by_row = np.argsort(rows, kind="stable")
    return Values(
        values.level,
        values.names,
        dense=values.dense[order],
        sparse_rows=rows[by_row],
        sparse_names=values.sparse_names[by_row],
        sparse_values=values.sparse_values[by_row],
    )
