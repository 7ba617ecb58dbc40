"""Evidence for the scorer `best` from WordNet: how much a two-word noun's entry has to do with its words.

"Apple tree" is defined by fruit and trees, and is a plant as a tree is. "Red tape" is defined by neither
colour nor tape, and is an act. `mixture.WEIGHTS` says what each feature measures.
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
from mtfeat.text.wordnet import read_noun_synsets

WORDNET_FEATURES = ("definition", "modifier", "kind", "synonyms")

_WORD = re.compile("[a-z]+")
_STEM_LENGTH = 5  # words that start with the same five letters count as the same
_HALF_WEIGHT_RANK = 1000  # a word of this frequency rank counts half in a definition; commoner ones, less


class _Sense(NamedTuple):
    """One sense of a two-word noun."""

    compound: tuple[str, ...]
    defining_words: list[str]  # from its definition and its hypernyms' lemmas
    head_share: float  # the share of the head's senses that are of this sense's broad class, such as plant
    lemma_count: int  # in its synset, its own included


def _compound_senses() -> Iterator[_Sense]:
    """Yield every sense of every two-word noun."""
    synsets = read_noun_synsets()
    files_by_lemma = defaultdict(list)
    for synset in synsets.values():
        for lemma in synset.lemmas:
            files_by_lemma[lemma.lower()].append(synset.lexicographer_file)
    for synset in synsets.values():
        for lemma in synset.lemmas:
            compound = tuple(re.split("[_-]", lemma.lower()))
            if len(compound) != 2:
                continue
            texts = [synset.definition]
            for hypernym in synset.hypernyms:
                texts += synsets[hypernym].lemmas
            head_files = files_by_lemma[compound[1]]
            head_share = head_files.count(synset.lexicographer_file) / max(len(head_files), 1)
            yield _Sense(compound, _WORD.findall(" ".join(texts).lower()), head_share, len(synset.lemmas))


def _stem(word: str) -> str:
    return word.removesuffix("s")[:_STEM_LENGTH]


def _sense_features(space: Space, sense: _Sense) -> list[float] | None:
    """Return the values of WORDNET_FEATURES, or None if the compound or its definition lacks vectors."""
    informative = space.arrays["informative"]
    compound_rows = space.vocabulary.rows(sense.compound)
    rows = space.vocabulary.rows(sense.defining_words)
    rows = rows[(rows >= 0) & informative[rows]]
    if compound_rows.min() < 0 or not informative[compound_rows].all() or not len(rows):
        return None
    weights = rows / (rows + _HALF_WEIGHT_RANK)  # a word's row is its frequency rank
    definition = unit(weights @ space.centred(space.words[rows]))
    compound = unit(space.centred(space.words[compound_rows]).sum(axis=0))
    names_modifier = _stem(sense.compound[0]) in map(_stem, sense.defining_words)
    return [float(definition @ compound), names_modifier, sense.head_share, np.log(sense.lemma_count)]


def _bigram_keys(bigrams: Integers) -> Integers:
    """Pack the two rows of each bigram into one integer."""
    return bigrams[:, 0].astype(np.int64) << 32 | bigrams[:, 1]


def wordnet_arrays(space: Space) -> dict[str, NDArray[Any]]:
    """Tabulate each two-word noun and its plural: the mean over its senses, standardised over the nouns."""
    vocabulary = space.vocabulary
    senses = defaultdict(list)
    for sense in _compound_senses():
        features = _sense_features(space, sense)
        if features is not None:
            senses[sense.compound].append(features)
    if not senses:
        return {}
    means = np.array([np.mean(features, axis=0) for features in senses.values()], np.float32)
    standardised = (means - means.mean(axis=0)) / (means.std(axis=0) + 1e-6)
    table = dict(zip(senses, standardised, strict=True))
    plurals: dict[tuple[str, ...], Floats] = {}
    for (modifier, head), values in table.items():
        form = plural(head)
        if form and (modifier, form) not in table and vocabulary.row(form) >= 0:
            plurals[modifier, form] = values
    table.update(plurals)
    bigrams = np.array([vocabulary.rows(compound) for compound in table])
    keys, indices = np.unique(_bigram_keys(bigrams), return_index=True)
    # The sorted keys of the nouns, and a row of WORDNET_FEATURES for each.
    return {"defined_pairs": keys, "defined_traits": np.array(list(table.values()))[indices]}


def wordnet_feature(name: str, space: Space, bigrams: Integers) -> Floats:
    """Return one of WORDNET_FEATURES, or 1 for "listed", for each bigram; 0 where WordNet lacks it."""
    if "defined_pairs" not in space.arrays:
        return np.zeros(len(bigrams))
    listed = space.arrays["defined_pairs"]
    keys = _bigram_keys(bigrams)
    indices = listed.searchsorted(keys).clip(max=len(listed) - 1)
    is_listed = listed[indices] == keys
    if name == "listed":
        return is_listed.astype(float)
    return np.where(is_listed, space.arrays["defined_traits"][indices, WORDNET_FEATURES.index(name)], 0)
