"""Compare the built-in aligner with fast_align, which must be on PATH: CPU time, and shared links.

python scripts/bench_align.py DATA [--pairs 20000]
"""

from __future__ import annotations

import argparse
import tempfile
from itertools import islice
from pathlib import Path

from timing import HEADING, MTFEAT, measure

from mtfeat.textio import iter_lines, write_lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pairs", type=int, default=20_000)
    arguments = parser.parse_args()
    seconds, links = [], []
    print(HEADING)
    with tempfile.TemporaryDirectory() as scratch:
        source, target, output = (Path(scratch) / name for name in ("en", "es", "links"))
        for path in (source, target):
            lines = iter_lines(arguments.data / f"en-es/train.{path.name}.xz")
            write_lines(path, islice(lines, arguments.pairs))
        for aligner in ("builtin", "fast_align"):
            options = ["--source", "en", "--target", "es", "-o", "links", "--aligner", aligner, "-j", "1"]
            seconds.append(measure(aligner, [*MTFEAT, "align", *options], Path(scratch)).cpu)
            links.append({(n, link) for n, line in enumerate(iter_lines(output)) for link in line.split()})
    print(f"CPU seconds: {seconds[0]:.1f} against {seconds[1]:.1f}, a ratio of {seconds[0] / seconds[1]:.2f}")
    print(f"F-measure between the two: {2 * len(links[0] & links[1]) / sum(map(len, links)):.3f}")


if __name__ == "__main__":
    main()
