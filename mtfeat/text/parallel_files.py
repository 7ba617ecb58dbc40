"""Streaming the lines of parallel files from input to output: in step, in chunks, or as a random sample."""

from __future__ import annotations

import heapq
import itertools
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from mtfeat.errors import InputError
from mtfeat.text.sentences import iter_sentences, parallel_sentences
from mtfeat.textio import (
    StrPath,
    is_stdin,
    refuse_overwrite,
    require_equal_lengths,
    require_file,
    write_lines,
)

Item = TypeVar("Item")


def iter_parallel(
    paths: Sequence[StrPath], languages: Sequence[str] = (), alignment: bool = False
) -> Iterator[tuple[str, ...]]:
    """Yield line i of each file, for each i. Files of unequal length are refused when the shortest ends.

    With `alignment`, the last file holds word alignments, and may end in blank lines of its own.
    """
    rows = itertools.zip_longest(*parallel_sentences(paths, languages))
    for done, row in enumerate(rows):
        if alignment and set(row[:-1]) == {None} and not row[-1].strip():
            continue
        if None in row:  # a file has ended, so count the rest for the error
            counts = [done] * len(paths)
            for rest in itertools.chain([row], rows):
                counts = [count + (line is not None) for count, line in zip(counts, rest, strict=True)]
            require_equal_lengths(zip(paths, counts, strict=True))
        yield row


def chunks(items: Iterable[Item], size: int = 1000) -> Iterator[list[Item]]:
    """Yield the items in lists of `size`; the last may be shorter."""
    iterator = iter(items)
    while chunk := list(itertools.islice(iterator, size)):
        yield chunk


def sample(items: Iterable[Item], count: int, seed: int) -> list[Item]:
    """Draw up to `count` items in one pass, and return them in their order."""
    generator = random.Random(seed)
    # The items with the smallest random keys are a uniform sample.
    drawn = heapq.nsmallest(count, enumerate(items), lambda _: generator.random())
    return [item for _, item in sorted(drawn)]


def transform_lines(input: StrPath, output: StrPath, work: Callable[[Iterator[str]], Iterable[str]]) -> None:
    """Write what `work` makes of a file's sentences."""
    check_paths([input], [output])
    write_lines(output, work(iter_sentences(input)))


def check_paths(inputs: Sequence[StrPath], outputs: Sequence[StrPath]) -> None:
    """Fail before any work if an input is unreadable, or an output is an input or another output."""
    if not inputs:
        raise InputError("no text is given. Give at least one file.")
    if sum(map(is_stdin, inputs)) > 1:
        raise InputError("standard input is given twice. Give files for the other inputs.")
    for path in inputs:
        require_file(path)
    for index, output in enumerate(outputs):
        refuse_overwrite(output, inputs)
        for other in (*outputs[:index], *outputs[index + 1 :]):
            if Path(output).resolve().is_relative_to(Path(other).resolve()):
                raise InputError(
                    f"this is, or is inside, the output {other}. Give each its own path.", output
                )
