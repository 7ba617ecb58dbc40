"""The best scorer: a weighted sum of several kinds of evidence that a phrase is meant literally."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from mtfeat.composition.calibration import moments
from mtfeat.composition.phrase_vectors import PhraseVectors, masked_mean
from mtfeat.composition.vectors import Floats, Integers

# From scripts/fit_best_scorer.py. A model keeps the weights that it was trained with.
WEIGHTS = {"type": 0.69, "token": 0.46, "rarity": -1.03}

WINDOW = 10
_LENGTHS = (2, 3, 4, 5)  # longer phrases are scaled as the last


def gather(phrases: PhraseVectors) -> dict[str, Floats]:
    """Each kind of evidence for each phrase; nan where there is none."""
    return {
        "type": phrases.type_parts().mean(axis=0),
        "token": phrases.token_scores(WINDOW),
        "rarity": masked_mean(np.log(phrases.rows + 10.0), phrases.inside),  # rows go by frequency
    }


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
    """Weights, and for each kind of evidence and for their sum, its mean and deviation by phrase length."""

    weights: Mapping[str, float]
    scales: Mapping[str, Sequence[Sequence[float]]]

    @classmethod
    def of(cls, sample: Sequence[PhraseVectors]) -> Mixture:
        found = [gather(phrases) for phrases in sample]
        scales = {name: _by_length([evidence[name] for evidence in found], sample) for name in found[0]}
        unscaled = cls(WEIGHTS, scales)
        sums = [unscaled._sum(phrases) for phrases in sample]
        return cls(unscaled.weights, {**scales, "sum": _by_length(sums, sample)})

    def standard_evidence(self, phrases: PhraseVectors) -> dict[str, Floats]:
        found = gather(phrases)
        return {name: _standard(values, self.scales[name], phrases) for name, values in found.items()}

    def _sum(self, phrases: PhraseVectors) -> Floats:
        evidence = self.standard_evidence(phrases)
        total = np.sum([weight * evidence[name] for name, weight in self.weights.items()], axis=0)
        if encoder := phrases.space.encoder:  # its probe is on the sum's scale already
            total += masked_mean(encoder.literalness(phrases.words), phrases.inside)
        return total

    def scores(self, phrases: PhraseVectors) -> Floats:
        return _standard(self._sum(phrases), self.scales["sum"], phrases)
