"""Reading a file's bytes as lines of UTF-8, whatever its compression, BOM and line ends."""

from __future__ import annotations

import codecs
import contextlib
import io
import lzma
import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO, Any, TypeAlias, cast

from isal import isal_zlib
from xopen import xopen

from mtfeat.errors import InputError
from mtfeat.textio.paths import StrPath, is_stream, unreadable

if sys.version_info >= (3, 14):
    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError

Blocks: TypeAlias = Iterator[tuple[int, bytes]]  # pieces of a file: (first line's number, whole lines)

BLOCK_BYTES = 1 << 20
MAX_LINE_BYTES = 64 << 20
_HEAD_BYTES = 1 << 16
_DECOMPRESSION_ERRORS: tuple[Any, ...] = (
    EOFError,
    OSError,
    zlib.error,
    isal_zlib.error,
    lzma.LZMAError,
    ZstdError,
)
_XZ_MAGIC = b"\xfd7zXZ\0"
_XZ_READ_BYTES = 1 << 18
_ZIP_MAGIC = b"PK\x03\x04"
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_NOT_TEXT = "this is binary data, or UTF-16 without a BOM. Give UTF-8 text."


class _LargeReads(io.RawIOBase):
    """A compressed file that gives lzma more than the 8 kB it asks for.

    Decompression needs the GIL after each read, so with small ones it mostly waits for the other threads.
    """

    def __init__(self, file: io.BufferedReader) -> None:
        self._file = file

    def read(self, size: int = -1) -> bytes:
        return self._file.read1(_XZ_READ_BYTES)


@contextlib.contextmanager
def _open_nameless(path: StrPath) -> Iterator[io.BufferedReader]:
    """Open a file as a stream without a name, since xopen trusts a name's suffix over the content."""
    if os.fspath(path) == "-":
        stdin = sys.stdin.buffer
        yield stdin if isinstance(stdin, io.BufferedReader) else io.BufferedReader(stdin)  # type: ignore[arg-type]
        return
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise unreadable(path, error) from None
    with file:
        file.raw.name = ""  # type: ignore[attr-defined]
        yield file


@contextlib.contextmanager
def open_bytes(path: StrPath) -> Iterator[IO[bytes]]:
    """Open a file, or standard input for "-", decompressing by content. Nothing else is changed."""
    with _open_nameless(path) as raw:
        stream: IO[bytes]
        if raw.peek().startswith(_XZ_MAGIC):
            stream = lzma.LZMAFile(cast(IO[bytes], _LargeReads(raw)))  # noqa: SIM115
        else:
            stream = xopen(raw, "rb", threads=0)
        if stream is raw:
            yield raw
            return
        try:
            with stream:
                yield stream
        except _DECOMPRESSION_ERRORS as error:
            if isinstance(error, OSError) and error.errno is not None:
                raise  # a real system error, such as the caller's full disk
            message = f"the compressed data is cut off or damaged ({error}). Copy or make the file again."
            raise InputError(message, path) from None


