"""Evidence for the scorer `best`: how literal the rated compounds with similar words are.

ratings.tsv has model-labelled ratings, from 0 (idiomatic) to 5 (literal), of compounds drawn at random from
WordNet's nouns and from Wikipedia. None is in the evaluation sets of Reddy et al. or Tayyar Madabushi et al.
Each model fits a kernel ridge regression to them, as it has vectors of its own.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mtfeat.composition.datasets import read_compounds
from mtfeat.composition.phrase_vectors import Space
from mtfeat.composition.vectors import Floats, Integers

RATINGS = Path(__file__).with_name("ratings.tsv")

_RIDGE_PENALTY = 4.0
_SWAPPED_WEIGHT = 0.5  # of the similarity of a modifier to a rated head, and of a head to a rated modifier


def _kernel(space: Space, bigrams: Integers, rated_vectors: Floats) -> Floats:
    """Return the kernel between each bigram and each rated compound.

    It is quadratic in the similarity of modifier to modifier and head to head, plus a linear term for the
    words crossed.
    """
    vectors = space.centred(space.words[bigrams])
    in_order = vectors.reshape(len(bigrams), -1) @ rated_vectors.T
    swapped = vectors[:, ::-1].reshape(len(bigrams), -1) @ rated_vectors.T
    return in_order + in_order**2 + _SWAPPED_WEIGHT * swapped


class _TrainingSet(NamedTuple):
    """The rated compounds whose words have vectors."""

    bigrams: Integers
    vectors: Floats  # the modifier's and the head's, concatenated
    ratings: Floats  # less the mean of all ratings
    penalised_kernel: Floats


def _training_set(space: Space) -> _TrainingSet:
    compounds = read_compounds(RATINGS)
    ratings = np.array([compound.value for compound in compounds], np.float32)
    bigrams = np.array([space.vocabulary.rows(compound.phrase.split()) for compound in compounds])
    known = (bigrams >= 0).all(axis=1)
    bigrams = bigrams[known]
    vectors = space.centred(space.words[bigrams]).reshape(len(bigrams), 2 * space.words.shape[1])
    kernel = _kernel(space, bigrams, vectors) if len(bigrams) else np.empty((0, 0), np.float32)
    penalty = _RIDGE_PENALTY * np.eye(len(bigrams), dtype=np.float32)
    return _TrainingSet(bigrams, vectors, ratings[known] - ratings.mean(), kernel + penalty)


def rating_arrays(space: Space) -> dict[str, NDArray[Any]]:
    """Fit the regression, and return the arrays that a model saves of it."""
    rated = _training_set(space)
    weights = np.linalg.solve(rated.penalised_kernel, rated.ratings)
    return {"rated_vectors": rated.vectors, "rated_weights": weights}


def predicted_ratings(space: Space, bigrams: Integers) -> Floats:
    """Predict each bigram's rating, less the mean. A model that holds no rated compounds predicts 0."""
    if "rated_vectors" not in space.arrays:
        return np.zeros(len(bigrams))
    return _kernel(space, bigrams, space.arrays["rated_vectors"]) @ space.arrays["rated_weights"]


def held_out_ratings(space: Space) -> dict[tuple[int, ...], float]:
    """Return the leave-one-out prediction for each rated compound, by its words' rows."""
    rated = _training_set(space)
    inverse = np.linalg.inv(rated.penalised_kernel)
    # Ridge regression has a closed form for this, so nothing is fitted again.
    predictions = rated.ratings - inverse @ rated.ratings / inverse.diagonal()
    return dict(zip(map(tuple, rated.bigrams.tolist()), predictions, strict=True))
