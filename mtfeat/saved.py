"""The folders that mtfeat saves, such as models, annotated grammars and runs.

Each is written whole or not at all, and has a manifest, mtfeat.json, with its kind, its format version and
its files' checksums. The manifest also shows which files are mtfeat's own, and so may be replaced.
"""

from __future__ import annotations

import contextlib
import json
import os
import re
import shutil
import time
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from isal import isal_zlib

from mtfeat import __version__
from mtfeat.errors import InputError
from mtfeat.file_versions import content_hash, stamp
from mtfeat.textio import StrPath, is_stdout, temporary_sibling, write_text, writing_to

MANIFEST = "mtfeat.json"

_LARGE_BYTES = 4 << 20  # a smaller file is read at every check, which takes a few milliseconds
_TRUSTED_SECONDS = 30 * 24 * 3600  # after which a large file is read again, since a disk may decay
_SETTLED_SECONDS = 2  # the coarsest file systems' clocks tick this often


def _files_under(folder: Path) -> list[str]:
    """List the files and symbolic links at any depth, by their paths from the folder."""
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted(str(path.relative_to(folder)) for path in paths)


def _checksum(path: Path) -> int:
    """Compute a file's CRC-32."""
    checksum = 0
    with path.open("rb", buffering=0) as stream:
        while block := stream.read(1 << 18):
            checksum = isal_zlib.crc32(block, checksum)
    return checksum


def _has_checksum(path: Path, checksum: int) -> bool:
    """Check a file against its checksum.

    Reading a large file at every start would be slow. So one that passes gets a receipt: an empty file in the
    user's cache, named by the file's inode, size and times. The receipt does not hold for a copy, or after
    any write.
    """
    if path.stat().st_size < _LARGE_BYTES:
        return _checksum(path) == checksum
    receipt = _receipt(path, str(checksum))
    if _is_recent(receipt):
        return True
    if _checksum(path) != checksum:
        return False
    _leave_receipt(receipt)
    return True


def remembered_hash(path: Path) -> str:
    """Return `content_hash(path)`. That of a large file is kept in a receipt, which holds until any write."""
    if not path.is_file() or path.stat().st_size < _LARGE_BYTES:
        return content_hash(path)
    receipt = _receipt(path, "hash")
    with contextlib.suppress(OSError):
        if _is_recent(receipt) and (known := re.fullmatch(rb"[0-9a-f]{64}", receipt.read_bytes())):
            return known[0].decode()
    # A second write within the same tick of the clock would leave the file's times as they are.
    is_settled = time.time() - path.stat().st_ctime > _SETTLED_SECONDS
    found = content_hash(path)
    if is_settled:
        _leave_receipt(receipt, found)
    return found


def _receipt(path: Path, subject: str) -> Path:
    return cache_folder() / "checked-files" / "-".join(map(str, (*stamp(path), subject)))


def _leave_receipt(receipt: Path, text: str = "") -> None:
    """Write a receipt, and remove those that have expired."""
    with contextlib.suppress(OSError):  # without a receipt the file is just read again
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.write_text(text, "ascii")
        for other in receipt.parent.glob("*-*-*-*-*-*"):  # only what is named like a receipt
            if not _is_recent(other):
                other.unlink()


def _is_recent(receipt: Path) -> bool:
    try:
        return time.time() - receipt.stat().st_mtime < _TRUSTED_SECONDS
    except OSError:
        return False


def _manifest_checksum(manifest: Mapping[str, Any]) -> int:
    content = {key: value for key, value in manifest.items() if key != "checksum"}
    return isal_zlib.crc32(json.dumps(content).encode())


def write_manifest(folder: StrPath, kind: str, version: int, content: Mapping[str, Any]) -> None:
    """Write the manifest last: it lists what the folder holds by then, with sizes and checksums."""
    folder = Path(folder)
    paths = {name: folder / name for name in _files_under(folder) if name != MANIFEST}
    manifest = {
        "kind": kind,
        "format": version,
        "mtfeat": __version__,
        **content,
        "files": sorted(entry.name for entry in folder.iterdir() if entry.name != MANIFEST),
        "sizes": {name: path.lstat().st_size for name, path in paths.items()},
        "checksums": {name: _checksum(path) for name, path in paths.items() if not path.is_symlink()},
    }
    _save_manifest(folder, manifest)


def unlist_changed_files(folder: Path, within: str) -> None:
    """Take the files that have changed in a subfolder out of the manifest, so that they may change again."""
    manifest = find_manifest(folder)
    assert manifest is not None
    for name, checksum in list(manifest["checksums"].items()):
        path = folder / name
        if Path(name).is_relative_to(within) and not (path.is_file() and _has_checksum(path, checksum)):
            del manifest["checksums"][name]
            del manifest["sizes"][name]
    _save_manifest(folder, manifest)


def _save_manifest(folder: Path, manifest: dict[str, Any]) -> None:
    manifest["checksum"] = _manifest_checksum(json.loads(json.dumps(manifest)))
    write_text(folder / MANIFEST, json.dumps(manifest, indent=1, ensure_ascii=False) + "\n")


def _has_size(path: Path, size: int) -> bool:
    try:
        return size in (path.lstat().st_size, path.stat().st_size)
    except (OSError, ValueError):
        return False


