"""The store: the rules of a text's sentences, parsed once, in a file that is mapped into memory.

Sentences share most of their rules, so all rules are in one table, and each sentence lists its own as runs of
consecutive rules. A run is a pair of numbers: its first rule, and how many it has. The file holds, in order:

1. a JSON header;
2. the reordering table, if there is one;
3. the runs of all sentences;
4. the table of rules;
5. the feature values of the rules that features added, if there are any.
"""

from __future__ import annotations

import contextlib
import hashlib
import mmap
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import IO, Any, NamedTuple, Protocol

import numpy as np

from mtfeat import _rules, mapped_files
from mtfeat.errors import InputError
from mtfeat.rules.applications import AllApplications, marked_text
from mtfeat.rules.arrays import Indices, Scores, ranges
from mtfeat.rules.column import Column, Values, splice
from mtfeat.rules.grammar_files import Piece
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import Block, Layout, Table, TableFormat, Warnings, require_readable, take_problems
from mtfeat.textio import StrPath, writing_to

_KIND = "rule store"
_FORMAT = 1
_KEY_DIGITS = 16  # of the hexadecimal hash that identifies the added rules
_RUN_BYTES = 8  # two 32-bit numbers
_VALUE_BYTES = 8  # a 64-bit float
_NO_RUNS = np.zeros(0, np.uint32)


class Addition(NamedTuple):
    """The rules that features add to one sentence."""

    text: bytes
    values: Mapping[str, Scores]  # for each feature name, the rules' values, with nan for no value


class _NativeTable(Protocol):
    def save(self, write: Callable[[memoryview], object], /) -> None: ...


class BuiltTable(NamedTuple):
    """A table of rules that C++ has built in memory, and that is about to be saved as a store."""

    native: _NativeTable
    layout: Layout


@contextlib.contextmanager
def refusing_overflow() -> Iterator[None]:
    """Turn the overflow of a table's 32-bit indices into an error that says what to do."""
    try:
        yield
    except OverflowError:
        raise InputError("the sentences have too many rules for one store. Lower shard_size.") from None


def write_store(
    stream: IO[bytes],
    pieces: Iterable[Piece],
    sentences: int,
    layout: Layout,
    reordering: Table | None = None,
) -> None:
    """Write a store of rules that were filtered from a table, or given as grammars.

    Phrase pairs may come with their reordering table.
    """
    builder = _rules.StoreBuilder(*layout.native, ())
    warnings = Warnings()
    runs: list[list[Indices]] = [[] for _ in range(sentences)]
    for piece in pieces:
        runs[piece.sentence].append(builder.add(piece.text, piece.line))
        problems = take_problems(builder, piece.path or "")
        require_readable(problems)
        if piece.path:  # otherwise the filter has reported them, with the table's own line numbers
            warnings.add(problems)
    warnings.log()
    joined_runs = [np.concatenate([_NO_RUNS, *arrays]) for arrays in runs]
    write_built_store(stream, BuiltTable(builder.table, layout), joined_runs, reordering)


