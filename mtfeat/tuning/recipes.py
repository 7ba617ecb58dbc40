"""How a feature that scores n-best lists is made again, and given its training."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mtfeat.annotation.feature import Feature
from mtfeat.annotation.learned import is_trained, supply, train_into, train_once
from mtfeat.annotation.registry import create_feature, feature_classes
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.tuning.decoded_set import require_hypothesis_values

_CORPUS = ("train.source", "train.target", "train.alignment")


@dataclass(frozen=True)
class Recipe:
    """How to make a feature again: its name or FILE.py:Class, and its settings."""

    name: str
    settings: dict[str, Any] = field(default_factory=dict)

    def create(self, corpus: TrainingCorpus | None = None) -> Feature:
        """Make the feature, and train it if it needs that and there is a corpus."""
        feature = create_feature(self.name, **self.settings)
        if feature.needs_corpus and corpus is not None:
            require_hypothesis_values(feature)  # before training, which may take minutes
            with redirect_stdout(sys.stderr):  # standard output may be JSON
                train_once(feature, corpus)
        return feature


DEFAULT_RECIPES = (Recipe("Consensus"), Recipe("LengthRatio"))


def recipes_of(name: str) -> list[Recipe]:
    """Return a recipe for each feature of a name or file, valid from any working directory."""
    file = name if name.endswith(".py") else name.rpartition(":")[0]
    kinds = feature_classes(name)
    return [Recipe(f"{Path(file).absolute()}:{kind.__name__}" if file else name) for kind in kinds]


def save_training(features: Sequence[Feature], corpus: TrainingCorpus, folder: Path) -> None:
    """Train the features into a folder. It gets the corpus too, since they may read that as they score."""
    if not any(feature.needs_corpus for feature in features):
        return
    for number, feature in enumerate(features):
        if is_trained(feature):
            with redirect_stdout(sys.stderr):
                train_into(feature, corpus, folder / f"learned.{number}")
    for path, name in zip(corpus.paths, _CORPUS, strict=True):
        shutil.copyfile(path, folder / name)
    load_training(features, folder)


def load_training(features: Sequence[Feature], folder: Path) -> None:
    """Give the same features, in the same order, what `save_training` left for them."""
    source, target, alignment = (folder / name for name in _CORPUS)
    corpus = TrainingCorpus(source, target, alignment)
    for number, feature in enumerate(features):
        if feature.needs_corpus:
            supply(feature, corpus, folder / f"learned.{number}" if is_trained(feature) else None)
