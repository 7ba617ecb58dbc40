"""Make the BLEU table of Saluja, Dyer and Ruvini on News Commentary, beside the published one.

    python scripts/reproduce_bleu.py DATA WORK [--dev-sentences 1000] [--pop-limit 50]

DATA is a folder that `mtfeat data` has filled. Links and vectors that it lacks are built. This writes
WORK/experiment.toml and runs it, so a run that is stopped resumes.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from mtfeat.errors import MtfeatError
from mtfeat.systems.weights import read_weights
from mtfeat.textio import read_lines, write_lines, write_text

# The name of each feature set's score, and the paper's dev and test BLEU: mean (deviation) of three runs.
SETS = {
    "Baseline": (None, "25.23 (0.05)", "26.89 (0.13)"),
    "SegOn": (None, "25.15 (0.21)", "26.87 (0.19)"),
    "l2-type": ("TypeL2", "25.08 (0.03)", "26.99 (0.04)"),
    "ADD-token-4": ("TokenAdd", "24.85 (0.12)", "26.82 (0.05)"),
    "l1-token-4": ("TokenL1", "25.08 (0.08)", "27.03 (0.10)"),
    "l2-token-6": ("TokenL2", "25.12 (0.22)", "27.26 (0.21)"),
    "best": ("Best", "", ""),
}
RUNS = 3

EXPERIMENT = """\
title = "Compositionality features, English to Spanish"
source_language = "en"
target_language = "es"

[sets]
{sets}

[features]
# Every model scores the same rules, so one control serves all.
SegOn = {{ model = "add" }}
NoSeg = {{ model = "add" }}
TypeL2 = {{ feature = "SegScore", model = "l2", scorer = "type", alpha = 0.5 }}
TokenAdd = {{ feature = "SegScore", model = "add", window = 4 }}
TokenL1 = {{ feature = "SegScore", model = "l1", window = 4 }}
TokenL2 = {{ feature = "SegScore", model = "l2", window = 6 }}
Best = {{ feature = "SegScore", scorer = "best" }}

# The paper's functions, with no pull towards ADD.
[models]
add = {{ function = "add" }}
l1 = {{ penalty = "l1", prior = "none" }}
l2 = {{ penalty = "l2", prior = "none" }}

[train]
source = {source}
target = {target}
{alignment}

[dev]
source = "dev.en"
references = "dev.es"

[test.newstest2011]
source = {test_source}
references = {test_references}

[vectors]
{vectors}

[pairs]
file = {pairs}

[decoder]
weights = {weights}
pop_limit = {pop_limit}

[tuning]
runs = {runs}
iterations = 6
patience = 2
"""

NEW_VECTORS = """\
text = {english}
dimension = 200
min_count = 10
max_words = 80000
epochs = 2
lowercase = true
split_punctuation = true
jobs = {jobs}"""


def experiment(data: Path, work: Path, pop_limit: int) -> str:
    def quoted(name: str) -> str:
        return json.dumps(os.path.relpath(data / name, work), ensure_ascii=False)

    english = f"[{', '.join(quoted(f'english/{p.name}') for p in sorted(data.glob('english/*.txt*')))}]"
    vectors = NEW_VECTORS.format(english=english, jobs=os.cpu_count())
    if (data / "vectors/words.vec.bz2").exists():
        vectors = (
            f"words = {quoted('vectors/words.vec.bz2')}\ncontexts = {quoted('vectors/contexts.vec.bz2')}"
        )
    links = "en-es/train.align.bz2"
    columns: dict[str, list[str]] = {
        name: ([score] if score else []) + ["SegOn", "NoSeg"] for name, (score, *_) in SETS.items()
    }
    columns["Baseline"] = []
    return EXPERIMENT.format(
        sets="\n".join(f"{name} = {json.dumps(each)}" for name, each in columns.items()),
        source=quoted("en-es/train.en.xz"),
        target=quoted("en-es/train.es.xz"),
        alignment=f"alignment = {quoted(links)}" if (data / links).exists() else "",
        test_source=quoted("en-es/newstest2011.en"),
        test_references=quoted("en-es/newstest2011.es"),
        vectors=vectors,
        pairs=quoted("ppdb/pairs.tsv"),
        weights=quoted("en-es/weights.init"),
        pop_limit=pop_limit,
        runs=RUNS,
    )


def write_dev_set(data: Path, work: Path, size: int) -> None:
    """Evenly spaced, so that every article has its share."""
    for language in ("en", "es"):
        lines = read_lines(data / "en-es" / f"newstest2010.{language}")
        count = min(size, len(lines))
        write_lines(work / f"dev.{language}", (lines[i * len(lines) // count] for i in range(count)))


def print_row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |")


def print_tables(run: Path) -> None:
    results = json.loads((run / "results.json").read_bytes())["sets"]
    print("\n| feature set | dev | test | difference, 95% interval | p (Holm) | paper: dev | paper: test |")
    print("|---" * 7 + "|")
    for dev, test in zip(results["dev"]["systems"], results["newstest2011"]["systems"], strict=True):
        scores = [f"{each['bleu']:.2f} ({each['sd'] or 0:.2f})" for each in (dev, test)]
        verdict = ["", ""]
        if test["p"] is not None:
            low, high = test["interval"]
            verdict = [
                f"{test['difference']:+.2f} [{low:+.2f}, {high:+.2f}]",
                f"{test['p']:.2f} ({test['p_adjusted']:.2f})",
            ]
        print_row([test["name"], *scores, *verdict, *SETS[test["name"]][1:]])
    print("\n| feature set | weight of the score, by run | SegOn | NoSeg |\n" + "|---" * 4 + "|")
    for name, (score, *_) in list(SETS.items())[1:]:
        runs = [read_weights(run / "outputs" / f"{name}.{number + 1}.weights") for number in range(RUNS)]
        cells = (
            " ".join(f"{weights[c]:+.3f}" for weights in runs) if c else "" for c in (score, "SegOn", "NoSeg")
        )
        print_row([name, *cells])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("data", "work"):
        parser.add_argument(name, type=lambda path: Path(path).resolve())
    parser.add_argument("--dev-sentences", type=int, default=1000, help="of newstest2010's 2,489")
    parser.add_argument("--pop-limit", type=int, default=50)
    arguments = parser.parse_args()
    data, work = arguments.data, arguments.work
    try:
        write_dev_set(data, work, arguments.dev_sentences)
        write_text(work / "experiment.toml", experiment(data, work, arguments.pop_limit))
    except MtfeatError as error:
        sys.exit(f"{error}\nTo fill the folder: mtfeat data all -o {data}")
    if (data / "nltk_data").is_dir():
        os.environ.setdefault("NLTK_DATA", str(data / "nltk_data"))
    if status := subprocess.call(
        [sys.executable, "-m", "mtfeat", "run", work / "experiment.toml", "-o", work / "run"]
    ):
        sys.exit(status)
    print_tables(work / "run")


if __name__ == "__main__":
    main()
