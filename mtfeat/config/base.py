"""The interface of a decoder's config. A cdec.ini and a moses.ini are the two kinds."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar, Self

from mtfeat.config.description import Description
from mtfeat.config.paths import writable_name
from mtfeat.config.segments import Segment, has_marks
from mtfeat.config.weights import Weights
from mtfeat.errors import InputError
from mtfeat.textio import StrPath, write_lines


class Config(ABC):
    """A decoder's config file. It is immutable, and its paths are absolute.

    `rule_files.read_config` reads either kind.
    """

    path: Path
    decoder: ClassVar[str]  # the back end that takes it, unless the user chooses
    file_name: ClassVar[str]  # under which mtfeat writes it
    weights_file_name: ClassVar[str]  # under which tuning writes the weights
    syntax: ClassVar[re.Pattern[str]]  # the characters that a path in it cannot hold

    @property
    @abstractmethod
    def description(self) -> Description:
        """What the config asks a decoder to do."""

    @abstractmethod
    def with_paths(self, change: Callable[[Path], object]) -> Self:
        """Return a copy that names `change(path)` wherever this one names `path`."""

    @property
    def files(self) -> list[Path]:
        """Every file and folder that the config names."""
        found: list[Path] = []
        self.with_paths(found.append)
        return found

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
        """The most source words under a rule with nonterminals, or None if nothing limits them."""

    @property
    @abstractmethod
    def has_language_model(self) -> bool:
        """Whether the config names a language model, even of a kind that mtfeat cannot read."""

    @abstractmethod
    def lines(self) -> list[str]: ...

    @abstractmethod
    def with_rules(
        self, table_path: Path | None = None, dense: Sequence[str] = (), sparse: Sequence[str] = ()
    ) -> Self:
        """Return this config for rules that have the added features `dense` and `sparse`.

        The rules are in the file `table_path`. If that is None, each segment brings its own.
        """

    @abstractmethod
    def with_search(self, pop_limit: int | None, rule_limit: int | None) -> Self:
        """Return a copy with these limits. None leaves a limit as it is."""

    @abstractmethod
    def may_compute(self, feature: str) -> bool:
        """Tell whether the decoder may give this feature a value that no rule names."""

    def read_input(self, segments: Sequence[Segment]) -> list[Segment]:
        """Separate the sentences' words from any markup, such as XML, that this config turns on."""
        return list(segments)

    def require_rules(self, segments: Sequence[Segment]) -> None:
        """Refuse input for which rules or features would silently be missing."""
        if has_marks(segments):
            self.require_takes_marks()
        self._require_grammars(segments)

    def require_takes_marks(self) -> None:
        """Refuse a config that would go wrong if source words were marked with their positions."""
        if users := self._users_of_source_words():
            message = (
                f"{users[0]} reads the source words, which span-specific features need marked with "
                "their positions. Remove it, or leave out the span-specific features."
            )
            raise InputError(message, self.path)

    @abstractmethod
    def _users_of_source_words(self) -> list[str]:
        """Name what may look source words up, other than the sentences' own rules."""

    @abstractmethod
    def _require_grammars(self, segments: Sequence[Segment]) -> None: ...

    @abstractmethod
    def read_weights(self, path: StrPath | None) -> dict[str, float]:
        """Read a weights file in this decoder's form or, for None, the config's own weights."""

    @abstractmethod
    def write_weights(self, path: StrPath, weights: Weights) -> None: ...

    def takes_weight(self, name: str) -> bool:
        """Tell whether the decoder accepts a weight of this name. cdec accepts any."""
        return True

    def write(
        self, path: StrPath, *, destination: Path | None = None, name: Callable[[Path], Path] | None = None
    ) -> None:
        """Write the config.

        `destination` is where the file's folder will be moved to. `name` chooses what to write for each path;
        by default that is the path itself, unless the config's syntax cannot hold it.
        """
        folder = Path(path).absolute().parent
        if name is None:
            name = partial(
                writable_name, syntax=self.syntax, folder=folder, destination=destination or folder
            )
        config = self.with_paths(name)
        lines = config.lines()
        if any(not file.is_absolute() for file in config.files):
            lines.insert(0, "# Paths start from this folder: run the decoder here.")
        write_lines(path, lines)
