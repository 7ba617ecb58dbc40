"""Reading what Moses prints: n-best lists, phrase segmentations and chart derivations."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from mtfeat.backends.base import AppliedRule, KBest, Span
from mtfeat.backends.nbest import group_entries, labelled_features, parse_entry
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.text.marks import unmark
from mtfeat.textio import split_words

_PHRASE = re.compile(r"(\d+)(?:-(\d+))?=(-?\d+)(?:-(-?\d+))?")
_CHART_RULE = re.compile(r"Trans Opt (\d+) \[(\d+)\.\.(\d+)\]:")


def parse_nbest(lines: Sequence[str], config: MosesConfig) -> Iterator[KBest]:
    """Lists in which every value has its flat name, whatever the order in which Moses prints them."""
    dense = {feature.name: feature.dense_names for feature in config.features}

    def parse_features(field: str) -> dict[str, float]:
        return labelled_features(field, lambda label, _: dense.get(label) or [config.sparse_name(label)])

    return group_entries(parse_entry(line, parse_features) for line in lines)


def parse_segmentation(line: str, words: Sequence[str]) -> tuple[AppliedRule, ...]:
    """The phrases of an n-best line, in target order. Its last field has `source=target` ranges."""
    fields = line.split(" |||")
    target, rules = split_words(fields[1]), []
    for first, last, start, end in _PHRASE.findall(fields[4] if len(fields) > 4 else ""):
        span = (int(first), int(last or first) + 1)
        translation = target[int(start) : int(end or start) + 1]
        rules.append(AppliedRule(span, (), f"{' '.join(words[slice(*span)])} ||| {' '.join(translation)}"))
    if not rules:
        raise ValueError("a segmentation is missing")
    return tuple(rules)


def nest(rules: Iterable[tuple[int, int, str]], length: int) -> tuple[AppliedRule, ...]:
    """A chart derivation from each rule's start, end and text, parents first. <s> counts as word 0."""
    found: list[tuple[Span, list[Span], str]] = []
    open_rules: list[tuple[Span, list[Span], str]] = []
    for start, end, text in rules:
        span = (max(start - 1, 0), end - 1)
        if span[0] == span[1] or span[1] > length:
            continue  # the glue rules that add only <s> or </s>
        while open_rules and not (open_rules[-1][0][0] <= span[0] and span[1] <= open_rules[-1][0][1]):
            open_rules.pop()
        if open_rules:
            open_rules[-1][1].append(span)
        open_rules.append((span, [], unmark(text)))
        found.append(open_rules[-1])
    return tuple(AppliedRule(span, tuple(sorted(gaps)), text) for span, gaps, text in found)


def parse_trace(lines: Sequence[str], lengths: Sequence[int]) -> dict[int, tuple[AppliedRule, ...]]:
    """Each sentence's best chart derivation."""
    spans: dict[int, list[tuple[int, int, str]]] = {}
    for match in filter(None, map(_CHART_RULE.match, lines)):
        sentence, first, last = map(int, match.groups())
        if sentence >= len(lengths):
            raise ValueError(f"there is a derivation for the unknown id {sentence}")
        spans.setdefault(sentence, []).append((first, last + 1, ""))
    return {sentence: nest(rules, lengths[sentence]) for sentence, rules in spans.items()}
