"""Faults in how a file is saved: its compression, encoding and line ends.

mtfeat reads such files correctly, but cdec and Moses do not.
"""

from __future__ import annotations

import codecs
from collections.abc import Collection, Iterator
from pathlib import Path

from mtfeat.rules.table import Problem
from mtfeat.textio import StrPath, open_bytes

_CHUNK_BYTES = 1 << 20
_GZIP_MAGIC = b"\x1f\x8b"


def _compression_problems(path: StrPath, head: bytes) -> Iterator[Problem]:
    """Check how a file is compressed. `head` is its start after decompression."""
    with Path(path).open("rb") as stream:
        stored = stream.read(8)
    if stored.startswith(_GZIP_MAGIC):
        if Path(path).suffix != ".gz":
            yield Problem(path, None, "the decoders unpack gzip only under a .gz name. Rename the file.")
    elif stored != head[:8]:
        yield Problem(path, None, "the decoders do not read bzip2 or xz here. Compress it with gzip.")


def byte_problems(path: StrPath, decoders: Collection[str], unended: str | None) -> Iterator[Problem]:
    """Yield the faults of a file's compression, encoding and line ends, for these decoders.

    `unended` says what happens if the last line has no newline, as in "Moses drops it". With None, that is no
    fault.
    """
    lines = 0
    last_byte = b"\n"
    crlf_line = None
    has_cr = False
    with open_bytes(path) as stream:
        chunk = stream.read(_CHUNK_BYTES)
        yield from _compression_problems(path, chunk)
        if chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            yield Problem(path, 1, "the decoders cannot read UTF-16. Save the file as UTF-8.")
            return
        if chunk.startswith(codecs.BOM_UTF8):
            yield Problem(path, 1, "a byte-order mark spoils the first line. Save the file without a BOM.")
        while chunk:
            crlf_at = (last_byte + chunk).find(b"\r\n")
            if crlf_line is None and crlf_at >= 0:
                crlf_line = lines + chunk.count(b"\n", 0, crlf_at) + 1
            lines += chunk.count(b"\n")
            last_byte = chunk[-1:]
            has_cr = has_cr or b"\r" in chunk
            chunk = stream.read(_CHUNK_BYTES)
    if crlf_line is not None and "cdec" in decoders:
        message = "cdec cannot read CRLF line ends, which start here. Save the file with LF."
        yield Problem(path, crlf_line, message)
    if has_cr and not lines:
        yield Problem(path, 1, "lines end in a bare CR, so the decoders see one line. Save the file with LF.")
    elif last_byte != b"\n" and unended:
        yield Problem(path, lines + 1, f"the last line has no newline, so {unended}. Add one.")
