"""Cutting a table into per-sentence tables, in one pass over it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from mtfeat import _rules, progress
from mtfeat.rules.grammar_files import Piece
from mtfeat.rules.table import Block, Layout, TableFormat, Warnings, read_table
from mtfeat.text.spelling import Spelling
from mtfeat.textio import StrPath, split_words

HELD_BYTES = 128 << 20


def filter_tables(
    tables: Sequence[StrPath],
    sentences: Sequence[str],
    layout: Layout,
    factor: int = 0,
    taken: Sequence[str] = (),
) -> Iterator[Piece]:
    """The rules that match each sentence, in their order. `factor` is the input factor of a Moses table."""
    blocks = (block for table in tables for block in read_table(table, layout, taken))
    return filter_blocks(blocks, sentences, layout, factor)


def filter_blocks(
    blocks: Iterable[Block], sentences: Sequence[str], layout: Layout, factor: int = 0, *, warn: bool = True
) -> Iterator[Piece]:
    spelling = Spelling(factor=factor if layout.format.is_moses else None)
    keys = [spelling.match_keys(split_words(sentence)) for sentence in sentences]
    if layout.format is TableFormat.MOSES_CHART:  # its rules may mention the sentence's ends
        keys = [["<s>", *tokens, "</s>"] for tokens in keys]
    cutter, warnings = _rules.Cutter(keys, layout.format.is_moses), Warnings()

    def held() -> Iterator[Piece]:
        return (Piece(sentence, cutter.take(sentence)) for sentence in range(len(sentences)))

    with progress.task("Cutting rules") as advance:
        for block in blocks:
            cutter.add(block.reader)
            if cutter.held_bytes > HELD_BYTES:
                yield from held()
            warnings.add(block.problems if warn else ())
            advance(len(block))
    yield from held()
    warnings.log()
