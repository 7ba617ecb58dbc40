"""The records of a file of JSON or of JSON lines, each as a flat mapping from column to value."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from mtfeat.errors import InputError
from mtfeat.text.text_file import TextFile
from mtfeat.textio import StrPath

Record: TypeAlias = dict[str, Any]

GROUP_COLUMN = "key"  # for {"a": [records], "b": [records]}, the column that holds "a" or "b"
_OPENING_LINES = 3  # prose does not parse as JSON for longer than this


def _is_record(line: str) -> bool:
    if not line.lstrip().startswith(("{", "[")):
        return False
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return False
    return '"' in line or len(value) > 1  # [1] is a footnote


def is_json_lines(file: TextFile) -> bool:
    """Tell whether most lines are JSON records. The others are then reported as damage."""
    lines = [line for line in file.head_lines if line.strip()]
    return 2 * sum(map(_is_record, lines)) > len(lines)


def is_json_document(file: TextFile) -> bool:
    """Tell whether the file is one JSON array or object, even if it is damaged further down."""
    if not file.head[:1024].lstrip().startswith((b"{", b"[")):  # the slice spares a copy of the whole head
        return False
    head = file.head.decode().strip()
    if '"' not in head and "," not in head:
        return False
    try:
        json.loads(head)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":  # something follows the first value
            return False
        is_cut_off = error.pos == len(head)  # the head is only the file's start
        return is_cut_off or error.lineno > _OPENING_LINES
    except (ValueError, RecursionError):
        return False
    return True


def _parse(text: str, path: StrPath, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        message = f"this is not valid JSON ({error.msg}). Mend it, or copy the file again if it is cut off."
        raise InputError(message, path, first_line + error.lineno - 1) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"this JSON cannot be read ({error}). Simplify it.", path, first_line) from None


def _flatten(value: Any, prefix: str = "") -> Record:
    """Name a nested object's values as outer.inner, and an array's values by their numbers from 1."""
    if not isinstance(value, dict):
        cells = value if isinstance(value, list) else [value]
        return {str(number): cell for number, cell in enumerate(cells, 1)}
    record = {}
    for key, inner in value.items():
        if isinstance(inner, dict):
            record.update(_flatten(inner, f"{prefix}{key}."))
        else:
            record[prefix + key] = inner
    return record


def line_records(lines: Iterable[str], path: StrPath) -> Iterator[tuple[int, Record]]:
    """Yield (line, record) for JSON lines. Blank lines are skipped."""
    for line, text in enumerate(lines, 1):
        if text.strip():
            yield line, _flatten(_parse(text, path, line))


def _is_record_list(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def _as_column(value: Any) -> list[Any] | None:
    """Return the values of an array, or of an object keyed by row number, as pandas writes a column."""
    if isinstance(value, dict) and all(key.isdecimal() for key in value):
        return list(value.values())
    return value if isinstance(value, list) else None


def _document_rows(document: Any, path: StrPath) -> list[Any]:
    """Return the rows of `[row, ...]`, of `{"a": [row, ...]}`, or of `{"column": [value, ...]}`.

    Any other object is a single row.
    """
    if isinstance(document, list):
        return document
    groups = {key: value for key, value in document.items() if _is_record_list(value)}
    if groups:
        rows = []
        for key, records in groups.items():
            rows += [{**record, GROUP_COLUMN: record.get(GROUP_COLUMN, key)} for record in records]
        return rows
    columns = [column for column in map(_as_column, document.values()) if column is not None]
    if len(columns) < len(document):
        return [document]
    if len({len(column) for column in columns}) > 1:
        raise InputError("its arrays differ in length. Give each a value for every row.", path)
    return [dict(zip(document, row, strict=True)) for row in zip(*columns, strict=True)]


def document_records(file: TextFile) -> Iterator[tuple[int, Record]]:
    """Yield (number from 1, record) for an array of records, or an object of such arrays or of columns."""
    text = file.text().rstrip()
    first_line, _, rest = text.lstrip().partition("\n")
    if rest and _is_record(first_line):  # JSON lines, of which a pipe had given only the first
        return line_records(text.split("\n"), file.path)
    document = _parse(text, file.path, 1)
    return enumerate(map(_flatten, _document_rows(document, file.path)), 1)
