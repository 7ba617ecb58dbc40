"""Time a three-run test of one Python feature on all of en-es, beside another installation of mtfeat.

    python scripts/bench_loop.py DATA [--peer PROGRAM] [--feature Context] [--runs 3]

By default the feature is the tutorial's. Each run starts from an empty folder, so it also builds the language
model and the grammars, and tunes the baseline.
"""

from __future__ import annotations

import re
from pathlib import Path

from experiments import Sections, write_experiment
from harness import MTFEAT, Benchmark, Command, absolute_path, scratch_folder, script_parser

from mtfeat.textio import read_lines, write_text

TUTORIAL = Path(__file__).absolute().parent.parent / "docs" / "tutorial.md"
PEER = "the other installation"


def tutorial_feature() -> str:
    code = re.search(r"```python\n(.*?)```", "\n".join(read_lines(TUTORIAL)), re.DOTALL)
    assert code is not None
    return code[1]


def outputs(run_folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in (run_folder / "outputs").glob("*.*.*")}


def main() -> None:
    parser = script_parser(__doc__, "data")
    parser.add_argument("--peer", type=absolute_path, help="the mtfeat program of another installation")
    parser.add_argument("--feature", default="cognates.py:Cognates")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    corpus = arguments.data / "en-es"
    sections: Sections = {
        "sets": {"Baseline": [], "Feature": [arguments.feature]},
        "train": {
            "source": corpus / "train.en.xz",
            "target": corpus / "train.es.xz",
            "alignment": corpus / "train.align.bz2",
        },
        "tuning": {"runs": arguments.runs, "iterations": 4},
    }
    benchmark = Benchmark()
    with scratch_folder() as folder:
        write_text(folder / "cognates.py", tutorial_feature())
        run: Command = ["run", write_experiment(arguments.data, folder, sections), "-o"]
        benchmark.program("mtfeat", [*MTFEAT, *run, folder / "own"])
        if arguments.peer:
            benchmark.program(PEER, [arguments.peer, "-q", *run, folder / "peer"])
            same = outputs(folder / "own") == outputs(folder / "peer")
            print(f"The translations and weights are {'the same' if same else 'different'}.")
    benchmark.print(PEER)


if __name__ == "__main__":
    main()
