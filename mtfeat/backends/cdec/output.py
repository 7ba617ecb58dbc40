"""Reading cdec's derivations and log."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from mtfeat.nbest.derivation import AppliedRule, Span
from mtfeat.text.marks import unmark

_SENTENCE_START = re.compile(rb"^  id = (\d+)$", re.MULTILINE)  # in the log
# A line of a derivation, such as:  ({<2,4> [X] ||| the house ||| la casa}
_NODE = re.compile(r"(?P<indent> *)\(\{<(?P<start>\d+),(?P<end>\d+)> (?P<rule>.*)\}")


def parse_derivations(lines: Sequence[str]) -> list[tuple[AppliedRule, ...]]:
    """Parse the trees of a --show_derivations file, in which a rule's depth is its indentation."""
    trees: list[list[tuple[Span, list[Span], str]]] = []  # each rule's span, children's spans and text
    children_at_depth: dict[int, list[Span]] = {}  # of the latest rule at each depth
    for match in filter(None, map(_NODE.fullmatch, lines)):
        depth = len(match["indent"])
        span = (int(match["start"]), int(match["end"]))
        if depth == 0 or not trees:
            trees.append([])
        if depth - 1 in children_at_depth:
            children_at_depth[depth - 1].append(span)
        children_at_depth[depth] = []
        trees[-1].append((span, children_at_depth[depth], match["rule"]))

    @cache  # most rule applications recur within a list
    def application(span: Span, children: tuple[Span, ...], text: str) -> AppliedRule:
        return AppliedRule(span, children, unmark(text))

    derivations = []
    for _goal_rule, *rules in trees:
        derivations.append(tuple(application(span, tuple(children), text) for span, children, text in rules))
    return derivations


def failed_parses(log: bytes) -> set[int]:
    """Find the ids of the sentences for which the log reports no parse."""
    parts = _SENTENCE_START.split(log)[1:]  # an id, its part of the log, the next id, ...
    logs_by_id = zip(parts[::2], parts[1::2], strict=True)
    return {int(sentence_id) for sentence_id, text in logs_by_id if b"\n  NO PARSE" in text}
