"""The disk cache. Work is divided into steps, which run only when their result is needed.

A step is a function that fills a folder, named by a hash of its inputs: its *key*. Its files are *products*,
which other steps take as inputs. So an edit changes the keys of just the steps that depend on it, and the
rest are found on disk.
"""

from __future__ import annotations

import contextlib
import dataclasses
import hashlib
import json
import logging
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from mtfeat.errors import InputError
from mtfeat.file_versions import content_hash, last_edit
from mtfeat.memory import release_idle_memory
from mtfeat.saved import MANIFEST, find_damage, find_manifest, has_all_files, write_manifest
from mtfeat.textio import split_column, writing_to

if TYPE_CHECKING:
    from filelock import FileLock

logger = logging.getLogger(__name__)

T = TypeVar("T")

STEP_KIND = "step"
STEP_FORMAT = 2
_KEY_DIGITS = 16


@dataclass(frozen=True)
class Product(os.PathLike[str]):
    """A file or folder that is known by `key` before it exists: the user's own, or the output of a step.

    It can stand wherever a path can, and its step then runs when something opens it.
    """

    key: str
    location: Path
    step: Step | None = None

    @property
    def exists(self) -> bool:
        return self.step is None or self.step.done

    @property
    def path(self) -> Path:
        """Run the step if need be, and return the location."""
        if self.step is not None:
            self.step.build()
        return self.location

    def __fspath__(self) -> str:
        return str(self.path)


def added_field(default: T) -> T:
    """Declare a dataclass field that is left out of keys while it has its default.

    A new setting can then be added without changing the keys of existing results.
    """
    return field(default=default, metadata={"added": True})


def _json_value(value: object) -> object:
    """Convert what `json` cannot: a product or step to its key, and a dataclass to its fields."""
    if isinstance(value, Product | Step):
        return value.key
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        fields = {}
        for each in dataclasses.fields(value):
            setting = getattr(value, each.name)
            if not (each.metadata.get("added") and setting == each.default):
                fields[each.name] = setting
        return fields
    raise TypeError(f"{value!r} cannot be part of a key")  # a path, say: only content may decide


def as_recorded(inputs: object) -> Any:
    """Return a step's inputs as its manifest holds them, with keys in place of products and steps."""
    return json.loads(json.dumps(inputs, default=_json_value))


def digest(value: object) -> str:
    """Hash a JSON value, which may also hold products, steps and dataclasses."""
    text = json.dumps(value, default=_json_value, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:_KEY_DIGITS]


def find_nested(kind: type[T], value: object, *keys: str) -> Iterator[tuple[T, tuple[str, ...]]]:
    """Yield each value of this type within lists, mappings and dataclasses, with the keys that lead to it."""
    if isinstance(value, kind):
        yield value, keys
    elif isinstance(value, list | tuple):
        for item in value:
            yield from find_nested(kind, item, *keys)
    elif isinstance(value, Mapping):
        for key, item in value.items():
            yield from find_nested(kind, item, *keys, key)
    elif dataclasses.is_dataclass(value) and not isinstance(value, Step):
        yield from find_nested(kind, vars(value), *keys)


def _input_steps(inputs: Mapping[str, Any]) -> list[Step]:
    return [product.step for product, _ in find_nested(Product, inputs) if product.step is not None]


@dataclass(eq=False)
class Step:
    """A function that fills a folder, with all the inputs that decide its result."""

    kind: str  # such as "store" or "train"; it starts the folder's name
    label: str  # what the log prints when the step runs
    key: str
    inputs: Mapping[str, Any]
    make: Callable[[Path], object]
    cache: Cache
    is_volatile: bool  # it may read more than `inputs`, so its result holds for one run only
    _is_verified: bool = field(default=False, init=False)
    _loaded: Any = field(default=None, init=False)

    @property
    def folder(self) -> Path:
        return self.cache.folder / f"{self.kind}-{self.key}"

    @property
    def done(self) -> bool:
        """Whether the step has finished. Its manifest is written last, so an interrupted step has none."""
        if self._is_verified:
            return True
        manifest = self._manifest()
        return manifest is not None and has_all_files(self.folder, manifest)

    def file(self, name: str) -> Product:
        return Product(f"{self.key}/{name}", self.folder / name, self)

    def build(self) -> Path:
        """Return the step's folder. The step runs unless the folder is there and matches its checksums."""
        if not self._is_verified and not self._is_intact():
            self.build_inputs()  # first, so that the log is in order and the time is this step's own
            with self.cache.lock(self.folder.name):
                if not self._is_intact():  # another process may have made it while this one waited
                    self._run()
        self._is_verified = True
        return self.folder

    def build_inputs(self) -> None:
        for step in _input_steps(self.inputs):
            step.build()

    def load(self, read: Callable[[Path], T]) -> T:
        """Return `read(folder)`. It is called once, so all users of the step share one object."""
        if self._loaded is None:
            self._loaded = read(self.build())
        return self._loaded

    def seal(self, seconds: float) -> None:
        """Write the manifest, which marks the folder's files as this step's finished result."""
        record = {
            "step": self.label,
            "inputs": as_recorded(self.inputs),
            "volatile": self.is_volatile,
            "seconds": round(seconds, 1),
        }
        write_manifest(self.folder, STEP_KIND, STEP_FORMAT, record)

    def _manifest(self) -> dict[str, Any] | None:
        manifest = find_manifest(self.folder)
        return manifest if manifest and manifest["format"] == STEP_FORMAT else None

    def _is_intact(self) -> bool:
        manifest = self._manifest()
        return manifest is not None and find_damage(self.folder, manifest) is None

    def _run(self) -> None:
        if self.cache.is_verbose:
            again = " again, since its files are damaged" if self._manifest() else ""
            logger.info("%s%s", self.label, again)
        shutil.rmtree(self.folder, ignore_errors=True)
        start = time.monotonic()
        with self.cache.guard(), writing_to(self.folder):
            self.folder.mkdir()
            self.cache.release_memory()
            self.make(self.folder)
            self.cache.release_memory()
            seconds = time.monotonic() - start
        self.seal(seconds)


