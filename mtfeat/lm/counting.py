"""Reading a text and counting its n-grams, within a limit of memory."""

from __future__ import annotations

import contextlib
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from mtfeat import _lm, progress
from mtfeat.errors import InputError
from mtfeat.lm.threads import map_for_one_consumer, run_pass
from mtfeat.memory import GIGABYTE, memory_limit
from mtfeat.parallel import read_file_ahead
from mtfeat.text.line_warnings import FlawedLines
from mtfeat.text.sentences import sentence_blocks
from mtfeat.textio import StrPath, is_stdout, writing_to

DEFAULT_GIGABYTES = 2.0


@contextlib.contextmanager
def open_spool(output: StrPath, gigabytes: float) -> Iterator[_lm.Spool]:
    """Yield the storage for the n-grams. What does not fit in memory goes to a nameless temporary file.

    That file lies beside the output if it can, since the system's temporary folder may itself be in memory.
    """
    if not gigabytes > 0:
        raise InputError(f"the memory limit is {gigabytes:g}. Give a number of GB above 0.")
    limit = min(gigabytes * GIGABYTE, memory_limit() / 2)  # the vocabulary and the buffers need some too
    target = Path(output)
    is_stream = is_stdout(output) or (target.exists() and not target.is_file())
    folder = tempfile.gettempdir() if is_stream else target.resolve().parent
    with (
        writing_to(f"{folder} (TMPDIR)" if is_stream else output),
        tempfile.TemporaryFile(dir=folder) as file,
    ):
        yield _lm.Spool(int(limit), file.fileno())


def read_files(paths: Sequence[StrPath], spool: _lm.Spool, order: int, jobs: int | None) -> _lm.TrainingText:
    """Read tokenised text, a sentence a line, and warn of lines that may not be as they were meant."""
    text = _lm.TrainingText(spool)
    symbol_lines = FlawedLines(
        "<s>, </s> and <unk> are the model's own symbols, and were left out of the text"
    )
    empty_lines = FlawedLines("the line is empty, and counts as a sentence of no words")
    for path in paths:
        first_line = 1
        blocks = read_file_ahead(path, (lines for _, lines in sentence_blocks(path)), jobs)
        for block in _add_blocks(text, blocks, jobs):
            _note_lines(symbol_lines, path, first_line, block.lines_with_symbols)
            _note_lines(empty_lines, path, first_line, block.empty_lines)
            first_line += block.lines
            text.make_room_to_count(order)  # now, since this thread may be waiting for decompression anyway
    symbol_lines.warn()
    if not text.words:
        raise InputError("there are no words. Give tokenised text, a sentence a line.", paths[0])
    empty_lines.warn()
    return text


def _note_lines(flawed: FlawedLines, path: StrPath, first_line: int, offsets: Sequence[int]) -> None:
    if offsets:
        flawed.add(path, first_line + offsets[0], len(offsets))


def read_tokens(blocks: Iterable[bytes], spool: _lm.Spool, jobs: int | None) -> _lm.TrainingText:
    """Read blocks of whole lines that a program made, and so need no warnings."""
    text = _lm.TrainingText(spool)
    for _ in _add_blocks(text, blocks, jobs):
        pass
    return text


def _add_blocks(text: _lm.TrainingText, blocks: Iterable[bytes], jobs: int | None) -> Iterator[_lm.TextBlock]:
    """Add blocks of lines to the text, and yield each once it is added."""
    with progress.task("Reading lines") as advance:
        for block in map_for_one_consumer(_lm.TextBlock, blocks, jobs):
            try:
                text.add(block)
            except OverflowError:
                raise InputError("the language model's text passes 4 billion words. Use less.") from None
            advance(block.lines)
            yield block


def count_ngrams(text: _lm.TrainingText, thresholds: Sequence[int], jobs: int | None) -> _lm.Counts:
    """Count the n-grams of each order that `thresholds` has a pruning count for. This uses up the text."""
    counts = _lm.Counts(text, thresholds)
    run_pass("Collecting n-grams", counts.distribute, text.blocks, jobs)
    run_pass("Counting n-grams", counts.count, counts.bins, jobs)
    counts.finish()
    return counts
