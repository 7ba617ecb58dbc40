"""The first layers of RoBERTa (Liu et al. 2019), and a linear probe on them that tells literal use.

The layers run in NumPy from the model's mapped arrays: forked workers share them, and no PyTorch is needed.
They add 310 MB to a model, and about 0.06 CPU seconds to scoring a sentence.
"""

from __future__ import annotations

import functools
import hashlib
import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mtfeat.composition.vectors import Floats
from mtfeat.errors import InputError
from mtfeat.hub import PretrainedModel
from mtfeat.textio import StrPath

NAME = "FacebookAI/roberta-base"
REVISION = "e2da8e2f811d1448a5b465c236feacd80ffbac7b"  # the commit whose weights the probe was fitted to
LAYERS = 6  # later ones tell no more about literal use
PROBE = Path(__file__).with_name("probe.json")  # from scripts/fit_best_scorer.py

_ROBERTA = PretrainedModel(
    role="encoder",
    name=NAME,
    revision=REVISION,
    files=("model.safetensors", "tokenizer.json"),
    modules=("tokenizers", "safetensors"),
)
_PREFIX = "encoder."  # of these arrays' names among a composition model's
_HEAD_SIZE = 64  # dimensions of an attention head
_START_ID = 0  # <s>
_END_ID = 2  # </s>
_FIRST_POSITION = 2  # RoBERTa's position ids start after its padding id
_LAYER_NORM_EPSILON = 1e-5
_CACHED_WORDS = 1 << 16
# One small tensor is enough to tell these weights from those of any other training.
_CHECKSUMMED_TENSOR = "roberta.embeddings.position_embeddings.weight"


def check_encoder(source: StrPath) -> None:
    """Fail now if a library is missing, or `source` is neither the encoder's name nor its folder."""
    _ROBERTA.check(source)


def read_layers(source: StrPath) -> tuple[dict[str, NDArray[Any]], str]:
    """Read the arrays that an `Encoder` needs, except its probe, and a checksum of the weights."""
    weights, tokenizer = _ROBERTA.fetch(source)
    safetensors = _ROBERTA.library("safetensors")
    wanted = ("embeddings.", *(f"encoder.layer.{number}." for number in range(LAYERS)))
    try:
        with safetensors.safe_open(weights, "numpy") as stored:
            checksum = hashlib.sha256(stored.get_tensor(_CHECKSUMMED_TENSOR).tobytes()).hexdigest()
            names = (name.removeprefix("roberta.") for name in stored.keys())  # noqa: SIM118
            arrays = {name: stored.get_tensor(f"roberta.{name}") for name in names if name.startswith(wanted)}
    except safetensors.SafetensorError as error:
        raise InputError(f"these are not {NAME}'s weights ({error}). Download them again.", weights) from None
    arrays["tokenizer"] = np.fromfile(tokenizer, np.uint8)
    return {_PREFIX + name.removeprefix("encoder."): array for name, array in arrays.items()}, checksum


def encoder_arrays(source: StrPath) -> dict[str, NDArray[Any]]:
    """Return the layers and the probe, which are all that a model keeps of the encoder."""
    arrays, checksum = read_layers(source)
    probe = json.loads(PROBE.read_bytes())
    if checksum != probe["checksum"]:
        raise InputError(
            f"the probe was fitted to {NAME}, and these weights differ. Give that model.", source
        )
    return {**arrays, f"{_PREFIX}probe": np.array(probe["weights"], np.float32)}


class Encoder:
    """The layers, their tokeniser and the probe, from the arrays that `encoder_arrays` returns."""

    def __init__(self, arrays: dict[str, NDArray[Any]]) -> None:
        self._arrays = {name.removeprefix(_PREFIX): array for name, array in arrays.items()}
        positions = len(self._arrays["embeddings.position_embeddings.weight"]) - _FIRST_POSITION
        self._max_pieces = positions - 2  # <s> and </s> take a position each
        self._layers = sum(name.endswith(".query.weight") for name in arrays)
        self._pieces = functools.lru_cache(_CACHED_WORDS)(self._split)

    @staticmethod
    def of(arrays: Mapping[str, NDArray[Any]]) -> Encoder | None:
        """Return the encoder among a model's arrays, or None if it was trained without one."""
        own = {name: array for name, array in arrays.items() if name.startswith(_PREFIX)}
        return Encoder(own) if own else None

    @functools.cached_property
    def tokenizer(self) -> Any:
        return _ROBERTA.library("tokenizers").Tokenizer.from_str(self._arrays["tokenizer"].tobytes().decode())

    def literalness(self, words: Sequence[str]) -> Floats:
        """Return the probe's estimate of how literally each word of a sentence is used."""
        return self.word_states(words) @ self._arrays["probe"]

    def word_states(self, words: Sequence[str]) -> Floats:
        """Return the mean state of each word's pieces. A sentence that is too long is encoded in parts."""
        pieces = [self._pieces(word) for word in words]
        joined = np.concatenate(pieces)
        parts = np.array_split(joined, math.ceil(len(joined) / self._max_pieces))
        encoded = []
        for part in parts:
            with_ends = self._states(np.concatenate([[_START_ID], part, [_END_ID]]))
            encoded.append(with_ends[1:-1])
        sizes = np.array([len(each) for each in pieces])
        starts = np.cumsum(sizes) - sizes
        sums = np.add.reduceat(np.vstack(encoded), starts)
        return sums / sizes[:, None].astype(np.float32)

    def _split(self, word: str) -> list[int]:
        text = " " + word.encode(errors="replace").decode()  # a piece that starts a word holds the space
        return list(self.tokenizer.encode(text, add_special_tokens=False).ids)

    def _linear(self, states: Floats, name: str) -> Floats:
        return states @ self._arrays[f"{name}.weight"].T + self._arrays[f"{name}.bias"]

    def _layer_norm(self, states: Floats, name: str) -> Floats:
        deviation = np.sqrt(states.var(axis=1, keepdims=True) + _LAYER_NORM_EPSILON)
        states = (states - states.mean(axis=1, keepdims=True)) / deviation
        return states * self._arrays[f"{name}.LayerNorm.weight"] + self._arrays[f"{name}.LayerNorm.bias"]

    def _attend(self, states: Floats, name: str) -> Floats:
        from scipy.special import softmax

        def heads(role: str) -> Floats:
            projected = self._linear(states, f"{name}.{role}")
            return projected.reshape(len(states), -1, _HEAD_SIZE).swapaxes(0, 1)

        attention = softmax(heads("query") @ heads("key").swapaxes(1, 2) / _HEAD_SIZE**0.5, axis=2)
        return (attention @ heads("value")).swapaxes(0, 1).reshape(states.shape)

    def _states(self, pieces: NDArray[Any]) -> Floats:
        from scipy.special import ndtr

        words = self._arrays["embeddings.word_embeddings.weight"][pieces]
        positions = self._arrays["embeddings.position_embeddings.weight"][_FIRST_POSITION:][: len(pieces)]
        token_type = self._arrays["embeddings.token_type_embeddings.weight"][0]
        states = self._layer_norm(words + positions + token_type, "embeddings")
        for number in range(self._layers):
            layer = f"layer.{number}"
            attended = self._attend(states, f"{layer}.attention.self")
            states += self._linear(attended, f"{layer}.attention.output.dense")
            states = self._layer_norm(states, f"{layer}.attention.output")
            hidden = self._linear(states, f"{layer}.intermediate.dense")
            states += self._linear(hidden * ndtr(hidden), f"{layer}.output.dense")  # GELU
            states = self._layer_norm(states, f"{layer}.output")
        return states
