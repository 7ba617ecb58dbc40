"""Reading what Moses prints: n-best lists, phrase segmentations and chart derivations."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from mtfeat.config.moses_ini import MosesConfig
from mtfeat.nbest.derivation import AppliedRule, Span
from mtfeat.nbest.lines import labelled_features, parse_kbest
from mtfeat.nbest.nbest_list import KBest
from mtfeat.text.marks import unmark
from mtfeat.textio import split_words

# A phrase pair's source and target positions, with both ends included: 2-3=1-2, or 4=3 for single words.
_PHRASE = re.compile(r"(\d+)(?:-(\d+))?=(-?\d+)(?:-(-?\d+))?")
# A rule in the trace: its sentence, and its first and last word.
_CHART_RULE = re.compile(r"Trans Opt (\d+) \[(\d+)\.\.(\d+)\]:")


def parse_nbest(lines: Sequence[str], config: MosesConfig) -> Iterator[KBest]:
    """Parse n-best lines, and name each value as `moses_ini` does, such as TranslationModel0_2."""
    dense = {feature.name: feature.dense_names for feature in config.features}

    def parse_features(field: str) -> dict[str, float]:
        return labelled_features(field, lambda label, _: dense.get(label) or [config.sparse_name(label)])

    return parse_kbest(lines, parse_features)


def parse_segmentation(line: str, words: Sequence[str]) -> tuple[AppliedRule, ...]:
    """Parse the phrases of an n-best line, in target order. Its last field has `source=target` ranges."""
    fields = line.split(" |||")
    target = split_words(fields[1])
    rules = []
    for first, last, start, end in _PHRASE.findall(fields[4] if len(fields) > 4 else ""):
        span = (int(first), int(last or first) + 1)
        translation = target[int(start) : int(end or start) + 1]
        source = words[span[0] : span[1]]
        rules.append(AppliedRule(span, (), f"{' '.join(source)} ||| {' '.join(translation)}"))
    if not rules:
        raise ValueError("a segmentation is missing")
    return tuple(rules)


def chart_derivation(rules: Iterable[tuple[int, int, str]], length: int) -> tuple[AppliedRule, ...]:
    """Build a derivation from each rule's start, end and text, given top down.

    Moses counts <s> as word 0, and the result does not. `length` is the number of words in the sentence.
    """
    nodes: list[tuple[Span, list[Span], str]] = []
    ancestors: list[tuple[Span, list[Span]]] = []
    for start, end, text in rules:
        span = (max(start - 1, 0), end - 1)
        if span[0] == span[1] or span[1] > length:
            continue  # the glue rules that add only <s> or </s>
        while ancestors:
            (parent_start, parent_end), siblings = ancestors[-1]
            if parent_start <= span[0] and span[1] <= parent_end:
                siblings.append(span)
                break
            ancestors.pop()
        children: list[Span] = []
        ancestors.append((span, children))
        nodes.append((span, children, unmark(text)))
    return tuple(AppliedRule(span, tuple(sorted(children)), text) for span, children, text in nodes)


def parse_trace(lines: Sequence[str], lengths: Sequence[int]) -> dict[int, tuple[AppliedRule, ...]]:
    """Parse each sentence's best chart derivation from the file of -T."""
    spans: dict[int, list[tuple[int, int, str]]] = {}
    for match in filter(None, map(_CHART_RULE.match, lines)):
        sentence, first, last = map(int, match.groups())
        if sentence >= len(lengths):
            raise ValueError(f"there is a derivation for the unknown id {sentence}")
        spans.setdefault(sentence, []).append((first, last + 1, ""))
    return {sentence: chart_derivation(rules, lengths[sentence]) for sentence, rules in spans.items()}
