"""From features and a store to the rules that the features add."""

from __future__ import annotations

import contextlib
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import IO, TypeAlias

import numpy as np

from mtfeat import progress
from mtfeat.annotation.batch import Batch
from mtfeat.annotation.columns import start_annotator
from mtfeat.annotation.feature import Feature
from mtfeat.annotation.values import call_hook, fault_in
from mtfeat.config.rule_files import RuleFiles
from mtfeat.config.segments import Segment
from mtfeat.config.sentence_rules import store_sentences
from mtfeat.errors import InputError
from mtfeat.parallel import map_processes
from mtfeat.rules.filtering import filter_blocks
from mtfeat.rules.new_rule import NewRule, write_new_rules
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.store import Addition, Store, write_store
from mtfeat.rules.table import Block
from mtfeat.text.spelling import Sentence
from mtfeat.textio import StrPath, writing_to

# Where a system's rules come from: it writes the store of any segments.
RuleSource: TypeAlias = Callable[[IO[bytes], Sequence[Segment]], None]

_BLOCK_RULES = 50_000


def filter_from(system: RuleFiles, stream: IO[bytes], segments: Sequence[Segment]) -> None:
    store_sentences(replace(system, segments=tuple(segments)), stream, jobs=1)


def _pooled(store: Store, stream: IO[bytes], segments: Sequence[Segment]) -> None:
    """Of a system that is known only by its per-sentence grammars, we have just what those hold."""
    table = store.table
    parts = np.array_split(np.arange(len(table)), len(table) // _BLOCK_RULES + 1)
    blocks = (Block(RuleList(table, ids).write(), table.layout, table.path) for ids in parts)
    pieces = filter_blocks(blocks, [segment.text for segment in segments], table.layout, warn=False)
    write_store(stream, pieces, len(segments), table.layout)


def temporary_store(fill: Callable[[IO[bytes]], None], source: StrPath) -> Store:
    with writing_to(f"{tempfile.gettempdir()} (TMPDIR)"), tempfile.TemporaryFile() as stream:
        fill(stream)
        stream.flush()
        return Store(stream, source)


def find_new_rules(
    features: Sequence[Feature],
    store: Store,
    sentences: Sequence[Sentence],
    source: RuleSource | None,
    span_limit: int | None,
    jobs: int | None,
) -> list[Addition]:
    """What the features, which have begun, add to each sentence. None of them sees another's rules."""
    numbers: dict[str, int] = {}
    wanted = []  # by sentence and feature, the numbers of its texts
    with progress.task("Choosing phrases to look up", len(sentences)) as advance:
        for sentence in sentences:
            texts = [_lookups(feature, sentence) for feature in features]
            wanted.append([[numbers.setdefault(text, len(numbers)) for text in own] for own in texts])
            advance(1)
    phrases, fill = [*map(Segment, numbers.values(), numbers)], source or partial(_pooled, store)
    found = temporary_store(lambda stream: fill(stream, phrases), store.table.path) if phrases else store
    score_names = {*store.table.features, *found.table.features}

    def work(index: int) -> Addition:
        sentence, texts, values = sentences[index], [], []
        batch = Batch(store.rules(index), sentence.spelling, sentence, span_limit)
        for feature, own in zip(features, wanted[index], strict=True):
            ids = np.unique(np.concatenate([np.zeros(0, np.uint32), *map(found.ids, own)]))
            rules = _new_rules(feature, batch, Batch(RuleList(found.table, ids), sentence.spelling))
            try:
                texts.append(write_new_rules(rules, store.table.layout, score_names))
            except ValueError as error:
                raise _error(feature, sentence, f"a bad rule: {error}") from None
            values += [{feature.column(name): value for name, value in r.values.items()} for r in rules]
        names = [name for feature in features for name in feature.columns]
        rows = np.array([[row.get(name, np.nan) for name in names] for row in values], np.float64)
        return Addition(
            b"".join(texts), dict(zip(names, rows.reshape(len(values), len(names)).T, strict=True))
        )

    def each_sentence() -> Iterator[Addition]:
        with progress.task("Adding rules", len(sentences)) as advance:
            for addition in map_processes(work, range(len(sentences)), jobs):
                advance(1)
                yield addition

    return list(each_sentence())


def extend_store(
    features: Sequence[Feature],
    store: Store,
    sentences: Sequence[Sentence],
    stream: IO[bytes],
    source: RuleSource | None,
    span_limit: int | None,
    jobs: int | None,
) -> int:
    """Write the store with the features' rules added, and return their number."""
    for feature in features:
        start_annotator(feature, store, sentences[0], span_limit)
    additions = find_new_rules(features, store, sentences, source, span_limit, jobs)
    store.write_extended(stream, additions)
    return sum(addition.text.count(b"\n") for addition in additions)


def _error(feature: Feature, sentence: Sentence, what: str) -> InputError:
    return InputError(f"the feature {type(feature).__name__} gave sentence {sentence.id + 1} {what}")


def _listed(
    feature: Feature, method: Callable[..., Iterable[object] | None], *arguments: object
) -> list[object]:
    with contextlib.redirect_stdout(sys.stderr):
        return call_hook(feature, list, call_hook(feature, method, *arguments) or ())


def _lookups(feature: Feature, sentence: Sentence) -> list[str]:
    texts = []
    for tokens in _listed(feature, feature.lookups, sentence):
        if not (isinstance(tokens, list | tuple) and all(isinstance(token, str) for token in tokens)):
            raise _error(feature, sentence, f"the lookup {tokens!r:.60}. Give a list of tokens.")
        texts.append(" ".join(tokens))
    return texts


def _new_rules(feature: Feature, batch: Batch, found: Batch) -> list[NewRule]:
    assert batch.sentence is not None
    rules = []
    for rule in _listed(feature, feature.new_rules, batch, found):
        if not isinstance(rule, NewRule):
            raise _error(feature, batch.sentence, f"{rule!r:.60} as a rule. Give a NewRule.")
        for name, value in rule.values.items():
            fault = fault_in(feature, name, value)
            if fault or name not in feature.names:
                fault = fault or f"returned the name {name!r:.60}. List it in `names`."
                raise _error(feature, batch.sentence, f"a bad rule: it {fault}")
        rules.append(rule)
    return rules