def write_built_store(
    stream: IO[bytes],
    table: BuiltTable,
    runs: Sequence[Indices],
    reordering: BuiltTable | Table | None = None,
    additions: Sequence[Addition] | None = None,
) -> None:
    """Write a store of rules that are in a table already. `runs` has a flat array for each sentence."""
    run_bytes = [array.tobytes() for array in runs]
    header: dict[str, Any] = {
        "layout": astuple(table.layout),
        "runs": [len(data) // _RUN_BYTES for data in run_bytes],
    }
    if additions is not None:
        header["added"] = _describe_additions(additions)
    if reordering is not None:
        sizes: list[int] = []
        reordering.native.save(lambda part: sizes.append(len(part)))
        header["reordering"] = (reordering.layout.columns, sum(sizes))

    mapped_files.write_header(stream, _KIND, _FORMAT, header)
    if reordering is not None:
        reordering.native.save(stream.write)
    mapped_files.write_aligned(stream, b"".join(run_bytes))
    table.native.save(stream.write)
    if additions is not None:
        for name in header["added"]["names"]:
            stream.writelines(addition.values[name].tobytes() for addition in additions)


def _describe_additions(additions: Sequence[Addition]) -> dict[str, Any]:
    """Return the header's entry for added rules: their hash, their features, and each sentence's count."""
    texts = [addition.text for addition in additions]
    return {
        "key": hashlib.sha256(b"\0".join(texts)).hexdigest()[:_KEY_DIGITS],
        "names": list(additions[0].values) if additions else [],
        "counts": [text.count(b"\n") for text in texts],
    }


class Store:
    """A saved store, mapped into memory."""

    def __init__(self, stream: IO[bytes], source: StrPath) -> None:
        """`source` is the user's file that messages about the rules name."""
        header, self._mapped, data = mapped_files.map_file(stream, _KIND, _FORMAT)
        self.file = stream.name

        self.reordering: Table | None = None
        if "reordering" in header:
            columns, size = header["reordering"]
            reordering_layout = Layout(TableFormat.MOSES_PHRASE, columns)
            self.reordering = Table(_rules.Table(data[:size]), reordering_layout, source)
            data = data[mapped_files.aligned(size) :]

        self._run_starts = np.cumsum([0, *header["runs"]])
        size = _RUN_BYTES * int(self._run_starts[-1])
        self._runs = data[:size].view(np.uint32).reshape(-1, 2)
        data = data[mapped_files.aligned(size) :]

        table_format, *other_fields = header["layout"]
        self._saved_table = data  # the table knows its own length
        self.table = Table(_rules.Table(data), Layout(TableFormat(table_format), *other_fields), source)

        added = header.get("added", {"key": None, "names": [], "counts": []})
        self.added_key: str | None = added["key"]  # a hash of the rules that features added
        self._added_starts = np.cumsum([0, *added["counts"]])
        name_count = len(added["names"])
        rule_count = int(self._added_starts[-1])
        size = _VALUE_BYTES * name_count * rule_count
        values = data[len(data) - size :].view(np.float64).reshape(name_count, rule_count)
        self._added_values = dict(zip(added["names"], values, strict=True))

    def __len__(self) -> int:
        """Return the number of sentences."""
        return len(self._run_starts) - 1

    def ids(self, sentence: int) -> Indices:
        """List the sentence's rules, by their numbers in the table."""
        runs = self._runs_of(sentence).astype(np.int64)
        return ranges(runs[:, 0], runs[:, 1])

    def rules(self, sentence: int) -> RuleList:
        added_values = {}
        for name, values in self._added_values.items():
            added_values[name] = values[self._added_starts[sentence] : self._added_starts[sentence + 1]]
        return RuleList(self.table, self.ids(sentence), added_values)

    def write_extended(self, stream: IO[bytes], additions: Sequence[Addition]) -> None:
        """Write a store in which each sentence has its addition's rules after these."""
        builder = _rules.StoreBuilder(*self.table.layout.native, ())
        builder.start_from(self._saved_table)
        runs = []
        for sentence, addition in enumerate(additions):
            added_runs = builder.add(addition.text, 1)
            runs.append(np.concatenate([self._runs_of(sentence).ravel(), added_runs]))
        require_readable(take_problems(builder, self.table.path))
        write_built_store(
            stream, BuiltTable(builder.table, self.table.layout), runs, self.reordering, additions
        )

    def release(self) -> None:
        """Free the memory pages that were read. They return from the file when next needed."""
        self._mapped.madvise(mmap.MADV_DONTNEED)

    def _runs_of(self, sentence: int) -> Indices:
        return self._runs[self._run_starts[sentence] : self._run_starts[sentence + 1]]


def temporary_store(
    write: Callable[[IO[bytes]], object], source: StrPath, folder: Path | None = None
) -> Store:
    """Return a store that `write` fills. Its file has no name, so not even a kill leaves it behind."""
    with writing_to(folder or f"{tempfile.gettempdir()} (TMPDIR)"):
        if folder is not None:
            folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder) as stream:
            write(stream)
            stream.flush()
            return Store(stream, source)


@dataclass(frozen=True)
class StoredRules:
    """One sentence's rules in a store, with the columns of a feature set."""

    store: Store
    sentence: int
    columns: Sequence[Column] = ()

    def rules(self) -> RuleList:
        return self.store.rules(self.sentence)

    def values(self, rules: RuleList) -> list[Values]:
        return [column.values(self.sentence, rules) for column in self.columns]

    def applications(self, rules: RuleList) -> AllApplications | None:
        """Return the rule applications, or None if no column is span-specific."""
        for values in self.values(rules):
            if values.applications:
                return values.applications
        return None

    def text(self, more: Sequence[Values] = ()) -> bytes:
        """Write the rules with the values of the columns and of `more`. Their input is `marked_sentence`."""
        rules = self.rules()
        if not (self.columns or more):
            return rules.write()
        block = Block(rules.write(), self.store.table.layout, self.store.table.path)
        return splice(RuleList(block), [*self.values(rules), *more])

    def marked_sentence(self) -> str | None:
        """Return the sentence with the marks that `text` uses, or None if no column is span-specific."""
        applications = self.applications(self.rules())
        if applications is None:
            return None
        return marked_text(applications.sentence, applications.marked())
