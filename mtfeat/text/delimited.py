"""Tables of delimited cells (TSV, CSV and |||): telling them from prose, and finding their header."""

from __future__ import annotations

import collections
import contextlib
import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from mtfeat.errors import InputError
from mtfeat.text.numbers import is_missing, is_number
from mtfeat.text.text_file import TextFile
from mtfeat.textio import MAX_LINE_BYTES, StrPath, content_suffix

Cells: TypeAlias = list[str]

TAB = "\t"
BARS = "|||"
SPACES = " "
TOP_ROWS = 10  # a header is among so many rows, as titles may stand above it

_MOST_ROWS = 0.7  # a table has several cells in more than this share of its rows
_ROWS_BEYOND_CHANCE = 5  # fewer lines of prose may well have the same number of commas

_BARS = re.compile(r"(?<![^ \t])\|\|\|(?![^ \t])")  # ||| as a token of its own
_PROSE_MARKS = re.compile(r"&#?\w+;|(?<=\d),(?=\d{3}\b)")  # entities, and commas that mark thousands
# What could name a column: up to four words, which do not end as a sentence does.
_LABEL = re.compile(r"(?:\S{1,40} ){0,3}\S{0,40}[^\s.!?。]")
# The start of a CoNLL-U file: comments, and then a word's number and nine more fields.
_CONLLU = re.compile(rb"(?:#.*\n|\n)*+\d+(?:-\d+)?(?:\t[^\t\n]+){9,}\n")
_UNIT = re.compile(r"-|%|\(.*\)|\[.*\]")  # such as (ms), in a row of units under the header
_SUMMARY_LABELS = ("total", "grand total", "sum", "mean", "average", "avg")
# These words, in a first row, name columns. They are compared in lower case.
_COLUMN_WORDS = frozenset(
    """
    id idx index key line row number seg segment sent sentence text doc docid document domain genre label tag
    tags lang language source src original target tgt trg translation reference ref refa refb hypothesis hyp
    mt output prediction system sys model score name phrase comment note notes
    ar cs de en es fi fr hi it ja ko nl pl pt ru sv tr uk zh ces deu eng fra jpn rus spa zho
    arabic chinese czech dutch english french german hindi italian japanese korean portuguese russian spanish
    """.split()  # noqa: SIM905
)

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))


@dataclass(frozen=True)
class Dialect:
    """The way in which a table's lines divide into cells."""

    delimiter: str
    quoted: bool  # whether quotes enclose cells, as spreadsheets write them, or are text

    def rows(self, lines: Iterable[str], path: StrPath) -> Iterator[tuple[int, Cells]]:
        """Yield (line, cells) for every row. A quoted cell may span lines."""
        if self.quoted:
            return self._quoted_rows(lines, path)
        if self.delimiter == BARS:
            return enumerate(map(_split_at_bars, lines), 1)
        if self.delimiter == SPACES:
            return enumerate(map(str.split, lines), 1)
        return enumerate((line.split(self.delimiter) for line in lines), 1)

    def _quoted_rows(self, lines: Iterable[str], path: StrPath) -> Iterator[tuple[int, Cells]]:
        ended = (line + "\n" for line in lines)
        reader = csv.reader(ended, delimiter=self.delimiter, strict=True, skipinitialspace=True)
        line = 1
        try:
            for cells in reader:
                yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            message = f'this row cannot be read ({error}). Close each quoted cell, and write "" for a quote.'
            raise InputError(message, path, line) from None

    def sample(self, lines: Sequence[str]) -> list[Cells]:
        """Return the rows of a file's first lines, up to any that cannot be read."""
        rows = []
        with contextlib.suppress(InputError):
            for _, cells in self.rows(lines, ""):
                rows.append(cells)
        return rows


def _split_at_bars(line: str) -> Cells:
    return [cell.strip(" \t") for cell in _BARS.split(line)]


def column_key(name: str) -> str:
    """Return a column's name without its case and spacing, so that "Word 1" and word_1 are both word1."""
    return re.sub(r"[\s_#-]+", "", name.casefold()) or name.strip()


def count_filled(cells: Cells) -> int:
    return sum(1 for cell in cells if cell.strip())


