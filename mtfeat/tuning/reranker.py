"""A reranker for another system's lists: tuning its weights, saving them, and applying them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from mtfeat.annotation.feature import Feature
from mtfeat.backends.workspace import Workspace
from mtfeat.config.weights import Weights
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.errors import InputError, unknown_name
from mtfeat.metrics.bleu import Bleu, corpus_bleu
from mtfeat.nbest.list_files import ListFormat
from mtfeat.nbest.nbest_list import TOTAL, KBest, feature_names
from mtfeat.saved import new_folder, read_manifest, write_manifest
from mtfeat.textio import StrPath
from mtfeat.tuning.decoded_set import DecodedSet, require_hypothesis_values
from mtfeat.tuning.diagnostics import first_bleu, oracle_bleu
from mtfeat.tuning.given_lists import read_decoded_set
from mtfeat.tuning.pool import Pool
from mtfeat.tuning.recipes import DEFAULT_RECIPES, Recipe, load_training, save_training
from mtfeat.tuning.settings import TuningSettings
from mtfeat.tuning.tuners import create_list_tuner, require_few_for_mert

KIND = "reranker"
_FORMAT = 1


@dataclass(frozen=True)
class Reranker:
    """The content of a reranker's folder."""

    folder: Path  # it also holds what trained features have learned
    weights: dict[str, float]
    recipes: list[Recipe]
    keys: list[dict[str, Any]]  # of the features as they were tuned
    scores: list[str]  # the system's own, which other lists must have too
    values: list[str]  # the names of the files of outside scores
    format: ListFormat
    has_source: bool
    bleu: dict[str, float]  # on the lists that it was tuned on: "first", "reranked" and "oracle"

    def features(self) -> list[Feature]:
        """Make the features again, as they were in tuning."""
        features = [recipe.create() for recipe in self.recipes]
        for recipe, feature, key in zip(self.recipes, features, self.keys, strict=True):
            if feature.key() != key:
                raise InputError(f"{recipe.name} or a file of its has changed since tuning. Tune again.")
        load_training(features, self.folder)
        return features

    def apply(
        self,
        lists: StrPath,
        source: StrPath | None = None,
        values: Mapping[str, StrPath] | None = None,
        format: ListFormat | None = None,
    ) -> list[str]:
        """Return the best translation of each sentence."""
        if self.has_source and source is None:
            raise InputError("the reranker was tuned with source text. Give --source.")
        if sorted(values or {}) != sorted(self.values):
            wanted = " ".join(f"--values {name}=FILE" for name in self.values) or "no --values"
            raise InputError(f"the files of numbers are not those that it was tuned with. Give {wanted}.")
        decoded = read_decoded_set(lists, source, format or self.format, values)
        if not self.has_source:  # the features must see what they saw in tuning
            decoded = replace(decoded, sources=None)
        scored = decoded.with_features(self.features()).lists
        lacking = set(self.scores) - set(feature_names(scored))
        if lacking:
            message = f"has no score {min(lacking)}, as the tuning lists had. Give lists of the same system."
            raise InputError(message, lists)
        return _best_texts(scored, self.weights)


def _best_texts(lists: Sequence[KBest], weights: Weights) -> list[str]:
    return [nbest.texts[nbest.best_under(weights)] for nbest in lists]


def _bleu_scores(lists: Sequence[KBest], weights: Weights) -> dict[str, float]:
    counts = [nbest.counts for nbest in lists]
    chosen = [nbest.counts[nbest.best_under(weights)] for nbest in lists]
    reranked = corpus_bleu(np.sum(chosen, axis=0))
    return {"first": first_bleu(counts), "reranked": reranked, "oracle": oracle_bleu(counts)}


def _common_names(lists: Sequence[KBest]) -> list[str]:
    """List the features that every translated sentence has."""
    return sorted(set.intersection(*(set(nbest.names) for nbest in lists if nbest.texts[0])))


def tune_reranker(
    lists: StrPath,
    references: Sequence[StrPath],
    output: StrPath,
    *,
    source: StrPath | None = None,
    recipes: Sequence[Recipe] = DEFAULT_RECIPES,
    values: Mapping[str, StrPath] | None = None,
    format: ListFormat | None = None,
    settings: TuningSettings | None = None,
    corpus: TrainingCorpus | None = None,
    jobs: int | None = None,
) -> Reranker:
    """Tune weights for BLEU, from the system's own ranking, and write them to the folder `output`."""
    settings = settings or TuningSettings("expected-bleu", tokenize="13a")
    if settings.tuner == "pro" and settings.step is None:
        settings = replace(settings, step=1.0)  # there is only one iteration
    features = [recipe.create() for recipe in recipes]
    for feature in features:  # before any is trained, which may take minutes
        require_hypothesis_values(feature)
    metric = Bleu(settings.tokenize, settings.lowercase)
    with closing(Workspace()) as workspace, new_folder(output, KIND) as folder:
        tuner = create_list_tuner(settings, workspace, jobs)
        decoded = read_decoded_set(lists, source, format, values, references, metric)
        if corpus is not None:
            save_training(features, corpus, folder)
        scored = decoded.with_features(features).lists
        pool = Pool([TOTAL], grow=True)
        for sentence, nbest in enumerate(scored):
            pool.add(sentence, nbest)
        if not pool.feature_scales().any():
            raise InputError("no feature varies within a list, so there is nothing to choose by.", lists)
        require_few_for_mert(settings, pool)
        tuned = tuner(pool, pool.vector({TOTAL: 1}), np.random.default_rng(settings.seed))
        weights = pool.weights(tuned)
        reranker = Reranker(
            folder=Path(output),
            weights=weights,
            recipes=list(recipes),
            keys=[feature.key() for feature in features],
            scores=_common_names(decoded.lists),
            values=list(values or {}),
            format=format or ListFormat(),
            has_source=source is not None,
            bleu=_bleu_scores(scored, weights),
        )
        content = asdict(reranker)
        del content["folder"]  # so that it can be moved
        write_manifest(folder, KIND, _FORMAT, {"settings": asdict(settings), "reranker": content})
    return reranker


def load_reranker(folder: StrPath) -> Reranker:
    content = read_manifest(folder, KIND, _FORMAT)["reranker"]
    content["recipes"] = [Recipe(**recipe) for recipe in content["recipes"]]
    content["format"] = ListFormat(**content["format"])
    return Reranker(Path(folder), **content)


def rerank_by(decoded: DecodedSet, recipes: Sequence[Recipe], name: str) -> list[str]:
    """Return the translations with the highest value of one feature, which needs no tuning."""
    scored = decoded.with_features([recipe.create() for recipe in recipes]).lists
    names = feature_names(scored)
    if name not in names:
        raise InputError(unknown_name("feature", name, names))
    return _best_texts(scored, {name: 1.0})
