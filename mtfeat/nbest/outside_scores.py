"""The scores that an outside program, such as COMET, gave to each hypothesis of a file of lists."""

from __future__ import annotations

import math
from collections.abc import Mapping

from mtfeat.errors import InputError
from mtfeat.metrics.parsed_scores import ScoreFile
from mtfeat.metrics.score_files import read_score_file
from mtfeat.metrics.score_tools import metric_called
from mtfeat.nbest.lines import ParsedLine
from mtfeat.nbest.nbest_list import TOTAL
from mtfeat.textio import StrPath


def read_outside_scores(files: Mapping[str, StrPath]) -> dict[str, ScoreFile]:
    return {name: read_score_file(file, in_file_order=True) for name, file in files.items()}


def with_outside_scores(hypotheses: list[ParsedLine], files: Mapping[str, ScoreFile]) -> list[ParsedLine]:
    """Add each file's scores as a feature. They are in the order of the hypotheses."""
    for name, file in files.items():
        if name == TOTAL or any(name in hypothesis.features for hypothesis in hypotheses):
            message = f"the lists have a score {name} already. Give these numbers another name."
            raise InputError(message, file.path)
        scores = file.scores()
        if len(scores) != len(hypotheses):
            cure = "Give one for each, in their order."
            raise InputError(f"has {len(scores)} scores for {len(hypotheses)} hypotheses. {cure}", file.path)
        for number, score in enumerate(scores, 1):
            if math.isnan(score):
                raise InputError(f"has no score for hypothesis {number}. Give every one a score.", file.path)
        pairs = zip(hypotheses, scores, strict=True)
        hypotheses = [each._replace(features={**each.features, name: score}) for each, score in pairs]
    return hypotheses


def outside_direction(name: str, file: ScoreFile, declared: bool | None) -> bool:
    """Tell whether higher is better for a file of scores.

    The user's word comes first (`declared`), then that of the tool that wrote the file. Last, `name` may be
    that of a known metric, such as TER or MetricX.
    """
    direction = file.higher_is_better(declared)
    by_name = metric_called(name).higher_is_better
    if by_name and direction is False:
        message = f"higher is better for {name}, and --costs describes what --by names. Leave it out."
        raise InputError(message, file.path)
    if direction is not None:
        return direction
    are_negated = max(file.scores()) <= 0  # as mt-metrics-eval keeps error scores
    is_error_metric = by_name is False
    return are_negated or not is_error_metric
