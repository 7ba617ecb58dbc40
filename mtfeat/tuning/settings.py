"""What a user may choose about a tuning run."""

from __future__ import annotations

import math
from dataclasses import dataclass

from mtfeat.backends.base import MAX_K
from mtfeat.errors import InputError, unknown_name

TOKENIZERS = ("none", "13a", "intl", "char", "zh")  # those of sacrebleu's that download nothing

# Each tuner, with the optional settings that it reads.
TUNERS = {
    "mira": ("step",),
    "mert": ("restarts",),
    "pro": ("step",),
    "expected-bleu": ("step",),
    "cdec-mira": ("step", "program"),
    "moses-kbmira": ("step", "program"),
    "moses-mert": ("restarts", "program"),
}


@dataclass(frozen=True)
class TuningSettings:
    """The settings of a tuning run. None leaves the tuner's default."""

    tuner: str = "mira"
    seed: int = 1
    iterations: int = 10  # at most; the dev set is decoded once more than this
    patience: int = 3  # iterations in a row without a new best BLEU, after which tuning stops
    k: int = 100  # the size of each iteration's n-best lists
    step: float | None = None  # MIRA's C, PRO's interpolation, or the divisor of expected-bleu's L2 penalty
    restarts: int | None = None  # MERT's random starting points
    program: str | None = None  # the executable of a decoder's own tuner
    tokenize: str = "none"  # sacrebleu's tokenizer, for hypotheses and references alike
    lowercase: bool = False

    def __post_init__(self) -> None:
        if self.tuner not in TUNERS:
            raise InputError(unknown_name("tuner", self.tuner, TUNERS))
        if self.tokenize not in TOKENIZERS:
            raise InputError(unknown_name("tokenizer", self.tokenize, TOKENIZERS))
        for name in ("step", "restarts", "program"):
            if getattr(self, name) is not None and name not in TUNERS[self.tuner]:
                raise InputError(f"the tuner {self.tuner} has no setting '{name}'. Leave it out.")
        for name, minimum in (("seed", 0), ("iterations", 0), ("patience", 1), ("restarts", 0)):
            if getattr(self, name) is not None and getattr(self, name) < minimum:
                raise InputError(f"{name} is {getattr(self, name)}. Give {minimum} or more.")
        if not 2 <= self.k <= MAX_K:
            raise InputError(f"k is {self.k}. Tuning needs lists of 2 to {MAX_K:,} translations.")
        if self.step is not None and not 0 < self.step < math.inf:
            raise InputError(f"step is {self.step}. Give a number above 0.")
        if self.tuner == "pro" and self.step is not None and self.step > 1:
            raise InputError(f"step is {self.step}. For pro it is a share: give 1 or less.")
