"""Reading a system that an earlier release exported (format 1). Its folder is left as it is."""

from __future__ import annotations

from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any

from mtfeat.annotation.registry import Registry
from mtfeat.annotation.saved_feature import SavedFeature
from mtfeat.errors import InputError
from mtfeat.migrate.features import old_code_key
from mtfeat.system.manifest import CORPUS, TABLE
from mtfeat.text.token_form import TokenForm
from mtfeat.textio import iter_lines

_SAMPLED_LINES = 1000  # of the training text, enough to tell whether it is lowercased and tokenised


def upgrade_system(manifest: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Return the manifest in today's format."""
    if manifest["format"] != 1:
        return manifest
    _require_sizes(manifest["sizes"], folder)
    system = dict(manifest["system"])
    registry = Registry(folder)
    system["features"] = [_with_new_code_key(entry, folder, registry) for entry in system["features"]]
    system["even_pops"] = True  # so that it translates as it did
    system["side_data"] = []
    system["token_form"] = None
    source_text = folder / CORPUS[0]
    if system["preparation"] is None and source_text.exists():
        system["token_form"] = asdict(TokenForm.of(list(islice(iter_lines(source_text), _SAMPLED_LINES))))
    return {**manifest, "system": system}


def _require_sizes(sizes: dict[str, int], folder: Path) -> None:
    """Check the files by their recorded sizes, since format 1 has no checksums.

    It let users edit the text files, so those are refused only if they have become shorter.
    """
    for name, size in sizes.items():
        path = folder / name
        is_data = name in (*CORPUS, TABLE) or name.endswith(".npy")
        found = path.stat().st_size if path.is_file() else -1
        if found < size or (is_data and found != size):
            raise InputError(f"{name} is missing or cut off. Copy or export the system again.", folder)


def _with_new_code_key(entry: dict[str, Any], folder: Path, registry: Registry) -> dict[str, Any]:
    """Give a saved feature today's code key.

    A feature whose code has changed keeps its old key, and so is refused when it is loaded.
    """
    spec = SavedFeature(**entry).describe(folder, registry)
    return {**entry, "code": spec.code_key} if old_code_key(spec) == entry["code"] else entry
