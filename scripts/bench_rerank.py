"""Time reranking 1,000 n-best lists of 100 hypotheses.

    python scripts/bench_rerank.py DATA [--lists 1000]

Each hypothesis joins the start of one WMT11 submission to the end of another, so the text is of real length.
"""

from __future__ import annotations

import random
from collections.abc import Iterator

from harness import MTFEAT, Benchmark, Command, benchmark_parser, scratch_folder

from mtfeat.textio import read_lines, write_lines

LIST_SIZE = 100


def nbest_lines(systems: list[list[str]], list_count: int) -> Iterator[str]:
    generator = random.Random(1)
    for number in range(list_count):
        scores = [-generator.expovariate(1) for _ in range(LIST_SIZE)]
        for score in sorted(scores, reverse=True):
            first, second = (lines[number].split() for lines in generator.sample(systems, 2))
            crossover = generator.random()
            words = first[: round(crossover * len(first))] + second[round(crossover * len(second)) :]
            yield f"{number} ||| {' '.join(words)} ||| F0= {score:.4f} ||| {score:.4f}"


def main() -> None:
    parser = benchmark_parser(__doc__, "data")
    parser.add_argument("--lists", type=int, default=1000)
    arguments = parser.parse_args()
    systems = [read_lines(path) for path in sorted((arguments.data / "outputs/wmt11").iterdir())]
    benchmark = Benchmark(arguments.repeats)
    with scratch_folder() as folder:
        write_lines(folder / "nbest", nbest_lines(systems, arguments.lists))
        for language in ("en", "es"):
            sentences = read_lines(arguments.data / f"en-es/newstest2011.raw.{language}")
            write_lines(folder / language, sentences[: arguments.lists])
        inputs: Command = [folder / "nbest", "--source", folder / "en"]
        reranker = folder / "reranker"
        benchmark.program(
            "rerank tune", [*MTFEAT, "rerank", "tune", *inputs, "--ref", folder / "es", "-o", reranker]
        )
        benchmark.program("rerank apply", [*MTFEAT, "rerank", "apply", *inputs, "--model", reranker])
    benchmark.print()


if __name__ == "__main__":
    main()
