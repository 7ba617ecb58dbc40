"""The decoder interface: sentences and weights in, n-best lists with named features out."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from mtfeat.annotation.history import SuppliedModel
from mtfeat.backends.workspace import Workspace
from mtfeat.config.base import Config
from mtfeat.config.cdec_ini import CdecConfig
from mtfeat.config.description import UnknownWords
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.segments import MAX_SENTENCE_WORDS, Segment
from mtfeat.config.weights import Weights
from mtfeat.errors import InputError
from mtfeat.nbest.nbest_list import KBest
from mtfeat.text.marks import unmark
from mtfeat.textio import StrPath

MAX_K = 100_000  # the longest n-best list
_QUOTED_WORDS = 8  # of a sentence, in an error


@dataclass(frozen=True)
class DecoderSettings:
    """What the caller may choose. None leaves the config's value, or the decoder's default."""

    pop_limit: int | None = None
    rule_limit: int | None = None  # target sides kept for each source side
    jobs: int | None = None
    program: str | None = None  # the executable, where it is not on PATH
    timeout: float | None = None  # seconds without output after which a program counts as hung
    workdir: Path | None = None  # keeps commands, logs and parsed grammars; a temporary folder by default
    decodes_again: bool = True  # a hint that the same sentences will come back, as in tuning
    history_models: Sequence[SuppliedModel] = ()  # besides the config's language models
    is_exported: bool = False  # the config is an exported system's, whose large tables have their indexes
    even_pops: bool = False  # the built-in chart gives every node the pop limit itself, as cdec does


@dataclass(frozen=True)
class OnlinePass:
    """The arguments for one pass of a decoder's own tuner, which updates the weights after each sentence."""

    program: str  # the tuner's executable
    k: int
    step: float | None  # MIRA's C; None for the default
    segments: Sequence[Segment]
    references: Sequence[Sequence[str]]
    order: Sequence[int]  # in which the sentences are visited
    names: Sequence[str] | None  # the features to tune; None for all that occur
    held: Sequence[str] = ()  # features that stay at 0


class Decoder(ABC):
    """A decoder. Opening one checks its config, files and program. Use it as a context manager."""

    config: Config = CdecConfig(Path(), ())
    settings = DecoderSettings()
    untunable: frozenset[str] = frozenset()  # features that the decoder's own tools never tune
    workspace: Workspace | None = None  # where a decoder that is another program keeps its calls
    online_tuner: str | None = None  # the name of the tuner that `tune_online` runs

    def __init__(self, config: Config, settings: DecoderSettings) -> None:
        self.config = config
        self.settings = settings
        if isinstance(config, MosesConfig):
            self.untunable = config.untunable
        for supplied in settings.history_models:
            if obstacle := self.obstacle_to(supplied):
                raise InputError(f"{obstacle}. Choose the built-in decoder.")

    @classmethod
    def obstacle_to(cls, supplied: SuppliedModel) -> str | None:
        """Return the reason, if there is one, why this decoder cannot search with a feature's model."""
        return f"{supplied.feature} sees the target history, which this decoder does not give it"

    @classmethod  # noqa: B027 - a decoder may take anything
    def check(cls, config: Config, settings: DecoderSettings) -> None:
        """Refuse what this decoder does not support, without loading anything."""

    @abstractmethod
    def decode(
        self,
        segments: Sequence[Segment],
        weights: Weights,
        *,
        k: int = 1,
        unique: bool = False,
        derivation: bool = False,
    ) -> Iterator[KBest]:
        """Yield one list for each segment, in order. An empty sentence gets one empty translation.

        A sentence that is too long, or has no parse, is an InputError.
        """

    def tune_online(self, weights: Weights, request: OnlinePass) -> dict[str, float]:
        """Run one pass of the tuner that `online_tuner` names, and return the new weights."""
        raise NotImplementedError

    def is_sparse(self, feature: str) -> bool:
        """Tell whether the decoder keeps this feature apart from its dense vectors."""
        return isinstance(self.config, MosesConfig) and feature not in self.config.dense_names

    def read_weights(self, path: StrPath | None) -> dict[str, float]:
        """Read weights in this decoder's form, or for None the config's. A moses.ini fills in the rest."""
        given = self.config.read_weights(path)
        if not isinstance(self.config, MosesConfig):
            return given
        try:
            return self.config.with_weights(given).weights()
        except InputError as error:
            raise InputError(error.message, path) from None

    def close(self) -> None:  # noqa: B027 - a decoder may have nothing to release
        """Release temporary files."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _describe_line(segment: Segment, line: int) -> str:
    # The first words identify the sentence where the input is only a shard of the user's file.
    words = segment.words
    start = unmark(" ".join(words[:_QUOTED_WORDS]))[:80]
    ellipsis = " ..." if len(words) > _QUOTED_WORDS else ""
    return f"line {line} of the input ('{start}{ellipsis}')"


def refuse_long_sentences(segments: Sequence[Segment]) -> None:
    """Refuse a decoder's input if a sentence is too long. Its file is not known, so its words are quoted."""
    for line, segment in enumerate(segments, 1):
        if len(segment.words) > MAX_SENTENCE_WORDS:
            which = _describe_line(segment, line)
            raise InputError(f"{which} has over {MAX_SENTENCE_WORDS:,} words. Split it into sentences.")


def no_parse_error(config: Config, segment: Segment, line: int) -> InputError:
    """Make the error for a sentence that the rules cannot cover, where a decoder prints an empty line."""
    description = config.description
    glue_spans = [table.span_limit or math.inf for table in description.tables.values() if table.is_glue]
    glue_span = max(glue_spans, default=math.inf)
    if description.unknown_words is UnknownWords.NO_PARSE:
        cure = "Set add_pass_through_rules=true"
    elif len(segment.words) + 2 > glue_span:  # <s> and </s> count
        cure = (
            f"The glue table's [max-chart-span] is {glue_span}. "
            "Give that section a line for each table, in the order of [feature], with 1000 for the glue table"
        )
    else:
        cure = "Give the glue grammar a rule for every label"
    return InputError(f"{_describe_line(segment, line)} has no parse. {cure}.", config.path)
