"""Time grammar extraction, beside cdec's sacompile and extract if they are on PATH.

    python scripts/bench_extract.py DATA

The corpus is all of DATA/en-es, and the input every 15th line of newstest2011 (201 sentences). Both take
300 samples and write gzip. mtfeat's times include starting, reading and indexing; cdec's leave out
sacompile, which is shown apart. The two-core figure compares wall times, so run it on an idle machine.
"""

from __future__ import annotations

import argparse
import shutil
import tempfile
from pathlib import Path

from timing import HEADING, MTFEAT, Cost, measure

from mtfeat.textio import open_bytes, read_lines, write_lines

CORPUS = {"source": "train.en.xz", "target": "train.es.xz", "alignment": "train.align.bz2"}


def unpack(packed: Path, plain: Path) -> None:
    with open_bytes(packed) as source, plain.open("wb") as target:
        shutil.copyfileobj(source, target)


def run_mtfeat(label: str, input: str, jobs: int, folder: Path) -> Cost:
    corpus = [argument for role in CORPUS for argument in (f"--{role}", role)]
    command = [*MTFEAT, "extract", *corpus, "-i", input, "-o", "ours"]
    cost = measure(label, [*command, "--jobs", str(jobs)], folder)
    shutil.rmtree(folder / "ours")
    return cost


def run_cdec(folder: Path) -> Cost:
    corpus = ["-f", "source", "-e", "target", "-a", "alignment"]
    measure("cdec sacompile", ["sacompile", *corpus, "-c", "extract.ini", "-o", "index"], folder)
    command = ["extract", "-c", "extract.ini", "-g", "theirs", "-z", "-t", "1"]
    return measure("cdec extract, 1 core", command, folder, stdin=folder / "input")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the folder that mtfeat data fills, with train.align.bz2")
    parser.add_argument("--no-peer", action="store_true", help="skip cdec, which takes minutes")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for role, file in CORPUS.items():  # unpacked for both
            unpack(arguments.data / "en-es" / file, folder / role)
        test = read_lines(arguments.data / "en-es" / "newstest2011.en")
        write_lines(folder / "input", test[::15])
        write_lines(folder / "tenfold", [line for offset in range(10) for line in test[offset::15]])

        print(HEADING)
        one = run_mtfeat("mtfeat, 1 core", "input", 1, folder)
        two = run_mtfeat("mtfeat, 2 cores", "input", 2, folder)
        tenfold = run_mtfeat("mtfeat, 1 core, ten times the sentences", "tenfold", 1, folder)
        has_peer = not arguments.no_peer and shutil.which("sacompile") and shutil.which("extract")
        peer = run_cdec(folder) if has_peer else None
    if peer:
        print(f"\nSpeed against cdec's extract, in CPU time: {peer.cpu / one.cpu:.1f} times")
    print(f"\nTwo cores against one, in wall time: {one.wall / two.wall:.2f} times")
    print(f"Ten times the sentences: {tenfold.cpu / one.cpu:.1f} times the CPU time")


if __name__ == "__main__":
    main()
