"""Training the built-in alignment models. Each returns the alignments of its two directions.

In one direction, each word of the `generated` side is aligned to one word of the `given` side, or to none.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import TypeAlias

from mtfeat import _corpus, progress
from mtfeat.parallel import map_threads

Directions: TypeAlias = tuple[_corpus.Alignment, _corpus.Alignment]  # both are source-target

_DIAGONAL_PASSES = 5  # over the corpus
_PASSES_BEFORE_HMM = 3
_SWEEPS = 3  # of Gibbs sampling over each pair, in one pass of the HMM
_LAST_SWEEPS = 8  # in the last pass, where they estimate the posteriors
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
        # A diagonal model takes most of the memory, so one is freed before the other is made.
        forward = _start_hmm(source, target, advance, jobs)
        reverse = _start_hmm(target, source, advance, jobs)
        for number in range(1, passes + 1):
            _hmm_pass([forward, reverse], source.sentences, number == passes, jobs)
            advance(2)

    def alignment_of(model: _corpus.FertilityModel) -> _corpus.Alignment:
        is_swapped = model is reverse
        return model.alignment(is_swapped)

    forward_alignment, reverse_alignment = map_threads(alignment_of, [forward, reverse], jobs)
    return forward_alignment, reverse_alignment


def _hmm_passes(pairs: int) -> int:
    """Choose from 30 passes, for up to 7,000 pairs, down to 5, for 250,000 or more.

    A larger corpus needs fewer, since the counts of its first alignment are better.
    """
    return min(max(round(2500 / math.sqrt(pairs)), 5), 30)


def _start_hmm(
    given: _corpus.Text, generated: _corpus.Text, advance: progress.Advance, jobs: int | None
) -> _corpus.FertilityModel:
    diagonal = _train_diagonal(given, generated, _PASSES_BEFORE_HMM, advance, jobs)
    return _corpus.FertilityModel(given, generated, diagonal)


def _hmm_pass(models: Sequence[_corpus.FertilityModel], pairs: int, is_last: bool, jobs: int | None) -> None:
    """Draw new alignment points. The directions go together, since only one thread can count each one's."""

    def draw(task: tuple[_corpus.FertilityModel, int]) -> None:
        model, start = task
        if is_last:
            model.decode(start, start + _PAIRS_PER_TASK, _LAST_SWEEPS)
        else:
            model.sample(start, start + _PAIRS_PER_TASK, _SWEEPS)

    list(map_threads(_corpus.FertilityModel.count, models, jobs))
    list(map_threads(draw, itertools.product(models, range(0, pairs, _PAIRS_PER_TASK)), jobs))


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
