"""Reading an experiment file, with errors that point at its lines."""

from __future__ import annotations

import dataclasses
import re
import tomllib
import typing
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from mtfeat.errors import InputError, unknown_name
from mtfeat.experiment.settings import DEV, SELECT, Experiment
from mtfeat.textio import StrPath, read_lines

# Unknown keys are errors. pydantic takes no config for a bare dataclass, but does for a list of them.
_ADAPTER = TypeAdapter(list[Experiment], config=ConfigDict(extra="forbid"))
# The start of a line of TOML: "[test.news]" or "source =".
_HEADER_OR_KEY = re.compile(r"\s*(?:\[(?P<header>[^\[\]]+)\]\s*(?:#|$)|(?P<key>[^=#\[]+)=)")


@dataclass(frozen=True)
class ExperimentFile:
    """An experiment file's path and text. Relative paths in the text start from that path's folder."""

    path: Path
    text: str

    @classmethod
    def read(cls, path: StrPath) -> ExperimentFile:
        return cls(Path(path), "\n".join(read_lines(path)) + "\n")

    @property
    def folder(self) -> Path:
        return self.path.absolute().parent

    def error(self, message: str, *keys: str) -> InputError:
        """Make an error that points at a setting's line. For `runs` in [tuning], `keys` are "tuning", "runs".

        If the file lacks the setting, the line is that of its section.
        """
        best_line = None
        best_depth = 0
        for line, own_keys in self._keys_by_line():
            # The file may write [test] for the test set that `parse` calls [test.test].
            is_unnamed_test = own_keys[0] == "test" and own_keys[1:2] != ["test"]
            if is_unnamed_test and keys[:2] == ("test", "test"):
                own_keys = ["test", *own_keys]
            depth = min(len(own_keys), len(keys))
            if depth > best_depth and own_keys[:depth] == list(keys[:depth]):
                best_line = line
                best_depth = depth
        return InputError(message, self.path, best_line)

    def _keys_by_line(self) -> Iterator[tuple[int, list[str]]]:
        """Yield each line that opens a section or sets a key, with the nested keys that lead to it."""
        section: list[str] = []
        for line, text in enumerate(self.text.split("\n"), 1):
            match = _HEADER_OR_KEY.match(text)
            if match is None:
                continue
            names = [part.strip(" \t\"'") for part in (match["header"] or match["key"]).split(".")]
            if match["header"]:
                section = names
                yield line, names
            else:
                yield line, section + names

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
            keys = [str(key) for key in first["loc"][1:]]  # after the index in the adapter's list
            raise self._explain(first["type"], keys, message) from None
        except InputError as error:
            raise InputError(error.message, self.path) from None
        if not experiment.held_out:
            raise self._explain("missing", ["test"], "")
        reserved_names = (DEV, SELECT) if experiment.select else (DEV,)
        for name in reserved_names:
            if name in experiment.test:
                raise self.error(f"a test set cannot be called {name}. Rename it.", "test", name)
        return experiment

    def _explain(self, error_type: str, keys: list[str], message: str) -> InputError:
        """Reword one of pydantic's errors."""
        *section, key = keys
        in_section = f" in [{'.'.join(section)}]" if section else ""
        if error_type == "unexpected_keyword_argument":
            message = unknown_name(f"key{in_section},", key, _valid_keys(section))
        elif error_type == "missing":
            message = f"'{key}' is missing{in_section}. Add it; mtfeat init writes a whole example."
        elif error_type in ("dataclass_type", "dict_type"):
            message = f"'{key}' must be a section. Write [{'.'.join(keys)}], and its keys below."
        else:
            message = f"{'.'.join(keys)}: {message[0].lower()}{message[1:]}."
        return self.error(message, *keys)


def _valid_keys(section: Sequence[str]) -> list[str]:
    """List the keys that a section takes, by following the types of `Experiment` down to its class."""
    kind: Any = Experiment
    for key in section:
        if typing.get_origin(kind) is dict:  # the key is a name that the user chose, as in [test.NAME]
            _, kind = typing.get_args(kind)
        else:
            kind = typing.get_type_hints(kind)[key]
            if type(None) in typing.get_args(kind):  # an optional section
                kind = typing.get_args(kind)[0]
    return [field.name for field in dataclasses.fields(kind)]
