"""WordNet's noun hierarchy and Lin similarity. A model keeps its own copy, so only training needs NLTK."""

from __future__ import annotations

import itertools
import json
import math
from dataclasses import dataclass, field
from pathlib import Path

from mtfeat.text.nltk_data import WORDNET, WORDNET_IC, require_nltk_data
from mtfeat.text.wordnet import read_noun_frequencies, read_noun_senses, read_noun_synsets
from mtfeat.textio import write_text

FREQUENCIES = "ic-brown.dat"  # NLTK's counts of senses in the Brown corpus
_FILE = "wordnet.json"


@dataclass
class Taxonomy:
    """The senses of one-word nouns, and their hierarchy. A sense is the index of a synset."""

    senses: dict[str, list[int]]  # commonest first
    names: dict[str, str]  # the spelling of words that always have capitals
    parents: list[list[int]]  # hypernyms
    content: list[float]  # information content
    category: list[int]  # the number of the lexicographer's file
    # WordNet's own two-word common nouns, with each sense and its definition. A saved model may have none.
    compounds: dict[str, list[tuple[int, str]]] = field(default_factory=dict)
    _ancestors: dict[int, frozenset[int]] = field(default_factory=dict, repr=False)

    @classmethod
    def from_nltk(cls, frequencies: str = FREQUENCIES) -> Taxonomy:
        """Read NLTK's WordNet, with information content from this file of counts."""
        require_nltk_data(WORDNET, WORDNET_IC)
        synsets = read_noun_synsets()
        indices = {offset: index for index, offset in enumerate(synsets)}
        senses = {}
        compounds = {}
        for noun, offsets in read_noun_senses():
            if "_" not in noun:
                senses[noun] = [indices[offset] for offset in offsets]
            elif noun.count("_") == 1:
                defined = [
                    (indices[offset], synsets[offset].definition.strip(" ;\n"))
                    for offset in offsets
                    if noun in synsets[offset].lemmas  # a name has capitals there
                ]
                if defined:
                    compounds[noun.replace("_", " ")] = defined
        spellings = set()
        parents = []
        for synset in synsets.values():
            spellings.update(synset.lemmas)
            parents.append([indices[offset] for offset in synset.hypernyms])
        names = {}
        for spelling in sorted(spellings):
            noun = spelling.lower()
            if noun in senses and noun not in spellings:
                names[noun] = spelling
        counts, total = read_noun_frequencies(frequencies)
        content = [round(math.log(total / (counts.get(offset) or 1)), 4) for offset in synsets]
        categories = [synset.lexicographer_file for synset in synsets.values()]
        return cls(senses, names, parents, content, categories, compounds)

    def save(self, folder: Path) -> None:
        saved = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        write_text(folder / _FILE, json.dumps(saved, separators=(",", ":")))

    @classmethod
    def load(cls, folder: Path) -> Taxonomy:
        return cls(**json.loads((folder / _FILE).read_bytes()))

    def senses_of(self, noun: str) -> list[int]:
        """Return a noun's senses; for an unlisted hyphenated one, those of its joined parts or its last."""
        spellings = (noun, noun.replace("-", ""), noun.rpartition("-")[2])
        return next((self.senses[word] for word in spellings if word in self.senses), [])

    def ancestors(self, sense: int) -> frozenset[int]:
        """Return a sense and all its hypernyms, up to the root."""
        if sense not in self._ancestors:
            self._ancestors[sense] = frozenset([sense]).union(*map(self.ancestors, self.parents[sense]))
        return self._ancestors[sense]

    def lin(self, first: int, second: int) -> float:
        """Return the Lin similarity of two senses."""
        if first == second:
            return 1.0
        subsumers = self.ancestors(first) & self.ancestors(second)
        shared = max(map(self.content.__getitem__, subsumers), default=0)
        return 2 * shared / (self.content[first] + self.content[second])

    def similarity(self, first: str, second: str, senses: int) -> float:
        """Return the greatest Lin similarity among the commonest `senses` of two nouns."""
        if first == second:
            return 1.0
        pairs = itertools.product(self.senses_of(first)[:senses], self.senses_of(second)[:senses])
        return max(itertools.starmap(self.lin, pairs), default=0.0)
