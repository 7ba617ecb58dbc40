"""Train a 4-gram model beside KenLM's lmplz, and compare their cost and their perplexity on newstest2011.

python scripts/bench_lm.py DATA
"""

from __future__ import annotations

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

import kenlm
from bench_extract import measure, unpack

from mtfeat.textio import read_lines, split_words


def perplexity(arpa: Path, sentences: list[str]) -> float:
    """Unknown words and sentence ends count."""
    config = kenlm.Config()
    config.show_progress = False
    model = kenlm.Model(str(arpa), config)
    words = sum(len(split_words(sentence)) + 1 for sentence in sentences)
    return float(10 ** (-sum(map(model.score, sentences)) / words))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that mtfeat data fills")
    data = parser.parse_args().data / "en-es"
    commands = {"mtfeat": [sys.executable, "-m", "mtfeat", "-q", "lm", "text", "-j", "1", "-o", "mtfeat"]}
    if shutil.which("lmplz"):
        commands["lmplz"] = ["lmplz", "-o", "4", "-S", "2G", "-T", ".", "--text", "text", "--arpa", "lmplz"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        unpack(data / "train.es.xz", folder / "text")
        print("| run | CPU s | wall s | peak MB |\n|---|---|---|---|")
        for label, command in commands.items():
            measure(label, command, folder)
        sentences = read_lines(data / "newstest2011.es")
        for label in commands:
            print(f"\nPerplexity of {label}'s model: {perplexity(folder / label, sentences):.4f}")


if __name__ == "__main__":
    main()
