"""Word alignments as text: a line of source-target points, such as `0-0 1-2`, for each sentence pair."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TypeAlias

from mtfeat.errors import InputError
from mtfeat.text.sentences import sentence_blocks
from mtfeat.textio import StrPath

AlignmentPoint: TypeAlias = tuple[int, int]  # a source and a target position, from 0

_POINT = re.compile(r"([0-9]{1,5})-([0-9]{1,5})")


def parse_alignment(text: str, path: StrPath, line: int) -> set[AlignmentPoint]:
    """Parse one line's alignment points."""
    points = set()
    for token in text.split():
        match = _POINT.fullmatch(token)
        if match is None:
            raise malformed_point(token, path, line)
        points.add((int(match[1]), int(match[2])))
    return points


def format_alignment(points: Iterable[AlignmentPoint]) -> str:
    return " ".join(f"{source}-{target}" for source, target in sorted(points))


def count_alignment_lines(path: StrPath, pairs: int) -> int:
    """Count an alignment's lines. Blank ones at the end count only up to the text's number of `pairs`."""
    lines = 0
    last_nonblank = 0
    for first_line, block in sentence_blocks(path):
        lines = first_line - 1 + block.count(b"\n")
        if block.strip():
            last_nonblank = first_line + block.rstrip().count(b"\n")
    return max(last_nonblank, min(lines, pairs))


def malformed_point(token: str, path: StrPath, line: int) -> InputError:
    return InputError(
        f"'{token[:40]}' is not an alignment point. Write source-target positions, from 0 and at most 65535, "
        "such as: 0-0 1-2",
        path,
        line,
    )


def out_of_range(
    point: AlignmentPoint, source_length: int, target_length: int, path: StrPath, line: int
) -> InputError:
    return InputError(
        f"the alignment point {point[0]}-{point[1]} is outside a pair of {source_length} source and "
        f"{target_length} target words. Points are source-target, from 0: check that the sides are not "
        "swapped, and that the text is tokenised as when it was aligned.",
        path,
        line,
    )
