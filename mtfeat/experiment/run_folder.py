"""The run folder: locking it for one process, and recording which folder its experiment file is in.

That folder, the experiment's *home*, is where the file's relative paths start. `mtfeat export` is given only
the run folder, and needs the home to find the inputs again.
"""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from mtfeat.cache import Cache
from mtfeat.config.paths import paths_from
from mtfeat.errors import InputError
from mtfeat.experiment.plan import STEPS, Plan
from mtfeat.migrate.runs import possible_homes, upgrade_run_folder
from mtfeat.saved import find_manifest, read_manifest, write_manifest
from mtfeat.textio import write_bytes, writing_to

KIND = "run folder"
FORMAT = 2
SETTINGS = "settings.toml"  # the experiment file, as it was last run to its end
_HOMES = f"{STEPS}/.homes"  # the home's relative and absolute paths, with a zero byte between


@contextlib.contextmanager
def working_on(plan: Plan, *, keeps_training: bool = False) -> Iterator[None]:
    """Claim the plan's run folder, and get it ready for steps to run.

    The results of features that do not declare their `files` are deleted, so that they are computed again.
    With `keeps_training`, what such features learned from the corpus stays.
    """

    def is_stale(folder: Path, manifest: dict[str, object]) -> bool:
        if keeps_training and folder.name.startswith("train-"):
            return False
        return bool(manifest.get("volatile"))

    with paths_from(plan.context.file.folder), _claim(plan), contextlib.closing(plan):
        plan.cache.evict(is_stale)
        upgrade_run_folder(plan)
        yield


def _claim(plan: Plan) -> contextlib.AbstractContextManager[FileLock]:
    if find_manifest(plan.folder) is None:
        with writing_to(plan.folder):
            plan.folder.mkdir(parents=True, exist_ok=True)
        write_manifest(plan.folder, KIND, FORMAT, {})
    read_manifest(plan.folder, KIND, FORMAT)
    return lock(plan.cache)


def lock(cache: Cache) -> contextlib.AbstractContextManager[FileLock]:
    """Keep other commands from changing the run folder that holds this cache."""
    try:
        return cache.lock("run").acquire(timeout=0)
    except Timeout:
        message = "another mtfeat run is using this folder. Wait, or choose another."
        raise InputError(message, cache.folder.parent) from None


def note_home(plan: Plan) -> None:
    """Record the home by a relative and an absolute path, since it may not move with the run folder."""
    home = plan.context.file.folder
    relative = os.path.relpath(home.resolve(), plan.folder.resolve())
    with write_bytes(plan.folder / _HOMES) as stream:
        stream.write(os.fsencode(f"{relative}\0{home}"))


def homes(folder: Path) -> list[Path]:
    """List the folders in which the run folder's experiment file may be."""
    if not (folder / _HOMES).exists():
        return possible_homes(folder)
    noted = os.fsdecode((folder / _HOMES).read_bytes()).split("\0")
    return list(dict.fromkeys((folder / home).resolve() for home in noted))
