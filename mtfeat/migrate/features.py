"""The keys by which earlier releases (format 1) identified a feature's code and settings.

They are computed again here, so that what was saved under them can be recognised as the same feature's.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mtfeat.annotation.feature import Feature
from mtfeat.annotation.feature_code import code_of
from mtfeat.annotation.feature_settings import names_path, parameters
from mtfeat.annotation.registry import is_built_in, revision_of
from mtfeat.annotation.spec import PLACEBO_PREFIX, FeatureSpec
from mtfeat.file_versions import content_hash

# Today a built-in feature's code is known by its name and revision. For these, format 1 used the hash of
# the source file.
_FILE_HASHES = {
    "SegScore 1": "7dc2de2e8ecc53eed4089c35687dff5d76886c1268dd47ba3ffe29fc1f7444ad",
    "SegOn 1": "7260657b1fb3611df33c2ca379fa4c544f9ecbc59873a899af7c523ce4acce41",
    "NoSeg 1": "7260657b1fb3611df33c2ca379fa4c544f9ecbc59873a899af7c523ce4acce41",
    "Placebo 1": "3c43b1020e65606c3d2cae997f537f8be043a007b43087996782591a0264ad85",
    "Unaligned 1": "3fb13714a8f9c7b4c12c2d9747f20488960f7e7b6f4cbc7b143548c8363dfcb9",
}
# The key of these features had the fingerprint of their composition model in place of its path.
_KNOWN_BY_MODEL_FINGERPRINT = {"SegScore", "SegOn", "NoSeg"}


def _old_revision(cls: type) -> str:
    revision = revision_of(cls)
    return _FILE_HASHES.get(revision, revision)


def old_code_key(spec: FeatureSpec) -> str:
    """Return the hash of the source of a feature's class and its bases, and of the modules they import."""
    if is_built_in(spec.kind):
        return _old_revision(spec.kind)
    parts: list[bytes] = []
    helper_names: set[str] = set()  # the imported modules, which are hashed already
    ancestors = spec.kind.__mro__
    for cls in ancestors[: ancestors.index(Feature)]:
        if is_built_in(cls):
            parts.append(_old_revision(cls).encode())
            continue
        code = spec.code.get(cls) or code_of(cls)  # format 1 also hashed bases from Python's own library
        if code is not None and cls.__module__.rpartition(".")[2] not in helper_names:
            parts += code.sources.values()
            for path in code.helpers:
                helper_names.add(path.parent.name if path.stem == "__init__" else path.stem)
    return hashlib.sha256(b"".join(parts)).hexdigest()


def old_training_key(spec: FeatureSpec) -> dict[str, Any]:
    """Return the fingerprint of a feature's class and settings."""
    defaults = {
        name: each.default for name, each in parameters(spec.kind).items() if each.default is not each.empty
    }
    settings = {**defaults, **spec.settings}
    if any(is_built_in(cls) and cls.__name__ in _KNOWN_BY_MODEL_FINGERPRINT for cls in spec.kind.__mro__):
        model = vars(spec.feature)["model"]
        settings["model"] = model and model.fingerprint
    return {"feature": spec.kind.__qualname__, "source": old_code_key(spec), "settings": _as_json(settings)}


def old_feature_key(spec: FeatureSpec) -> dict[str, Any]:
    """Return that fingerprint with the names of the feature's values."""
    key = {**old_training_key(spec), "columns": spec.columns, "prefix": spec.prefix}
    if spec.original is not None:
        key |= {"prefix": PLACEBO_PREFIX + spec.prefix, "shuffled": True}
    return key


def _with_bytecode(folder: Path) -> list[Path]:
    """List all that a folder holds. Format 1 hashed even __pycache__, which today is left out."""
    return sorted(folder.iterdir())


def _as_json(value: Any) -> Any:
    """Return a setting as format 1 recorded it. A path stands for the hash of its content."""
    if isinstance(value, Mapping):
        return {str(key): _as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    if isinstance(value, set | frozenset):
        return _as_json(sorted(value, key=repr))
    if isinstance(value, os.PathLike) or (isinstance(value, str) and names_path(value)):
        return content_hash(value, _with_bytecode) if Path(value).exists() else os.fspath(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    return value if isinstance(value, str | int | float | None) else repr(value)
