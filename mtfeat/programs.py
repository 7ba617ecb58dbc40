"""Running external programs: finding them, logging their output, and stopping them when they hang."""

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

from mtfeat.errors import InputError, MtfeatError
from mtfeat.textio import write_text

DEFAULT_TIMEOUT = 1800.0  # seconds without output; long enough for a large table to load
# An error shows this much of the end of the log.
_TAIL_LINES = 12
_TAIL_BYTES = 4000
_READ_BYTES = 1 << 16
_OUTPUT_WAIT_SECONDS = 0.2
_EXIT_WAIT_SECONDS = 0.005  # once all pipes are closed, the programs are about to exit


def find_program(name: str, given: str | None, setting: str) -> str:
    """Return the absolute path of the program `given` by the user's `setting`, or else of `name` on PATH."""
    wanted = given or name
    if wanted.startswith("~"):
        wanted = str(Path(wanted).expanduser())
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
        """Return an error that quotes the end of the log, and mark the folder so that it is kept."""
        (self.folder / "failed").touch()
        with self.log.open("rb") as log:
            log.seek(max(self.log.stat().st_size - _TAIL_BYTES, 0))
            lines = [line for line in log.read().decode(errors="replace").splitlines() if line.strip()]
        tail = "".join(f"\n    {line}" for line in lines[-_TAIL_LINES:])
        ending = f"The log ends:{tail}" if tail else "The log is empty."
        program = Path(self.arguments[0]).name
        return MtfeatError(f"{program} {problem} Its command and log are in {self.folder}. {ending}")


def printed_lines(path: Path) -> list[str]:
    """Return the complete lines that a program wrote, split at LF alone.

    Unlike a user's file, the text is not tidied: stray characters or an unfinished line show a fault.
    """
    if not path.exists():
        return []
    return path.read_bytes().decode(errors="replace").split("\n")[:-1]


class _Running:
    """The process of a call, with the time at which it last printed anything."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self.last_output_time = time.monotonic()
        call.input.touch()
        call.log.touch()
        arguments = [str(argument) for argument in call.arguments]
        directory = shlex.quote(str(call.cwd or Path.cwd()))
        input_file = shlex.quote(str(call.input))
        write_text(call.folder / "command", f"cd {directory} && {shlex.join(arguments)} < {input_file}\n")
        try:
            # Its own session lets us end a wrapper script's children too. Pipes, unlike files, end the
            # program at its next write if this process is killed outright.
            with call.input.open("rb") as stdin:
                self.process = subprocess.Popen(
                    arguments,
                    stdin=stdin,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    cwd=call.cwd,
                    env=call.env,
                    start_new_session=True,
                )
        except OSError as error:
            message = f"cannot be run ({error.strerror}). Check that it was built for this machine."
            raise InputError(message, arguments[0]) from None

    def kill_group(self) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)

    def kill_if_running(self) -> None:
        if self.process.returncode is None:
            self.kill_group()

    def has_ended(self, timeout: float) -> bool:
        """Tell whether the program has ended. Raise an error if it has been silent for `timeout` seconds."""
        if self.process.poll() is not None:
            self.kill_group()  # a child that it left would hold the pipes open
            return True
        if time.monotonic() - self.last_output_time > timeout:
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


def _save_output(selector: selectors.BaseSelector, wait: float, watch: Callable[[Path, bytes], None]) -> bool:
    """Move what the programs have printed to their files, and tell whether there was any."""
    ready = selector.select(wait)
    for key, _ in ready:
        running, file = key.data
        data = os.read(key.fd, _READ_BYTES)
        if data:
            running.last_output_time = time.monotonic()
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
    """Run the calls in parallel. If one fails or falls silent, or this process is stopped, all are killed.

    `watch` sees each piece that is added to an output or a log.
    """
    with contextlib.ExitStack() as stack:
        selector = stack.enter_context(selectors.DefaultSelector())
        active = []
        for call in calls:
            running = _Running(call)
            process = stack.enter_context(running.process)
            stack.callback(running.kill_if_running)
            active.append(running)
            for pipe, path in ((process.stdout, call.output), (process.stderr, call.log)):
                assert pipe is not None
                file = stack.enter_context(path.open("wb"))
                selector.register(pipe, selectors.EVENT_READ, (running, file))
        while active:
            wait = _OUTPUT_WAIT_SECONDS if selector.get_map() else _EXIT_WAIT_SECONDS
            _save_output(selector, wait, watch)
            ended = [running for running in active if running.has_ended(timeout or DEFAULT_TIMEOUT)]
            for running in ended:
                while _save_output(selector, 0, watch):  # an error must quote the whole log
                    pass
                running.require_success()
                active.remove(running)
