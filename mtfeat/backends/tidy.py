"""Tables as the real decoders need them. Both abort on, or silently misread, files that mtfeat reads well."""

from __future__ import annotations

import codecs
import logging
import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from mtfeat.backends.workspace import Workspace
from mtfeat.parallel import map_threads
from mtfeat.rules.table import Layout, Warnings, read_table
from mtfeat.textio import open_bytes, read_blocks, write_bytes

logger = logging.getLogger(__name__)

_BLANK_LINES = re.compile(rb"\n[ \t\n]*\n")
_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def is_tidy(path: Path) -> bool:
    """Whether it has no BOM, CR or blank line, ends in a newline, and is gzip just if its name says so."""
    with open_bytes(path) as stream, path.open("rb") as raw:
        chunk, head = stream.read(1 << 20), raw.read(8)
        compressed_as_named = head.startswith(b"\x1f\x8b") if path.suffix == ".gz" else chunk[:8] == head
        if not compressed_as_named or chunk.startswith(_BOMS):
            return False
        tail = b"\n"
        while chunk:
            text = tail + chunk
            if b"\r" in text or _BLANK_LINES.search(text):
                return False
            tail = text[max(text.rfind(b"\n"), 0) :][:100]
            chunk = stream.read(1 << 20)
    return tail == b"\n"


def write_tidy(source: Path, target: Path) -> None:
    with write_bytes(target) as stream:
        for _, block in read_blocks(source):
            stream.write(_BLANK_LINES.sub(b"\n", b"\n" + block)[1:])


def _inspect(path: Path, layout: Layout | None) -> tuple[bool, Warnings]:
    warnings = Warnings()
    for block in read_table(path, layout):
        warnings.add(block.problems)
    return is_tidy(path), warnings


class Tables:
    """For each table that has been prepared, the file to give the decoder: itself, or a tidy copy."""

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
        found = map_threads(partial(_inspect, layout=layout), new, self._jobs)
        for path, (tidy, lesser) in zip(new, found, strict=True):
            copy = partial(write_tidy, path)
            self._ready[path] = path if tidy else self._workspace.derived([path], "tidy.gz", copy)
            warnings.merge(lesser)
        if warnings.count:
            logger.warning("%s", warnings)
