"""Parsing WordNet's noun files, as NLTK installs them. NLTK's own reader takes seconds to start."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from mtfeat.text.nltk_data import WORDNET, WORDNET_IC, wordnet_lines

_HYPERNYM_POINTERS = ("@", "@i")  # of a class, and of an instance


class Synset(NamedTuple):
    """One sense, with all the nouns that have it."""

    lexicographer_file: int  # its broad class, such as person or act
    lemmas: list[str]  # with their capitals, and with underscores for spaces
    hypernyms: list[int]  # their offsets
    definition: str  # the gloss, without its examples


def read_noun_synsets() -> dict[int, Synset]:
    """Return the synsets of nouns by their offsets, in WordNet's order."""
    synsets = {}
    for line in wordnet_lines(WORDNET, "data.noun"):
        # 02084071 05 n 02 dog 0 domestic_dog 0 023 @ 02083346 n 0000 ... | a member of the genus Canis
        entry, _, gloss = line.partition("|")
        offset, lexicographer_file, _, lemma_count, *fields = entry.split()
        lemma_fields = 2 * int(lemma_count, 16)  # a number follows each lemma
        pointers = fields[lemma_fields:]  # each has a mark for its kind, and then a synset's offset
        synsets[int(offset)] = Synset(
            lexicographer_file=int(lexicographer_file),
            lemmas=fields[:lemma_fields:2],
            hypernyms=[int(pointers[i + 1]) for i, mark in enumerate(pointers) if mark in _HYPERNYM_POINTERS],
            definition=gloss.partition('"')[0],
        )
    return synsets


def read_noun_senses() -> Iterator[tuple[str, list[int]]]:
    """Yield each lower-cased noun with the offsets of its synsets, commonest first."""
    for line in wordnet_lines(WORDNET, "index.noun"):
        lemma, _, sense_count, *fields = line.split()
        yield lemma, [int(offset) for offset in fields[-int(sense_count) :]]


def read_noun_frequencies(name: str) -> tuple[dict[int, float], float]:
    """Return each noun synset's count by its offset, and the total, from a file of information content."""
    counts = {}
    total = 0.0
    for line in wordnet_lines(WORDNET_IC, name):
        synset, count, *marks = line.split()  # such as "1740n 1915712 ROOT"
        if synset.endswith("n"):
            counts[int(synset[:-1])] = float(count)
            if "ROOT" in marks:
                total += float(count)
    return counts, total
