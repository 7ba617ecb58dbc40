"""How literal an English compound is likely to be, to judge by rated compounds of similar words.

ratings.tsv has model-labelled ratings, from 0 (idiomatic) to 5 (literal), of compounds drawn at random from
WordNet's nouns and from Wikipedia. None is in Reddy et al.'s set or Tayyar Madabushi et al.'s. Each model
fits a kernel ridge regression to them, as it has vectors of its own.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mtfeat.composition.datasets import read_compounds
from mtfeat.composition.phrase_vectors import Space
from mtfeat.composition.vectors import Floats, Integers

RATINGS = Path(__file__).with_name("ratings.tsv")

_RIDGE = 4.0
_SWAPPED = 0.5  # what a likeness to the other word of a rated compound counts for


def _likeness(space: Space, pairs: Integers, rated: Floats) -> Floats:
    """The kernel, between pairs of rows and the rated compounds' vectors."""
    vectors = space.centred(space.words[pairs])
    straight, swapped = (each.reshape(len(pairs), -1) @ rated.T for each in (vectors, vectors[:, ::-1]))
    return straight + straight**2 + _SWAPPED * swapped


def _problem(space: Space) -> tuple[Integers, Floats, Floats, Floats]:
    """The rated pairs that have vectors, those vectors, the centred ratings, and the kernel plus ridge."""
    compounds = read_compounds(RATINGS)
    pairs = np.array([space.vocabulary.rows(compound.phrase.split()) for compound in compounds])
    known = (pairs >= 0).all(axis=1)
    pairs, values = pairs[known], np.array([compound.value for compound in compounds], np.float32)
    rated = space.centred(space.words[pairs]).reshape(len(pairs), 2 * space.words.shape[1])
    kernel = _likeness(space, pairs, rated) if len(pairs) else np.empty((0, 0), np.float32)
    return pairs, rated, values[known] - values.mean(), kernel + _RIDGE * np.eye(len(pairs), dtype=np.float32)


def rating_arrays(space: Space) -> dict[str, NDArray[Any]]:
    _, rated, values, kernel = _problem(space)
    return {"rated_vectors": rated, "rated_weights": np.linalg.solve(kernel, values)}


def predicted_ratings(space: Space, pairs: Integers) -> Floats:
    """For each pair of rows, its rating less the mean; 0 where the model has no rated compounds."""
    if "rated_vectors" not in space.arrays:
        return np.zeros(len(pairs))
    return _likeness(space, pairs, space.arrays["rated_vectors"]) @ space.arrays["rated_weights"]


def held_out_ratings(space: Space) -> dict[tuple[int, ...], float]:
    """For each rated pair of rows, what `predicted_ratings` would give if it had not been rated."""
    pairs, _, values, kernel = _problem(space)
    inverse = np.linalg.inv(kernel)
    return dict(zip(map(tuple, pairs.tolist()), values - inverse @ values / inverse.diagonal(), strict=True))
