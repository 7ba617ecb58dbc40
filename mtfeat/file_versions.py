"""Telling whether a user's file or folder has changed: by its content, or more cheaply by its metadata."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from pathlib import Path

from mtfeat.textio import StrPath, require_file


def contents(folder: Path) -> list[Path]:
    """List a user's folder, less the bytecode that Python writes into it unasked."""
    return sorted(entry for entry in folder.iterdir() if entry.name != "__pycache__")


def content_hash(path: StrPath, entries: Callable[[Path], list[Path]] = contents) -> str:
    """Hash a file's bytes, or the names and bytes of a folder's `entries`."""
    if Path(path).is_dir():
        listing = [(entry.name, content_hash(entry, entries)) for entry in entries(Path(path))]
        return hashlib.sha256(json.dumps(listing).encode()).hexdigest()
    require_file(path)
    with Path(path).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def stamp(path: Path) -> tuple[int, ...]:
    """Return a file's identity, size and times, which change whenever it does and cost no reading."""
    require_file(path)
    status = path.stat()
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def last_edit(path: Path) -> object:
    """Return a value that changes when a file, or one in a folder, is written or removed.

    Unlike a `stamp`, it stays the same when the file is only linked or backed up.
    """
    if path.is_dir():
        return [(entry.name, last_edit(entry)) for entry in contents(path)]
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
