"""Reading tables: TSV, CSV, JSON, JSON lines, ||| and TMX.

    file = TextFile("scores.csv::COMET")    # file.path, file.column; file.head_lines shows a tool's output
    table = find_table(file)                # None for plain lines: then read file.lines()
    if table is not None:
        column = table.chosen_column()      # refuses, listing the columns, if the name gives none
        values = table.numbers(column)      # or table.texts(column), or table.rows

`split_column` in `mtfeat.textio` splits FILE::COLUMN, and `parse_numbers` in `mtfeat.text.numbers` reads
numbers that are in no table.
"""

from __future__ import annotations

import itertools
import json
import os
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

from mtfeat.errors import InputError
from mtfeat.text import delimited, json_records, tmx
from mtfeat.text.numbers import parse_numbers
from mtfeat.text.text_file import WHOLE_LINES, TextFile
from mtfeat.textio import with_column

Form: TypeAlias = Literal["TSV", "CSV", "|||", "JSON", "JSON lines", "TMX"]

_SAMPLED_RECORDS = 1000  # the columns of JSON lines are the keys of so many records
_LISTED_COLUMNS = 20
_SHOWN_CHARACTERS = 30
_LINE_BREAK = re.compile(r"\s*[\r\n]\s*")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Row(NamedTuple):
    """A row of a table, with at least a cell for each column."""

    line: int  # where the row starts; in a JSON document or in TMX, its number from 1
    cells: list[Any]  # strings, or JSON values; None where the row lacks the column


class Table:
    """A table, whose rows are read when asked for. A column is given by its index, which `find` gets by name.

    Titles, the header, units, totals and empty rows are not among the rows. Only a table without a header, or
    with one column, keeps the empty rows within it, as empty strings, since there a line is a sentence.
    """

    def __init__(
        self, file: TextFile, form: Form, names: Sequence[str], width: int, rows: Iterator[Row]
    ) -> None:
        self.path = file.path
        self.column = file.column  # as the user gave it
        self.form = form
        self.names = list(names)  # empty if there is no header
        self.width = width
        self.first_row = next(rows, None)
        self._unread = rows if self.first_row is None else itertools.chain([self.first_row], rows)

    @cached_property
    def rows(self) -> list[Row]:
        """Read all the rows into memory."""
        return list(self._unread)

    def find(self, *names: str) -> int | None:
        """Return the index of the first of these names that a column has, or None.

        Case and spacing matter only between two columns. `en` also finds `translation.en`, or TMX's `en-GB`.
        """
        for name in names:
            found = self._columns_called(name)
            if len(found) > 1:
                raise self.refusal(f"several columns are called '{name}'", by_number=True)
            if found:
                return found[0]
        return None

    def _columns_called(self, name: str) -> list[int]:
        """Return the columns that match a name in the strictest way that any does."""
        wanted = re.escape(name)
        patterns = [wanted, f"(?i){wanted}", rf"(?i).*\.{wanted}"]
        if self.form == "TMX":
            patterns.append(f"(?i){wanted}[-_].*")
        for pattern in patterns:
            found = [index for index, each in enumerate(self.names) if re.fullmatch(pattern, each)]
            if found:
                return found
        key = delimited.column_key(name)
        return [index for index, each in enumerate(self.names) if delimited.column_key(each) == key]

    def chosen_column(self) -> int:
        """Return the column that FILE::COLUMN chose, or the only one. Otherwise refuse the table."""
        if self.column is None:
            if self.width == 1:
                return 0
            raise self.refusal()
        if self.column.isdecimal() and 1 <= int(self.column) <= self.width:
            return int(self.column) - 1
        index = self.find(self.column)
        if index is None:
            raise self.refusal(f"there is no column '{self.column}'")
        return index

    def texts(self, column: int) -> list[str]:
        """Return a column as text, with one line for each row."""
        return [self.text(row, column) for row in self.rows]

    def numbers(self, column: int) -> list[float]:
        """Return a column as numbers, with nan where a value is missing."""
        return parse_numbers(((row.line, self.text(row, column)) for row in self.rows), self.path)

    def stream(self, column: int) -> Iterator[str]:
        """Yield a column as `texts` gives it, without keeping the table in memory. This uses the table up."""
        rows = self.__dict__.get("rows", self._unread)  # `rows` has taken them all, if it has been read
        for row in rows:
            yield self.text(row, column)

    def text(self, row: Row, column: int) -> str:
        """Return a cell as one line of text."""
        cell = row.cells[column]
        if isinstance(cell, str):
            if "\n" in cell or "\r" in cell:
                cell = _LINE_BREAK.sub(" ", cell)
            return cell.strip(" \t")
        if isinstance(cell, int | float):
            return json.dumps(cell)
        label = f"'{self.names[column]}'" if self.names else str(column + 1)
        fault = "has no column" if cell is None else "has several values in the column"
        raise InputError(f"this row {fault} {label}. Give every row one value there.", self.path, row.line)

    def refusal(self, reason: str | None = None, *, by_number: bool = False) -> InputError:
        """Return the error that lists the columns, and shows how to choose one."""
        reason = reason or f"this is a table ({self.form}), and no column is chosen"
        listed = ", ".join(map(self._describe, range(min(self.width, _LISTED_COLUMNS))))
        if self.width > _LISTED_COLUMNS:
            listed += ", ..."
        examples = " or ".join(self._typed(self._choice(each, by_number)) for each in self._example_columns())
        return InputError(
            f"{reason}. Its columns are {listed}. Choose one by name or number, as in {examples}, "
            f"or take whole lines with {self._typed(WHOLE_LINES)}",
            self.path,
        )

    def _choice(self, column: int, by_number: bool) -> str:
        """Return what chooses a column in FILE::COLUMN: its name if that would, or else its number."""
        name = self.names[column] if self.names else ""
        if by_number or not name or name == WHOLE_LINES or name.isdecimal():
            return str(column + 1)
        return name

    def _typed(self, column: str) -> str:
        return shlex.quote(os.fspath(with_column(self.path, column)))

    def _first_cell(self, column: int) -> str:
        cell = None if self.first_row is None else self.first_row.cells[column]
        return "" if cell is None else " ".join(str(cell).split())

    def _example_columns(self) -> list[int]:
        """Return the first two columns that are not much shorter than the others, as one of ids would be."""
        lengths = [len(self._first_cell(column)) for column in range(self.width)]
        long_columns = [column for column, length in enumerate(lengths) if 2 * length >= max(lengths)]
        return long_columns[:2] or [0]

    def _describe(self, column: int) -> str:
        if self.names and self.names[column]:
            return f"{column + 1} {self.names[column]}"
        cell = self._first_cell(column)
        if len(cell) > _SHOWN_CHARACTERS:
            cell = cell[:_SHOWN_CHARACTERS] + "..."
        return f"{column + 1} ('{cell}')"


