"""Prepare the four raw English test sets, beside Moses's tokenizer.perl if it is on PATH.

python scripts/bench_prepare.py DATA

The Perl script only tokenises and escapes, so one row has mtfeat do no more than that.
"""

from __future__ import annotations

import shutil

from harness import MTFEAT, Benchmark, Command, benchmark_parser, scratch_folder

from mtfeat.textio import read_lines, write_lines

COPIES = 10  # so that start-up counts for little


def main() -> None:
    arguments = benchmark_parser(__doc__, "data").parse_args()
    benchmark = Benchmark(arguments.repeats)
    paths = sorted((arguments.data / "en-es").glob("newstest*.raw.en*"))
    lines = [line for path in paths for line in read_lines(path)] * COPIES
    with scratch_folder() as folder:
        text = folder / "text"
        write_lines(text, lines)
        prepare: Command = [*MTFEAT, "prepare", text, "-l", "en", "-j", "1"]
        benchmark.program("prepare", prepare)
        benchmark.program("tokenising alone", [*prepare, "--no-normalize", "--no-lowercase"])
        if shutil.which("tokenizer.perl"):
            benchmark.program("tokenizer.perl", ["tokenizer.perl", "-q", "-l", "en"], stdin=text)
        print(f"{len(lines):,} lines")
        benchmark.print("tokenizer.perl")


if __name__ == "__main__":
    main()