def has_all_files(folder: Path, manifest: Mapping[str, Any]) -> bool:
    """Tell whether each file that the manifest lists is there at its full size. No file is read."""
    return all(_has_size(folder / name, size) for name, size in manifest.get("sizes", {}).items())


def find_damage(folder: Path, manifest: Mapping[str, Any], optional: str | None = None) -> str | None:
    """Name the first file that is missing or differs from its checksum, with what is wrong with it.

    Files that match the glob pattern `optional` may be missing.
    """
    if "checksums" in manifest and manifest.get("checksum") != _manifest_checksum(manifest):
        return f"{MANIFEST} is damaged or was edited"
    for name in manifest.get("files", []):
        if not (folder / name).exists():
            return f"{name} is missing"
    for name, checksum in manifest.get("checksums", {}).items():
        path = folder / name
        if optional and path.match(optional) and not path.exists():
            continue
        if not path.is_file() or path.stat().st_size < manifest["sizes"][name]:
            return f"{name} is missing or cut off"
        if not _has_checksum(path, checksum):
            return f"{name} is damaged or was edited"
    return None


def find_manifest(folder: StrPath) -> dict[str, Any] | None:
    """Return the folder's manifest, or None if it has no sound one."""
    try:
        manifest = json.loads((Path(folder) / MANIFEST).read_bytes())
    except (OSError, ValueError):
        return None
    sound = isinstance(manifest, dict) and isinstance(manifest.get("format"), int) and "kind" in manifest
    return manifest if sound else None


def read_manifest(folder: StrPath, kind: str, newest: int, optional: str | None = None) -> dict[str, Any]:
    """Return the manifest of an undamaged folder of this kind, in a format up to `newest`."""
    if not Path(folder).exists():
        raise InputError(f"no such folder. Give the path of a {kind}.", folder)
    manifest = find_manifest(folder)
    if manifest is None:
        raise InputError(f"not a {kind}: it has no readable {MANIFEST}. Check the path.", folder)
    if manifest["kind"] != kind:
        raise InputError(f"this is a {manifest['kind']}. Give a {kind}.", folder)
    if manifest["format"] > newest:
        raise InputError(f"its format, {manifest['format']}, is newer than {newest}. Upgrade mtfeat.", folder)
    if damage := find_damage(Path(folder), manifest, optional):
        raise InputError(f"{damage}. Copy or make the {kind} again.", folder)
    return manifest


def require_replaceable(path: StrPath, kind: str) -> None:
    """Refuse an output path unless it is free, an empty folder, or an earlier folder of this kind."""
    target = Path(path)
    if is_stdout(path):
        raise InputError(f"a {kind} cannot go to standard output. Give a folder's name.")
    if not target.exists() or (target.is_dir() and not any(target.iterdir())):
        return
    manifest = find_manifest(target)
    if manifest is None or manifest["kind"] != kind:
        raise InputError(f"already exists and is not a {kind}. Choose another output, or remove it.", path)


@contextlib.contextmanager
def new_folder(path: StrPath, kind: str) -> Iterator[Path]:
    """Yield a temporary folder that becomes `path` on success. Call `write_manifest` on it last.

    An earlier folder of the same kind is replaced; files that its manifest does not list are kept.
    """
    require_replaceable(path, kind)
    target = Path(path).resolve()
    if target == Path.cwd():  # the shell would be left in a folder that is gone
        raise InputError("the working directory cannot be replaced. Name a folder inside it.", path)
    temporary = temporary_sibling(target)
    try:
        with writing_to(path, temporary):
            temporary.mkdir()
            yield temporary
        old = find_manifest(target)
        if old is None:
            temporary.replace(target)
            return
        aside = target.replace(temporary_sibling(target))
        temporary.replace(target)
        ours = {MANIFEST, *old.get("files", []), *old.get("sizes", [])}
        for name in _files_under(aside):
            if name not in ours:
                (aside / name).replace(_free_path(target, name))
        shutil.rmtree(aside)
    finally:
        shutil.rmtree(temporary, ignore_errors=True)


def _free_path(folder: Path, name: str) -> Path:
    """Make room for a user's file in a folder. Where its name is taken, it gets the suffix `.kept`."""
    *parents, last = Path(name).parts
    for parent in parents:
        folder /= parent
        while os.path.lexists(folder) and (folder.is_symlink() or not folder.is_dir()):
            folder = folder.with_name(f"{folder.name}.kept")
        folder.mkdir(exist_ok=True)
    while os.path.lexists(folder / last):
        last += ".kept"
    return folder / last


def file_names(names: Iterable[str]) -> dict[str, str]:
    """Choose a safe file name for each name. They differ even on a file system that ignores case."""
    chosen: dict[str, str] = {}
    for name in names:
        stem = re.sub(r"\W+", "-", name).strip("-")[:80] or "set"
        while stem.lower() in map(str.lower, chosen.values()):
            stem += "_"
        chosen[name] = stem
    return chosen


def cache_folder() -> Path:
    """Return the user's cache: $MTFEAT_CACHE, or else ~/.cache/mtfeat."""
    if chosen := os.environ.get("MTFEAT_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mtfeat"
