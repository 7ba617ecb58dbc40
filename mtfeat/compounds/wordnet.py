"""WordNet's noun hierarchy and Lin similarity.

A model keeps its own copy of the hierarchy, because NLTK's reader takes seconds to start.
"""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from mtfeat.text.tagging import WORDNET, WORDNET_IC, require_nltk_data, wordnet_lines
from mtfeat.textio import write_text

FREQUENCIES = "ic-brown.dat"
_FILE = "wordnet.json"


def _lines(resource: str, name: str) -> Iterator[list[str]]:
    return (line.partition("|")[0].split() for line in wordnet_lines(resource, name))


@dataclass
class Taxonomy:
    senses: dict[str, list[int]]  # commonest first
    names: dict[str, str]  # the spelling of words that always have capitals
    parents: list[list[int]]
    content: list[float]  # information content
    category: list[int]  # the number of the lexicographer's file
    _ancestors: dict[int, frozenset[int]] = field(default_factory=dict, repr=False)

    @classmethod
    def from_nltk(cls, frequencies: str = FREQUENCIES) -> Taxonomy:
        require_nltk_data(WORDNET, WORDNET_IC)
        synsets = list(_lines(WORDNET, "data.noun"))
        numbers = {int(row[0]): number for number, row in enumerate(synsets)}
        senses = {
            row[0]: [numbers[int(offset)] for offset in row[-int(row[2]) :]]
            for row in _lines(WORDNET, "index.noun")
            if "_" not in row[0]
        }
        spellings = {word for row in synsets for word in row[4 : 4 + 2 * int(row[3], 16) : 2]}
        names = {word.lower(): word for word in sorted(spellings) if word.lower() not in spellings}
        parents = [
            [numbers[int(row[i + 1])] for i, mark in enumerate(row) if mark in ("@", "@i")] for row in synsets
        ]
        counted = [row for row in _lines(WORDNET_IC, frequencies) if row[0].endswith("n")]
        total = sum(float(row[1]) for row in counted if row[-1] == "ROOT")
        counts = {int(row[0][:-1]): float(row[1]) for row in counted}
        content = [round(math.log(total / (counts.get(offset) or 1)), 4) for offset in numbers]
        names = {word: name for word, name in names.items() if word in senses}
        return cls(senses, names, parents, content, [int(row[1]) for row in synsets])

    def save(self, folder: Path) -> None:
        saved = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        write_text(folder / _FILE, json.dumps(saved, separators=(",", ":")))

    @classmethod
    def load(cls, folder: Path) -> Taxonomy:
        return cls(**json.loads((folder / _FILE).read_bytes()))

    def senses_of(self, noun: str) -> list[int]:
        """Of a hyphenated word that WordNet lacks, the senses of its joined parts, or else of the last."""
        spellings = (noun, noun.replace("-", ""), noun.rpartition("-")[2])
        return next((self.senses[word] for word in spellings if word in self.senses), [])

    def ancestors(self, sense: int) -> frozenset[int]:
        if sense not in self._ancestors:
            self._ancestors[sense] = frozenset([sense]).union(*map(self.ancestors, self.parents[sense]))
        return self._ancestors[sense]

    def lin(self, first: int, second: int) -> float:
        shared = max(map(self.content.__getitem__, self.ancestors(first) & self.ancestors(second)), default=0)
        return 1.0 if first == second else 2 * shared / (self.content[first] + self.content[second])

    def similarity(self, first: str, second: str, senses: int) -> float:
        """The greatest Lin similarity among the commonest `senses` of two nouns."""
        ours, theirs = self.senses_of(first)[:senses], self.senses_of(second)[:senses]
        return 1.0 if first == second else max((self.lin(a, b) for a in ours for b in theirs), default=0.0)
