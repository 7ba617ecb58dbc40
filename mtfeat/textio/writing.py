"""Writing files so that none is ever left half-written under its real name."""

from __future__ import annotations

import contextlib
import errno
import secrets
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import IO

from xopen import xopen

from mtfeat.errors import InputError, WriteError
from mtfeat.textio.paths import COMPRESSION_BY_SUFFIX, StrPath, is_stdout

# The disk is full, the quota is used up, the file is too large, or the file system is read-only.
_UNWRITABLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)


def temporary_sibling(path: Path) -> Path:
    """Return a hidden, unused name beside `path`, and make its folder if need be."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make its folder ({error.strerror}). Choose another output.", path) from None
    return path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}.tmp")


@contextlib.contextmanager
def writing_to(path: StrPath, temporary: Path | None = None) -> Iterator[None]:
    """Turn a full disk and the like into a WriteError for `path`.

    If it is being written under the name `temporary`, errors about that name are reported for `path` too.
    """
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

    A file is compressed as its suffix says, and "-" is standard output.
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
    """Open one output. For a regular file, add its temporary name and its real one to `renames`."""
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
    compression = COMPRESSION_BY_SUFFIX.get(target.suffix)
    target = target.resolve() if target.is_symlink() else target  # write through a link, not over it
    temporary = temporary_sibling(target)
    renames[temporary] = target
    with writing_to(path, temporary), temporary.open("wb") as stream:
        if compression is None:
            yield stream
            return
        with xopen(stream, "wb", format=compression, threads=0) as compressed:
            yield compressed


@contextlib.contextmanager
def write_bytes(path: StrPath) -> Iterator[IO[bytes]]:
    """Write one file as `write_together` does."""
    with write_together([path]) as (stream,):
        yield stream


def write_text(path: StrPath, text: str) -> None:
    with write_bytes(path) as stream:
        # The text may quote a path that is not UTF-8. Its bytes are written as \udcXX, which JSON reads back.
        stream.write(text.encode(errors="backslashreplace"))


def write_lines(path: StrPath, lines: Iterable[str]) -> None:
    with write_bytes(path) as stream:
        for line in lines:
            stream.write(line.encode() + b"\n")
