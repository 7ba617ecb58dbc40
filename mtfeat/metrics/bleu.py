"""BLEU. Its counts and scores equal sacrebleu's, and are many times quicker to get."""

from __future__ import annotations

import hashlib
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mtfeat import _metrics
from mtfeat.errors import InputError, unknown_name
from mtfeat.metrics.base import Array, Metric, ratio
from mtfeat.metrics.spacing import needed_tokenizer
from mtfeat.textio import open_bytes

logger = logging.getLogger(__name__)

# A row holds the hypothesis length, the reference length, four match counts and four totals.
Counts: TypeAlias = NDArray[np.int32]
LENGTH, REFERENCE_LENGTH, MATCHES, TOTALS = 0, 1, slice(2, 6), slice(6, 10)


def length_ratio(counts: Array) -> Array:
    return ratio(counts[..., LENGTH], counts[..., REFERENCE_LENGTH])


def sentence_bleu(counts: Array) -> Array:
    """BLEU over only the orders that a short sentence has."""
    matches, totals = counts[..., MATCHES], counts[..., TOTALS]
    missing, orders = matches <= 0, totals > 0
    if missing.any():  # each further order without a match counts half as much as the last
        matches = np.where(missing, 0.5 ** np.cumsum(missing, axis=-1), matches)
    logs = np.log(matches / np.where(orders, totals, 1))
    mean = ratio((logs * orders).sum(axis=-1), orders.sum(axis=-1))
    brevity = np.minimum(1 - ratio(counts[..., REFERENCE_LENGTH], counts[..., LENGTH]), 0)
    return np.where(missing[..., 0], 0.0, 100 * np.exp(mean + brevity))


def bleu(counts: Array) -> Array:
    """From 0 to 100, given counts summed over the sentences."""
    return np.where(counts[..., TOTALS][..., -1] > 0, sentence_bleu(counts), 0.0)


def corpus_bleu(sums: ArrayLike) -> float:
    """`bleu`, for one row."""
    return float(bleu(np.asarray(sums, dtype=float)))


def _scorer(tokenize: str, lowercase: bool) -> Any:
    from sacrebleu.metrics import BLEU
    from sacrebleu.tokenizers import tokenizer_spm

    if tokenize not in BLEU.TOKENIZERS:
        raise InputError(unknown_name("tokeniser", tokenize, BLEU.TOKENIZERS))
    model = tokenizer_spm.SPM_MODELS.get(tokenize)  # which sacrebleu would download unasked
    if model and not Path(tokenizer_spm.SACREBLEU_DIR, "models", model["url"].rpartition("/")[2]).exists():
        raise InputError(
            f"the model of the tokeniser '{tokenize}' is not in sacrebleu's cache. "
            f"Download {model['url']} and give it with --spm."
        )
    try:
        return BLEU(lowercase=lowercase, tokenize=tokenize)
    except (ImportError, RuntimeError) as error:  # the Japanese and Korean ones are extras of sacrebleu
        raise InputError(f"the tokeniser '{tokenize}' cannot start. {' '.join(str(error).split())}") from None


class Bleu(Metric):
    """`tokenize` is one of sacrebleu's tokenisers; `spm`, a SentencePiece model, takes its place."""

    def __init__(self, tokenize: str = "none", lowercase: bool = False, spm: Path | None = None) -> None:
        super().__init__("BLEU", bleu, _scorer(tokenize, lowercase))
        self.lowercase = lowercase
        if spm is not None:
            self._use_pieces(spm)

    def _use_pieces(self, path: Path) -> None:
        from sentencepiece import SentencePieceProcessor

        with open_bytes(path) as stream:
            content = stream.read()
        model = SentencePieceProcessor()
        try:
            model.LoadFromSerializedProto(content)
        except RuntimeError:
            raise InputError("not a SentencePiece model. Give the .model file.", path) from None
        self._scorer.tokenizer = lambda line: " ".join(model.EncodeAsPieces(line))
        self._scorer.tokenizer_signature = f"spm-{hashlib.sha256(content).hexdigest()[:8]}"

    def words(self, text: str) -> str:
        """Its tokens, with one space between them."""
        return " ".join(self._scorer._preprocess_segment(text).split())

    def sentence_scores(self, counts: Array) -> Array:
        return sentence_bleu(counts)

    def doubt(self, outputs: Sequence[Sequence[str]], reference: Sequence[str]) -> str | None:
        names = (needed_tokenizer(lines, self.words) for lines in (reference, *outputs))
        if (name := next(filter(None, names), None)) is None:
            return None
        return (
            "the text has no spaces between words, so BLEU takes whole clauses for words, and may rank "
            f"systems wrongly. Add --tokenize {name}{'' if name == 'char' else ' (or char)'}."
        )

    def count(self, hypotheses: Sequence[str], references: Sequence[str]) -> Counts:
        counts = np.empty((len(hypotheses), 10), dtype=np.int32)
        _metrics.count_bleu(list(map(self.words, hypotheses)), list(map(self.words, references)), counts)
        return counts


def usable_tokenizer(name: str) -> str:
    """MeCab is an extra of sacrebleu's. Without it, characters serve."""
    try:
        Bleu(name)
    except InputError:
        logger.warning("BLEU is over characters, since %s needs: pip install 'sacrebleu[%s]'", name, name[:2])
        return "char"
    return name
