"""Rescoring n-best lists with a feature's models with target history, such as a class language model."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from mtfeat import progress
from mtfeat.annotation.checks import check_rule_features
from mtfeat.annotation.learned import start_feature
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.backends.builtin.rescoring import Rescorer
from mtfeat.corpus.preparation_checks import missed_preparation
from mtfeat.errors import InputError
from mtfeat.metrics.base import Array
from mtfeat.nbest.nbest_list import KBest
from mtfeat.parallel import map_threads
from mtfeat.rules.store import StoredRules
from mtfeat.system.rules import Rules
from mtfeat.textio import split_words
from mtfeat.tuning.rule_values import require_derivations

# For each list, this holds the names, and a row of values for each hypothesis.
ListValues = list[tuple[list[str], Array]]


def values_of_derivations(
    spec: FeatureSpec, lists: Sequence[KBest], shards: Sequence[Rules], jobs: int | None
) -> ListValues:
    """Score each hypothesis by its derivation, whose rules are stored in these shards."""
    require_derivations(lists)
    segments = []
    for rules in shards:
        rules.start_history_features([spec])
        for index, segment in enumerate(rules.shard.segments):
            segments.append(replace(segment, stored=StoredRules(rules.store, index)))
    rescorer = Rescorer(spec.history_models)

    def score(number: int) -> Array:
        derivations = lists[number].derivations
        if derivations is None:
            return np.zeros((lists[number].size, len(rescorer.names)))
        values = rescorer.score_derivations(segments[number], derivations)
        stored = segments[number].stored
        if stored is not None and stored.sentence == len(stored.store) - 1:
            stored.store.release()  # this was the shard's last sentence
        return values

    return _score_each_list(spec, rescorer, score, len(lists), jobs)


def values_of_texts(spec: FeatureSpec, lists: Sequence[KBest]) -> ListValues:
    """Score lists that have no derivations, by models that read only the target words."""
    check_rule_features([spec], (), spec.name)
    if spec.corpus is not None:
        words = Counter(word for nbest in lists for word in split_words(nbest.texts[0]))
        if missed := missed_preparation(words, spec.corpus.target.numbers.__contains__):
            raise InputError(
                f"unlike the text that {spec.name} is trained on, that of the lists {missed}. "
                "Prepare the two alike."
            )
    start_feature(spec, has_sentences=True, has_tags=False)
    rescorer = Rescorer(spec.history_models)
    return _score_each_list(
        spec, rescorer, lambda number: rescorer.score_texts(lists[number].texts), len(lists), 1
    )


def _score_each_list(
    spec: FeatureSpec, rescorer: Rescorer, score: Callable[[int], Array], count: int, jobs: int | None
) -> ListValues:
    scored = []
    with progress.task(f"Computing {spec.name}", count) as advance:
        for values in map_threads(score, range(count), jobs):
            scored.append((rescorer.names, values))
            advance(1)
    return scored
