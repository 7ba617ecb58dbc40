"""A set of sentences with their n-best lists, and the values that any feature gives the hypotheses."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import cached_property

from mtfeat import progress
from mtfeat.annotation.feature import Feature
from mtfeat.annotation.hypothesis import compute_list, scores_hypotheses
from mtfeat.annotation.learned import load_supplies
from mtfeat.annotation.values import call_hook, gives_values
from mtfeat.errors import InputError
from mtfeat.metrics.base import Array
from mtfeat.nbest.feature_matrix import FeatureMatrix
from mtfeat.nbest.nbest_list import KBest, feature_names
from mtfeat.rules.store import StoredRules
from mtfeat.text.spelling import Sentence
from mtfeat.tuning.rule_values import RuleScorer


def is_hypothesis_feature(feature: Feature) -> bool:
    """Tell whether a feature scores whole translations and no rules."""
    return scores_hypotheses(feature) and not gives_values(feature)


@dataclass(frozen=True)
class DecodedSet:
    """The lists have whole words, and the model score among their features."""

    lists: Sequence[KBest]
    sources: Sequence[Sentence] | None = None
    rules: Sequence[StoredRules] | None = None  # each sentence's, which its derivations index

    def score(self, feature: Feature, jobs: int | None = None) -> tuple[FeatureMatrix, float | None]:
        """Return the feature's values and, for a rule feature, the share of rule applications with one.

        A feature that can score both rules and hypotheses scores rules if there are any, as in a run.
        """
        if self.rules is None or is_hypothesis_feature(feature):
            return FeatureMatrix.of_tables(self._hypothesis_values(feature)), None
        return self._rule_scorer.score(feature, jobs)

    def with_features(self, features: Sequence[Feature]) -> DecodedSet:
        """Return the set with the values of these hypothesis features added to its lists."""
        lists = list(self.lists)
        taken = set(feature_names(lists))
        for feature in features:
            written: set[str] = set()
            for number, (names, values) in enumerate(self._hypothesis_values(feature)):
                written.update(names)
                lists[number] = lists[number].with_features(names, values)
            if written & taken:
                kind = type(feature).__name__
                raise InputError(f"two features write {min(written & taken)}. Rename the one of {kind}.")
            taken |= written
        return replace(self, lists=lists)

    @cached_property
    def _rule_scorer(self) -> RuleScorer:
        assert self.sources is not None and self.rules is not None
        return RuleScorer(self.lists, self.sources, self.rules)

    def _hypothesis_values(self, feature: Feature) -> list[tuple[list[str], Array]]:
        """Compute, for each list, the feature's names and a row of their values for each hypothesis."""
        kind = type(feature).__name__
        require_hypothesis_values(feature)
        has_tags = self.sources is not None and self.sources[0].tags is not None
        tables = []
        # The translations may be going to standard output.
        with progress.task(f"Computing {kind}", len(self.lists)) as advance, redirect_stdout(sys.stderr):
            load_supplies(feature)
            call_hook(feature, feature.begin, self.sources is not None, has_tags)
            for number, nbest in enumerate(self.lists):
                source = None if self.sources is None else self.sources[number]
                tables.append(compute_list(feature, nbest.texts, nbest.names, nbest.features, source))
                advance(1)
        return tables


def require_hypothesis_values(feature: Feature) -> None:
    """Refuse a feature that cannot score lists without derivations."""
    if not scores_hypotheses(feature):
        kind = type(feature).__name__
        raise InputError(f"the feature {kind} scores rules, and lists have none. Define hypothesis_values.")
