"""Metrics as per-sentence counts, from sacrebleu, and a formula over their sum."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from sacrebleu.metrics import BLEU, CHRF, TER

from mtfeat import progress
from mtfeat.comparison import formulas
from mtfeat.comparison.formulas import Array, Formula
from mtfeat.comparison.settings import CompareSettings
from mtfeat.errors import InputError, unknown_name
from mtfeat.parallel import map_processes
from mtfeat.textio import open_bytes

_CHUNK = 200  # sentences a task


@dataclass(frozen=True)
class Metric:
    name: str
    label: str
    higher_is_better: bool
    formula: Formula
    signature: str


def _require_local_model(tokenize: str) -> None:
    """Some of sacrebleu's tokenisers would download a model unasked."""
    from sacrebleu.tokenizers import tokenizer_spm

    model = tokenizer_spm.SPM_MODELS.get(tokenize)
    if model and not Path(tokenizer_spm.SACREBLEU_DIR, "models", model["url"].rpartition("/")[2]).exists():
        raise InputError(
            f"the model of the tokeniser '{tokenize}' is not in sacrebleu's cache. "
            f"Download {model['url']} and give it with --spm."
        )


def _sentencepiece_bleu(path: Path, lowercase: bool) -> BLEU:
    from sentencepiece import SentencePieceProcessor

    with open_bytes(path) as stream:
        content = stream.read()
    model = SentencePieceProcessor()
    try:
        model.LoadFromSerializedProto(content)
    except RuntimeError:
        raise InputError("not a SentencePiece model. Give the .model file.", path) from None
    metric = BLEU(lowercase=lowercase, tokenize="none")
    metric.tokenizer = lambda line: " ".join(model.EncodeAsPieces(line))
    metric.tokenizer_signature = f"spm-{hashlib.sha256(content).hexdigest()[:8]}"
    return metric


def _bleu(settings: CompareSettings) -> BLEU:
    if settings.spm is not None:
        return _sentencepiece_bleu(settings.spm, settings.lowercase)
    tokenize = BLEU.TOKENIZER_DEFAULT if settings.tokenize is None else settings.tokenize
    if tokenize not in BLEU.TOKENIZERS:
        raise InputError(unknown_name("tokeniser", tokenize, BLEU.TOKENIZERS))
    _require_local_model(tokenize)
    try:
        return BLEU(lowercase=settings.lowercase, tokenize=tokenize)
    except (ImportError, RuntimeError) as error:  # the Japanese and Korean ones are extras of sacrebleu
        raise InputError(f"the tokeniser '{tokenize}' cannot start. {' '.join(str(error).split())}") from None


class Counter:
    """Counts one metric's statistics. Making one checks the settings."""

    def __init__(self, name: str, settings: CompareSettings, references: int = 1) -> None:
        self._sacrebleu: Any
        if name == "bleu":
            self._sacrebleu, label, formula = _bleu(settings), "BLEU", formulas.bleu
        elif name == "chrf":
            self._sacrebleu, label, formula = CHRF(lowercase=settings.lowercase), "chrF", formulas.chrf
        else:
            self._sacrebleu, label, formula = TER(), "TER", formulas.ter
        self._sacrebleu.num_refs = references
        signature = self._sacrebleu.get_signature()
        if settings.detokenize:
            signature.update("detok", f"moses-{settings.detokenize}")
        if settings.postprocessing:
            signature.update("post", settings.postprocessing)
        self.metric = Metric(name, label, name != "ter", formula, signature.format())

    def _count_sentence(self, outputs: Sequence[str], references: Sequence[str]) -> list[list[float]]:
        # Runs often agree on a sentence, so each wording is counted once.
        metric = self._sacrebleu
        wanted = metric._extract_reference_info([metric._preprocess_segment(text) for text in references])
        counts = {
            text: metric._compute_segment_statistics(metric._preprocess_segment(text), wanted)
            for text in set(outputs)
        }
        return [counts[text] for text in outputs]

    def count(
        self, outputs: Sequence[Sequence[str]], references: Sequence[Sequence[str]], jobs: int | None = 1
    ) -> Array:
        """An array of output x sentence x statistic."""
        rows = list(zip(zip(*outputs, strict=True), zip(*references, strict=True), strict=True))

        def count_chunk(start: int) -> Array:
            return np.array([self._count_sentence(*row) for row in rows[start : start + _CHUNK]], float)

        starts = range(0, len(rows), _CHUNK)
        chunks = []
        with progress.task(f"Scoring {self.metric.label}", len(rows)) as advance:
            for chunk in map_processes(count_chunk, starts, jobs if len(starts) > 2 else 1):
                chunks.append(chunk)
                advance(len(chunk))
        return np.ascontiguousarray(np.concatenate(chunks).swapaxes(0, 1))
