"""Does a compositionality score raise BLEU? The question of Saluja, Dyer and Ruvini, on News Commentary.

    python scripts/reproduce_bleu.py DATA WORK [--table] [--dev-sentences 1000] [--pop-limit 50]

It screens every scorer against its control, and runs the best of them in full. Beside that it runs
Literalness, which takes the same idea's evidence from the aligned corpus, and penalises a split idiom. With
--table it runs the paper's feature sets instead, and prints their BLEU beside the published one.

DATA is a folder that `mtfeat data` has filled. Alignments and vectors that it lacks are built. The dev set is
from newstest2010, the select set from newstest2009, and the test sets are newstest2011 and newstest2008. If
DATA lacks newstest2009, newstest2010 is split in two; if it lacks newstest2008, that is left out.

This writes WORK/experiment.toml and runs it, so a run that is stopped resumes.
"""

from __future__ import annotations

import json
import logging
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from harness import claim_folder, print_table, script_parser

from mtfeat.api import MtfeatError, try_features
from mtfeat.config.weights import read_weights
from mtfeat.report.screening_table import format_screening
from mtfeat.textio import read_lines, write_lines, write_text

# The settings of each scorer's SegScore. One that names no model gets the default: l2, with ADD as its prior.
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
LITERALNESS = "Literalness"  # a feature of its own, which needs no composition model
RUNS = 3
LANGUAGES = ("en", "es")
DEV_YEAR = 2010
SELECT_YEAR = 2009
TEST_YEAR = 2011
SECOND_TEST_YEAR = 2008

logger = logging.getLogger(__name__)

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

# The paper's functions, without ADD as a prior.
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

