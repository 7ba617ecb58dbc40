"""A reranker for another system's lists: tuning its weights, saving them, and applying them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np

from mtfeat.annotation.feature_code import loaded_code
from mtfeat.annotation.learned import with_corpus_cached
from mtfeat.annotation.saved_feature import SavedFeature, copy_contents, fingerprint, load_features
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.backends.workspace import Workspace
from mtfeat.cache import temporary_cache
from mtfeat.config.weights import Weights
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.errors import InputError, unknown_name
from mtfeat.metrics.bleu import Bleu, corpus_bleu
from mtfeat.migrate.rerankers import upgrade_reranker
from mtfeat.nbest.list_files import ListFormat
from mtfeat.nbest.nbest_list import TOTAL, KBest, feature_names
from mtfeat.saved import new_folder, read_manifest, write_manifest
from mtfeat.system.saving import save_corpus
from mtfeat.textio import StrPath
from mtfeat.tuning.decoded_set import DecodedSet, require_hypothesis_values
from mtfeat.tuning.diagnostics import first_bleu, oracle_bleu
from mtfeat.tuning.given_lists import read_decoded_set
from mtfeat.tuning.pool import Pool
from mtfeat.tuning.settings import TuningSettings
from mtfeat.tuning.tuners import create_list_tuner, require_few_for_mert

KIND = "reranker"
_FORMAT = 2
_CORPUS = ("train.source", "train.target", "train.alignment")

DEFAULT_FEATURES = ("Consensus", "LengthRatio")


@dataclass(frozen=True)
class Reranker:
    """The content of a reranker's folder."""

    folder: Path  # it also holds the training corpus, and what features learned from it
    weights: dict[str, float]
    features: list[SavedFeature]  # their code and their files stay where the user has them
    fingerprints: list[str]  # a hash of each feature's code, settings and files at the time of tuning
    scores: list[str]  # the names of the system's own features, which later lists must have too
    values: list[str]  # the NAME of each --values NAME=FILE, an outside scorer's numbers
    format: ListFormat
    has_source: bool
    bleu: dict[str, float]  # on the lists that it was tuned on: "first", "reranked" and "oracle"

    def _load_features(self) -> list[FeatureSpec]:
        """Make the features again, as they were in tuning."""
        specs = load_features(self.features, self.folder, TrainingCorpus(*_corpus_in(self.folder)))
        for spec, expected in zip(specs, self.fingerprints, strict=True):
            if fingerprint(spec) != expected:
                raise InputError(f"{spec.name} or a file of its has changed since tuning. Tune again.")
        return specs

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
        scored = decoded.with_features(self._load_features()).lists
        lacking = set(self.scores) - set(feature_names(scored))
        if lacking:
            message = f"has no score {min(lacking)}, as the tuning lists had. Give lists of the same system."
            raise InputError(message, lists)
        return _best_texts(scored, self.weights)


def _corpus_in(folder: Path) -> tuple[Path, Path, Path]:
    source, target, alignment = (folder / name for name in _CORPUS)
    return source, target, alignment


def _save_feature(spec: FeatureSpec, folder: Path, number: int) -> SavedFeature:
    """Copy what a feature needs of the corpus into a reranker's folder, and name the rest by full paths."""
    if spec.corpus is not None:
        save_corpus(spec.corpus.paths, _corpus_in(folder))
    learned = None
    if spec.learned is not None:
        learned = f"learned.{number}"
        copy_contents(Path(spec.learned), folder / learned)
    code = loaded_code(spec.kind)
    name = f"{code.path}:{spec.class_name}" if code else (spec.reference or spec.name)
    return SavedFeature(name, spec.code_key, dict(spec.settings), learned=learned)


def _best_texts(lists: Sequence[KBest], weights: Weights) -> list[str]:
    return [nbest.texts[nbest.best_under(weights)] for nbest in lists]


def _bleu_scores(lists: Sequence[KBest], weights: Weights) -> dict[str, float]:
    counts = [nbest.counts for nbest in lists]
    chosen = [nbest.counts[nbest.best_under(weights)] for nbest in lists]
    reranked = corpus_bleu(np.sum(chosen, axis=0))
    return {"first": first_bleu(counts), "reranked": reranked, "oracle": oracle_bleu(counts)}


def _common_names(lists: Sequence[KBest]) -> list[str]:
    """List the features that every translated sentence has."""
    name_sets = [set(nbest.names) for nbest in lists if nbest.texts[0]]
    return sorted(set.intersection(*name_sets))


def tune_reranker(
    lists: StrPath,
    references: Sequence[StrPath],
    output: StrPath,
    features: Sequence[FeatureSpec],
    *,
    source: StrPath | None = None,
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
    for feature in features:  # before any is trained, which may take minutes
        require_hypothesis_values(feature)
    metric = Bleu(settings.tokenize, settings.lowercase)
    with closing(Workspace()) as workspace, temporary_cache() as scratch, new_folder(output, KIND) as folder:
        tuner = create_list_tuner(settings, workspace, jobs)
        decoded = read_decoded_set(lists, source, format, values, references, metric)
        if corpus is not None:
            features = [with_corpus_cached(spec, corpus, scratch) for spec in features]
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
            features=[_save_feature(spec, folder, number) for number, spec in enumerate(features)],
            fingerprints=list(map(fingerprint, features)),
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
    content = upgrade_reranker(read_manifest(folder, KIND, _FORMAT), Path(folder))["reranker"]
    content["features"] = [SavedFeature(**entry) for entry in content["features"]]
    content["format"] = ListFormat(**content["format"])
    return Reranker(Path(folder), **content)


def rerank_by(decoded: DecodedSet, features: Sequence[FeatureSpec], name: str) -> list[str]:
    """Return the translations with the highest value of one feature, which needs no tuning."""
    scored = decoded.with_features(features).lists
    names = feature_names(scored)
    if name not in names:
        raise InputError(unknown_name("feature", name, names))
    return _best_texts(scored, {name: 1.0})
