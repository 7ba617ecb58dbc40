"""Time the built-in phrase-based decoder, beside Moses's two searches if moses is on PATH.

    python scripts/bench_phrase.py MOSES.INI INPUT REFERENCE [--tenfold] [--no-peer]

Times are of whole processes, so they include reading the tables: Moses parses their text, and mtfeat uses
the cache that an earlier start has filled. Neither decoder parses the language model on the clock: mtfeat
maps its cache, and Moses gets a KenLM binary if build_binary is on PATH.
"""

from __future__ import annotations

import shutil
from pathlib import Path

from decoding import Scored, best_translations, binary_language_model, describe_quality
from harness import MTFEAT, Benchmark, Command, benchmark_parser, print_scaling, run_program, scratch_folder

from mtfeat.config.moses_ini import MosesConfig, read_moses_config
from mtfeat.textio import read_lines, write_lines

PEER = "Moses, default search"
SEARCH_ALGORITHMS = {PEER: "0", "Moses, cube pruning": "1"}
SCORE_TOLERANCE = 0.01  # Moses prints its scores rounded


def with_binary_models(config: MosesConfig, folder: Path) -> MosesConfig:
    for feature in config.features:
        if feature.kind == "KENLM" and feature.path:
            binary = binary_language_model(feature.path, folder / f"{feature.name}.binary")
            config = config.with_feature(feature.with_arguments({"path": binary}))
    return config


def run_moses(benchmark: Benchmark, config: Path, folder: Path) -> dict[str, list[Scored]]:
    """Return the translations of each search."""
    with_binary_models(read_moses_config(config), folder).write(folder / "moses.ini")
    moses: Command = ["moses", "-f", folder / "moses.ini", "-v", "0", "-output-hypo-score"]
    benchmark.program("Moses, only reading the tables", [*moses, "-i", folder / "empty"])
    translations = {}
    for label, algorithm in SEARCH_ALGORITHMS.items():
        run = benchmark.program(label, [*moses, "-i", folder / "input", "-search-algorithm", algorithm])
        fields = (line.partition(" ") for line in run.output)
        translations[label] = [Scored(text, float(score)) for score, _, text in fields]
    return translations


def describe_search_errors(own: list[Scored], peer: list[Scored]) -> str:
    leads = [ours.model_score - theirs.model_score for ours, theirs in zip(own, peer, strict=True)]
    higher = sum(lead > SCORE_TOLERANCE for lead in leads)
    lower = sum(lead < -SCORE_TOLERANCE for lead in leads)
    return f"mtfeat scores higher on {higher} sentences, and lower on {lower}"


def main() -> None:
    parser = benchmark_parser(__doc__, "config", "input", "reference")
    parser.add_argument("--tenfold", action="store_true", help="also decode the input ten times over")
    parser.add_argument("--no-peer", "--alone", action="store_true", help="leave Moses out")
    arguments = parser.parse_args()
    sentences = read_lines(arguments.input)
    benchmark = Benchmark(arguments.repeats)

    with scratch_folder() as folder:
        write_lines(folder / "empty", [""])
        write_lines(folder / "input", sentences)
        write_lines(folder / "tenfold", sentences * 10)

        def decode(input: str, jobs: int) -> Command:
            return [*MTFEAT, "decode", "-c", arguments.config, "-k", "1", "-i", folder / input, "-j", jobs]

        run_program(decode("input", 2))  # fills the cache
        benchmark.program("mtfeat, only reading the tables", decode("empty", 1))
        one_core = benchmark.program("mtfeat, 1 core", decode("input", 1))
        two_cores = benchmark.program("mtfeat, 2 cores", decode("input", 2))
        tenfold = None
        if arguments.tenfold:
            tenfold = benchmark.program("mtfeat, 1 core, ten times the input", decode("tenfold", 1))
            tenfold_two_cores = benchmark.program(
                "mtfeat, 2 cores, ten times the input", decode("tenfold", 2)
            )
        has_peer = shutil.which("moses") and not arguments.no_peer
        peers = run_moses(benchmark, arguments.config, folder) if has_peer else {}

    benchmark.print(PEER)
    print_scaling(one_core, two_cores, tenfold)
    if tenfold:
        print("On ten times the input:")
        print_scaling(tenfold, tenfold_two_cores)
    own = best_translations(two_cores.output)
    print(f"mtfeat: {describe_quality(own, arguments.reference)}")
    for label, peer in peers.items():
        print(f"{label}: {describe_quality(peer, arguments.reference)}; {describe_search_errors(own, peer)}")


if __name__ == "__main__":
    main()
