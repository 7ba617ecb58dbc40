"""The training compounds, and how often each was paraphrased by each pattern."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from mtfeat.compounds.files import Compound, Paraphrases
from mtfeat.compounds.measure import Tokens
from mtfeat.compounds.patterns import Pattern, parse
from mtfeat.text.tagging import tag_words
from mtfeat.textio import write_text

_FILE = "examples.json"

# Ways to pool patterns, from fine to coarse.
LEVELS: dict[str, Callable[[Pattern], Hashable]] = {
    "pattern": lambda pattern: pattern.key,
    "template": lambda pattern: pattern.template.key,
    "link": lambda pattern: pattern.link or pattern.key,
    "verb": lambda pattern: pattern.verb,
    "preposition": lambda pattern: pattern.preposition,
}


@dataclass(frozen=True)
class Level:
    columns: dict[Hashable, int]  # from 1; column 0 is for whatever training lacks
    shares: np.ndarray  # of each compound's annotations


@dataclass
class Examples:
    compounds: list[Compound]
    patterns: list[Pattern]
    uses: np.ndarray  # rows of (compound, pattern, whether X is plural, count)

    @classmethod
    def from_gold(cls, gold: Paraphrases) -> Examples:
        """Paraphrases that lack one of the nouns are left out, and so are compounds that have no other."""
        parsed = [
            (compound, *found, int(count))
            for compound, paraphrases in gold.items()
            for text, count in paraphrases
            if (found := parse(text, compound, tag_words))
        ]
        spellings = Counter(row[1] for row in parsed)
        best: dict[Tokens, Pattern] = {}
        for pattern in sorted(spellings, key=lambda p: (not p.is_grammatical, -spellings[p])):
            best.setdefault(pattern.key, pattern)
        numbers = {key: number for number, key in enumerate(best)}
        compounds = {compound: n for n, compound in enumerate(dict.fromkeys(row[0] for row in parsed))}
        uses = [(compounds[c], numbers[pattern.key], plural, count) for c, pattern, plural, count in parsed]
        return cls(list(compounds), list(best.values()), np.array(uses, dtype=np.int64).reshape(-1, 4))

    def save(self, folder: Path) -> None:
        patterns = [(pattern.words, pattern.tags) for pattern in self.patterns]
        saved = {"compounds": self.compounds, "patterns": patterns, "uses": self.uses.tolist()}
        write_text(folder / _FILE, json.dumps(saved, separators=(",", ":")))

    @classmethod
    def load(cls, folder: Path) -> Examples:
        saved = json.loads((folder / _FILE).read_bytes())
        patterns = [Pattern(tuple(words), tuple(tags)) for words, tags in saved["patterns"]]
        return cls([Compound(*pair) for pair in saved["compounds"]], patterns, np.array(saved["uses"]))

    def _pool(self, columns: np.ndarray, width: int) -> np.ndarray:
        table = np.zeros((len(self.compounds), width))
        np.add.at(table, (self.uses[:, 0], columns), self.uses[:, 3])
        return table

    @cached_property
    def counts(self) -> np.ndarray:
        """By compound and pattern."""
        return self._pool(self.uses[:, 1], len(self.patterns))

    @cached_property
    def annotations(self) -> np.ndarray:
        return self.counts.sum(axis=1)

    @cached_property
    def shares(self) -> np.ndarray:
        return self.counts / self.annotations[:, None]

    @cached_property
    def plural_shares(self) -> np.ndarray:
        return self._pool(self.uses[:, 2], 2)[:, 1] / self.annotations

    @cached_property
    def levels(self) -> dict[str, Level]:
        levels = {}
        for name, pool in LEVELS.items():
            columns: dict[Hashable, int] = {}
            numbers = np.array([columns.setdefault(pool(p), len(columns) + 1) for p in self.patterns])
            counts = self._pool(numbers[self.uses[:, 1]], len(columns) + 1)
            levels[name] = Level(columns, counts / self.annotations[:, None])
        return levels

    def answers(self, index: int) -> Counter[tuple[Tokens, bool]]:
        """One compound's counts, by pattern and number."""
        counts: Counter[tuple[Tokens, bool]] = Counter()
        for _, pattern, plural, count in self.uses[self.uses[:, 0] == index].tolist():
            counts[self.patterns[pattern].key, bool(plural)] += count
        return counts