SELECT_SET = """\
[select]
source = "select.en"
references = "select.es"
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
    return scorer if scorer == LITERALNESS else "Score_" + scorer.replace("-", "_")


def news_test(data: Path, year: int, language: str) -> Path:
    plain = data / "en-es" / f"newstest{year}.{language}"
    compressed = plain.with_name(f"{plain.name}.gz")
    return compressed if compressed.exists() and not plain.exists() else plain


def has_news_test(data: Path, year: int) -> bool:
    return all(news_test(data, year, language).exists() for language in LANGUAGES)


def write_experiment(
    data: Path, work: Path, pop_limit: int, scorers: Sequence[str], against: str, test_years: Sequence[int]
) -> Path:
    """Write an experiment with a feature set for each scorer. Without test sets, it has the select set."""

    def quoted(path: Path) -> str:
        return json.dumps(os.path.relpath(path.resolve(), work.resolve()), ensure_ascii=False)

    words = data / "vectors/words.vec.bz2"
    if words.exists():
        vectors = f"words = {quoted(words)}\ncontexts = {quoted(data / 'vectors/contexts.vec.bz2')}"
    else:
        texts = ", ".join(map(quoted, sorted(data.glob("english/*.txt*"))))
        vectors = NEW_VECTORS.format(english=f"[{texts}]", jobs=os.cpu_count())

    sets = []
    features = []
    for name in scorers:
        sets.append(f'{name} = {{ features = ["{column(name)}", "SegOn", "NoSeg"], against = "{against}" }}')
        if name in SCORERS:
            settings = ", ".join(f"{key} = {json.dumps(value)}" for key, value in SCORERS[name].items())
            features.append(f'{column(name)} = {{ feature = "SegScore", {settings} }}')

    test_sets = []
    for year in test_years:
        source = quoted(news_test(data, year, "en"))
        references = quoted(news_test(data, year, "es"))
        test_sets.append(f"[test.newstest{year}]\nsource = {source}\nreferences = {references}\n")

    alignment = data / "en-es/train.align.bz2"
    text = EXPERIMENT.format(
        sets="\n".join(sets),
        features="\n".join(features),
        held_out="\n".join(test_sets) or SELECT_SET,
        source=quoted(data / "en-es/train.en.xz"),
        target=quoted(data / "en-es/train.es.xz"),
        alignment=f"alignment = {quoted(alignment)}" if alignment.exists() else "",
        vectors=vectors,
        pairs=quoted(data / "ppdb/pairs.tsv"),
        weights=quoted(data / "en-es/weights.init"),
        pop_limit=pop_limit,
        runs=RUNS,
    )
    write_text(work / "experiment.toml", text)
    return work / "experiment.toml"


def evenly_spaced(lines: Sequence[str], size: int) -> list[str]:
    """Take a sample in which every article has its share."""
    count = min(size, len(lines))
    return [lines[index * len(lines) // count] for index in range(count)]


def write_samples(data: Path, work: Path, size: int, *, with_select: bool) -> None:
    """Write the dev set and, if asked, a select set that shares no sentence with it."""
    split_dev = with_select and not has_news_test(data, SELECT_YEAR)
    if split_dev:
        logger.warning("%s lacks newstest2009, so the select set is the second half of newstest2010.", data)
    for language in LANGUAGES:
        lines = read_lines(news_test(data, DEV_YEAR, language))
        parts = {"dev": lines}
        if split_dev:
            middle = len(lines) // 2
            parts = {"dev": lines[:middle], "select": lines[middle:]}
        elif with_select:
            parts["select"] = read_lines(news_test(data, SELECT_YEAR, language))
        for name, part in parts.items():
            write_lines(work / f"{name}.{language}", evenly_spaced(part, size))


def best_scorer(data: Path, work: Path, pop_limit: int, jobs: int | None) -> str:
    """Screen every scorer against its control, and return the composition scorer that gains most."""
    experiment = write_experiment(data, work, pop_limit, [*SCORERS, LITERALNESS], "SegOn", [])
    screening = try_features(experiment, work / "run", jobs=jobs)
    print(format_screening(screening), flush=True)
    trials = [trial for trial in screening.features if trial.name in SCORERS]
    return max(trials, key=lambda trial: trial.gain).name


def print_bleu_table(run: Path) -> None:
    results = json.loads((run / "results.json").read_bytes())["sets"]
    rows = []
    for dev, test in zip(results["dev"]["systems"], results[f"newstest{TEST_YEAR}"]["systems"], strict=True):
        scores = [f"{each['bleu']:.2f} ({each['sd'] or 0:.2f})" for each in (dev, test)]
        difference = ""
        p_values = ""
        if test["p"] is not None:
            low, high = test["interval"]
            difference = f"{test['difference']:+.2f} [{low:+.2f}, {high:+.2f}]"
            p_values = f"{test['p']:.2f} ({test['p_adjusted']:.2f})"
        rows.append([test["name"], *scores, difference, p_values, *PAPER[test["name"]]])
    header = [
        "feature set",
        "dev",
        "test",
        "difference, 95% interval",
        "p (Holm)",
        "paper: dev",
        "paper: test",
    ]
    print_table(header, rows)


def print_weight_table(run: Path) -> None:
    rows = []
    for name in PAPER:
        if name == "Baseline":
            continue
        runs = [read_weights(run / "outputs" / f"{name}.{number}.weights") for number in range(1, RUNS + 1)]
        row = [name, ""] if name == "SegOn" else [name]
        features = ["SegOn", "NoSeg"] if name == "SegOn" else [column(name), "SegOn", "NoSeg"]
        for feature in features:
            row.append(" ".join(f"{weights[feature]:+.3f}" for weights in runs))
        rows.append(row)
    print_table(["feature set", "weight of the score, by run", "SegOn", "NoSeg"], rows)


def main() -> None:
    parser = script_parser(__doc__, "data", "work")
    parser.add_argument("--dev-sentences", type=int, default=1000, help="of newstest2010's 2,489")
    parser.add_argument("--pop-limit", type=int, default=50)
    parser.add_argument("--table", action="store_true", help="run all the paper's feature sets")
    parser.add_argument("--jobs", "-j", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    data = arguments.data
    work = arguments.work
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    if (data / "nltk_data").is_dir():
        os.environ.setdefault("NLTK_DATA", str(data / "nltk_data"))
    claim_folder(work, "reproduction folder")

    try:
        write_samples(data, work, arguments.dev_sentences, with_select=not arguments.table)
        if arguments.table:
            scorers = [name for name in PAPER if name in SCORERS]
            experiment = write_experiment(data, work, arguments.pop_limit, scorers, "Baseline", [TEST_YEAR])
        else:
            scorers = [best_scorer(data, work, arguments.pop_limit, arguments.jobs), LITERALNESS]
            years = [TEST_YEAR, SECOND_TEST_YEAR] if has_news_test(data, SECOND_TEST_YEAR) else [TEST_YEAR]
            experiment = write_experiment(data, work, arguments.pop_limit, scorers, "SegOn", years)
    except MtfeatError as error:
        sys.exit(f"{error}\nTo fill the folder: mtfeat data all -o {data}")
    options = ["-o", str(work / "run"), "-j", str(arguments.jobs)]
    status = subprocess.call([sys.executable, "-m", "mtfeat", "run", str(experiment), *options])
    if status:
        sys.exit(status)
    if arguments.table:
        print_bleu_table(work / "run")
        print_weight_table(work / "run")


if __name__ == "__main__":
    main()
