"""Run one experiment from unaligned text to a verdict, on en-es and on a larger corpus, stage by stage.

    python scripts/bench_scale.py DATA WORK [--large FOLDER] [--jobs 2] [--scaling]

The experiment has a 5-gram model, and tests Context, ClassLM and JointLM together in three runs. FOLDER holds
the larger corpus, prepared, as train.en and train.es. Each system is then exported, and its first sentence is
timed beside the demo's. WORK keeps each finished measurement, so the script resumes after it.
"""

from __future__ import annotations

import json
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil
from experiments import Sections, write_experiment
from harness import (
    MTFEAT,
    Benchmark,
    Command,
    Cost,
    absolute_path,
    claim_folder,
    print_table,
    ratio,
    run_program,
    script_parser,
)

from mtfeat.cache import Cache
from mtfeat.experiment.plan import STEPS
from mtfeat.saved import MANIFEST
from mtfeat.textio import read_lines, write_lines, write_text

SAMPLE_SECONDS = 0.2
START_UP_REPEATS = 5
WHOLE_RUN = "the whole run"
DEMO = "the demo"
STAGES = {
    "align": "Aligning",
    "index": "Indexing",
    "lm": "The language model",
    "store": "Extracting",
    "column": "Annotating",
    "tune": "Tuning",
    "decode": "Translating",
}


class Sample(NamedTuple):
    time: float
    cpu: float  # of all the processes, so far
    megabytes: float  # of the largest process, mapped files included


def watch(command: Command) -> list[Sample]:
    """Run a program, and sample what it and its children use."""
    process = psutil.Popen([str(argument) for argument in command], stdout=sys.stderr)
    samples = []
    while process.poll() is None:
        with suppress(psutil.Error):  # a child may end meanwhile
            family = [process, *process.children(recursive=True)]
            cpu = sum(sum(member.cpu_times()[:4]) for member in family)
            largest = max(member.memory_info().rss for member in family)
            samples.append(Sample(time.time(), cpu, largest / 2**20))
        time.sleep(SAMPLE_SECONDS)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return samples


def cost_between(samples: Sequence[Sample], start: float, end: float) -> Cost:
    times, cpu, megabytes = np.array(samples).T
    cpu_start, cpu_end = np.interp([start, end], times, cpu)
    peak = megabytes[(times >= start) & (times <= end)].max(initial=0)
    return Cost(cpu_end - cpu_start, end - start, peak)


def stage_costs(samples: Sequence[Sample], run_folder: Path) -> dict[str, Cost]:
    """Add up the steps of each stage. A step's manifest is written when it ends, and has its duration."""
    steps = defaultdict(list)
    for folder, manifest in Cache(run_folder / STEPS).finished():
        kind = folder.name.partition("-")[0]
        stage = manifest["step"] if kind == "train" else STAGES.get(kind)
        end = (folder / MANIFEST).stat().st_mtime
        if stage is not None:
            steps[stage].append(cost_between(samples, end - manifest["seconds"], end))
    costs = {}
    for stage, parts in steps.items():
        cpu, wall, megabytes = np.array([astuple(part) for part in parts]).T
        costs[stage] = Cost(cpu.sum(), wall.sum(), megabytes.max())
    costs[WHOLE_RUN] = cost_between(samples, samples[0].time, samples[-1].time)
    return costs


def measure(data: Path, folder: Path, source: Path, target: Path, jobs: int) -> dict[str, Cost]:
    saved = folder / "costs.json"
    if not saved.exists():
        if (folder / "run").exists():
            sys.exit(f"{folder} has an unfinished run, whose steps would not be timed. Remove it.")
        sections: Sections = {
            "sets": {"Baseline": [], "All": ["Context", "ClassLM", "JointLM"]},
            "train": {"source": source, "target": target},
            "lm": {"order": 5},
            "tuning": {"runs": 3, "iterations": 4},
        }
        experiment = write_experiment(data, folder, sections)
        samples = watch([*MTFEAT, "run", experiment, "-o", folder / "run", "-j", jobs])
        costs = stage_costs(samples, folder / "run")
        write_text(saved, json.dumps({stage: astuple(cost) for stage, cost in costs.items()}))
    return {stage: Cost(*values) for stage, values in json.loads(saved.read_bytes()).items()}


def print_comparison(names: Sequence[str], first: Mapping[str, Cost], second: Mapping[str, Cost]) -> None:
    header = ["stage"]
    for name in names:
        header += [f"{name}: CPU s", "wall s", "peak MB"]
    rows = []
    for stage, one in first.items():
        other = second[stage]
        row = [stage]
        for cost in (one, other):
            row += [f"{cost.cpu:.1f}", f"{cost.wall:.1f}", f"{cost.megabytes:,.0f}"]
        rows.append([*row, ratio(other.cpu, one.cpu), ratio(other.wall, one.wall)])
    print_table([*header, "CPU, second / first", "wall, second / first"], rows)


def time_first_sentences(work: Path, names: Sequence[str]) -> None:
    if not (work / "demo" / "run" / "report.html").exists():
        run_program([*MTFEAT, "demo", "-o", work / "demo" / "run"])
    write_lines(work / "sentence", read_lines(work / names[0] / "test.en")[:1])
    benchmark = Benchmark(START_UP_REPEATS)
    for name in ("demo", *names):
        system = work / name / "system"
        if not system.exists():
            feature_set = "Context" if name == "demo" else "All"
            run_program([*MTFEAT, "export", work / name / "run", "--set", feature_set, "-o", system])
        benchmark.program(DEMO if name == "demo" else name, [*MTFEAT, "translate", system], work / "sentence")
    benchmark.print(DEMO)


def main() -> None:
    parser = script_parser(__doc__, "data", "work")
    parser.add_argument("--large", type=absolute_path, help="a folder with train.en and train.es")
    parser.add_argument("--jobs", type=int, default=2, help="the cores on which the two corpora are compared")
    parser.add_argument("--scaling", action="store_true", help="compare two cores with one, on en-es")
    arguments = parser.parse_args()
    data = arguments.data
    work = arguments.work
    jobs = arguments.jobs
    claim_folder(work, "benchmark folder")

    def measure_en_es(cores: int) -> dict[str, Cost]:
        corpus = data / "en-es"
        return measure(data, work / f"en-es-{cores}", corpus / "train.en.xz", corpus / "train.es.xz", cores)

    exported = [f"en-es-{jobs}"]
    if arguments.large:
        corpus = arguments.large
        large = measure(data, work / f"large-{jobs}", corpus / "train.en", corpus / "train.es", jobs)
        print_comparison(["en-es", "large"], measure_en_es(jobs), large)
        exported.append(f"large-{jobs}")
    else:
        measure_en_es(jobs)
    if arguments.scaling:
        print_comparison(["two cores", "one core"], measure_en_es(2), measure_en_es(1))
    time_first_sentences(work, exported)


if __name__ == "__main__":
    main()
