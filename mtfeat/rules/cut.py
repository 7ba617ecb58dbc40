"""Cutting a table into per-sentence tables, in one pass over it."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from pathlib import Path

from isal import igzip

from mtfeat import _rules, progress
from mtfeat.rules.table import Layout, TableFormat, Warnings, read_table
from mtfeat.text.spelling import Spelling
from mtfeat.textio import StrPath, split_words

logger = logging.getLogger(__name__)

HELD_BYTES = 128 << 20


def grammar_name(number: int) -> str:
    """The name that both cdec's extractor and Moses's per-sentence tables use."""
    return f"grammar.{number}.gz"


def _flush(cutter: _rules.Cutter, paths: Sequence[Path]) -> None:
    # Each flush adds a gzip member, so that no file stays open; both decoders read on through members.
    for index, path in enumerate(paths):
        lines = cutter.take(index)
        if lines or not path.exists():
            with path.open("ab") as stream:
                stream.write(igzip.compress(lines, compresslevel=1, mtime=0))


def cut_tables(
    tables: Sequence[StrPath],
    sentences: Sequence[str],
    folder: Path,
    *,
    layout: Layout | None = None,
    factor: int = 0,
    taken: Sequence[str] = (),
) -> tuple[Layout, int]:
    """Write the rules that match sentence i, in their order, to `folder`/grammar.i.gz.

    The folder must be a new one (see `saved.new_folder`). `factor` is the input factor of a Moses table.
    Returns the tables' layout and the number of rules written.
    """
    paths = [folder / grammar_name(index) for index in range(len(sentences))]
    cutter, warnings = None, Warnings()
    with progress.task("Cutting rules") as advance:
        for block in (block for table in tables for block in read_table(table, layout, taken)):
            layout = block.layout
            cutter = cutter or _make_cutter(sentences, layout.format, factor)
            cutter.add(block.scan)
            if cutter.held_bytes > HELD_BYTES:
                _flush(cutter, paths)
            warnings.add(block.problems)
            advance(len(block.scan))
    cutter = cutter or _rules.Cutter([[] for _ in sentences])
    _flush(cutter, paths)
    if warnings.count:
        logger.warning("%s", warnings)
    return layout or Layout(), cutter.rules_dealt


def _make_cutter(sentences: Sequence[str], format: TableFormat, factor: int) -> _rules.Cutter:
    spelling = Spelling(factor=factor if format.is_moses else None)
    keys = [spelling.match_keys(split_words(sentence)) for sentence in sentences]
    if format is TableFormat.MOSES_CHART:  # its rules may mention the sentence's ends
        keys = [["<s>", *tokens, "</s>"] for tokens in keys]
    return _rules.Cutter(keys)
