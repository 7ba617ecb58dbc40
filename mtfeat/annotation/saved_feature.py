"""Copying features into a saved folder, such as an exported system, and making them again from there."""

from __future__ import annotations

import datetime
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from mtfeat.annotation.feature_code import loaded_code
from mtfeat.annotation.feature_settings import map_leaves
from mtfeat.annotation.registry import Registry
from mtfeat.annotation.spec import FeatureSpec, is_path
from mtfeat.annotation.undeclared_files import Exercise, normalized, undeclared_files
from mtfeat.cache import Cache, Product, digest
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.errors import InputError
from mtfeat.file_versions import contents
from mtfeat.textio.huge_pages import copy_in_huge_pages

FEATURES_FOLDER = "features"  # the user's own code and data


@dataclass(frozen=True)
class SavedFeature:
    """A FeatureSpec as JSON. Its paths start from the saved folder."""

    name: str  # as the registry takes it
    code: str  # the hash or revision of its code: `FeatureSpec.code_key`
    settings: dict[str, Any] = field(default_factory=dict)
    paths: list[str] = field(default_factory=list)  # the strings among the settings that name files
    rename: str | dict[str, str] | None = None
    prefix: str = ""
    placebo: bool = False
    learned: str | None = None  # the folder of what `train` returned

    def describe(self, folder: Path, registry: Registry) -> FeatureSpec:
        """Rebuild the FeatureSpec, without its corpus or placebo. Its code is not checked for changes."""
        settings = map_leaves(lambda text: str(folder / text) if text in self.paths else text, self.settings)
        kind = registry.one_class(self.name)
        return FeatureSpec.define(kind, settings, rename=self.rename, prefix=self.prefix, reference=self.name)


def load_features(
    saved: Sequence[SavedFeature], folder: Path, corpus: TrainingCorpus | None
) -> list[FeatureSpec]:
    """Make a saved folder's features again. This runs their code."""
    registry = Registry(folder)
    specs = []
    for entry in saved:
        spec = entry.describe(folder, registry)
        if spec.code_key != entry.code:
            message = f"the code of {entry.name} has changed, so the weights no longer fit it. Tune again."
            raise InputError(message, folder)
        spec = replace(spec, corpus=corpus, learned=folder / entry.learned if entry.learned else None)
        specs.append(spec.as_placebo() if entry.placebo else spec)
    return specs


def fingerprint(spec: FeatureSpec) -> str:
    """Hash a feature's code, its settings and its files, for a saved folder that holds no copy of them."""
    return digest(spec.identity(Cache(Path())))


def save_features(specs: Sequence[FeatureSpec], folder: Path, exercise: Exercise) -> list[SavedFeature]:
    """Copy the features' code, data files, models and what they learned into a folder.

    `exercise` runs the features on sample text, to see which undeclared files they open.
    """
    user_files: list[Path] = []
    for spec in specs:
        user_files += _user_files(spec)
    user_files += undeclared_files(specs, exercise)
    copier = _Copier(folder, [normalized(path) for path in user_files])
    return [copier.save(spec) for spec in specs]


def _user_files(spec: FeatureSpec) -> Iterator[Path]:
    """Yield the feature's code, the files that it declares, and those that its settings name."""
    if code := loaded_code(spec.kind):
        yield from code.sources
        yield from spec.declared_files or ()
    values: list[Any] = []
    map_leaves(values.append, spec.settings)
    for value in values:
        if is_path(value) and not isinstance(value, Product) and Path(value).exists():
            yield Path(value)


def copy_contents(source: Path, target: Path) -> None:
    """Copy a file or folder without symbolic links, and without permissions that keep a colleague out."""
    if source.is_dir():
        target.mkdir(parents=True, exist_ok=True)
        for entry in contents(source):
            copy_contents(entry, target / entry.name)
    elif not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        copy_in_huge_pages(source, target)


class _Copier:
    """Copies files into a saved folder, each once, and remembers the name that each got there."""

    def __init__(self, folder: Path, user_files: Sequence[Path]) -> None:
        self._folder = folder
        self._names: dict[Path, str] = {}
        # The user's files keep their layout relative to one another, which their code may rely on.
        root = os.path.commonpath([path.parent for path in user_files]) if user_files else ""
        for path in user_files:
            if folder.is_relative_to(path.resolve()):
                raise InputError("a feature reads this folder, so the output cannot go into it.", path)
            self._copy(path, str(Path(FEATURES_FOLDER, path.relative_to(root))))

    def _copy(self, path: Path, name: str) -> str:
        if path not in self._names:
            self._names[path] = name
            copy_contents(path, self._folder / name)
        return self._names[path]

    def _copy_numbered(self, path: Path, kind: str) -> str:
        """Copy a file or folder under the next free name, such as model-1 or learned-2."""
        count = len(list(self._folder.glob(f"{kind}-*")))
        return self._copy(path, f"{kind}-{count + 1}")

    def save(self, spec: FeatureSpec) -> SavedFeature:
        paths: list[str] = []

        def relocate(value: Any) -> Any:
            """Replace a setting that names a file with the name of the copy, and add that to `paths`."""
            if isinstance(value, datetime.date | datetime.time):
                raise InputError(f"a setting of {spec.name} is a date or a time. Put it in quotes.")
            if isinstance(value, Product):
                paths.append(self._copy_numbered(value.path, "model"))
            elif is_path(value) and normalized(value) in self._names:
                paths.append(self._names[normalized(value)])
            else:
                return value
            return paths[-1]

        name = spec.reference or spec.class_name
        if code := loaded_code(spec.kind):
            name = f"{self._names[code.path]}:{spec.class_name}"
        return SavedFeature(
            name=name,
            code=spec.code_key,
            settings=map_leaves(relocate, spec.settings),
            paths=paths,
            rename=spec.rename if isinstance(spec.rename, str | None) else dict(spec.rename),
            prefix=spec.prefix,
            placebo=spec.original is not None,
            learned=None if spec.learned is None else self._copy_numbered(Path(spec.learned), "learned"),
        )
