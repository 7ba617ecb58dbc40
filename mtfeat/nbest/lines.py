"""Reading `id ||| text ||| features ||| score`, as cdec, Moses, Joshua and Marian print it."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from mtfeat.nbest.nbest_list import KBest
from mtfeat.textio import split_words

_ID_AND_REST = re.compile(r"\s*(\d+)\s*\|\|\|(.*)", re.DOTALL)
_SEPARATOR = re.compile(r"(?<= )\|\|\|(?= |\Z)")
_LABEL = re.compile(r"(?:^| )([^ ]+)=")  # sparse features are named after words, which may hold other spaces
_OLD_LABEL = re.compile(r"(?:^| )([^ ]+):(?= )")  # as Moses wrote them before version 2
_MARIAN_EXTRA = re.compile(r" *WordScores=.*|[\d .,e+-]*")  # word scores, or a hard or soft alignment


class ParsedLine(NamedTuple):
    """What a tool printed of one hypothesis."""

    id: int  # of its sentence
    text: str
    features: Mapping[str, float]
    score: float

    @property
    def is_finite(self) -> bool:
        return math.isfinite(self.score + sum(self.features.values()))


def cdec_features(field: str) -> dict[str, float]:
    """Parse `Name=1 Other=2`. `labelled_features` can too, but this is quicker."""
    features = {}
    for pair in filter(None, field.split(" ")):
        name, _, value = pair.rpartition("=")
        features[name] = float(value)
    return features


def _numbered_names(label: str, count: int) -> list[str]:
    """Name a label's values: LM0 if it has one, and else TM0_0, TM0_1, ..."""
    return [label] if count == 1 else [f"{label}_{index}" for index in range(count)]


def labelled_features(
    field: str, names_of: Callable[[str, int], Sequence[str]] = _numbered_names
) -> dict[str, float]:
    """Parse `Label= 1 2 Other=3`. `names_of` names the values, given their label and their number."""
    return _named_values(_LABEL.split(field), names_of)


def any_features(field: str) -> dict[str, float]:
    """Parse `Label= 1 2`, the older `label: 1 2`, or values without labels, which are named F_0, F_1, ..."""
    if ":" in field and _OLD_LABEL.match(field.lstrip()):
        return _named_values(_OLD_LABEL.split(field), _numbered_names)
    if "=" in field:
        return labelled_features(field)
    return {f"F_{index}": float(value) for index, value in enumerate(field.split())}


def _named_values(parts: Sequence[str], names_of: Callable[[str, int], Sequence[str]]) -> dict[str, float]:
    """Name the values of a field that was split into ["", label, values, label, values, ...].

    A label may come several times, and its values are then joined.
    """
    if parts[0].strip():
        raise ValueError("a value has no label")
    by_label: dict[str, str] = {}
    for index in range(1, len(parts), 2):
        label = parts[index]
        by_label[label] = f"{by_label.get(label, '')} {parts[index + 1]}"
    features: dict[str, float] = {}
    for label, text in by_label.items():
        values = text.split()
        features.update(zip(names_of(label, len(values)), map(float, values), strict=True))
    return features


def split_fields(line: str) -> tuple[int, str, list[str]]:
    """Split `id ||| text ||| ...` into the id, the text and the other fields, or raise ValueError."""
    match = _ID_AND_REST.fullmatch(line)
    if match is None:
        raise ValueError("the line has no sentence id")
    rest = match[2]
    # A word may hold bars, so separators need spaces around them unless the first has none.
    text, *fields = _SEPARATOR.split(rest) if rest.startswith(" ") else rest.split("|||")
    return int(match[1]), " ".join(split_words(text)), fields


def parse_line(line: str, parse_features: Callable[[str], Mapping[str, float]]) -> ParsedLine:
    """Parse one hypothesis. Raise ValueError for a line of another form."""
    try:
        sentence_id, text, fields = split_fields(line)
        # Marian can print more fields between the text and the features.
        while len(fields) > 2 and "=" in fields[1] and _MARIAN_EXTRA.fullmatch(fields[0]):
            del fields[0]
        features, score = fields[:2]
        return ParsedLine(sentence_id, text, parse_features(features), float(score))
    except ValueError:
        raise ValueError(f"'{line[:100]}' is not a k-best line") from None


def _parse_finite(line: str, parse_features: Callable[[str], Mapping[str, float]]) -> ParsedLine:
    parsed = parse_line(line, parse_features)
    if not parsed.is_finite:
        raise ValueError(f"a value in '{line[:300]}' is not finite")
    return parsed


def group_lines(lines: Iterable[ParsedLine]) -> Iterator[KBest]:
    """Gather consecutive hypotheses with the same sentence id into an n-best list."""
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
    return group_lines(_parse_finite(line, parse_features) for line in lines)
