"""A reranker for another system's lists: tuning its weights, saving them, and applying them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from mtfeat.annotation.feature import Feature
from mtfeat.backends.workspace import Workspace
from mtfeat.config.weights import Weights
from mtfeat.errors import InputError, unknown_name
from mtfeat.metrics.bleu import Bleu, corpus_bleu
from mtfeat.nbest.list_files import TOTAL, ListFormat
from mtfeat.saved import new_folder, read_manifest, write_manifest
from mtfeat.textio import StrPath
from mtfeat.tuning.diagnostics import oracle_bleu
from mtfeat.tuning.given_lists import DEFAULT_RECIPES, GivenLists, Recipe
from mtfeat.tuning.pool import Pool
from mtfeat.tuning.settings import TuningSettings
from mtfeat.tuning.tuners import create_list_tuner, require_few_for_mert

KIND = "reranker"
_FORMAT = 1


@dataclass(frozen=True)
class Reranker:
    weights: dict[str, float]
    recipes: list[Recipe]
    keys: list[dict[str, Any]]  # of the features as they were tuned
    scores: list[str]  # the system's own, which other lists must have too
    values: list[str]  # the names of the files of numbers
    format: ListFormat
    has_source: bool
    bleu: dict[str, float]  # on the lists that it was tuned on: "first", "reranked" and "oracle"

    def features(self) -> list[Feature]:
        features = [recipe.create() for recipe in self.recipes]
        for recipe, feature, key in zip(self.recipes, features, self.keys, strict=True):
            if feature.key() != key:
                raise InputError(f"{recipe.name} or a file of its has changed since tuning. Tune again.")
        return features

    def apply(
        self,
        lists: StrPath,
        source: StrPath | None = None,
        values: Mapping[str, StrPath] | None = None,
        format: ListFormat | None = None,
    ) -> list[str]:
        """The best translation of each sentence."""
        if self.has_source and source is None:
            raise InputError("the reranker was tuned with source text. Give --source.")
        if sorted(values or {}) != sorted(self.values):
            wanted = " ".join(f"--values {name}=FILE" for name in self.values) or "no --values"
            raise InputError(f"the files of numbers are not those that it was tuned with. Give {wanted}.")
        given = GivenLists.read(lists, (), source, format or self.format, values)
        if not self.has_source:  # the features must see what they saw in tuning
            given = replace(given, sources=[None] * len(given.lists))
        given = given.with_features(self.features())
        if lacking := [name for name in self.scores if name not in given.names]:
            message = f"has no score {lacking[0]}, as the tuning lists had. Give lists of the same system."
            raise InputError(message, lists)
        return best_texts(given, self.weights)


def choices(given: GivenLists, weights: Weights) -> list[int]:
    """The place of each list's best hypothesis; of equals, the earliest."""
    vectors = (np.array([weights.get(name, 0.0) for name in kbest.names]) for kbest in given.lists)
    return [
        int((kbest.features @ vector).argmax()) for kbest, vector in zip(given.lists, vectors, strict=True)
    ]


def best_texts(given: GivenLists, weights: Weights) -> list[str]:
    return [kbest.texts[place] for kbest, place in zip(given.lists, choices(given, weights), strict=True)]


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
    jobs: int | None = None,
) -> Reranker:
    """Tune weights for BLEU, from the system's own ranking, and write them to the folder `output`."""
    settings = settings or TuningSettings("expected-bleu", tokenize="13a")
    if settings.tuner == "pro" and settings.step is None:
        settings = replace(settings, step=1.0)  # there is only one iteration
    features, metric = [recipe.create() for recipe in recipes], Bleu(settings.tokenize, settings.lowercase)
    with closing(Workspace()) as workspace, new_folder(output, KIND) as folder:
        tuner = create_list_tuner(settings, workspace, jobs)
        plain = GivenLists.read(lists, references, source, format, values)
        counts, given = plain.counts(metric), plain.with_features(features)
        pool = Pool([TOTAL], grow=True)
        for number, kbest in enumerate(given.lists):
            pool.add(number, kbest, counts[number])
        if not pool.units().any():
            raise InputError("no feature varies within a list, so there is nothing to choose by.", lists)
        require_few_for_mert(settings, pool)
        weights = pool.weights(tuner(pool, pool.vector({TOTAL: 1}), np.random.default_rng(settings.seed)))
        chosen = [rows[place] for rows, place in zip(counts, choices(given, weights), strict=True)]
        bleu = {
            "first": corpus_bleu(np.sum([rows[0] for rows in counts], axis=0)),
            "reranked": corpus_bleu(np.sum(chosen, axis=0)),
            "oracle": oracle_bleu(counts),
        }
        scores = sorted(set.intersection(*(set(kbest.names) for kbest in plain.lists if kbest.texts[0])))
        keys, form = [feature.key() for feature in features], format or ListFormat()
        reranker = Reranker(
            weights, [*recipes], keys, scores, [*(values or {})], form, source is not None, bleu
        )
        write_manifest(folder, KIND, _FORMAT, {"settings": asdict(settings), "reranker": asdict(reranker)})
    return reranker


def load_reranker(folder: StrPath) -> Reranker:
    saved = read_manifest(folder, KIND, _FORMAT)["reranker"]
    recipes = [Recipe(**recipe) for recipe in saved["recipes"]]
    return Reranker(**saved | {"recipes": recipes, "format": ListFormat(**saved["format"])})


def rerank_by(given: GivenLists, recipes: Sequence[Recipe], name: str) -> list[str]:
    """The translation with the highest value of one feature, which needs no tuning."""
    given = given.with_features([recipe.create() for recipe in recipes])
    if name not in given.names:
        raise InputError(unknown_name("feature", name, given.names))
    return best_texts(given, {name: 1.0})
