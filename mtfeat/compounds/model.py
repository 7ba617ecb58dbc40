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
from mtfeat.compounds.candidates import Candidate, Generator
from mtfeat.compounds.corpus_statistics import Evidence
from mtfeat.compounds.examples import Examples
from mtfeat.compounds.explanation import Explanation, explain
from mtfeat.compounds.files import Compound, parse_compound
from mtfeat.compounds.neighbours import Embeddings, Neighbours
from mtfeat.compounds.patterns import Pattern
from mtfeat.compounds.selection import Selector
from mtfeat.compounds.settings import MAX_RESULTS, Settings
from mtfeat.compounds.surface import realise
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
    text: str
    score: float  # never rises down a list
    probability: float  # the ranker's, among the shortlist
    explanation: Explanation | None = None


@dataclass
class Resources:
    """All that a paraphraser knows, apart from its weights."""

    examples: Examples
    taxonomy: Taxonomy
    evidence: Evidence | None = None
    usage: Embeddings | None = None  # the training nouns' profiles in the corpus
    vectors: Embeddings | None = None
    language_model: LanguageModel | None = None

    @cached_property
    def lemmas(self) -> list[tuple[str, str]]:
        return [
            (
                nouns.lemma_and_number(modifier, self.taxonomy)[0],
                nouns.lemma_and_number(head, self.taxonomy)[0],
            )
            for modifier, head in self.examples.compounds
        ]

    @cached_property
    def neighbours(self) -> Neighbours:
        return Neighbours(self.lemmas, self.taxonomy, self.evidence, self.usage, self.vectors)

    @cached_property
    def generator(self) -> Generator:
        return Generator(self.examples, self.evidence)

    @cached_property
    def selector(self) -> Selector:
        return Selector(self.examples)

    def shortlist(
        self, compound: Compound, settings: Settings, hide: int | None = None, only: Sequence[Pattern] = ()
    ) -> features.Shortlist:
        """`hide` is the number of a training compound to leave out, as when it is the one being asked.

        `only` has the patterns to take in place of the usual hundreds.
        """
        shouted = str(compound).isupper()
        modifier, head = (nouns.describe(word, self.taxonomy, self.evidence, shouted) for word in compound)
        allowed = np.arange(len(self.lemmas)) != hide
        around = self.neighbours.around(modifier.lemma, head.lemma, settings, allowed)
        generate = self.generator.published if settings.published else self.generator.extended
        numbers = (False, True) if modifier.plural and not settings.published else (False,)
        candidates = [Candidate(pattern, plural, "neighbours") for pattern in only for plural in numbers]
        candidates = candidates or generate(modifier, head, around.weights)
        texts = [realise(candidate.pattern, modifier, head, candidate.plural) for candidate in candidates]
        sources = self.evidence, self.language_model, self.vectors
        return features.Shortlist(modifier, head, candidates, texts, around, self.examples, *sources)

    def rank(
        self, context: features.Shortlist, probabilities: np.ndarray, settings: Settings, top: int
    ) -> list[tuple[int, float]]:
        """(candidate, score), best first."""
        if not settings.for_expected_score:
            return [(i, float(probabilities[i])) for i in np.argsort(-probabilities, kind="stable")[:top]]
        neighbours = context.neighbourhood.weights
        return self.selector.choose(
            context.candidates, probabilities, neighbours, top, settings.precision_weight
        )


@dataclass
class Paraphraser:
    """Made by `train_paraphraser` or `load_paraphraser`."""

    resources: Resources
    settings: Settings
    weights: dict[str, float]
    features_off: list[str] = field(default_factory=list)

    def paraphrase(
        self, compound: str, top: int = MAX_RESULTS, *, explained: bool = False
    ) -> list[Paraphrase]:
        """The best `top` paraphrases of a two-word compound such as "wine bar"."""
        if not 1 <= top <= MAX_RESULTS:
            raise InputError(f"{top} paraphrases were asked for. Ask for 1 to {MAX_RESULTS}.")
        context = self.resources.shortlist(parse_compound(compound), self.settings)
        if not context.candidates:
            return []
        values = features.compute(context, self.settings.published)
        probabilities = ranker.probabilities(self.weights, values)
        return [
            Paraphrase(
                context.texts[index],
                score,
                float(probabilities[index]),
                explain(context, values, self.weights, index) if explained else None,
            )
            for index, score in self.resources.rank(context, probabilities, self.settings, top)
        ]


def save(model: Paraphraser, folder: Path, language_model: str | None) -> None:
    """`language_model` is a path, from the folder."""
    resources = model.resources
    resources.examples.save(folder)
    resources.taxonomy.save(folder)
    if resources.evidence:
        resources.evidence.save(folder)
    for name, embeddings in (("usage", resources.usage), ("vectors", resources.vectors)):
        if embeddings:
            embeddings.save(folder, name)
    settings = dataclasses.asdict(model.settings)
    content = {"settings": settings, "features_off": model.features_off, "language_model": language_model}
    write_manifest(folder, KIND, FORMAT, {**content, "weights": model.weights})


def _load(folder: Path, manifest: dict[str, Any]) -> Paraphraser:
    files = manifest["files"]
    resources = Resources(Examples.load(folder), Taxonomy.load(folder))
    if "evidence.json" in files:
        resources.evidence = Evidence.load(folder)
    resources.usage, resources.vectors = (
        Embeddings.load(folder, name) if f"{name}.npy" in files else None for name in ("usage", "vectors")
    )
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
