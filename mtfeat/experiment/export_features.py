"""Copying a feature into an exported system: its code, the files that it reads, and what it has learned."""

from __future__ import annotations

import datetime
import os
import shutil
from pathlib import Path

from mtfeat.annotation.keys import map_strings
from mtfeat.errors import InputError
from mtfeat.experiment.columns import NamedFeature
from mtfeat.experiment.steps import find_nested
from mtfeat.system.folder import SavedFeature, code_of_values


def copy_into(source: Path, target: Path) -> None:
    """Contents alone: no links, and no permissions that would keep a colleague out."""
    if source.is_dir():
        target.mkdir(parents=True, exist_ok=True)
        for entry in source.iterdir():
            copy_into(entry, target / entry.name)
    elif not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)


class FeatureCopier:
    def __init__(self, folder: Path, features: list[NamedFeature]) -> None:
        self._folder = folder
        # The user's files keep their places relative to one another, which their code may rely on.
        own = [_normal(path).parent for named in features for path in named.files.paths]
        self._root = Path(os.path.commonpath(own)) if own else Path()
        self._made: dict[Path, str] = {}

    def copy(self, named: NamedFeature) -> SavedFeature:
        real, files = named.original or named, named.files
        for _, keys in (
            found for kind in (datetime.date, datetime.time) for found in find_nested(kind, files.located)
        ):
            raise InputError(f"the setting {keys[0]} of {real.name} is a date or a time. Put it in quotes.")
        places = {str(path): self._copy_own(path) for path in files.paths}
        settings = map_strings(lambda text: places.get(text, text), files.located)
        paths = [places[str(path)] for path in files.named]
        if named.model:
            settings["model"] = self._copy_made(named.model.path, "model")
            paths.append(settings["model"])
        for key, found in real.feature.found_settings().items():
            settings[key] = found and self._copy_made(found, key)
            paths += [settings[key]] if found else []
        name = named.called
        if files.data:
            name = f"{places[str(files.data[0].code.path)]}:{named.kind.__name__}"
            paths.append(name)
        learned = self._copy_made(named.learned.path, "learned") if named.learned else None
        code = code_of_values(named.feature)
        return SavedFeature(
            name, code, settings, paths, *real.renaming(real.feature), named is not real, learned
        )

    def _copy_own(self, path: Path) -> str:
        if self._folder.is_relative_to(path.resolve()):
            raise InputError(
                "a feature reads this folder, so the system cannot go into it. Choose another.", path
            )
        place = Path("features", _normal(path).relative_to(self._root))
        copy_into(path, self._folder / place)
        return str(place)

    def _copy_made(self, path: Path, kind: str) -> str:
        if path not in self._made:
            self._made[path] = f"{kind}-{len(self._made) + 1}"
            copy_into(path, self._folder / self._made[path])
        return self._made[path]


def _normal(path: Path) -> Path:
    return Path(os.path.normpath(path))
