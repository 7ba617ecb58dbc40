"""Reading n-best lists from a table, such as TSV, CSV or JSON lines.

A row holds one hypothesis, or an array of one sentence's hypotheses, or (with --format wide) a hypothesis in
each column. An array's items are strings, arrays of tokens, or objects such as {"text": ..., "score": ...}.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from mtfeat.errors import InputError
from mtfeat.nbest.lines import ParsedLine
from mtfeat.nbest.list_format import WIDE, ListFormat
from mtfeat.nbest.score_direction import Scores
from mtfeat.nbest.sentence_ids import ids_by_size, require_size
from mtfeat.text.numbers import is_number, parse_numbers
from mtfeat.text.tables import Row, Table

NO_COLUMN = "none"  # the value of --score-column that ranks by the order

# The names by which columns are found when the user gives none.
_LIST_COLUMNS = ("translations", "hypotheses")  # as in Sockeye's records and CTranslate2's results
_ID_COLUMNS = ("sentence_id", "sent_id", "segment_id", "seg_id", "source_id", "src_id", "id")
_SCORE_COLUMNS = ("score", "scores", "logprob", "logprobs", "log_prob", "log_probs", "sequences_scores")
_TEXT_KEYS = ("text", "translation", "hypothesis", "translation_text", "generated_text")


class _Entry(NamedTuple):
    """A hypothesis as the table holds it."""

    row: Row
    text: str
    score: Any  # None if it has none


def read_table_lists(table: Table, format: ListFormat, needs_scores: bool) -> tuple[list[ParsedLine], Scores]:
    """Return a table's hypotheses in its order, and the kind of their scores."""
    if not table.rows:
        raise InputError("has no rows. Give n-best lists.", table.path)
    if format.name == WIDE:
        return _wide_hypotheses(table), Scores.NONE
    text_column = _text_column(table)
    id_column = _find_column(table, format.id_column, _ID_COLUMNS)
    score_column = _find_column(table, format.score_column, _SCORE_COLUMNS)
    row_ids = _row_ids(table, id_column)
    entries = []
    if _has_arrays(table, text_column):
        ids = []
        for row, row_id in zip(table.rows, row_ids or range(len(table.rows)), strict=True):
            own = _array_entries(table, row, text_column, score_column)
            entries += own
            ids += [row_id] * len(own)
    else:
        for row in table.rows:
            score = None if score_column is None else row.cells[score_column]
            entries.append(_Entry(row, table.text(row, text_column), score))
        ids = _hypothesis_ids(table, row_ids, format)
    kind = Scores.LOG_PROBABILITIES
    if all(entry.score is None for entry in entries):
        if needs_scores and format.score_column is None:
            _refuse_unnamed_scores(table, text_column)
        kind = Scores.NONE
    scores = [0.0] * len(entries) if kind is Scores.NONE else _parse_scores(entries, table)
    hypotheses = []
    for sentence_id, entry, number in zip(ids, entries, scores, strict=True):
        hypotheses.append(ParsedLine(sentence_id, entry.text, {}, number))
    return hypotheses, kind


def _wide_hypotheses(table: Table) -> list[ParsedLine]:
    if _has_numbers(table):
        raise table.refusal(f"a column holds numbers, so leave out --format {WIDE}")
    hypotheses = []
    for number, row in enumerate(table.rows):
        texts = [_item_text(cell, table, row) for cell in row.cells if cell]
        hypotheses += [ParsedLine(number, text, {}, 0.0) for text in texts or [""]]
    return hypotheses


def _has_numbers(table: Table) -> bool:
    """Tell whether some column holds only numbers, as one of ids or scores does."""
    columns = zip(*(row.cells for row in table.rows), strict=False)
    return any(all(map(is_number, map(str, cells))) for cells in columns)


def _has_arrays(table: Table, column: int) -> bool:
    return any(isinstance(row.cells[column], list) for row in table.rows)


def _text_column(table: Table) -> int:
    if table.column is not None or table.width == 1:
        return table.chosen_column()
    known = table.find(*_LIST_COLUMNS)
    if known is not None:
        return known
    reason = f"this is a table ({table.form}), and it does not say which column holds the hypotheses"
    if not _has_numbers(table):
        reason += f". If each does, give --format {WIDE}"
    raise table.refusal(reason)


