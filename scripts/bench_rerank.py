"""Time reranking 1,000 lists of 100.

    python scripts/bench_rerank.py DATA WORK

Each hypothesis joins the start of one WMT11 submission to the end of another, so the text is of real length.
"""

from __future__ import annotations

import random
import sys
from collections.abc import Iterator
from pathlib import Path

from timing import HEADING, MTFEAT, measure

from mtfeat.textio import read_lines, write_lines

LISTS, SIZE = 1000, 100


def hypotheses(systems: list[list[str]]) -> Iterator[str]:
    chance = random.Random(1)
    for number in range(LISTS):
        for score in sorted((-chance.expovariate(1) for _ in range(SIZE)), reverse=True):
            start, end = (lines[number].split() for lines in chance.sample(systems, 2))
            cut = chance.random()
            text = " ".join(start[: round(cut * len(start))] + end[round(cut * len(end)) :])
            yield f"{number} ||| {text} ||| F0= {score:.4f} ||| {score:.4f}"


def main() -> None:
    data, work = (Path(each).absolute() for each in sys.argv[1:])
    systems = [read_lines(path) for path in sorted((data / "outputs" / "wmt11").iterdir())]
    write_lines(work / "lists", hypotheses(systems))
    for language in ("en", "es"):
        write_lines(work / language, read_lines(data / "en-es" / f"newstest2011.raw.{language}")[:LISTS])
    print(HEADING)
    given = ["lists", "--source", "en"]
    measure("rerank tune", [*MTFEAT, "rerank", "tune", *given, "--ref", "es", "-o", "reranker"], work)
    measure("rerank apply", [*MTFEAT, "rerank", "apply", *given, "--model", "reranker"], work)


if __name__ == "__main__":
    main()
