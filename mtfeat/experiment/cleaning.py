"""Freeing a run folder of the large files that can be made again."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from mtfeat.cache import STEP_FORMAT, Cache, find_nested
from mtfeat.errors import InputError
from mtfeat.experiment import run_folder
from mtfeat.experiment.plan import STEPS
from mtfeat.saved import has_all_files, read_manifest
from mtfeat.system.rules import open_column
from mtfeat.textio import StrPath

# Steps of these kinds come out the same each time. Alignments, vectors and trained models need not, and
# the tuned weights hold only for the ones that they were tuned with.
_REMAKEABLE = {"sentences", "prepare", "pieces", "convert", "index", "lm", "store", "column", "lists"}


def clean_run_folder(folder: StrPath, *, dry_run: bool = False) -> int:
    """Delete the steps that can be made again, and return their size in bytes.

    The results stay, with all that is needed to resume, try features and export without tuning again.
    """
    if read_manifest(folder, run_folder.KIND, run_folder.FORMAT)["format"] < run_folder.FORMAT:
        raise InputError(
            "must be upgraded first. Run its experiment once, which tunes nothing again.", folder
        )
    cache = Cache(Path(folder) / STEPS)
    with run_folder.lock(cache):
        tuned_values: set[str] = set()  # the hashes of the feature values that some run was tuned on
        for _, manifest in cache.finished("tune"):
            tuned_values.update(key for key, _ in find_nested(str, manifest["inputs"].get("values")))

        def is_remakeable(step: Path, manifest: dict[str, Any]) -> bool:
            kind = step.name.partition("-")[0]
            if manifest["format"] != STEP_FORMAT or kind not in _REMAKEABLE:
                return False
            if kind != "column" or not has_all_files(step, manifest):
                return True
            # A column that was tuned on stays. On another processor a network's values can differ in their
            # last bits, and the run would then be tuned again.
            return open_column(step).key not in tuned_values

        chosen = {step: manifest for step, manifest in cache.finished() if is_remakeable(step, manifest)}
        if not dry_run:
            cache.evict(lambda step, _: step in chosen)
    return sum(sum(manifest["sizes"].values()) for manifest in chosen.values())
