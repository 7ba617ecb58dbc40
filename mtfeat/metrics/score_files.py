"""The one reader of files of sentence scores: plain numbers, a known tool's output, or a table."""

from __future__ import annotations

import math
import os
import re
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from mtfeat.errors import InputError, unknown_name
from mtfeat.metrics.score_tools import (
    TOOLS,
    UNKNOWN_METRIC,
    ScoreMetric,
    ScoreTool,
    metric_called,
    metric_of_signature,
)
from mtfeat.text.json_records import GROUP_COLUMN
from mtfeat.text.numbers import is_missing, is_number, parse_numbers
from mtfeat.text.tables import Table, find_table
from mtfeat.text.text_file import TextFile
from mtfeat.textio import StrPath, content_suffix, unquote

_SYSTEM_COLUMNS = ("system", "sys", "system_id", "system_name", "sysname", "sysid")
_SEGMENT_COLUMNS = (
    *("seg_id", "segment_id", "segid", "segment", "seg", "sentence_id", "sent_id"),
    *("line_id", "line", "line0", "id"),
)
_DOCUMENT_COLUMNS = ("doc", "document", "doc_id", "docid", "document_id")
_RATER_COLUMNS = ("rater", "annotator", "rater_id", "annotator_id")
_HEADING = re.compile(r"[^\W\d][\w +-]{0,40}")


class Segment(NamedTuple):
    """A sentence, as a table names it."""

    document: str  # empty if the table has no documents
    name: str


class _Row(NamedTuple):
    line: int
    system: str
    segment: Segment | None
    score: float
    rater: str = ""


@dataclass(frozen=True)
class ScoreFile:
    """A file's scores, with nan for a sentence that has none."""

    path: StrPath
    systems: Mapping[str, list[float]]  # the name is empty if the file gives none
    metric: ScoreMetric = UNKNOWN_METRIC
    segments: Sequence[Segment] = ()  # empty unless the file names its sentences
    documents: Sequence[str] = ()  # each sentence's, if the file names them
    final_blank_lines: int = 0  # left out of the scores, since they may or may not be sentences

    def scores(self, system: str | None = None) -> list[float]:
        """Return the scores of the file's only system, whatever its name, or else of the one named."""
        if len(self.systems) == 1:
            return next(iter(self.systems.values()))
        if system is None:
            message = f"holds the scores of several systems: {', '.join(self.systems)}. Give those of one."
            raise InputError(message, self.path)
        if system not in self.systems:
            cure = "Write NAME=FILE with one of those, or FILE alone for them all."
            raise InputError(f"{unknown_name('system', system, self.systems)} {cure}", self.path)
        return self.systems[system]

    def higher_is_better(self, declared: bool | None = None) -> bool | None:
        """Return the direction that the user declares, or else the metric's, or None if neither says."""
        known = self.metric.higher_is_better
        if declared is None:
            return known
        if self.metric.is_certain and declared != known:
            better, option = ("higher", "--lower-is-better") if known else ("lower", "--higher-is-better")
            message = f"holds {self.metric.name}, for which {better} is better. Leave out {option}."
            raise InputError(message, self.path)
        return declared


def read_score_file(name: StrPath, *, in_file_order: bool = False) -> ScoreFile:
    """Read a file of scores, which may be named as FILE::COLUMN.

    With `in_file_order`, a table's systems and segments are ignored, as n-best lists repeat each segment.
    """
    file = TextFile(name)
    tool = next((tool for tool in TOOLS if _has_lines_of(file, tool)), None)
    if tool is not None:
        scores = _read_tool_lines(file, tool)
    else:
        table = find_table(file)
        scores = _read_plain_lines(file) if table is None else _read_table(table, name, in_file_order)
    if scores.metric == UNKNOWN_METRIC:  # our own files are called SYSTEM.RUN.METRIC
        scores = replace(scores, metric=metric_called(content_suffix(file.path).removeprefix(".")))
    if not any(math.isfinite(score) for system in scores.systems.values() for score in system):
        raise InputError("has no scores. Give a number for each sentence, one a line.", name)
    return scores


def _is_heading(cell: str) -> bool:
    is_score = is_missing(cell) or cell.lower() in ("inf", "infinity")
    return not is_score and bool(_HEADING.fullmatch(cell))