class Cache:
    """A folder of steps. Defining a step writes nothing."""

    def __init__(
        self, folder: Path, *, is_verbose: bool = False, hash_file: Callable[[Path], str] = content_hash
    ) -> None:
        self.folder = folder
        self._hash_file = hash_file
        self.is_verbose = is_verbose  # steps are logged as they start
        self.releases_memory = True  # before and after each step
        self.steps: dict[str, Step] = {}  # by key, each after the steps that it depends on
        self._given: dict[Path, Product] = {}
        self._last_edits: dict[Path, object] = {}

    def step(
        self,
        kind: str,
        label: str,
        inputs: Mapping[str, Any],
        make: Callable[[Path], object],
        *,
        volatile: bool = False,
    ) -> Step:
        """Define a step, or return the one that is already defined with the same kind and inputs.

        `inputs` must hold all that decides the result. When a change to the code gives another result,
        add or raise a "revision" among them. A step that reads a volatile step's product is volatile too.
        """
        key = digest([kind, inputs])
        if key not in self.steps:
            volatile = volatile or any(step.is_volatile for step in _input_steps(inputs))
            self.steps[key] = Step(kind, label, key, inputs, make, self, volatile)
        return self.steps[key]

    def given(self, path: Path) -> Product:
        """Identify a user's file, folder or FILE::COLUMN by its content."""
        if path not in self._given:
            file, column = split_column(path)
            self.watch(Path(file))
            key = self._hash_file(Path(file))[:_KEY_DIGITS]
            self._given[path] = Product(key if column is None else digest([key, column]), path)
        return self._given[path]

    def watch(self, path: Path) -> None:
        """Make steps fail if this file is edited from now on. Call it before the file is first read."""
        if path not in self._last_edits:
            self._last_edits[path] = last_edit(path)

    @contextlib.contextmanager
    def guard(self) -> Iterator[None]:
        """Fail if a user's file is edited before the block ends.

        Keys describe the files as they were at the start, so nothing made from an edited one may count.
        """
        self._require_unedited()
        try:
            yield
        except Exception:
            self._require_unedited()  # an edit explains the failure best
            raise
        self._require_unedited()

    def _require_unedited(self) -> None:
        for path, seen in self._last_edits.items():
            if last_edit(path) != seen:
                message = "changed during the run. Run again: the steps that were finished are kept."
                raise InputError(message, path)

    def release_memory(self) -> None:
        """Let go of the files that have been read, so that a process holds only those of its present step."""
        if self.releases_memory:
            release_idle_memory()

    def apart(self) -> Cache:
        """Return an empty cache within this one's folder, which shares no step with it."""
        return type(self)(Path(tempfile.mkdtemp(dir=self.folder)))

    def lock(self, name: str) -> FileLock:
        from filelock import FileLock  # slow to import, and a finished step needs no lock

        locks = self.folder / ".locks"
        with writing_to(self.folder):
            locks.mkdir(parents=True, exist_ok=True)
        return FileLock(locks / name)

    def finished(self, kind: str = "*") -> Iterator[tuple[Path, dict[str, Any]]]:
        """Yield the folder and the manifest of each finished step on disk, whether defined now or not."""
        for folder in sorted(self.folder.glob(f"{kind}-{'[0-9a-f]' * _KEY_DIGITS}")):
            manifest = find_manifest(folder)
            if manifest is not None and manifest["kind"] == STEP_KIND and "inputs" in manifest:
                yield folder, manifest

    def has_read(self, products: Sequence[Product]) -> bool:
        """Tell whether a finished step made these products, or had them all among its inputs."""
        if all(product.step is not None and product.step.done for product in products):
            return True
        keys = {product.key for product in products}
        for _, manifest in self.finished():
            recorded = {text for text, _ in find_nested(str, manifest["inputs"])}
            if keys <= recorded:
                return True
        return False

    def evict(self, is_stale: Callable[[Path, dict[str, Any]], bool]) -> None:
        """Delete the finished steps whose folder and manifest meet the condition, before any is built."""
        for folder, manifest in self.finished():
            if is_stale(folder, manifest):
                _delete_listed_files(folder, manifest)


def _delete_listed_files(folder: Path, manifest: Mapping[str, Any]) -> None:
    """Delete what a step made. A file that somebody else has put into its folder stays."""
    listed = {MANIFEST, *manifest.get("files", []), *manifest.get("sizes", [])}
    (folder / MANIFEST).unlink(missing_ok=True)  # first, so that a half-deleted step does not count as done
    for parent, _, names in os.walk(folder, topdown=False):
        for name in names:
            path = Path(parent, name)
            if str(path.relative_to(folder)) in listed:
                path.unlink(missing_ok=True)
        with contextlib.suppress(OSError):  # it is not empty
            Path(parent).rmdir()


class _TemporaryCache(Cache):
    def given(self, path: Path) -> Product:
        """Identify a file by its path: nothing here outlives an edit, so its content need not be hashed."""
        return Product(ascii(path), path)


@contextlib.contextmanager
def temporary_cache() -> Iterator[Cache]:
    """Yield a cache for results that are needed only once."""
    with writing_to(f"{tempfile.gettempdir()} (TMPDIR)"):
        folder = tempfile.TemporaryDirectory(prefix="mtfeat-")
    with folder:
        yield _TemporaryCache(Path(folder.name))
