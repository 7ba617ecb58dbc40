"""Time grammar extraction, beside cdec's sacompile and extract if they are on PATH.

    python scripts/bench_extract.py DATA

The corpus is all of DATA/en-es, and the input every 15th line of newstest2011 (201 sentences). Both take
300 samples and write gzip. cdec's time leaves out sacompile, which is shown apart. mtfeat is timed both
ways: reading and indexing the corpus itself, and with an index that it has saved. The two-core figure
compares wall times, so run it on an idle machine.
"""

from __future__ import annotations

import shutil
from pathlib import Path

from harness import (
    MTFEAT,
    Benchmark,
    Command,
    benchmark_parser,
    print_scaling,
    ratio,
    run_program,
    scratch_folder,
    unpack,
)

from mtfeat.textio import read_lines, write_lines

CORPUS = {"source": "train.en.xz", "target": "train.es.xz", "alignment": "train.align.bz2"}
SAMPLE_STRIDE = 15
PEER = "cdec extract, 1 core"


def extract_command(folder: Path, input: str, jobs: int) -> Command:
    corpus = [f"--{role}={folder / role}" for role in CORPUS]
    return [*MTFEAT, "extract", *corpus, "-i", folder / input, "-o", "grammars", "--jobs", jobs]


def run_cdec(benchmark: Benchmark, folder: Path) -> None:
    corpus: Command = ["-f", folder / "source", "-e", folder / "target", "-a", folder / "alignment"]
    config = folder / "extract.ini"
    benchmark.program("cdec sacompile", ["sacompile", *corpus, "-c", config, "-o", folder / "index"])
    benchmark.program(PEER, ["extract", "-c", config, "-g", "grammars", "-z", "-t", "1"], folder / "input")


def main() -> None:
    parser = benchmark_parser(__doc__, "data")
    parser.add_argument("--no-peer", action="store_true", help="leave out cdec, which takes minutes")
    arguments = parser.parse_args()
    benchmark = Benchmark(arguments.repeats)
    with scratch_folder() as folder:
        for role, name in CORPUS.items():
            unpack(arguments.data / "en-es" / name, folder / role)
        test = read_lines(arguments.data / "en-es/newstest2011.en")
        write_lines(folder / "input", test[::SAMPLE_STRIDE])
        ten_samples = []
        for offset in range(10):
            ten_samples += test[offset::SAMPLE_STRIDE]
        write_lines(folder / "tenfold", ten_samples)

        one_core = benchmark.program("mtfeat, 1 core", extract_command(folder, "input", 1))
        with_index = [*extract_command(folder, "input", 1), "--index", folder / "saved"]
        run_program(with_index)  # saves it
        run_program(with_index)  # checks it once
        saved_index = benchmark.program("mtfeat, 1 core, saved index", with_index)
        two_cores = benchmark.program("mtfeat, 2 cores", extract_command(folder, "input", 2))
        tenfold = benchmark.program(
            "mtfeat, 1 core, ten times the input", extract_command(folder, "tenfold", 1)
        )
        if not arguments.no_peer and shutil.which("sacompile") and shutil.which("extract"):
            run_cdec(benchmark, folder)
    benchmark.print(PEER)
    if peer := benchmark.costs.get(PEER):
        print(f"Against cdec, with indexing: {ratio(peer.cpu, one_core.cpu)} times as fast")
        print(f"Against cdec, both with a saved index: {ratio(peer.cpu, saved_index.cpu)} times as fast")
    print_scaling(one_core, two_cores, tenfold)


if __name__ == "__main__":
    main()
