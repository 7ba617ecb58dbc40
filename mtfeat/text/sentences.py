"""The readers of every file that has a line for each sentence: text, tags, documents or labels.

A file is plain lines, a test set (in WMT's markup, or named as sacrebleu names it), or a table. A table's
column is chosen by FILE::COLUMN or by its known form, and any other table is refused.
"""

from __future__ import annotations

import itertools
import logging
import os
from collections.abc import Iterable, Iterator, Sequence

from mtfeat.text.known_forms import is_wmt_json, known_column, read_wmt_json
from mtfeat.text.sacrebleu_sets import read_test_set
from mtfeat.text.sentence_file import Role, SentenceFile
from mtfeat.text.tables import Table, find_table
from mtfeat.text.text_file import WHOLE_LINES, TextFile
from mtfeat.text.wmt_markup import is_markup, read_markup
from mtfeat.textio import BLOCK_BYTES, Blocks, StrPath, block_lines, is_stream, is_test_set

logger = logging.getLogger(__name__)


def _is_marked_up_set(file: TextFile, bare_segs: bool) -> bool:
    return file.column != WHOLE_LINES and is_markup(file.head, bare_segs=bare_segs)


def _as_blocks(lines: Iterable[str], size: int) -> Blocks:
    """Group lines as `read_blocks` does, in blocks of about `size` bytes with their first line's number."""
    first = 1
    block: list[str] = []
    length = 0
    for line in lines:
        block.append(line + "\n")
        length += len(line) + 1
        if length >= size:
            yield first, "".join(block).encode()
            first += len(block)
            block = []
            length = 0
    if block:
        yield first, "".join(block).encode()


def _choose_column(table: Table, role: Role | None, language: str | None) -> int:
    column = known_column(table, role, language) if table.column is None else None
    return table.chosen_column() if column is None else column


def _open(
    source: StrPath | TextFile,
    role: Role | None,
    language: str | None = None,
    *,
    bare_segs: bool = True,
    keeps_bars: bool = False,
    size: int = BLOCK_BYTES,
    waits: bool = True,
) -> SentenceFile | Blocks:
    """Read a test set whole, or start to stream the sentences of any other file.

    bare_segs: a file of <seg> lines alone is a test set, and not a decoder's input.
    keeps_bars: lines with ||| stay whole, and are not a table.
    waits: wait for a pipe to fill a block. Otherwise each line is passed on as it arrives.
    """
    if not isinstance(source, TextFile) and is_test_set(source):
        return read_test_set(source, role, language)
    file = source if isinstance(source, TextFile) else TextFile(source, size, waits=waits)
    if _is_marked_up_set(file, bare_segs):
        return read_markup(file.text(), file.name, None if language else role, language)
    table = find_table(file, keeps_bars=keeps_bars)
    if table is None:
        return file.blocks()
    column = _choose_column(table, role, language)
    if is_wmt_json(table):
        return read_wmt_json(table, column, file.name, role)
    is_arriving = not waits and is_stream(file.path)
    return _as_blocks(table.stream(column), 1 if is_arriving else size)


def _first_version(file: SentenceFile) -> list[str]:
    if len(file.versions) > 1:
        count = len(file.versions)
        logger.warning("%s: holds %d references for each sentence. The first is read.", file.path, count)
    return file.lines


def _sentences(opened: SentenceFile | Blocks) -> Iterator[str]:
    return iter(_first_version(opened)) if isinstance(opened, SentenceFile) else block_lines(opened)


def is_structured_set(path: StrPath, *, bare_segs: bool = False) -> bool:
    """Tell whether a name stands for one of sacrebleu's test sets, or for one in WMT's markup or JSON.

    Unlike plain lines, such a set may have documents and several references.
    """
    if is_test_set(path):
        return True
    file = TextFile(path)
    if _is_marked_up_set(file, bare_segs):
        return True
    table = find_table(file)
    return table is not None and is_wmt_json(table)


def parse_set(name: str, data: bytes) -> SentenceFile:
    """Read a set of one side that is not in a file."""
    return read_markup(data.decode(), name, None)


def read_sentence_file(path: StrPath | TextFile, role: Role) -> SentenceFile:
    """Read what a file holds for a role: sources, references, outputs, or documents or labels by sentence.

    Give a `TextFile` if you have looked at the file's start already, since a pipe can be read only once.
    """
    opened = _open(path, role)
    if isinstance(opened, SentenceFile):
        return opened
    return SentenceFile(path.name if isinstance(path, TextFile) else path, {"": list(block_lines(opened))})


def read_references(paths: Iterable[StrPath], source: StrPath) -> list[tuple[StrPath, list[str]]]:
    """Return each reference translation, with its file. If the source is a set, they are put in its order."""
    files = [read_sentence_file(path, "reference") for path in paths]
    if any(file.ids for file in files) and not is_stream(source):  # a pipe has been read already
        is_reference = any(os.fspath(file.path) == os.fspath(source) for file in files)
        order = files[0] if is_reference else read_sentence_file(source, "source")
        files = [file.in_order_of(order if order.ids else files[0]) for file in files]
    return [(file.path, lines) for file in files for lines in file.versions.values()]


def sentence_blocks(
    path: StrPath, size: int = BLOCK_BYTES, *, role: Role | None = None, language: str | None = None
) -> Blocks:
    """Yield a file's sentences as `read_blocks` yields lines. A role or language picks among its sides."""
    opened = _open(path, role, language, size=size)
    if isinstance(opened, SentenceFile):
        yield from _as_blocks(_first_version(opened), size)
    else:
        yield from opened


def iter_sentences(path: StrPath, *, role: Role | None = None, language: str | None = None) -> Iterator[str]:
    """Yield a file's sentences, blank ones included."""
    return block_lines(sentence_blocks(path, role=role, language=language))


def count_sentences(path: StrPath, *, role: Role | None = None, language: str | None = None) -> int:
    return sum(block.count(b"\n") for _, block in sentence_blocks(path, role=role, language=language))


def iter_decoder_input(path: StrPath) -> Iterator[str]:
    """Yield a file's sources. A decoder's own <seg> lines, and cdec's `source ||| reference`, stay whole."""
    return _sentences(_open(path, "source", bare_segs=False, keeps_bars=True))


def arriving_sources(path: StrPath, bare_segs: bool) -> Iterator[Iterable[str]]:
    """Yield a file's sources in groups of those that have arrived, so that a pipe is answered at once.

    A test set is one group.
    """
    opened = _open(path, "source", bare_segs=bare_segs, keeps_bars=True, waits=False)
    if isinstance(opened, SentenceFile):
        return iter([opened.lines])
    return (block_lines([block]) for block in opened)


def parallel_sentences(paths: Sequence[StrPath], languages: Sequence[str] = ()) -> list[Iterator[str]]:
    """Return each file's sentences, with sets in the order of the first.

    A language chooses among a file's sides. A file that is given first and second is source, then target.
    """
    is_given_twice = len(paths) > 1 and os.fspath(paths[0]) == os.fspath(paths[1])
    roles: tuple[Role, ...] = ("source", "reference") if is_given_twice else ()
    columns = []
    first_set = None
    for path, role, language in itertools.zip_longest(paths, roles, languages):
        opened = _open(path, role, language)
        if isinstance(opened, SentenceFile):
            first_set = first_set or opened
            opened = opened.in_order_of(first_set)
        columns.append(_sentences(opened))
    return columns