def usual_width(rows: Iterable[Cells]) -> int:
    """Return the commonest number of cells in the rows that are not empty; of equals, the greatest."""
    widths = collections.Counter(len(cells) for cells in rows if count_filled(cells))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _column(rows: Iterable[Cells], index: int) -> list[str]:
    return [cells[index].strip() for cells in rows if index < len(cells)]


def _holds_numbers(column: Iterable[str]) -> bool:
    values = [cell for cell in column if not is_missing(cell)]
    return bool(values) and all(map(is_number, values))


def _is_column_word(cell: str) -> bool:
    return all(word in _COLUMN_WORDS for word in re.split(r"[ _.-]+", cell.lower()))


def _is_header(cells: Cells, below: Sequence[Cells]) -> bool:
    """Tell whether a row is beyond doubt a header: it has labels, above numbers or in the usual words."""
    labels = {index: cell.strip() for index, cell in enumerate(cells) if cell.strip()}
    if not labels or len(cells) < usual_width(below):
        return False
    for index, label in labels.items():
        if not _LABEL.fullmatch(label) or is_number(label) or is_missing(label):
            return False
        repeats = _column(below, index).count(label)
        if repeats and repeats > below.count(cells):  # files that were joined repeat the whole header
            return False
    others = [row for row in below if row != cells]
    if any(_holds_numbers(_column(others, index)) for index in labels):
        return True
    usual = sum(map(_is_column_word, labels.values()))
    return 2 * usual > len(labels) and len(set(labels.values())) == len(labels)


def find_header(rows: Sequence[Cells], wanted: str | None = None) -> int | None:
    """Return the index of the header among a table's first rows, or None. Only titles may stand above it.

    A row that has the `wanted` name is the header, since the user says so.
    """
    top = rows[:TOP_ROWS]
    fullest = max(map(count_filled, rows), default=0)
    for index, cells in enumerate(top):
        if count_filled(cells) < min(2, fullest):
            continue  # a title
        if wanted and column_key(wanted) in map(column_key, cells):
            return index
        is_short = count_filled(cells) < fullest - 1  # such as "Exported on", and a date
        if not is_short and _is_header(cells, rows[index + 1 :]):
            return index
        if not is_short and fullest > 1:  # the data have begun
            break
        if fullest == 1 and not wanted:  # with one column, a title cannot be told from the data
            break
    return None


def has_units(rows: Sequence[Cells]) -> bool:
    """Tell whether the first row below a header gives only the units of columns of numbers."""
    if not rows or not 0 < count_filled(rows[0]) < len(rows[0]):
        return False
    units = {index: cell.strip() for index, cell in enumerate(rows[0]) if cell.strip()}
    return all(
        _UNIT.fullmatch(unit) and _holds_numbers(_column(rows[1:], index)) for index, unit in units.items()
    )


def _summary_label(cells: Cells) -> str | None:
    """Return the label of a row such as a spreadsheet's total, which has only numbers after it."""
    label = cells[0].strip(" :").lower() if cells else ""
    return label if label in _SUMMARY_LABELS and _holds_numbers(cells[1:]) else None


def without_summaries(rows: Iterable[tuple[int, Cells]]) -> Iterator[tuple[int, Cells]]:
    """Leave out the totals and means at a table's end. A label that several rows have is a system's name."""
    held: list[tuple[int, Cells]] = []  # rows that are left out unless an ordinary one follows
    seen = set()
    for line, cells in rows:
        label = _summary_label(cells)
        if (label is not None and label not in seen) or (held and not count_filled(cells)):
            seen.add(label)
            held.append((line, cells))
            continue
        yield from held
        held.clear()
        yield line, cells


def _body(rows: Sequence[Cells]) -> list[Cells]:
    """Return the rows from the header on, less the empty ones."""
    start = find_header(rows) or 0
    return [cells for cells in rows[start:] if count_filled(cells)]


