"""Writing each sentence's score, in the form that `compare --scores` reads."""

from __future__ import annotations

from mtfeat.saved import file_names, new_folder, write_manifest
from mtfeat.significance.results import Comparison
from mtfeat.textio import StrPath, write_lines

SENTENCE_SCORES = "folder of sentence scores"


def write_sentence_scores(output: StrPath, comparison: Comparison) -> None:
    """A file SYSTEM.RUN.METRIC for each, with runs counted from 1."""
    stems = file_names(system.name for system in comparison.systems)
    with new_folder(output, SENTENCE_SCORES) as folder:
        for system in comparison.systems:
            for metric in comparison.metrics:
                for run, scores in enumerate(metric.sentence_scores(system.counts[metric.name]), 1):
                    lines = (f"{score:.10g}" for score in scores.tolist())
                    write_lines(folder / f"{stems[system.name]}.{run}.{metric.name}", lines)
        write_manifest(
            folder, SENTENCE_SCORES, 1, {"signatures": {m.name: m.signature for m in comparison.metrics}}
        )