def _read_plain_lines(file: TextFile) -> ScoreFile:
    cells = [(line, unquote(text).strip()) for line, text in enumerate(file.lines(), 1)]
    metric = UNKNOWN_METRIC
    if len(cells) > 1 and _is_heading(cells[0][1]):
        _, heading = cells.pop(0)
        metric = metric_called(heading)
    blank_lines = 0
    while cells and not cells[-1][1]:
        cells.pop()
        blank_lines += 1
    return ScoreFile(file.name, {"": parse_numbers(cells, file.path)}, metric, final_blank_lines=blank_lines)


def _has_lines_of(file: TextFile, tool: ScoreTool) -> bool:
    if tool.line is None or file.column is not None or not any(map(tool.line.fullmatch, file.head_lines)):
        return False
    if tool.header is not None and file.head_lines[0].split() != tool.header.split():
        return False
    return tool.file_name is None or bool(tool.file_name.fullmatch(Path(file.path).name))


def _matching_lines(file: TextFile, tool: ScoreTool) -> dict[int, dict[str, str]]:
    """Return the groups of each line that holds a score, by the line's number."""
    assert tool.line is not None
    matches = {}
    for line, text in enumerate(file.lines(), 1):
        match = tool.line.fullmatch(text)
        is_header = tool.header is not None and text.split() == tool.header.split()
        if match:
            matches[line] = match.groupdict()
        elif text.strip() and not is_header and not tool.has_other_lines:
            raise InputError(f"this is not a line of {tool.name}. Remove or correct it.", file.path, line)
    return matches


def _metric_of_lines(
    file: TextFile, tool: ScoreTool, matches: Mapping[int, Mapping[str, str]]
) -> ScoreMetric:
    named = tool.file_name.fullmatch(Path(file.path).name) if tool.file_name else None
    if named:
        return replace(tool.metric, name=named["metric"])
    signatures = {groups["signature"] for groups in matches.values() if "signature" in groups}
    metrics = set(map(metric_of_signature, signatures))
    if len(metrics) > 1:
        names = ", ".join(sorted(map(str, metrics)))
        raise InputError(f"holds several metrics: {names}. Give each a file of its own.", file.path)
    return metrics.pop() if metrics else tool.metric


def _read_tool_lines(file: TextFile, tool: ScoreTool) -> ScoreFile:
    matches = _matching_lines(file, tool)
    scores = parse_numbers(((line, groups["score"]) for line, groups in matches.items()), file.path)
    rows = []
    seen: dict[str, int] = {}  # how many scores each system has so far
    for (line, groups), score in zip(matches.items(), scores, strict=True):
        system = groups.get("system", "")
        position = seen.get(system, 0)
        seen[system] = position + 1
        segment = Segment("", groups["segment"]) if "segment" in groups else None
        if tool.numbers_all_segments:
            if int(groups["segment"]) != position:
                cure = f"Give one whole output of {tool.name}."
                raise InputError(
                    f"has segment {groups['segment']} in place of {position}. {cure}", file.path, line
                )
            segment = None
        rows.append(_Row(line, system, segment, score))
    return _from_rows(file.name, rows, _metric_of_lines(file, tool, matches))


def _tool_of_records(table: Table) -> ScoreTool | None:
    if not table.form.startswith("JSON"):
        return None
    return next((tool for tool in TOOLS if tool.keys and set(tool.keys) <= set(table.names)), None)


def _holds_numbers(table: Table, column: int) -> bool:
    cells = [str(row.cells[column]) for row in table.rows if row.cells[column] is not None]
    return any(map(is_number, cells)) and all(is_number(cell) or is_missing(cell) for cell in cells)


def _numbers_each_system(table: Table, column: int) -> bool:
    """Tell whether a column runs through the same whole numbers once for each name in the first column."""
    by_system: dict[str, list[str]] = {}
    for system, cell in zip(table.texts(0), table.texts(column), strict=True):
        by_system.setdefault(system, []).append(cell)
    first, *others = map(sorted, by_system.values())
    is_numbering = len(set(first)) == len(first) > 1 and all(map(str.isdecimal, first))
    return is_numbering and all(other == first for other in others)


