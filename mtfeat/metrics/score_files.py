"""Reading files of sentence scores: plain numbers, a known tool's output, or a table."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from mtfeat.errors import InputError
from mtfeat.metrics.parsed_scores import ScoreFile, ScoreRow, Segment, gather_rows
from mtfeat.metrics.score_tables import read_score_table
from mtfeat.metrics.score_tools import (
    TOOLS,
    UNKNOWN_METRIC,
    ScoreMetric,
    ScoreTool,
    metric_called,
    metric_of_signature,
)
from mtfeat.text.numbers import is_missing, parse_numbers
from mtfeat.text.tables import find_table
from mtfeat.text.text_file import TextFile
from mtfeat.textio import StrPath, content_suffix, unquote

_HEADING = re.compile(r"[^\W\d][\w +-]{0,40}")  # such as "COMET" or "chrF++", above a column of numbers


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
        scores = _read_plain_lines(file) if table is None else read_score_table(table, name, in_file_order)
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
    """Tell whether a file is this tool's output, by its lines, its header and its name."""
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
        rows.append(ScoreRow(line, system, segment, score))
    return gather_rows(file.name, rows, _metric_of_lines(file, tool, matches))
