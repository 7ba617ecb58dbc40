"""Another system's lists with their texts, the values that features give them, and screening on them."""

from __future__ import annotations

import logging
import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from mtfeat import progress
from mtfeat.annotation.feature import Feature
from mtfeat.annotation.hypothesis import compute_list, scores_hypotheses
from mtfeat.annotation.registry import create_feature, feature_classes
from mtfeat.annotation.values import call_hook
from mtfeat.backends.base import KBest
from mtfeat.errors import InputError
from mtfeat.metrics.bleu import MATCHES, Bleu, Counts
from mtfeat.nbest.list_files import TOTAL, ListFormat, read_lists
from mtfeat.significance import mismatches
from mtfeat.text.spelling import Sentence, Spelling
from mtfeat.text.subwords import choose_subwords
from mtfeat.text.wmt_sets import read_references, read_sentence_file
from mtfeat.textio import StrPath, require_equal_lengths
from mtfeat.tuning.stack import Stack
from mtfeat.tuning.trials import Proposal, Screening, screen

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Recipe:
    """How to make a feature again: its name or FILE.py:Class, and its settings."""

    name: str
    settings: dict[str, Any] = field(default_factory=dict)

    def create(self) -> Feature:
        return create_feature(self.name, **self.settings)


DEFAULT_RECIPES = (Recipe("Consensus"), Recipe("LengthRatio"))


def recipes_of(name: str) -> list[Recipe]:
    """One for each feature of a name or file, valid from any working directory."""
    file = name if name.endswith(".py") else name.rpartition(":")[0]
    kinds = feature_classes(name)
    return [Recipe(f"{Path(file).absolute()}:{kind.__name__}" if file else name) for kind in kinds]


@dataclass(frozen=True)
class GivenLists:
    path: StrPath
    lists: list[KBest]
    sources: Sequence[Sentence | None]
    references: mismatches.Files  # each a whole translation

    @classmethod
    def read(
        cls,
        path: StrPath,
        references: Sequence[StrPath] = (),
        source: StrPath | None = None,
        format: ListFormat | None = None,
        values: Mapping[str, StrPath] | None = None,
    ) -> GivenLists:
        texts = [] if source is None else [(source, read_sentence_file(source, "source").lines)]
        texts += read_references(references, source or references[0]) if references else []
        if texts:
            require_equal_lengths([(file, len(lines)) for file, lines in texts])
        lists = read_lists(path, format, values, texts[0] if texts else None)
        sources: Sequence[Sentence | None] = [None] * len(lists)
        if source is not None:
            lines = texts.pop(0)[1]
            spelling = Spelling(choose_subwords("auto", lines))
            sources = [Sentence(line, spelling, id=number) for number, line in enumerate(lines)]
        return cls(path, lists, sources, [(str(file), lines) for file, lines in texts])

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for kbest in self.lists for name in kbest.names))

    def counts(self, metric: Bleu) -> list[Counts]:
        if not self.references:
            raise InputError("there is no reference. Give one with --ref.")
        pairs = zip(self.lists, zip(*(lines for _, lines in self.references), strict=True), strict=True)
        counts = [metric.count(kbest.texts, references) for kbest, references in pairs]
        firsts = [(str(self.path), [kbest.texts[0] for kbest in self.lists])]
        for fault in mismatches.find(
            self.references, firsts, [metric], metric.lowercase, can_detokenize=False
        ):
            logger.warning("%s", fault)
        if not any(rows[:, MATCHES].any() for rows in counts):
            raise InputError("no word of any hypothesis is in its reference. Check the references' language.")
        return counts

    def tables(self, feature: Feature) -> list[tuple[list[str], np.ndarray]]:
        """The feature's names and values for each list."""
        name = type(feature).__name__
        if not scores_hypotheses(feature):
            raise InputError(
                f"the feature {name} scores rules, and lists have none. Define hypothesis_values."
            )
        if feature.needs_corpus:
            raise InputError(f"the feature {name} needs a training corpus, which only an experiment has.")
        call_hook(feature, feature.begin, self.sources[0] is not None, False)
        tables = []
        # The translations may be going to standard output.
        with progress.task(f"Computing {name}", len(self.lists)) as advance, redirect_stdout(sys.stderr):
            for kbest, source in zip(self.lists, self.sources, strict=True):
                tables.append(compute_list(feature, kbest.texts, kbest.names, kbest.features, source))
                advance(1)
        return tables

    def with_features(self, features: Sequence[Feature]) -> GivenLists:
        lists, taken = self.lists, set(self.names)
        for feature in features:
            tables = self.tables(feature)
            written = {name for names, _ in tables for name in names}
            if twice := sorted(written & taken):
                raise InputError(
                    f"two features write {twice[0]}. Rename the one of {type(feature).__name__}."
                )
            taken |= written
            lists = [
                replace(kbest, names=(*kbest.names, *names), features=np.hstack([kbest.features, table]))
                for kbest, (names, table) in zip(lists, tables, strict=True)
            ]
        return replace(self, lists=lists)


def screen_lists(
    given: GivenLists, features: Sequence[Feature], values: Sequence[str], metric: Bleu
) -> Screening:
    """Screen each feature, and each of the `values` that the lists were read with, against their scores."""
    stack, against = Stack.of_lists(given.lists), "the system's scores"
    control = stack.without(values)
    tried = [(type(feature).__name__, Stack.of_tables(given.tables(feature))) for feature in features]
    tried += [(name, stack.only([name])) for name in values]
    proposals = (Proposal(name, own, against, control) for name, own in tried)
    return screen(proposals, given.counts(metric), {TOTAL: 1.0}, len(given.lists))
