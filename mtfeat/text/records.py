"""Files whose rows are records of several known fields, such as ratings and paraphrase pairs.

The fields are found by the names in a header (`named_table`) or, without one, by position (`cell_rows`).
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from mtfeat.errors import InputError
from mtfeat.text import delimited, json_records
from mtfeat.text.tables import Row, Table, delimited_table, find_table
from mtfeat.text.text_file import TextFile
from mtfeat.textio import StrPath


def open_records(name: StrPath) -> TextFile:
    """Open a file of which several columns are read, so that its name cannot choose one."""
    file = TextFile(name)
    if file.column is not None:
        raise InputError(f"several of its columns are read. Leave out ::{file.column}.", file.path)
    return file


def _dialect(file: TextFile) -> delimited.Dialect:
    return delimited.find_dialect(file) or delimited.declared_dialect(file)


def _has_names(cells: Sequence[str], names: Sequence[str]) -> bool:
    return set(map(delimited.column_key, names)) <= set(map(delimited.column_key, cells))


def _spaced_table(file: TextFile) -> Table:
    """Read a table that has a header in its first line, and spaces between its cells."""
    header, *lines = (line.split() for line in file.lines())
    rows = []
    for line, cells in enumerate(lines, 2):
        if len(cells) == len(header):
            rows.append(Row(line, cells))
        elif cells:
            raise InputError(f"the row does not fill the {len(header)} columns. Correct it.", file.path, line)
    return Table(file, "TSV", header, len(header), iter(rows))


def named_table(file: TextFile, names: Sequence[str]) -> Table | None:
    """Return the file as a table if it is JSON or its header has these names, or else leave it unread."""
    if not file.head.strip():
        return None
    if json_records.is_json_document(file) or json_records.is_json_lines(file):
        return find_table(file)
    dialect = _dialect(file)
    if any(_has_names(cells, names) for cells in dialect.sample(file.head_lines[: delimited.TOP_ROWS])):
        return delimited_table(file, dialect, names[0])
    if len(names) > 1 and _has_names(file.head_lines[0].split(), names):
        return _spaced_table(file)
    return None


def column_index(table: Table, name: str) -> int:
    """Return the index of a column that the table must have."""
    index = table.find(name)
    if index is None:
        raise InputError(f"there is no column '{name}'. Give that name to the one that holds it.", table.path)
    return index


def column_texts(file: TextFile) -> list[tuple[int, str]]:
    """Return (line, text) for each row of FILE::COLUMN, or for each line of FILE::line."""
    table = find_table(file)
    if table is None:
        return list(enumerate(file.lines(), 1))
    column = table.chosen_column()
    return [(row.line, table.text(row, column)) for row in table.rows]


def cell_rows(file: TextFile) -> Iterator[Row]:
    """Yield the rows, less empty ones, totals and empty cells at a row's end. A plain line is one cell."""
    for line, cells in delimited.without_summaries(_dialect(file).rows(file.lines(), file.path)):
        cells = [cell.strip(" \t") for cell in cells]
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            yield Row(line, cells)