def _json_cell(value: Any) -> Any:
    """Return a value as a cell. Null is empty, and half a surrogate pair, which is no text, is replaced."""
    if isinstance(value, str):
        return value if value.isascii() else _SURROGATE.sub("\ufffd", value)
    return "" if value is None else value


def _record_table(file: TextFile, form: Form, records: Iterator[tuple[int, json_records.Record]]) -> Table:
    first = list(itertools.islice(records, _SAMPLED_RECORDS))
    keys = list(dict.fromkeys(key for _, record in first for key in record))

    absent = "" if form == "TMX" else None  # a translation unit need not have every language

    def rows() -> Iterator[Row]:
        for line, record in itertools.chain(first, records):
            yield Row(line, [_json_cell(record[key]) if key in record else absent for key in keys])

    is_numbered = keys == [str(number) for number in range(1, len(keys) + 1)]  # the records were arrays
    return Table(file, form, [] if is_numbered else keys, len(keys), rows())


def _data_rows(
    rows: Iterable[tuple[int, list[Any]]], header: list[str] | None, width: int, file: TextFile, form: Form
) -> Iterator[Row]:
    empty_lines = []  # held back, since those at the end are no rows
    for line, cells in rows:
        if not any(map(str.strip, cells)):
            if header is None or width == 1:
                empty_lines.append(line)
            continue
        if cells == header:
            continue  # files that were joined repeat it
        for empty_line in empty_lines:
            yield Row(empty_line, [""] * width)
        empty_lines.clear()
        if len(cells) < width:
            cells = cells + [None] * (width - len(cells))
        elif len(cells) > width and form != "|||" and delimited.count_filled(cells[width:]):
            message = (
                f"this row has {len(cells)} cells, and the table has {width} columns. "
                "Remove the separator from the cell that holds one, or put that cell in quotes."
            )
            raise InputError(message, file.path, line)
        yield Row(line, cells)


def delimited_table(file: TextFile, dialect: delimited.Dialect, wanted: str | None) -> Table:
    """Read a file as a table of this dialect. A row near the top that has the `wanted` name is the header."""
    forms: dict[str, Form] = {delimited.TAB: "TSV", delimited.SPACES: "TSV", delimited.BARS: "|||"}
    form = forms.get(dialect.delimiter, "CSV")
    sample = dialect.sample(file.head_lines)
    position = delimited.find_header(sample, wanted)
    rows = dialect.rows(file.lines(), file.path)
    if position is None:
        width = delimited.usual_width(sample)
        return Table(file, form, [], width, _data_rows(rows, None, width, file, form))
    header = sample[position]
    names = [name.strip() for name in header]
    heading_rows = position + (2 if delimited.has_units(sample[position + 1 :]) else 1)
    below = delimited.without_summaries(itertools.islice(rows, heading_rows, None))
    return Table(file, form, names, len(names), _data_rows(below, header, len(names), file, form))


def find_table(file: TextFile, *, keeps_bars: bool = False) -> Table | None:
    """Return the file as a table, if it is plainly one or its name chooses a column.

    For plain lines, an empty file and FILE::line, return None and leave the file unread.
    With `keeps_bars`, lines with ||| count as plain unless a column is chosen.
    """
    if file.column == WHOLE_LINES or not file.head.strip():
        return None
    if tmx.is_tmx(file):
        return _record_table(file, "TMX", tmx.unit_records(file))
    if json_records.is_json_document(file):
        return _record_table(file, "JSON", json_records.document_records(file))
    if json_records.is_json_lines(file):
        return _record_table(file, "JSON lines", json_records.line_records(file.lines(), file.path))
    dialect = delimited.find_dialect(file)
    if dialect is None and file.column is not None:
        dialect = delimited.declared_dialect(file)
    if dialect is None or (keeps_bars and file.column is None and dialect.delimiter == delimited.BARS):
        return None
    wanted = None if file.column is None or file.column.isdecimal() else file.column
    return delimited_table(file, dialect, wanted)
