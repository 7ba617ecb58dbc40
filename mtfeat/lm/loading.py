"""Loading a language model: ARPA through a mapped cache, a KenLM binary through the kenlm package."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import logging
import os
import shutil
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

from mtfeat import progress
from mtfeat._decoder import ArpaModel, ArpaParser, ExternalModel, LanguageModel, ParseError
from mtfeat.cache import Cache
from mtfeat.errors import InputError, WriteError
from mtfeat.saved import cache_folder, stamp
from mtfeat.text.line_warnings import FlawedLines
from mtfeat.textio import open_bytes, read_blocks, write_bytes

logger = logging.getLogger(__name__)

# How language models start.
ARPA_MARK = b"\\data\\"
KENLM_MARK = b"mmap lm "

_LAYOUT = 1  # of the parsed bytes; raise it when arpa.cpp or its hashes change
_UNUSED_SECONDS = 30 * 24 * 3600  # after which a cached model is evicted
_PARSED = "parsed.lm"


def load_language_model(path: Path) -> LanguageModel:
    return _load_binary(path) if _is_binary(path) else ArpaModel(_parsed(path))


def _is_binary(path: Path) -> bool:
    with open_bytes(path) as stream:
        return stream.read(len(KENLM_MARK)) == KENLM_MARK


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def _parsed_beside(path: Path) -> Path:
    """Return the path of the parsed form beside a model.

    A gzip file ends with its text's checksum and length, so the name holds wherever the two are copied.
    """
    with path.open("rb") as stream:
        stream.seek(max(path.stat().st_size - 8, 0))
        return path.with_name(f"{path.name[:100]}.{_digest((_LAYOUT, sys.byteorder, stream.read()))}.lm")


def copy_parsed(path: Path, target: Path) -> Path | None:
    """Copy an ARPA file, compressed, with its parsed form beside it.

    Return the copy, or None for a KenLM binary.
    """
    if _is_binary(path):
        return None
    target = target.with_name(f"{target.name.partition('.')[0]}.arpa.gz")
    with open_bytes(path) as source, write_bytes(target) as stream:
        shutil.copyfileobj(source, stream, 1 << 20)
    with write_bytes(_parsed_beside(target)) as stream:
        stream.write(_parsed(path).data)
    return target


def write_parsed_beside(path: Path) -> None:
    """Put the parsed form of a compressed ARPA file beside it, where it is found wherever the two go."""
    with write_bytes(_parsed_beside(path)) as stream:
        stream.write(_parse(path).data)


def _mapped(path: Path) -> np.ndarray | None:
    with contextlib.suppress(OSError, ValueError):  # absent or cut off: parse again
        parsed = np.memmap(path, dtype=np.uint8, mode="r")
        ArpaModel(parsed)
        return parsed
    return None


def _parsed(path: Path) -> np.ndarray:
    """Map the parsed form of an ARPA file: the one beside it, or else the one in the user's cache."""
    if path.is_file() and (parsed := _mapped(_parsed_beside(path))) is not None:
        return parsed
    cache = Cache(cache_folder() / "language-models")
    label = f"Parsing {str(path.resolve())!r}"
    parse = functools.cache(lambda: _parse(path))

    def is_stale(folder: Path, manifest: dict[str, Any]) -> bool:
        is_earlier_version = manifest.get("step") == label
        return is_earlier_version or time.time() - folder.stat().st_mtime > _UNUSED_SECONDS

    def make(folder: Path) -> None:
        cache.evict(is_stale)
        with write_bytes(folder / _PARSED) as stream:
            stream.write(parse().data)

    # The key holds no path, so the entry is still found after the file's folder is renamed.
    step = cache.step("lm", label, {"layout": _LAYOUT, "file": stamp(path)}, make)
    try:
        folder = step.build()
    except (OSError, WriteError) as error:
        logger.warning("the parsed language model was not cached (%s). Set MTFEAT_CACHE.", error)
        return parse()
    parse.cache_clear()
    with contextlib.suppress(OSError):
        os.utime(folder)  # marks it as used
    return np.memmap(folder / _PARSED, dtype=np.uint8, mode="r")


def _parse(path: Path) -> np.ndarray:
    parser = ArpaParser()
    undecodable = FlawedLines("the n-gram is not UTF-8, so no translation can hold it")
    try:
        with progress.task(f"Reading {path.name}"):
            for line, block in read_blocks(path, utf8=False):
                parser.feed(_as_utf8(block, undecodable, path, line), line)
            parsed = parser.finish()
    except ParseError as error:
        raise InputError(error.args[0], path, error.args[1] or None) from None
    undecodable.warn()
    return parsed


def _as_utf8(block: bytes, undecodable: FlawedLines, path: Path, first: int) -> bytes:
    """Spell out the bytes that are not UTF-8. To KenLM words are bytes, so this keeps such words apart."""
    spelt = block if block.isascii() else block.decode(errors="backslashreplace").encode()
    if len(spelt) != len(block):
        for line, (old, new) in enumerate(zip(block.split(b"\n"), spelt.split(b"\n"), strict=True), first):
            if old != new:
                undecodable.add(path, line)
    return spelt


def _load_binary(path: Path) -> LanguageModel:
    try:
        import kenlm
    except ImportError:
        message = "a KenLM binary needs the kenlm package (Python 3.12 or older). Give the ARPA file instead."
        raise InputError(message, path) from None
    config = kenlm.Config()
    config.show_progress = False
    config.load_method = kenlm.LoadMethod.LAZY
    try:
        model = kenlm.Model(str(path), config)
    except OSError as error:
        cause = str(error.__cause__ or error).split("\n")[-1]
        raise InputError(
            f"kenlm cannot load this model. Give the ARPA file instead. It says: {cause}", path
        ) from None

    def score(words: list[str]) -> tuple[float, int]:
        state = kenlm.State()
        following = kenlm.State()
        model.NullContextWrite(state)
        for word in words[:-1]:
            model.BaseScore(state, word, following)
            state, following = following, state
        result = model.BaseFullScore(state, words[-1], following)
        return result.log_prob, result.ngram_length

    return ExternalModel(model.order, model.__contains__, score)
