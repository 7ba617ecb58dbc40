"""A compound's neighbours: the training compounds that are most like it, whose paraphrases it borrows.

Nouns are compared by three sources: WordNet, word vectors, and their *usage* in the corpus, which is the
verbs and prepositions (*links*) that stand beside them.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mtfeat.compounds.corpus_statistics import CorpusStatistics
from mtfeat.compounds.settings import Settings
from mtfeat.compounds.wordnet import Taxonomy
from mtfeat.textio import StrPath, read_lines, write_lines

_PROFILE_LINKS = 1000  # the commonest links, which are the dimensions of a noun's profile
_MAX_WORDS = 200_000  # that keep their vectors
_MAX_DEVIATIONS = 4  # of a standardised similarity, so that one neighbour cannot take all the weight
_MODIFIER = 0
_HEAD = 1


@dataclass(frozen=True)
class Embeddings:
    """Unit vectors of lower-case words."""

    rows: dict[str, int]
    matrix: np.ndarray

    @classmethod
    def read(cls, path: StrPath) -> Embeddings:
        """Read word vectors and centre them. A word's lower-case vector is preferred to its others."""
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
        """Return each word's vector, or zeros if it has none."""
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


def profile(noun: str, statistics: CorpusStatistics) -> np.ndarray:
    """Return a noun's distributional profile: a unit vector of its positive PMI with the links beside it."""
    sides = [statistics.link_pmi(side, noun, _PROFILE_LINKS) for side in ("left", "right")]
    vector = np.concatenate(sides).clip(min=0)
    return (vector / (np.linalg.norm(vector) or 1)).astype(np.float32)


def profiles(nouns: Sequence[str], statistics: CorpusStatistics) -> Embeddings:
    rows = {noun: row for row, noun in enumerate(dict.fromkeys(nouns))}
    return Embeddings(rows, np.array([profile(noun, statistics) for noun in rows]))


def combine(modifiers: np.ndarray, heads: np.ndarray) -> np.ndarray:
    """Return Versley's similarity of compounds, from those of their modifiers and of their heads."""
    return np.minimum(modifiers, heads) + 0.1 * (modifiers + heads)


def _standardise(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / (values.std() + 1e-6)  # all are equal for an unknown noun


@dataclass(frozen=True)
class Neighbourhood:
    """The weights of the training compounds as neighbours of one compound. Each array has one for each."""

    weights: np.ndarray  # by which candidates are drawn
    uniform: np.ndarray
    # These are by one source (wordnet, usage or vectors), and then by noun (modifier, head or both).
    by_source: dict[str, dict[str, np.ndarray]]


class Neighbours:
    """Finds a compound's neighbours among the training compounds."""

    def __init__(
        self,
        lemmas: Sequence[tuple[str, str]],
        taxonomy: Taxonomy,
        statistics: CorpusStatistics | None,
        usage: Embeddings | None,
        vectors: Embeddings | None,
    ) -> None:
        self._sides = [list(side) for side in zip(*lemmas, strict=True)]  # the modifiers, and the heads
        self._taxonomy = taxonomy
        self._statistics = statistics
        self._vectors = vectors
        self._usage_rows = [usage.of(side) for side in self._sides] if usage else []
        self._similarities = functools.lru_cache(1 << 13)(self._compare)  # a text repeats its nouns
        self._vector_rows = [vectors.of(side) for side in self._sides] if vectors else []

    def _compare(self, noun: str, side: int, settings: Settings) -> dict[str, np.ndarray]:
        """Return a noun's similarity to each training modifier or head, by each source."""
        lin = [self._taxonomy.similarity(noun, other, settings.senses) for other in self._sides[side]]
        found = {"wordnet": np.array(lin)}
        if self._statistics and self._usage_rows:
            found["usage"] = self._usage_rows[side] @ profile(noun, self._statistics)
        if self._vectors:
            found["vectors"] = self._vector_rows[side] @ self._vectors.of([noun])[0]
        return found

    def around(self, modifier: str, head: str, settings: Settings, allowed: np.ndarray) -> Neighbourhood:
        """Weight the training compounds by their similarity to this one. Only those `allowed` get any."""
        modifiers = self._similarities(modifier, _MODIFIER, settings)
        heads = self._similarities(head, _HEAD, settings)
        uniform = allowed / allowed.sum()
        if settings.published:
            similarity = combine(modifiers["wordnet"], heads["wordnet"]) * allowed
            too_far = np.argsort(-similarity, kind="stable")[settings.neighbours :]
            similarity[too_far] = 0
            return Neighbourhood(similarity if similarity.any() else uniform, uniform, {})

        def softmax(similarity: np.ndarray) -> np.ndarray:
            standardised = _standardise(similarity[allowed]).clip(max=_MAX_DEVIATIONS)
            weights = np.zeros(len(allowed))
            weights[allowed] = np.exp(settings.sharpness * standardised)
            return weights / weights.sum()

        by_source = {}
        all_weights: list[np.ndarray] = []
        for source in heads:
            by_source[source] = {
                "modifier": softmax(modifiers[source]),
                "head": softmax(heads[source]),
                "both": softmax(combine(modifiers[source], heads[source])),
            }
            all_weights += by_source[source].values()
        return Neighbourhood(np.mean(all_weights, axis=0), uniform, by_source)
