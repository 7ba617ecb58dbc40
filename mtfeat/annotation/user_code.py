"""A user's feature file: running it, and the modules and data files that it brings in."""

from __future__ import annotations

import ast
import contextlib
import hashlib
import importlib.util
import os
import sys
import traceback
import types
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mtfeat.annotation.keys import find_helpers, looks_like_path, syntax_nodes
from mtfeat.errors import InputError
from mtfeat.saved import last_edit
from mtfeat.textio import StrPath, read_lines

FAILURES = (Exception, SystemExit)  # a feature that calls sys.exit must not end the command in silence

_NOT_DATA = (
    "/proc/",
    "/sys/",
    "/dev/",
    "/etc/",
    f"{Path(os.__file__).parent}/",
    f"{Path(__file__).parents[1]}/",
)


@dataclass
class UserCode:
    path: Path
    source: bytes
    helpers: dict[Path, bytes]  # the modules beside it that it imports, directly or not
    data: dict[Path, object] = field(default_factory=dict)  # the files that it names or has read
    written: set[Path] = field(default_factory=set)  # its logs and caches, which are no inputs
    listeners: dict[object, Callable[[], None]] = field(default_factory=dict)  # told when `data` changes
    modules: dict[str, types.ModuleType] = field(default_factory=dict)  # its helpers, while another file runs

    def note(self, path: Path, writing: bool = False) -> None:
        if path in self.written or (path in self.data and not writing):
            return
        if writing:
            self.written.add(path)
            self.data.pop(path, None)
        elif os.path.isfile(path) and path != self.path and path not in self.helpers:  # noqa: PTH113
            self.data[path] = last_edit(path)
        for listener in self.listeners.values():
            listener()


_loaded: dict[str, UserCode] = {}  # by the name of the module
_added_folders: set[str] = set()  # to sys.path
_running: UserCode | None = None  # the file whose helpers Python finds


def describe_exception(error: BaseException) -> str:
    """The exception, with the last place in the feature's own file that it came through."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    place = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}"


def code_of(cls: type) -> list[UserCode]:
    """The feature files of a class and its bases."""
    names = dict.fromkeys(base.__module__ for base in cls.__mro__)
    return [_loaded[name] for name in names if name in _loaded]


def files_read_from(folder: Path) -> list[Path]:
    """The data files of the feature files in this folder."""
    return sorted(
        {path for code in _loaded.values() if code.path.is_relative_to(folder) for path in code.data}
    )


def _note_named_files(code: UserCode) -> None:
    """A library in C opens its files unseen, so a file's name in the code counts as reading it."""
    for file, source in {code.path: code.source, **code.helpers}.items():
        for node in syntax_nodes(source):
            text = node.value if isinstance(node, ast.Constant) else None
            if isinstance(text, str) and looks_like_path(text):
                for folder in (file.parent, Path.cwd()):
                    code.note(Path(os.path.normpath(folder / text)))


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    """An audit hook, which sees each file that is opened on behalf of a user's code."""
    if event not in ("open", "sqlite3.connect") or not isinstance(arguments[0], str | bytes | os.PathLike):
        return
    frame: types.FrameType | None = sys._getframe(1)
    # Above an import or this module, the file is Python's or ours.
    while frame and not frame.f_code.co_filename.startswith(("<frozen importlib", __file__)):
        file = Path(frame.f_code.co_filename)
        owners = [code for code in _loaded.values() if file == code.path or file in code.helpers]
        if owners:
            name = os.path.abspath(os.fsdecode(arguments[0]))  # noqa: PTH100 - without ".."
            if not name.startswith(_NOT_DATA) and "-packages/" not in name:
                writing = event == "open" and bool(arguments[2] & (os.O_WRONLY | os.O_RDWR))
                for code in owners:
                    code.note(Path(name), writing)
            return
        frame = frame.f_back


def _take_out_helpers() -> dict[str, types.ModuleType]:
    """Python keeps a module by its name, though the file has changed or belongs to another folder."""
    known = {str(file) for each in _loaded.values() for file in each.helpers}
    stale = {name for name, module in [*sys.modules.items()] if _file_of(module) in known}
    # A folder without __init__.py is a module too, and holds its files as attributes.
    folders = {name.rsplit(".", depth)[0] for name in stale for depth in range(1, name.count(".") + 1)}
    stale |= {name for name in folders if not _file_of(sys.modules.get(name))}
    return {name: sys.modules.pop(name) for name in stale & sys.modules.keys()}


def _switch_to(code: UserCode) -> None:
    global _running
    others = _take_out_helpers()
    if _running:
        _running.modules = others
    sys.modules.update(code.modules)
    _running = code
    later = _added_folders - {str(code.path.parent)}
    sys.path.sort(key=later.__contains__)


def use_helpers_of(cls: type) -> None:
    """An import inside a method must find its own file's helper, and not another's of the same name."""
    for code in code_of(cls)[:1]:
        if code.helpers and code is not _running:
            _switch_to(code)


def _file_of(module: object) -> str | None:
    return getattr(module, "__dict__", {}).get("__file__")


@contextlib.contextmanager
def _importing_from(folder: str) -> Iterator[None]:
    """It comes after the libraries, so that none is hidden. Other features' folders wait until the end."""
    places = [place for place in sys.path if place not in _added_folders]
    if folder not in places:
        _added_folders.add(folder)
    sys.path[:] = dict.fromkeys([*places, folder])
    try:
        yield
    finally:
        sys.path += sorted(_added_folders - set(sys.path))


def run_file(given: StrPath) -> types.ModuleType:
    """The file as a module. It runs again only if it, a helper or a data file has changed."""
    # Compiled from the text that goes into the key, so that no stale bytecode can run in its place.
    path, source = Path(os.path.abspath(given)), "\n".join([*read_lines(given), ""]).encode()  # noqa: PTH100
    code = UserCode(path, source, find_helpers(path, source, path.parent))
    name = f"mtfeat_feature_{hashlib.sha256(source + bytes(path)).hexdigest()[:16]}"
    old = _loaded[name] if name in sys.modules else None
    if (
        old
        and old.helpers == code.helpers
        and all(last_edit(file) == seen for file, seen in old.data.items())
    ):
        return sys.modules[name]
    if not _loaded:
        sys.addaudithook(_hear)
    _loaded[name] = code
    _switch_to(code)
    importlib.invalidate_caches()
    for helper in code.helpers:  # bytecode goes by the size and the second of an edit, which can both agree
        with contextlib.suppress(OSError):
            Path(importlib.util.cache_from_source(str(helper))).unlink()
    _note_named_files(code)
    module = sys.modules[name] = types.ModuleType(name)
    vars(module).update(__file__=str(path), __source__=source, __helpers__=code.helpers)
    try:
        with _importing_from(str(path.parent)):
            exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    except FAILURES as error:
        del sys.modules[name]
        raise InputError(f"cannot be loaded: {describe_exception(error)}. Correct it.", given) from error
    return module
