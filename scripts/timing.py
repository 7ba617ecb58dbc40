"""What a whole process costs, for the benchmarks."""

from __future__ import annotations

import os
import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

MTFEAT = [sys.executable, "-m", "mtfeat", "-q"]
HEADING = "| run | CPU s | wall s | peak MB |\n|---|---|---|---|"


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float


def measure(label: str, command: Sequence[str], folder: Path, stdin: Path | None = None) -> Cost:
    """Run a command in `folder`, where it leaves the files output and log, and print a table row."""
    start = time.perf_counter()
    with (
        (stdin or Path(os.devnull)).open("rb") as source,
        (folder / "output").open("wb") as output,
        (folder / "log").open("wb") as log,
    ):
        process = subprocess.Popen(command, stdin=source, stdout=output, stderr=log, cwd=folder)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{label} failed:\n{(folder / 'log').read_text(errors='replace')[-2000:]}")
    return cost_of(label, usage, start)


def cost_of(label: str, usage: resource.struct_rusage, start: float) -> Cost:
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    cost = Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, kilobytes / 1024)
    print(f"| {label} | {cost.cpu:.2f} | {cost.wall:.2f} | {cost.megabytes:,.0f} |", flush=True)
    return cost
