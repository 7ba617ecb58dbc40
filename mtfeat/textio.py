"""The one reader and the one writer of users' files."""

from __future__ import annotations

import codecs
import contextlib
import errno
import io
import lzma
import os
import secrets
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any, Literal, TypeAlias

from isal import isal_zlib
from xopen import xopen

from mtfeat.errors import InputError, WriteError

StrPath: TypeAlias = str | os.PathLike[str]
_Compression: TypeAlias = Literal["gz", "bz2", "xz"]

MAX_LINE_BYTES = 64 << 20
_SUFFIXES: dict[str, _Compression] = {".gz": "gz", ".bz2": "bz2", ".xz": "xz"}
_UNWRITABLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)
_DAMAGE: tuple[Any, ...] = (EOFError, OSError, zlib.error, isal_zlib.error, lzma.LZMAError)


def _compression(head: bytes) -> _Compression | None:
    if head.startswith(b"\x1f\x8b"):
        return "gz"
    if head.startswith(b"BZh") and head[4:10] in (b"1AY&SY", b"\x17rE8P\x90"):
        return "bz2"
    return "xz" if head.startswith(b"\xfd7zXZ\x00") else None


def _unreadable(path: StrPath, error: OSError) -> InputError:
    if isinstance(error, FileNotFoundError):
        return InputError("no such file. Check the path.", path)
    if isinstance(error, IsADirectoryError):
        return InputError("this is a folder. Give a file.", path)
    return InputError(f"cannot be read ({error.strerror}). Check the path and its permissions.", path)


def require_file(path: StrPath) -> None:
    """Fail now, before any long step, if `path` cannot be read."""
    if os.fspath(path) != "-" and not Path(path).is_fifo():
        try:
            Path(path).open("rb").close()
        except OSError as error:
            raise _unreadable(path, error) from None


@contextlib.contextmanager
def open_bytes(path: StrPath) -> Iterator[IO[bytes]]:
    """Open a file, or standard input for "-", decompressing by content. Nothing else is changed."""
    with contextlib.ExitStack() as stack:
        if os.fspath(path) == "-":
            stdin = sys.stdin.buffer
            raw = stdin if isinstance(stdin, io.BufferedReader) else io.BufferedReader(stdin)  # type: ignore[type-var]
        else:
            try:
                raw = stack.enter_context(Path(path).open("rb"))
            except OSError as error:
                raise _unreadable(path, error) from None
        compression = _compression(raw.peek(10))
        if compression is None:
            yield raw
            return
        try:
            yield stack.enter_context(xopen(raw, "rb", format=compression, threads=0))
        except _DAMAGE as error:
            if isinstance(error, OSError) and error.errno is not None:
                raise  # a real system error, such as the caller's full disk
            raise InputError(
                f"the {compression} data is cut off or damaged ({error}). Copy or make the file again.", path
            ) from None


def _utf8_chunks(path: StrPath, size: int, waits: bool) -> Iterator[bytes]:
    with open_bytes(path) as stream:
        read = stream.read if waits or not is_stream(path) else stream.read1  # type: ignore[attr-defined]
        chunk = read(max(size, 8))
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
        if chunk.startswith(b"PK\x03\x04"):
            raise InputError("this is a zip archive. Unpack it and give the text file inside.", path)
        if b"\x00" in chunk[:64]:
            raise InputError("this is binary data, or UTF-16 without a BOM. Give UTF-8 text.", path, 1)
        yield chunk.removeprefix(codecs.BOM_UTF8)
        while chunk := read(size):
            yield chunk


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Regroup chunks at line ends. An over-long line comes out alone, without its newline."""
    rest, seen_lf, cr_only = b"", False, False
    for chunk in chunks:
        if not seen_lf and len(rest) > MAX_LINE_BYTES and b"\r" in rest:
            cr_only = True
        rest = (rest + chunk).replace(b"\r", b"\n") if cr_only else rest + chunk
        end = rest.rfind(b"\n") + 1
        if end:
            seen_lf = True
            yield rest[:end]
            rest = rest[end:]
        elif len(rest) > MAX_LINE_BYTES and (seen_lf or b"\r" not in rest):
            yield rest
    if rest:
        yield (rest if seen_lf else rest.replace(b"\r", b"\n")).removesuffix(b"\n") + b"\n"


def read_blocks(
    path: StrPath, size: int = 1 << 20, *, utf8: bool = True, waits: bool = True
) -> Iterator[tuple[int, bytes]]:
    """Yield (number of the first line, about `size` bytes of whole lines).

    The bytes are valid UTF-8 without a BOM, and every line ends in LF alone. A line ends at LF, less a
    CR before it; a bare CR ends lines only in a file that has no LF. Without `utf8`, any bytes pass.
    Unless it `waits`, a pipe's block is what has arrived.
    """
    line, previous = 1, b""
    for block in _whole_lines(_utf8_chunks(path, size, waits)):
        line += previous.count(b"\n")  # only now, since most grammars are a single block
        if not block.endswith(b"\n"):
            limit = MAX_LINE_BYTES >> 20
            raise InputError(f"the line is over {limit} MB long. Check the file's line ends.", path, line)
        if b"\r" in block:
            block = block.replace(b"\r\n", b"\n")
        try:
            if utf8 and not block.isascii():
                block.decode()
        except UnicodeDecodeError as error:
            raise InputError(
                f"byte 0x{block[error.start]:02x} is not UTF-8; the file may be Latin-1 or Windows-1252. "
                "Convert it: iconv -f latin1 -t utf8",
                path,
                line + block.count(b"\n", 0, error.start),
            ) from None
        yield line, (previous := block)


def iter_lines(path: StrPath) -> Iterator[str]:
    """The lines of a text file, without line ends. Blank lines are kept."""
    for _, block in read_blocks(path):
        yield from block[:-1].decode().split("\n")


def read_lines(path: StrPath) -> list[str]:
    return list(iter_lines(path))


def count_lines(path: StrPath) -> int:
    return sum(block.count(b"\n") for _, block in read_blocks(path))


def split_words(text: str) -> list[str]:
    """Split as the decoders do, at spaces and tabs only: a no-break space is part of its word."""
    return [word for word in text.replace("\t", " ").split(" ") if word]


def unquote(field: str) -> str:
    """A tab-separated field less the quotes that a spreadsheet put around it. Any other quote is text."""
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


def refuse_overwrite(output: StrPath, inputs: Iterable[StrPath | None]) -> None:
    """Refuse an output that is one of the inputs, or a folder that holds one."""
    target = Path(output).resolve()
    for path in inputs:
        if path is not None and os.fspath(path) != "-" and Path(path).resolve().is_relative_to(target):
            raise InputError(f"writing here would overwrite the input {path}. Choose another output.", output)


def temporary_sibling(path: Path) -> Path:
    """A hidden, unused name beside `path`, whose folder is made if need be."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make its folder ({error.strerror}). Choose another output.", path) from None
    return path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}.tmp")


