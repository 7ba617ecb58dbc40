"""A composition model: one folder of arrays, mapped into memory, and a manifest."""

from __future__ import annotations

import dataclasses
import functools
import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from mtfeat import saved
from mtfeat.composition.calibration import Calibration
from mtfeat.composition.functions import OTHER, Composer
from mtfeat.composition.mixture import Mixture
from mtfeat.composition.phrase_vectors import Arrays, PhraseVectors, Space
from mtfeat.composition.scorers import Scorer
from mtfeat.errors import InputError
from mtfeat.text import tagging
from mtfeat.textio import StrPath

KIND = "composition model"
FORMAT = 2  # in 1, the best scorer had only the first three kinds of evidence


@functools.lru_cache(maxsize=8)  # several scorers ask about one sentence in turn
def _nltk_tags(words: tuple[str, ...]) -> list[str]:
    return tagging.tag_words(words)


class Model:
    """Made by `load_model`."""

    def __init__(self, path: Path, manifest: Mapping[str, Any], arrays: Arrays) -> None:
        self.path = path
        self.settings: dict[str, Any] = manifest["settings"]
        self.training: dict[str, Any] = manifest["training"]
        self.fingerprint: str = manifest["fingerprint"]
        """A hash of everything that decides the scores."""
        function = manifest["function"]
        tag_pairs = tuple(map(tuple, function["tag_pairs"]))
        composer = Composer(
            function["name"], tag_pairs, arrays.get("weights"), arrays.get("biases"), function["residual"]
        )
        self.space = Space(arrays, composer)
        self.calibration = Calibration(**manifest["calibration"])
        self.mixture = Mixture(**manifest["best"])
        self._tagger: str | None = manifest["tagger"]

    def __reduce__(self) -> tuple[Any, ...]:
        return load_model, (self.path,)  # a worker maps the folder again

    @property
    def description(self) -> str:
        """The function, such as "concat l2, ADD prior"."""
        composer = self.space.composer
        penalty = "" if composer.weights is None else f" {self.settings['penalty']}"
        return composer.name + penalty + (", ADD prior" if composer.residual else "")

    def knows(self, word: str) -> bool:
        """Whether the word, in any case, has a vector."""
        return self.space.vocabulary.row(word) >= 0

    def tags(self, words: Sequence[str], given: Sequence[str] | None = None) -> Sequence[str]:
        """The tags that choose the functions: those given, or else NLTK's, if the model uses any."""
        if given is not None and len(given) != len(words):
            raise InputError(f"'{' '.join(words)}' has {len(words)} words but {len(given)} tags.")
        if not self.space.composer.tag_pairs:
            return [OTHER] * len(words)
        if given is None and self._tagger != "nltk":
            raise InputError(
                "this model was trained with your own tags. Give tagged text, or train with --no-tags.",
                self.path,
            )
        return _nltk_tags(tuple(words)) if given is None else given

    def scorer(
        self,
        kind: str = "token",
        window: int = 4,
        scale: str = "standard",
        exact: bool = False,
        alpha: float = 0.5,
    ) -> Scorer:
        """`window` and `exact` (sum Z over the vocabulary) are for the token score; `alpha` weights the
        first word in the type score. The standard scale has mean 0 and deviation 1 on running text."""
        return Scorer(self, kind, window, scale, exact, alpha)


def load_model(path: StrPath) -> Model:
    """Open a folder that `train_model` wrote. Arrays are mapped, not read."""
    manifest = saved.read_manifest(path, KIND, FORMAT)
    folder = Path(path).absolute()
    try:
        arrays = {
            name: np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r", allow_pickle=False))
            for name in manifest["arrays"]
        }
        return Model(folder, manifest, arrays)
    except (EOFError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"the model is damaged ({error}). Copy or train it again.", path) from None


def save_model(
    path: StrPath,
    space: Space,
    sample: Sequence[PhraseVectors],
    tagger: str | None,
    **record: Mapping[str, Any],
) -> None:
    """Scale the scores on `sample` and save. `record` holds the settings, and figures of the training."""
    composer = space.composer
    arrays = dict(space.arrays)
    if composer.weights is not None and composer.biases is not None:
        arrays |= {"weights": composer.weights, "biases": composer.biases}
    content = {
        "function": {"name": composer.name, "tag_pairs": composer.tag_pairs, "residual": composer.residual},
        "tagger": tagger,
        "calibration": dataclasses.asdict(Calibration.of(sample)),
        "best": dataclasses.asdict(Mixture.of(sample)),
        "arrays": sorted(arrays),
    }
    with saved.new_folder(path, KIND) as folder:
        for name, array in arrays.items():
            np.save(folder / f"{name}.npy", np.ascontiguousarray(array), allow_pickle=False)
        fingerprint = hashlib.sha256((saved.content_hash(folder) + json.dumps(content)).encode()).hexdigest()
        saved.write_manifest(folder, KIND, FORMAT, {**record, **content, "fingerprint": fingerprint})
