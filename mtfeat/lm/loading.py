"""Loading a language model.

A KenLM binary, or a *mapped* model in mtfeat's own binary format, is used in place. An ARPA file is parsed
once into a mapped model, which is kept in the user's cache.
"""

from __future__ import annotations

import functools
import logging
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mtfeat._decoder import MAPPED_VERSION, LanguageModel, open_kenlm, open_mapped
from mtfeat.errors import InputError, WriteError
from mtfeat.lm.arpa import parse_arpa
from mtfeat.mapped_files import map_in_huge_pages
from mtfeat.textio import open_bytes, write_bytes
from mtfeat.user_cache import cached_form

logger = logging.getLogger(__name__)

# The bytes with which each kind of file starts.
ARPA_MARK = b"\\data\\"
KENLM_MARK = b"mmap lm "
MAPPED_MARK = b"mtfeat language model\n"
BINARY_MARKS = (KENLM_MARK, MAPPED_MARK)

_PARSED = "parsed.lm"


def load_language_model(path: Path, jobs: int | None = None) -> LanguageModel:
    """Load an ARPA file, a mapped model or a KenLM binary. `jobs` threads parse an ARPA file that is new."""
    start = _start(path)
    if start.startswith(KENLM_MARK):
        return _open_binary(path, open_kenlm, "Run build_binary again, or give the ARPA file")
    if start.startswith(MAPPED_MARK):
        return _open_binary(path, open_mapped, "Copy or make it again")
    return open_mapped(_cached_parse(path, jobs))


def is_arpa(path: Path) -> bool:
    """Tell whether a model is to be read as ARPA text. The text itself is not checked."""
    return not _start(path).startswith(BINARY_MARKS)


def refuse_mapped_model(path: Path, decoder: str) -> None:
    """Refuse mtfeat's own format on behalf of another decoder."""
    if path.is_file() and _start(path).startswith(MAPPED_MARK):
        raise InputError(
            f"{decoder} cannot read a mapped model. Give an ARPA file, which `mtfeat lm` writes without "
            "--mapped, or choose the built-in decoder.",
            path,
        )


def write_mapped_copy(arpa: Path, copy: Path, jobs: int | None = None) -> None:
    """Write an ARPA file's model as a mapped one."""
    with write_bytes(copy) as stream:
        stream.write(_cached_parse(arpa, jobs).data)


def _start(path: Path) -> bytes:
    with open_bytes(path) as stream:
        return stream.read(max(map(len, BINARY_MARKS)))


def _map(path: Path) -> NDArray[np.uint8]:
    with path.open("rb") as stream:
        return map_in_huge_pages(stream)


def _open_binary(
    path: Path, open_model: Callable[[NDArray[np.uint8]], LanguageModel], cure: str
) -> LanguageModel:
    if not path.is_file():
        raise InputError("a binary model cannot be read from a pipe. Give its file.", path)
    content = _map(path)
    if not content[: len(MAPPED_MARK)].tobytes().startswith(BINARY_MARKS):
        raise InputError("a binary model cannot be used while it is compressed. Decompress it.", path)
    try:
        return open_model(content)
    except ValueError as error:
        raise InputError(f"cannot load this binary model, since {error}. {cure}.", path) from None


def _cached_parse(path: Path, jobs: int | None) -> NDArray[np.uint8]:
    """Map the parsed form of an ARPA file from the user's cache, and put it there first if need be."""
    parse = functools.cache(lambda: parse_arpa(path, jobs))  # if writing fails, it is not parsed again

    def make(folder: Path) -> None:
        with write_bytes(folder / _PARSED) as stream:
            stream.write(parse().data)

    try:
        folder = cached_form(path, "language-models", {"layout": MAPPED_VERSION}, make)
    except (OSError, WriteError) as error:
        logger.warning("the parsed language model was not cached (%s). Set MTFEAT_CACHE.", error)
        return parse()
    parse.cache_clear()
    return _map(folder / _PARSED)
