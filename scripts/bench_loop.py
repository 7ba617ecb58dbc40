"""Time a three-run test of one Python feature on all of en-es, beside another installation of mtfeat.

    python scripts/bench_loop.py DATA [--peer PROGRAM]

The feature is the tutorial's. Each run starts from an empty folder, so it also builds the language model and
the grammars, and tunes the baseline.
"""

from __future__ import annotations

import re
from pathlib import Path

from experiments import Sections, write_experiment
from harness import MTFEAT, Benchmark, Command, absolute_path, benchmark_parser, scratch_folder

from mtfeat.textio import read_lines, write_text

TUTORIAL = Path(__file__).absolute().parent.parent / "docs" / "tutorial.md"
PEER = "the other installation"


def tutorial_feature() -> str:
    code = re.search(r"```python\n(.*?)```", "\n".join(read_lines(TUTORIAL)), re.DOTALL)
    assert code is not None
    return code[1]


def main() -> None:
    parser = benchmark_parser(__doc__, "data")
    parser.add_argument("--peer", type=absolute_path, help="the mtfeat program of another installation")
    arguments = parser.parse_args()
    corpus = arguments.data / "en-es"
    sections: Sections = {
        "sets": {"Baseline": [], "Cognates": ["cognates.py:Cognates"]},
        "train": {
            "source": corpus / "train.en.xz",
            "target": corpus / "train.es.xz",
            "alignment": corpus / "train.align.bz2",
        },
        "tuning": {"runs": 3, "iterations": 4},
    }
    benchmark = Benchmark(arguments.repeats)
    with scratch_folder() as folder:
        write_text(folder / "cognates.py", tutorial_feature())
        run: Command = ["run", write_experiment(arguments.data, folder, sections), "-o", "run"]
        benchmark.program("mtfeat", [*MTFEAT, *run])
        if arguments.peer:
            benchmark.program(PEER, [arguments.peer, "-q", *run])
    benchmark.print(PEER)


if __name__ == "__main__":
    main()
