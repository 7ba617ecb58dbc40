"""What decides a feature's values, for caching: its code and its settings."""

from __future__ import annotations

import ast
import hashlib
import inspect
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from mtfeat.errors import InputError
from mtfeat.saved import content_hash
from mtfeat.textio import StrPath

# A built-in feature's code is known by its revision, so that tidying it voids no user's cache. Raise the
# revision when its values change.
REVISIONS = {"SegScore": 1, "SegOn": 1, "NoSeg": 1, "Placebo": 1, "Unaligned": 1}
REVISIONS |= {"Context": 2, "Backward": 2, "CountBins": 2, "RuleShape": 1, "Compounds": 1}
REVISIONS |= {"Consensus": 1, "LengthRatio": 1, "NgramModel": 1}

# Run folders know revision 1 of these by the hashes of their files in the first release.
_RELEASED = {
    "SegScore 1": "7dc2de2e8ecc53eed4089c35687dff5d76886c1268dd47ba3ffe29fc1f7444ad",
    "SegOn 1": "7260657b1fb3611df33c2ca379fa4c544f9ecbc59873a899af7c523ce4acce41",
    "NoSeg 1": "7260657b1fb3611df33c2ca379fa4c544f9ecbc59873a899af7c523ce4acce41",
    "Placebo 1": "3c43b1020e65606c3d2cae997f537f8be043a007b43087996782591a0264ad85",
    "Unaligned 1": "3fb13714a8f9c7b4c12c2d9747f20488960f7e7b6f4cbc7b143548c8363dfcb9",
}


def _revision(cls: type) -> str | None:
    if not cls.__module__.startswith("mtfeat.features."):
        return None
    revision = f"{cls.__name__} {REVISIONS.get(cls.__name__, '')}"
    return _RELEASED.get(revision, revision)


def syntax_nodes(source: bytes) -> Iterator[ast.AST]:
    try:
        return ast.walk(ast.parse(source))
    except (SyntaxError, ValueError):  # running it gives the better message
        return iter(())


def _imported(node: ast.AST, file: Path, folder: Path) -> Iterator[Path]:
    """The files in `folder` that an import statement in `file` may run."""
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        names = [f"{node.module or ''}.{alias.name}" for alias in node.names]
        folder = file.parents[min(node.level, len(file.parents)) - 1] if node.level else folder
    else:
        return
    for name in names:
        place = folder
        for part in filter(None, name.split(".")):
            place /= part
            yield from filter(Path.is_file, (place / "__init__.py", place.with_name(f"{part}.py")))


def find_helpers(path: Path, source: bytes, folder: Path, package: str = "") -> dict[Path, bytes]:
    """The modules in `folder`, or in one package there, that a file imports, directly or not.

    They are found by reading, since an import inside a function has not run when the key is needed.
    """
    found, waiting = {path: source}, [path]
    for file in waiting:
        for helper in (each for node in syntax_nodes(found[file]) for each in _imported(node, file, folder)):
            ours = helper.is_relative_to(Path(__file__).parents[1])
            if helper not in found and helper.is_relative_to(folder / package) and not ours:
                found[helper] = helper.read_bytes()
                waiting.append(helper)
    return {file: found[file] for file in sorted(waiting[1:])}


def _source(cls: type) -> tuple[bytes, dict[Path, bytes]]:
    """The text of a class's module, and of that module's helpers."""
    module = sys.modules[cls.__module__]
    if hasattr(module, "__source__"):
        return module.__source__, module.__helpers__
    try:
        path, source = Path(inspect.getfile(module)), inspect.getsource(module).encode()
    except (OSError, TypeError):
        raise InputError(f"cannot find the source of {cls.__name__}. Define it in a file.") from None
    names = cls.__module__.split(".")
    return source, find_helpers(path, source, path.parents[len(names) - (path.stem != "__init__")], names[0])


def code_key(classes: Sequence[type]) -> str:
    """For a feature's class and its bases. A user's is known by its file and the modules that it imports."""
    if revision := _revision(classes[0]):
        return revision
    parts: list[bytes] = []
    counted: set[str] = set()
    for cls in classes:
        if revision := _revision(cls):
            parts.append(revision.encode())
        elif cls.__module__.rpartition(".")[2] not in counted:
            source, helpers = _source(cls)
            parts += [source, *helpers.values()]
            counted |= {path.parent.name if path.stem == "__init__" else path.stem for path in helpers}
    return hashlib.sha256(b"".join(parts)).hexdigest()


def looks_like_path(text: str) -> bool:
    """A mere word is no path, even if a file happens to have that name."""
    return ("/" in text or "." in text) and any(map(str.isalnum, text))


def names_path(setting: str, start: StrPath = "") -> bool:
    """Whether a setting is the name of a file or, with a slash, of a folder."""
    path = os.path.join(start, setting)  # noqa: PTH118 - pathlib raises on text that is too long for a name
    return looks_like_path(setting) and (os.path.isfile(path) or ("/" in setting and os.path.isdir(path)))  # noqa: PTH112, PTH113


def map_strings(change: Callable[[str], Any], value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: map_strings(change, item) for key, item in value.items()}
    if isinstance(value, list):
        return [map_strings(change, item) for item in value]
    return change(value) if isinstance(value, str) else value


def to_json(value: Any, *, hash_files: bool = False) -> Any:
    if isinstance(value, Mapping):
        return {str(key): to_json(item, hash_files=hash_files) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        items = value if isinstance(value, list | tuple) else sorted(value, key=repr)
        return [to_json(item, hash_files=hash_files) for item in items]
    if isinstance(value, os.PathLike) or (isinstance(value, str) and names_path(value)):
        return content_hash(value) if hash_files and Path(value).exists() else os.fspath(value)
    if hasattr(value, "tolist"):  # the repr of a large array leaves values out
        return value.tolist()
    return value if value is None or isinstance(value, str | int | float) else repr(value)
