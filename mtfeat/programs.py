"""Running other people's programs: found before any work, watched while they run, and never left behind."""

from __future__ import annotations

import contextlib
import os
import selectors
import shlex
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from mtfeat.errors import InputError, MtfeatError
from mtfeat.textio import write_text

DEFAULT_TIMEOUT = 1800.0  # long enough for a large table to load in silence
_TAIL_LINES, _TAIL_BYTES = 12, 4000


def find_program(name: str, given: str | None, setting: str) -> str:
    """The absolute path of the program `given` by the user's `setting`, or else of `name` on PATH."""
    wanted = str(Path(given).expanduser()) if given and given.startswith("~") else given or name
    if found := shutil.which(wanted):
        return str(Path(found).absolute())
    if given is None:
        raise InputError(f"the program {name} is not on PATH. Install it, or give its path with {setting}.")
    state = "is not an executable file" if Path(wanted).exists() else "does not exist"
    raise InputError(f"the program {given} {state}. Give the path of {name} with {setting}.")


@dataclass(frozen=True)
class Call:
    """One run of a program. Its folder holds the files `command`, `input`, `output` and `log`."""

    arguments: Sequence[str | Path]
    folder: Path
    cwd: Path | None = None
    env: dict[str, str] | None = None

    @property
    def input(self) -> Path:
        return self.folder / "input"

    @property
    def output(self) -> Path:
        return self.folder / "output"

    @property
    def log(self) -> Path:
        return self.folder / "log"

    def error(self, problem: str) -> MtfeatError:
        """An error that ends with the end of the log. The folder is then kept, even if temporary."""
        (self.folder / "failed").touch()
        with self.log.open("rb") as log:
            log.seek(max(self.log.stat().st_size - _TAIL_BYTES, 0))
            lines = [line for line in log.read().decode(errors="replace").splitlines() if line.strip()]
        tail = "".join(f"\n    {line}" for line in lines[-_TAIL_LINES:])
        ending = f"The log ends:{tail}" if tail else "The log is empty."
        program = Path(self.arguments[0]).name
        return MtfeatError(f"{program} {problem} Its command and log are in {self.folder}. {ending}")


def printed_lines(path: Path) -> list[str]:
    """A program's output, cut at LF alone. Unlike a user's file it is taken as it is, since stray
    characters and an unfinished last line are signs of trouble."""
    return path.read_bytes().decode(errors="replace").split("\n")[:-1] if path.exists() else []


class _Running:
    def __init__(self, call: Call) -> None:
        self.call = call
        self.heard = time.monotonic()
        call.input.touch()
        call.log.touch()
        arguments = [str(argument) for argument in call.arguments]
        place, source = shlex.quote(str(call.cwd or Path.cwd())), shlex.quote(str(call.input))
        write_text(call.folder / "command", f"cd {place} && {shlex.join(arguments)} < {source}\n")
        try:
            # Its own session lets us end a wrapper script's children too. Pipes, unlike files, end the
            # program at its next write if this process is killed outright.
            with call.input.open("rb") as stdin:
                pipe = subprocess.PIPE
                options: dict[str, Any] = {"cwd": call.cwd, "env": call.env, "start_new_session": True}
                self.process = subprocess.Popen(arguments, stdin=stdin, stdout=pipe, stderr=pipe, **options)
        except OSError as error:
            message = f"cannot be run ({error.strerror}). Check that it was built for this machine."
            raise InputError(message, arguments[0]) from None

    def end_group(self) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)

    def has_ended(self, timeout: float) -> bool:
        if self.process.poll() is not None:
            self.end_group()  # a child that it left would hold the pipes open
            return True
        if time.monotonic() - self.heard > timeout:
            raise self.call.error(
                f"printed nothing for {timeout:g} s and was stopped. If it is only slow, raise --timeout."
            )
        return False

    def require_success(self) -> None:
        status = self.process.returncode
        if status > 0:
            raise self.call.error(f"failed with exit status {status}.")
        if status < 0:
            hint = ", perhaps for lack of memory; try fewer --jobs" if status == -signal.SIGKILL else ""
            raise self.call.error(f"crashed ({signal.strsignal(-status)}){hint}.")


def _copy(selector: selectors.BaseSelector, wait: float, watch: Callable[[Path, bytes], None]) -> bool:
    """Move what the programs have printed to their files, and tell whether there was any."""
    ready = selector.select(wait)
    for key, _ in ready:
        running, file = key.data
        if data := os.read(key.fd, 1 << 16):
            running.heard = time.monotonic()
            file.write(data)
            file.flush()
            watch(Path(file.name), data)
        else:
            selector.unregister(key.fileobj)
    return bool(ready)


def run_calls(
    calls: Sequence[Call],
    timeout: float | None = None,
    watch: Callable[[Path, bytes], None] = lambda path, data: None,
) -> None:
    """Run the calls side by side. If one fails or falls silent, or this process is stopped, all end.

    `watch` sees each piece that is added to an output or a log.
    """
    with contextlib.ExitStack() as stack:
        selector = stack.enter_context(selectors.DefaultSelector())
        active = []
        for call in calls:
            running = _Running(call)
            stack.enter_context(running.process)
            stack.callback(lambda one=running: one.process.returncode is None and one.end_group())  # type: ignore[misc]
            active.append(running)
            pipes: list[IO[bytes]] = [running.process.stdout, running.process.stderr]  # type: ignore[list-item]
            for pipe, path in zip(pipes, (call.output, call.log), strict=True):
                selector.register(pipe, selectors.EVENT_READ, (running, stack.enter_context(path.open("wb"))))
        while active:
            _copy(selector, 0.2 if selector.get_map() else 0.005, watch)
            for running in [one for one in active if one.has_ended(timeout or DEFAULT_TIMEOUT)]:
                while _copy(selector, 0, watch):
                    pass
                running.require_success()
                active.remove(running)
