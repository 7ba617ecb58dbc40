"""The cached steps that an earlier release (format 1) left in a run folder.

Today's keys differ from theirs. To *adopt* an old step is to rename its folder to today's key and write a new
manifest, so that the step counts as done and is not run again.
"""

from __future__ import annotations

import json
import shutil
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Any

from mtfeat.cache import Cache, Step, digest
from mtfeat.migrate.step_keys import OldKeys
from mtfeat.saved import MANIFEST, find_manifest, has_all_files
from mtfeat.system.rules import Rules
from mtfeat.textio import write_text

_KEYS_NOTE = ".old-keys.json"  # later old steps still name the adopted ones by their old keys
_RENAMING_NOTE = ".renaming"  # the old and the new name of a step that has no new manifest yet


class OldSteps:
    """A cache's old steps. Adopting one is safe against a kill at any point."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._note = cache.folder / _KEYS_NOTE
        self.keys = OldKeys(json.loads(self._note.read_bytes()) if self._note.exists() else {})
        self._renaming = cache.folder / _RENAMING_NOTE
        self._undo_interrupted_renaming()
        self._manifests = {
            folder.name: manifest
            for folder, manifest in cache.finished()
            if manifest["format"] == 1 and has_all_files(folder, manifest)
        }

    def _undo_interrupted_renaming(self) -> None:
        """Give back its old name to a step whose checksums were still being computed."""
        if not self._renaming.exists():
            return
        old, new = (self._cache.folder / name for name in self._renaming.read_text().split())
        manifest = find_manifest(new)
        if manifest is not None and manifest["format"] == 1 and not old.exists():
            new.rename(old)
        self._renaming.unlink()

    def of_kind(self, kind: str) -> dict[str, dict[str, Any]]:
        """Return the recorded inputs of the old steps of one kind, by their keys."""
        return {
            name.removeprefix(f"{kind}-"): manifest["inputs"]
            for name, manifest in self._manifests.items()
            if name.startswith(f"{kind}-")
        }

    def is_of_first_release(self, kind: str, key: str) -> bool:
        """Tell the two releases of format 1 apart: only the later one recorded a revision."""
        return "revision" not in self._manifests[f"{kind}-{key}"]

    def adopt(
        self, step: Step, old_keys: Iterable[str], convert: Callable[[Path], None] | None = None
    ) -> None:
        """Make an old step with one of these keys the result of `step`. `convert` updates its files."""
        if step.done:
            return
        for old_key in old_keys:
            manifest = self._manifests.pop(f"{step.kind}-{old_key}", None)
            if manifest is None:
                continue
            self.keys.known[step.key] = old_key
            write_text(self._note, json.dumps(self.keys.known))
            folder = self._cache.folder / f"{step.kind}-{old_key}"
            if convert is not None:
                self._adopt_converted(step, folder, convert)
            elif folder != step.folder:
                shutil.rmtree(step.folder, ignore_errors=True)
                write_text(self._renaming, f"{folder.name} {step.folder.name}")
                folder.rename(step.folder)
            step.seal(manifest["seconds"])
            self._renaming.unlink(missing_ok=True)
            if folder != step.folder:
                shutil.rmtree(folder, ignore_errors=True)
            return

    def _adopt_converted(self, step: Step, folder: Path, convert: Callable[[Path], None]) -> None:
        """Convert a copy, so that an interruption loses nothing."""
        shutil.rmtree(step.folder, ignore_errors=True)

        def old_manifest(directory: str, _: list[str]) -> list[str]:
            return [MANIFEST] if directory == str(folder) else []

        shutil.copytree(folder, step.folder, ignore=old_manifest)
        convert(step.folder)

    def shard_key(self, rules: Rules) -> str:
        """Return the key of a shard's extracted or given grammars."""
        inputs = self.keys.translate(rules.source_step.inputs)
        return inputs["sentences"] if "sentences" in inputs else digest(["extract", inputs])

    def delete_all_but(self, kinds: Collection[str]) -> None:
        """Delete the old steps of other kinds. They are large, and can be made again."""

        def is_unwanted(folder: Path, manifest: dict[str, Any]) -> bool:
            kind, _, _ = folder.name.partition("-")
            return manifest["format"] == 1 and kind not in kinds

        self._cache.evict(is_unwanted)
