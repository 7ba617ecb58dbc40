"""Writing each sentence's score, in the form that `compare --scores` reads."""

from __future__ import annotations

from mtfeat.saved import file_names, new_folder, write_manifest
from mtfeat.significance.results import Comparison
from mtfeat.textio import StrPath, write_lines

SENTENCE_SCORES = "folder of sentence scores"  # the folder's kind, in its mtfeat.json


def write_sentence_scores(output: StrPath, comparison: Comparison) -> None:
    """Write a file SYSTEM.RUN.METRIC for each system, run and metric. Runs are counted from 1.

    Sentence BLEU is smoothed as sacrebleu's is. The mean of a file's scores is not the score of the set.
    """
    stems = file_names(system.name for system in comparison.systems)
    with new_folder(output, SENTENCE_SCORES) as folder:
        for system in comparison.systems:
            for metric in comparison.metrics:
                runs = metric.sentence_scores(system.counts[metric.name])
                for run, scores in enumerate(runs.tolist(), 1):
                    path = folder / f"{stems[system.name]}.{run}.{metric.name}"
                    write_lines(path, (f"{score:.10g}" for score in scores))
        signatures = {metric.name: metric.signature for metric in comparison.metrics}
        write_manifest(folder, SENTENCE_SCORES, 1, {"signatures": signatures})
