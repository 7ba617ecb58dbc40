"""The trained paraphraser, and its saved form."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from mtfeat._decoder import LanguageModel
from mtfeat.compounds import features, nouns, ranker
from mtfeat.compounds.candidates import Candidate, CandidateGenerator
from mtfeat.compounds.corpus_statistics import CorpusStatistics
from mtfeat.compounds.explanation import Explanation, explain
from mtfeat.compounds.files import Compound, parse_compound
from mtfeat.compounds.list_selection import ListSelector
from mtfeat.compounds.neighbours import Embeddings, Neighbours
from mtfeat.compounds.patterns import Pattern
from mtfeat.compounds.realisation import realise
from mtfeat.compounds.settings import MAX_RESULTS, Settings
from mtfeat.compounds.training_patterns import TrainingPatterns
from mtfeat.compounds.wordnet import Taxonomy
from mtfeat.errors import InputError
from mtfeat.lm.loading import load_language_model
from mtfeat.saved import read_manifest, write_manifest
from mtfeat.textio import StrPath

KIND = "compound model"
FORMAT = 1
OWN_LANGUAGE_MODEL = "lm.arpa"


@dataclass(frozen=True)
class Paraphrase:
    """A paraphrase is one entry of a compound's ranked list."""

    text: str
    score: float  # never rises down a list
    probability: float  # the ranker's, among the shortlist
    explanation: Explanation | None = None


@dataclass
class Resources:
    """The resources are all that a paraphraser knows, apart from its weights."""

    examples: TrainingPatterns
    taxonomy: Taxonomy
    statistics: CorpusStatistics | None = None
    usage: Embeddings | None = None  # the training nouns' profiles in the corpus
    vectors: Embeddings | None = None
    language_model: LanguageModel | None = None

    def lemmatise(self, compound: Compound) -> tuple[str, str]:
        """Return the lemmas of the modifier and the head."""
        modifier, _ = nouns.lemma_and_number(compound.modifier.lower(), self.taxonomy)
        head, _ = nouns.lemma_and_number(compound.head.lower(), self.taxonomy)
        return modifier, head

    @cached_property
    def lemmas(self) -> list[tuple[str, str]]:
        """Return the lemmas of each training compound."""
        return [self.lemmatise(compound) for compound in self.examples.compounds]

    @cached_property
    def neighbours(self) -> Neighbours:
        return Neighbours(self.lemmas, self.taxonomy, self.statistics, self.usage, self.vectors)

    @cached_property
    def generator(self) -> CandidateGenerator:
        return CandidateGenerator(self.examples, self.statistics)

    @cached_property
    def selector(self) -> ListSelector:
        return ListSelector(self.examples)

    def shortlist(
        self,
        compound: Compound,
        settings: Settings,
        held_out: int | None = None,
        patterns: Sequence[Pattern] = (),
    ) -> features.Shortlist:
        """Return a compound's candidates: the generator's, or else the given `patterns`.

        `held_out` is the index of a training compound that must not be a neighbour, as in training.
        """
        all_capitals = str(compound).isupper()
        modifier = nouns.describe(compound.modifier, self.taxonomy, self.statistics, all_capitals)
        head = nouns.describe(compound.head, self.taxonomy, self.statistics, all_capitals)
        allowed = np.arange(len(self.lemmas)) != held_out
        neighbourhood = self.neighbours.around(modifier.lemma, head.lemma, settings, allowed)
        if patterns:
            candidates = []
            for pattern in patterns:
                candidates.append(Candidate(pattern, False, "neighbours"))
                if modifier.plural and not settings.published:
                    candidates.append(Candidate(pattern, True, "neighbours"))
        elif settings.published:
            candidates = self.generator.published(modifier, head, neighbourhood.weights)
        else:
            candidates = self.generator.extended(modifier, head, neighbourhood.weights)
        return features.Shortlist(
            modifier,
            head,
            candidates,
            texts=[realise(candidate.pattern, modifier, head, candidate.plural) for candidate in candidates],
            neighbourhood=neighbourhood,
            examples=self.examples,
            statistics=self.statistics,
            language_model=self.language_model,
            vectors=self.vectors,
        )

    def rank(
        self, shortlist: features.Shortlist, probabilities: np.ndarray, settings: Settings, top: int
    ) -> list[tuple[int, float]]:
        """Choose the list, and return each chosen candidate's index and score, best first."""
        if not settings.for_expected_score:
            return [(i, float(probabilities[i])) for i in np.argsort(-probabilities, kind="stable")[:top]]
        neighbours = shortlist.neighbourhood.weights
        return self.selector.choose(
            shortlist.candidates, probabilities, neighbours, top, settings.precision_weight
        )


