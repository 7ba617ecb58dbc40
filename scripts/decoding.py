"""What the benchmarks of decoding and tuning share: a decoder's input, model and quality."""

from __future__ import annotations

import shutil
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from harness import run_program
from sacrebleu.metrics import BLEU

from mtfeat.config.cdec_ini import CdecConfig
from mtfeat.config.segments import Segment, format_segment
from mtfeat.textio import read_lines, write_lines


class Scored(NamedTuple):
    text: str
    model_score: float


def write_segments(path: Path, segments: Iterable[Segment]) -> Path:
    """Write a decoder's input, with the segments numbered afresh."""
    write_lines(path, (format_segment(replace(each, id=number)) for number, each in enumerate(segments)))
    return path


def binary_language_model(arpa: Path, binary: Path) -> Path:
    """Return a KenLM binary if build_binary is on PATH, so that a peer parses no ARPA file on the clock."""
    if not shutil.which("build_binary"):
        return arpa
    run_program(["build_binary", arpa, binary])
    return binary


def with_language_model(config: CdecConfig, model: Path) -> CdecConfig:
    """Put another file in place of the config's first language model."""
    first = config.language_models[0].path
    functions = [value.replace(str(first), str(model)) for value in config.values("feature_function")]
    return config.with_values("feature_function", functions)


def best_translations(nbest_lines: Iterable[str]) -> list[Scored]:
    """Read what a decoder prints with `-k 1`."""
    rows = (line.split(" ||| ") for line in nbest_lines)
    return [Scored(row[1], float(row[3])) for row in rows]


def tokenized_bleu(translations: Sequence[str], references: Sequence[str]) -> float:
    return float(BLEU(tokenize="none", force=True).corpus_score(translations, [references]).score)


def describe_quality(translations: Sequence[Scored], reference: Path) -> str:
    model_score = statistics.mean(each.model_score for each in translations)
    bleu = tokenized_bleu([each.text for each in translations], read_lines(reference))
    return f"mean model score {model_score:.4f}, BLEU {bleu:.2f}"
