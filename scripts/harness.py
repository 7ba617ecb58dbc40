"""The benchmarks' one way to measure a program or a function, to keep their files, and to print tables."""

from __future__ import annotations

import argparse
import contextlib
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from mtfeat.errors import MtfeatError
from mtfeat.saved import find_manifest, require_replaceable, write_manifest
from mtfeat.text_table import table_lines
from mtfeat.textio import open_bytes

Command: TypeAlias = Sequence[str | int | Path]

MTFEAT = [sys.executable, "-m", "mtfeat", "-q"]

_MAXRSS_PER_MEGABYTE = 1024**2 if sys.platform == "darwin" else 1024  # macOS counts bytes, Linux kilobytes
_SHOWN_LOG_CHARACTERS = 2000


@dataclass(frozen=True)
class Cost:
    """A cost is in seconds and in megabytes of peak resident memory.

    The peak is never below that of the script itself, which the system counts towards its children.
    """

    cpu: float
    wall: float
    megabytes: float


@dataclass(frozen=True)
class Run(Cost):
    """A run is a program's cost, with the lines that it printed."""

    output: list[str]


def _cpu_seconds(usage: resource.struct_rusage) -> float:
    return usage.ru_utime + usage.ru_stime


def _own_cpu_seconds() -> float:
    usages = (resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(map(_cpu_seconds, usages))


def time_call(work: Callable[[], object]) -> Cost:
    """Measure a function in this process. The peak memory is the process's so far."""
    cpu_start = _own_cpu_seconds()
    wall_start = time.perf_counter()
    work()
    wall = time.perf_counter() - wall_start
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / _MAXRSS_PER_MEGABYTE
    return Cost(_own_cpu_seconds() - cpu_start, wall, megabytes)


def run_program(command: Command, stdin: Path | None = None, *, line_by_line: bool = False) -> Run:
    """Measure a whole process and its children. If it fails, end the script with its log.

    It runs in an empty folder that is removed afterwards, so give absolute paths for what must stay.
    With `line_by_line`, each line of `stdin` is sent only when the one before has been answered.
    """
    arguments = [str(argument) for argument in command]
    with (
        scratch_folder() as folder,
        (stdin or Path(os.devnull)).open("rb") as input,
        tempfile.TemporaryFile() as output,
        tempfile.TemporaryFile() as log,
    ):
        start = time.perf_counter()
        process = subprocess.Popen(
            arguments,
            stdin=subprocess.PIPE if line_by_line else input,
            stdout=subprocess.PIPE if line_by_line else output,
            stderr=log,
            cwd=folder,
        )
        if line_by_line:
            output.writelines(_answers(process, input))
        _, status, usage = os.wait4(process.pid, 0)  # unlike Popen.wait, it gives the process's own usage
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            message = log.read().decode(errors="replace")[-_SHOWN_LOG_CHARACTERS:]
            sys.exit(f"{' '.join(arguments)} failed:\n{message}")
        output.seek(0)
        lines = [line.decode().removesuffix("\n") for line in output]
    return Run(_cpu_seconds(usage), wall, usage.ru_maxrss / _MAXRSS_PER_MEGABYTE, lines)


def _answers(process: subprocess.Popen[bytes], lines: Iterable[bytes]) -> Iterator[bytes]:
    assert process.stdin and process.stdout
    # If the program has ended early, its exit status and log tell why.
    with contextlib.suppress(BrokenPipeError), process.stdout, process.stdin:
        for line in lines:
            process.stdin.write(line)
            process.stdin.flush()
            yield process.stdout.readline()


def median_cost(costs: Sequence[Cost]) -> Cost:
    return Cost(
        statistics.median(cost.cpu for cost in costs),
        statistics.median(cost.wall for cost in costs),
        statistics.median(cost.megabytes for cost in costs),
    )


class Benchmark:
    """A benchmark is a table of costs, each the median of `repeats` measurements."""

    def __init__(self, repeats: int = 1) -> None:
        self.repeats = repeats
        self.costs: dict[str, Cost] = {}

    def program(
        self, label: str, command: Command, stdin: Path | None = None, *, line_by_line: bool = False
    ) -> Run:
        """Add a row for a whole process; see `run_program`."""
        print(f"Measuring {label}", file=sys.stderr)
        runs = [run_program(command, stdin, line_by_line=line_by_line) for _ in range(self.repeats)]
        cost = median_cost(runs)
        self.costs[label] = cost
        return Run(cost.cpu, cost.wall, cost.megabytes, runs[-1].output)

    def call(self, label: str, work: Callable[[], object]) -> Cost:
        """Add a row for a function in this process; see `time_call`."""
        print(f"Measuring {label}", file=sys.stderr)
        self.costs[label] = median_cost([time_call(work) for _ in range(self.repeats)])
        return self.costs[label]

    def print(self, peer: str | None = None) -> None:
        """Print the costs and, if the row `peer` was measured, each one's ratio to it."""
        header = ["run" if self.repeats == 1 else f"median of {self.repeats}", "CPU s", "wall s", "peak MB"]
        peer_cost = self.costs.get(peer) if peer else None
        if peer_cost:
            header += ["CPU / peer", "wall / peer", "peak / peer"]
        rows = []
        for label, cost in self.costs.items():
            row = [f"{label} (peer)" if label == peer else label]
            row += [f"{cost.cpu:.2f}", f"{cost.wall:.2f}", f"{cost.megabytes:,.0f}"]
            if peer_cost:
                row.append(ratio(cost.cpu, peer_cost.cpu))
                row.append(ratio(cost.wall, peer_cost.wall))
                row.append(ratio(cost.megabytes, peer_cost.megabytes))
            rows.append(row)
        print_table(header, rows)


def ratio(numerator: float, denominator: float) -> str:
    """Format a ratio. A time that is too short to measure gives NA."""
    return f"{numerator / denominator:.2f}" if denominator > 0 else "NA"


def print_scaling(one_core: Cost, two_cores: Cost, tenfold: Cost | None = None) -> None:
    print(f"Two cores against one, in wall time: {ratio(one_core.wall, two_cores.wall)} times as fast")
    if tenfold:
        print(f"Ten times the input: {ratio(tenfold.cpu, one_core.cpu)} times the CPU time")


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print("", *table_lines([header, *rows]), "", sep="\n", flush=True)


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """Make a new folder, and remove it afterwards. The scripts delete nothing else."""
    with tempfile.TemporaryDirectory(prefix="mtfeat-") as name:
        yield Path(name)


def claim_folder(folder: Path, kind: str) -> None:
    """Mark a new or empty folder as this script's. Refuse any other, whose files it might overwrite."""
    try:
        require_replaceable(folder, kind)
    except MtfeatError as error:
        sys.exit(str(error))
    if find_manifest(folder) is None:
        folder.mkdir(parents=True, exist_ok=True)
        write_manifest(folder, kind, 1, {})


def unpack(packed: Path, plain: Path) -> Path:
    """Decompress a file, so that no program does so on the clock."""
    with open_bytes(packed) as source, plain.open("wb") as target:
        shutil.copyfileobj(source, target)
    return plain


def absolute_path(text: str) -> Path:
    return Path(text).absolute()


def script_parser(description: str | None, *paths: str) -> argparse.ArgumentParser:
    """Make a parser whose positional arguments, named by `paths`, are absolute paths."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name in paths:
        parser.add_argument(name, type=absolute_path)
    return parser


def benchmark_parser(description: str | None, *paths: str, repeats: int = 1) -> argparse.ArgumentParser:
    parser = script_parser(description, *paths)
    parser.add_argument(
        "--repeats", type=int, default=repeats, help="measurements of which to take the median"
    )
    return parser
