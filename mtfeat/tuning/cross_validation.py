"""Judging a feature by cross-validation: the expected BLEU that it adds on held-out sentences.

1. Each list's hypotheses are weighted by the softmax of their scores, as in `expected_bleu`.
2. Dev is cut into five folds of consecutive sentences. For each fold, the weights are fitted to the other
   four, with and without the feature, and judged on that fold. A select set is judged under all five fits.
3. The fit cannot gain by means that change no translation, or that a real run has anyway. It may not sharpen
   the softmax; it uses only the part of a feature that the baseline cannot predict; and it gains little by
   length alone.
4. The standard error has a part from the sentences that are judged, and a part from those that were fitted
   to, which is the jackknife over the five fits.

A *block* is a stretch of consecutive sentences that stands in for a document. Its sentences are not
independent, so the first part of the error is computed over blocks.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse, special
from scipy.sparse.linalg import LinearOperator, aslinearoperator

from mtfeat.config.weights import Weights
from mtfeat.errors import InputError
from mtfeat.metrics.base import Array
from mtfeat.metrics.bleu import REFERENCE_LENGTH, length_ratio
from mtfeat.nbest.feature_matrix import FeatureMatrix, hstack
from mtfeat.rules.arrays import Indices
from mtfeat.tuning.expected_bleu import (
    ExpectedBleu,
    inverse_temperature,
    penalty_scales,
    smooth_bleu,
    softmax,
)

FOLDS = 5
MIN_SENTENCES = 4 * FOLDS
# The brevity penalty has a kink at length ratio 1, where a fit's chance effect on length would drown a
# feature's real gain. Real tuning sets the length anyway, so the kink is smoothed more widely here.
_BREVITY_SMOOTHING = 0.05
_Z = 1.96  # standard errors to each side of a 95% interval


@dataclass(frozen=True)
class Gain:
    """A gain in points of expected BLEU, with its standard errors."""

    points: float
    sentences: int
    sampling_error: float  # from the choice of the sentences that it is judged on, or of their blocks
    jackknife_error: float  # from the choice of those that it was fitted to
    error: float  # from both

    @property
    def interval(self) -> tuple[float, float]:
        return self.points - _Z * self.error, self.points + _Z * self.error

    @property
    def promising(self) -> bool:
        return self.interval[0] > 0

    def as_json(self) -> dict[str, Any]:
        return {"gain": self.points, "interval": list(self.interval), "sentences": self.sentences}


@dataclass(frozen=True)
class Judgement:
    """What cross-validation finds of one feature."""

    dev: Gain
    select: Gain | None
    weights: dict[str, float]  # the mean of the fits, at the scale of the baseline's

    @property
    def pooled(self) -> Gain:
        """The gain on the dev and select sets together."""
        dev = self.dev
        select = self.select
        if select is None:
            return dev
        sentences = dev.sentences + select.sentences
        dev_share = dev.sentences / sentences
        select_share = select.sentences / sentences
        points = dev_share * dev.points + select_share * select.points
        select_sampling = select_share * select.sampling_error
        select_jackknife = select_share * select.jackknife_error
        sampling_error = float(np.hypot(dev_share * dev.sampling_error, select_sampling))
        jackknife_error = dev_share * dev.jackknife_error + select_jackknife
        # All but the select set's sampling error comes from the dev sentences, and so adds up.
        error = float(np.hypot(dev_share * dev.error + select_jackknife, select_sampling))
        return Gain(points, sentences, sampling_error, jackknife_error, error)


def _bleu_and_influences(counts: Array) -> tuple[float, Array]:
    """Compute BLEU from each sentence's counts, and each sentence's first-order influence on it."""
    log_bleu, gradient = smooth_bleu(counts.sum(axis=0), _BREVITY_SMOOTHING)
    bleu = 100 * np.exp(log_bleu)
    return bleu, bleu * (counts @ gradient)


def _gain_and_influences(new: Array, old: Array) -> tuple[float, Array]:
    """Compute the gain in BLEU from each sentence's counts, and each one's first-order influence on it."""
    new_bleu, new_influences = _bleu_and_influences(new)
    old_bleu, old_influences = _bleu_and_influences(old)
    return float(new_bleu - old_bleu), new_influences - old_influences


def _sampling_error(influences: Array, blocks: Indices | None) -> float:
    """Compute the standard error of a gain by the delta method. With blocks, it is the cluster-robust one."""
    if blocks is None or len(influences) < 2:
        return float(np.std(influences) * np.sqrt(len(influences)))
    sums = np.bincount(blocks, influences - influences.mean())
    degrees_of_freedom = len(sums) - 1
    error = np.sqrt(sums @ sums * len(sums) / degrees_of_freedom)
    # Few blocks give a rough estimate, so it is widened until _Z of it span Student's interval.
    return float(error * special.stdtrit(degrees_of_freedom, special.ndtr(_Z)) / _Z)


def _jackknife_error(new: Array, old: Array) -> float:
    """Compute the standard error of the gain on the same sentences, over fits that each left out a fold."""
    gains = []
    for fold in range(FOLDS):
        gain, _ = _gain_and_influences(new[fold], old[fold])
        gains.append(gain)
    return float(np.std(gains) * np.sqrt(FOLDS - 1))


def _at_dev_length(counts: Array, matrix: FeatureMatrix, dev_size: int) -> Array:
    """Scale the select set's reference lengths so that it has dev's length ratio.

    Otherwise a feature could gain on the select set merely by making translations longer or shorter.
    """
    if dev_size == len(matrix.sizes):
        return counts
    first_hypotheses = counts[matrix.starts]
    dev_ratio = length_ratio(first_hypotheses[:dev_size].sum(axis=0))
    select_ratio = length_ratio(first_hypotheses[dev_size:].sum(axis=0))
    scaled = counts.copy()
    scaled[matrix.starts[dev_size] :, REFERENCE_LENGTH] *= select_ratio / dev_ratio
    return scaled


class CrossFit:
    """Refits the baseline once, and then judges any number of features against it.

    The first `dev_size` lists are fitted to and judged, in folds. The rest, a select set, are only judged.
    `blocks` has each sentence's block, numbered from 0 in each set. If it is None, sentences are independent.
    """

    def __init__(
        self, baseline: FeatureMatrix, counts: Array, weights: Weights, dev_size: int, blocks: Indices | None
    ) -> None:
        if dev_size < MIN_SENTENCES:
            raise InputError(
                f"there are only {dev_size} dev sentences. Screening needs {MIN_SENTENCES} or more."
            )
        self.baseline = baseline
        self._counts = _at_dev_length(counts, baseline, dev_size)
        self._dev_size = dev_size
        self._dev_blocks = None if blocks is None else blocks[:dev_size]
        self._select_blocks = None if blocks is None else blocks[dev_size:]
        self._has_select = dev_size < len(baseline.sizes)
        self._weights = baseline.vector(weights)
        scores = baseline.differences @ self._weights
        self._inverse_temperature = inverse_temperature(baseline, scores)
        self._scores = self._inverse_temperature * scores
        # The fit works on parameters of equal scale. The basis maps them to a change of weights.
        self._basis = sparse.diags_array(penalty_scales(baseline))
        # A fold is a block of consecutive sentences, so that a document is not both fitted and judged.
        self._folds = np.arange(dev_size) * FOLDS // dev_size
        self._parameters, self._expected = self._fit(baseline, self._basis, [None] * FOLDS)

    def _at_fixed_temperature(self, matrix: FeatureMatrix, basis: sparse.sparray) -> LinearOperator:
        """Change the basis so that, to first order, no parameter makes the softmax sharper or flatter.

        Scaling all weights up raises expected BLEU, but changes no translation.
        """
        probabilities = softmax(matrix, self._scores)
        mean_scores = np.add.reduceat(probabilities * self._scores, matrix.starts).repeat(matrix.sizes)
        centred = self._scores - mean_scores
        variance = probabilities @ centred**2
        # The regression slope, on the old scores, of each parameter's effect. It is subtracted below.
        slopes = (probabilities * centred) @ matrix.differences @ basis / (variance or 1)
        new_features = len(matrix.names) - len(self._weights)
        weights = np.pad(self._inverse_temperature * self._weights, (0, new_features))
        return aslinearoperator(basis) - aslinearoperator(weights[:, None]) @ aslinearoperator(slopes[None])

    def _fit(
        self, matrix: FeatureMatrix, basis: sparse.sparray, starts: Sequence[Array | None]
    ) -> tuple[Array, Array]:
        """Fit once for each held-out fold. Return the parameters, and every sentence's expected counts."""
        constrained = self._at_fixed_temperature(matrix, basis)
        on_all = ExpectedBleu(matrix, self._counts, self._scores, constrained, _BREVITY_SMOOTHING)
        on_dev = on_all
        if self._has_select:
            rows = matrix.starts[self._dev_size]
            dev = matrix.head(self._dev_size)
            on_dev = ExpectedBleu(
                dev, self._counts[:rows], self._scores[:rows], constrained, _BREVITY_SMOOTHING
            )
        fits = []
        for fold, start in enumerate(starts):
            sentence_weights = (self._folds != fold).astype(float)
            fits.append(on_dev.fit(sentence_weights, start))
        return np.array(fits), np.array([on_all.counts(parameters) for parameters in fits])

    def _extended_basis(self, feature: FeatureMatrix) -> sparse.csr_array:
        """Add to the baseline's basis the residual of the feature: the part that it cannot predict.

        Otherwise a duplicate of an old feature would seem to gain, by halving the L2 penalty on its weight.
        """
        predictors, slopes = self.baseline.regress(feature)
        column_of = {name: column for column, name in enumerate(self.baseline.names)}
        identity = sparse.eye_array(len(column_of), format="csc")
        selection = identity[:, [column_of[name] for name in predictors.names]]
        scales = sparse.diags_array(penalty_scales(feature))
        correction = -selection @ sparse.csr_array(slopes) @ scales
        return sparse.block_array([[self._basis, correction], [None, scales]], format="csr")

    def judge(self, feature: FeatureMatrix) -> Judgement:
        basis = self._extended_basis(feature)
        starts = [np.append(parameters, np.zeros(len(feature.names))) for parameters in self._parameters]
        fits, expected = self._fit(hstack([self.baseline, feature]), basis, starts)
        mean_change = basis @ fits.mean(axis=0)
        own_weights = mean_change[len(self.baseline.names) :] / self._inverse_temperature
        weights = dict(zip(feature.names, own_weights.tolist(), strict=True))
        select = self._select_gain(expected) if self._has_select else None
        return Judgement(self._dev_gain(expected), select, weights)

    def _dev_gain(self, expected: Array) -> Gain:
        new = expected[:, : self._dev_size]
        old = self._expected[:, : self._dev_size]
        held_out = (self._folds, np.arange(self._dev_size))
        points, influences = _gain_and_influences(new[held_out], old[held_out])
        sampling_error = _sampling_error(influences, self._dev_blocks)
        jackknife_error = _jackknife_error(new, old)
        # Both errors come from the same sentences, so they are added as if fully correlated.
        return Gain(points, self._dev_size, sampling_error, jackknife_error, sampling_error + jackknife_error)

    def _select_gain(self, expected: Array) -> Gain:
        new = expected[:, self._dev_size :]
        old = self._expected[:, self._dev_size :]
        points, influences = _gain_and_influences(new.mean(axis=0), old.mean(axis=0))
        sampling_error = _sampling_error(influences, self._select_blocks)
        jackknife_error = _jackknife_error(new, old)
        error = float(np.hypot(sampling_error, jackknife_error))
        return Gain(points, new.shape[1], sampling_error, jackknife_error, error)
