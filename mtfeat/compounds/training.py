"""Training a paraphraser, and cross-validating it."""

from __future__ import annotations

import contextlib
import itertools
import logging
import tempfile
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mtfeat import progress
from mtfeat.compounds import features, model, ranker, semeval_scorer
from mtfeat.compounds.corpus_counting import collect_statistics, remove_checkpoints
from mtfeat.compounds.files import Compound, Paraphrases, read_paraphrases
from mtfeat.compounds.model import Paraphraser, Resources
from mtfeat.compounds.neighbours import Embeddings, profiles
from mtfeat.compounds.settings import MAX_RESULTS, Settings, method_settings
from mtfeat.compounds.training_patterns import TrainingPatterns
from mtfeat.compounds.wordnet import Taxonomy
from mtfeat.errors import InputError
from mtfeat.lm.kneser_ney import train_language_model
from mtfeat.lm.loading import load_language_model
from mtfeat.saved import new_folder, require_replaceable
from mtfeat.text.nltk_data import TAGGER, WORDNET, WORDNET_IC, require_nltk_data
from mtfeat.text.parallel_files import check_paths
from mtfeat.textio import StrPath

logger = logging.getLogger(__name__)

# To keep the language model small, a larger corpus has more of its rare n-grams pruned.
_UNPRUNED_WORDS = 2_000_000
_WORDS_PER_PRUNED_COUNT = 15_000_000


@dataclass(frozen=True)
class Case:
    """A training compound, as the paraphraser sees it when its own paraphrases are held out."""

    compound: Compound
    shortlist: features.Shortlist
    instance: ranker.Instance


def make_cases(resources: Resources, settings: Settings) -> list[Case]:
    """Make the shortlist of each training compound from the others, and compute its features."""
    cases = []
    with progress.task("Making candidates", len(resources.examples.compounds)) as advance:
        for index, compound in enumerate(resources.examples.compounds):
            shortlist = resources.shortlist(compound, settings, held_out=index)
            if shortlist.candidates:
                answers = resources.examples.answers(index)
                counts = np.array([answers[candidate.key] for candidate in shortlist.candidates])
                values = features.compute(shortlist, settings.published)
                cases.append(Case(compound, shortlist, ranker.instance(values, counts, settings.published)))
            advance(1)
    return cases


def _read_corpora(
    resources: Resources,
    corpora: Sequence[StrPath],
    folder: Path | None,
    jobs: int | None,
    checkpoints: Path | None,
) -> None:
    """Collect the statistics and, given a folder to keep it in, estimate the language model."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        text = Path(scratch) / "corpus.txt"
        with text.open("wb") if folder else contextlib.nullcontext() as tokenised:
            resources.statistics = collect_statistics(corpora, tokenised, jobs, checkpoints=checkpoints)
        if folder:
            path = folder / model.OWN_LANGUAGE_MODEL
            words = resources.statistics.words
            pruned_count = max(1, words // _WORDS_PER_PRUNED_COUNT) if words > _UNPRUNED_WORDS else 0
            train_language_model(text, path, order=4, prune=[pruned_count], jobs=jobs)
            resources.language_model = load_language_model(path)


def _features_off(resources: Resources, settings: Settings) -> list[str]:
    """Report the groups of features whose inputs were not given, and return their names."""
    groups = features.PUBLISHED_GROUPS if settings.published else features.GROUPS
    off = [] if resources.statistics else [group for group in features.NEED_CORPUS if group in groups]
    if not resources.language_model:
        off.append("language model")
    if off:
        logger.warning("no --corpus was given, so these features are off: %s.", ", ".join(off))
    if not resources.vectors and not settings.published:
        logger.info("No --vectors were given, so the word vectors features are off.")
        off.append("word vectors")
    return off


def _read_examples(gold: StrPath) -> TrainingPatterns:
    examples = TrainingPatterns.from_gold(read_paraphrases(gold, gold=True))
    if len(examples.compounds) < 2 or not any(pattern.is_grammatical for pattern in examples.patterns):
        raise InputError(
            'training needs two or more compounds with paraphrases such as "bar that serves wine", which '
            "start with the head and hold the modifier. The columns are modifier, head, paraphrase, count.",
            gold,
        )
    return examples


def fit(resources: Resources, settings: Settings, folder: Path, lm: str | None) -> Paraphraser:
    """Fit the ranker and save the model. `lm` is the language model's path, from the folder."""
    if resources.statistics and not settings.published:
        resources.usage = profiles(list(itertools.chain(*resources.lemmas)), resources.statistics)
    instances = [case.instance for case in make_cases(resources, settings)]
    if not any(item.targets.any() for item in instances):
        raise InputError("no compound's paraphrases can be made from those of the others. Give more gold.")
    weights = ranker.fit(instances, settings.penalty)
    trained = Paraphraser(resources, settings, weights, _features_off(resources, settings))
    model.save(trained, folder, lm)
    return trained


