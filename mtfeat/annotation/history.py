"""Models with target history, whose score for a rule depends on the target words around it.

A language model is one. A feature returns descriptions of such models from `history_models`, and the built-in
decoder runs them during the search.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mtfeat import _decoder
from mtfeat.annotation.feature_errors import running_feature
from mtfeat.textio import StrPath

if TYPE_CHECKING:
    from mtfeat.corpus.training_corpus import TrainingCorpus

ARPA_SUFFIX = ".gz"  # of the file of a model that is trained for cdec


class NativeModel(NamedTuple):
    """An object with the C++ interface of decoders/builtin/history/model.h."""

    native: _decoder.HistoryModel
    names: Sequence[str]  # of its values, in order; any further values are not used


class HistoryModel(ABC):
    """Describes a model with target history: its values' names, and how to train and load it."""

    @property
    @abstractmethod
    def names(self) -> Sequence[str]:
        """The names of its values, which are among its feature's `names`."""

    needs_corpus = False  # it has a `train`
    needs_alignment = False  # it reads the rules' word alignment

    def train(self, corpus: TrainingCorpus, file: Path) -> None:  # noqa: B027 - a feature may train it itself
        """Write the model into `file`, and into others whose names begin with its name.

        If its name ends in ARPA_SUFFIX, the model is for cdec.
        """

    @abstractmethod
    def load(self, file: Path | None) -> list[NativeModel]:
        """Make the C++ objects, whose names together are `names`."""


class CompiledModel(HistoryModel):
    """A model that is written in C++, against decoders/builtin/history/model.h.

    A model that scores a word from a fixed number of neighbours can derive from `WindowScorer`, which keeps
    the states. Bind the class in the decoder's module.cpp, and have `make` return an instance. `make` is
    called after the feature's `train` and `begin`.
    """

    def __init__(
        self, names: Sequence[str], make: Callable[[], _decoder.HistoryModel], needs_alignment: bool = False
    ) -> None:
        self._names = tuple(names)
        self._make = make
        self.needs_alignment = needs_alignment

    @property
    def names(self) -> Sequence[str]:
        return self._names

    def load(self, file: Path | None) -> list[NativeModel]:
        return [NativeModel(self._make(), self._names)]


@dataclass(frozen=True, eq=False)
class SuppliedModel:
    """One of a feature's models, with what a decoder needs to find its file and name its values."""

    feature: str
    model: HistoryModel
    column: Callable[[str], str]  # gives the name under which one of its values is written
    learned: StrPath | None  # the folder that training the feature fills
    number: int  # its index among the feature's models

    @property
    def columns(self) -> list[str]:
        return [self.column(name) for name in self.model.names]

    def file_in(self, learned: StrPath, *, for_cdec: bool) -> Path:
        return Path(learned, f"model-{self.number}{ARPA_SUFFIX if for_cdec else '.mapped'}")

    @property
    def file(self) -> Path | None:
        """The file that the model's `train` wrote. Asking for it trains the feature if need be."""
        if self.learned is None:
            return None
        arpa = self.file_in(self.learned, for_cdec=True)
        return arpa if arpa.exists() else self.file_in(self.learned, for_cdec=False)

    @cached_property
    def natives(self) -> list[NativeModel]:
        """The C++ objects, with the written names of their values. The feature must have been started."""
        file = self.file
        with running_feature(self.feature):
            loaded = self.model.load(file)
        return [NativeModel(native, list(map(self.column, names))) for native, names in loaded]
