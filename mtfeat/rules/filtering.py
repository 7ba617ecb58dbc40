"""Filtering a table into a grammar for each sentence.

A sentence gets every rule whose source side matches it, with a nonterminal covering one word or more. The
decoder's span limit is not applied here.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence

from mtfeat import _rules, progress
from mtfeat.rules.grammar_files import Piece
from mtfeat.rules.table import Block, Layout, Warnings, read_table
from mtfeat.rules.table_file import TableFile
from mtfeat.text.spelling import Spelling
from mtfeat.textio import StrPath, split_words

HELD_BYTES = 128 << 20  # the matching rules are yielded whenever they exceed this, to bound memory


def filter_tables(
    tables: Sequence[StrPath],
    sentences: Sequence[str],
    layout: Layout,
    factor: int = 0,
    taken: Sequence[str] = (),
) -> Iterator[Piece]:
    """Yield the rules that match each sentence, in the tables' order. They may come in several pieces.

    This takes one pass and leaves no index, which suits tables that are read once.
    `factor` is the input factor that a Moses table matches. `taken` names the features that are about to be
    added: a rule that has one already is an error.
    """
    blocks = itertools.chain.from_iterable(read_table(table, layout, taken) for table in tables)
    return filter_blocks(blocks, sentences, layout, factor)


def filter_table_files(
    tables: Sequence[TableFile], sentences: Sequence[str], factor: int = 0
) -> Iterator[Piece]:
    """Do as `filter_tables` does, but through the indexes of large tables. All must have one layout."""
    layout = tables[0].layout
    keys = _match_keys(sentences, layout, factor)
    blocks = itertools.chain.from_iterable(table.blocks(keys) for table in tables)
    yield from filter_blocks(blocks, sentences, layout, factor, warn=False)
    warnings = Warnings()
    for table in tables:
        if not table.is_exported:  # its experiment has warned already
            warnings.merge(table.warnings)
    warnings.log()


def filter_blocks(
    blocks: Iterable[Block], sentences: Sequence[str], layout: Layout, factor: int = 0, *, warn: bool = True
) -> Iterator[Piece]:
    """Filter rules that are parsed already. With `warn`, log any faults that left their lines readable."""
    table_filter = _rules.TableFilter(_match_keys(sentences, layout, factor), layout.format.is_moses)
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


def _match_keys(sentences: Sequence[str], layout: Layout, factor: int) -> list[list[str]]:
    """Return each sentence's tokens as they must stand in a rule for it to apply."""
    spelling = Spelling(factor=factor if layout.format.is_moses else None)
    return [layout.with_boundaries(spelling.match_keys(split_words(sentence))) for sentence in sentences]
