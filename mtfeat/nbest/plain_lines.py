"""Lists without sentence ids: a fixed number of lines for each sentence, perhaps with a tab and a score."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

from mtfeat.errors import InputError
from mtfeat.nbest.known_tools import finite_number
from mtfeat.nbest.lines import ParsedLine
from mtfeat.textio import StrPath

_SEVERAL_COLUMNS = re.compile(r"\S.*(?:\t|\|\|\|).*\S")
_TEXT_AND_SCORE = re.compile(r"(.*)\t *([-+]?(?:[\d.]+(?:e[-+]?\d+)?|inf|nan))\s*", re.IGNORECASE)


def parse_plain_lines(lines: Sequence[str], size: int | None, path: StrPath) -> list[ParsedLine]:
    """Parse a file of `size` hypotheses a sentence. Without scores, a score is minus the log of the rank."""
    if size is None:
        raise InputError("has no sentence ids. Give the number of lines for each sentence with --size.", path)
    lines = list(lines)
    while len(lines) % size and not lines[-1].strip():
        lines.pop()
    if len(lines) % size:
        raise InputError(
            f"has {len(lines)} lines, which is no multiple of {size}. Check --size; without ids, every "
            "sentence needs a full list.",
            path,
        )
    scored_lines = sum(bool(_TEXT_AND_SCORE.fullmatch(line)) for line in lines)
    if scored_lines > len(lines) / 2:
        return _parse_scored(lines, size, path)
    with_columns = [number for number, line in enumerate(lines, 1) if _SEVERAL_COLUMNS.search(line)]
    if len(with_columns) > len(lines) / 2:
        message = (
            "the lines have several columns. Give a translation alone, or with a tab and its score after it."
        )
        raise InputError(message, path, with_columns[0])
    return [
        ParsedLine(index // size, line, {}, -math.log1p(index % size)) for index, line in enumerate(lines)
    ]


def _parse_scored(lines: Sequence[str], size: int, path: StrPath) -> list[ParsedLine]:
    hypotheses = []
    for index, line in enumerate(lines):
        if not line.strip():
            continue
        try:
            match = _TEXT_AND_SCORE.fullmatch(line)
            if match is None:
                raise ValueError("it has no score after a tab, as the other lines have")
            hypotheses.append(ParsedLine(index // size, match[1], {}, finite_number(match[2])))
        except ValueError as problem:
            raise InputError(f"{problem}. Correct the line, or check --format.", path, index + 1) from None
    return hypotheses
