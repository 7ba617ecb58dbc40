"""Saving and opening a composition model, which scores how far a phrase's meaning follows from its words.

A model is a folder of NumPy arrays, which are mapped into memory, and a manifest.
"""

from __future__ import annotations

import dataclasses
import functools
import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from mtfeat import file_versions, saved
from mtfeat.composition.calibration import Calibration
from mtfeat.composition.functions import OTHER, Composer
from mtfeat.composition.mixture import Mixture
from mtfeat.composition.phrase_vectors import Arrays, PhraseVectors, Space
from mtfeat.composition.scorers import Scorer
from mtfeat.composition.settings import ScorerSettings
from mtfeat.errors import InputError
from mtfeat.migrate.models import upgrade_composition_manifest
from mtfeat.text import tagging
from mtfeat.textio import StrPath

KIND = "composition model"
FORMAT = 2


@functools.lru_cache(maxsize=8)  # several scorers ask about one sentence in turn
def _nltk_tags(words: tuple[str, ...]) -> list[str]:
    return tagging.tag_words(words)


class Model:
    """Word vectors, a composition function and the scales of its scores. `load_model` opens one.

    It scores by what its folder holds: context vectors, an encoder and each kind of evidence for the scorer
    `best` are used if they are there.
    """

    def __init__(self, path: Path, manifest: Mapping[str, Any], arrays: Arrays) -> None:
        self.path = path
        self.settings: dict[str, Any] = manifest["settings"]
        self.training: dict[str, Any] = manifest["training"]
        self.fingerprint: str = manifest["fingerprint"]  # a hash of everything that decides the scores
        function = manifest["function"]
        composer = Composer(
            function["name"],
            tag_pairs=tuple(map(tuple, function["tag_pairs"])),
            weights=arrays.get("weights"),
            biases=arrays.get("biases"),
            residual=function["residual"],
        )
        self.space = Space(arrays, composer)
        self.calibration = Calibration(**manifest["calibration"])
        self.mixture = Mixture(**manifest["best"])
        self._tagger: str | None = manifest["tagger"]  # "nltk", "user", or None if no tags are needed

    def __reduce__(self) -> tuple[Any, ...]:
        return load_model, (self.path,)  # a worker maps the folder again

    @property
    def description(self) -> str:
        """Name the function, as in "concat l2, ADD prior"."""
        composer = self.space.composer
        description = composer.name
        if composer.weights is not None:
            description += f" {self.settings['penalty']}"
        if composer.residual:
            description += ", ADD prior"
        return description

    def knows(self, word: str) -> bool:
        """Tell whether the word, in any case, has a vector."""
        return self.space.vocabulary.row(word) >= 0

    def tags(self, words: Sequence[str], given: Sequence[str] | None = None) -> Sequence[str]:
        """Return the tags that choose the functions: those given, or else NLTK's, if the model uses any."""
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
        """Return a scorer. High scores mean compositional, except on the perplexity scale.

        kind: "type" compares the phrase's vector with its words'; "token" asks how well it predicts the words
        around it; "best" adds other evidence to both, and ignores the other arguments.
        window: context words on each side, for the token score.
        scale: "standard" has mean 0 and deviation 1 on running text; "raw" is the cosine or the
        log-likelihood; "perplexity" is for the token score.
        exact: sum the softmax's normaliser over the vocabulary, in place of approximating it.
        alpha: the first word's weight in the type score.
        """
        settings = ScorerSettings.checked(scorer=kind, scale=scale, window=window, alpha=alpha)
        return Scorer(self, settings.scorer, settings.window, settings.scale, exact, settings.alpha)


def load_model(path: StrPath) -> Model:
    """Open a folder that `train_model` wrote. Arrays are mapped, not read."""
    manifest = upgrade_composition_manifest(saved.read_manifest(path, KIND, FORMAT))
    folder = Path(path).absolute()
    try:
        arrays = {}
        for name in manifest["arrays"]:
            mapped = np.load(folder / f"{name}.npy", mmap_mode="r", allow_pickle=False)
            arrays[name] = np.asarray(mapped)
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
    """Calibrate the scores on `sample`, and save. `record` holds the settings and the training's figures."""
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
        arrays_and_content = file_versions.content_hash(folder) + json.dumps(content)
        fingerprint = hashlib.sha256(arrays_and_content.encode()).hexdigest()
        saved.write_manifest(folder, KIND, FORMAT, {**record, **content, "fingerprint": fingerprint})