def train_paraphraser(
    gold: StrPath,
    output: StrPath,
    corpora: Sequence[StrPath] = (),
    *,
    vectors: StrPath | None = None,
    lm: StrPath | None = None,
    method: str = "default",
    jobs: int | None = None,
    checkpoints: Path | None = None,
) -> Paraphraser:
    """Train on SemEval-style gold and save the model as the folder `output`.

    `corpora` are plain English text or CoNLL-U. `lm` is a lower-cased ARPA or KenLM model to use instead of
    one estimated from them; the saved model refers to it by its path. `method` is "default" or "published".
    `checkpoints` is a folder that keeps the corpus's counts until the end, so that training can be resumed.
    """
    settings = method_settings(method)
    if vectors and settings.published:
        raise InputError("the published method uses no word vectors. Leave out --vectors or --method.")
    corpora = [corpora] if isinstance(corpora, str | Path) else list(corpora)
    check_paths([path for path in (gold, *corpora, vectors, lm) if path is not None], [output])
    require_replaceable(output, model.KIND)
    require_nltk_data(TAGGER, WORDNET, WORDNET_IC)
    resources = Resources(_read_examples(gold), Taxonomy.from_nltk())
    resources.language_model = load_language_model(Path(lm)) if lm else None
    lm_path = None
    if lm:
        lm_path = str(Path(lm).resolve())
    elif corpora:
        lm_path = model.OWN_LANGUAGE_MODEL
    resources.vectors = Embeddings.read(vectors) if vectors else None
    with new_folder(output, model.KIND) as folder:
        if corpora:
            _read_corpora(resources, corpora, None if lm else folder, jobs, checkpoints)
        trained = fit(resources, settings, folder, lm_path)
    if checkpoints:
        remove_checkpoints(checkpoints)
    return trained


def held_out_probabilities(
    cases: Sequence[Case], penalty: float, folds: int, without: Collection[str] = ()
) -> list[np.ndarray]:
    """Return each case's probabilities, from a ranker that was fitted on the other folds."""
    if not 2 <= folds <= len(cases):
        raise InputError(f"there are {folds} folds for {len(cases)} compounds. Give 2 to {len(cases)}.")
    # Cases go to the folds in turn. Gold is sorted, so each fold gets a like spread of modifiers.
    rankers: list[dict[str, float]] = []
    for fold in range(folds):
        others = [case.instance for i, case in enumerate(cases) if i % folds != fold]
        previous = rankers[-1] if rankers else None  # a start near the optimum saves time
        rankers.append(ranker.fit(others, penalty, without, start=previous))
    return [ranker.probabilities(rankers[i % folds], case.instance.features) for i, case in enumerate(cases)]


def held_out_lists(
    resources: Resources, cases: Sequence[Case], probabilities: Sequence[np.ndarray], settings: Settings
) -> dict[Compound, list[str]]:
    """Choose each case's list by its held-out probabilities."""
    lists = {}
    with progress.task("Choosing lists", len(cases)) as advance:
        for case, shares in zip(cases, probabilities, strict=True):
            ranked = resources.rank(case.shortlist, shares, settings, MAX_RESULTS)
            lists[case.compound] = [entry.text for entry in ranked]
            advance(1)
    return lists


def cross_validate(
    paraphraser: Paraphraser, gold: Paraphrases, folds: int = 5, top: int = MAX_RESULTS
) -> semeval_scorer.Scores:
    """Score a model's configuration on its own training gold.

    No compound is its own neighbour, and each is ranked with weights that were fitted without its fold.
    """
    resources = paraphraser.resources
    settings = paraphraser.settings
    missing = [compound for compound in resources.examples.compounds if compound not in gold]
    if missing:
        raise InputError(f"the gold lacks '{missing[0]}'. Give the gold that the model was trained on.")
    cases = make_cases(resources, settings)
    probabilities = held_out_probabilities(cases, settings.penalty, folds)
    lists = held_out_lists(resources, cases, probabilities, settings)
    shortlists = {case.compound: case.shortlist.texts for case in cases}
    top_lists = {compound: texts[:top] for compound, texts in lists.items()}
    return semeval_scorer.score(gold, top_lists, shortlists)
