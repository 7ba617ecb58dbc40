"""Finding the data files that must be exported with a feature that does not declare `files`.

The feature is run on sample text while its calls to `open` are watched, and its source is searched for file
names. Only `export` relies on this, and it then checks the copy. No cached result depends on it.
"""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from mtfeat.annotation.feature_code import loaded_code, syntax_nodes
from mtfeat.annotation.feature_settings import names_path
from mtfeat.annotation.registry import Registry
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.parallel import map_processes
from mtfeat.textio import StrPath

# A function that runs the given features on sample text, so that they open their files.
Exercise: TypeAlias = Callable[[Sequence[FeatureSpec]], object]

_SYSTEM_FOLDERS = ("/proc/", "/sys/", "/dev/", "/etc/", f"{Path(os.__file__).parent}/")


def normalized(path: StrPath) -> Path:
    """Make a path absolute and remove its "..", without following symbolic links."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def undeclared_files(specs: Sequence[FeatureSpec], exercise: Exercise) -> list[Path]:
    """List the files in a feature's own folder that it opens, or whose names stand in its code."""
    undeclared = [spec for spec in specs if loaded_code(spec.kind) and spec.declared_files is None]
    codes = [code for spec in undeclared if (code := loaded_code(spec.kind))]
    paths = []
    for path in opened_files(undeclared, exercise):
        if any(path.is_relative_to(code.path.parent) for code in codes):
            paths.append(path)
    for code in codes:
        for path, source in code.sources.items():
            paths += _named_files(source, path.parent)
    return paths


def _named_files(source: bytes, folder: Path) -> list[Path]:
    """List the files that the code names, since a library in C opens its files unseen by Python."""
    texts = [node.value for node in syntax_nodes(source) if isinstance(node, ast.Constant)]
    names = [text for text in texts if isinstance(text, str) and names_path(text, folder)]
    return [folder / name for name in names if not Path(name).is_absolute() and (folder / name).is_file()]


def opened_files(specs: Sequence[FeatureSpec], exercise: Exercise) -> list[Path]:
    """List the data files that features from users' files read as they are loaded, made and exercised."""
    specs = [spec for spec in specs if loaded_code(spec.kind)]
    if not specs:
        return []
    code_files: set[str] = set()
    corpus_files: set[Path] = set()
    for spec in specs:
        for code in filter(None, spec.code.values()):
            code_files.update(map(str, code.sources))
        if spec.corpus is not None:
            corpus_files.update(map(normalized, spec.corpus.paths))

    def observe(_: object) -> list[Path]:
        opened = _watch_opened_files(code_files)
        registry = Registry()
        exercise([_reloaded(spec, registry) for spec in specs])
        return opened

    # An audit hook cannot be removed, so it lives and ends with a forked process.
    (opened,) = map_processes(observe, [None], jobs=2)
    return [path for path in sorted(set(opened) - corpus_files) if _is_data_file(path)]


def _is_data_file(path: Path) -> bool:
    is_installed = "-packages/" in str(path) or path.is_relative_to(Path(__file__).parents[1])
    return path.is_file() and not is_installed and not str(path).startswith(_SYSTEM_FOLDERS)


def _reloaded(spec: FeatureSpec, registry: Registry) -> FeatureSpec:
    """Run the feature's file again, since it may read data as it is loaded."""
    code = loaded_code(spec.kind)
    assert code is not None
    kind = registry.one_class(f"{code.path}:{spec.class_name}")
    fresh = replace(spec, kind=kind, original=None, instance=None)
    return fresh if spec.original is None else fresh.as_placebo()


def _watch_opened_files(code_files: set[str]) -> list[Path]:
    """Return a list that collects each file that is read while one of these source files is running."""
    opened: list[Path] = []

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in ("open", "sqlite3.connect") or not isinstance(arguments[0], str | os.PathLike):
            return
        if event == "open" and arguments[2] & os.O_WRONLY:  # the arguments are the path, mode and flags
            return
        # Look for the feature's code among the callers. A file that an import opens is a library's.
        frame: Any = sys._getframe(1)
        while frame is not None and not frame.f_code.co_filename.startswith("<frozen importlib"):
            if frame.f_code.co_filename in code_files:
                opened.append(normalized(arguments[0]))
                return
            frame = frame.f_back

    sys.addaudithook(audit)
    return opened
