"""Damage stores, columns and an exported system's files at random, and count what mtfeat then does.

    python scripts/damage_saved.py [--trials 300]

The only right outcomes are the undamaged result, and a refusal with exit status 2.
"""

from __future__ import annotations

import contextlib
import logging
import multiprocessing
import random
import shutil
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from harness import print_table, scratch_folder, script_parser

from mtfeat.api import InputError, export_system, load_system
from mtfeat.experiment.example import example_file
from mtfeat.experiment.plan import TRANSLATIONS
from mtfeat.experiment.run_folder import working_on
from mtfeat.experiment.runner import check_experiment, run_experiment
from mtfeat.textio import read_lines, write_lines

EXPERIMENT = """
[sets]
Features = ["RuleShape", "Context"]
[train]
source = "train.en"
target = "train.es"
alignment = "train.align"
[dev]
source = "dev.en"
references = "dev.es"
[test]
source = "test.en"
references = "test.es"
[tuning]
runs = 1
iterations = 1
"""
OUTCOMES = {0: "the same result", 2: "refused", 3: "another result"}  # by exit status; any other is a crash


def damage(path: Path, draw: random.Random) -> None:
    data = bytearray(path.read_bytes())
    start = draw.randrange(len(data))
    length = min(draw.choice([1, 8, 256, len(data)]), len(data) - start)
    kind = draw.choice(["flip", "zeros", "noise", "truncate", "append", "delete"])
    if kind == "flip":
        data[start] ^= 1 << draw.randrange(8)
    elif kind in ("zeros", "noise"):
        data[start : start + length] = bytes(length) if kind == "zeros" else draw.randbytes(length)
    elif kind == "truncate":
        del data[start:]
    elif kind == "append":
        data += draw.randbytes(length)
    path.write_bytes(data)
    if kind == "delete":
        path.unlink()


def translate_in_run(folder: Path) -> object:
    """Translate the test set again from the run folder's store and columns."""
    for step in list(folder.glob("run/steps/decode-*")):
        shutil.rmtree(step)
    plan = check_experiment(folder / "experiment.toml", folder / "run", jobs=1)
    with working_on(plan):
        step_folder = plan.decoding_step(plan.runs[0], "test", 0).build()
    return read_lines(step_folder / TRANSLATIONS), read_lines(step_folder / "derivations.jsonl")


def translate_with_system(folder: Path) -> object:
    with load_system(folder / "system", jobs=1) as translator:
        return list(translator.translate_file(folder / "test.en"))


def outcome_of(work: Callable[[Path], object], folder: Path, expected: object) -> str:
    """Do the work in a process of its own, so that a segmentation fault is counted too."""

    def child() -> None:
        with contextlib.suppress(InputError):
            sys.exit(0 if work(folder) == expected else 3)
        sys.exit(2)

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    return OUTCOMES.get(process.exitcode or 0, "a crash")


def make_saved_things(folder: Path) -> None:
    example = example_file().parents[1]
    for name in ("train.en", "train.es", "train.align", "dev.en", "dev.es", "test.en", "test.es"):
        write_lines(folder / name, read_lines(example / name)[: 200 if name.startswith("train") else 4])
    (folder / "experiment.toml").write_text(EXPERIMENT)
    run_experiment(folder / "experiment.toml", folder / "run", jobs=1)
    export_system(folder / "run", folder / "system", jobs=1)


def main() -> None:
    parser = script_parser(__doc__)
    parser.add_argument("--trials", type=int, default=300)
    trials = parser.parse_args().trials
    logging.disable(logging.WARNING)
    targets = {
        "stores": ("run/steps/store-*/store", translate_in_run),
        "columns": ("run/steps/column-*/column", translate_in_run),
        "exported files": ("system/**/*", translate_with_system),
    }
    counts: Counter[tuple[str, str]] = Counter()
    with scratch_folder() as scratch:
        sound = scratch / "sound"
        sound.mkdir()
        make_saved_things(sound)
        expected = {name: work(sound) for name, (_, work) in targets.items()}
        for seed in range(trials):
            name = list(targets)[seed % len(targets)]
            pattern, work = targets[name]
            copy = shutil.copytree(sound, scratch / "copy")
            draw = random.Random(seed)
            damage(draw.choice(sorted(filter(Path.is_file, copy.glob(pattern)))), draw)
            counts[name, outcome_of(work, copy, expected[name])] += 1
            shutil.rmtree(copy)
    outcomes = [*OUTCOMES.values(), "a crash"]
    print_table(
        ["damaged", *outcomes], [[name, *(str(counts[name, each]) for each in outcomes)] for name in targets]
    )
    sys.exit(any(counts[name, each] for name in targets for each in outcomes[2:]))


if __name__ == "__main__":
    main()
