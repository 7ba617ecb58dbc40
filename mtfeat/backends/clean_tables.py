"""Tables as the real decoders need them. Both abort on, or silently misread, files that mtfeat reads well."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from mtfeat.backends.workspace import Workspace
from mtfeat.config.check_bytes import byte_problems
from mtfeat.parallel import map_threads
from mtfeat.rules.table import Layout, Problem, Warnings, read_table
from mtfeat.textio import read_blocks, write_bytes

_BLANK_LINES = re.compile(rb"\n[ \t\n]*\n")


def is_clean(path: Path) -> bool:
    """Whether both decoders take the file as it is saved."""
    blank = (_BLANK_LINES.search(b"\n" + block) for _, block in read_blocks(path))
    return not any(byte_problems(path, ["cdec"], "it is lost")) and not any(blank)


def write_clean(source: Path, target: Path) -> None:
    with write_bytes(target) as stream:
        for _, block in read_blocks(source):
            stream.write(_BLANK_LINES.sub(b"\n", b"\n" + block)[1:])


def clean_copy(path: Path, workspace: Workspace) -> Path:
    return path if is_clean(path) else workspace.derived([path], "clean.gz", partial(write_clean, path))


class CleanTables:
    """For each table that has been prepared, the file to give the decoder: itself, or a clean copy."""

    def __init__(self, workspace: Workspace, jobs: int) -> None:
        self._workspace = workspace
        self._jobs = jobs
        self._ready: dict[Path, Path] = {}

    def __getitem__(self, path: Path) -> Path:
        return self._ready[path]

    def prepare(self, paths: Iterable[Path], layout: Layout | None) -> None:
        """Raise an InputError for the first rule that would stop the decoder."""
        new = [path for path in dict.fromkeys(paths) if path not in self._ready]
        warnings = Warnings()

        def problems(path: Path) -> list[Problem]:
            return [problem for block in read_table(path, layout) for problem in block.problems]

        for path, found in zip(new, map_threads(problems, new, self._jobs), strict=True):
            for problem in (problem for problem in found if problem.fatal):
                raise problem.error()
            self._ready[path] = clean_copy(path, self._workspace)
            warnings.add(found)
        warnings.log()
