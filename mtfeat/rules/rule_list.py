"""A selection of a table's rules, such as one sentence's, as arrays and as text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from mtfeat import _rules
from mtfeat.errors import InputError
from mtfeat.rules.arrays import Indices, Ragged, Scores
from mtfeat.rules.table import Block, Table, TableFormat

QUOTED_CHARACTERS = 300  # of a rule, in an error


class RuleList:
    """Some of a table's rules. The list numbers them from 0, and likewise their distinct source sides."""

    def __init__(
        self, table: Table, ids: Indices | None = None, added_values: Mapping[str, Scores] | None = None
    ) -> None:
        """`ids` are the rules' numbers in the table; by default the list has them all.

        Rules that features added come last, and `added_values` has the values that they came with, by name.
        """
        self.table = table
        self.added_values = added_values or {}
        self.ids = np.asarray(np.arange(len(table)) if ids is None else ids, dtype=np.uint32)
        self.native = _rules.RuleList(table.native, self.ids)

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def sides(self) -> Indices:
        """For each rule, the index of its source side in `sources`."""
        return self.native.side_of().astype(np.intp)

    @cached_property
    def sources(self) -> Ragged:
        """The symbols of each source side: a word's id in the table, or below 0 for a nonterminal."""
        return Ragged(*self.native.sources())

    @cached_property
    def targets(self) -> Ragged:
        """The symbols of each rule's target side, with -n for the source side's nth nonterminal."""
        return Ragged(*self.native.targets())

    @cached_property
    def alignments(self) -> Ragged:
        """Each rule's alignment points between words, as pairs of offsets in its source and target sides."""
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
        """Write the rules' lines, in their own syntax or converted `to` another.

        `words`, `labels` and `features` replace the table's spellings, by id. In converting, `dense` has the
        ids of the features that become Moses's dense scores, and `constants` is added to cdec's features.
        """
        layout = self.table.layout
        if to is None:
            dense = range(layout.columns)
        syntax = to or layout.format
        return self.native.write(syntax.code, to is not None, words, labels, features, dense, constants)

    def text(self, rule: int) -> str:
        """Return a rule's line: as it was written if the table has kept it, and otherwise written anew."""
        if isinstance(self.table, Block):
            return self.table.reader.line(int(self.ids[rule]))
        return RuleList(self.table, self.ids[rule : rule + 1]).write().decode().removesuffix("\n")

    def error(self, message: str, rule: int) -> InputError:
        """Make an error that quotes one of the rules."""
        line = self.table.line_number(int(self.ids[rule]))
        return InputError(
            f"{message}\nThe rule: {self.text(rule)[:QUOTED_CHARACTERS]}", self.table.path, line
        )
