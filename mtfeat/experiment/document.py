"""Reading an experiment file, with errors that point at its lines."""

from __future__ import annotations

import dataclasses
import re
import tomllib
import typing
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from mtfeat.errors import InputError, unknown_name
from mtfeat.experiment.config import DEV, SELECT, Experiment
from mtfeat.textio import StrPath, read_lines

# The list lets the adapter pass its config down to every section, the stages' own settings included.
_ADAPTER = TypeAdapter(list[Experiment], config=ConfigDict(extra="forbid"))


@dataclass(frozen=True)
class Document:
    """An experiment file's text."""

    path: Path
    text: str

    @property
    def folder(self) -> Path:
        return self.path.absolute().parent

    def error(self, message: str, *keys: str) -> InputError:
        """An error at the line that sets the deepest of these nested keys."""
        section: list[str] = []
        best, depth = None, 0
        for line, text in enumerate(self.text.split("\n"), 1):
            if match := re.match(r"\s*(?:\[([^\[\]]+)\]\s*(?:#|$)|([^=#\[]+)=)", text):
                names = [part.strip(" \t\"'") for part in (match[1] or match[2]).split(".")]
                section = names if match[1] else section
                here = names if match[1] else section + names
                if section == ["test"] and keys[:2] == ("test", "test"):  # the lone test set
                    here = ["test", *here]
                shared = min(len(here), len(keys))
                if shared > depth and here[:shared] == list(keys[:shared]):
                    best, depth = line, shared
        return InputError(message, self.path, best)

    def parse(self) -> Experiment:
        try:
            content = tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            message = f"this is not TOML: {error}. Put text and paths in quotes, with / between folders."
            raise InputError(message, self.path) from None
        if isinstance(content.get("test"), dict) and "source" in content["test"]:
            content["test"] = {"test": content["test"]}  # a lone test set needs no name
        try:
            (experiment,) = _ADAPTER.validate_python([content], context={"folder": self.folder})
        except ValidationError as error:
            # A misspelt key also leaves the right one missing; the misspelling says more.
            first = min(error.errors(), key=lambda each: each["type"] != "unexpected_keyword_argument")
            message = first["msg"].removeprefix("Value error, ")
            raise self._explain(first["type"], [str(key) for key in first["loc"][1:]], message) from None
        except InputError as error:
            raise InputError(error.message, self.path) from None
        if not experiment.held_out:
            raise self._explain("missing", ["test"], "")
        for name in (DEV, *[SELECT] * bool(experiment.select)):
            if name in experiment.test:
                raise self.error(f"a test set cannot be called {name}. Rename it.", "test", name)
        return experiment

    def _explain(self, kind: str, keys: list[str], message: str) -> InputError:
        place = f" in [{'.'.join(keys[:-1])}]" if keys[:-1] else ""
        if kind == "unexpected_keyword_argument":
            message = unknown_name(f"key{place},", keys[-1], _valid_keys(keys[:-1]))
        elif kind == "missing":
            message = f"'{keys[-1]}' is missing{place}. Add it; mtfeat init writes a whole example."
        elif kind in ("dataclass_type", "dict_type"):
            message = f"'{keys[-1]}' must be a section. Write [{'.'.join(keys)}], and its keys below."
        else:
            message = f"{'.'.join(keys)}: {message[0].lower()}{message[1:]}."
        return self.error(message, *keys)


def _valid_keys(keys: Sequence[str]) -> list[str]:
    kind: Any = Experiment
    for key in keys:
        if typing.get_origin(kind) is dict:
            kind = typing.get_args(kind)[1]
        else:
            kind = typing.get_type_hints(kind)[key]
            if type(None) in typing.get_args(kind):
                kind = typing.get_args(kind)[0]
    return [each.name for each in dataclasses.fields(kind)]


def read_document(path: StrPath) -> Document:
    return Document(Path(path), "\n".join(read_lines(path)) + "\n")
