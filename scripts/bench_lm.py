"""Time estimating and loading a 5-gram model of en-es, beside KenLM's programs if they are on PATH.

    python scripts/bench_lm.py DATA [--larger TEXT] [--decode CDEC.INI INPUT.sgm]

--larger also estimates and loads the model of a larger text, which needs 100 bytes of disk for each n-gram.
--decode also times the decoder with the model in each binary format, in place of the config's own.
"""

from __future__ import annotations

import filecmp
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

import kenlm
from decoding import best_translations, with_language_model
from harness import (
    MTFEAT,
    Benchmark,
    Command,
    absolute_path,
    benchmark_parser,
    print_scaling,
    ratio,
    run_program,
    scratch_folder,
    unpack,
)

from mtfeat.config.cdec_ini import read_cdec_config
from mtfeat.lm.loading import load_language_model
from mtfeat.textio import read_lines, split_words

ORDER = 5
LOW_GIGABYTES = "0.1"
# Each run starts in an empty folder, and so with an empty cache.
LOAD = """
import os, pathlib, sys
from mtfeat.lm.loading import load_language_model
os.environ["MTFEAT_CACHE"] = "cache"
load_language_model(pathlib.Path(sys.argv[1]), jobs=int(sys.argv[2]))
"""


def estimate(text: Path, output: Path, jobs: int, *options: str) -> Command:
    return [*MTFEAT, "lm", text, "--order", ORDER, "-o", output, "-j", jobs, *options]


def load(model: Path, jobs: int) -> Command:
    return [sys.executable, "-c", LOAD, model, jobs]


def count_ngrams(arpa: Path) -> int:
    with arpa.open("rb") as stream:
        header = stream.read(1000).splitlines()
    return sum(int(line.partition(b"=")[2]) for line in header if line.startswith(b"ngram "))


def bench_estimating(text: Path, folder: Path, repeats: int) -> Benchmark:
    """Leave the models in the folder, as `arpa`, `mapped` and perhaps `lmplz`."""
    benchmark = Benchmark(repeats)
    for name, options in [("arpa", []), ("mapped", ["--mapped"])]:
        benchmark.program(f"{name}, 1 core", estimate(text, folder / name, 1, *options))
        benchmark.program(f"{name}, 2 cores", estimate(text, folder / name, 2, *options))
    spilling = estimate(text, folder / "spilled", 2, "--mapped", "--memory", LOW_GIGABYTES)
    benchmark.program(f"mapped, 2 cores, --memory {LOW_GIGABYTES}", spilling)
    if shutil.which("lmplz"):
        lmplz: Command = ["lmplz", "-o", ORDER, "-S", "2G", "-T", ".", "--text", text]
        benchmark.program("lmplz", [*lmplz, "--arpa", folder / "lmplz"])
    benchmark.print("lmplz")
    for name in ("arpa", "mapped"):
        print(f"Estimating the {name} model")
        print_scaling(benchmark.costs[f"{name}, 1 core"], benchmark.costs[f"{name}, 2 cores"])
    print(f"The limit changes no byte: {filecmp.cmp(folder / 'mapped', folder / 'spilled', shallow=False)}")
    return benchmark


def bench_loading(folder: Path, repeats: int) -> Benchmark:
    """Leave a KenLM binary in the folder as `probing`, if build_binary is on PATH."""
    benchmark = Benchmark(repeats)
    one_core = benchmark.program("first load of arpa, 1 core", load(folder / "arpa", 1))
    two_cores = benchmark.program("first load of arpa, 2 cores", load(folder / "arpa", 2))
    benchmark.program("load of mapped", load(folder / "mapped", 1))
    if shutil.which("build_binary"):
        benchmark.program("build_binary", ["build_binary", folder / "arpa", folder / "probing"])
    benchmark.print("build_binary")
    print_scaling(one_core, two_cores)
    ngrams = count_ngrams(folder / "arpa")
    for model in (folder / "mapped", folder / "probing"):
        if model.exists():
            size = model.stat().st_size
            print(f"{model.name}: {size / 2**20:,.0f} MB, or {size / ngrams:.1f} bytes for each n-gram")
    return benchmark


