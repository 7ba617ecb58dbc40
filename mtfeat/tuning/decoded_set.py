"""A set of sentences with their n-best lists, and the values that any feature gives the hypotheses."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from mtfeat import progress
from mtfeat.annotation.checks import scores_rules
from mtfeat.annotation.hypothesis import compute_list
from mtfeat.annotation.learned import start_feature
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.errors import InputError
from mtfeat.metrics.base import Array
from mtfeat.nbest.feature_matrix import FeatureMatrix
from mtfeat.nbest.nbest_list import KBest, feature_names
from mtfeat.system.rules import Rules
from mtfeat.text.spelling import Sentence
from mtfeat.tuning.history_values import values_of_derivations, values_of_texts
from mtfeat.tuning.rule_values import RuleScorer


def is_hypothesis_feature(spec: FeatureSpec) -> bool:
    """Tell whether a feature scores whole translations and no rules."""
    return spec.scores_hypotheses and not scores_rules(spec) and not spec.has_history


@dataclass(frozen=True)
class DecodedSet:
    """Sentences with their n-best lists. Subwords are joined, and the model score is the feature Total."""

    lists: Sequence[KBest]
    sources: Sequence[Sentence] | None = None
    shards: Sequence[Rules] | None = None  # the rules that the derivations refer to; None for a file of lists

    def score(self, spec: FeatureSpec, jobs: int | None = None) -> tuple[FeatureMatrix, float | None]:
        """Return the feature's values and, for a rule feature, the share of rule applications with one.

        A feature that can score both rules and hypotheses scores rules if there are any, as in a run.
        """
        if self.shards is not None and spec.has_history:
            return FeatureMatrix.of_tables(values_of_derivations(spec, self.lists, self.shards, jobs)), None
        if self.shards is None or is_hypothesis_feature(spec):
            return FeatureMatrix.of_tables(self._hypothesis_values(spec)), None
        return self._rule_scorer.score(spec, jobs)

    def with_features(self, features: Sequence[FeatureSpec]) -> DecodedSet:
        """Return the set with the values of these hypothesis features added to its lists."""
        lists = list(self.lists)
        taken = set(feature_names(lists))
        for spec in features:
            written: set[str] = set()
            for number, (names, values) in enumerate(self._hypothesis_values(spec)):
                written.update(names)
                lists[number] = lists[number].with_features(names, values)
            if written & taken:
                raise InputError(f"two features write {min(written & taken)}. Rename the one of {spec.name}.")
            taken |= written
        return replace(self, lists=lists)

    @cached_property
    def _rule_scorer(self) -> RuleScorer:
        assert self.shards is not None
        return RuleScorer(self.lists, self.shards)

    def _hypothesis_values(self, spec: FeatureSpec) -> list[tuple[list[str], Array]]:
        """Compute, for each list, the feature's names and a row of their values for each hypothesis."""
        require_hypothesis_values(spec)
        if spec.has_history:
            return values_of_texts(spec, self.lists)
        has_tags = self.sources is not None and self.sources[0].tags is not None
        start_feature(spec, self.sources is not None, has_tags)
        tables = []
        with progress.task(f"Computing {spec.name}", len(self.lists)) as advance:
            for number, nbest in enumerate(self.lists):
                source = None if self.sources is None else self.sources[number]
                tables.append(compute_list(spec, nbest.texts, nbest.names, nbest.features, source))
                advance(1)
        return tables


def require_hypothesis_values(spec: FeatureSpec) -> None:
    """Refuse a feature that cannot score lists without derivations."""
    if spec.has_history:
        if any(supplied.model.needs_alignment for supplied in spec.history_models):
            raise InputError(
                f"the feature {spec.name} reads the rules' word alignment, and lists have none. "
                "Try it on an experiment's lists."
            )
    elif not spec.scores_hypotheses:
        raise InputError(
            f"the feature {spec.name} scores rules, and lists have none. Define hypothesis_values."
        )
