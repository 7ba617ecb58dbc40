"""Time `prepare` with its defaults, beside Moses's tokenizer.perl if that is on PATH.

    python scripts/bench_prepare.py DATA [--lines N]

The Perl script only tokenises and escapes. There are two texts: the four raw English test sets ten times
over, and Wikipedia, whose lines do not repeat and so gain less from the tokeniser's cache.
"""

from __future__ import annotations

import shutil
from itertools import islice
from pathlib import Path

from harness import MTFEAT, Benchmark, Command, benchmark_parser, print_scaling, scratch_folder

from mtfeat.textio import count_lines, iter_lines, read_lines, write_lines

COPIES = 10  # of the test sets, so that start-up counts for little
PEER = "tokenizer.perl"


def measure(text: Path, repeats: int) -> None:
    benchmark = Benchmark(repeats)
    # The output goes to a file, since lines that this script held would count towards later peaks.
    prepare: Command = [*MTFEAT, "prepare", text, "-l", "en", "-o", "output"]
    one_core = benchmark.program("prepare, 1 core", [*prepare, "-j", 1])
    two_cores = benchmark.program("prepare, 2 cores", [*prepare, "-j", 2])
    if shutil.which(PEER):
        benchmark.program(PEER, [PEER, "-q", "-l", "en"], stdin=text)
    print(f"{text.name}: {count_lines(text):,} lines")
    benchmark.print(PEER)
    print_scaling(one_core, two_cores)


def main() -> None:
    parser = benchmark_parser(__doc__, "data")
    parser.add_argument("--lines", type=int, default=500_000, help="how many lines of Wikipedia to prepare")
    arguments = parser.parse_args()
    test_sets = sorted((arguments.data / "en-es").glob("newstest*.raw.en*"))
    wikipedia = iter_lines(arguments.data / "english/wikipedia.1.txt.bz2")
    with scratch_folder() as folder:
        write_lines(folder / "test-sets", [line for path in test_sets for line in read_lines(path)] * COPIES)
        write_lines(folder / "wikipedia", islice(wikipedia, arguments.lines))
        measure(folder / "test-sets", arguments.repeats)
        measure(folder / "wikipedia", arguments.repeats)


if __name__ == "__main__":
    main()