@dataclass
class Paraphraser:
    """A paraphraser comes from `train_paraphraser` or `load_paraphraser`."""

    resources: Resources
    settings: Settings
    weights: dict[str, float]
    features_off: list[str] = field(default_factory=list)

    def paraphrase(
        self, compound: str, top: int = MAX_RESULTS, *, explained: bool = False
    ) -> list[Paraphrase]:
        """Return the best `top` paraphrases of a two-word compound such as "wine bar"."""
        if not 1 <= top <= MAX_RESULTS:
            raise InputError(f"{top} paraphrases were asked for. Ask for 1 to {MAX_RESULTS}.")
        shortlist = self.resources.shortlist(parse_compound(compound), self.settings)
        if not shortlist.candidates:
            return []
        values = features.compute(shortlist, self.settings.published)
        probabilities = ranker.probabilities(self.weights, values)
        return [
            Paraphrase(
                shortlist.texts[index],
                score,
                float(probabilities[index]),
                explain(shortlist, values, self.weights, index) if explained else None,
            )
            for index, score in self.resources.rank(shortlist, probabilities, self.settings, top)
        ]


def save(model: Paraphraser, folder: Path, language_model: str | None) -> None:
    """Write a model's files into a folder. `language_model` is a path, absolute or from the folder."""
    resources = model.resources
    resources.examples.save(folder)
    resources.taxonomy.save(folder)
    if resources.statistics:
        resources.statistics.save(folder)
    for name, embeddings in (("usage", resources.usage), ("vectors", resources.vectors)):
        if embeddings:
            embeddings.save(folder, name)
    settings = dataclasses.asdict(model.settings)
    content = {"settings": settings, "features_off": model.features_off, "language_model": language_model}
    write_manifest(folder, KIND, FORMAT, {**content, "weights": model.weights})


def _load(folder: Path, manifest: dict[str, Any]) -> Paraphraser:
    files = manifest["files"]
    resources = Resources(TrainingPatterns.load(folder), Taxonomy.load(folder))
    if "evidence.json" in files:
        resources.statistics = CorpusStatistics.load(folder)
    if "usage.npy" in files:
        resources.usage = Embeddings.load(folder, "usage")
    if "vectors.npy" in files:
        resources.vectors = Embeddings.load(folder, "vectors")
    if manifest["language_model"]:
        path = folder / manifest["language_model"]  # the user's own is an absolute path
        if not path.is_file():
            raise InputError(f"its language model, {path}, is gone. Put it back, or train again.", folder)
        resources.language_model = load_language_model(path)
    settings = Settings(**manifest["settings"])
    return Paraphraser(resources, settings, manifest["weights"], manifest["features_off"])


def load_paraphraser(path: StrPath) -> Paraphraser:
    """Load a model folder. It needs none of NLTK's data."""
    manifest = read_manifest(path, KIND, FORMAT)
    try:
        return _load(Path(path), manifest)
    except (ValueError, KeyError, TypeError, EOFError) as error:
        raise InputError(f"the model is damaged ({error}). Copy or train it again.", path) from None