def _key_columns(table: Table) -> tuple[int | None, int | None]:
    """Return the columns of the system and of the segment, where the table has them."""
    if table.names:
        system = table.find(*_SYSTEM_COLUMNS)
        if system is None and table.form == "JSON":
            system = table.find(GROUP_COLUMN)
        return system, table.find(*_SEGMENT_COLUMNS)
    if table.width == 3 and table.rows and not _holds_numbers(table, 0):
        numberings = [column for column in (1, 2) if _numbers_each_system(table, column)]
        if len(numberings) == 1:
            return 0, numberings[0]
    return None, None


def _score_column(table: Table, tool: ScoreTool | None, keys: Sequence[int | None]) -> int:
    """Return the chosen column, or the tool's, or the one called score, or the only one of numbers."""
    if table.column is None:
        named = table.find(tool.keys[0] if tool else "score")
        if named is not None:
            return named
        numeric = [each for each in range(table.width) if each not in keys and _holds_numbers(table, each)]
        if len(numeric) == 1 and (table.names or keys[0] is not None):
            return numeric[0]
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


def _read_table(table: Table, name: StrPath, in_file_order: bool) -> ScoreFile:
    tool = _tool_of_records(table)
    system, segment = _key_columns(table)
    document = table.find(*_DOCUMENT_COLUMNS)
    rater = table.find(*_RATER_COLUMNS)
    column = _score_column(table, tool, (system, segment, document, rater))
    if in_file_order:
        return ScoreFile(name, {"": table.numbers(column)}, _metric_of_column(table, tool, column))

    def texts(key: int | None) -> list[str]:
        return [""] * len(table.rows) if key is None else table.texts(key)

    documents = texts(document)
    segments = list(map(Segment, documents, texts(segment)))
    lines = [row.line for row in table.rows]
    rows = list(map(_Row, lines, texts(system), segments, table.numbers(column), texts(rater)))
    metric = _metric_of_column(table, tool, column)
    if segment is not None:
        return _from_rows(name, rows, metric)
    in_order = _from_rows(name, [row._replace(segment=None) for row in rows], metric)
    if document is None:
        return in_order
    first_system = [row.segment.document for row in rows if row.segment and row.system == rows[0].system]
    return replace(in_order, documents=first_system)


def _in_order(segments: Sequence[Segment]) -> list[Segment]:
    """Put numbered segments in order. Where each document is numbered afresh, the documents keep theirs."""
    if not all(segment.name.isdecimal() for segment in segments):
        return list(segments)
    ordered = sorted(segments, key=lambda segment: int(segment.name))
    if len({segment.name for segment in segments}) < len(segments):
        documents = dict.fromkeys(segment.document for segment in segments)
        positions = {document: position for position, document in enumerate(documents)}
        ordered.sort(key=lambda segment: positions[segment.document])
    return ordered


def _from_rows(path: StrPath, rows: Sequence[_Row], metric: ScoreMetric) -> ScoreFile:
    """Gather each system's scores, by their segments or, where the rows name none, in the rows' order."""
    if all(row.segment is None for row in rows):
        systems: dict[str, list[float]] = {}
        for row in rows:
            systems.setdefault(row.system, []).append(row.score)
        _require_equal_counts(systems, path)
        return ScoreFile(path, systems, metric)
    ratings: dict[tuple[str, Segment | None], list[float]] = {}
    for row in rows:
        if (row.system, row.segment) in ratings and not row.rater:
            cure = "Give a row for each system and segment, or a column 'rater' to average their ratings."
            raise InputError(f"this segment has a score already. {cure}", path, row.line)
        ratings.setdefault((row.system, row.segment), []).append(row.score)
    segments = _in_order(list(dict.fromkeys(row.segment for row in rows if row.segment)))
    systems = {}
    for system in dict.fromkeys(row.system for row in rows):
        systems[system] = [_mean(ratings.get((system, segment), ())) for segment in segments]
    documents = [segment.document for segment in segments]
    return ScoreFile(path, systems, metric, segments, documents if all(documents) else ())


def _mean(ratings: Sequence[float]) -> float:
    given = [rating for rating in ratings if not math.isnan(rating)]
    return statistics.fmean(given) if given else math.nan


def _require_equal_counts(systems: Mapping[str, Sequence[float]], path: StrPath) -> None:
    names = list(systems)
    for name in names[1:]:
        if len(systems[name]) != len(systems[names[0]]):
            raise InputError(
                f"has {len(systems[name])} scores of {name}, but {len(systems[names[0]])} of {names[0]}. "
                "Give every system a row for each sentence, or add a column 'segment'.",
                os.fspath(path),
            )
