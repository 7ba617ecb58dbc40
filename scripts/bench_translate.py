"""Time an exported system on one core: its first sentence, a file, and a line at a time.

The peer is the way without it: `mtfeat extract` and then `mtfeat decode`, for a hierarchical system with no
features of its own.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from timing import HEADING, MTFEAT, Cost, cost_of, measure

from mtfeat.config.weights import write_weights
from mtfeat.textio import read_lines, write_lines


def in_turns(command: list[str], lines: list[str]) -> tuple[Cost, list[str]]:
    """Each line is written only once the last has been answered."""
    start, answers = time.perf_counter(), []
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    assert process.stdin and process.stdout
    for line in lines:
        print(line, file=process.stdin, flush=True)
        answers.append(process.stdout.readline().removesuffix("\n"))
    process.stdin.close()
    return cost_of("translate, a line at a time", os.wait4(process.pid, 0)[2], start), answers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", type=Path)
    parser.add_argument("text", type=Path)
    parser.add_argument("--sentences", type=int, default=200)
    parser.add_argument("--pop-limit", default="50")
    parser.add_argument("--peer", action="store_true")
    arguments = parser.parse_args()
    system, lines = arguments.system.absolute(), read_lines(arguments.text)[: arguments.sentences]
    search = ["--pop-limit", arguments.pop_limit, "-j", "1"]
    command = [*MTFEAT, "translate", str(system), *search]
    print(HEADING)
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        write_lines(work / "one", lines[:1])
        write_lines(work / "all", lines)
        first = measure("translate, one sentence", command, work, work / "one")
        whole = measure(f"translate, a file of {len(lines)}", command, work, work / "all")
        turns, answers = in_turns(command, lines)
        if answers != read_lines(work / "output"):
            raise SystemExit("a line at a time gives other translations than the file")
        if arguments.peer:
            write_weights(
                work / "weights", json.loads((system / "mtfeat.json").read_bytes())["system"]["weights"]
            )
            files = {"source": "source", "target": "target", "alignment": "links"}
            extract = [
                *MTFEAT,
                "extract",
                *(f"--{role}={system / 'corpus' / f}" for role, f in files.items()),
            ]
            decode = [*MTFEAT, "decode", "-c", str(system / "cdec.ini"), "-w", "weights", *search]
            peer = measure("extract", [*extract, "-j", "1", "-i", "all", "-o", "rules"], work).cpu
            peer += measure("decode", [*decode, "-i", "rules/input.sgm"], work).cpu
            print(f"\nA file takes {whole.cpu / peer:.2f} of the CPU time of extract and decode.")
    for label, cost in (("from a file", whole), ("a line at a time", turns)):
        cpu, wall = ((len(lines) - 1) / t for t in (cost.cpu - first.cpu, cost.wall - first.wall))
        print(f"After the first, {label}: {cpu:.1f} sentences a CPU second, {wall:.1f} a second")


if __name__ == "__main__":
    main()
