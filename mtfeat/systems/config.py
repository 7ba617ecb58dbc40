"""The interface of a decoder's config. A cdec.ini and a moses.ini are the two kinds."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, Self

from mtfeat.systems.segments import Segment
from mtfeat.systems.weights import Weights
from mtfeat.textio import StrPath, write_lines


class Config(ABC):
    """Immutable, and with absolute paths. `systems.system.read_config` reads either kind."""

    path: Path
    decoder: ClassVar[str]  # the back end that takes it, unless the user chooses
    file_name: ClassVar[str]
    weights_file_name: ClassVar[str]

    @property
    @abstractmethod
    def files(self) -> list[Path]:
        """Everything that it names."""

    @property
    @abstractmethod
    def rule_files(self) -> list[Path]:
        """The rules for all sentences, or a folder of per-sentence ones. Empty if the input names them."""

    @property
    @abstractmethod
    def language_model_files(self) -> list[Path]: ...

    @property
    @abstractmethod
    def span_limit(self) -> int | None:
        """The most source words under a rule with gaps."""

    @abstractmethod
    def lines(self) -> list[str]: ...

    @abstractmethod
    def with_rules(
        self, place: Path | None = None, dense: Sequence[str] = (), sparse: Sequence[str] = ()
    ) -> Self:
        """This config for rules that have these columns more. They are in the table `place`; for None,
        each segment brings its own."""

    @abstractmethod
    def require_rules(self, segments: Sequence[Segment]) -> None:
        """Refuse input that would be copied for want of a grammar."""

    @abstractmethod
    def read_weights(self, path: StrPath | None) -> dict[str, float]:
        """Those of a file in this decoder's form. For None, those that the config holds or names."""

    @abstractmethod
    def write_weights(self, path: StrPath, weights: Weights) -> None: ...

    def takes_weight(self, name: str) -> bool:
        return True

    def write(self, path: StrPath) -> None:
        write_lines(path, self.lines())
