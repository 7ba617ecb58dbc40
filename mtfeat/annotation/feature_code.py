"""Loading a user's feature file with the helper modules beside it, and finding the source of a feature class.

The source text is kept, since its hash is part of the cache key, and `export` copies the files.
"""

from __future__ import annotations

import ast
import builtins
import contextlib
import hashlib
import inspect
import os
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.machinery import PathFinder
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType
from typing import Any

from mtfeat.annotation.feature_errors import FAILURES, describe_exception
from mtfeat.errors import InputError
from mtfeat.textio import StrPath, read_lines


@dataclass(frozen=True)
class FeatureCode:
    """A feature's source file, and the helper modules in its folder that it imports, directly or not."""

    path: Path
    source: bytes
    helpers: Mapping[Path, bytes]

    @property
    def sources(self) -> dict[Path, bytes]:
        return {self.path: self.source, **self.helpers}

    def was_edited_since(self, nanoseconds: int) -> bool:
        now = time.time_ns()  # a later date comes from another machine's clock
        return any(nanoseconds < path.stat().st_mtime_ns <= now for path in self.sources)


def syntax_nodes(source: bytes) -> Iterator[ast.AST]:
    """Iterate over the syntax tree of Python source, or over nothing if it does not parse."""
    try:
        return ast.walk(ast.parse(source))
    except (SyntaxError, ValueError):  # running it gives the better message
        return iter(())


def _imported_files(node: ast.AST, file: Path, root: Path) -> Iterator[Path]:
    """Yield the files under `root` that an import statement in `file` may run."""
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        names = [f"{node.module or ''}.{alias.name}" for alias in node.names]
        if node.level:  # a relative import, with this many dots
            root = file.parents[min(node.level, len(file.parents)) - 1]
    else:
        return
    for name in names:
        path = root
        for part in filter(None, name.split(".")):
            path /= part
            yield from filter(Path.is_file, (path / "__init__.py", path.with_name(f"{part}.py")))


def _find_helpers(path: Path, source: bytes, root: Path, package: str | None) -> dict[Path, bytes]:
    """Follow a file's import statements, those inside functions too, through the modules under `root`.

    For an installed feature, only modules of its own `package` count. For a lone file, any module counts
    that does not have the name of a library.
    """
    found = {path: source}
    queue = [path]
    for file in queue:
        for node in syntax_nodes(found[file]):
            for helper in _imported_files(node, file, root):
                if helper in found or not helper.is_relative_to(root):
                    continue
                top = helper.relative_to(root).parts[0].removesuffix(".py")
                if top == package or (package is None and not _is_library(top)):
                    found[helper] = helper.read_bytes()
                    queue.append(helper)
    return {file: found[file] for file in sorted(queue[1:])}


def _is_library(name: str) -> bool:
    """Tell whether a name is a library's, which a file beside a feature must not hide."""
    site_packages = [folder for folder in sys.path if folder.endswith("-packages")]
    return (
        name in {"mtfeat", *sys.stdlib_module_names} or PathFinder.find_spec(name, site_packages) is not None
    )


