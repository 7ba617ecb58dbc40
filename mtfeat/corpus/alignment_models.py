"""Training the built-in alignment models. Each returns the alignments of its two directions, in blocks."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TypeAlias, TypeVar

from mtfeat import _corpus, progress
from mtfeat.parallel import map_threads

Directions: TypeAlias = tuple[_corpus.Alignment, _corpus.Alignment]  # both are source-target
Result = TypeVar("Result")

# These count passes over the corpus. The last pass of a model gives its result, so no M step follows it.
_DIAGONAL_PASSES = 5
_PASSES_BEFORE_HMM = 2
_HMM_PASSES = 5
_PAIRS_PER_TASK = 500  # counts are summed task by task, so this must not depend on the number of threads


def align_by_diagonal(source: _corpus.Text, target: _corpus.Text, jobs: int | None) -> list[Directions]:
    """Align with fast_align's model (Dyer, Chahuneau and Smith 2013)."""
    with progress.task("Aligning", 2 * _DIAGONAL_PASSES) as advance:
        forward = _train_diagonal(source, target, _DIAGONAL_PASSES, advance, jobs).alignment(False)
        reverse = _train_diagonal(target, source, _DIAGONAL_PASSES, advance, jobs).alignment(True)
    return [(forward, reverse)]


def align_by_hmm(source: _corpus.Text, target: _corpus.Text, jobs: int | None) -> list[Directions]:
    """Align with two HMMs that start from fast_align's model and are trained to agree (Liang et al. 2006)."""

    def each_block(work: Callable[[int, int], Result]) -> Iterator[Result]:
        starts = range(0, source.sentences, _PAIRS_PER_TASK)
        return map_threads(lambda start: work(start, start + _PAIRS_PER_TASK), starts, jobs)

    with progress.task("Aligning", 2 * _PASSES_BEFORE_HMM + _HMM_PASSES) as advance:
        model = _corpus.AgreementModel(
            source,
            target,
            _train_diagonal(source, target, _PASSES_BEFORE_HMM, advance, jobs).link_counts(False),
            _train_diagonal(target, source, _PASSES_BEFORE_HMM, advance, jobs).link_counts(True),
        )
        for _ in range(_HMM_PASSES - 1):
            for counts in each_block(model.expect):
                model.add(counts)
            model.maximise()
            advance(1)
        return list(each_block(model.align))


def _train_diagonal(
    given: _corpus.Text, generated: _corpus.Text, passes: int, advance: progress.Advance, jobs: int | None
) -> _corpus.DiagonalModel:
    model = _corpus.DiagonalModel(given, generated)
    for iteration in range(passes):
        if iteration:
            model.maximise()
        list(map_threads(lambda part: model.expect(*part), model.parts(), jobs))
        advance(1)
    return model