def _find_column(table: Table, declared: str | None, usual_names: Sequence[str]) -> int | None:
    """Return the column that the user declares by name or number, or else one with a usual name."""
    if declared is None:
        return table.find(*usual_names)
    if declared == NO_COLUMN:
        return None
    if declared.isdecimal() and 1 <= int(declared) <= table.width:
        return int(declared) - 1
    column = table.find(declared)
    if column is None:
        choices = ", ".join([*table.names, f"a number up to {table.width}"])
        raise InputError(f"has no column '{declared}'. Give one of: {choices}.", table.path)
    return column


def _row_ids(table: Table, column: int | None) -> list[int]:
    """Return each row's sentence from 0: by number if the ids are numbers, or else in order of appearance."""
    if column is None:
        return []
    names = table.texts(column)
    for row, name in zip(table.rows, names, strict=True):
        if not name:
            raise InputError("this row has no sentence id. Give every row one.", table.path, row.line)
    if all(map(str.isdecimal, names)):
        first = min(map(int, names))
        return [int(name) - first for name in names]
    numbers: dict[str, int] = {}
    return [numbers.setdefault(name, len(numbers)) for name in names]


def _hypothesis_ids(table: Table, row_ids: list[int], format: ListFormat) -> list[int]:
    """Return the sentence of each row. Ids that never repeat may well number the rows, not the sentences."""
    if len(set(row_ids)) < len(row_ids) or (row_ids and format.id_column):
        return row_ids
    size = require_size(format.size, table.path, ", or the column of ids with --id-column")
    return ids_by_size(len(table.rows), size, table.path)


def _first_value(record: dict[str, Any], keys: Sequence[str]) -> Any:
    return next((record[key] for key in keys if key in record), None)


def _array_entries(table: Table, row: Row, text_column: int, score_column: int | None) -> list[_Entry]:
    """Read a sentence's array of hypotheses. Their scores are in another array, or in their own objects."""
    items = row.cells[text_column]
    if not isinstance(items, list):
        raise InputError("this row has no array of hypotheses. Give every row one.", table.path, row.line)
    if not items:
        return [_Entry(row, "", None)]
    scores = None if score_column is None else row.cells[score_column]
    if not isinstance(scores, list) or not scores:  # CTranslate2's are empty unless they were asked for
        scores = [None] * len(items)
    if len(scores) != len(items):
        message = f"this row has {len(items)} hypotheses and {len(scores)} scores. Give each one score."
        raise InputError(message, table.path, row.line)
    entries = []
    for item, score in zip(items, scores, strict=True):
        own_score = _first_value(item, _SCORE_COLUMNS) if isinstance(item, dict) else None
        entries.append(_Entry(row, _item_text(item, table, row), own_score if score is None else score))
    return entries


def _item_text(item: Any, table: Table, row: Row) -> str:
    """Return the text of a string, an array of tokens, or an object with a text."""
    text = _first_value(item, _TEXT_KEYS) if isinstance(item, dict) else item
    if isinstance(text, list) and all(isinstance(token, str) for token in text):
        return " ".join(text)
    if not isinstance(text, str):
        cure = "Give strings, arrays of tokens, or objects with the key 'text'."
        raise InputError(f"'{str(item)[:40]}' is not a hypothesis. {cure}", table.path, row.line)
    return text


def _parse_scores(entries: Sequence[_Entry], table: Table) -> list[float]:
    """Parse each entry's score. An empty hypothesis may lack one, and then gets the lowest."""
    cells = []
    for entry in entries:
        score = entry.score
        if isinstance(score, list) and len(score) == 1:
            score = score[0]
        cells.append((entry.row.line, str(score)))
    scores = parse_numbers(cells, table.path)
    for index, entry in enumerate(entries):
        if math.isnan(scores[index]) and entry.text:
            raise InputError("a hypothesis has no score. Give every one a score.", table.path, entry.row.line)
    lowest = min((score for score in scores if not math.isnan(score)), default=0.0)
    return [lowest if math.isnan(score) else score for score in scores]


def _refuse_unnamed_scores(table: Table, text_column: int) -> None:
    """Refuse to rank by the rows' order if some column has fractional numbers, which may be scores."""
    for column, cell in enumerate(table.rows[0].cells[: table.width]):
        value = str(cell[0] if isinstance(cell, list) and cell else cell)
        if column != text_column and is_number(value) and not value.strip().isdecimal():
            name = table.names[column] if table.names else column + 1
            cure = f"Give --score-column {column + 1}, or --score-column {NO_COLUMN} to rank by the order."
            raise InputError(f"the column '{name}' may hold the scores. {cure}", table.path)
