"""Caching what is derived from a user's large file, such as a table's index, so that it opens quickly.

Entries live in $MTFEAT_CACHE. One is deleted when its file changes, or after 30 days without use.
"""

from __future__ import annotations

import contextlib
import os
import shutil
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from mtfeat.cache import STEP_FORMAT, STEP_KIND, Cache
from mtfeat.errors import InputError
from mtfeat.file_versions import stamp
from mtfeat.saved import cache_folder, read_manifest

_UNUSED_SECONDS = 30 * 24 * 3600  # an entry is deleted after so long without use


def cached_form(path: Path, kind: str, settings: Mapping[str, Any], make: Callable[[Path], object]) -> Path:
    """Return a folder that `make` has filled from this version of the file, with these settings.

    `kind` names the part of the cache. A cache that cannot be written raises an OSError or a WriteError.
    """
    cache = Cache(cache_folder() / kind)
    label = f"Reading {str(path.resolve())!r}"
    version = stamp(path)

    def is_stale(folder: Path, manifest: dict[str, Any]) -> bool:
        is_earlier_version = manifest.get("step") == label and manifest["inputs"].get("file") != list(version)
        return is_earlier_version or time.time() - folder.stat().st_mtime > _UNUSED_SECONDS

    def fill(folder: Path) -> None:
        cache.evict(is_stale)
        try:
            make(folder)
            require_unchanged(path, version)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)  # it has no manifest, and so would never be evicted
            raise

    # The key holds no path, so the entry is still found after the file's folder is renamed.
    step = cache.step("form", label, {**settings, "file": version}, fill)
    is_new = not step.done
    folder = step.build()
    if is_new:  # its files are checked while they are in memory, so that the next start need not read them
        read_manifest(folder, STEP_KIND, STEP_FORMAT)
    with contextlib.suppress(OSError):
        os.utime(folder)  # marks it as used
    return folder


def require_unchanged(path: Path, version: tuple[int, ...]) -> None:
    """Refuse a file that has changed since `stamp` returned `version` for it."""
    if stamp(path) != version:
        raise InputError("changed while it was being read. Run again.", path)
