"""For the report: the training corpus's idioms, and the test sets' word-for-word translations of them."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

from mtfeat.cache import Product
from mtfeat.corpus.index import CorpusIndex
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.errors import MemoryShortageError
from mtfeat.experiment.compositionality.phrases import SourceWithPhrases
from mtfeat.experiment.plan import Plan
from mtfeat.phrases.idiom_list import Idiom, idiom_lines, read_idioms
from mtfeat.phrases.least_literal import least_literal
from mtfeat.phrases.word_for_word import Suspect
from mtfeat.report.word_for_word import find_suspects
from mtfeat.significance.results import Comparison
from mtfeat.textio import write_lines

logger = logging.getLogger(__name__)

_IDIOMS = "idioms.tsv"


def suspects_by_set(
    plan: Plan, comparisons: Mapping[str, Comparison], sources: Mapping[str, Sequence[SourceWithPhrases]]
) -> dict[str, list[Suspect]]:
    """Search each test set. Where no idioms are known, no set is searched."""
    idioms = _training_idioms(plan) if plan.experiment.test else []
    if not idioms:
        return {}
    return {
        name: find_suspects(comparisons[name], [each.sentence for each in sources[name]], idioms)
        for name in plan.experiment.test
    }


def _training_idioms(plan: Plan) -> list[Idiom]:
    # A system that brings its own rules may never need its corpus aligned, and a report is no reason to.
    if plan.experiment.train is None or not plan.texts.bitext.alignment.exists:
        return []
    bitext = plan.texts.bitext

    def make(folder: Path) -> None:
        idioms = least_literal(TrainingCorpus(*bitext, index=_saved_index(plan), jobs=plan.context.jobs))
        write_lines(folder / _IDIOMS, idiom_lines(idioms))

    step = plan.cache.step("idioms", "Finding the corpus's idioms", {"bitext": bitext}, make)
    try:
        return read_idioms(step.file(_IDIOMS).path)
    except MemoryShortageError as error:  # the verdict does not depend on them
        logger.warning("the report will not list idioms, since %s", error)
        return []


def _saved_index(plan: Plan) -> CorpusIndex | None:
    """Return the corpus's index if extraction has saved one. Mapping it is quicker than reading the text."""
    index = plan.texts.corpus_index()
    return index if isinstance(index.folder, Product) and index.folder.exists else None
