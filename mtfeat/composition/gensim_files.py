"""gensim's saved models. They are pickles, which can run code, so they are read as inert data."""

from __future__ import annotations

import io
import pickle
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mtfeat.corpus.vectors import require_gensim
from mtfeat.errors import InputError
from mtfeat.textio import StrPath

_EXPORT = "Export the vectors with save_word2vec_format."


class _Inert:
    """Stands for any class or function that a pickle names, and only records what it is given."""

    origin = ""
    arguments: tuple[Any, ...] = ()
    state: Any = None

    def __init__(self, *arguments: Any) -> None:
        self.arguments = arguments

    def __setstate__(self, state: Any) -> None:
        self.state = state

    def __setitem__(self, key: Any, value: Any) -> None:
        pass

    def append(self, item: Any) -> None:
        pass


class _InertUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type[_Inert]:
        return type("Inert", (_Inert,), {"origin": f"{module}.{name}"})


def _inline_array(saved: _Inert) -> NDArray[np.floating]:
    if saved.origin.endswith("._frombuffer"):
        data, dtype, shape, order = saved.arguments
    else:
        _, shape, dtype, fortran, data = saved.state
        order = "F" if fortran else "C"
    if isinstance(data, _Inert):  # protocol 2 spells bytes as Latin-1 text
        data = data.arguments[0]
    data = data.encode("latin-1") if isinstance(data, str) else data
    kind = {"f2": "f2", "f4": "f4", "f8": "f8"}[dtype.arguments[0]]
    return np.frombuffer(data, (">" if dtype.state[1] == ">" else "<") + kind).reshape(shape, order=order)


def _array(owner: _Inert, name: str, prefix: str, path: StrPath) -> NDArray[np.floating] | None:
    """An attribute that is inside the pickle or, if large, in a file beside it."""
    if name not in owner.state.get("__numpys", ()):
        return None if owner.state.get(name) is None else _inline_array(owner.state[name])
    plain, zipped = (Path(f"{path}{prefix}.{name}{suffix}") for suffix in (".npy", ".npz"))
    if plain.is_file():
        return np.load(plain, allow_pickle=False)
    if zipped.is_file():
        with np.load(zipped, allow_pickle=False) as archive:
            return archive["val"]
    raise InputError(f"gensim saved its vectors in {plain.name}, which is missing. Copy that too.", path)


def read_gensim(
    data: bytes, path: StrPath
) -> tuple[list[bytes], NDArray[np.floating], NDArray[np.floating] | None]:
    """The words, word vectors and (from a whole model) context vectors. Nothing in `data` is run."""
    try:
        saved = _InertUnpickler(io.BytesIO(data), encoding="latin-1").load()
    except Exception as error:  # a damaged pickle can raise nearly anything
        raise InputError(f"this pickle is truncated or damaged ({error}). Copy it again.", path) from None
    if not isinstance(saved, _Inert) or not saved.origin.startswith("gensim."):
        raise InputError("this is a pickle, but not of gensim's vectors. Give word2vec text instead.", path)
    try:
        keyed, prefix = (saved.state["wv"], ".wv") if "wv" in saved.state else (saved, "")
        keys = keyed.state.get("index_to_key") or keyed.state["index2word"]
        words = [str(key.arguments[1] if isinstance(key, _Inert) else key) for key in keys]
        matrix = _array(keyed, "vectors", prefix, path)
        if matrix is None and "vectors_vocab" in keyed.state | dict.fromkeys(keyed.state.get("__numpys", ())):
            matrix = _add_ngrams(keyed, words, prefix, path)
        if matrix is None or matrix.ndim != 2 or len(matrix) != len(words):
            raise ValueError("its words and vectors do not pair up")
        contexts = _array(saved, "syn1neg", "", path)
    except (AttributeError, EOFError, IndexError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"no vectors can be read from this gensim file ({error}). {_EXPORT}", path) from None
    return [word.encode(errors="surrogatepass") for word in words], matrix, contexts


def _add_ngrams(keyed: _Inert, words: list[str], prefix: str, path: StrPath) -> NDArray[np.floating] | None:
    """A FastText model saves its word and character n-gram vectors apart; gensim averages them."""
    require_gensim("reading a FastText model", _EXPORT)
    from gensim.models.fasttext import FastTextKeyedVectors

    whole, ngrams = (_array(keyed, name, prefix, path) for name in ("vectors_vocab", "vectors_ngrams"))
    if whole is None or ngrams is None:
        return None
    vectors = FastTextKeyedVectors(whole.shape[1], keyed.state["min_n"], keyed.state["max_n"], len(ngrams))
    vectors.index_to_key, vectors.vectors_vocab, vectors.vectors_ngrams = words, whole, ngrams
    vectors.recalc_char_ngram_buckets()
    vectors.adjust_vectors()
    return vectors.vectors
