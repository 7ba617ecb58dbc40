"""Whether WordNet lists a two-word noun, and how much its definition has to do with its words.

"Apple tree" is defined by fruit and trees; "red tape" by neither colour nor tape.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mtfeat.composition.calibration import moments
from mtfeat.composition.phrase_vectors import Space
from mtfeat.composition.vectors import Floats, Integers
from mtfeat.text.morphology import plural
from mtfeat.text.tagging import WORDNET, wordnet_lines

_WORD = re.compile("[a-z]+")


def _definitions() -> Iterator[tuple[list[str], list[str]]]:
    """For each sense of a two-word noun: its words, and those of its gloss and its parents' names."""
    synsets = {line[:8]: line for line in wordnet_lines(WORDNET, "data.noun")}

    def names(offset: str) -> list[str]:
        fields = synsets[offset].lower().split()
        return fields[4 : 4 + 2 * int(fields[3], 16) : 2]

    for offset, line in synsets.items():
        if "_" in line and (compounds := [name for name in names(offset) if name.count("_") == 1]):
            links, _, gloss = line.partition("|")
            parents = [name for parent in re.findall(r"@i? (\d{8})", links) for name in names(parent)]
            words = _WORD.findall(" ".join([gloss.partition('"')[0].lower(), *parents]))  # less its examples
            yield from ((compound.split("_"), words) for compound in compounds)


def _keys(pairs: Integers) -> Integers:
    return pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1]


def definition_arrays(space: Space) -> dict[str, NDArray[Any]]:
    """For each noun, the standardised likeness to its definition of whichever of its words has less."""
    vocabulary, informative = space.vocabulary, space.arrays["informative"]
    senses: dict[tuple[str, ...], list[float]] = defaultdict(list)
    for compound, words in _definitions():
        if min(own := list(map(vocabulary.row, compound))) >= 0:
            rows = [row for row in map(vocabulary.row, words) if row >= 0 and informative[row]]
            if rows and informative[own].all():
                vectors = space.centred(space.words[own + rows])
                senses[tuple(compound)].append(float((vectors[:2] @ vectors[2:].T).max(axis=1).min()))
    found = {compound: sum(values) / len(values) for compound, values in senses.items()}
    mean, spread = moments(np.array(list(found.values())))
    found |= {
        (first, form): value
        for (first, last), value in found.items()
        if (form := plural(last)) and (first, form) not in found and vocabulary.row(form) >= 0
    }
    pairs = np.array([vocabulary.rows(compound) for compound in found], np.intp).reshape(-1, 2)
    keys, places = np.unique(_keys(pairs), return_index=True)
    values = (np.array(list(found.values()), np.float32)[places] - mean) / spread
    return {"defined_pairs": keys, "defined_likeness": values} if found else {}


def definition_likeness(space: Space, pairs: Integers) -> Floats:
    """For each pair of rows; nan if it is not listed."""
    if "defined_pairs" not in space.arrays:
        return np.full(len(pairs), np.nan)
    listed, keys = space.arrays["defined_pairs"], _keys(pairs)
    places = listed.searchsorted(keys).clip(max=len(listed) - 1)
    return np.where(listed[places] == keys, space.arrays["defined_likeness"][places], np.nan)
