"""Parallel text with its word alignment, read and checked once for extraction, counting and pivoting."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mtfeat import _corpus, progress
from mtfeat.corpus.alignment_text import malformed_point, out_of_range
from mtfeat.errors import InputError
from mtfeat.parallel import map_threads
from mtfeat.text.line_warnings import FlawedLines
from mtfeat.text.parallel_files import check_paths, chunks, iter_parallel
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
_FEW_WORDS = 5  # so few may be strays, however small the vocabulary


@dataclass(frozen=True)
class IndexedBitext:
    source: _corpus.Text
    target: _corpus.Text
    index: _corpus.Bitext  # the alignment, and the phrase pairs that are consistent with it


def read_bitext(
    paths: Sequence[StrPath], max_span: int, jobs: int | None = None, *, originals: Sequence[StrPath] = ()
) -> IndexedBitext:
    """Read the source, the target and their alignment. No phrase has more than `max_span` words a side.

    If the files are temporary copies, messages name the `originals`.
    """
    source_path, target_path, alignment_path = originals or paths
    check_paths(paths, [])
    source = _corpus.Text()
    target = _corpus.Text()
    alignment = _corpus.Alignment()
    parts: list[_corpus.Text | _corpus.Alignment] = [source, target, alignment]
    with progress.task("Reading the corpus") as advance:
        list(map_threads(lambda part: _read_into(parts[part], paths[part], advance), range(len(parts)), jobs))
    alignment.drop_blank_after(source.sentences)
    require_equal_lengths((path, part.sentences) for path, part in zip(paths, parts, strict=True))
    if not alignment.size:
        raise InputError(_NO_POINTS, alignment_path)

    index = _corpus.Bitext(source, target, alignment, max_span)
    starts = range(0, alignment.sentences, _SENTENCES_PER_TASK)
    for fault in map_threads(lambda start: index.index(start, start + _SENTENCES_PER_TASK), starts, jobs):
        if fault is not None:
            source_length = source.length(fault.sentence)
            target_length = target.length(fault.sentence)
            raise out_of_range(fault.point, source_length, target_length, alignment_path, fault.sentence + 1)
    _warn_of_empty_lines(source, source_path)
    _warn_of_empty_lines(target, target_path)
    return IndexedBitext(source, target, index)


def stream_bitext(paths: Sequence[StrPath]) -> Iterator[IndexedBitext]:
    """Read the same three files a part at a time, in little memory. Each part numbers its words afresh."""
    check_paths(paths, [])
    alignment_path = paths[-1]
    first_line = 1
    points = 0
    for rows in chunks(iter_parallel(paths, alignment=True), _SENTENCES_PER_PART):
        blocks = [("\n".join(lines) + "\n").encode() for lines in zip(*rows, strict=True)]
        source = _corpus.Text()
        source.add(blocks[0])
        target = _corpus.Text()
        target.add(blocks[1])
        alignment = _corpus.Alignment()
        if (malformed := alignment.add(blocks[2])) is not None:
            raise malformed_point(malformed, alignment_path, first_line + alignment.sentences)
        index = _corpus.Bitext(source, target, alignment, 1)
        if (fault := index.index(0, len(rows))) is not None:
            lengths = (source.length(fault.sentence), target.length(fault.sentence))
            raise out_of_range(fault.point, *lengths, alignment_path, first_line + fault.sentence)
        yield IndexedBitext(source, target, index)
        first_line += len(rows)
        points += alignment.size
    if not points:
        raise InputError(_NO_POINTS, alignment_path)


def describe_corpus(paths: Sequence[StrPath]) -> dict[str, str]:
    """Name a corpus's three files for a manifest."""
    return {role: str(path) for role, path in zip(_ROLES, paths, strict=True)}


def vocabulary(text: _corpus.Text) -> list[str]:
    """List the spelling of each word id."""
    return text.vocabulary().decode().split("\n")[:-1]


def unwritable_words(text: _corpus.Text, syntax: re.Pattern[str], path: StrPath) -> list[int]:
    """List the ids of the words that match `syntax`, so that no rule can hold them, and warn of any.

    A text that consists mostly of such words, as a factored corpus does, is refused.
    """
    words = vocabulary(text)
    ids = [
        number
        for number, word in enumerate(words)
        # All syntax has one of these characters, and looking for them is much quicker than matching.
        if ("]" in word or "|" in word or "\r" in word) and syntax.fullmatch(word)
    ]
    if len(ids) > max((len(words) - FIRST_WORD) / 2, _FEW_WORDS):
        raise InputError(
            f"decoders would read most of its words, such as {words[ids[0]]!r}, as rule syntax. Remove the "
            "factors or tags, or escape the text: mtfeat prepare --no-tokenize",
            path,
            text.sentences_with(ids[:1])[0] + 1,
        )
    if ids:
        lines = FlawedLines(
            f"decoders would read the word {words[ids[0]]!r} as rule syntax, so rules with such words "
            "are left out; mtfeat prepare escapes them"
        )
        for sentence in text.sentences_with(ids):
            lines.add(path, sentence + 1)
        lines.warn()
    return ids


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


def _warn_of_empty_lines(text: _corpus.Text, path: StrPath) -> None:
    lines = FlawedLines("the line is empty, so its pair gives no phrases")
    for sentence in text.empty_sentences():
        lines.add(path, sentence + 1)
    lines.warn()
