"""Time `decode` with a large phrase table and reordering table, beside the same tables filtered.

    python scripts/bench_tables.py MOSES.INI INPUT [--pairs 20000000] [--unsorted]

MOSES.INI is what `mtfeat extract --phrase-table` wrote for INPUT. Its tables are filled up with pairs that
match no sentence, so the translations must stay the same. Each million pairs needs about 250 MB in TMPDIR.
"""

from __future__ import annotations

import multiprocessing
import os
import random
import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from harness import MTFEAT, Benchmark, Command, benchmark_parser, run_program, scratch_folder

from mtfeat.config.moses_ini import MosesConfig, read_moses_config
from mtfeat.textio import iter_lines, write_together

PEER = "filtered, second start"
TABLE_NAMES = ("phrase-table.gz", "reordering-table.gz")
TRANSLATIONS_PER_ADDED_SOURCE = 2
SEED = 0


class Pair(NamedTuple):
    """A phrase pair's source, and the rest of its line in each table."""

    source: str
    phrase_fields: str
    reordering_fields: str


def table_paths(config: MosesConfig) -> list[Path]:
    return [config.rule_files[0], config.description.reordering[0].path]


def read_pairs(config: MosesConfig) -> Iterator[Pair]:
    for phrase_line, reordering_line in zip(*map(iter_lines, table_paths(config)), strict=True):
        source, _, phrase_fields = phrase_line.partition(" ||| ")
        _, _, reordering_fields = reordering_line.partition(" ||| ")
        yield Pair(source, phrase_fields, reordering_fields)


def filled_up(pairs: Sequence[Pair], size: int) -> Iterator[list[Pair]]:
    """Yield `size` pairs in groups: a source's real pairs, then some whose source has one more word."""
    chance = random.Random(SEED)
    real = 0
    added = 0
    for source, group in groupby(pairs, lambda pair: pair.source):
        own = list(group)
        real += len(own)
        due = (size - len(pairs)) * real // len(pairs)
        for number, model in enumerate(chance.choices(pairs, k=due - added), added):
            new_source = f"{source} w{number // TRANSLATIONS_PER_ADDED_SOURCE}"
            own.append(Pair(new_source, model.phrase_fields, model.reordering_fields))
        added = due
        yield own


def write_system(config: MosesConfig, pairs: Sequence[Pair], size: int, folder: Path) -> None:
    paths = [folder / name for name in TABLE_NAMES]
    with write_together(paths) as (phrases, reordering):
        for group in filled_up(pairs, size):
            phrases.write("".join(f"{each.source} ||| {each.phrase_fields}\n" for each in group).encode())
            reordering.write(
                "".join(f"{each.source} ||| {each.reordering_fields}\n" for each in group).encode()
            )
    new_paths = dict(zip(table_paths(config), paths, strict=True))
    config.with_paths(lambda path: new_paths.get(path, path)).write(folder / "moses.ini")


def write_systems(config_path: Path, size: int, is_unsorted: bool, folder: Path) -> None:
    config = read_moses_config(config_path)
    pairs = list(read_pairs(config))
    if size < len(pairs):
        sys.exit(f"The filtered table has {len(pairs):,} pairs. Give --pairs at least that many.")
    if is_unsorted:
        random.Random(SEED).shuffle(pairs)
    print(f"Filling {len(pairs):,} pairs up to {size:,}", flush=True)
    write_system(config, pairs, len(pairs), folder / "filtered")
    write_system(config, pairs, size, folder / "large")


def main() -> None:
    parser = benchmark_parser(__doc__, "config", "input")
    parser.add_argument("--pairs", type=int, default=20_000_000, help="the size of the large tables")
    parser.add_argument("--unsorted", action="store_true", help="scatter each source's translations")
    arguments = parser.parse_args()
    benchmark = Benchmark(arguments.repeats)

    with scratch_folder() as folder:
        os.environ["MTFEAT_CACHE"] = str(folder / "cache")
        # In a process of its own, since this one's memory counts towards the peaks of its children.
        settings = (arguments.config, arguments.pairs, arguments.unsorted, folder)
        writer = multiprocessing.Process(target=write_systems, args=settings)
        writer.start()
        writer.join()
        if writer.exitcode:
            sys.exit(writer.exitcode)

        def decode(system: str) -> Command:
            return [*MTFEAT, "decode", "-c", folder / system / "moses.ini", "-k", 1, "-i", arguments.input]

        run_program(decode("filtered"))  # caches the language model too
        filtered = benchmark.program(PEER, decode("filtered"))
        benchmark.costs["large, first start"] = run_program(decode("large"))
        large = benchmark.program("large, second start", decode("large"))

    benchmark.print(PEER)
    if large.output != filtered.output:
        sys.exit("The translations differ.")
    print("The translations, their features and their scores are the same.")


if __name__ == "__main__":
    main()
