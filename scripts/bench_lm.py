"""Train a 4-gram model beside KenLM's lmplz, and compare their cost and their perplexity on newstest2011.

python scripts/bench_lm.py DATA
"""

from __future__ import annotations

import shutil
from pathlib import Path

import kenlm
from harness import MTFEAT, Benchmark, Command, benchmark_parser, scratch_folder, unpack

from mtfeat.textio import read_lines, split_words


def perplexity(arpa: Path, sentences: list[str]) -> float:
    """Compute the perplexity, in which unknown words and sentence ends count."""
    config = kenlm.Config()
    config.show_progress = False
    model = kenlm.Model(str(arpa), config)
    words = sum(len(split_words(sentence)) + 1 for sentence in sentences)
    log10_probability = sum(map(model.score, sentences))
    return float(10 ** (-log10_probability / words))


def main() -> None:
    arguments = benchmark_parser(__doc__, "data").parse_args()
    benchmark = Benchmark(arguments.repeats)
    with scratch_folder() as folder:
        text = unpack(arguments.data / "en-es/train.es.xz", folder / "text")
        commands: dict[str, Command] = {"mtfeat": [*MTFEAT, "lm", text, "-j", "1", "-o"]}
        if shutil.which("lmplz"):
            commands["lmplz"] = ["lmplz", "-o", "4", "-S", "2G", "-T", ".", "--text", text, "--arpa"]
        for label, command in commands.items():
            benchmark.program(label, [*command, folder / label])
        benchmark.print("lmplz")
        sentences = read_lines(arguments.data / "en-es/newstest2011.es")
        for label in commands:
            print(f"Perplexity of {label}'s model: {perplexity(folder / label, sentences):.4f}")


if __name__ == "__main__":
    main()
