"""The settings of a comparison: its metrics, how text is tokenised for them, and the level of the test."""

from __future__ import annotations

import typing
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError

from mtfeat.errors import InputError, unknown_name
from mtfeat.metrics.base import Metric
from mtfeat.metrics.bleu import Bleu
from mtfeat.metrics.chrf import Chrf
from mtfeat.metrics.ter import Ter
from mtfeat.text.languages import language_code

METRICS = ("bleu", "chrf", "chrf++", "ter")
LITERATURE_TESTS = ("bootstrap", "ar", "pooled")
MAX_TRIALS = 1_000_000
# These apply only where translations are scored, and not to given scores.
_TEXT_SETTINGS = ("metrics", "primary", "tokenize", "spm", "lowercase", "detokenize", "as_is")
_CURES = {
    "alpha": "Give a level above 0 and up to 0.5, such as 0.05.",
    "trials": f"Give 1 to {MAX_TRIALS:,}.",
    "seed": "Give 0 or more.",
    "margin": "Give the smallest gain that matters, such as 0.2.",
}


def _one_of(kind: str, names: Sequence[str]) -> Callable[[str], str]:
    """Return a validator that takes one of `names` in any case."""

    def validate(given: str) -> str:
        name = given.strip().lower().replace("chrf2", "chrf")  # sacrebleu's tables write chrF2
        if name not in names:
            raise InputError(unknown_name(kind, name, names))
        return name

    return validate


def _known_language(code: str) -> str:
    language_code(code)
    return code


Unit = Literal["document", "block", "sentence"]
MetricName = Annotated[str, AfterValidator(_one_of("metric", METRICS))]
TestName = Annotated[str, AfterValidator(_one_of("test", LITERATURE_TESTS))]
Language = Annotated[str, AfterValidator(_known_language)]


@dataclass(frozen=True)
class CompareSettings:
    """The options of `mtfeat compare`, and the keys of an experiment's [compare]."""

    metrics: tuple[MetricName, ...] = ()  # shown beside BLEU
    primary: MetricName = "bleu"  # the metric of the verdict
    tokenize: str | None = None  # one of sacrebleu's tokenisers; 13a by default
    spm: Path | None = None  # a SentencePiece model, in place of `tokenize`
    lowercase: bool = False
    detokenize: Language | None = None  # undo subwords, escapes and Moses's tokenising in the outputs
    postprocessing: str = ""  # for the signature alone: what the caller has done to the outputs
    also: tuple[TestName, ...] = ()  # tests from the literature, shown beside the verdict
    alpha: Annotated[float, Field(gt=0, le=0.5)] = 0.05
    trials: Annotated[int, Field(ge=1, le=MAX_TRIALS)] = 10_000
    seed: Annotated[int, Field(ge=0)] = 12345
    margin: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None  # for the verdict "equivalent"
    rank: bool = False  # also test every pair, and rank the systems
    unit: Unit | None = None  # of the test; by default the document if it is known, and else the block
    as_is: bool = False  # score outputs and references even though they seem not to match

    def __post_init__(self) -> None:
        for name, adapter in _adapters().items():
            value = getattr(self, name)
            try:
                object.__setattr__(self, name, adapter.validate_python(value))
            except ValidationError as error:
                cure = _CURES.get(name, f"{error.errors()[0]['msg']}.")
                raise InputError(f"{name} is {value!r}. {cure}") from None
        if self.spm is not None and self.tokenize is not None:
            raise InputError("--spm takes the place of --tokenize. Give one of them.")

    @property
    def all_metrics(self) -> tuple[str, ...]:
        """The metrics' names, with the primary one first. BLEU is always among them."""
        return tuple(dict.fromkeys((self.primary, "bleu", *self.metrics)))

    def require_no_text_settings(self) -> None:
        """Refuse the settings that mean nothing where the scores are given."""
        for each in fields(self):
            if each.name in _TEXT_SETTINGS and getattr(self, each.name) != each.default:
                option = "--metric" if each.name == "metrics" else "--" + each.name.replace("_", "-")
                raise InputError(f"{option} has no effect on scores that are given. Leave it out.")

    def create_metrics(self, references: int = 1, needed_tokenizer: str | None = None) -> tuple[Metric, ...]:
        """Create `all_metrics`, with their signatures. This fails if the tokeniser cannot start.

        `needed_tokenizer` is the one that the references call for, if they have no spaces.
        """
        detokenizer = f"moses-{self.detokenize}" if self.detokenize else None
        metrics = tuple(self._create_metric(name, needed_tokenizer) for name in self.all_metrics)
        for metric in metrics:
            metric.sign(references, detok=detokenizer, post=self.postprocessing)
        return metrics

    def _create_metric(self, name: str, needed_tokenizer: str | None) -> Metric:
        if name == "bleu":
            return Bleu(self.tokenize or "13a", self.lowercase, self.spm)
        if name == "ter":
            asian = ("zh", "ja-mecab")
            return Ter(asian=self.tokenize in asian or needed_tokenizer in asian)
        return Chrf(self.lowercase, words=name == "chrf++")


@cache
def _adapters() -> dict[str, TypeAdapter[Any]]:
    """Return a validator for each setting. One for the whole class would call `__post_init__` again."""
    hints = typing.get_type_hints(CompareSettings, include_extras=True)
    return {name: TypeAdapter(hint) for name, hint in hints.items()}
