"""Run the benchmarks of speed, memory and scale. Use an idle machine.

    python scripts/bench.py DATA WORK [--large FOLDER] [--earlier PROGRAM]

The input is every 15th line of newstest2011 (201 sentences). Its grammars and phrase tables, the language
model and the composition model are made once, in WORK. Each stage runs beside cdec, Moses or their tools, if
those are on PATH.
"""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path

from harness import MTFEAT, Benchmark, Command, absolute_path, benchmark_parser, claim_folder, run_program

from mtfeat.textio import read_lines, write_lines

SCRIPTS = Path(__file__).absolute().parent
CONFIG = SCRIPTS.parent / "decoders" / "cdec" / "cdec.ini"
SAMPLE_STRIDE = 15
START_UP_REPEATS = 3
WHOLE_EXPERIMENTS = ("loop", "scale")  # these run once


def prepare(data: Path, work: Path) -> None:
    claim_folder(work, "benchmark folder")
    corpus = data / "en-es"
    for language in ("en", "es"):
        sentences = read_lines(corpus / f"newstest2011.{language}")
        write_lines(work / f"input.{language}", sentences[::SAMPLE_STRIDE])
    write_lines(work / "cdec.ini", read_lines(CONFIG))
    write_lines(work / "weights.init", read_lines(corpus / "weights.init"))

    extract: Command = [
        *("extract", "-i", work / "input.en", "--alignment", corpus / "train.align.bz2"),
        *("--source", corpus / "train.en.xz", "--target", corpus / "train.es.xz"),
    ]
    commands: dict[str, Command] = {
        "lm.arpa.gz": ["lm", corpus / "train.es.xz"],
        "grammars": extract,
        "phrases": [*extract, "--phrase-table", "--lm", work / "lm.arpa.gz"],
        "model": [
            *("model", "train", "--pairs", data / "ppdb/pairs.tsv"),
            *("--vectors", data / "vectors/words.vec.bz2", "--contexts", data / "vectors/contexts.vec.bz2"),
        ],
    }
    for name, command in commands.items():
        if not (work / name).exists():
            print(f"Making {work / name}; docs/results.md lists what DATA must hold", file=sys.stderr)
            run_program([*MTFEAT, *command, "-o", work / name])


def main() -> None:
    parser = benchmark_parser(__doc__, "data", "work")
    parser.add_argument("--large", type=absolute_path, help="a folder with a larger train.en and train.es")
    parser.add_argument("--earlier", type=absolute_path, help="the mtfeat program of an earlier release")
    arguments = parser.parse_args()
    data = str(arguments.data)
    large = ["--large", str(arguments.large)] if arguments.large else []
    earlier = ["--peer", str(arguments.earlier)] if arguments.earlier else []
    prepare(arguments.data, arguments.work)

    print("## Start-up", flush=True)
    start_up = Benchmark(max(arguments.repeats, START_UP_REPEATS))
    start_up.program("mtfeat --help", [*MTFEAT, "--help"])
    start_up.print()

    benchmarks = {
        "decode": ["cdec.ini", "weights.init", "grammars/input.sgm", "input.es", "--tenfold"],
        "phrase": ["phrases/moses.ini", "input.en", "input.es", "--tenfold"],
        "tables": ["phrases/moses.ini", "input.en"],
        "extract": [data],
        "prepare": [data],
        "lm": [data],
        "annotate": ["grammars/input.sgm", "model", "--scaling"],
        "features": [data],
        "loop": [data, *earlier],
        "scale": [data, "scale", "--scaling", *large],
    }
    for name, options in benchmarks.items():
        print(f"\n## bench_{name}.py", flush=True)
        command = [sys.executable, str(SCRIPTS / f"bench_{name}.py"), *options]
        if arguments.repeats > 1 and name not in WHOLE_EXPERIMENTS:
            command += ["--repeats", str(arguments.repeats)]
        if subprocess.call(command, cwd=arguments.work):
            sys.exit(1)


if __name__ == "__main__":
    main()
