"""Relative paths in decoders' configs and input."""

from __future__ import annotations

import contextlib
import functools
import logging
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

from mtfeat.errors import InputError
from mtfeat.textio import StrPath

logger = logging.getLogger(__name__)

_home: ContextVar[Path | None] = ContextVar("home", default=None)


@contextlib.contextmanager
def paths_from(folder: Path) -> Iterator[None]:
    """Look in `folder` first and in the working directory last, so that where one stands changes nothing."""
    token = _home.set(folder.absolute())
    try:
        yield
    finally:
        _home.reset(token)


def locate(name: str, beside: StrPath) -> Path:
    """A path named in the file `beside`: from the working directory, as the decoders take it, or else
    from that file's folder."""
    here, neighbour, home = Path(name), Path(beside).parent / name, _home.get()
    order = [here, neighbour] if home is None else [home / name, neighbour, here]
    places = list(dict.fromkeys(order))  # an absolute path is the same from everywhere
    try:
        found = [place for place in places if place.exists()]
    except OSError as error:
        raise InputError(
            f"cannot use the path '{name[:80]}' ({error.strerror}). Correct it.", beside
        ) from None
    if home is None and len(found) == 2 and not here.samefile(neighbour):
        _warn_of_two(Path(beside).absolute())
    return (found or places)[0].absolute()


@functools.cache
def _warn_of_two(beside: Path) -> None:
    logger.warning(
        "%s names a file that is both beside it and in the working directory. Like the decoders, mtfeat "
        "takes the one in the working directory. Write the whole path to choose.",
        beside,
    )
