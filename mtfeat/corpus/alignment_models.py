"""Training the built-in alignment models. Each returns the alignments of its two directions."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TypeAlias

from mtfeat import _corpus, progress
from mtfeat.parallel import map_threads

Directions: TypeAlias = tuple[_corpus.Alignment, _corpus.Alignment]  # both are source-target

_DIAGONAL_PASSES = 5  # over the corpus
_PASSES_BEFORE_HMM = 3
_SWEEPS = 3  # over each pair, in one pass of the HMM
_LAST_SWEEPS = 8  # these estimate the posteriors
_PAIRS_PER_TASK = 1000


def align_by_diagonal(source: _corpus.Text, target: _corpus.Text, jobs: int | None) -> Directions:
    """Align with fast_align's model (Dyer, Chahuneau and Smith 2013)."""
    with progress.task("Aligning", 2 * _DIAGONAL_PASSES) as advance:
        forward = _train_diagonal(source, target, _DIAGONAL_PASSES, advance, jobs).alignment(False)
        reverse = _train_diagonal(target, source, _DIAGONAL_PASSES, advance, jobs).alignment(True)
    return forward, reverse


def align_by_hmm(source: _corpus.Text, target: _corpus.Text, jobs: int | None) -> Directions:
    """Align with an HMM with fertility (Östling and Tiedemann 2016) that starts from fast_align's model."""
    passes = _hmm_passes(source.sentences)
    with progress.task("Aligning", 2 * (_PASSES_BEFORE_HMM + passes)) as advance:
        forward = _train_hmm(source, target, passes, advance, jobs).alignment(False)
        reverse = _train_hmm(target, source, passes, advance, jobs).alignment(True)
    return forward, reverse


def _hmm_passes(pairs: int) -> int:
    """A larger corpus needs fewer passes, since the counts of its first alignment are better."""
    return min(max(round(2500 / math.sqrt(pairs)), 5), 30)


def _train_hmm(
    given: _corpus.Text, generated: _corpus.Text, passes: int, advance: progress.Advance, jobs: int | None
) -> _corpus.FertilityModel:
    diagonal = _train_diagonal(given, generated, _PASSES_BEFORE_HMM, advance, jobs)
    model = _corpus.FertilityModel(given, generated, diagonal)
    del diagonal  # it takes most of the memory

    def run_pass(step: Callable[[int, int, int], None], sweeps: int) -> None:
        model.count()
        starts = range(0, given.sentences, _PAIRS_PER_TASK)
        list(map_threads(lambda start: step(start, start + _PAIRS_PER_TASK, sweeps), starts, jobs))
        advance(1)

    for _ in range(passes - 1):
        run_pass(model.sample, _SWEEPS)
    run_pass(model.decode, _LAST_SWEEPS)
    return model


def _train_diagonal(
    given: _corpus.Text, generated: _corpus.Text, passes: int, advance: progress.Advance, jobs: int | None
) -> _corpus.DiagonalModel:
    model = _corpus.DiagonalModel(given, generated)
    for iteration in range(passes):
        if iteration:  # the last E step gives the alignment, so no M step follows it
            model.maximise()
        list(map_threads(lambda part: model.expect(*part), model.parts(), jobs))
        advance(1)
    return model
