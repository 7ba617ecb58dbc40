"""Some of a table's rules, such as one sentence's."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from mtfeat import _rules
from mtfeat.errors import InputError
from mtfeat.rules.arrays import Indices, Ragged, Scores
from mtfeat.rules.table import Block, Table, TableFormat


class RuleList:
    """It numbers its rules, and their distinct source sides, from 0."""

    def __init__(
        self, table: Table, ids: Indices | None = None, brought: Mapping[str, Scores] | None = None
    ) -> None:
        """Rules that features added come last, and `brought` has their values, by column."""
        self.table, self.brought = table, brought or {}
        self.ids = np.asarray(np.arange(len(table)) if ids is None else ids, dtype=np.uint32)
        self.native = _rules.RuleList(table.native, self.ids)

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def sides(self) -> Indices:
        """The source side of each rule."""
        return self.native.side_of().astype(np.intp)

    @cached_property
    def sources(self) -> Ragged:
        """The symbols of each source side: a word's number in the table, or below 0 for a gap."""
        return Ragged(*self.native.sources())

    @cached_property
    def targets(self) -> Ragged:
        return Ragged(*self.native.targets())

    @cached_property
    def links(self) -> Ragged:
        """Each rule's links between words, as pairs of offsets among its source and its target symbols."""
        pairs, starts = self.native.links()
        return Ragged(pairs.reshape(-1, 2), starts)

    def write(
        self,
        to: TableFormat | None = None,
        *,
        words: Sequence[str] = (),
        labels: Sequence[str] = (),
        features: Sequence[str] = (),
        dense: Sequence[int] = (),
        constants: str = "",
    ) -> bytes:
        """The rules' lines, in their own syntax or converted `to` the other. The lists give other spellings
        for the table's, by number. `dense` has the numbers of the features that become Moses's scores."""
        layout = self.table.layout
        format, dense = to or layout.format, dense if to else range(layout.columns)
        return self.native.write(format.code, to is not None, words, labels, features, dense, constants)

    def text(self, rule: int) -> str:
        if isinstance(self.table, Block):
            return self.table.reader.line(int(self.ids[rule]))
        return RuleList(self.table, self.ids[rule : rule + 1]).write()[:-1].decode()

    def error(self, message: str, rule: int) -> InputError:
        """An error that quotes one of the rules."""
        line = self.table.line_number(int(self.ids[rule]))
        return InputError(f"{message}\nThe rule: {self.text(rule)[:300]}", self.table.path, line)
