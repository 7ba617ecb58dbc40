"""Cached steps. A step is named by what goes into it, and runs only when something asks for its files."""

from __future__ import annotations

import contextlib
import dataclasses
import hashlib
import json
import logging
import shutil
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock

from mtfeat.errors import InputError
from mtfeat.saved import content_hash, find_manifest, last_edit, write_manifest
from mtfeat.textio import writing_to

logger = logging.getLogger(__name__)

T = TypeVar("T")

_KIND = "step"
_FORMAT = 1
CHANGED = "changed during the run. Run again: the steps that were finished are kept."

# The revision of each kind of step's code. Raise it when the same inputs would now give other files.
REVISIONS = {
    "sentences": 1,
    "prepare": 1,
    "subwords": 1,
    "pieces": 1,
    "align": 1,
    "lm": 1,
    "vectors": 1,
    "pivot": 1,
    "model": 1,
    "convert": 1,
    "cut": 1,
    "extract": 1,
    "store": 1,
    "column": 1,
    "train": 1,
    "tune": 1,
    "decode": 1,
    "lists": 1,
    "diagnosis": 1,
    "trace": 1,
}


@dataclass(frozen=True)
class Product:
    """A file or folder that is known by `key` before it exists: the user's own, or a step's."""

    key: str
    location: Path
    step: Step | None = None

    @property
    def path(self) -> Path:
        if self.step is not None:
            self.step.build()
        return self.location


def _plain(value: object) -> object:
    if isinstance(value, Product | Step):
        return value.key
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.asdict(value)
    raise TypeError(f"{value!r} cannot be part of a key")  # a path, say: only content may decide


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=_plain, sort_keys=True).encode()).hexdigest()[:16]


def step_key(kind: str, inputs: Mapping[str, Any]) -> str:
    return digest([kind, inputs] if REVISIONS[kind] == 1 else [kind, inputs, REVISIONS[kind]])


def _is_whole(folder: Path) -> bool:
    """The manifest is written last, so a step that was cut short has none."""
    manifest = find_manifest(folder)
    if manifest is None:
        return False
    try:
        return all((folder / name).lstat().st_size == size for name, size in manifest["sizes"].items())
    except (OSError, KeyError):
        return False


@dataclass(eq=False)
class Step:
    kind: str
    label: str
    key: str
    inputs: Mapping[str, Any]
    make: Callable[[Path], object]  # fills an empty folder
    folder: Path
    guard: Callable[[], AbstractContextManager[None]]  # against edits to the user's files

    @cached_property
    def done(self) -> bool:
        return _is_whole(self.folder)

    def file(self, name: str) -> Product:
        return Product(f"{self.key}/{name}", self.folder / name, self)

    def build(self) -> Path:
        if not self.done:
            # On a cluster, a worker that was given up for lost may still be at work here.
            with FileLock(self.folder.parent / ".locks" / self.folder.name):
                if not _is_whole(self.folder):
                    self._run()
            self.done = True
        return self.folder

    def build_inputs(self) -> None:
        for source, _ in find_nested(Product, self.inputs):
            if source.step is not None:
                source.step.build()

    def _run(self) -> None:
        self.build_inputs()  # first, so that the log is in order and the time is this step's own
        logger.info("%s", self.label)
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        start = time.monotonic()
        with self.guard(), writing_to(self.folder):
            self.make(self.folder)
        record = {
            "step": self.label,
            "revision": REVISIONS[self.kind],  # the first release wrote none
            "inputs": json.loads(json.dumps(self.inputs, default=_plain)),
            "seconds": round(time.monotonic() - start, 1),
        }
        write_manifest(self.folder, _KIND, _FORMAT, record)


def find_nested(kind: type[T], value: object, *keys: str) -> Iterator[tuple[T, tuple[str, ...]]]:
    """Each value of this kind within lists, mappings and dataclasses, with the keys that lead to it."""
    if isinstance(value, kind):
        yield value, keys
    elif isinstance(value, list | tuple):
        for item in value:
            yield from find_nested(kind, item, *keys)
    elif isinstance(value, Mapping) or (dataclasses.is_dataclass(value) and not isinstance(value, Step)):
        for key, item in (value if isinstance(value, Mapping) else vars(value)).items():
            yield from find_nested(kind, item, *keys, key)


class Cache:
    """The steps folder of a run."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.steps: dict[str, Step] = {}
        self.checks: list[Callable[[], None]] = []  # each raises if an input has changed
        self.is_building = False
        self._given: dict[Path, Product] = {}
        self._edits: dict[Path, object] = {}

    def watch(self, path: Path) -> None:
        """Call before a user's file is first read."""
        if path not in self._edits:
            self._edits[path] = last_edit(path)

    @contextlib.contextmanager
    def guard(self) -> Iterator[None]:
        """Keys hold the files as they were at the start, so nothing made from an edited one may count."""
        earlier, self.is_building = self.is_building, True
        try:
            self._require_unedited()
            try:
                yield
            except Exception:
                self._require_unedited()  # an edit explains the failure best
                raise
            self._require_unedited()
        finally:
            self.is_building = earlier

    def _require_unedited(self) -> None:
        for path, seen in self._edits.items():
            if last_edit(path) != seen:
                raise InputError(CHANGED, path)
        for check in self.checks:
            check()

    def given(self, path: Path) -> Product:
        """A user's file or folder, known by its content."""
        if path not in self._given:
            if path.resolve().is_relative_to(self.folder.parent.resolve()):
                raise InputError("is inside the run folder, which mtfeat rewrites. Copy it elsewhere.", path)
            self.watch(path)
            self._given[path] = Product(content_hash(path)[:16], path)
        return self._given[path]

    def step(self, kind: str, label: str, inputs: Mapping[str, Any], make: Callable[[Path], object]) -> Step:
        """`inputs` must hold everything that decides the result."""
        key = step_key(kind, inputs)
        step = Step(kind, label, key, inputs, make, self.folder / f"{kind}-{key}", self.guard)
        return self.steps.setdefault(key, step)

    def tuned_with(self, system: str) -> list[dict[str, Any]]:
        """The manifests of the finished tuning runs of the system with this key."""
        manifests = filter(None, map(find_manifest, self.folder.glob("tune-*")))
        return [each for each in manifests if each.get("inputs", {}).get("system") == system]

    def find(self, kind: str, inputs: Mapping[str, Any]) -> Path | None:
        """The folder of such a step, if one is complete. The step does not join the plan."""
        folder = self.folder / f"{kind}-{step_key(kind, inputs)}"
        return folder if _is_whole(folder) else None
