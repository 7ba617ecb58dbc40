"""The names by which users give files: a path, "-" for a standard stream, FILE::COLUMN, or a test set."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, TypeAlias

from mtfeat.errors import InputError

StrPath: TypeAlias = str | os.PathLike[str]

COLUMN_MARK = "::"
COMPRESSION_BY_SUFFIX = {".gz": "gz", ".bz2": "bz2", ".xz": "xz", ".zst": "zst"}


class FileColumn(NamedTuple):
    """The two parts of FILE::COLUMN. The column is None for a plain path."""

    file: StrPath
    column: str | None


def split_column(name: StrPath) -> FileColumn:
    """Split FILE::COLUMN into its parts. A file that really has :: in its name is taken whole."""
    file, mark, column = os.fspath(name).rpartition(COLUMN_MARK)
    if not (mark and file and column) or os.path.lexists(name):
        return FileColumn(name, None)
    return FileColumn(Path(file), column)


def with_column(file: StrPath, column: str | None) -> Path:
    """Return the name that `split_column` splits into `file` and `column`."""
    return Path(file) if column is None else Path(f"{os.fspath(file)}{COLUMN_MARK}{column}")


def is_test_set(name: StrPath) -> bool:
    """Tell whether a name such as wmt11::en-es means one of sacrebleu's test sets, and not a file."""
    file = os.fspath(split_column(name).file)
    if file == "-" or Path(file).is_absolute() or os.path.isfile(file) or is_stream(file):  # noqa: PTH113
        return False
    from sacrebleu.dataset import DATASETS

    return file in DATASETS


def resolve_name(name: StrPath, folder: Path) -> Path:
    """Make a name relative to `folder`, keeping any ::COLUMN. A test set's name is left as it is."""
    joined = folder / Path(name).expanduser()
    if is_test_set(name) and not Path(split_column(joined).file).is_file():
        return Path(name)
    return joined


def content_suffix(path: StrPath) -> str:
    """Return a file's suffix in lower case, ignoring compression: ".tsv" for "test.TSV.gz"."""
    name = Path(path)
    if name.suffix in COMPRESSION_BY_SUFFIX:
        name = name.with_suffix("")
    return name.suffix.lower()


def is_stdin(name: StrPath) -> bool:
    return os.fspath(split_column(name).file) == "-"


def is_stream(name: StrPath) -> bool:
    """Tell whether the file can be read only once, as standard input and pipes can."""
    file = Path(split_column(name).file)
    return is_stdin(name) or file.is_fifo() or file.is_char_device()


def is_stdout(path: StrPath) -> bool:
    return os.fspath(path) in ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")


def unreadable(path: StrPath, error: OSError) -> InputError:
    """Return the error for a file that could not be opened."""
    if isinstance(error, FileNotFoundError):
        if split_column(path).column is not None:
            return InputError("no such file. This input is read whole, so give it without ::COLUMN.", path)
        return InputError("no such file. Check the path.", path)
    if isinstance(error, IsADirectoryError):
        return InputError("this is a folder. Give a file.", path)
    return InputError(f"cannot be read ({error.strerror}). Check the path and its permissions.", path)


def require_file(path: StrPath) -> None:
    """Fail now, before any long step, if the file that `path` names cannot be read."""
    file = split_column(path).file
    if is_stream(file) or is_test_set(path):
        return
    try:
        Path(file).open("rb").close()
    except OSError as error:
        raise unreadable(file, error) from None


def refuse_overwrite(output: StrPath, inputs: Iterable[StrPath | None]) -> None:
    """Refuse an output that is one of the inputs, or a folder that holds one."""
    target = Path(output).resolve()
    for path in inputs:
        if path is None or is_stdin(path):
            continue
        file = split_column(path).file
        if Path(file).resolve().is_relative_to(target):
            raise InputError(f"writing here would overwrite the input {file}. Choose another output.", output)
