"""Time the built-in chart decoder, beside cdec if that is on PATH, at span limit 15 and pop limit 200.

    python scripts/bench_decode.py CONFIG WEIGHTS INPUT.sgm REFERENCE [--tenfold]

Times are of whole processes, so they include reading the grammars. Neither decoder parses the language model
on the clock: mtfeat maps its cache, and cdec gets a KenLM binary if build_binary is on PATH.
"""

from __future__ import annotations

import shutil
from pathlib import Path

from decoding import (
    best_translations,
    binary_language_model,
    describe_quality,
    with_language_model,
    write_segments,
)
from harness import MTFEAT, Benchmark, benchmark_parser, print_scaling, run_program, scratch_folder

from mtfeat.config.cdec_ini import CdecConfig, read_cdec_config
from mtfeat.config.segments import read_segments

SPAN_LIMIT = "15"
POP_LIMIT = "200"


def with_binary_model(config: CdecConfig, folder: Path) -> CdecConfig:
    arpa = Path(config.language_models[0].path)
    return with_language_model(config, binary_language_model(arpa, folder / "lm.binary"))


def main() -> None:
    parser = benchmark_parser(__doc__, "config", "weights", "input", "reference")
    parser.add_argument("--tenfold", action="store_true", help="also decode the input ten times over")
    arguments = parser.parse_args()
    config = read_cdec_config(arguments.config)
    config = config.with_values("scfg_max_span_limit", [SPAN_LIMIT])
    config = config.with_values("cubepruning_pop_limit", [POP_LIMIT])
    segments = read_segments(arguments.input)
    benchmark = Benchmark(arguments.repeats)

    with scratch_folder() as folder:
        config.write(folder / "mtfeat.ini")
        input = write_segments(folder / "input", segments)
        options = ["-w", arguments.weights, "-k", "1"]
        decode = [*MTFEAT, "decode", "-c", folder / "mtfeat.ini", *options]
        run_program([*decode, "-i", write_segments(folder / "first", segments[:1])])  # fills the cache

        one_core = benchmark.program("mtfeat, 1 core", [*decode, "-i", input, "-j", "1"])
        two_cores = benchmark.program("mtfeat, 2 cores", [*decode, "-i", input, "-j", "2"])
        tenfold = None
        if arguments.tenfold:
            larger = write_segments(folder / "tenfold", segments * 10)
            tenfold = benchmark.program(
                "mtfeat, 1 core, ten times the input", [*decode, "-i", larger, "-j", "1"]
            )
        runs = {"mtfeat": two_cores}
        if shutil.which("cdec"):
            with_binary_model(config, folder).write(folder / "cdec.ini")
            cdec = ["cdec", "--quiet", "-c", folder / "cdec.ini", *options, "-i", input]
            runs["cdec"] = benchmark.program("cdec", cdec)

    benchmark.print("cdec")
    print_scaling(one_core, two_cores, tenfold)
    for name, run in runs.items():
        print(f"{name}: {describe_quality(best_translations(run.output), arguments.reference)}")


if __name__ == "__main__":
    main()
