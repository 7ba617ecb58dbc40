"""What a comparison measures, and how."""

from __future__ import annotations

import math
from dataclasses import dataclass, fields
from pathlib import Path

from mtfeat.errors import InputError, unknown_name
from mtfeat.metrics.base import Metric
from mtfeat.metrics.bleu import Bleu
from mtfeat.metrics.chrf import Chrf
from mtfeat.metrics.ter import Ter
from mtfeat.text.languages import language_code

METRICS = ("bleu", "chrf", "chrf++", "ter")
LITERATURE_TESTS = ("bootstrap", "ar", "pooled")
MAX_TRIALS = 1_000_000
_TEXT_SETTINGS = ("metrics", "primary", "tokenize", "spm", "lowercase", "detokenize")


def _metric_name(name: str) -> str:
    """Papers write chrF, and sacrebleu's tables chrF2."""
    return name.strip().lower().replace("chrf2", "chrf")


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
    margin: float | None = None  # an interval within it makes the verdict "equivalent"
    rank: bool = False  # also test every pair, and rank the systems

    def __post_init__(self) -> None:
        object.__setattr__(self, "primary", _metric_name(self.primary))
        object.__setattr__(self, "metrics", tuple(map(_metric_name, self.metrics)))
        object.__setattr__(self, "also", tuple(test.lower() for test in self.also))
        for metric in self.all_metrics:
            if metric not in METRICS:
                raise InputError(unknown_name("metric", metric, METRICS))
        for test in self.also:
            if test not in LITERATURE_TESTS:
                raise InputError(unknown_name("test", test, LITERATURE_TESTS))
        if self.spm is not None and self.tokenize is not None:
            raise InputError("--spm takes the place of --tokenize. Give one of them.")
        if self.detokenize is not None:
            language_code(self.detokenize)
        if not 0 < self.alpha <= 0.5:
            raise InputError(f"the level is {self.alpha:g}. Give one above 0 and up to 0.5, such as 0.05.")
        if not 1 <= self.trials <= MAX_TRIALS:
            raise InputError(f"the number of trials is {self.trials}. Give 1 to {MAX_TRIALS:,}.")
        if self.margin is not None and not 0 < self.margin < math.inf:
            raise InputError(
                f"the margin is {self.margin:g}. Give the smallest gain that matters, such as 0.2."
            )
        if self.seed < 0:
            raise InputError(f"the seed is {self.seed}. Give 0 or more.")

    @property
    def all_metrics(self) -> tuple[str, ...]:
        """The primary metric first. BLEU is always among them."""
        return tuple(dict.fromkeys((self.primary, "bleu", *self.metrics)))

    def require_no_text_settings(self) -> None:
        for each in fields(self):
            if each.name in _TEXT_SETTINGS and getattr(self, each.name) != each.default:
                option = "--" + each.name.removesuffix("s")
                raise InputError(f"{option} has no effect on scores that are given. Leave it out.")

    def create_metrics(self, references: int = 1, needed: str | None = None) -> tuple[Metric, ...]:
        """Those of `all_metrics`, with their signatures. Fails if the tokeniser cannot start.

        `needed` is the tokeniser that the references call for, if they have no spaces.
        """
        metrics: list[Metric] = []
        for name in self.all_metrics:
            if name == "bleu":
                metrics.append(Bleu(self.tokenize or "13a", self.lowercase, self.spm))
            elif name == "ter":
                metrics.append(Ter(asian=not {self.tokenize, needed}.isdisjoint(("zh", "ja-mecab"))))
            else:
                metrics.append(Chrf(self.lowercase, words=name == "chrf++"))
            detok = self.detokenize and f"moses-{self.detokenize}"
            metrics[-1].sign(references, detok=detok, post=self.postprocessing)
        return tuple(metrics)
