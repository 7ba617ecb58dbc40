"""From a feature and a store to a column."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from mtfeat import progress
from mtfeat.annotation.annotator import Annotator, check_features
from mtfeat.annotation.feature import Feature
from mtfeat.annotation.learned import load_supplies
from mtfeat.annotation.summary import Summary
from mtfeat.annotation.values import call_hook
from mtfeat.parallel import map_processes
from mtfeat.rules.column import Values, write_column
from mtfeat.rules.store import Store
from mtfeat.text.spelling import Sentence


def start_annotator(feature: Feature, store: Store, first: Sentence, span_limit: int | None) -> Annotator:
    check_features([feature], store.table.features, store.table.path)
    load_supplies(feature)
    call_hook(feature, feature.begin, True, first.tags is not None)
    return Annotator([feature], store.table.layout, first.spelling, False, span_limit)


def make_column(
    feature: Feature,
    store: Store,
    sentences: Sequence[Sentence],
    path: Path,
    span_limit: int | None,
    jobs: int | None,
) -> Summary:
    """Write the feature's values for the store, whose sentences these are."""
    annotator = start_annotator(feature, store, sentences[0], span_limit)
    summary = fill_column(annotator, store, sentences, path, jobs)
    summary.warn()
    return summary


def fill_column(
    annotator: Annotator, store: Store, sentences: Sequence[Sentence], path: Path, jobs: int | None
) -> Summary:
    summary = annotator.empty_summary()
    summary.sentences = len(sentences)

    def work(index: int) -> tuple[Values, Summary]:
        (values,), part = annotator.values(store.rules(index), sentences[index])
        return replace(values, places=None), part

    def each_sentence() -> Iterator[Values]:
        with progress.task("Annotating sentences", len(sentences)) as advance:
            for values, part in map_processes(work, range(len(sentences)), jobs):
                summary.merge(part)
                advance(1)
                yield values

    write_column(path, annotator.columns, zip(sentences, each_sentence(), strict=True), annotator.span_limit)
    return summary
