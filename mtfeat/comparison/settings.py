"""What a comparison measures, and how."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from mtfeat.errors import InputError, unknown_name
from mtfeat.metrics.base import Metric
from mtfeat.metrics.bleu import Bleu
from mtfeat.metrics.chrf import Chrf
from mtfeat.metrics.ter import Ter

METRICS: dict[str, Callable[[CompareSettings], Metric]] = {
    "bleu": lambda settings: Bleu(settings.tokenize or "13a", settings.lowercase, settings.spm),
    "chrf": lambda settings: Chrf(settings.lowercase),
    "ter": lambda settings: Ter(),
}
LITERATURE_TESTS = ("bootstrap", "ar", "pooled")
MAX_TRIALS = 1_000_000


@dataclass(frozen=True)
class CompareSettings:
    metrics: tuple[str, ...] = ()  # shown beside BLEU
    primary: str = "bleu"  # the metric of the verdict
    tokenize: str | None = None  # one of sacrebleu's tokenisers; 13a by default
    spm: Path | None = None  # a SentencePiece model, in place of `tokenize`
    lowercase: bool = False
    detokenize: str | None = None  # a language: undo subwords, escapes and Moses's tokenising in the outputs
    postprocessing: str = ""  # for the signature alone: what the caller has done to the outputs
    also: tuple[str, ...] = ()  # tests from the literature, shown beside the verdict
    alpha: float = 0.05
    trials: int = 10_000
    seed: int = 12345

    def __post_init__(self) -> None:
        for metric in self.all_metrics:
            if metric not in METRICS:
                raise InputError(unknown_name("metric", metric, METRICS))
        for test in self.also:
            if test not in LITERATURE_TESTS:
                raise InputError(unknown_name("test", test, LITERATURE_TESTS))
        if self.spm is not None and self.tokenize is not None:
            raise InputError("--spm takes the place of --tokenize. Give one of them.")
        if self.detokenize is not None and not re.fullmatch(r"[a-z]{2,3}", self.detokenize):
            raise InputError(f"'{self.detokenize}' is not a language code. Write, say, --detokenize es.")
        if not 0 < self.alpha <= 0.5:
            raise InputError(f"the level is {self.alpha:g}. Give one above 0 and up to 0.5, such as 0.05.")
        if not 1 <= self.trials <= MAX_TRIALS:
            raise InputError(f"the number of trials is {self.trials}. Give 1 to {MAX_TRIALS:,}.")
        if self.seed < 0:
            raise InputError(f"the seed is {self.seed}. Give 0 or more.")

    @property
    def all_metrics(self) -> tuple[str, ...]:
        """The primary metric first. BLEU is always among them."""
        return tuple(dict.fromkeys((self.primary, "bleu", *self.metrics)))

    def create_metrics(self, references: int = 1) -> tuple[Metric, ...]:
        """Those of `all_metrics`, with their signatures. Fails if the tokeniser cannot start."""
        metrics = tuple(METRICS[name](self) for name in self.all_metrics)
        for metric in metrics:
            metric.sign(
                references, detok=self.detokenize and f"moses-{self.detokenize}", post=self.postprocessing
            )
        return metrics
