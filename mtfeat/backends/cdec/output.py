"""Reading cdec's derivations and log."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from mtfeat.backends.base import AppliedRule, Span
from mtfeat.text.marks import unmark

_SENTENCE_START = re.compile(rb"^  id = (\d+)$", re.MULTILINE)
_NODE = re.compile(r"( *)\(\{<(\d+),(\d+)> (.*)\}")


def parse_derivations(lines: Sequence[str]) -> list[tuple[AppliedRule, ...]]:
    """The trees of a --show_derivations file, in which a rule's depth is its indentation."""
    trees: list[list[tuple[Span, list[Span], str]]] = []
    gaps_at_depth: dict[int, list[Span]] = {}
    for match in filter(None, map(_NODE.fullmatch, lines)):
        depth, span = len(match[1]), (int(match[2]), int(match[3]))
        if depth == 0 or not trees:
            trees.append([])
        gaps_at_depth.get(depth - 1, []).append(span)
        gaps_at_depth[depth] = []
        trees[-1].append((span, gaps_at_depth[depth], match[4]))
    applied = cache(lambda span, gaps, text: AppliedRule(span, gaps, unmark(text)))  # most rules recur
    # The first rule of each is [Goal].
    return [tuple(applied(span, tuple(gaps), text) for span, gaps, text in tree[1:]) for tree in trees]


def failed_parses(log: bytes) -> set[int]:
    parts = _SENTENCE_START.split(log)[1:]
    return {
        int(number) for number, text in zip(parts[::2], parts[1::2], strict=True) if b"\n  NO PARSE" in text
    }
