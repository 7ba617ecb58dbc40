"""The folder in which other programs' commands, logs and prepared files are kept."""

from __future__ import annotations

import re
import shutil
import tempfile
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from mtfeat import __version__
from mtfeat.cache import Cache
from mtfeat.config.paths import NOT_UTF8, link_plainly
from mtfeat.errors import InputError
from mtfeat.file_versions import stamp
from mtfeat.rules.table import Layout
from mtfeat.rules.table_file import TableFile

_PLAIN_PATH = re.compile(rf"""[^\s#"'<>=,{NOT_UTF8}]+""")  # one that any config and any <seg> tag can hold


class Workspace:
    """A folder for other programs' files: calls/ has a folder for each run, and files/ the prepared tables.

    With no `root` it is temporary, and only the folders of failed calls outlast `close`.
    """

    def __init__(self, root: Path | None = None) -> None:
        self._given = root
        self.calls: list[Path] = []

    @cached_property
    def _temporary(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="mtfeat-"))

    def _folder(self, name: str) -> Path:
        folder = Path(self._given or self._temporary).absolute() / name
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot be made ({error.strerror}). Choose another folder.", folder) from None
        return folder

    def new_call(self, program: str) -> Path:
        """Make an empty folder for a call. The random ending lets several processes share a workspace."""
        parent = self._folder("calls")
        number = sum(1 for _ in parent.iterdir())
        folder = Path(tempfile.mkdtemp(prefix=f"{number:04}-{program}-", dir=parent))
        folder.chmod(parent.stat().st_mode)
        self.calls.append(folder)
        return folder

    def copy_calls(self, start: int, folder: Path) -> None:
        """Copy the calls from number `start` on, less their links to grammars."""
        for call in self.calls[start:]:
            name, _, _ = call.name.rpartition("-")  # without the random ending
            target = folder / name
            shutil.copytree(call, target, ignore=shutil.ignore_patterns("table.*"), dirs_exist_ok=True)

    def derived(
        self, sources: Sequence[Path], name: str, make: Callable[[Path], object], key: object = None
    ) -> Path:
        """Return a file or folder that `make` writes from `sources`, and that is cached in the workspace.

        It is made again only if a source, `name` or `key` changes.
        """
        inputs = {"version": __version__, "sources": list(map(stamp, sources)), "name": name, "key": key}
        cache = Cache(self._folder("files"))
        step = cache.step("derived", f"Writing {name}", inputs, lambda folder: make(folder / name))
        return step.file(name).path

    def table_file(self, path: Path, layout: Layout, jobs: int | None) -> TableFile:
        """Open a table for filtering. One that `derived` made is short-lived, and not worth an index."""
        is_derived = path.is_relative_to(self._folder("files"))
        return TableFile(path, layout, jobs, is_read_whole=is_derived)

    def plain_path(self, path: Path) -> Path:
        """Return `path`, or a link to it if it has a character that the decoders' configs cannot hold."""
        if _PLAIN_PATH.fullmatch(str(path)):
            return path
        if not _PLAIN_PATH.fullmatch(str(self._temporary)):
            raise InputError(
                "the decoder cannot read this path. Set TMPDIR to a folder with a plain name.", path
            )
        return self._temporary / link_plainly(path, self._temporary)

    def close(self) -> None:
        if "_temporary" not in vars(self):  # the folder was never made
            return
        if self._given is None and any((call / "failed").exists() for call in self.calls):
            for folder in [self._temporary / "files", *self.calls]:
                if not (folder / "failed").exists():
                    shutil.rmtree(folder, ignore_errors=True)
        else:
            shutil.rmtree(self._temporary, ignore_errors=True)
        del self._temporary
