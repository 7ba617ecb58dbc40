"""The best scorer: a weighted sum of several kinds of evidence that a phrase is meant literally."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from mtfeat.composition.calibration import moments
from mtfeat.composition.definitions import TRAITS, defined_trait
from mtfeat.composition.phrase_vectors import PhraseVectors, Space, masked_mean
from mtfeat.composition.ratings import predicted_ratings
from mtfeat.composition.vectors import Floats, Integers

# From scripts/fit_best_scorer.py. A model keeps the weights that it was trained with.
WEIGHTS = {
    "type": 0.12,
    "token": 0.17,
    "rarity": -0.29,
    "neighbours": 0.11,
    "rating": 0.31,
    "listed": -0.06,
    "definition": 0.18,
    "modifier": 0.11,
    "kind": 0.08,
    "synonyms": 0.11,
}

WINDOW = 10
_LENGTHS = (2, 3, 4, 5)  # longer phrases are scaled as the last


def _by_pairs(measure: Callable[[Space, Integers], Floats]) -> Callable[[PhraseVectors], Floats]:
    """From a measure of two words, its mean over the neighbouring words of each phrase."""

    def of_phrases(phrases: PhraseVectors) -> Floats:
        inside = phrases.inside[:, :-1] & phrases.inside[:, 1:]
        starts = np.flatnonzero(inside.any(axis=0))
        return masked_mean(measure(phrases.space, phrases.rows[np.c_[starts, starts + 1]]), inside[:, starts])

    return of_phrases


# Each gives a value for each phrase, or nan. These are standardised on running text...
_RELATIVE: dict[str, Callable[[PhraseVectors], Floats]] = {
    "type": lambda phrases: phrases.type_parts().mean(axis=0),
    "token": lambda phrases: phrases.token_scores(WINDOW),
    "rarity": lambda phrases: masked_mean(
        np.log(phrases.rows + 10.0), phrases.inside
    ),  # rows go by frequency
    "neighbours": _by_pairs(Space.neighbourhood),
}
# ...and these, which only English has, are on scales of their own.
_ABSOLUTE = {
    "rating": _by_pairs(predicted_ratings),
    **{name: _by_pairs(partial(defined_trait, name)) for name in ("listed", *TRAITS)},
}


def _gather(phrases: PhraseVectors, names: Iterable[str]) -> dict[str, Floats]:
    return {name: (_RELATIVE | _ABSOLUTE)[name](phrases) for name in names}


def _length_classes(phrases: PhraseVectors) -> Integers:
    return np.minimum(phrases.bounds[1] - phrases.bounds[0], _LENGTHS[-1]) - _LENGTHS[0]


def _by_length(values: Sequence[Floats], sample: Sequence[PhraseVectors]) -> list[tuple[float, float]]:
    joined, classes = np.hstack(values), np.hstack([_length_classes(phrases) for phrases in sample])
    known = ~np.isnan(joined)
    return [
        moments(joined[classes == index] if (known & (classes == index)).sum() > 1 else joined)
        for index in range(len(_LENGTHS))
    ]


def _standard(values: Floats, by_length: Sequence[Sequence[float]], phrases: PhraseVectors) -> Floats:
    means, spreads = np.array(by_length)[_length_classes(phrases)].T
    return np.nan_to_num((values - means) / spreads)  # missing evidence counts as average


@dataclass(frozen=True)
class Mixture:
    """Weights, and the means and deviations, by phrase length, of the relative evidence and of the sum."""

    weights: Mapping[str, float]
    scales: Mapping[str, Sequence[Sequence[float]]]

    @classmethod
    def of(cls, sample: Sequence[PhraseVectors]) -> Mixture:
        found = [_gather(phrases, WEIGHTS) for phrases in sample]
        scales = {name: _by_length([evidence[name] for evidence in found], sample) for name in _RELATIVE}
        sums = list(map(cls(WEIGHTS, scales)._sum, sample, found))
        return cls(WEIGHTS, {**scales, "sum": _by_length(sums, sample)})

    def standard_evidence(self, phrases: PhraseVectors) -> dict[str, Floats]:
        return self._scaled(phrases, _gather(phrases, self.weights))

    def _scaled(self, phrases: PhraseVectors, found: Mapping[str, Floats]) -> dict[str, Floats]:
        return {
            name: _standard(values, self.scales[name], phrases) if name in _RELATIVE else values
            for name, values in found.items()
        }

    def _sum(self, phrases: PhraseVectors, found: Mapping[str, Floats]) -> Floats:
        evidence = self._scaled(phrases, found)
        total = np.sum([weight * evidence[name] for name, weight in self.weights.items()], axis=0)
        if encoder := phrases.space.encoder:  # its probe is on the sum's scale already
            total += masked_mean(encoder.literalness(phrases.words), phrases.inside)
        return total

    def scores(self, phrases: PhraseVectors) -> Floats:
        return _standard(self._sum(phrases, _gather(phrases, self.weights)), self.scales["sum"], phrases)