def is_stream(path: StrPath) -> bool:
    return os.fspath(path) == "-" or Path(path).is_fifo() or Path(path).is_char_device()


def is_stdout(path: StrPath) -> bool:
    return os.fspath(path) in ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")


@contextlib.contextmanager
def writing_to(path: StrPath, temporary: Path | None = None) -> Iterator[None]:
    """Report a full disk and the like under `path`, also where that is being written as `temporary`."""
    try:
        yield
    except WriteError as error:
        inside = temporary is not None and Path(error.path).is_relative_to(temporary)
        raise WriteError(path if inside else error.path, error.reason) from None
    except OSError as error:
        if error.errno in _UNWRITABLE or (temporary and error.filename == str(temporary)):
            raise WriteError(path, error.strerror or "") from None
        if error.errno is None and " requested and " in str(error):  # how NumPy tells of a full disk
            raise WriteError(path, "no room") from None
        raise


@contextlib.contextmanager
def write_together(paths: Sequence[StrPath]) -> Iterator[list[IO[bytes]]]:
    """Write under temporary names, and rename once every file is complete, so that they stay in step.

    Compresses by suffix; "-" is standard output.
    """
    renames: dict[Path, Path] = {}
    try:
        with contextlib.ExitStack() as stack:
            yield [stack.enter_context(_open_output(path, renames)) for path in paths]
        for temporary, target in renames.items():
            temporary.replace(target)
    finally:
        for temporary in renames:
            with contextlib.suppress(OSError):
                temporary.unlink()


@contextlib.contextmanager
def _open_output(path: StrPath, renames: dict[Path, Path]) -> Iterator[IO[bytes]]:
    if is_stdout(path):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    target = Path(path)
    if target.is_dir():
        raise InputError("this is a folder. Give a file name for the output.", path)
    if target.exists() and not target.is_file():  # a pipe or a device must not be renamed over
        with writing_to(path), target.open("wb") as device:
            yield device
        return
    compression = _SUFFIXES.get(target.suffix)
    target = target.resolve() if target.is_symlink() else target  # write through a link, not over it
    temporary = temporary_sibling(target)
    renames[temporary] = target
    with writing_to(path, temporary), temporary.open("wb") as stream:
        if compression is None:
            yield stream
            return
        level = 1 if compression == "gz" else None
        with xopen(stream, "wb", format=compression, compresslevel=level, threads=0) as compressed:
            yield compressed


@contextlib.contextmanager
def write_bytes(path: StrPath) -> Iterator[IO[bytes]]:
    """`write_together`, for one file."""
    with write_together([path]) as (stream,):
        yield stream


def write_text(path: StrPath, text: str) -> None:
    with write_bytes(path) as stream:
        stream.write(text.encode(errors="backslashreplace"))  # for a path that is not UTF-8, as JSON has it


def write_lines(path: StrPath, lines: Iterable[str]) -> None:
    with write_bytes(path) as stream:
        for line in lines:
            stream.write(line.encode() + b"\n")


def transform_lines(input: StrPath, output: StrPath, work: Callable[[Iterator[str]], Iterable[str]]) -> None:
    refuse_overwrite(output, [input])
    write_lines(output, work(iter_lines(input)))
