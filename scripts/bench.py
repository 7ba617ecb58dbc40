"""Run the benchmarks of decoding, extraction, annotation and start-up. Use an idle machine.

    python scripts/bench.py DATA WORK

The input is every 15th line of newstest2011 (201 sentences). Its grammars and phrase tables, the language
model and the composition model are made once, in WORK. Each stage runs beside cdec or Moses, if on PATH.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
from pathlib import Path

from timing import HEADING, MTFEAT, measure

from mtfeat.textio import read_lines, write_lines

SCRIPTS = Path(__file__).absolute().parent
CONFIG = SCRIPTS.parent / "decoders" / "cdec" / "cdec.ini"


def prepare(data: Path, work: Path) -> None:
    corpus, vectors = data / "en-es", data / "vectors"
    for language in ("en", "es"):
        write_lines(work / f"input.{language}", read_lines(corpus / f"newstest2011.{language}")[::15])
    write_lines(work / "cdec.ini", read_lines(CONFIG))
    write_lines(work / "weights.init", read_lines(corpus / "weights.init"))
    extract: list[str | Path] = [
        *("extract", "-i", "input.en", "--alignment", corpus / "train.align.bz2"),
        *("--source", corpus / "train.en.xz", "--target", corpus / "train.es.xz"),
    ]
    commands: dict[str, list[str | Path]] = {
        "lm.arpa.gz": ["lm", corpus / "train.es.xz"],
        "grammars": extract,
        "phrases": [*extract, "--phrase-table", "--lm", "lm.arpa.gz"],
        "model": [
            *("model", "train", "--pairs", data / "ppdb" / "pairs.tsv"),
            *("--vectors", vectors / "words.vec.bz2", "--contexts", vectors / "contexts.vec.bz2"),
        ],
    }
    for product, command in commands.items():
        if not (work / product).exists() and subprocess.call([*MTFEAT, *command, "-o", product], cwd=work):
            sys.exit(f"Could not make {work / product}. docs/benchmarks.md lists what DATA must hold.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("data", "work"):
        parser.add_argument(name, type=lambda path: Path(path).absolute())
    parser.add_argument("--release", type=Path, help="the first release's mtfeat program, as a peer")
    arguments = parser.parse_args()
    prepare(arguments.data, arguments.work)

    print(f"\n## Start-up\n\n{HEADING}")
    for _ in range(3):
        measure("mtfeat --help", [*MTFEAT, "--help"], arguments.work)
    benchmarks = {
        "decode": ["cdec.ini", "weights.init", "grammars/input.sgm", "input.es", "--tenfold"],
        "phrase": ["phrases/moses.ini", "input.en", "input.es", "--tenfold"],
        "extract": [arguments.data],
        "annotate": ["grammars/input.sgm", "model", "--scaling"],
        "features": [arguments.data],
    }
    if arguments.release:
        benchmarks["release"] = [arguments.release.absolute(), arguments.data]
    for name, options in benchmarks.items():
        print(f"\n## mtfeat {name}\n", flush=True)
        if subprocess.call([sys.executable, SCRIPTS / f"bench_{name}.py", *options], cwd=arguments.work):
            sys.exit(1)


if __name__ == "__main__":
    main()
