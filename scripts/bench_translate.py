"""Time an exported system on one core: its first sentence, a file, and a line at a time.

    python scripts/bench_translate.py SYSTEM TEXT [--peer]

The peer is `mtfeat extract` followed by `mtfeat decode`. It needs a hierarchical system with no added
features, and prepared text.
"""

from __future__ import annotations

import json
import sys
from pathlib import Path

from harness import MTFEAT, Benchmark, Command, Cost, benchmark_parser, ratio, scratch_folder

from mtfeat.config.weights import write_weights
from mtfeat.system.opening import read_saved_system
from mtfeat.textio import read_lines, write_lines

PEER = "extract and decode"


def run_peer(benchmark: Benchmark, system: Path, folder: Path, search: Command) -> None:
    manifest = json.loads((system / "mtfeat.json").read_bytes())
    write_weights(folder / "weights", manifest["system"]["weights"])
    corpus = system / "corpus"
    extract: Command = [
        *("extract", "-i", folder / "all", "-o", folder / "rules", "-j", "1"),
        *("--source", corpus / "source", "--target", corpus / "target", "--alignment", corpus / "links"),
    ]
    decode: Command = ["decode", "-c", system / "cdec.ini", "-w", folder / "weights", *search]
    extraction = benchmark.program("extract", [*MTFEAT, *extract])
    decoding = benchmark.program("decode", [*MTFEAT, *decode, "-i", folder / "rules/input.sgm"])
    benchmark.costs[PEER] = Cost(
        extraction.cpu + decoding.cpu,
        extraction.wall + decoding.wall,
        max(extraction.megabytes, decoding.megabytes),
    )


def main() -> None:
    parser = benchmark_parser(__doc__, "system", "text")
    parser.add_argument("--sentences", type=int, default=200)
    parser.add_argument("--pop-limit", type=int, default=50)
    parser.add_argument("--peer", action="store_true")
    arguments = parser.parse_args()
    sentences = read_lines(arguments.text)[: arguments.sentences]
    search = ["--pop-limit", arguments.pop_limit, "-j", "1"]
    translate = [*MTFEAT, "translate", arguments.system, *search]
    benchmark = Benchmark(arguments.repeats)
    with scratch_folder() as folder:
        write_lines(folder / "first", sentences[:1])
        write_lines(folder / "all", sentences)
        first = benchmark.program("one sentence", translate, folder / "first")
        whole = benchmark.program(f"a file of {len(sentences)}", translate, folder / "all")
        by_line = benchmark.program("a line at a time", translate, folder / "all", line_by_line=True)
        if by_line.output != whole.output:
            sys.exit("A line at a time gives other translations than the file.")
        if arguments.peer:
            run_peer(benchmark, arguments.system, folder, search)
    checking = benchmark.call("checksums alone", lambda: read_saved_system(arguments.system))
    benchmark.print(PEER)
    print(f"The checksums take {checking.cpu / first.cpu:.1%} of the CPU time to the first sentence")
    for label, cost in (("from a file", whole), ("a line at a time", by_line)):
        cpu_rate = ratio(len(sentences) - 1, cost.cpu - first.cpu)
        wall_rate = ratio(len(sentences) - 1, cost.wall - first.wall)
        print(f"After the first, {label}: {cpu_rate} sentences a CPU second, {wall_rate} a second")


if __name__ == "__main__":
    main()
