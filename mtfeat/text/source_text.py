"""The whole text that a source sentence comes from, with each sentence's document and label.

Features reach it through `Sentence.document`, `label`, `previous` and `next`.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from mtfeat.errors import InputError
from mtfeat.textio import StrPath

SideData: TypeAlias = Literal["docs", "labels"]  # as the experiment's keys and the options are called


@dataclass(frozen=True)
class SourceText:
    """A whole source text. Its methods take a sentence's position, from 0."""

    lines: list[str]  # as the decoder sees them
    name: str | None = None  # of an experiment's set
    docs: Sequence[str] | None = None
    labels: Sequence[str] | None = None
    tuned_with: Collection[SideData] = ()  # what an exported system had in tuning, and so must be given
    is_whole: bool = True  # False while more lines may arrive

    @property
    def side_data(self) -> dict[SideData, Sequence[str]]:
        given: dict[SideData, Sequence[str] | None] = {"docs": self.docs, "labels": self.labels}
        return {kind: entries for kind, entries in given.items() if entries is not None}

    def require_side_data(self, path: StrPath, *, has_ended: bool = False) -> None:
        """Require a document and a label, where those are given, for each line so far and for no others."""
        for kind, entries in self.side_data.items():
            if len(entries) < len(self.lines) or (has_ended and len(entries) > len(self.lines)):
                raise InputError(f"--{kind} has {len(entries)} lines. Give one for each sentence.", path)

    def document(self, position: int) -> str | None:
        return self._entry("docs", position)

    def label(self, position: int) -> str | None:
        return self._entry("labels", position)

    def _entry(self, kind: SideData, position: int) -> str | None:
        if kind in self.side_data:
            return self.side_data[kind][position]
        if kind in self.tuned_with:
            raise InputError(f"a feature was tuned with the sentences' {kind}. Give them with --{kind}.")
        return None

    def neighbour(self, position: int, step: int) -> int | None:
        """Return the position of the sentence before (-1) or after (1), if it is in the same document."""
        if step > 0 and not self.is_whole:
            raise InputError(
                "a feature reads the next sentence, but each line is translated as it arrives. "
                "Set `looks_ahead = True` in the feature, run the experiment again, and export it."
            )
        other = position + step
        if not 0 <= other < len(self.lines) or self.document(other) != self.document(position):
            return None
        return other
