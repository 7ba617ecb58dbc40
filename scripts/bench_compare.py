"""Time `mtfeat compare` beside `sacrebleu --paired-ar`: four WMT11 systems, 10,000 trials, whole processes.

python scripts/bench_compare.py DATA [--repeats 3]

sacrebleu swaps single sentences, so the p-values shown are those of `--unit sentence`.
"""

from __future__ import annotations

import json
import sys

from harness import MTFEAT, Benchmark, Run, benchmark_parser, print_table, scratch_folder, unpack

SYSTEMS = ("udein", "online-A", "online-B", "udein-contrastive")
TRIALS = 10_000


def print_agreement(sacrebleu: Run, mtfeat: Run) -> None:
    peer_systems = json.loads("".join(sacrebleu.output))
    own_systems = json.loads("".join(mtfeat.output))["systems"]
    rows = []
    for name, peer, own in zip(SYSTEMS, peer_systems, own_systems, strict=True):
        values = (peer["BLEU"]["score"], own["bleu"], peer["BLEU"]["p_value"], own["p"])
        rows.append([name, *("" if value is None else f"{value:.4f}" for value in values)])
    print_table(["system", "BLEU, sacrebleu", "BLEU, mtfeat", "p, sacrebleu", "p, mtfeat"], rows)


def main() -> None:
    arguments = benchmark_parser(__doc__, "data", repeats=3).parse_args()
    benchmark = Benchmark(arguments.repeats)
    reference = arguments.data / "en-es/newstest2011.raw.es"
    with scratch_folder() as folder:
        files = [unpack(arguments.data / f"outputs/wmt11/{name}.es.gz", folder / name) for name in SYSTEMS]
        sacrebleu = benchmark.program(
            "sacrebleu",
            [
                sys.executable,
                "-m",
                "sacrebleu",
                reference,
                "-i",
                *files,
                "--paired-ar",
                "--paired-ar-n",
                TRIALS,
            ],
        )
        command = [*MTFEAT, "compare", "--ref", reference, *files, "--trials", TRIALS, "--json"]
        benchmark.program("mtfeat", command)
        mtfeat = benchmark.program("mtfeat --unit sentence", [*command, "--unit", "sentence"])
    benchmark.print("sacrebleu")
    print_agreement(sacrebleu, mtfeat)


if __name__ == "__main__":
    main()
