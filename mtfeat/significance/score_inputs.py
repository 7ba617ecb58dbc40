"""Reading the inputs of `compare --scores`: every system's sentence scores, lined up by sentence.

All files must hold the same metric, and agree on whether higher is better.
"""

from __future__ import annotations

import itertools
import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from mtfeat.errors import InputError
from mtfeat.metrics.parsed_scores import ScoreFile, Segment
from mtfeat.metrics.score_files import read_score_file
from mtfeat.metrics.score_tables import read_label_column
from mtfeat.significance.inputs import Text, is_path, require_in_step
from mtfeat.text.sentence_file import SentenceFile
from mtfeat.textio import StrPath, is_stream, split_column

Scores: TypeAlias = StrPath | Sequence[float | None]  # a file, or its scores


@dataclass(frozen=True)
class ParallelScores:
    """Scores with sentence i in row i of each run.

    They are kept as text, with "nan" for none, so that what serves translations serves them too.
    """

    systems: dict[str, list[SentenceFile]]
    documents: Sequence[str]  # empty unless a file names them
    metric: str | None
    higher_is_better: bool | None  # None if neither a file nor the user says
    segments: Sequence[Segment]  # empty unless a file names them

    def labels(self, given: Text | None) -> Text | None:
        """Read documents or groups that are a column of a table of the scores. Return others as they are."""
        if not isinstance(given, str | os.PathLike) or is_stream(given):
            return given
        score_files = {_real_path(run.path) for runs in self.systems.values() for run in runs}
        if _real_path(given) not in score_files:
            return given
        return read_label_column(given, self.segments) or given


def _real_path(name: StrPath) -> str:
    return os.path.realpath(split_column(name).file)


def _from_list(scores: Any, name: str) -> ScoreFile:
    try:
        values = np.array(list(scores), float)
    except (TypeError, ValueError):
        values = np.array([])
    if values.ndim != 1 or np.isnan(values).all() or np.isinf(values).any():
        raise InputError("these are not scores. Give a finite number for each sentence, or None.", name)
    return ScoreFile(name, {"": values.tolist()})


def _listed_runs(runs: Any, system: str) -> list[Any]:
    if is_path(runs):
        return [runs]
    runs = list(runs)
    if not runs:
        raise InputError(f"there is no file for the system '{system}'. Give at least one.")
    is_one_run = not is_path(runs[0]) and np.ndim(runs[0]) == 0
    return [runs] if is_one_run else runs


def _read_runs(systems: Mapping[str, Scores | Sequence[Scores]]) -> dict[str, list[ScoreFile]]:
    """Read each system's files. A system that is named after a table of several stands for them all."""
    by_path: dict[str, ScoreFile] = {}  # each is read once, since it may be a pipe
    found: dict[str, list[ScoreFile]] = {}
    for system, runs in systems.items():
        files = []
        for number, run in enumerate(_listed_runs(runs, system), 1):
            if not is_path(run):
                files.append(_from_list(run, f"<{system}, run {number}>"))
                continue
            path = os.fspath(run)
            if path not in by_path:
                by_path[path] = read_score_file(path)
            files.append(by_path[path])
        stands_for_all = system == files[0].path and len(files[0].systems) > 1
        names = files[0].systems if stands_for_all else [system]
        for name in names:
            if name in found:
                cure = "Rename one or, if they are runs, join the files with commas."
                raise InputError(f"two systems are named '{name}'. {cure}", files[0].path)
            found[name] = files
    return found


def _require_one_metric(files: Sequence[ScoreFile]) -> None:
    for first, second in itertools.combinations(files, 2):
        if first.metric.differs_from(second.metric):
            raise InputError(
                f"holds {second.metric}, but {os.fspath(first.path)} holds {first.metric}. "
                "Score every system with the same metric.",
                second.path,
            )


def _matched_by_segment(file: ScoreFile, system: str, fullest: ScoreFile) -> list[float]:
    """Return a system's scores in the order of the file that names most segments."""
    scores = dict(zip(file.segments, file.scores(system), strict=True))
    unknown = scores.keys() - set(fullest.segments)
    if unknown:
        raise InputError(
            f"has segment {min(unknown).name}, which {os.fspath(fullest.path)} lacks. Number the sentences "
            "alike, and give a sentence without a score a row with NA.",
            file.path,
        )
    return [scores.get(segment, math.nan) for segment in fullest.segments]


def gather_scores(
    systems: Mapping[str, Scores | Sequence[Scores]],
    higher_is_better: bool | None,
    first: SentenceFile | None,
) -> ParallelScores:
    """Read every system's scores, in step with each other and with the reference `first`, if there is one."""
    runs = _read_runs(systems)
    if not runs:
        raise InputError("there is no system to score. Give at least one.")
    by_path = {file.path: file for file in itertools.chain.from_iterable(runs.values())}
    files = list(by_path.values())
    _require_one_metric(files)
    directions = [file.higher_is_better(higher_is_better) for file in files]
    fullest = max(files, key=lambda file: len(file.segments))
    sentences = max(len(scores) for file in files for scores in file.systems.values())
    if first is not None:
        sentences = len(first.lines)
    in_step: dict[str, list[SentenceFile]] = {system: [] for system in runs}
    for system, own_files in runs.items():
        for file in own_files:
            scores = _matched_by_segment(file, system, fullest) if file.segments else file.scores(system)
            lacking = sentences - len(scores)
            if 0 < lacking <= file.final_blank_lines:  # those lines were sentences without a score
                scores = scores + [math.nan] * lacking
            run = SentenceFile(file.path, {"": list(map(repr, scores))})
            first = first or run
            in_step[system].append(require_in_step(run, first))
    documents = fullest.documents or next((file.documents for file in files if not file.segments), ())
    metric = next((file.metric.name for file in files if file.metric.name), None)
    direction = next((each for each in directions if each is not None), None)
    return ParallelScores(in_step, documents, metric, direction, fullest.segments)