def _tab_dialect(lines: Sequence[str]) -> Dialect:
    """Tell a spreadsheet's TSV, in which quotes enclose cells, from a corpus, in which they are text."""
    raw = Dialect(TAB, quoted=False)
    text = "\n".join(lines)
    # A whole cell in quotes, in which "" is a quote.
    enclosed = re.compile(r'(?<![^\t\n])"((?:[^"]|"")*+)"(?![^\t\n])')
    cells = enclosed.findall(text)
    outside = enclosed.sub("", text)
    if not cells or '"' in outside:
        return raw
    if any(TAB in cell and "\n" in cell for cell in cells):
        return raw  # a quotation that runs over several sentences
    # A spreadsheet quotes either just the cells that need it, or every cell that is not a number.
    quotes_only_where_needed = all(re.search(r'[",;\t\n]', cell) for cell in cells)
    first_tab = max(outside.find(TAB), 0)
    start_of_its_line = outside.rfind("\n", 0, first_tab) + 1  # the lines above are titles
    bare_cells = re.split(r"[\t\n]", outside[start_of_its_line:])
    quotes_all_text = all(is_number(cell) or is_missing(cell) for cell in bare_cells)
    return Dialect(TAB, quoted=quotes_only_where_needed or quotes_all_text)


def _mostly_divided(rows: Sequence[Cells]) -> bool:
    """Tell whether most rows have several cells, where prose has a tab or bars only here and there."""
    body = _body(rows)
    if sum(count_filled(cells) > 1 for cells in body) < 2:
        return False
    return sum(len(cells) > 1 for cells in body) > _MOST_ROWS * len(body)


def _is_named_csv(path: StrPath) -> bool:
    return content_suffix(path) == ".csv"


def _is_csv(dialect: Dialect, file: TextFile) -> bool:
    """Tell a CSV file from prose, whose commas vary in number and have a space after them."""
    lines = file.head_lines
    if not any(dialect.delimiter in line for line in lines) or all(map(is_number, filter(None, lines))):
        return False
    rows = dialect.sample(lines)
    body = _body(rows)
    width = usual_width(body)
    regular = sum(len(cells) == width for cells in body)
    if width < 2 or not _mostly_divided(rows) or regular <= _MOST_ROWS * len(body):
        return False
    if _is_named_csv(file.path):
        return True
    header = find_header(rows)
    has_numbers = any(_holds_numbers(_column(body[1:], index)) for index in range(width))
    if header is not None and (has_numbers or all(_is_column_word(cell.strip()) for cell in body[0])):
        return True
    # Otherwise the separators themselves must look unlike punctuation.
    unquoted = re.sub(r'"[^"]*"', '""', "\n".join(lines[header or 0 :]))
    if dialect.delimiter + " " in unquoted or (header is None and regular < len(body)):
        return False
    if dialect.delimiter not in _PROSE_MARKS.sub("", unquoted):
        return False
    return header is not None or has_numbers or len(body) >= _ROWS_BEYOND_CHANCE


def find_dialect(file: TextFile) -> Dialect | None:
    """Return the file's dialect if it is plainly a delimited table."""
    if _CONLLU.match(file.head) and b"\t_" in file.head:
        return None  # its rows are words, and it has a reader of its own
    lines = file.head_lines
    bars = Dialect(BARS, quoted=False)
    if BARS.encode() in file.head and _mostly_divided(bars.sample(lines)):
        return bars
    if b"\t" in file.head:
        tabs = _tab_dialect(lines)
        if _mostly_divided(tabs.sample(lines)):
            return tabs
    if content_suffix(file.path) == ".docs" and all(len(line.split()) in (0, 2) for line in lines):
        return Dialect(SPACES, quoted=False)  # mt-metrics-eval allows any white space in these
    for delimiter in ";,":  # semicolons come first, as their cells may have decimal commas
        dialect = Dialect(delimiter, quoted=True)
        if _is_csv(dialect, file):
            return dialect
    if _is_named_csv(file.path) and b'"' in file.head:  # a lone column has quotes, but no separator
        one_column = Dialect(",", quoted=True)
        if all(len(cells) < 2 for cells in one_column.sample(lines)) and _tab_dialect(lines).quoted:
            return one_column
    return None


def declared_dialect(file: TextFile) -> Dialect:
    """Return the dialect of a file that the user calls a table, though it is not plainly one."""
    lines = file.head_lines
    tabs = _tab_dialect(lines)
    for dialect in (Dialect(BARS, quoted=False), tabs, Dialect(";", quoted=True), Dialect(",", quoted=True)):
        widths = {len(cells) for cells in _body(dialect.sample(lines))}
        if len(widths) == 1 and widths != {1}:
            return dialect
    return tabs
