"""The one reader of `id ||| text ||| features ||| score`, as cdec, Moses and Marian print it."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from mtfeat.nbest.nbest_list import KBest
from mtfeat.textio import split_words

# If the first separator has a space before it, so must the second: a word may hold bars.
NBEST_LINE = re.compile(
    r"\s*(?P<id>\d+)(?P<space> ?)\|\|\|(?P<text>.*?)(?P=space)\|\|\|(?P<rest>(?P=space).*|)", re.DOTALL
)
_SEPARATOR = re.compile(r"(?<= )\|\|\|(?= )")
_LABEL = re.compile(r"(?:^| )([^ ]+)=")  # sparse features are named after words, which may hold other spaces
_MARIAN_EXTRA = re.compile(r" *WordScores=.*|[\d .,-]*")  # word scores, or the word alignment


class ParsedLine(NamedTuple):
    """What a tool printed of one hypothesis."""

    id: int  # of its sentence
    text: str
    features: Mapping[str, float]
    score: float


def cdec_features(field: str) -> dict[str, float]:
    """Parse `Name=1 Other=2`. This is a quicker way for the simplest form of `labelled_features`."""
    features = {}
    for pair in filter(None, field.split(" ")):
        name, _, value = pair.rpartition("=")
        features[name] = float(value)
    return features


def _numbered_names(label: str, count: int) -> list[str]:
    return [label] if count == 1 else [f"{label}_{index}" for index in range(count)]


def labelled_features(
    field: str, names_of: Callable[[str, int], Sequence[str]] = _numbered_names
) -> dict[str, float]:
    """Parse `Label= 1 2 Other=3`. `names_of` names the values, given their label and their number."""
    before_first_label, *parts = _LABEL.split(field)
    if before_first_label.strip():
        raise ValueError("a value has no label")
    features: dict[str, float] = {}
    for label, text in zip(parts[::2], parts[1::2], strict=True):
        values = text.split()
        features.update(zip(names_of(label, len(values)), map(float, values), strict=True))
    return features


def parse_line(line: str, parse_features: Callable[[str], Mapping[str, float]]) -> ParsedLine:
    """Parse one hypothesis. Raise ValueError for a line of another form."""
    try:
        match = NBEST_LINE.fullmatch(line)
        if match is None:
            raise ValueError
        fields = _SEPARATOR.split(match["rest"])
        while len(fields) > 2 and "=" in fields[1] and _MARIAN_EXTRA.fullmatch(fields[0]):
            del fields[0]
        features, score = fields[:2]
        text = " ".join(split_words(match["text"]))
        parsed = ParsedLine(int(match["id"]), text, parse_features(features), float(score))
    except ValueError:
        raise ValueError(f"'{line[:100]}' is not a k-best line") from None
    if not math.isfinite(parsed.score + sum(parsed.features.values())):
        raise ValueError(f"a value in '{line[:300]}' is not finite")
    return parsed


def group_lines(lines: Iterable[ParsedLine]) -> Iterator[KBest]:
    """Make a list of each run of hypotheses with the same sentence id."""
    for sentence_id, group in groupby(lines, key=lambda line: line.id):
        rows = list(group)
        names = tuple(sorted(set().union(*(row.features for row in rows))))
        features = []
        for row in rows:
            features.append([row.features.get(name, 0.0) for name in names])
        texts = [row.text for row in rows]
        scores = [row.score for row in rows]
        yield KBest(sentence_id, texts, names, np.array(features), np.array(scores))


def parse_kbest(
    lines: Iterable[str], parse_features: Callable[[str], Mapping[str, float]] = cdec_features
) -> Iterator[KBest]:
    """Parse a decoder's output into lists, in the order in which it printed them."""
    return group_lines(parse_line(line, parse_features) for line in lines)
