"""What decides a feature's values, for caching: its code and its settings."""

from __future__ import annotations

import hashlib
import inspect
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from mtfeat.errors import InputError
from mtfeat.saved import content_hash
from mtfeat.textio import StrPath

# A built-in feature's code is known by its revision, so that tidying it voids no user's cache. Raise the
# revision when its values change.
REVISIONS = {"SegScore": 1, "SegOn": 1, "NoSeg": 1, "Placebo": 1, "Unaligned": 1}
REVISIONS |= {"Context": 1, "Backward": 1, "CountBins": 1, "RuleShape": 1}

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


def _source(cls: type) -> bytes:
    module = sys.modules[cls.__module__]
    try:
        return getattr(module, "__source__", None) or inspect.getsource(module).encode()
    except (OSError, TypeError):
        raise InputError(f"cannot find the source of {cls.__name__}. Define it in a file.") from None


def code_key(classes: Sequence[type]) -> str:
    """For a feature's class and its bases. A user's is known by its file, with the helpers in it."""
    parts = ((_revision(cls) or "").encode() or _source(cls) for cls in classes)
    return _revision(classes[0]) or hashlib.sha256(b"".join(parts)).hexdigest()


def names_path(setting: str, start: StrPath = "") -> bool:
    """Whether a setting is the name of a file or, with a slash to tell it from a mere word, of a folder."""
    path = os.path.join(start, setting)  # noqa: PTH118 - pathlib raises on text that is too long for a name
    return os.path.isfile(path) or ("/" in setting and any(map(str.isalnum, setting)) and os.path.isdir(path))  # noqa: PTH112, PTH113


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
