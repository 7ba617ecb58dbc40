"""The recorded answers of cdec, Moses and their tools, and the stand-ins that one test gets.

Each test file has one recording, recordings/<its path>.json.xz, which lists the calls of each of its tests.
"""

import functools
import json
import lzma
import shlex
import sys
from pathlib import Path

import pytest
from filelock import FileLock

RECORDINGS = Path(__file__).with_name("recordings")
STAND_IN = Path(__file__).with_name("stand_in.py")
RECORDED_PROGRAMS = {
    *("cdec", "kbest_cut_mira", "atools", "fast_align"),
    *("moses", "extractor", "kbmira", "mert", "train-model.perl"),
    *("lmplz", "build_binary"),
}


def recording_path(test_file):
    tests = RECORDINGS.parent.parent
    return RECORDINGS / test_file.relative_to(tests).with_suffix(".json.xz")


def read_recording(path):
    return json.loads(lzma.decompress(path.read_bytes())) if path.exists() else {}


_read_once = functools.cache(read_recording)


class StandIns:
    """The executables that record or replay one test's calls. They are in the folder `bin`."""

    def __init__(self, folder, recording, test):
        self.bin = folder / "bin"
        self.bin.mkdir()
        self._folder = folder
        self._recording = recording
        self._test = test

    def recorder(self, name, real):
        """Return the path of an executable that runs the program `real` and notes its answers."""
        return self._install(name, real)

    def replayer(self, name):
        """Return the path of an executable that answers as the program did."""
        calls = _read_once(self._recording).get(self._test, [])
        (self._folder / "recorded.json").write_text(json.dumps(calls))
        return self._install(name, "")

    def _install(self, name, real):
        # -E and -S skip the environment and the site packages, which take most of Python's start.
        command = shlex.join(map(str, [sys.executable, "-ES", STAND_IN, self._folder, name, real]))
        path = self.bin / name
        path.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        path.chmod(0o755)
        return str(path)

    def complaints(self):
        """Return what the replayers said of the calls for which they had no answer."""
        return [path.read_text(errors="replace") for path in sorted(self._folder.glob("complaint.*"))]

    def save(self, lock, local_paths):
        """Replace the test's calls in the recording, unless they hold one of this machine's paths."""
        calls = sorted({path.read_text() for path in self._folder.glob("call.*")})
        for local_path in map(str, local_paths):
            if any(local_path in call for call in calls):
                pytest.fail(f"The calls hold the path {local_path}, so they would replay nowhere else.")
        if not calls:
            return
        with FileLock(lock):  # other workers may run tests of the same file
            tests = read_recording(self._recording)
            tests[self._test] = [json.loads(call) for call in calls]
            self._recording.parent.mkdir(parents=True, exist_ok=True)
            self._recording.write_bytes(lzma.compress(json.dumps(dict(sorted(tests.items()))).encode()))
