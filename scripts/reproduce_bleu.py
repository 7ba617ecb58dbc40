"""Does a compositionality score raise BLEU? The question of Saluja, Dyer and Ruvini, on News Commentary.

    python scripts/reproduce_bleu.py DATA WORK [--table] [--dev-sentences 1000] [--pop-limit 50]

It screens every scorer against its control, and runs the best of them in full. With --table it runs the
paper's feature sets instead, and prints their BLEU beside the published one.

DATA is a folder that `mtfeat data` has filled. Links and vectors that it lacks are built. This writes
WORK/experiment.toml and runs it, so a run that is stopped resumes.
"""

from __future__ import annotations

import argparse
import json
import logging
import os
import subprocess
import sys
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path

from mtfeat.api import MtfeatError, try_features
from mtfeat.config.weights import read_weights
from mtfeat.report.screening_table import format_screening
from mtfeat.textio import read_lines, write_lines, write_text

# Every scorer: the settings of its SegScore. [model] is the default, l2 with a pull towards ADD.
SCORERS: dict[str, dict[str, str | int]] = {
    "l2-type": {"model": "l2", "scorer": "type"},
    "ADD-token-4": {"model": "add", "window": 4},
    "l1-token-4": {"model": "l1", "window": 4},
    "l2-token-6": {"model": "l2", "window": 6},
    "best": {"scorer": "best"},
    "type": {"scorer": "type"},
    "token": {"scorer": "token"},
}
# The paper's dev and test BLEU: mean (deviation) of three runs.
PAPER = {
    "Baseline": ("25.23 (0.05)", "26.89 (0.13)"),
    "SegOn": ("25.15 (0.21)", "26.87 (0.19)"),
    "l2-type": ("25.08 (0.03)", "26.99 (0.04)"),
    "ADD-token-4": ("24.85 (0.12)", "26.82 (0.05)"),
    "l1-token-4": ("25.08 (0.08)", "27.03 (0.10)"),
    "l2-token-6": ("25.12 (0.22)", "27.26 (0.21)"),
    "best": ("", ""),
}
RUNS = 3

EXPERIMENT = """\
title = "Compositionality features, English to Spanish"
source_language = "en"
target_language = "es"

[sets]
Baseline = []
SegOn = ["SegOn", "NoSeg"]
{sets}

[features]
# Every model scores the same rules, so one control serves all.
SegOn = {{ model = "add" }}
NoSeg = {{ model = "add" }}
{features}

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

{held_out}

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

[compare]
margin = 0.2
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


def column(scorer: str) -> str:
    return "Score_" + scorer.replace("-", "_")


def experiment(data: Path, work: Path, pop_limit: int, scorers: Sequence[str], years: Sequence[int]) -> str:
    """With no test years it has a select set, and with two the scorers are tested against their control."""

    def quoted(name: str) -> str:
        return json.dumps(os.path.relpath(data / name, work), ensure_ascii=False)

    english = f"[{', '.join(quoted(f'english/{p.name}') for p in sorted(data.glob('english/*.txt*')))}]"
    vectors = NEW_VECTORS.format(english=english, jobs=os.cpu_count())
    if (data / "vectors/words.vec.bz2").exists():
        vectors = (
            f"words = {quoted('vectors/words.vec.bz2')}\ncontexts = {quoted('vectors/contexts.vec.bz2')}"
        )
    links = "en-es/train.align.bz2"
    against = "Baseline" if len(years) == 1 else "SegOn"
    sets, features, held_out = [], [], []
    for name in scorers:
        sets.append(f'{name} = {{ features = ["{column(name)}", "SegOn", "NoSeg"], against = "{against}" }}')
        settings = ", ".join(f"{key} = {json.dumps(value)}" for key, value in SCORERS[name].items())
        features.append(f'{column(name)} = {{ feature = "SegScore", {settings} }}')
    for year in years:
        source, references = (quoted(f"en-es/{news(data, year, side).name}") for side in ("en", "es"))
        held_out.append(f"[test.newstest{year}]\nsource = {source}\nreferences = {references}\n")
    return EXPERIMENT.format(
        sets="\n".join(sets),
        features="\n".join(features),
        held_out="\n".join(held_out) or '[select]\nsource = "select.en"\nreferences = "select.es"\n',
        source=quoted("en-es/train.en.xz"),
        target=quoted("en-es/train.es.xz"),
        alignment=f"alignment = {quoted(links)}" if (data / links).exists() else "",
        vectors=vectors,
        pairs=quoted("ppdb/pairs.tsv"),
        weights=quoted("en-es/weights.init"),
        pop_limit=pop_limit,
        runs=RUNS,
    )


def news(data: Path, year: int, language: str) -> Path:
    plain = data / "en-es" / f"newstest{year}.{language}"
    return plain if plain.exists() else plain.with_name(f"{plain.name}.gz")


def write_samples(data: Path, work: Path, size: int) -> None:
    """The dev and select sets, evenly spaced, so that every article has its share."""
    for (name, year), language in product({"dev": 2010, "select": 2009}.items(), ("en", "es")):
        lines = read_lines(news(data, year, language))
        count = min(size, len(lines))
        write_lines(work / f"{name}.{language}", (lines[i * len(lines) // count] for i in range(count)))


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
        print_row([test["name"], *scores, *verdict, *PAPER[test["name"]]])
    print("\n| feature set | weight of the score, by run | SegOn | NoSeg |\n" + "|---" * 4 + "|")
    for name in list(PAPER)[1:]:
        score = column(name) if name in SCORERS else None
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
    parser.add_argument("--table", action="store_true", help="run all the paper's feature sets")
    parser.add_argument("--jobs", "-j", default=str(os.cpu_count()))
    arguments = parser.parse_args()
    data, work = arguments.data, arguments.work
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    if (data / "nltk_data").is_dir():
        os.environ.setdefault("NLTK_DATA", str(data / "nltk_data"))

    def write(scorers: Sequence[str], years: Sequence[int]) -> Path:
        write_text(work / "experiment.toml", experiment(data, work, arguments.pop_limit, scorers, years))
        return work / "experiment.toml"

    try:
        write_samples(data, work, arguments.dev_sentences)
        if arguments.table:
            file = write([name for name in PAPER if name in SCORERS], [2011])
        else:
            screening = try_features(write([*SCORERS], []), work / "run", jobs=int(arguments.jobs))
            print(format_screening(screening), flush=True)
            best = max((trial for trial in screening.features if trial.name in SCORERS), key=lambda t: t.gain)
            file = write([best.name], [2011, 2008])
    except MtfeatError as error:
        sys.exit(f"{error}\nTo fill the folder: mtfeat data all -o {data}")
    command = [
        sys.executable,
        "-m",
        "mtfeat",
        "run",
        str(file),
        "-o",
        str(work / "run"),
        "-j",
        arguments.jobs,
    ]
    if status := subprocess.call(command):
        sys.exit(status)
    if arguments.table:
        print_tables(work / "run")


if __name__ == "__main__":
    main()
