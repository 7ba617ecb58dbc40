"""Reading k-best lists: `id ||| text ||| features ||| score`."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from mtfeat.backends.base import AppliedRule, KBest
from mtfeat.textio import split_words

_SEPARATOR = re.compile(r"(?<= )\|\|\|(?= )")
_LABEL = re.compile(r"(?:^| )([^ ]+)=")  # sparse names are words, which may hold any other space
_MARIAN_EXTRA = re.compile(r" *WordScores=.*|[\d .,-]*")  # the other is the word links


class Entry(NamedTuple):
    """One line of a k-best list."""

    id: int
    text: str
    features: Mapping[str, float]
    score: float


def parse_entry(line: str, parse_features: Callable[[str], Mapping[str, float]]) -> Entry:
    """`id ||| text ||| features ||| score`. Raises ValueError for anything else."""
    try:
        number, text, *rest = _SEPARATOR.split(line)
        while len(rest) > 2 and "=" in rest[1] and _MARIAN_EXTRA.fullmatch(rest[0]):
            del rest[0]
        features, score = rest[:2]
        entry = Entry(int(number), " ".join(split_words(text)), parse_features(features), float(score))
    except ValueError:
        raise ValueError(f"'{line[:100]}' is not a k-best line") from None
    if not math.isfinite(entry.score + sum(entry.features.values())):
        raise ValueError(f"a value in '{line[:300]}' is not finite")
    return entry


def group_entries(entries: Iterable[Entry]) -> Iterator[KBest]:
    for number, group in groupby(entries, key=lambda entry: entry.id):
        rows = list(group)
        names = tuple(sorted({name for row in rows for name in row.features}))
        features = np.array([[row.features.get(name, 0.0) for name in names] for row in rows])
        yield KBest(
            number, [row.text for row in rows], names, features, np.array([row.score for row in rows])
        )


def untranslated(number: int, text: str = "") -> KBest:
    return KBest(number, [text], (), np.zeros((1, 0)), np.zeros(1))


def with_derivations(kbest: KBest, derivations: list[tuple[AppliedRule, ...]]) -> KBest:
    if len(derivations) != len(kbest.texts):
        raise ValueError("a derivation is missing")
    return replace(kbest, derivation=derivations[0], derivations=derivations)


def cdec_features(field: str) -> dict[str, float]:
    return {
        name: float(value) for name, _, value in (pair.rpartition("=") for pair in field.split(" ") if pair)
    }


def _numbered(label: str, count: int) -> list[str]:
    return [label] if count == 1 else [f"{label}_{index}" for index in range(count)]


def labelled_features(field: str, name: Callable[[str, int], Sequence[str]] = _numbered) -> dict[str, float]:
    """`Label= 1 2 Other=3`, as Moses and Marian print it. `name` gives the names of a label's values."""
    before, *parts = _LABEL.split(field)
    if before.strip():
        raise ValueError
    features: dict[str, float] = {}
    for label, values in zip(parts[::2], map(str.split, parts[1::2]), strict=True):
        features.update(zip(name(label, len(values)), map(float, values), strict=True))
    return features


def parse_kbest(lines: Sequence[str]) -> Iterator[KBest]:
    return group_entries(parse_entry(line, cdec_features) for line in lines)
