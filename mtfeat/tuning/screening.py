"""The engine of `mtfeat try`: judging features on fixed n-best lists, an experiment's or another system's."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from mtfeat.annotation.learned import with_corpus_cached
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.cache import temporary_cache
from mtfeat.config.weights import Weights
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.errors import InputError, unknown_name
from mtfeat.metrics.bleu import Counts
from mtfeat.nbest.feature_matrix import FeatureMatrix, vstack
from mtfeat.nbest.nbest_list import TOTAL
from mtfeat.rules.arrays import Indices
from mtfeat.significance.blocks import consecutive_blocks
from mtfeat.tuning.cross_validation import CrossFit
from mtfeat.tuning.decoded_set import DecodedSet
from mtfeat.tuning.diagnostics import diagnose, first_bleu, oracle_bleu
from mtfeat.tuning.trials import Screening, Trial

# What the intervals take to be independent: blocks of consecutive sentences, or single sentences.
# Single sentences give too narrow an interval for a feature that suits only some documents.
UNITS = ("block", "sentence")


def require_unit(unit: str) -> None:
    if unit not in UNITS:
        raise InputError(unknown_name("unit", unit, UNITS))


@dataclass(frozen=True)
class Proposal:
    """A feature's values for every hypothesis, and the features that it has to improve on."""

    name: str
    values: FeatureMatrix
    against: str  # the name of the control
    control: FeatureMatrix
    in_rules: float | None = None  # the share of rule applications to which it gives a value


def screen(
    proposals: Iterable[Proposal],
    counts: Sequence[Counts],
    weights: Weights,
    dev_size: int,
    blocks: Indices | None,
) -> Screening:
    """Judge each proposal. `counts` are the dev lists' and then any select set's; `weights` ranked them.

    blocks: each sentence's block, numbered from 0 in each set, or None if the sentences are independent.
    """
    all_counts = np.vstack(counts, dtype=float)
    fits: dict[str, CrossFit] = {}
    trials = []
    for proposal in proposals:
        if proposal.against not in fits:
            fits[proposal.against] = CrossFit(proposal.control, all_counts, weights, dev_size, blocks)
        fit = fits[proposal.against]
        judged = fit.judge(proposal.values)
        trial = Trial(
            name=proposal.name,
            against=proposal.against,
            overall=judged.pooled,
            dev=judged.dev,
            select=judged.select,
            in_rules=proposal.in_rules,
            diagnosis=diagnose(proposal.values, fit.baseline, judged.weights),
        )
        trials.append(trial)
    unit = "sentence" if blocks is None else "block"
    return Screening(trials, len(counts), len(all_counts), first_bleu(counts), oracle_bleu(counts), unit)


class Screener:
    """Scores and judges features on the dev set's lists, followed by those of any select set."""

    def __init__(self, sets: Sequence[DecodedSet], weights: Weights, jobs: int | None = None) -> None:
        self._sets = sets
        self._weights = weights
        self._jobs = jobs
        self.system_features = vstack([FeatureMatrix.of_lists(each.lists) for each in sets])

    def score(self, feature: FeatureSpec) -> tuple[FeatureMatrix, float | None]:
        """Return the feature's values, and for a rule feature the share of dev's rules that have one."""
        scored = [each.score(feature, self._jobs) for each in self._sets]
        _, dev_share = scored[0]
        return vstack([values for values, _ in scored]), dev_share

    def screen(self, proposals: Iterable[Proposal], unit: str = "block") -> Screening:
        require_unit(unit)
        counts: list[Counts] = []
        for each in self._sets:
            counts += [nbest.counts for nbest in each.lists]
        blocks = self._blocks() if unit == "block" else None
        return screen(proposals, counts, self._weights, len(self._sets[0].lists), blocks)

    def _blocks(self) -> Indices:
        """Divide each set into blocks of consecutive sentences, which stand in for its documents."""
        blocks = []
        for each in self._sets:
            translations = [nbest.texts[0] for nbest in each.lists]
            blocks.append(consecutive_blocks(len(translations), translations))
        return np.concatenate(blocks)


def screen_lists(
    dev: DecodedSet,
    features: Sequence[FeatureSpec],
    outside_scores: Sequence[str],
    unit: str = "block",
    corpus: TrainingCorpus | None = None,
) -> Screening:
    """Screen each feature, and each outside score, against the system's own features.

    outside_scores: the names of the lists' values that another program, such as COMET, supplied.
    """
    screener = Screener([dev], {TOTAL: 1.0})
    control = screener.system_features.without(outside_scores)
    with temporary_cache() as scratch:
        if corpus is not None:
            features = [with_corpus_cached(spec, corpus, scratch) for spec in features]
        tried = [(spec.name, screener.score(spec)[0]) for spec in features]
    tried += [(name, screener.system_features.only([name])) for name in outside_scores]
    proposals = [Proposal(name, values, "the system's scores", control) for name, values in tried]
    return screener.screen(proposals, unit)