def _is_binary(start: bytes) -> bool:
    """Tell binary data and UTF-16, which are full of control bytes, from text with a stray NUL."""
    head = start[:1024]
    allowed = max(1, len(head) // 16)  # random bytes have about one control byte in nine
    return b"\0" in head and len(_CONTROL_BYTE.findall(head)) > allowed


def _utf8_chunks(path: StrPath, size: int, waits: bool) -> Iterator[bytes]:
    """Yield a file's bytes without their BOM, with UTF-16 recoded. Binary data is refused."""
    with open_bytes(path) as stream:
        read = stream.read if waits or not is_stream(path) else stream.read1  # type: ignore[attr-defined]
        chunk = read(max(size, 8))  # enough to hold a BOM or a magic number
        if chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            decoder = codecs.getincrementaldecoder("utf-16")()
            try:
                while chunk:
                    yield decoder.decode(chunk).encode()
                    chunk = read(size)
                decoder.decode(b"", final=True)
            except UnicodeError:
                raise InputError("this is damaged UTF-16. Save it as UTF-8.", path) from None
            return
        if chunk.startswith(_ZIP_MAGIC):
            message = "this is a zip archive or a workbook. Unpack it, or save the sheet as CSV."
            raise InputError(message, path)
        if _is_binary(chunk):
            raise InputError(_NOT_TEXT, path, 1)
        yield chunk.removeprefix(codecs.BOM_UTF8)
        while chunk := read(size):
            yield chunk


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Regroup chunks so that each ends at a line end. A line that is too long comes out without one.

    A file whose lines end in a bare CR is known only by having no LF: at its end, or after MAX_LINE_BYTES.
    """
    rest = b""
    seen_lf = False
    cr_ends_lines = False
    for chunk in chunks:
        if not seen_lf and len(rest) > MAX_LINE_BYTES and b"\r" in rest:
            cr_ends_lines = True
        if cr_ends_lines:
            chunk = (rest + chunk).replace(b"\r", b"\n")
            rest = b""
        end = chunk.rfind(b"\n") + 1
        if end:
            seen_lf = True
            yield rest + memoryview(chunk)[:end]  # this copies the chunk only once
            rest = chunk[end:]
            continue
        rest += chunk
        if len(rest) > MAX_LINE_BYTES and (seen_lf or b"\r" not in rest):
            yield rest
    if rest:
        if not seen_lf:
            rest = rest.replace(b"\r", b"\n")
        yield rest.removesuffix(b"\n") + b"\n"


def _require_utf8(block: bytes, path: StrPath, first_line: int) -> None:
    try:
        block.decode()
    except UnicodeDecodeError as error:
        message = (
            f"byte 0x{block[error.start]:02x} is not UTF-8; the file may be Latin-1 or Windows-1252. "
            "Convert it: iconv -f latin1 -t utf8"
        )
        line = first_line + block.count(b"\n", 0, error.start)
        raise InputError(_NOT_TEXT if b"\0" in block else message, path, line) from None


def _count_line_ends(block: bytes) -> int:
    if len(block) < _HEAD_BYTES:
        return block.count(b"\n")
    import numpy as np  # it counts several times as fast, but --help has no need of it

    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))


def read_blocks(path: StrPath, size: int = BLOCK_BYTES, *, utf8: bool = True, waits: bool = True) -> Blocks:
    """Yield (number of the first line, about `size` bytes of whole lines).

    The bytes are valid UTF-8 without a BOM, and every line ends in LF alone. A line ends at LF, less a
    CR before it; a bare CR ends lines only in a file that has no LF. Without `utf8`, any bytes pass.
    With `waits=False`, a block from a pipe is whatever has arrived, however little.
    """
    line = 1
    previous = b""
    for block in _whole_lines(_utf8_chunks(path, size, waits)):
        line += _count_line_ends(previous)  # counted only now, since many files are a single block
        if not block.endswith(b"\n"):
            limit = MAX_LINE_BYTES >> 20
            raise InputError(f"the line is over {limit} MB long. Check the file's line ends.", path, line)
        if b"\r" in block:
            block = block.replace(b"\r\n", b"\n")
        if utf8 and not block.isascii():
            _require_utf8(block, path, line)
        previous = block
        yield line, block


def read_head(path: StrPath) -> bytes:
    """Return a file's first lines, about 64 kB of them, which is enough to tell what it holds."""
    _, head = next(read_blocks(path, _HEAD_BYTES), (1, b""))
    return head


def block_lines(blocks: Iterable[tuple[int, bytes]]) -> Iterator[str]:
    """Yield the lines of blocks such as `read_blocks` gives, without line ends."""
    for _, block in blocks:
        yield from block[:-1].decode().split("\n")


def iter_lines(path: StrPath) -> Iterator[str]:
    """Yield the lines of a text file, without line ends. Blank lines are kept."""
    return block_lines(read_blocks(path))


def read_lines(path: StrPath) -> list[str]:
    return list(iter_lines(path))


def count_lines(path: StrPath) -> int:
    return sum(block.count(b"\n") for _, block in read_blocks(path))


def split_words(text: str) -> list[str]:
    """Split as the decoders do, at spaces and tabs only: a no-break space is part of its word."""
    return [word for word in text.replace("\t", " ").split(" ") if word]


def unquote(field: str) -> str:
    """Remove the quotes that a spreadsheet put around a tab-separated field. Any other quote is text."""
    inner = field.strip(" ")[1:-1]
    quoted = field.strip(" ") == f'"{inner}"' and '"' not in inner.replace('""', "")
    return inner.replace('""', '"') if quoted else field


def require_equal_lengths(counts: Mapping[StrPath, int] | Iterable[tuple[StrPath, int]]) -> None:
    """Refuse files whose line counts differ, naming two of them and their counts."""
    (first, expected), *others = counts.items() if isinstance(counts, Mapping) else counts
    for path, count in others:
        if count != expected:
            raise InputError(
                f"has {count} lines, but {os.fspath(first)} has {expected}. "
                "Line i of each must be the same sentence; look for a missing or stray blank line.",
                path,
            )
