"""How like a compound each training compound is: by WordNet, by use in the corpus, and by word vectors."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mtfeat.compounds.corpus_statistics import Evidence
from mtfeat.compounds.settings import Settings
from mtfeat.compounds.wordnet import Taxonomy
from mtfeat.textio import StrPath, read_lines, write_lines

_PROFILE_LINKS = 1000
_MAX_WORDS = 200_000


@dataclass(frozen=True)
class Embeddings:
    """Unit vectors of lower-case words."""

    rows: dict[str, int]
    matrix: np.ndarray

    @classmethod
    def read(cls, path: StrPath) -> Embeddings:
        from mtfeat.composition.vectors import read_vectors, unit

        vectors = read_vectors(path)
        rows: dict[str, int] = {}
        for row, word in enumerate(vectors.words):
            if word.replace("-", "").isalpha() and len(rows) < _MAX_WORDS:
                if word.islower():
                    rows[word] = row
                else:
                    rows.setdefault(word.lower(), row)
        matrix = vectors.matrix[list(rows.values())]
        centred = matrix - matrix.sum(axis=0) / max(1, len(matrix))
        return cls({word: row for row, word in enumerate(rows)}, unit(centred).astype(np.float16))

    def of(self, words: Sequence[str]) -> np.ndarray:
        """Zero for a word that has no vector."""
        found = np.zeros((len(words), self.matrix.shape[1]), dtype=np.float32)
        known = [index for index, word in enumerate(words) if word in self.rows]
        found[known] = self.matrix[[self.rows[words[index]] for index in known]]
        return found

    def save(self, folder: Path, name: str) -> None:
        write_lines(folder / f"{name}.txt", self.rows)
        np.save(folder / f"{name}.npy", self.matrix)

    @classmethod
    def load(cls, folder: Path, name: str) -> Embeddings:
        rows = {word: row for row, word in enumerate(read_lines(folder / f"{name}.txt"))}
        return cls(rows, np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")))


def profile(noun: str, evidence: Evidence) -> np.ndarray:
    """A unit vector of the noun's positive PMI with the links on either side of it."""
    sides = [evidence.link_pmi(side, noun, _PROFILE_LINKS) for side in ("left", "right")]
    vector = np.concatenate(sides).clip(min=0)
    return (vector / (np.linalg.norm(vector) or 1)).astype(np.float32)


def profiles(nouns: Sequence[str], evidence: Evidence) -> Embeddings:
    rows = {noun: row for row, noun in enumerate(dict.fromkeys(nouns))}
    return Embeddings(rows, np.array([profile(noun, evidence) for noun in rows]))


def combine(modifiers: np.ndarray, heads: np.ndarray) -> np.ndarray:
    """Versley's similarity of two compounds."""
    return np.minimum(modifiers, heads) + 0.1 * (modifiers + heads)


def _standardise(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / (values.std() + 1e-6)


@dataclass(frozen=True)
class Neighbourhood:
    """Each array has a value for every training compound."""

    weights: np.ndarray  # what candidates are drawn by
    everyone: np.ndarray  # equal weights
    views: dict[tuple[str, str], np.ndarray]  # weights by one source, and by modifier, head or both


class Neighbours:
    def __init__(
        self,
        lemmas: Sequence[tuple[str, str]],
        taxonomy: Taxonomy,
        evidence: Evidence | None,
        usage: Embeddings | None,
        vectors: Embeddings | None,
    ) -> None:
        self._sides = [list(side) for side in zip(*lemmas, strict=True)]
        self._taxonomy, self._evidence, self._vectors = taxonomy, evidence, vectors
        self._usage_rows = [usage.of(side) for side in self._sides] if usage else []
        self._similarities = functools.lru_cache(1 << 13)(self._compare)  # a text repeats its nouns
        self._vector_rows = [vectors.of(side) for side in self._sides] if vectors else []

    def _compare(self, noun: str, side: int, settings: Settings) -> dict[str, np.ndarray]:
        lin = [self._taxonomy.similarity(noun, other, settings.senses) for other in self._sides[side]]
        found = {"wordnet": np.array(lin)}
        if self._evidence and self._usage_rows:
            found["usage"] = self._usage_rows[side] @ profile(noun, self._evidence)
        if self._vectors:
            found["vectors"] = self._vector_rows[side] @ self._vectors.of([noun])[0]
        return found

    def around(self, modifier: str, head: str, settings: Settings, allowed: np.ndarray) -> Neighbourhood:
        """Only the training compounds that are `allowed` get any weight."""
        modifiers, heads = self._similarities(modifier, 0, settings), self._similarities(head, 1, settings)
        everyone = allowed / allowed.sum()
        if settings.published:
            similarity = combine(modifiers["wordnet"], heads["wordnet"]) * allowed
            similarity[np.argsort(-similarity, kind="stable")[settings.neighbours :]] = 0
            return Neighbourhood(similarity if similarity.any() else everyone, everyone, {})

        def weigh(similarity: np.ndarray) -> np.ndarray:
            weights = np.zeros(len(allowed))
            weights[allowed] = np.exp(settings.sharpness * _standardise(similarity[allowed]).clip(max=4))
            return weights / weights.sum()

        views = {}
        for source in heads:
            a, b = modifiers[source], heads[source]
            for side, similarity in (("modifier", a), ("head", b), ("both", combine(a, b))):
                views[source, side] = weigh(similarity)
        return Neighbourhood(np.mean(list(views.values()), axis=0), everyone, views)
