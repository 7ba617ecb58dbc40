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
from mtfeat.compounds.gap_filling import Generated, generate
from mtfeat.compounds.generator import Generator
from mtfeat.compounds.list_selection import ListSelector
from mtfeat.compounds.long_lists import extend_list, with_generator
from mtfeat.compounds.neighbours import Embeddings, Neighbours
from mtfeat.compounds.opacity import opaque_definition
from mtfeat.compounds.patterns import Pattern
from mtfeat.compounds.readings import Entry, best_readings
from mtfeat.compounds.realisation import realise
from mtfeat.compounds.settings import MAX_RESULTS, Settings
from mtfeat.compounds.training_patterns import TrainingPatterns
from mtfeat.compounds.wordnet import Taxonomy
from mtfeat.errors import InputError
from mtfeat.lm.loading import load_language_model
from mtfeat.saved import read_manifest, write_manifest
from mtfeat.textio import StrPath

KIND = "compound model"
FORMAT = 2  # which added WordNet's compounds
OWN_LANGUAGE_MODEL = "lm.arpa"


@dataclass(frozen=True)
class Paraphrase:
    """One entry of a compound's ranked list."""

    text: str
    score: float  # never rises down a list
    probability: float  # the ranker's, among the shortlist; 0 for a generated paraphrase outside it
    explanation: Explanation | None = None


@dataclass
class Resources:
    """All that a paraphraser knows, apart from its ranker's weights."""

    examples: TrainingPatterns
    taxonomy: Taxonomy
    statistics: CorpusStatistics | None = None
    usage: Embeddings | None = None  # each training noun's PMI with the verbs and prepositions beside it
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
    def candidate_generator(self) -> CandidateGenerator:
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
        """Return a compound's candidates: the usual ones, or else the given `patterns`.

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
            candidates = self.candidate_generator.published(modifier, head, neighbourhood.weights)
        else:
            candidates = self.candidate_generator.extended(modifier, head, neighbourhood.weights)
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
        self,
        shortlist: features.Shortlist,
        probabilities: np.ndarray,
        settings: Settings,
        top: int | None,
        generated: Sequence[Generated] = (),
    ) -> list[Entry]:
        """Choose the best `top` paraphrases or, if that is None, those that are likely right."""
        readings = best_readings(shortlist, probabilities, generated)
        likely = [entry for entry in readings if entry.is_likely]
        if top is None:
            return likely
        if generated:
            probabilities = with_generator(shortlist, probabilities, generated)
        if settings.for_expected_score:
            neighbours = shortlist.neighbourhood.weights
            chosen = self.selector.choose(
                shortlist.candidates, probabilities, neighbours, MAX_RESULTS, settings.precision_weight
            )
        else:
            likeliest = np.argsort(-probabilities, kind="stable")[:MAX_RESULTS]
            chosen = [(index, float(probabilities[index])) for index in likeliest]
        is_published_list = not generated and not settings.for_expected_score
        if is_published_list or not readings:
            return [Entry(shortlist.candidates[i], shortlist.texts[i], score) for i, score in chosen[:top]]
        first = readings if generated else likely
        return extend_list(shortlist, first, chosen)[:top]


@dataclass
class Paraphraser:
    """A trained model. Get one from `train_paraphraser` or `load_paraphraser`."""

    resources: Resources
    settings: Settings
    weights: dict[str, float]
    features_off: list[str] = field(default_factory=list)  # the groups whose inputs training was not given
    generator: Generator | None = None

    def paraphrase(
        self, compound: str, top: int | None = None, *, explained: bool = False
    ) -> list[Paraphrase]:
        """Return the best `top` paraphrases of a compound such as "wine bar", or else the likely ones."""
        if top is not None and not 1 <= top <= MAX_RESULTS:
            raise InputError(f"{top} paraphrases were asked for. Ask for 1 to {MAX_RESULTS}.")
        shortlist = self.resources.shortlist(parse_compound(compound), self.settings)
        if not shortlist.candidates:
            return []
        values = features.compute(shortlist, self.settings.published)
        probabilities = ranker.probabilities(self.weights, values)
        generated = generate(self.generator, shortlist.modifier, shortlist.head) if self.generator else []
        indices = {candidate.key: index for index, candidate in enumerate(shortlist.candidates)}
        paraphrases = []
        for entry in self.resources.rank(shortlist, probabilities, self.settings, top, generated):
            index = indices.get(entry.candidate.key)
            probability = 0.0 if index is None else float(probabilities[index])
            why = explain(entry.candidate, index, shortlist, values, self.weights) if explained else None
            paraphrases.append(Paraphrase(entry.text, entry.score, probability, why))
        return paraphrases

    def opaque_definition(self, compound: str) -> str | None:
        """Return WordNet's definition of a compound that its nouns do not explain, and None for any other."""
        return opaque_definition(parse_compound(compound), self.resources.taxonomy, self.resources.vectors)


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


def load_paraphraser(path: StrPath, generator: Generator | None = None) -> Paraphraser:
    """Load a model folder, which needs none of NLTK's data. `generator` comes from `load_generator`."""
    manifest = read_manifest(path, KIND, FORMAT)
    try:
        return dataclasses.replace(_load(Path(path), manifest), generator=generator)
    except (ValueError, KeyError, TypeError, EOFError) as error:
        raise InputError(f"the model is damaged ({error}). Copy or train it again.", path) from None
