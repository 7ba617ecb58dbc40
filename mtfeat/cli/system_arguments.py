"""Parsing the arguments that name the systems of `mtfeat compare`, such as old=old.1.txt,old.2.txt.

Names and paths may themselves hold "=" and ",". So where an argument can be split in several ways, the one
that leaves a file which exists is taken.
"""

from __future__ import annotations

import os
from collections.abc import Collection
from pathlib import Path

from mtfeat.errors import InputError
from mtfeat.textio import split_column


def _exists(name: str) -> bool:
    """Tell whether FILE or FILE::COLUMN is there. Path.exists would raise on a list too long to be a name."""
    file, column = split_column(name)
    return os.path.exists(file) and "," not in (column or "")  # noqa: PTH110


def _is_named(argument: str) -> bool:
    return "=" in argument and not _exists(argument)


def _splits(argument: str) -> list[tuple[str, str]]:
    """Return every way to split at "=". Both a name and a path may hold one, as in lr=0.1=out/lr=0.1.txt."""
    return [(argument[:i], argument[i + 1 :]) for i, mark in enumerate(argument) if mark == "="]


def _split_name(argument: str) -> tuple[str, str]:
    """Split NAME=FILES at the first "=" that leaves a file which exists."""
    splits = _splits(argument)
    for name, files in splits:
        if _exists(files) or _exists(files.split(",")[0]):
            return name, files
    return splits[0]


def _parse_system(argument: str) -> tuple[str, list[str]]:
    """Return a system's name and files. Without a name of its own, it is called after its first file."""
    name = None
    listed = argument
    if _is_named(argument):
        name, listed = _split_name(argument)
    files = [listed] if _exists(listed) else listed.split(",")
    # The shell leaves a ~ after a comma alone.
    files = [str(Path(file).expanduser()) if file.startswith("~/") else file for file in files]
    if name is None:
        name = files[0]
    if not name.strip() or not all(files):
        raise InputError(f"'{argument}' lacks a name or a file. Write NAME=FILE or NAME=FILE,FILE,...")
    return name, files


def parse_systems(arguments: list[str]) -> dict[str, list[str]]:
    """Return each system's files, one for each tuning run, by its name."""
    systems: dict[str, list[str]] = {}
    for argument in arguments:
        name, files = _parse_system(argument)
        if name in systems:
            raise InputError(f"two systems are named '{name}'. Rename one, or list runs as {name}=FILE,FILE.")
        if systems and _is_named(argument) != _is_named(arguments[0]):
            # Most likely a shell pattern, or a second reference, which would pass for another system.
            raise InputError(
                f"of '{arguments[0]}' and '{argument}', only one has a name. Join a system's runs with "
                "commas, as in NAME=FILE,FILE, and give each reference its own --ref."
            )
        systems[name] = files
    return systems


def parse_controls(arguments: list[str], systems: Collection[str]) -> dict[str, str]:
    """Parse each --against NAME=OTHER, and return OTHER by NAME."""
    controls: dict[str, str] = {}
    for argument in arguments:
        splits = _splits(argument)
        if not splits:
            raise InputError(f"--against {argument} lacks a second name. Write --against NAME=OTHER.")
        between_systems = (split for split in splits if split[0] in systems and split[1] in systems)
        name, control = next(between_systems, splits[0])
        if controls.setdefault(name, control) != control:
            raise InputError(f"'{name}' is to be tested against two systems. Name one, or add --rank.")
    return controls
