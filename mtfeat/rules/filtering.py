"""Filtering a table into a grammar for each sentence, in one pass over the table."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence

from mtfeat import _rules, progress
from mtfeat.rules.grammar_files import Piece
from mtfeat.rules.table import Block, Layout, TableFormat, Warnings, read_table
from mtfeat.text.spelling import Spelling
from mtfeat.textio import StrPath, split_words

HELD_BYTES = 128 << 20  # of matching rules, which are handed on once there are more


def filter_tables(
    tables: Sequence[StrPath],
    sentences: Sequence[str],
    layout: Layout,
    factor: int = 0,
    taken: Sequence[str] = (),
) -> Iterator[Piece]:
    """Yield the rules that match each sentence, in the tables' order. A sentence may get several pieces.

    `factor` is the input factor of a Moses table. A rule must not have a feature that is named in `taken`.
    """
    blocks = itertools.chain.from_iterable(read_table(table, layout, taken) for table in tables)
    return filter_blocks(blocks, sentences, layout, factor)


def filter_blocks(
    blocks: Iterable[Block], sentences: Sequence[str], layout: Layout, factor: int = 0, *, warn: bool = True
) -> Iterator[Piece]:
    """Filter rules that are parsed already. With `warn`, the blocks' lesser problems are logged."""
    spelling = Spelling(factor=factor if layout.format.is_moses else None)
    keys = [spelling.match_keys(split_words(sentence)) for sentence in sentences]
    if layout.format is TableFormat.MOSES_CHART:  # its rules may mention the sentence's boundaries
        keys = [["<s>", *tokens, "</s>"] for tokens in keys]
    table_filter = _rules.TableFilter(keys, layout.format.is_moses)
    warnings = Warnings()

    def flush() -> Iterator[Piece]:
        for sentence in range(len(sentences)):
            yield Piece(sentence, table_filter.take(sentence))

    with progress.task("Filtering rules") as advance:
        for block in blocks:
            table_filter.add(block.reader)
            if table_filter.held_bytes > HELD_BYTES:
                yield from flush()
            if warn:
                warnings.add(block.problems)
            advance(len(block))
    yield from flush()
    warnings.log()
