"""Corpus statistics for the ranker: counts and PMI of nouns with verbs and prepositions.

A *link* is the preposition or verb that joins two nouns. `relations` lists what is counted, and
`corpus_counting` counts it.
"""

from __future__ import annotations

import functools
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mtfeat.compounds.hashed_counts import ANY, Counts, hashes, join, keys
from mtfeat.textio import write_text


@dataclass(frozen=True)
class CorpusStatistics:
    """The counts of each relation that `relations` describes, over a whole corpus."""

    counts: Counts
    links: list[str]  # the commonest, in falling order
    words: int
    parsed_words: int  # those that came with dependency trees

    def count(self, relation: str, noun: str, others: str | Sequence[str] | np.ndarray) -> np.ndarray:
        """Return how often the noun has this relation with each of the other words."""
        return self.counts.look_up(keys(relation, noun, others))

    def between(self, left: str, links: Sequence[str] | np.ndarray, right: str) -> np.ndarray:
        """Return how often each link joins these very nouns."""
        return self.counts.look_up(keys("both", join(hashes(left), hashes(right)), links))

    def _pmi(
        self, relation: str, noun: str, observed: np.ndarray, totals: np.ndarray, prior: float
    ) -> np.ndarray:
        share = self.count(relation, noun, ANY) / max(1.0, self.count(relation, ANY, ANY)[0])
        expected = share * totals
        return np.log((observed + prior) / (expected + prior))

    def pmi(self, relation: str, noun: str, others: Sequence[str], prior: float) -> np.ndarray:
        """Return pointwise mutual information, with `prior` added to the observed and expected counts."""
        hashed = hashes(others)
        observed = self.count(relation, noun, hashed)
        totals = self.count(relation, ANY, hashed)
        return self._pmi(relation, noun, observed, totals, prior)

    @functools.cached_property
    def link_hashes(self) -> np.ndarray:
        return hashes(self.links)

    @functools.cached_property
    def link_totals(self) -> dict[str, np.ndarray]:
        return {side: self.count(side, ANY, self.link_hashes) for side in ("left", "right")}

    def link_pmi(self, side: str, noun: str, limit: int | None = None) -> np.ndarray:
        """Return the PMI of each of the commonest links with a noun on its "left" or "right"."""
        observed = self.count(side, noun, self.link_hashes[:limit])
        return self._pmi(side, noun, observed, self.link_totals[side][:limit], 1.0)

    def save(self, folder: Path) -> None:
        np.save(folder / "evidence-keys.npy", self.counts.keys)
        np.save(folder / "evidence-counts.npy", self.counts.values.astype(np.float32))
        summary = {"words": self.words, "parsed_words": self.parsed_words, "links": self.links}
        write_text(folder / "evidence.json", json.dumps(summary))

    @classmethod
    def load(cls, folder: Path) -> CorpusStatistics:
        hashed = np.load(folder / "evidence-keys.npy", mmap_mode="r")
        values = np.load(folder / "evidence-counts.npy", mmap_mode="r")
        summary = json.loads((folder / "evidence.json").read_bytes())
        return cls(Counts(np.asarray(hashed), np.asarray(values)), **summary)
