"""Judging a feature by the expected BLEU that it adds on sentences that its weights were not fitted to."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, aslinearoperator

from mtfeat.config.weights import Weights
from mtfeat.errors import InputError
from mtfeat.metrics.base import Array
from mtfeat.metrics.bleu import REFERENCE_LENGTH, length_ratio
from mtfeat.tuning.expected_bleu import ExpectedBleu, sharpness, smooth_bleu, softmax, steps
from mtfeat.tuning.stack import Stack

FOLDS = 5
LEAST_SENTENCES = 4 * FOLDS
# A run finds its own length. At the brevity penalty's sharp corner, a fit's chance effect on length would
# drown a feature's own.
_CORNER = 0.05
_Z = 1.96


@dataclass(frozen=True)
class Gain:
    """In points of expected BLEU, with its standard error from each source."""

    points: float
    sentences: int
    sampling: float  # from the choice of the sentences that it is judged on
    luck: float  # from the choice of those that it was fitted to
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
    dev: Gain
    select: Gain | None
    weights: dict[str, float]  # the mean of the fits, at the scale of the baseline's

    @property
    def pooled(self) -> Gain:
        if self.select is None:
            return self.dev
        dev, select = self.dev, self.select
        total = dev.sentences + select.sentences
        near, far = dev.sentences / total, select.sentences / total
        sampling = float(np.hypot(near * dev.sampling, far * select.sampling))
        # All but the select set's sampling error comes from the dev sentences, and so adds up.
        error = float(np.hypot(near * dev.error + far * select.luck, far * select.sampling))
        points, luck = near * dev.points + far * select.points, near * dev.luck + far * select.luck
        return Gain(points, total, sampling, luck, error)


def _shares(counts: Array) -> tuple[float, Array]:
    """BLEU, and how much each sentence moves it."""
    value, slopes = smooth_bleu(counts.sum(axis=0), _CORNER)
    return 100 * np.exp(value), 100 * np.exp(value) * (counts @ slopes)


def _difference(new: Array, old: Array) -> tuple[float, float]:
    """The gain in BLEU from each sentence's counts, and its standard error over sentences."""
    (after, moved), (before, unmoved) = _shares(new), _shares(old)
    return float(after - before), float(np.std(moved - unmoved) * np.sqrt(len(new)))


def _luck(new: Array, old: Array) -> float:
    """The jackknife's error of the gain on the same sentences, over fits that each left out one fold."""
    gains = [_difference(*pair)[0] for pair in zip(new, old, strict=True)]
    return float(np.std(gains) * np.sqrt(FOLDS - 1))


def _at_dev_length(counts: Array, lists: Stack, dev: int) -> Array:
    """Scale the select set's reference lengths to dev's length ratio, or mere length would gain there."""
    if dev == len(lists.sizes):
        return counts
    near, far = (length_ratio(part.sum(axis=0)) for part in np.split(counts[lists.starts], [dev]))
    scaled = counts.copy()
    scaled[lists.starts[dev] :, REFERENCE_LENGTH] *= far / near
    return scaled


class CrossFit:
    """Refits the baseline once, and then judges any number of features against it.

    The first `dev` lists are fitted to and judged, in folds. The rest, a select set, are only judged.
    """

    def __init__(self, baseline: Stack, counts: Array, weights: Weights, dev: int) -> None:
        if dev < LEAST_SENTENCES:
            raise InputError(
                f"there are only {dev} dev sentences. Screening needs {LEAST_SENTENCES} or more."
            )
        self.baseline, self._counts, self._dev = baseline, _at_dev_length(counts, baseline, dev), dev
        self._start = baseline.vector(weights)
        scores = baseline.differences @ self._start
        self._factor = sharpness(baseline, scores)
        self._scores = self._factor * scores
        self._steps = sparse.diags_array(steps(baseline))
        # Runs of sentences, so that a document's words are not both fitted and judged.
        self._folds = np.arange(dev) * FOLDS // dev
        self._points, self._expected = self._fit(baseline, self._steps, [None] * FOLDS)

    def _as_sharp(self, stack: Stack, moves: sparse.sparray) -> LinearOperator:
        """The moves, less their effect on the softmax's entropy. Scaling all weights up raises expected
        BLEU, but changes no translation."""
        shares = softmax(stack, self._scores)
        centred = self._scores - np.add.reduceat(shares * self._scores, stack.starts).repeat(stack.sizes)
        slopes = (shares * centred) @ stack.differences @ moves / (shares @ centred**2 or 1)
        start = np.pad(self._factor * self._start, (0, len(stack.names) - len(self._start)))
        return aslinearoperator(moves) - aslinearoperator(start[:, None]) @ aslinearoperator(slopes[None])

    def _fit(self, stack: Stack, steps: sparse.sparray, starts: list) -> tuple[Array, Array]:
        """Each fold's point, and under it every sentence's expected counts."""
        moves = self._as_sharp(stack, steps)
        whole = fitted = ExpectedBleu(stack, self._counts, self._scores, moves, _CORNER)
        if self._dev < len(stack.sizes):
            rows = stack.starts[self._dev]
            fitted = ExpectedBleu(
                stack.head(self._dev), self._counts[:rows], self._scores[:rows], moves, _CORNER
            )
        points = [fitted.fit(1.0 * (self._folds != fold), start) for fold, start in enumerate(starts)]
        return np.array(points), np.array([whole.counts(point) for point in points])

    def judge(self, feature: Stack) -> Judgement:
        # Only what the baseline cannot predict may move. Else a copy of an old feature would seem to gain,
        # by sharing the pull on its weight.
        common, slopes = self.baseline.regress(feature)
        place = {name: number for number, name in enumerate(self.baseline.names)}
        predicted = sparse.eye_array(len(place), format="csc")[:, [place[name] for name in common.names]]
        units = sparse.diags_array(steps(feature))
        moves = sparse.block_array(
            [[self._steps, -predicted @ sparse.csr_array(slopes) @ units], [None, units]], format="csr"
        )
        starts = [np.append(point, np.zeros(len(feature.names))) for point in self._points]
        points, expected = self._fit(self.baseline.beside(feature), moves, starts)
        mean = (moves @ points.mean(axis=0))[len(place) :] / self._factor
        weights = dict(zip(feature.names, mean.tolist(), strict=True))
        select = self._select_gain(expected) if self._dev < len(feature.sizes) else None
        return Judgement(self._dev_gain(expected), select, weights)

    def _dev_gain(self, expected: Array) -> Gain:
        new, old = expected[:, : self._dev], self._expected[:, : self._dev]
        held_out = self._folds, np.arange(self._dev)
        points, sampling = _difference(new[held_out], old[held_out])
        luck = _luck(new, old)
        return Gain(points, self._dev, sampling, luck, sampling + luck)

    def _select_gain(self, expected: Array) -> Gain:
        new, old = expected[:, self._dev :], self._expected[:, self._dev :]
        points, sampling = _difference(new.mean(axis=0), old.mean(axis=0))
        luck = _luck(new, old)
        return Gain(points, new.shape[1], sampling, luck, float(np.hypot(sampling, luck)))
