"""Per-sentence grammars, parsed once and then read back from disk."""

from __future__ import annotations

import contextlib
import os
import tempfile
import threading
from pathlib import Path
from typing import IO

import numpy as np

from mtfeat._decoder import GrammarParser, LanguageModel
from mtfeat.backends.builtin.parsing import Parsed, parse_file
from mtfeat.saved import stamp
from mtfeat.textio import writing_to


class GrammarStore:
    """Memory holds only the grammars in use. The file has no name, so not even a kill leaves it behind."""

    def __init__(self, model: LanguageModel, folder: Path | None, keep: bool) -> None:
        self._model = model
        self._folder = folder
        self._keep = keep
        self._file: IO[bytes] | None = None
        self._places: dict[tuple[int, ...], tuple[int, int]] = {}
        self._lock = threading.Lock()

    def load(self, path: Path) -> Parsed:
        key = stamp(path)
        if self._file is not None and key in self._places:
            offset, size = self._places[key]
            return np.frombuffer(os.pread(self._file.fileno(), size, offset), dtype=np.uint8)
        parsed = parse_file(GrammarParser(self._model), path)
        if self._keep and parsed.size < 2**30:  # one read returns less than 2 GB
            self._append(key, parsed)
        return parsed

    def _append(self, key: tuple[int, ...], parsed: Parsed) -> None:
        with self._lock, writing_to(self._folder or f"{tempfile.gettempdir()} (TMPDIR)"):
            if self._file is None:
                if self._folder is not None:
                    self._folder.mkdir(parents=True, exist_ok=True)
                self._file = tempfile.TemporaryFile(dir=self._folder)  # noqa: SIM115 - closed in close()
            offset = self._file.tell()
            self._file.write(parsed.data)
            self._file.flush()
            self._places[key] = offset, parsed.size

    def close(self) -> None:
        self._places.clear()
        if self._file is not None:
            with contextlib.suppress(OSError):  # on a full disk, closing tries the failed write again
                self._file.close()
            self._file = None
