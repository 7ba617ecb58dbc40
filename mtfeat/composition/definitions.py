"""What WordNet says of a two-word noun, and how much that has to do with its words.

"Apple tree" is defined by fruit and trees, and is a plant as a tree is. "Red tape" is defined by neither
colour nor tape, and is an act.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mtfeat.composition.phrase_vectors import Space
from mtfeat.composition.vectors import Floats, Integers, unit
from mtfeat.text.morphology import plural
from mtfeat.text.tagging import WORDNET, wordnet_lines

TRAITS = ("definition", "modifier", "kind", "synonyms")

_WORD = re.compile("[a-z]+")
_STEM = 5  # letters
_HALF_WEIGHT = 1000  # the rank of a word that counts half in a definition; commoner ones count less


class _Sense(NamedTuple):
    compound: tuple[str, ...]
    words: list[str]  # of its gloss and its parents' names
    kind: float  # the share of the head's senses that are of its kind, such as person or act
    names: int  # its own included


def _senses() -> Iterator[_Sense]:
    synsets = {line[:8]: line for line in wordnet_lines(WORDNET, "data.noun") if line[:1].isdigit()}
    names: dict[str, list[str]] = {}
    kinds = defaultdict(list)
    for offset, line in synsets.items():
        fields = line.lower().split()
        names[offset] = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
        for name in names[offset]:
            kinds[name].append(fields[1])
    for offset, line in synsets.items():
        for name in names[offset]:
            if len(compound := tuple(re.split("[_-]", name))) == 2:
                links, _, gloss = line.partition("|")
                parents = [name for parent in re.findall(r"@i? (\d{8})", links) for name in names[parent]]
                text = " ".join([gloss.partition('"')[0].lower(), *parents])  # less its examples
                heads = kinds[compound[1]]
                kind = heads.count(links.split()[1]) / max(len(heads), 1)
                yield _Sense(compound, _WORD.findall(text), kind, len(names[offset]))


def _stem(word: str) -> str:
    return word.removesuffix("s")[:_STEM]


def _traits(space: Space, sense: _Sense) -> list[float] | None:
    """In the order of TRAITS; None if the vectors cannot tell."""
    own, rows = (space.vocabulary.rows(words) for words in (sense.compound, sense.words))
    informative = space.arrays["informative"]
    rows = rows[(rows >= 0) & informative[rows]]
    if own.min() < 0 or not informative[own].all() or not len(rows):
        return None
    definition = (rows / (rows + _HALF_WEIGHT)) @ space.centred(space.words[rows])
    likeness = float(unit(definition) @ unit(space.centred(space.words[own]).sum(axis=0)))
    return [likeness, _stem(sense.compound[0]) in map(_stem, sense.words), sense.kind, np.log(sense.names)]


def _keys(pairs: Integers) -> Integers:
    return pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1]


def definition_arrays(space: Space) -> dict[str, NDArray[Any]]:
    """For each noun and its plural, the mean traits of its senses, standardised over the nouns."""
    vocabulary, senses = space.vocabulary, defaultdict(list)
    for sense in _senses():
        if traits := _traits(space, sense):
            senses[sense.compound].append(traits)
    if not senses:
        return {}
    means = np.array([np.mean(each, axis=0) for each in senses.values()], np.float32)
    found = dict(zip(senses, (means - means.mean(axis=0)) / (means.std(axis=0) + 1e-6), strict=True))
    found |= {
        (first, form): value
        for (first, last), value in found.items()
        if (form := plural(last)) and (first, form) not in found and vocabulary.row(form) >= 0
    }
    keys, places = np.unique(_keys(np.array(list(map(vocabulary.rows, found)))), return_index=True)
    return {"defined_pairs": keys, "defined_traits": np.array(list(found.values()))[places]}


def defined_trait(name: str, space: Space, pairs: Integers) -> Floats:
    """For each pair of rows, one of TRAITS, or 1 for "listed"; 0 if it is not listed."""
    if "defined_pairs" not in space.arrays:
        return np.zeros(len(pairs))
    listed, keys = space.arrays["defined_pairs"], _keys(pairs)
    places = listed.searchsorted(keys).clip(max=len(listed) - 1)
    values = 1.0 if name == "listed" else space.arrays["defined_traits"][places, TRAITS.index(name)]
    return np.where(listed[places] == keys, values, 0)
