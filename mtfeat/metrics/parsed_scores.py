"""Gathering the rows of a file of scores into a `ScoreFile`, which has each system's in sentence order."""

from __future__ import annotations

import math
import os
import re
import statistics
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mtfeat.errors import InputError, unknown_name
from mtfeat.metrics.score_tools import (
    UNKNOWN_METRIC,
    ScoreMetric,
)
from mtfeat.textio import StrPath


class Segment(NamedTuple):
    """A sentence, as a table names it."""

    document: str  # empty if the table has no documents
    name: str


class ScoreRow(NamedTuple):
    """One score, with the line of the file that gives it."""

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


def _in_order(segments: Sequence[Segment]) -> list[Segment]:
    """Put numbered segments in order. Where each document is numbered afresh, the documents keep theirs."""
    if not all(segment.name.isdecimal() for segment in segments):
        return list(segments)
    ordered = sorted(segments, key=lambda segment: int(segment.name))
    numbers_repeat = len({segment.name for segment in segments}) < len(segments)
    if numbers_repeat:
        documents = dict.fromkeys(segment.document for segment in segments)
        positions = {document: position for position, document in enumerate(documents)}
        ordered.sort(key=lambda segment: positions[segment.document])
    return ordered


def gather_rows(path: StrPath, rows: Sequence[ScoreRow], metric: ScoreMetric) -> ScoreFile:
    """Gather each system's scores, by their segments or, where the rows name none, in the rows' order."""
    rows = [row._replace(system=unicodedata.normalize("NFC", row.system)) for row in rows]
    if all(row.segment is None for row in rows):
        systems: dict[str, list[float]] = {}
        for row in rows:
            systems.setdefault(row.system, []).append(row.score)
        _require_equal_counts(systems, path)
        return ScoreFile(path, systems, metric)
    _require_one_spelling(rows, path)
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


def _require_one_spelling(rows: Sequence[ScoreRow], path: StrPath) -> None:
    """Refuse two names that differ only in case or punctuation and share no segment. They are one system."""
    first_lines: dict[str, int] = {}
    segments: dict[str, set[Segment | None]] = {}
    for row in rows:
        first_lines.setdefault(row.system, row.line)
        segments.setdefault(row.system, set()).add(row.segment)
    spellings: dict[str, str] = {}
    for name, line in first_lines.items():
        letters = re.sub(r"\W", "", unicodedata.normalize("NFKC", name).casefold())
        earlier = spellings.setdefault(letters, name)
        if earlier != name and segments[earlier].isdisjoint(segments[name]):
            message = f"has the system '{name}', but line {first_lines[earlier]} has '{earlier}'."
            raise InputError(f"{message} Spell it one way.", path, line)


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
