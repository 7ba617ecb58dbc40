"""The scorer called `best`: a weighted sum of several kinds of evidence that a phrase is meant literally.

The weights were fitted on two-word English compounds. Longer phrases and other languages are untested.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from mtfeat.composition.calibration import moments
from mtfeat.composition.phrase_vectors import PhraseVectors, Space, masked_mean
from mtfeat.composition.ratings import predicted_ratings
from mtfeat.composition.vectors import Floats, Integers
from mtfeat.composition.wordnet_evidence import WORDNET_FEATURES, wordnet_feature

# These come from scripts/fit_best_scorer.py. A new model saves them, and scores by those that it saved.
WEIGHTS = {
    "type": 0.12,  # the phrase's vector is near its words'
    "token": 0.17,  # it predicts the words around it
    "rarity": -0.29,  # its words are rare
    "neighbours": 0.11,  # the sum of its words is near other words
    "rating": 0.31,  # compounds of similar words are rated literal
    "listed": -0.06,  # WordNet lists it as a noun
    "definition": 0.18,  # WordNet defines it by words like its own
    "modifier": 0.11,  # that definition names its first word
    "kind": 0.08,  # it is of the same kind as its head, such as plant or act
    "synonyms": 0.11,  # WordNet has other names for it
}

WINDOW = 10  # of the token score
_RANK_OFFSET = 10.0  # keeps the logs of the commonest words' ranks close together
_LENGTHS = (2, 3, 4, 5)  # longer phrases are scaled as the last


def _mean_over_bigrams(measure: Callable[[Space, Integers], Floats]) -> Callable[[PhraseVectors], Floats]:
    """Extend a measure of two words to phrases, as its mean over each phrase's bigrams."""

    def of_phrases(phrases: PhraseVectors) -> Floats:
        holds_bigram = phrases.inside[:, :-1] & phrases.inside[:, 1:]
        starts = np.flatnonzero(holds_bigram.any(axis=0))
        bigrams = phrases.rows[np.column_stack([starts, starts + 1])]
        return masked_mean(measure(phrases.space, bigrams), holds_bigram[:, starts])

    return of_phrases


def _rarity(phrases: PhraseVectors) -> Floats:
    """Return the mean log frequency rank of each phrase's words. A word's row is its rank."""
    return masked_mean(np.log(phrases.rows + _RANK_OFFSET), phrases.inside)


# Each gives a value for each phrase, or nan. These are standardised on running text...
_STANDARDISED: dict[str, Callable[[PhraseVectors], Floats]] = {
    "type": lambda phrases: phrases.word_cosines().mean(axis=0),
    "token": lambda phrases: phrases.token_scores(WINDOW),
    "rarity": _rarity,
    "neighbours": _mean_over_bigrams(Space.neighbourhood_density),
}
# ...and these, which only English has, are on scales of their own.
_ENGLISH = {"rating": _mean_over_bigrams(predicted_ratings)}
for _name in ("listed", *WORDNET_FEATURES):
    _ENGLISH[_name] = _mean_over_bigrams(partial(wordnet_feature, _name))
_EVIDENCE = _STANDARDISED | _ENGLISH


def _evidence(phrases: PhraseVectors, names: Iterable[str]) -> dict[str, Floats]:
    """Compute the named kinds of evidence for each phrase."""
    return {name: _EVIDENCE[name](phrases) for name in names}


def _length_classes(phrases: PhraseVectors) -> Integers:
    """Return each phrase's index in _LENGTHS."""
    starts, ends = phrases.bounds
    return np.minimum(ends - starts, _LENGTHS[-1]) - _LENGTHS[0]


def _moments_by_length(
    values: Sequence[Floats], sample: Sequence[PhraseVectors]
) -> list[tuple[float, float]]:
    """Return the mean and deviation for each phrase length; one with too few values gets those of all."""
    all_values = np.hstack(values)
    classes = np.hstack([_length_classes(phrases) for phrases in sample])
    by_length = []
    for length_class in range(len(_LENGTHS)):
        of_length = all_values[classes == length_class]
        has_enough = np.count_nonzero(~np.isnan(of_length)) > 1
        by_length.append(moments(of_length if has_enough else all_values))
    return by_length


def _standardise(values: Floats, by_length: Sequence[Sequence[float]], phrases: PhraseVectors) -> Floats:
    """Standardise each phrase's value by the moments for its length. A missing value counts as average."""
    means, deviations = np.array(by_length)[_length_classes(phrases)].T
    return np.nan_to_num((values - means) / deviations)


@dataclass(frozen=True)
class Mixture:
    """A weighted sum of the kinds of evidence that its `weights` name.

    `scales` holds the means and deviations, by phrase length, of the standardised evidence and of the sum.
    """

    weights: Mapping[str, float]
    scales: Mapping[str, Sequence[Sequence[float]]]

    @classmethod
    def of(cls, sample: Sequence[PhraseVectors]) -> Mixture:
        """Measure the scales on the phrases of a sample of sentences."""
        evidence = [_evidence(phrases, WEIGHTS) for phrases in sample]
        scales = {}
        for name in _STANDARDISED:
            scales[name] = _moments_by_length([sentence[name] for sentence in evidence], sample)
        unscaled = cls(WEIGHTS, scales)
        sums = list(map(unscaled._weighted_sum, sample, evidence))
        return cls(WEIGHTS, {**scales, "sum": _moments_by_length(sums, sample)})

    def standard_evidence(self, phrases: PhraseVectors) -> dict[str, Floats]:
        """Return each kind of evidence as the weights see it."""
        return self._scale(phrases, _evidence(phrases, self.weights))

    def scores(self, phrases: PhraseVectors) -> Floats:
        """Return each phrase's score, on the standard scale."""
        sums = self._weighted_sum(phrases, _evidence(phrases, self.weights))
        return _standardise(sums, self.scales["sum"], phrases)

    def _scale(self, phrases: PhraseVectors, evidence: Mapping[str, Floats]) -> dict[str, Floats]:
        scaled = dict(evidence)
        for name in evidence.keys() & _STANDARDISED.keys():
            scaled[name] = _standardise(evidence[name], self.scales[name], phrases)
        return scaled

    def _weighted_sum(self, phrases: PhraseVectors, evidence: Mapping[str, Floats]) -> Floats:
        scaled = self._scale(phrases, evidence)
        total = np.sum([weight * scaled[name] for name, weight in self.weights.items()], axis=0)
        encoder = phrases.space.encoder
        if encoder:  # its probe is on the sum's scale already
            total += masked_mean(encoder.literalness(phrases.words), phrases.inside)
        return total
