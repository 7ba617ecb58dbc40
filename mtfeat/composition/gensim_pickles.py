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
    """A stand-in for any class or function that a pickle names. It only records what it is given."""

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
    """An unpickler that imports nothing, so that nothing which a pickle names can run."""

    def find_class(self, module: str, name: str) -> type[_Inert]:
        return type("Inert", (_Inert,), {"origin": f"{module}.{name}"})


def _inline_array(saved: _Inert) -> NDArray[np.floating]:
    """Rebuild a NumPy array of floats from the arguments that the pickle recorded for it."""
    if saved.origin.endswith("._frombuffer"):
        data, dtype, shape, order = saved.arguments
    else:
        _, shape, dtype, fortran, data = saved.state
        order = "F" if fortran else "C"
    if isinstance(data, _Inert):  # protocol 2 spells bytes as Latin-1 text
        data = data.arguments[0]
    if isinstance(data, str):
        data = data.encode("latin-1")
    float_type = dtype.arguments[0]
    if float_type not in ("f2", "f4", "f8"):
        raise ValueError("its arrays are not of floats")
    byte_order = ">" if dtype.state[1] == ">" else "<"
    return np.frombuffer(data, byte_order + float_type).reshape(shape, order=order)


def _array(owner: _Inert, name: str, prefix: str, path: StrPath) -> NDArray[np.floating] | None:
    """Return an object's array, which is inside the pickle or, if it is large, in a file beside it."""
    if name not in owner.state.get("__numpys", ()):
        return None if owner.state.get(name) is None else _inline_array(owner.state[name])
    plain = Path(f"{path}{prefix}.{name}.npy")
    zipped = plain.with_suffix(".npz")
    if plain.is_file():
        return np.load(plain, allow_pickle=False)
    if zipped.is_file():
        with np.load(zipped, allow_pickle=False) as archive:
            return archive["val"]
    raise InputError(f"gensim saved its vectors in {plain.name}, which is missing. Copy that too.", path)


def read_gensim(
    data: bytes, path: StrPath
) -> tuple[list[bytes], NDArray[np.floating], NDArray[np.floating] | None]:
    """Return the words, the word vectors and, from a whole model, the context vectors."""
    try:
        saved = _InertUnpickler(io.BytesIO(data), encoding="latin-1").load()
    except Exception as error:  # a damaged pickle can raise nearly anything
        raise InputError(f"this pickle is truncated or damaged ({error}). Copy it again.", path) from None
    if not isinstance(saved, _Inert) or not saved.origin.startswith("gensim."):
        raise InputError("this is a pickle, but not of gensim's vectors. Give word2vec text instead.", path)
    try:
        is_whole_model = "wv" in saved.state
        keyed = saved.state["wv"] if is_whole_model else saved  # gensim's KeyedVectors
        prefix = ".wv" if is_whole_model else ""
        keys = keyed.state.get("index_to_key") or keyed.state["index2word"]
        # A word that was saved as a NumPy string has its text in the second argument.
        words = [str(key.arguments[1] if isinstance(key, _Inert) else key) for key in keys]
        matrix = _array(keyed, "vectors", prefix, path)
        attributes = [*keyed.state, *keyed.state.get("__numpys", ())]
        if matrix is None and "vectors_vocab" in attributes:
            matrix = _add_ngrams(keyed, words, prefix, path)
        if matrix is None or matrix.ndim != 2 or len(matrix) != len(words):
            raise ValueError("its words and vectors do not pair up")
        contexts = _array(saved, "syn1neg", "", path)  # word2vec's name for the context vectors
    except (AttributeError, EOFError, IndexError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"no vectors can be read from this gensim file ({error}). {_EXPORT}", path) from None
    return [word.encode(errors="surrogatepass") for word in words], matrix, contexts


def _add_ngrams(keyed: _Inert, words: list[str], prefix: str, path: StrPath) -> NDArray[np.floating] | None:
    """Average a FastText model's word and character n-gram vectors, which gensim saves apart."""
    require_gensim("reading a FastText model", _EXPORT)
    from gensim.models.fasttext import FastTextKeyedVectors

    whole = _array(keyed, "vectors_vocab", prefix, path)
    ngrams = _array(keyed, "vectors_ngrams", prefix, path)
    if whole is None or ngrams is None:
        return None
    vectors = FastTextKeyedVectors(whole.shape[1], keyed.state["min_n"], keyed.state["max_n"], len(ngrams))
    vectors.index_to_key = words
    vectors.vectors_vocab = whole
    vectors.vectors_ngrams = ngrams
    vectors.recalc_char_ngram_buckets()
    vectors.adjust_vectors()
    return vectors.vectors
