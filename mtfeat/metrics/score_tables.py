"""Reading a table of sentence scores, whose columns are found by their names.

    system  seg_id  doc   rater  score
    old     1       news  r1     71

Only the score is needed. Without a system, the table holds one. Without a segment, each system's rows are in
the order of the sentences. With a rater, a segment's ratings are averaged. Other columns are ignored.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from mtfeat.errors import InputError
from mtfeat.metrics.parsed_scores import ScoreFile, ScoreRow, Segment, gather_rows
from mtfeat.metrics.score_tools import (
    TOOLS,
    ScoreMetric,
    ScoreTool,
    metric_called,
)
from mtfeat.text.json_records import GROUP_COLUMN
from mtfeat.text.numbers import is_missing, is_number
from mtfeat.text.tables import Table, find_table
from mtfeat.text.text_file import TextFile
from mtfeat.textio import StrPath

_SYSTEM_COLUMNS = ("system", "sys", "system_id", "system_name", "sysname", "sysid")
_SEGMENT_COLUMNS = (
    *("seg_id", "segment_id", "segid", "segment", "seg", "sentence_id", "sent_id"),
    *("line_id", "line", "line0", "id"),
)
_DOCUMENT_COLUMNS = ("doc", "document", "doc_id", "docid", "document_id")
_RATER_COLUMNS = ("rater", "annotator", "rater_id", "annotator_id")


def _tool_of_records(table: Table) -> ScoreTool | None:
    """Return the tool, such as comet-score, whose keys a table of JSON records has."""
    if not table.form.startswith("JSON"):
        return None
    return next((tool for tool in TOOLS if tool.keys and set(tool.keys) <= set(table.names)), None)


def _holds_numbers(table: Table, column: int) -> bool:
    cells = [str(row.cells[column]) for row in table.rows if row.cells[column] is not None]
    return any(map(is_number, cells)) and all(is_number(cell) or is_missing(cell) for cell in cells)


def _numbers_each_system(table: Table, system: int, column: int) -> bool:
    """Tell whether a column runs through the same whole numbers once for each system."""
    by_system: dict[str, list[str]] = {}
    for name, row in zip(table.texts(system), table.rows, strict=True):
        by_system.setdefault(name, []).append(str(row.cells[column]).strip())
    first, *others = map(sorted, by_system.values())
    are_distinct = len(set(first)) == len(first)
    is_numbering = len(first) > 1 and are_distinct and all(map(str.isdecimal, first))
    return is_numbering and all(other == first for other in others)


def _numbering_column(table: Table, system: int) -> int | None:
    """Return the column that numbers the sentences, whatever its name, if just one does."""
    numeric = [column for column in range(table.width) if column != system and _holds_numbers(table, column)]
    numberings = [column for column in numeric if _numbers_each_system(table, system, column)]
    if len(numberings) == 1 and len(numeric) > 1:  # another must be left for the scores
        return numberings[0]
    return None


def _key_columns(table: Table) -> tuple[int | None, int | None]:
    """Return the columns of the system and of the segment, where the table has them."""
    if not table.names:  # with no header, only a system's name and two numbers can be understood
        if table.width != 3 or _holds_numbers(table, 0):
            return None, None
        segment = _numbering_column(table, 0)
        return (None, None) if segment is None else (0, segment)
    system = table.find(*_SYSTEM_COLUMNS)
    if system is None and table.form == "JSON":
        system = table.find(GROUP_COLUMN)
    segment = table.find(*_SEGMENT_COLUMNS)
    if segment is None and system is not None and len(set(table.texts(system))) > 1:
        segment = _numbering_column(table, system)
    return system, segment


def _score_column(table: Table, tool: ScoreTool | None, keys: Sequence[int | None]) -> int:
    """Return the chosen column, or the tool's, or the one called score, or the only one of numbers."""
    if table.column is None:
        named = table.find(tool.keys[0] if tool else "score")
        if named is not None:
            return named
        numeric = [each for each in range(table.width) if each not in keys and _holds_numbers(table, each)]
        if len(numeric) == 1 and (table.names or keys[0] is not None):
            return numeric[0]
        metrics = [column for column, name in enumerate(table.names) if metric_called(name).name]
        if len(metrics) == 1 and not numeric:  # reading it will name the cell that is no number
            return metrics[0]
        if table.width > 1:
            raise table.refusal("this is a table, and it does not say which column holds the scores")
    return table.chosen_column()


def _metric_of_column(table: Table, tool: ScoreTool | None, column: int) -> ScoreMetric:
    name = table.names[column] if table.names else ""
    if tool is not None and name == tool.keys[0]:
        return tool.metric
    metric_column = table.find("metric")
    if metric_column is None:
        return metric_called(name)
    names = list(dict.fromkeys(table.texts(metric_column)))
    if len(names) > 1:
        raise InputError(
            f"holds several metrics: {', '.join(names)}. Give each a file of its own.", table.path
        )
    return metric_called(names[0] if names else name)


def _cells(table: Table, column: int | None) -> list[str]:
    return [""] * len(table.rows) if column is None else table.texts(column)


def _first_systems_cells(table: Table, system: int | None, column: int) -> list[str]:
    systems = _cells(table, system)
    return [cell for name, cell in zip(systems, table.texts(column), strict=True) if name == systems[0]]


def _segments(table: Table, segment: int | None) -> list[Segment]:
    documents = _cells(table, table.find(*_DOCUMENT_COLUMNS))
    return list(map(Segment, documents, _cells(table, segment)))


def read_label_column(name: StrPath, segments: Sequence[Segment]) -> list[str] | None:
    """Read TABLE::COLUMN of a table of scores as one label for each sentence, such as its domain.

    `segments` gives the sentences' order, if the table names them. A file that is no table gives None.
    """
    table = find_table(TextFile(name))
    if table is None:
        return None
    column = table.chosen_column()
    system, segment = _key_columns(table)
    if segment is None:
        return _first_systems_cells(table, system, column)
    labels: dict[Segment, str] = {}
    for row, each, label in zip(table.rows, _segments(table, segment), table.texts(column), strict=True):
        if labels.setdefault(each, label) != label:
            raise InputError(
                f"segment {each.name} has '{label}' here, and '{labels[each]}' above. "
                "Choose a column that is the same for every system.",
                table.path,
                row.line,
            )
    return [labels.get(each, "") for each in segments]


def read_score_table(table: Table, name: StrPath, in_file_order: bool) -> ScoreFile:
    """Read a table whose columns may name each score's system, segment, document and rater."""
    tool = _tool_of_records(table)
    system, segment = _key_columns(table)
    document = table.find(*_DOCUMENT_COLUMNS)
    rater = table.find(*_RATER_COLUMNS)
    column = _score_column(table, tool, (system, segment, document, rater))
    metric = _metric_of_column(table, tool, column)
    if in_file_order:
        return ScoreFile(name, {"": table.numbers(column)}, metric)
    lines = [row.line for row in table.rows]
    segments = [None] * len(lines) if segment is None else _segments(table, segment)
    systems = _cells(table, system)
    rows = map(ScoreRow, lines, systems, segments, table.numbers(column), _cells(table, rater))
    scores = gather_rows(name, list(rows), metric)
    if segment is None and document is not None:
        return replace(scores, documents=_first_systems_cells(table, system, document))
    return scores