class _Importer:
    """Runs a feature's file, and resolves its imports among the helper modules beside it.

    Python would share modules by name, so two features could not each have a `util.py`, and an edited helper
    would stay as it was first imported.
    """

    def __init__(self, code: FeatureCode) -> None:
        self._prefix = f"mtfeat_feature_{hashlib.sha256(os.fsencode(code.path)).hexdigest()[:16]}"
        self._code = code
        self._modules: dict[str, ModuleType] = {}
        self._files: dict[str, Path | None] = {}  # by dotted name, with None for a folder without __init__.py
        for path in code.helpers:
            parts = path.relative_to(code.path.parent).with_suffix("").parts
            for depth in range(1, len(parts)):
                self._files.setdefault(".".join(parts[:depth]), None)
            self._files[".".join(parts).removesuffix(".__init__")] = path

    def run_feature_file(self) -> ModuleType:
        module = self._new_module(self._prefix, self._code.path)
        vars(module)["__feature_code__"] = self._code
        self._execute(module, self._code.path)
        for value in vars(module).values():
            if inspect.isclass(value) and value.__module__ == module.__name__:
                # Running the file again replaces the module in sys.modules.
                value.__feature_module__ = module  # type: ignore[attr-defined]
        return module

    def _new_module(self, name: str, path: Path | None) -> ModuleType:
        module = ModuleType(name)
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": self._import}
        module.__file__ = str(path) if path else None
        sys.modules[name] = module  # dataclasses and pickle look a class's module up by name
        return module

    def _execute(self, module: ModuleType, path: Path) -> None:
        # The text that goes into the cache key is compiled, so no stale bytecode can run in its place.
        exec(compile(self._code.sources[path], str(path), "exec", dont_inherit=True), vars(module))

    def _helper(self, name: str) -> ModuleType:
        """Return the helper module with this dotted name. On first use it is run, after its package."""
        parent_name, _, last = name.rpartition(".")
        parent = self._helper(parent_name) if parent_name else None
        if name in self._modules:
            return self._modules[name]
        if name not in self._files:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        path = self._files[name]
        module = self._new_module(f"{self._prefix}.{name}", path)
        module.__package__ = name if path is None or path.stem == "__init__" else parent_name
        self._modules[name] = module
        if path is not None:
            self._execute(module, path)
        if parent is not None:
            setattr(parent, last, module)
        return module

    def _import(
        self, name: str, scope: Any = None, local: Any = None, members: Sequence[str] = (), level: int = 0
    ) -> ModuleType:
        """Stand in for `__import__`, whose arguments these are. Anything but a helper is left to Python."""
        if level:
            name = resolve_name("." * level + name, scope["__package__"])
        top = name.partition(".")[0]
        if top not in self._files:
            return builtins.__import__(name, scope, local, members)
        module = self._helper(name)
        if not members:
            return self._helper(top)
        for member in members:
            if not hasattr(module, member) and f"{name}.{member}" in self._files:
                setattr(module, member, self._helper(f"{name}.{member}"))
        return module


def run_file(given: StrPath) -> ModuleType:
    """Run a feature file afresh, with its helper modules, and return it as a module."""
    path = Path(os.path.abspath(given))  # noqa: PTH100 - it removes "..", and leaves symbolic links
    source = "\n".join([*read_lines(given), ""]).encode()
    code = FeatureCode(path, source, _find_helpers(path, source, path.parent, None))
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # for compiled modules, importlib and pickle
    try:
        with contextlib.redirect_stdout(sys.stderr):
            return _Importer(code).run_feature_file()
    except FAILURES as error:
        raise InputError(f"cannot be loaded: {describe_exception(error)}. Correct it.", given) from error


def _module_of(cls: type) -> ModuleType | None:
    return vars(cls).get("__feature_module__") or sys.modules.get(cls.__module__)


def bound_name(cls: type) -> str | None:
    """Return the name under which a class's module holds it, if it does.

    Classes that one function made have the same `__name__`, and only this tells them apart.
    """
    members = getattr(_module_of(cls), "__dict__", {})
    names = [name for name, value in members.items() if value is cls]
    if cls.__name__ in names:
        return cls.__name__
    return names[0] if names else None


def loaded_code(cls: type) -> FeatureCode | None:
    """Return the code of a class that `run_file` loaded, and None for any other class."""
    return getattr(_module_of(cls), "__feature_code__", None)


def code_of(cls: type) -> FeatureCode | None:
    """Return the code of a class from a feature file or a package. One typed into a notebook has none."""
    if code := loaded_code(cls):
        return code
    try:
        module = sys.modules[cls.__module__]
        path = Path(inspect.getfile(module))
        source = path.read_bytes()
    except (KeyError, OSError, TypeError):
        return None
    if cls.__module__ == "__main__":
        return FeatureCode(path, source, _find_helpers(path, source, path.parent, None))
    names = cls.__module__.split(".")
    depth = len(names) if path.stem == "__init__" else len(names) - 1
    return FeatureCode(path, source, _find_helpers(path, source, path.parents[depth], names[0]))
