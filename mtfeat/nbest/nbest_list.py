"""The n-best list, whether a decoder made it or a file held it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mtfeat.metrics.base import Array
from mtfeat.metrics.bleu import Counts
from mtfeat.nbest.derivation import AppliedRule, Derivations

TOTAL = "Total"  # the name under which a system's own model score is a feature


@dataclass(frozen=True)
class KBest:
    """One sentence's hypotheses, best first. There is always at least one.

    Features are sparse: each list names its own, and a feature that it does not name is 0.
    """

    id: int
    texts: list[str]  # empty in the merged lists of tuning, which keep only the numbers
    names: tuple[str, ...]
    features: Array  # a row for each hypothesis, a column for each name
    scores: Array  # the model score of each hypothesis
    derivation: tuple[AppliedRule, ...] | None = None  # the best hypothesis's rules, top down, if asked for
    derivations: Derivations | None = None  # of every hypothesis, if the decoder reports them
    metric_counts: Counts | None = None  # BLEU's sufficient statistics, a row for each hypothesis

    @property
    def size(self) -> int:
        return len(self.scores)

    @property
    def counts(self) -> Counts:
        """BLEU's sufficient statistics. Unlike `metric_counts`, it raises an error if there are none."""
        if self.metric_counts is None:
            raise ValueError("the list has not been scored against references")
        return self.metric_counts

    @property
    def used_names(self) -> list[str]:
        """The features that have a value other than 0 in some hypothesis."""
        return [self.names[column] for column in np.flatnonzero(self.features.any(axis=0))]

    def best_under(self, weights: Mapping[str, float]) -> int:
        """Return the rank of the hypothesis that these weights score highest. The earliest wins a tie."""
        vector = np.array([weights.get(name, 0.0) for name in self.names])
        return int((self.features @ vector).argmax())

    def with_features(self, names: Sequence[str], values: Array) -> KBest:
        """Return the list with more features. `values` has a row for each hypothesis."""
        return replace(self, names=(*self.names, *names), features=np.hstack([self.features, values]))

    def without_features(self, names: Collection[str]) -> KBest:
        """Return the list without these features. The model scores stay as they are."""
        kept = [column for column, name in enumerate(self.names) if name not in names]
        kept_names = tuple(self.names[column] for column in kept)
        return replace(self, names=kept_names, features=self.features[:, kept])

    def with_total(self) -> KBest:
        """Return the list with its model score as the feature Total. An existing Total becomes Total_0."""
        names = tuple(f"{name}_0" if name == TOTAL else name for name in self.names)
        return replace(self, names=names).with_features([TOTAL], self.scores[:, None])

    def cdec_lines(self) -> Iterator[str]:
        """Yield the list as cdec prints it."""
        for text, row, score in zip(self.texts, self.features.tolist(), self.scores.tolist(), strict=True):
            pairs = zip(self.names, row, strict=True)
            values = " ".join(f"{name}={value:g}" for name, value in pairs if value)
            yield f"{self.id} ||| {text} ||| {values} ||| {score:g}"


def untranslated(sentence_id: int, text: str = "") -> KBest:
    """Return the list of a sentence that was not decoded: one hypothesis, without features."""
    return KBest(sentence_id, [text], (), np.zeros((1, 0)), np.zeros(1))


def with_derivations(nbest: KBest, derivations: Sequence[tuple[AppliedRule, ...]]) -> KBest:
    """Return the list with a derivation for each hypothesis. Raise ValueError if their numbers differ."""
    if len(derivations) != nbest.size:
        raise ValueError("a derivation is missing")
    return replace(nbest, derivation=derivations[0], derivations=Derivations.of(derivations))


def feature_names(lists: Iterable[KBest]) -> list[str]:
    """List the features that any of these lists names, in order of first appearance."""
    names: dict[str, None] = {}
    for nbest in lists:
        names.update(dict.fromkeys(nbest.names))
    return list(names)
