"""BLEU counts for k-best lists. They equal sacrebleu's, and are many times quicker to get."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mtfeat import _tuning
from mtfeat.errors import InputError, unknown_name

# A row holds the hypothesis length, the reference length, four match counts and four totals.
Counts: TypeAlias = NDArray[np.int32]
LENGTH, REFERENCE_LENGTH, MATCHES, TOTALS = 0, 1, slice(2, 6), slice(6, 10)

TOKENIZERS = ("none", "13a", "intl", "char", "zh")  # those of sacrebleu's that download nothing


def corpus_bleu(sums: ArrayLike) -> float:
    """BLEU from 0 to 100, given counts summed over the sentences."""
    return 100 * float(_tuning.bleu(np.asarray(sums, dtype=float).tolist()))


def _tokenizer(name: str) -> Callable[[str], str]:
    if name not in TOKENIZERS:
        raise InputError(unknown_name("tokenizer", name, TOKENIZERS))
    if name == "none":
        return str
    from sacrebleu.metrics import BLEU

    tokenizer: Callable[[str], str] = BLEU(tokenize=name).tokenizer
    return tokenizer


class BleuCounter:
    """`references` holds one or more whole translations of the dev set, each a list of lines."""

    def __init__(
        self, references: Sequence[Sequence[str]], tokenize: str = "none", lowercase: bool = False
    ) -> None:
        self._tokenize = _tokenizer(tokenize)
        self._lowercase = lowercase
        self._references = [self._prepare(lines) for lines in zip(*references, strict=True)]

    def _prepare(self, texts: Sequence[str]) -> list[str]:
        return [self._tokenize((text.lower() if self._lowercase else text).rstrip()) for text in texts]

    def count(self, sentence: int, hypotheses: Sequence[str]) -> Counts:
        counts = np.empty((len(hypotheses), 10), dtype=np.int32)
        _tuning.count_bleu(self._prepare(hypotheses), self._references[sentence], counts)
        return counts
