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
LENGTH = 0
REFERENCE_LENGTH = 1
MATCHES = slice(2, 6)
TOTALS = slice(6, 10)

# The characters besides the space at which `str.split` splits. The ideographic space is the last.
_OTHER_SPACES = [each for each in map(chr, range(ord("\u3000") + 1)) if each.isspace() and each != " "]


def length_ratio(counts: Array) -> Array:
    return ratio(counts[..., LENGTH], counts[..., REFERENCE_LENGTH])


def sentence_bleu(counts: Array) -> Array:
    """Return BLEU over only the n-gram orders that a short sentence has, with exponential smoothing."""
    matches = counts[..., MATCHES]
    totals = counts[..., TOTALS]
    is_unmatched = matches <= 0
    has_order = totals > 0
    if is_unmatched.any():  # each further order without a match counts half as much as the last
        matches = np.where(is_unmatched, 0.5 ** np.cumsum(is_unmatched, axis=-1), matches)
    log_precisions = np.log(matches / np.where(has_order, totals, 1))
    orders = has_order.sum(axis=-1)
    mean_log_precision = ratio((log_precisions * has_order).sum(axis=-1), orders)
    reference_ratio = ratio(counts[..., REFERENCE_LENGTH], counts[..., LENGTH])
    log_brevity_penalty = np.minimum(1 - reference_ratio, 0)
    scores = 100 * np.exp(mean_log_precision + log_brevity_penalty)
    return np.where(is_unmatched[..., 0], 0.0, scores)  # with no word in common, nothing is smoothed


def bleu(counts: Array) -> Array:
    """Return BLEU, from 0 to 100, given counts that are summed over the sentences."""
    has_every_order = counts[..., TOTALS][..., -1] > 0
    return np.where(has_every_order, sentence_bleu(counts), 0.0)


def corpus_bleu(sums: ArrayLike) -> float:
    """Return `bleu` for one row of summed counts."""
    return float(bleu(np.asarray(sums, dtype=float)))


def _scorer(tokenize: str, lowercase: bool) -> Any:
    from sacrebleu.metrics import BLEU
    from sacrebleu.tokenizers import tokenizer_spm

    if tokenize not in BLEU.TOKENIZERS:
        raise InputError(unknown_name("tokeniser", tokenize, BLEU.TOKENIZERS))
    model = tokenizer_spm.SPM_MODELS.get(tokenize)  # which sacrebleu would download unasked
    cache = Path(tokenizer_spm.SACREBLEU_DIR, "models")
    if model and not (cache / Path(model["url"]).name).exists():
        raise InputError(
            f"the model of the tokeniser '{tokenize}' is not in sacrebleu's cache. "
            f"Download {model['url']} and give it with --spm."
        )
    try:
        return BLEU(lowercase=lowercase, tokenize=tokenize)
    except (ImportError, RuntimeError) as error:  # the Japanese and Korean ones are extras of sacrebleu
        raise InputError(f"the tokeniser '{tokenize}' cannot start. {' '.join(str(error).split())}") from None


class Bleu(Metric):
    """BLEU over the tokens of one of sacrebleu's tokenisers, or over the pieces of a SentencePiece model."""

    def __init__(self, tokenize: str = "none", lowercase: bool = False, spm: Path | None = None) -> None:
        super().__init__("BLEU", bleu, _scorer(tokenize, lowercase))
        self.lowercase = lowercase
        self._keeps_text = tokenize == "none" and not lowercase and spm is None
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
        """Return a text's tokens, with one space between them."""
        return " ".join(self._scorer._preprocess_segment(text).split())

    def sentence_scores(self, counts: Array) -> Array:
        return sentence_bleu(counts)

    def fault(self, outputs: Sequence[Sequence[str]], reference: Sequence[str]) -> str | None:
        names = (needed_tokenizer(lines, self.words) for lines in (reference, *outputs))
        name = next(filter(None, names), None)
        if name is None:
            return None
        cure = "--tokenize char" if name == "char" else f"--tokenize {name}, or --tokenize char"
        return (
            "the text has no spaces between words, so BLEU takes whole clauses for words, and may rank "
            f"systems wrongly. Add {cure}."
        )

    def count(self, hypotheses: Sequence[str], references: Sequence[str]) -> Counts:
        counts = np.empty((len(hypotheses), TOTALS.stop), dtype=np.int32)
        _metrics.count_bleu(self._tokenized(hypotheses), self._tokenized(references), counts)
        return counts

    def _tokenized(self, texts: Sequence[str]) -> list[str]:
        """Return texts whose tokens have only spaces between them."""
        joined = "".join(texts)
        if self._keeps_text and not any(map(joined.__contains__, _OTHER_SPACES)):
            return list(texts)
        return list(map(self.words, texts))


def usable_tokenizer(name: str) -> str:
    """Return `name`, or char if it cannot start: MeCab is an extra of sacrebleu's."""
    try:
        Bleu(name)
    except InputError:
        logger.warning("BLEU is over characters, since %s needs: pip install 'sacrebleu[%s]'", name, name[:2])
        return "char"
    return name
