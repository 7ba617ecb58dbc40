"""Filling a data folder, from the network or from another such folder."""

from __future__ import annotations

import io
import shutil
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock, Timeout

from mtfeat import progress
from mtfeat.data.datasets import DATASETS, Dataset
from mtfeat.data.downloads import Downloader
from mtfeat.errors import InputError, unknown_name
from mtfeat.textio import StrPath, temporary_sibling, write_bytes

ALL = "all"

# These two are deleted afterwards, so their names must not be those of any file of the user's.
_DOWNLOADS = ".mtfeat-downloads"
_LOCK = ".mtfeat-lock"


def select(names: Sequence[str]) -> list[Dataset]:
    known = [dataset.name for dataset in DATASETS]
    for name in names:
        if name not in (*known, ALL):
            raise InputError(unknown_name("data set", name, [*known, ALL]))
    return [dataset for dataset in DATASETS if dataset.name in names or ALL in names]


def is_present(dataset: Dataset, folder: StrPath) -> bool:
    return all((Path(folder) / name).is_file() for name in dataset.required)


def fetch_data(
    datasets: Sequence[Dataset], folder: StrPath, *, local: StrPath | None = None, mirror: str | None = None
) -> list[Dataset]:
    """Put the sets that `folder` lacks into it, and return them. No file already there is changed.

    `local` is a data folder to copy from. `mirror` is an address that stands in for GitHub's.
    """
    if local is not None and mirror is not None:
        raise InputError("both a local folder and a mirror are given. Give one.")
    root = Path(folder)
    downloader = Downloader(root / _DOWNLOADS, mirror)
    missing = [dataset for dataset in datasets if not is_present(dataset, root)]
    if local is not None:
        for dataset in missing:
            _require_present(dataset, Path(local))
    if not missing:
        return []
    temporary_sibling(root / _LOCK)  # makes the folder, or says why it cannot
    try:
        with FileLock(root / _LOCK, timeout=0):
            for dataset in missing:
                if local is None:
                    _download(dataset, downloader, root)
                else:
                    _copy(dataset, Path(local), root)
            shutil.rmtree(root / _DOWNLOADS, ignore_errors=True)
    except Timeout:
        raise InputError("another mtfeat data is filling this folder. Wait for it to end.", root) from None
    return missing


def _require_present(dataset: Dataset, local: Path) -> None:
    for name in dataset.required:
        if not (local / name).is_file():
            cure = "Give a folder that mtfeat data has filled, or leave this set out."
            raise InputError(f"has no {name}, of the set {dataset.name}. {cure}", local)


def _download(dataset: Dataset, downloader: Downloader, root: Path) -> None:
    with progress.task(f"Making {dataset.name}", len(dataset.files)) as advance:
        for name, content in zip(dataset.files, dataset.build(downloader, dataset.pins), strict=True):
            if not (root / name).exists():
                with write_bytes(root / name) as stream:
                    shutil.copyfileobj(io.BytesIO(content), stream)  # in pieces, so that Ctrl-C is heard
            advance(1)


def _copy(dataset: Dataset, local: Path, root: Path) -> None:
    # Those that may be absent go first, so that a set is not taken for complete before they are there.
    for name in (*dataset.extras, *dataset.optional, *dataset.required):
        if (local / name).is_file() and not (root / name).exists():
            temporary = temporary_sibling(root / name)
            try:
                shutil.copyfile(local / name, temporary)
                temporary.replace(root / name)
            finally:
                temporary.unlink(missing_ok=True)
