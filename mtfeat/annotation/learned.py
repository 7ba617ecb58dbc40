"""Features that need the training corpus: giving it to them, and keeping what they learn from it."""

from __future__ import annotations

import hashlib
import json
import logging
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from mtfeat import saved
from mtfeat.annotation.feature import Feature
from mtfeat.annotation.values import call_hook, overrides
from mtfeat.errors import InputError
from mtfeat.textio import StrPath, write_text

if TYPE_CHECKING:
    from mtfeat.corpus.training_corpus import TrainingCorpus

logger = logging.getLogger(__name__)

KIND = "trained feature"
FORMAT = 1
_VALUES = "values.json"  # all but the arrays


def is_trained(feature: Feature) -> bool:
    return feature.needs_corpus and overrides(feature, "train")


def training_key(feature: Feature) -> dict[str, Any]:
    """What decides the result, beside the corpus. The names of the columns do not."""
    return {
        name: value for name, value in feature.key().items() if name not in ("columns", "prefix", "shuffled")
    }


def supply(feature: Feature, corpus: TrainingCorpus, learned: StrPath | None = None) -> None:
    """Give a feature its corpus, and the folder that `train_into` wrote. Each is read when first used."""
    feature.corpus = corpus
    vars(feature).pop("learned", None)
    feature._load_learned = None if learned is None else partial(load_learned, learned)


def load_supplies(feature: Feature) -> None:
    """Before worker processes start, so that they share what is read."""
    if not feature.needs_corpus:
        return
    if "corpus" not in vars(feature):
        message = f"{type(feature).__name__} needs the training corpus. Give --train SOURCE TARGET LINKS."
        raise InputError(message)
    len(feature.learned if is_trained(feature) else feature.corpus)


def train_once(feature: Feature, corpus: TrainingCorpus) -> None:
    """Outside an experiment: supply a feature, trained now unless the user's cache has the result."""
    folder = None
    if is_trained(feature):
        key = hashlib.sha256(json.dumps([training_key(feature), corpus.key]).encode()).hexdigest()[:16]
        folder = saved.cache_folder() / "features" / f"{type(feature).__name__}-{key}"
        if saved.find_manifest(folder) is None:
            logger.info("Training %s, into %s", type(feature).__name__, folder)
            train_into(feature, corpus, folder)
    supply(feature, corpus, folder)


def train_into(feature: Feature, corpus: TrainingCorpus, output: StrPath) -> None:
    learned, kind = call_hook(feature, feature.train, corpus), type(feature).__name__
    if not isinstance(learned, Mapping):
        raise InputError(
            f"the feature {kind}: train returned {learned!r:.60}. Return a dict of what it learned."
        )
    arrays = [name for name, value in learned.items() if _is_plain_array(value)]
    values = {name: None if name in arrays else value for name, value in learned.items()}
    try:
        _require_text_keys(values)
        text = json.dumps(values, default=_number)
    except TypeError as error:
        raise InputError(
            f"the feature {kind}: what train returned cannot be saved: {error}. Give a dict of NumPy arrays "
            "of numbers, and of what JSON holds: numbers, text, lists, and dicts whose keys are text."
        ) from None
    with saved.new_folder(output, KIND) as folder:
        write_text(folder / _VALUES, text)
        for number, name in enumerate(arrays):
            np.save(folder / f"{number}.npy", learned[name], allow_pickle=False)
        saved.write_manifest(folder, KIND, FORMAT, {**training_key(feature), "arrays": arrays})


def load_learned(path: StrPath) -> dict[str, Any]:
    """The arrays are mapped, so that worker processes share them, and are read-only."""
    folder = Path(path)
    manifest = saved.read_manifest(folder, KIND, FORMAT)
    try:
        learned: dict[str, Any] = json.loads((folder / _VALUES).read_bytes())
        for number, name in enumerate(manifest["arrays"]):
            learned[name] = np.asarray(np.load(folder / f"{number}.npy", mmap_mode="r", allow_pickle=False))
    except (OSError, ValueError, EOFError) as error:
        raise InputError(
            f"is damaged ({error}). Remove it, and the feature is trained again.", folder
        ) from None
    return learned


def _is_plain_array(value: object) -> bool:
    return isinstance(value, np.ndarray) and not value.dtype.hasobject


def _number(value: object) -> object:
    if isinstance(value, np.number | np.bool_):
        return value.item()
    raise TypeError(f"it holds a {type(value).__name__}")


def _require_text_keys(value: object) -> None:
    """JSON would turn a number into text, and the feature would then look for it in vain."""
    if isinstance(value, Mapping):
        for key in value:
            if not isinstance(key, str):
                raise TypeError(f"it has the key {key!r:.40}")
        value = list(value.values())
    for item in value if isinstance(value, list | tuple) else ():
        _require_text_keys(item)
