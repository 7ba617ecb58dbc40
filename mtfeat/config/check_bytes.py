"""Faults in how a file is saved. mtfeat's reader mends them unseen; the decoders' readers do not."""

from __future__ import annotations

import codecs
from collections.abc import Collection, Iterator
from pathlib import Path

from mtfeat.rules.table import Problem
from mtfeat.textio import StrPath, open_bytes


def _compression_problems(path: StrPath, head: bytes) -> Iterator[Problem]:
    with Path(path).open("rb") as stream:
        stored = stream.read(8)
    if stored.startswith(b"\x1f\x8b"):
        if Path(path).suffix != ".gz":
            yield Problem(path, None, "the decoders unpack gzip only under a .gz name. Rename the file.")
    elif stored != head[:8]:
        yield Problem(path, None, "the decoders do not read bzip2 or xz here. Compress it with gzip.")


def byte_problems(path: StrPath, decoders: Collection[str], unended: str | None) -> Iterator[Problem]:
    """`unended` says what a last line without a newline causes, if it causes anything."""
    lines, last, crlf, has_cr = 0, b"\n", None, False
    with open_bytes(path) as stream:
        chunk = stream.read(1 << 20)
        yield from _compression_problems(path, chunk)
        if chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            yield Problem(path, 1, "the decoders cannot read UTF-16. Save the file as UTF-8.")
            return
        if chunk.startswith(codecs.BOM_UTF8):
            yield Problem(path, 1, "a byte-order mark spoils the first line. Save the file without a BOM.")
        while chunk:
            if crlf is None and (at := (last + chunk).find(b"\r\n")) >= 0:
                crlf = lines + chunk.count(b"\n", 0, at) + 1
            lines, last, has_cr = lines + chunk.count(b"\n"), chunk[-1:], has_cr or b"\r" in chunk
            chunk = stream.read(1 << 20)
    if crlf is not None and "cdec" in decoders:
        yield Problem(path, crlf, "cdec cannot read CRLF line ends, which start here. Save the file with LF.")
    if has_cr and not lines:
        yield Problem(path, 1, "lines end in a bare CR, so the decoders see one line. Save the file with LF.")
    elif last != b"\n" and unended:
        yield Problem(path, lines + 1, f"the last line has no newline, so {unended}. Add one.")
