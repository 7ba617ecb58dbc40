"""Paths in decoders' configs and input: finding the file that one means, and writing one safely.

A relative path may start from the working directory or from the file that names it. An absolute one may have
gone stale because its folder was moved. And some characters, such as # or a space, cannot be written in a
config at all.
"""

from __future__ import annotations

import contextlib
import filecmp
import functools
import glob
import hashlib
import logging
import os
import re
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

from mtfeat.errors import InputError
from mtfeat.saved import find_manifest
from mtfeat.textio import StrPath

logger = logging.getLogger(__name__)

# Python holds the bytes of a file name that is not UTF-8 as these characters. It is a range for a pattern.
NOT_UTF8 = "\ud800-\udfff"

_home: ContextVar[Path | None] = ContextVar("home", default=None)


@contextlib.contextmanager
def paths_from(folder: Path) -> Iterator[None]:
    """Within this block, look for relative paths in `folder` first, and in the working directory last.

    An experiment or an exported system then means the same wherever the command is run.
    """
    token = _home.set(folder.absolute())
    try:
        yield
    finally:
        _home.reset(token)


def with_suffixes(path: Path) -> list[Path]:
    """Return the path if it exists, or else the files that add a suffix to it, as binary tables do."""
    return [path] if path.exists() else sorted(path.parent.glob(f"{glob.escape(path.name)}.*"))


def written_with(path: StrPath) -> list[str]:
    """List the files that mtfeat wrote into a folder together with this one; none if it is the user's own."""
    names = (find_manifest(Path(path).parent) or {}).get("files", [])
    return names if Path(path).name in names else []


def locate(name: str, beside: StrPath, *, prefix: bool = False) -> Path:
    """Find a path that is named in the file `beside`.

    It starts from the working directory, as in the decoders, or else from that file's folder.
    With `prefix`, it may be a folder, or the common start of a binary table's files.
    """
    here = Path(name)
    neighbour = Path(beside).parent / name
    home = _home.get()
    order = [here, neighbour] if home is None else [home / name, neighbour, here]
    candidates = list(dict.fromkeys(order))  # an absolute path is the same from everywhere
    try:
        found = [path for path in candidates if path.exists()]
        if prefix and not found:
            found = [path for path in candidates if with_suffixes(path)]
    except OSError as error:
        raise InputError(
            f"cannot use the path '{name[:80]}' ({error.strerror}). Correct it.", beside
        ) from None
    if len(found) > 1 and neighbour in found and written_with(beside):
        return neighbour.absolute()
    is_ambiguous = home is None and len(found) == 2 and (prefix or here.is_file())
    if is_ambiguous and not _are_alike(here, neighbour):
        message = (
            f"{name} is both beside it and in the working directory, and the two differ. "
            "Write the whole path, or run the command in another folder."
        )
        raise InputError(message, beside)
    return (found or candidates)[0].absolute()


def _are_alike(first: Path, second: Path) -> bool:
    return first.resolve() == second.resolve() or filecmp.cmp(first, second)


def follow_move(named: Path, beside: StrPath, *, own: bool) -> Path:
    """Return the file that the path `named`, in the file `beside`, means now that the folder may have moved.

    If `named` is gone, a file of that name next to `beside` is taken. If mtfeat wrote the two together
    (`own`), that neighbour is taken even where `named` exists, since another folder may now have the old
    name.
    """
    neighbour = Path(beside).absolute().parent / named.name
    if neighbour == named or not neighbour.is_file():
        return named
    if not named.is_file():
        return neighbour
    chosen = neighbour if own else named
    if named.stat().st_size != neighbour.stat().st_size or not (own or filecmp.cmp(named, neighbour)):
        _warn_once(
            f"{beside} names files in {named.parent}, but others of the same names are beside it, as in a "
            f"renamed folder. Taking those in {chosen.parent}. Correct its paths."
        )
    return chosen


def link_plainly(path: Path, folder: Path) -> str:
    """Make a symbolic link to `path` in `folder`, and return its name, which any config can hold."""
    digest = hashlib.sha256(os.fsencode(path)).hexdigest()[:12]
    name = f"link-{digest}-{re.sub(r'[^A-Za-z0-9.]', '_', path.name)[-100:]}"
    for target in with_suffixes(path) or [path]:
        with contextlib.suppress(FileExistsError):
            (folder / (name + target.name.removeprefix(path.name))).symlink_to(target)
    return name


def writable_name(path: Path, syntax: re.Pattern[str], folder: Path, destination: Path) -> Path:
    """Return a name for `path` that holds no `syntax`: itself, a relative path, or a symbolic link.

    The name is for a config that is written in `folder`, which will be moved to `destination`.
    """
    if not syntax.search(str(path)):
        return path
    relative = os.path.relpath(path.parent.resolve() / path.name, destination.resolve())
    if not syntax.search(relative):
        return Path(relative)
    folder.mkdir(parents=True, exist_ok=True)
    return writable_name(destination / link_plainly(path, folder), syntax, folder, destination)


@functools.cache
def _warn_once(message: str) -> None:
    """Log a warning only once, since a file's paths are followed many times in one command."""
    logger.warning("%s", message)
