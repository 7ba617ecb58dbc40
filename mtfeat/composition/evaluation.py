"""A model's agreement with human judgements, with coverage and a 95% bootstrap interval."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.stats import rankdata
from sklearn.metrics import roc_auc_score

from mtfeat.composition.datasets import Judgement, SimilarityRating
from mtfeat.composition.model import Model
from mtfeat.composition.phrase_uses import Use, score_use
from mtfeat.composition.scorers import Scorer
from mtfeat.composition.vectors import Floats, Integers

RESAMPLES = 1000


@dataclass(frozen=True)
class Result:
    """One measure of agreement. Its `value` is None where too few items are scored to tell."""

    name: str
    measure: str
    value: float | None
    interval: tuple[float, float] | None
    scored: int
    total: int
    unit: str


def _result(name: str, measure: str, values: Floats, scored: int, total: int, unit: str) -> Result:
    """Summarise `values`, which holds the measure on the data and then on each bootstrap resample."""
    if np.isnan(values[0]) or np.isnan(values[1:]).all():
        return Result(name, measure, None, None, scored, total, unit)
    low, high = np.nanpercentile(values[1:], [2.5, 97.5])
    return Result(name, measure, float(values[0]), (float(low), float(high)), scored, total, unit)


def _bootstrap_indices(count: int, generator: np.random.Generator) -> Integers:
    """Return a row with each item's index once, and then a row for each bootstrap resample."""
    resamples = generator.integers(max(count, 1), size=(RESAMPLES, count))
    return np.vstack([np.arange(count), resamples])


def _divide(numerator: Floats, denominator: Floats) -> Floats:
    """Divide, with nan where the denominator is zero."""
    return numerator / np.where(denominator > 0, denominator, np.nan)


def _spearman(scores: Floats, ratings: Floats) -> Floats:
    """Return Spearman's correlation for each row, or nan for a row that is constant."""
    mean_rank = (scores.shape[1] + 1) / 2
    x = rankdata(scores, axis=1) - mean_rank
    y = rankdata(ratings, axis=1) - mean_rank
    return _divide((x * y).sum(axis=1), np.sqrt((x**2).sum(axis=1) * (y**2).sum(axis=1)))


def _similarity(model: Model, rating: SimilarityRating) -> float:
    """Return the cosine of the two composed phrases, or nan if a word has no vector."""
    space = model.space
    rows = space.vocabulary.rows(rating.words)
    if rows.min() < 0:
        return np.nan
    one, other = space.composer.compose(space.words[rows], rating.tags * 2, [(0, 2), (2, 4)])
    return float(one @ other)


def _similarity_result(model: Model, ratings: Sequence[SimilarityRating], seed: int) -> Result:
    """Evaluate the ratings of one type of phrase."""
    phrase_pairs = {rating.words: rating for rating in ratings}
    cosines = {words: _similarity(model, rating) for words, rating in phrase_pairs.items()}
    by_participant: dict[str, list[SimilarityRating]] = defaultdict(list)
    for rating in sorted(ratings, key=lambda rating: rating.words):
        if not np.isnan(cosines[rating.words]):
            by_participant[rating.participant].append(rating)
    # The phrase pairs are resampled, and everyone who rated the same pairs gets the same resamples.
    generator = np.random.default_rng(seed)
    resamples = {}
    sums = np.zeros(RESAMPLES + 1)
    counts = np.zeros(RESAMPLES + 1)
    for rated in by_participant.values():
        items = tuple(rating.words for rating in rated)
        if items not in resamples:
            resamples[items] = _bootstrap_indices(len(items), generator)
        predicted = np.array([cosines[words] for words in items])
        given = np.array([rating.rating for rating in rated])
        correlations = _spearman(predicted[resamples[items]], given[resamples[items]])
        sums += np.nan_to_num(correlations)
        counts += ~np.isnan(correlations)
    means = _divide(sums, counts)
    scored = sum(not np.isnan(cosine) for cosine in cosines.values())
    return _result(ratings[0].phrase_type, "Spearman", means, scored, len(cosines), "phrase pairs")


def evaluate_similarity(model: Model, ratings: Sequence[SimilarityRating], seed: int = 0) -> list[Result]:
    """Correlate cosines with each participant's ratings, and take the mean, for each type of phrase."""
    by_type = defaultdict(list)
    for rating in ratings:
        by_type[rating.phrase_type].append(rating)
    return [_similarity_result(model, by_type[name], seed) for name in sorted(by_type)]


def _scored_uses(scorer: Scorer, judgements: Sequence[Judgement]) -> list[Floats]:
    """Return an array for each phrase, with a row for each scored use: the score and the judgement.

    High scores mean literal on every scale. A phrase with no scored use is left out.
    """
    sign = -1 if scorer.scale == "perplexity" else 1
    phrases = defaultdict(list)
    for phrase, sentence, value in judgements:
        score = score_use(scorer, Use.of(scorer.model, phrase, sentence)).score
        if not np.isnan(score):
            phrases[phrase.lower()].append((sign * score, value))
    return [np.array(uses) for uses in phrases.values()]


def evaluate_compositionality(scorer: Scorer, judgements: Sequence[Judgement], seed: int = 0) -> Result:
    """Correlate each compound's rating with its mean score over its sentences."""
    phrases = _scored_uses(scorer, judgements)
    means = np.array([uses.mean(axis=0) for uses in phrases]).reshape(-1, 2)  # two columns, even if empty
    scores, ratings = means.T
    resamples = _bootstrap_indices(len(means), np.random.default_rng(seed))
    correlations = _spearman(scores[resamples], ratings[resamples])
    total = len({judgement.phrase.lower() for judgement in judgements})
    return _result(scorer.kind, "Spearman", correlations, len(means), total, "compounds")


def _auc(phrases: Sequence[Floats]) -> float:
    """Return the area under the ROC curve over all the phrases' uses, or nan unless both labels occur."""
    if not phrases:
        return np.nan
    scores, labels = np.vstack(phrases).T
    return roc_auc_score(labels, scores) if len(set(labels)) == 2 else np.nan


def evaluate_idioms(scorer: Scorer, judgements: Sequence[Judgement], seed: int = 0) -> Result:
    """Measure the AUC: the probability that a literal use outscores an idiomatic one.

    Whole compounds are resampled, as the uses of one are far from independent.
    """
    phrases = _scored_uses(scorer, judgements)
    values = []
    for resample in _bootstrap_indices(len(phrases), np.random.default_rng(seed)):
        values.append(_auc([phrases[index] for index in resample]))
    return _result(scorer.kind, "AUC", np.array(values), sum(map(len, phrases)), len(judgements), "uses")
