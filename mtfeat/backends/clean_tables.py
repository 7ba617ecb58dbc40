"""Tables in the form that cdec and Moses need.

Both decoders abort on, or silently misread, some files that mtfeat reads well, such as those with blank
lines, CRLF line ends or a byte-order mark. They get a clean copy of such a file.
"""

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
    """Tell whether both decoders read the file correctly as it is saved."""
    # cdec is the stricter of the two.
    if any(byte_problems(path, ["cdec"], unended="it is lost")):
        return False
    return all(_without_blank_lines(block) == block for _, block in read_blocks(path))


def _without_blank_lines(block: bytes) -> bytes:
    # The added newline lets the pattern match at the start of the block too.
    return _BLANK_LINES.sub(b"\n", b"\n" + block)[1:]


def write_clean(source: Path, target: Path) -> None:
    """Write the table as UTF-8 with LF line ends and no blank lines."""
    with write_bytes(target) as stream:
        for _, block in read_blocks(source):
            stream.write(_without_blank_lines(block))


def clean_copy(path: Path, workspace: Workspace) -> Path:
    """Return the path itself if the file is clean, and otherwise that of a clean copy."""
    if is_clean(path):
        return path
    return workspace.derived([path], "clean.gz", partial(write_clean, path))


def _table_problems(path: Path, layout: Layout | None) -> list[Problem]:
    problems = []
    for block in read_table(path, layout):
        problems.extend(block.problems)
    return problems


class CleanTables:
    """Maps each prepared table to the file that the decoder gets: the table itself, or a clean copy."""

    def __init__(self, workspace: Workspace, jobs: int) -> None:
        self._workspace = workspace
        self.jobs = jobs
        self._prepared: dict[Path, Path] = {}

    def __getitem__(self, path: Path) -> Path:
        return self._prepared[path]

    def prepare(self, paths: Iterable[Path], layout: Layout | None) -> None:
        """Check and clean the tables. Raise an InputError for the first rule that would stop the decoder."""
        new_paths = [path for path in dict.fromkeys(paths) if path not in self._prepared]
        checked = map_threads(partial(_table_problems, layout=layout), new_paths, self.jobs)
        warnings = Warnings()
        for path, problems in zip(new_paths, checked, strict=True):
            fatal = [problem for problem in problems if problem.fatal]
            if fatal:
                raise fatal[0].error()
            self._prepared[path] = clean_copy(path, self._workspace)
            warnings.add(problems)
        warnings.log()