def bench_growth(text: Path, earlier: Benchmark, folder: Path) -> None:
    """Repeat three of the earlier rows for a larger text."""
    with scratch_folder() as larger:
        benchmark = Benchmark(earlier.repeats)
        benchmark.program("arpa, 2 cores", estimate(text, larger / "arpa", 2))
        benchmark.program("first load of arpa, 2 cores", load(larger / "arpa", 2))
        ngrams = count_ngrams(larger / "arpa")
        (larger / "arpa").unlink()
        benchmark.program("mapped, 2 cores", estimate(text, larger / "mapped", 2, "--mapped"))
        benchmark.program("load of mapped", load(larger / "mapped", 1))
    benchmark.print()
    print(f"{ngrams:,} n-grams, or {ratio(ngrams, count_ngrams(folder / 'arpa'))} times as many")
    for label, cost in benchmark.costs.items():
        cpu = ratio(cost.cpu, earlier.costs[label].cpu)
        wall = ratio(cost.wall, earlier.costs[label].wall)
        print(f"{label}: {cpu} times the CPU time, and {wall} times the wall time")


def bench_decoding(ini: Path, input: Path, folder: Path, repeats: int) -> None:
    models = ["mapped"]
    if shutil.which("build_binary"):
        run_program(["build_binary", "trie", folder / "arpa", folder / "trie"])
        models += ["probing", "trie"]
    benchmark = Benchmark(repeats)
    outputs = {}
    for name in models:
        with_language_model(read_cdec_config(ini), folder / name).write(folder / "cdec.ini")
        decode: Command = [*MTFEAT, "decode", "-c", folder / "cdec.ini", "-i", input, "-k", 1, "-j", 1]
        outputs[name] = best_translations(benchmark.program(name, decode).output)
    benchmark.print("mapped")
    for name in models[1:]:
        same = sum(a.text == b.text for a, b in zip(outputs[name], outputs["mapped"], strict=True))
        print(f"{name}: {same} of {len(outputs[name])} translations are those of the mapped model")


def print_perplexities(folder: Path, sentences: list[str]) -> None:
    """Print each model's perplexity, in which unknown words and sentence ends count."""
    tokens = sum(len(split_words(sentence)) + 1 for sentence in sentences)
    config = kenlm.Config()
    config.show_progress = False

    def in_kenlm(model: Path) -> float:
        return float(sum(map(kenlm.Model(str(model), config).score, sentences)))

    def in_mtfeat(model: Path) -> float:
        padded = [["<s>", *split_words(sentence), "</s>"] for sentence in sentences]
        return sum(load_language_model(model).score_phrases(padded))

    readings: list[tuple[str, str, Callable[[Path], float]]] = [
        ("mapped", "mtfeat", in_mtfeat),
        ("probing", "mtfeat", in_mtfeat),
        ("arpa", "kenlm", in_kenlm),
        ("lmplz", "kenlm", in_kenlm),
    ]
    for name, reader, log10_probability in readings:
        if (folder / name).exists():
            print(
                f"Perplexity of {name} in {reader}: {10 ** (-log10_probability(folder / name) / tokens):.4f}"
            )


def main() -> None:
    parser = benchmark_parser(__doc__, "data")
    parser.add_argument("--larger", type=absolute_path, metavar="TEXT")
    parser.add_argument("--decode", type=absolute_path, nargs=2, metavar=("CDEC.INI", "INPUT.sgm"))
    arguments = parser.parse_args()
    with scratch_folder() as folder:
        text = unpack(arguments.data / "en-es/train.es.xz", folder / "text")
        benchmark = bench_estimating(text, folder, arguments.repeats)
        benchmark.costs |= bench_loading(folder, arguments.repeats).costs
        if arguments.larger:
            bench_growth(arguments.larger, benchmark, folder)
        if arguments.decode:
            ini, input = arguments.decode
            bench_decoding(ini, input, folder, arguments.repeats)
        # This comes last, since the memory that it takes would count towards later programs' peaks.
        print_perplexities(folder, read_lines(arguments.data / "en-es/newstest2011.es"))


if __name__ == "__main__":
    main()
