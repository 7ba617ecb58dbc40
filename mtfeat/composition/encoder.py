"""The first layers of RoBERTa (Liu et al. 2019), and a linear probe on them for literal use.

The layers run in NumPy from the model's mapped arrays: forked workers share them, and no PyTorch is needed.
"""

from __future__ import annotations

import functools
import hashlib
import importlib
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mtfeat.composition.vectors import Floats
from mtfeat.errors import InputError, MtfeatError
from mtfeat.textio import StrPath

NAME = "FacebookAI/roberta-base"
LAYERS = 6  # later ones tell no more about literal use
PROBE = Path(__file__).with_name("probe.json")  # from scripts/fit_best_scorer.py

_PREFIX = "encoder."
_FILES = ("model.safetensors", "tokenizer.json")
_HEAD_SIZE = 64
_START, _END, _FIRST_POSITION = 0, 2, 2
_CHECKED = "roberta.embeddings.position_embeddings.weight"


def _extra(module: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError:
        raise InputError('the encoder needs an extra. Install it: pip install ".[encoder]"') from None


def _is_on_hub(source: StrPath) -> bool:
    return os.fspath(source) in (NAME, NAME.split("/")[1]) and not Path(source).is_dir()


def check_encoder(source: StrPath) -> None:
    """Fail now if the extra is missing, or `source` is neither the encoder's name nor its folder."""
    for module in ("tokenizers", "safetensors", "huggingface_hub"):
        _extra(module)
    if not (_is_on_hub(source) or all((Path(source) / name).is_file() for name in _FILES)):
        message = f"not the encoder. Give roberta-base, or a folder with its {' and '.join(_FILES)}."
        raise InputError(message, source)


def _files(source: StrPath) -> list[Path]:
    check_encoder(source)
    if not _is_on_hub(source):
        return [Path(source) / name for name in _FILES]
    try:
        return [Path(_extra("huggingface_hub").hf_hub_download(NAME, name)) for name in _FILES]
    except Exception as error:  # the hub's HTTP library, and so its errors, change between versions
        cure = f"Try again, or give a folder with its {' and '.join(_FILES)}."
        raise MtfeatError(f"could not download {NAME} ({error}). {cure}") from None


def read_layers(source: StrPath) -> tuple[dict[str, NDArray[Any]], str]:
    """The arrays that an `Encoder` needs, less its probe, and a checksum that tells this encoder apart."""
    weights, tokenizer = _files(source)
    safetensors = _extra("safetensors")
    wanted = ("embeddings.", *(f"encoder.layer.{number}." for number in range(LAYERS)))
    try:
        with safetensors.safe_open(weights, "numpy") as stored:
            checksum = hashlib.sha256(stored.get_tensor(_CHECKED).tobytes()).hexdigest()
            names = (name.removeprefix("roberta.") for name in stored.keys())  # noqa: SIM118
            arrays = {name: stored.get_tensor(f"roberta.{name}") for name in names if name.startswith(wanted)}
    except safetensors.SafetensorError as error:
        raise InputError(f"these are not {NAME}'s weights ({error}). Download them again.", weights) from None
    arrays["tokenizer"] = np.fromfile(tokenizer, np.uint8)
    return {_PREFIX + name.removeprefix("encoder."): array for name, array in arrays.items()}, checksum


def encoder_arrays(source: StrPath) -> dict[str, NDArray[Any]]:
    """All that a model keeps of the encoder."""
    (arrays, checksum), probe = read_layers(source), json.loads(PROBE.read_bytes())
    if checksum != probe["checksum"]:
        raise InputError(
            f"the probe was fitted to {NAME}, and these weights differ. Give that model.", source
        )
    return {**arrays, f"{_PREFIX}probe": np.array(probe["weights"], np.float32)}


class Encoder:
    def __init__(self, arrays: dict[str, NDArray[Any]]) -> None:
        self._arrays = {name.removeprefix(_PREFIX): array for name, array in arrays.items()}
        self._capacity = len(self._arrays["embeddings.position_embeddings.weight"]) - _FIRST_POSITION - 2
        self._layers = sum(name.endswith(".query.weight") for name in arrays)
        self._pieces = functools.lru_cache(1 << 16)(self._split)

    @staticmethod
    def of(arrays: Mapping[str, NDArray[Any]]) -> Encoder | None:
        """None for a model that was trained without one."""
        own = {name: array for name, array in arrays.items() if name.startswith(_PREFIX)}
        return Encoder(own) if own else None

    @functools.cached_property
    def tokenizer(self) -> Any:
        return _extra("tokenizers").Tokenizer.from_str(self._arrays["tokenizer"].tobytes().decode())

    def literalness(self, words: Sequence[str]) -> Floats:
        """The probe's value for each word of a sentence."""
        return self.word_states(words) @ self._arrays["probe"]

    def word_states(self, words: Sequence[str]) -> Floats:
        """For each word, the mean state of its pieces. A sentence too long for the encoder goes in parts."""
        pieces = [self._pieces(word) for word in words]
        joined = np.concatenate(pieces)
        parts = np.array_split(joined, -(-len(joined) // self._capacity))
        states = np.vstack([self._states(np.r_[_START, part, _END])[1:-1] for part in parts])
        sizes = np.array([len(each) for each in pieces])
        return np.add.reduceat(states, np.cumsum(sizes) - sizes) / sizes[:, None].astype(np.float32)

    def _split(self, word: str) -> list[int]:
        text = " " + word.encode(errors="replace").decode()  # a piece that starts a word holds the space
        return list(self.tokenizer.encode(text, add_special_tokens=False).ids)

    def _linear(self, states: Floats, name: str) -> Floats:
        return states @ self._arrays[f"{name}.weight"].T + self._arrays[f"{name}.bias"]

    def _normalise(self, states: Floats, name: str) -> Floats:
        states = (states - states.mean(axis=1, keepdims=True)) / np.sqrt(states.var(1, keepdims=True) + 1e-5)
        return states * self._arrays[f"{name}.LayerNorm.weight"] + self._arrays[f"{name}.LayerNorm.bias"]

    def _attend(self, states: Floats, name: str) -> Floats:
        from scipy.special import softmax

        query, key, value = (
            self._linear(states, f"{name}.{role}").reshape(len(states), -1, _HEAD_SIZE).swapaxes(0, 1)
            for role in ("query", "key", "value")
        )
        attention = softmax(query @ key.swapaxes(1, 2) / _HEAD_SIZE**0.5, axis=2)
        return (attention @ value).swapaxes(0, 1).reshape(states.shape)

    def _states(self, pieces: NDArray[Any]) -> Floats:
        from scipy.special import ndtr

        words, places, types = (
            self._arrays[f"embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        )
        states = self._normalise(
            words[pieces] + places[_FIRST_POSITION:][: len(pieces)] + types[0], "embeddings"
        )
        for layer in (f"layer.{number}" for number in range(self._layers)):
            attended = self._attend(states, f"{layer}.attention.self")
            states += self._linear(attended, f"{layer}.attention.output.dense")
            states = self._normalise(states, f"{layer}.attention.output")
            hidden = self._linear(states, f"{layer}.intermediate.dense")
            states += self._linear(hidden * ndtr(hidden), f"{layer}.output.dense")  # GELU
            states = self._normalise(states, f"{layer}.output")
        return states
