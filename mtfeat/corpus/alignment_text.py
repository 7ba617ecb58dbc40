"""Word links: their text form."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TypeAlias

from mtfeat.errors import InputError
from mtfeat.textio import StrPath, read_blocks

Link: TypeAlias = tuple[int, int]  # source and target positions, from 0

LINK_SYNTAX = "Write source-target positions, from 0 and at most 65535, such as: 0-0 1-2"
_LINK = re.compile(r"([0-9]{1,5})-([0-9]{1,5})")


def parse_links(text: str, path: StrPath, line: int) -> set[Link]:
    links = set()
    for word in text.split():
        match = _LINK.fullmatch(word)
        if match is None:
            raise InputError(f"'{word[:40]}' is not a link. {LINK_SYNTAX}", path, line)
        links.add((int(match[1]), int(match[2])))
    return links


def count_link_lines(path: StrPath, pairs: int) -> int:
    """The number of lines, less the blank ones at the end that are beyond the text's `pairs`."""
    count = last = 0
    for line, block in read_blocks(path):
        count = line - 1 + block.count(b"\n")
        last = line + block.rstrip().count(b"\n") if block.strip() else last
    return max(last, min(count, pairs))


def format_links(links: Iterable[Link]) -> str:
    return " ".join(f"{source}-{target}" for source, target in sorted(links))


def out_of_range(link: Link, sources: int, targets: int, path: StrPath, line: int) -> InputError:
    return InputError(
        f"the link {link[0]}-{link[1]} is outside a pair of {sources} source and {targets} target words. "
        "Links are source-target, from 0: check that the sides are not swapped, and that the text is "
        "tokenised as when it was aligned.",
        path,
        line,
    )
