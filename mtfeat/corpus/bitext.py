"""Parallel text with its word alignment, read and checked once for extraction, counting and pivoting."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from mtfeat import _corpus, progress
from mtfeat.corpus.alignment_text import malformed_point, out_of_range
from mtfeat.errors import InputError
from mtfeat.parallel import call_together, map_threads, read_ahead
from mtfeat.rules.arrays import Indices
from mtfeat.text.line_warnings import FlawedLines
from mtfeat.text.parallel_files import check_paths
from mtfeat.text.sentences import sentence_blocks
from mtfeat.textio import StrPath, require_equal_lengths

# Word ids, as in native/text.h. No token has one of the first two.
UNKNOWN = 0
BOUNDARY = 1
FIRST_WORD = 2

_ROLES = ("source", "target", "alignment")
_NO_POINTS = "holds no alignment points. Make them with: mtfeat align"
_SENTENCES_PER_TASK = 1 << 12
_SENTENCES_PER_PART = 1 << 14
_NO_EXTRACTION_SPAN = 1  # the cheapest span limit, for a text from which no rule is extracted


def read_bitext(
    paths: Sequence[StrPath], max_span: int, jobs: int | None = None, *, originals: Sequence[StrPath] = ()
) -> _corpus.Bitext:
    """Read the source, the target and their alignment. `max_span` limits the words under a hierarchical rule.

    If the files are temporary copies, messages name the `originals`.
    """
    source_path, target_path, alignment_path = originals or paths
    check_paths(paths, [])
    source = _corpus.Text()
    target = _corpus.Text()
    alignment = _corpus.Alignment()
    parts: list[_corpus.Text | _corpus.Alignment] = [source, target, alignment]
    with progress.task("Reading the corpus") as advance:

        def read_file(number: int) -> None:
            _read_into(parts[number], paths[number], advance)

        list(map_threads(read_file, range(len(parts)), jobs))
    alignment.drop_blank_after(source.sentences)
    require_equal_lengths((path, part.sentences) for path, part in zip(paths, parts, strict=True))
    if not alignment.size:
        raise InputError(_NO_POINTS, alignment_path)

    bitext = _corpus.Bitext(source, target, alignment, max_span)
    starts = range(0, alignment.sentences, _SENTENCES_PER_TASK)

    def enter_alignment(start: int) -> _corpus.BadPoint | None:
        return bitext.link(alignment, start, start + _SENTENCES_PER_TASK)

    for fault in map_threads(enter_alignment, starts, jobs):
        _refuse_bad_point(fault, bitext, alignment_path, 1)
    _warn_of_empty_lines(bitext.source, source_path)
    _warn_of_empty_lines(bitext.target, target_path)
    return bitext


def stream_bitext(paths: Sequence[StrPath], jobs: int | None = 1) -> Iterator[_corpus.Bitext]:
    """Read the same three files a part at a time, in little memory. Each part numbers its words afresh."""
    check_paths(paths, [])
    alignment_path = paths[-1]
    readers = [read_ahead(_parts_of(path), jobs) for path in paths]  # each may have to be decompressed
    lines_read = 0
    points = 0
    for blocks in itertools.zip_longest(*readers, fillvalue=b""):
        source = _corpus.Text()
        target = _corpus.Text()
        alignment = _corpus.Alignment()
        parts: list[_corpus.Text | _corpus.Alignment] = [source, target, alignment]
        calls = [partial(part.add, block) for part, block in zip(parts, blocks, strict=True)]
        if (malformed := call_together(calls, jobs)[-1]) is not None:
            raise malformed_point(malformed, alignment_path, lines_read + alignment.sentences + 1)
        alignment.drop_blank_after(source.sentences)
        counts = (source.sentences, target.sentences, alignment.sentences)
        if len(set(counts)) > 1:
            lengths = []
            for path, count, unread in zip(paths, counts, readers, strict=True):
                lines_left = sum(block.count(b"\n") for block in unread)
                lengths.append((path, lines_read + count + lines_left))
            require_equal_lengths(lengths)
        if not alignment.sentences:
            continue
        bitext = _corpus.Bitext(source, target, alignment, _NO_EXTRACTION_SPAN)
        fault = bitext.link(alignment, 0, alignment.sentences)
        _refuse_bad_point(fault, bitext, alignment_path, lines_read + 1)
        yield bitext
        lines_read += alignment.sentences
        points += alignment.size
    if not points:
        raise InputError(_NO_POINTS, alignment_path)


def _parts_of(path: StrPath) -> Iterator[bytes]:
    """Yield a file's sentences in blocks of `_SENTENCES_PER_PART` lines. The last may be shorter."""
    pieces: list[bytes] = []
    for first_line, block in sentence_blocks(path):
        line_ends = np.flatnonzero(np.frombuffer(block, np.uint8) == ord("\n")) + 1
        start = 0
        first_cut = -first_line % _SENTENCES_PER_PART  # the line of this block that completes a part
        for end in line_ends[first_cut::_SENTENCES_PER_PART].tolist():
            yield b"".join([*pieces, block[start:end]])
            pieces = []
            start = end
        pieces.append(block[start:])
    if rest := b"".join(pieces):
        yield rest


def describe_corpus(paths: Sequence[StrPath]) -> dict[str, str]:
    """Name a corpus's three files for a manifest."""
    return {role: str(path) for role, path in zip(_ROLES, paths, strict=True)}


def vocabulary(text: _corpus.FinishedText) -> list[str]:
    """List the spelling of each word id."""
    return text.spell(range(text.vocabulary_size))


def _read_into(part: _corpus.Text | _corpus.Alignment, path: StrPath, advance: progress.Advance) -> None:
    for line, block in sentence_blocks(path):
        try:
            malformed = part.add(block)
        except OverflowError:
            message = "the corpus passes 2 billion words or alignment points. Use less."
            raise InputError(message, path, line) from None
        if malformed is not None:
            raise malformed_point(malformed, path, part.sentences + 1)
        lines_read = part.sentences - line + 1
        advance(lines_read / len(_ROLES))


def _refuse_bad_point(
    fault: _corpus.BadPoint | None, bitext: _corpus.Bitext, path: StrPath, first_line: int
) -> None:
    if fault is not None:
        source_length = int(_lengths(bitext.source)[fault.sentence])
        target_length = int(_lengths(bitext.target)[fault.sentence])
        raise out_of_range(fault.point, source_length, target_length, path, first_line + fault.sentence)


def _lengths(text: _corpus.FinishedText) -> Indices:
    return np.diff(text.starts()) - 1


def _warn_of_empty_lines(text: _corpus.FinishedText, path: StrPath) -> None:
    lines = FlawedLines("the line is empty, so its pair gives no phrases")
    for sentence in np.flatnonzero(_lengths(text) == 0).tolist():
        lines.add(path, sentence + 1)
    lines.warn()
