"""The training corpus for the features that need it, and the steps that train them."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from mtfeat.annotation.learned import is_trained, supply, train_into, training_key
from mtfeat.errors import InputError
from mtfeat.experiment.steps import Product
from mtfeat.experiment.texts import PlanContext, Texts
from mtfeat.features import Feature, TrainingCorpus

_LEARNED = "learned"


@dataclass(frozen=True)
class _WhenRead(os.PathLike[str]):
    """A path whose step runs only if something opens it."""

    product: Product

    def __fspath__(self) -> str:
        return str(self.product.path)


class Training:
    def __init__(self, context: PlanContext, texts: Texts) -> None:
        self._context, self._texts = context, texts

    @cached_property
    def inputs(self) -> Mapping[str, Any]:
        """What decides the corpus and its counts."""
        settings = self._context.experiment.extract
        return {"bitext": self._texts.bitext, "counts": [settings.max_span, settings.samples]}

    @cached_property
    def _corpus(self) -> TrainingCorpus:
        source, target, links = map(_WhenRead, self._texts.bitext)
        return TrainingCorpus(source, target, links, self._context.experiment.extract)

    def supply(self, feature: Feature, name: str, edited: Mapping[str, object]) -> None:
        if self._context.experiment.train is None:
            raise InputError(f"{name} needs the training corpus. Add [train], with source and target.")
        learned = self.learned(feature, name, edited)
        supply(feature, self._corpus, _WhenRead(learned) if learned else None)

    def learned(self, feature: Feature, name: str, edited: Mapping[str, object]) -> Product | None:
        """The folder of what the feature learns, if it is trained. `edited` tells of its data files."""
        if not is_trained(feature):
            return None

        def make(folder: Path) -> None:
            train_into(feature, self._corpus, folder / _LEARNED)

        inputs = {**self.inputs, "feature": training_key(feature)} | ({"edited": edited} if edited else {})
        return self._context.cache.step("train", f"Training {name}", inputs, make).file(_LEARNED)
