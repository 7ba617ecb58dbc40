"""The files that a user's feature reads by itself. Which they are shows only once it runs, after its key
was needed. So the run folder notes each one as it first was, and the key holds those that differ since."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from pathlib import Path

from mtfeat.annotation.user_code import UserCode
from mtfeat.errors import InputError
from mtfeat.experiment.steps import CHANGED, Cache, digest
from mtfeat.saved import content_hash, last_edit
from mtfeat.textio import write_text


class DataFiles:
    """Those of one feature file. Their names start from `home`, so that the experiment can move."""

    def __init__(self, code: UserCode, cache: Cache, home: Path, namesakes: Iterable[Path]) -> None:
        self.code, self._cache, self._home = code, cache, home
        self._notes = (
            cache.folder / ".data" / digest([code.source.hex(), *map(bytes.hex, code.helpers.values())])
        )
        self._namesakes = list(namesakes)  # of settings: a library in C may be reading them unseen
        self._hashes: dict[Path, tuple[object, str | None]] = {}
        self.edited = self._differing()
        code.listeners[cache.folder] = self._note  # at once, as it may be reading in a forked worker
        cache.checks.append(self._check)

    @property
    def paths(self) -> list[Path]:
        return sorted({*(self._path(name) for name in self._first_hashes()), *self._read(), *self._namesakes})

    def _read(self) -> list[Path]:
        run = self._cache.folder.parent
        return [path for path in self.code.data if not path.is_relative_to(run)]

    def _path(self, name: str) -> Path:
        return Path(os.path.normpath(self._home / name))

    def _name(self, path: Path) -> str:
        home = self._path("")
        return str(path.relative_to(home) if path.is_relative_to(home) else path)

    def _hash(self, path: Path) -> str | None:
        edit = last_edit(path)
        if path not in self._hashes or self._hashes[path][0] != edit:
            self._hashes[path] = edit, content_hash(path) if path.is_file() else None
        return self._hashes[path][1]

    def _first_hashes(self) -> dict[str, str | None]:
        notes = (json.loads(note.read_bytes()) for note in sorted(self._notes.glob("[!.]*.json")))
        return {note["file"]: note["hash"] for note in notes}

    def _differing(self) -> dict[str, str | None]:
        hashes = {name: (first, self._hash(self._path(name))) for name, first in self._first_hashes().items()}
        return {name: now for name, (first, now) in hashes.items() if now != first}

    def _note(self) -> None:
        if not self._cache.is_building:  # a mere check writes nothing
            return
        for path in self.code.written:
            (self._notes / f"{digest(self._name(path))}.json").unlink(missing_ok=True)
        for path in [*self._read(), *self._namesakes]:
            note = self._notes / f"{digest(self._name(path))}.json"
            if not note.exists():
                self._notes.mkdir(parents=True, exist_ok=True)
                write_text(note, json.dumps({"file": self._name(path), "hash": self._hash(path)}))

    def _check(self) -> None:
        for path in self._read():
            if last_edit(path) != self.code.data[path]:
                raise InputError(CHANGED, path)
        self._note()
        for name, first in self._first_hashes().items():
            if self._hash(self._path(name)) != self.edited.get(name, first):
                raise InputError(CHANGED, self._path(name))
