"""Time `mtfeat compare` beside `sacrebleu --paired-ar`: four WMT11 systems, 10,000 trials, whole processes.

python scripts/bench_compare.py DATA [--repeats 3]
"""

from __future__ import annotations

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from mtfeat.textio import read_lines, write_lines

SYSTEMS = ("udein", "online-A", "online-B", "udein-contrastive")
TRIALS = "10000"
TARGET = 0.5


def _cpu_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _time(arguments: list[str]) -> tuple[float, float, str]:
    wall, cpu = time.perf_counter(), _cpu_time()
    result = subprocess.run([sys.executable, "-m", *arguments], capture_output=True, text=True, check=True)
    return time.perf_counter() - wall, _cpu_time() - cpu, result.stdout


def _commands(data: Path, folder: Path) -> dict[str, list[str]]:
    reference = str(data / "en-es" / "newstest2011.raw.es")
    files = [str(folder / name) for name in SYSTEMS]
    for name, file in zip(SYSTEMS, files, strict=True):
        write_lines(file, read_lines(data / "outputs" / "wmt11" / f"{name}.es.gz"))
    return {
        "sacrebleu": ["sacrebleu", reference, "-i", *files, "--paired-ar", "--paired-ar-n", TRIALS],
        "mtfeat": ["mtfeat", "compare", "--ref", reference, *files, "--trials", TRIALS, "--json"],
    }


def _print_agreement(theirs: str, ours: str) -> None:
    print("| system | BLEU, sacrebleu | BLEU, mtfeat | p, sacrebleu | p, mtfeat |\n|---|--:|--:|--:|--:|")
    for name, peer, own in zip(SYSTEMS, json.loads(theirs), json.loads(ours)["systems"], strict=True):
        values = (peer["BLEU"]["score"], own["bleu"], peer["BLEU"]["p_value"], own["p"])
        print(f"| {name} | {' | '.join('' if value is None else f'{value:.4f}' for value in values)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        commands = _commands(options.data, Path(folder))
        rounds = [
            {name: _time(command) for name, command in commands.items()} for _ in range(options.repeats)
        ]
    _print_agreement(rounds[0]["sacrebleu"][2], rounds[0]["mtfeat"][2])
    walls = {name: statistics.median(each[name][0] for each in rounds) for name in commands}
    cpus = {name: statistics.median(each[name][1] for each in rounds) for name in commands}
    print(
        f"\n| median of {options.repeats} | sacrebleu | mtfeat | ratio (target {TARGET}) |\n|---|--:|--:|--:|"
    )
    for label, seconds in (("wall time", walls), ("CPU time", cpus)):
        peer, own = seconds["sacrebleu"], seconds["mtfeat"]
        print(f"| {label} | {peer:.2f} s | {own:.2f} s | {own / peer:.2f} |")


if __name__ == "__main__":
    main()
