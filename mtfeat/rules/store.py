"""The store: the rules of a text's sentences, parsed once, in a file that is mapped and not read."""

from __future__ import annotations

import hashlib
import io
import mmap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import IO, NamedTuple

import numpy as np

from mtfeat import _rules, saved
from mtfeat.rules.applications import AllPlaces, marked_text
from mtfeat.rules.arrays import Indices, Scores, ranges
from mtfeat.rules.column import Column, Values, splice
from mtfeat.rules.grammar_files import Piece
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import Block, Layout, Table, TableFormat, Warnings, require_readable, take_problems
from mtfeat.textio import StrPath

_KIND, _FORMAT = "rule store", 1


def write_store(
    stream: IO[bytes],
    pieces: Iterable[Piece],
    sentences: int,
    layout: Layout,
    reordering: Table | None = None,
) -> None:
    """The one writer, for rules that are extracted, cut from a table or given.

    Phrase pairs may come with their reordering table.
    """
    builder, warnings = _rules.StoreBuilder(*layout.native, ()), Warnings()
    runs: list[list[Indices]] = [[] for _ in range(sentences)]
    for piece in pieces:
        runs[piece.sentence].append(builder.add(piece.text, piece.line))
        problems = take_problems(builder, piece.path or "")
        require_readable(problems)
        warnings.add(problems if piece.path else ())  # a cut has reported them, with the table's own lines
    warnings.log()
    _save(stream, builder, runs, layout, reordering, {})


def _save(
    stream: IO[bytes],
    builder: _rules.StoreBuilder,
    runs: Sequence[Sequence[Indices]],
    layout: Layout,
    reordering: Table | None,
    more: Mapping[str, object],
) -> None:
    header = {"layout": astuple(layout), "runs": [sum(map(len, each)) // 2 for each in runs], **more}
    orders = io.BytesIO()
    if reordering is not None:
        reordering.native.save(orders.write)
        header["reordering"] = reordering.layout.columns, orders.tell()
    saved.write_header(stream, _KIND, _FORMAT, header)
    saved.write_aligned(stream, orders.getvalue())
    saved.write_aligned(stream, b"".join(part.tobytes() for each in runs for part in each))
    builder.table.save(stream.write)


class Addition(NamedTuple):
    """The rules that features add to one sentence."""

    text: bytes
    values: Mapping[str, Scores]  # that they bring, by column; nan for none


class Store:
    def __init__(self, stream: IO[bytes], source: StrPath) -> None:
        """`source` is the user's file that messages about the rules name."""
        header, self._mapped, data = saved.map_file(stream, _KIND, _FORMAT)
        self.file = stream.name
        self.reordering: Table | None = None
        if "reordering" in header:
            columns, size = header["reordering"]
            self.reordering = Table(
                _rules.Table(data[:size]), Layout(TableFormat.MOSES_PHRASE, columns), source
            )
            data = data[saved.aligned(size) :]
        self._starts = np.cumsum([0, *header["runs"]])
        size = 8 * int(self._starts[-1])
        self._runs = data[:size].view(np.uint32).reshape(-1, 2)  # the first rule and the count
        format, *rest = header["layout"]
        self._saved = data[saved.aligned(size) :]
        self.table = Table(_rules.Table(self._saved), Layout(TableFormat(format), *rest), source)
        added = header.get("added", {"key": None, "names": [], "counts": []})
        self.added_key: str | None = added["key"]  # of the rules that features added
        self._added_starts = np.cumsum([0, *added["counts"]])
        shape = len(added["names"]), int(self._added_starts[-1])
        values = data[len(data) - 8 * shape[0] * shape[1] :].view(np.float64).reshape(shape)
        self._brought = dict(zip(added["names"], values, strict=True))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def _runs_of(self, sentence: int) -> Indices:
        return self._runs[self._starts[sentence] : self._starts[sentence + 1]]

    def ids(self, sentence: int) -> Indices:
        """The sentence's rules, by their numbers in the table."""
        return ranges(*self._runs_of(sentence).astype(np.int64).T)

    def rules(self, sentence: int) -> RuleList:
        starts = self._added_starts
        brought = {name: row[starts[sentence] : starts[sentence + 1]] for name, row in self._brought.items()}
        return RuleList(self.table, self.ids(sentence), brought)

    def write_extended(self, stream: IO[bytes], additions: Sequence[Addition]) -> None:
        """Write a store in which each sentence has an addition's rules after these."""
        builder = _rules.StoreBuilder(*self.table.layout.native, ())
        builder.start_from(self._saved)
        runs = [[self._runs_of(at).ravel(), builder.add(each.text, 1)] for at, each in enumerate(additions)]
        require_readable(take_problems(builder, self.table.path))
        names = list(additions[0].values) if additions else []
        key = hashlib.sha256(b"\0".join(each.text for each in additions)).hexdigest()[:16]
        added = {"key": key, "names": names, "counts": [each.text.count(b"\n") for each in additions]}
        _save(stream, builder, runs, self.table.layout, self.reordering, {"added": added})
        stream.writelines(each.values[name].tobytes() for name in names for each in additions)

    def release(self) -> None:
        """Give back the pages that were read. They return from the file when next needed."""
        self._mapped.madvise(mmap.MADV_DONTNEED)


@dataclass(frozen=True)
class StoredRules:
    """One sentence's rules, with a feature set's columns beside them."""

    store: Store
    sentence: int
    columns: Sequence[Column] = ()

    def rules(self) -> RuleList:
        return self.store.rules(self.sentence)

    def values(self, rules: RuleList) -> list[Values]:
        return [column.values(self.sentence, rules) for column in self.columns]

    def places(self, rules: RuleList) -> AllPlaces | None:
        """None unless some values depend on the place."""
        return next((values.places for values in self.values(rules) if values.places), None)

    def text(self, more: Sequence[Values] = ()) -> bytes:
        """For an outside decoder, which also needs `marked_sentence`."""
        table, rules = self.store.table, self.rules()
        if not (self.columns or more):
            return rules.write()
        return splice(RuleList(Block(rules.write(), table.layout, table.path)), [*self.values(rules), *more])

    def marked_sentence(self) -> str | None:
        """The sentence that goes with `text`, if some values depend on the place."""
        places = self.places(self.rules())
        return marked_text(places.sentence, places.marked()) if places else None
