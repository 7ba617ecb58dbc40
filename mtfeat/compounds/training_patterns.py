"""The training compounds, and how often each was paraphrased by each pattern, such as "Y that serves X"."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from mtfeat.compounds.files import Compound, Paraphrases
from mtfeat.compounds.patterns import Pattern, parse
from mtfeat.compounds.semeval_scorer import Tokens
from mtfeat.text.tagging import tag_words
from mtfeat.textio import write_text

_FILE = "examples.json"
# The columns of `uses`.
_COMPOUND = 0
_PATTERN = 1
_PLURAL = 2
_COUNT = 3

# The levels at which patterns' counts are pooled, from fine to coarse. "Y that deals in X" counts for itself,
# the template "Y that VBZ in X", the link "deal in", the verb "deal" and the preposition "in".
LEVELS: dict[str, Callable[[Pattern], Hashable]] = {
    "pattern": lambda pattern: pattern.key,
    "template": lambda pattern: pattern.template.key,
    "link": lambda pattern: pattern.reading,
    "verb": lambda pattern: pattern.verb,
    "preposition": lambda pattern: pattern.preposition,
}


@dataclass(frozen=True)
class Level:
    """One level's table, with a row for each training compound and a column for each class of patterns."""

    columns: dict[Hashable, int]  # from 1; column 0 is for whatever training lacks
    shares: np.ndarray  # of each compound's annotations


@dataclass
class TrainingPatterns:
    """The gold paraphrases, with their nouns taken out and their counts kept."""

    compounds: list[Compound]
    patterns: list[Pattern]
    uses: np.ndarray  # rows of (compound, pattern, whether X is plural, count)

    @classmethod
    def from_gold(cls, gold: Paraphrases) -> TrainingPatterns:
        """Parse the gold. Paraphrases that lack a noun are left out, as are compounds that have no other."""
        parsed = []
        for compound, paraphrases in gold.items():
            for text, count in paraphrases:
                found = parse(text, compound, tag_words)
                if found:
                    pattern, plural = found
                    parsed.append((compound, pattern, plural, int(count)))
        # Of patterns that differ only in determiners, the commonest grammatical one stands for all.
        variants = Counter(pattern for _, pattern, _, _ in parsed)
        representatives: dict[Tokens, Pattern] = {}
        for pattern in sorted(variants, key=lambda each: (not each.is_grammatical, -variants[each])):
            representatives.setdefault(pattern.key, pattern)
        pattern_indices = {key: index for index, key in enumerate(representatives)}
        compound_indices: dict[Compound, int] = {}
        uses = []
        for compound, pattern, plural, count in parsed:
            compound_index = compound_indices.setdefault(compound, len(compound_indices))
            uses.append((compound_index, pattern_indices[pattern.key], plural, count))
        patterns = list(representatives.values())
        return cls(list(compound_indices), patterns, np.array(uses, dtype=np.int64).reshape(-1, 4))

    def save(self, folder: Path) -> None:
        patterns = [(pattern.words, pattern.tags) for pattern in self.patterns]
        saved = {"compounds": self.compounds, "patterns": patterns, "uses": self.uses.tolist()}
        write_text(folder / _FILE, json.dumps(saved, separators=(",", ":")))

    @classmethod
    def load(cls, folder: Path) -> TrainingPatterns:
        saved = json.loads((folder / _FILE).read_bytes())
        patterns = [Pattern(tuple(words), tuple(tags)) for words, tags in saved["patterns"]]
        return cls([Compound(*pair) for pair in saved["compounds"]], patterns, np.array(saved["uses"]))

    def _pool(self, columns: np.ndarray, width: int) -> np.ndarray:
        """Sum the uses' counts into a row for each compound, given each use's column."""
        table = np.zeros((len(self.compounds), width))
        np.add.at(table, (self.uses[:, _COMPOUND], columns), self.uses[:, _COUNT])
        return table

    @cached_property
    def counts(self) -> np.ndarray:
        """Return the counts, by compound and pattern."""
        return self._pool(self.uses[:, _PATTERN], len(self.patterns))

    @cached_property
    def annotations(self) -> np.ndarray:
        """Return each compound's total count."""
        return self.counts.sum(axis=1)

    @cached_property
    def shares(self) -> np.ndarray:
        """Return each pattern's share of each compound's annotations."""
        return self.counts / self.annotations[:, None]

    @cached_property
    def plural_shares(self) -> np.ndarray:
        """Return the share of each compound's annotations in which the modifier is plural."""
        return self._pool(self.uses[:, _PLURAL], 2)[:, 1] / self.annotations

    @cached_property
    def levels(self) -> dict[str, Level]:
        """Pool the shares at each of LEVELS."""
        levels = {}
        for name, classify in LEVELS.items():
            columns: dict[Hashable, int] = {}
            for pattern in self.patterns:
                columns.setdefault(classify(pattern), len(columns) + 1)
            pattern_columns = np.array([columns[classify(pattern)] for pattern in self.patterns])
            counts = self._pool(pattern_columns[self.uses[:, _PATTERN]], len(columns) + 1)
            levels[name] = Level(columns, counts / self.annotations[:, None])
        return levels

    def answers(self, index: int) -> Counter[tuple[Tokens, bool]]:
        """Return one compound's gold counts, by pattern and by whether the modifier is plural."""
        counts: Counter[tuple[Tokens, bool]] = Counter()
        for _, pattern, plural, count in self.uses[self.uses[:, _COMPOUND] == index].tolist():
            counts[self.patterns[pattern].key, bool(plural)] += count
        return counts
