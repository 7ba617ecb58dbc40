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
    """`value` is None where too few items are scored to tell."""

    name: str
    measure: str
    value: float | None
    interval: tuple[float, float] | None
    scored: int
    total: int
    unit: str


def _result(name: str, measure: str, values: Floats, scored: int, total: int, unit: str) -> Result:
    """`values` holds the figure on the data, then on each resample."""
    if np.isnan(values[0]) or np.isnan(values[1:]).all():
        return Result(name, measure, None, None, scored, total, unit)
    low, high = np.nanpercentile(values[1:], [2.5, 97.5])
    return Result(name, measure, float(values[0]), (float(low), float(high)), scored, total, unit)


def _draws(count: int, generator: np.random.Generator) -> Integers:
    """All the items once, then each resample of them."""
    return np.vstack([np.arange(count), generator.integers(max(count, 1), size=(RESAMPLES, count))])


def _divide(above: Floats, below: Floats) -> Floats:
    return above / np.where(below > 0, below, np.nan)


def _spearman(one: Floats, other: Floats) -> Floats:
    """By row; nan for a row that is constant."""
    one, other = (rankdata(values, axis=1) - (values.shape[1] + 1) / 2 for values in (one, other))
    return _divide((one * other).sum(axis=1), np.sqrt((one**2).sum(axis=1) * (other**2).sum(axis=1)))


def _similarity(model: Model, rating: SimilarityRating) -> float:
    space = model.space
    rows = space.vocabulary.rows(rating.words)
    if rows.min() < 0:
        return np.nan
    one, other = space.composer.compose(space.words[rows], rating.tags * 2, [(0, 2), (2, 4)])
    return float(one @ other)


def _similarity_result(model: Model, ratings: Sequence[SimilarityRating], seed: int) -> Result:
    cosines = {words: _similarity(model, rating) for words, rating in {r.words: r for r in ratings}.items()}
    people: dict[str, list[SimilarityRating]] = defaultdict(list)
    for rating in sorted(ratings, key=lambda rating: rating.words):
        if not np.isnan(cosines[rating.words]):
            people[rating.participant].append(rating)
    # The phrase pairs are resampled, and everyone who rated the same pairs gets the same draws.
    generator, draws = np.random.default_rng(seed), {}
    sums, counts = np.zeros((2, RESAMPLES + 1))
    for own in people.values():
        items = tuple(rating.words for rating in own)
        if items not in draws:
            draws[items] = _draws(len(items), generator)
        pairs = np.array([[cosines[rating.words], rating.rating] for rating in own])[draws[items]]
        correlations = _spearman(pairs[..., 0], pairs[..., 1])
        sums += np.nan_to_num(correlations)
        counts += ~np.isnan(correlations)
    scored = sum(not np.isnan(cosine) for cosine in cosines.values())
    return _result(
        ratings[0].phrase_type, "Spearman", _divide(sums, counts), scored, len(cosines), "phrase pairs"
    )


def evaluate_similarity(model: Model, ratings: Sequence[SimilarityRating], seed: int = 0) -> list[Result]:
    """For each type of phrase, the mean over participants of Spearman between cosines and ratings."""
    return [
        _similarity_result(model, [rating for rating in ratings if rating.phrase_type == name], seed)
        for name in sorted({rating.phrase_type for rating in ratings})
    ]


def _scored_uses(scorer: Scorer, judgements: Sequence[Judgement]) -> list[Floats]:
    """For each phrase that has any, a row for each scored use: the score (high is literal), the judgement."""
    sign = -1 if scorer.scale == "perplexity" else 1
    phrases = defaultdict(list)
    for phrase, sentence, value in judgements:
        score = score_use(scorer, Use.of(scorer.model, phrase, sentence)).score
        if not np.isnan(score):
            phrases[phrase.lower()].append((sign * score, value))
    return [np.array(uses) for uses in phrases.values()]


def evaluate_compositionality(scorer: Scorer, judgements: Sequence[Judgement], seed: int = 0) -> Result:
    """Spearman between each compound's rating and its mean score over its sentences."""
    means = np.array([uses.mean(axis=0) for uses in _scored_uses(scorer, judgements)]).reshape(-1, 2)
    drawn = means[_draws(len(means), np.random.default_rng(seed))]
    total = len({judgement.phrase.lower() for judgement in judgements})
    return _result(
        scorer.kind, "Spearman", _spearman(drawn[..., 0], drawn[..., 1]), len(means), total, "compounds"
    )


def _auc(uses: Floats) -> float:
    return roc_auc_score(uses[:, 1], uses[:, 0]) if len(set(uses[:, 1])) == 2 else np.nan


def evaluate_idioms(scorer: Scorer, judgements: Sequence[Judgement], seed: int = 0) -> Result:
    """The chance that a literal use outscores an idiomatic one. Whole compounds are resampled, as the uses
    of one are far from independent."""
    phrases = _scored_uses(scorer, judgements)
    draws = _draws(len(phrases), np.random.default_rng(seed))
    values = np.array([_auc(np.vstack([np.empty((0, 2)), *(phrases[i] for i in draw)])) for draw in draws])
    return _result(scorer.kind, "AUC", values, sum(map(len, phrases)), len(judgements), "uses")
