"""Make the compositionality tables and figures of Saluja, Dyer and Ruvini, beside their published values.

    python scripts/reproduce_compositionality.py DATA WORK --images FOLDER

DATA is a folder that `mtfeat data` has filled, with vectors/ added. Models (about 4 GB) are kept in WORK,
so a run that is stopped resumes.
"""

from __future__ import annotations

import functools
import sys
from pathlib import Path
from typing import Any

from harness import print_table, script_parser, time_call

from mtfeat.api import Model, load_model, train_model
from mtfeat.composition import datasets, evaluation, plots

SETS = ("adjective-noun", "noun-noun")
DIMENSIONS = (25, 50, 100)
DEFAULT = "concat l2, ADD prior"
FUNCTIONS: dict[str, dict[str, str]] = {
    "add": {"function": "add"},
    "mult1": {"function": "mult1"},
    "mult2": {"function": "mult2"},
    **{
        f"{function} {penalty}": {"function": function, "penalty": penalty, "prior": "none"}
        for function in ("concat", "tensor")
        for penalty in ("l1", "l2")
    },
    DEFAULT: {},
}

# Read from the paper's Figure 2, to about 0.005: each of SETS at each of DIMENSIONS.
PUBLISHED_SIMILARITY = {
    "add": ((0.40, 0.41, 0.40), (0.40, 0.45, 0.51)),
    "mult1": ((0.22, 0.18, 0.25), (0.36, 0.23, 0.27)),
    "mult2": ((0.33, 0.34, 0.42), (0.33, 0.30, 0.30)),
    "concat l1": ((0.385, 0.42, 0.42), (0.385, 0.46, 0.51)),
    "concat l2": ((0.38, 0.41, 0.42), (0.39, 0.485, 0.51)),
    "tensor l1": ((0.38, 0.41, 0.39), (0.38, 0.49, 0.51)),
    "tensor l2": ((0.37, 0.375, 0.39), (0.385, 0.47, 0.50)),
}
SCORERS: dict[str, dict[str, Any]] = {
    **{f"type {alpha}": {"kind": "type", "alpha": alpha} for alpha in (0.25, 0.5, 0.75)},
    **{f"token {window}": {"kind": "token", "window": window} for window in (4, 6, 8)},
}
PUBLISHED_REDDY = {
    "add": (0.41, 0.41, 0.41, 0.55, 0.54, 0.53),
    "concat l1": (0.43, 0.42, 0.41, 0.58, 0.57, 0.58),
    "concat l2": (0.46, 0.47, 0.43, 0.58, 0.59, 0.59),
}


class Study:
    def __init__(self, data: Path, work: Path) -> None:
        self.data = data
        self.work = work
        self.ratings = datasets.read_similarity(data / "eval/mitchell-lapata2010/ratings.txt")
        self.compounds = datasets.read_compounds(data / "eval/reddy2011/reddy2011-with-sentences.tsv")
        self.idioms = datasets.read_idioms(data / "eval/idioms/dev.csv")
        self.similarity = functools.cache(self._similarity)

    def model(
        self, name: str, dimensions: int | None = None, contexts: bool = True, encoder: str | None = None
    ) -> Model:
        """Open a model, training it first if need be, on pairs without Mitchell and Lapata's phrases."""
        parts = name.replace(",", "").split()
        if dimensions:
            parts.append(str(dimensions))
        if not contexts:
            parts.append("words")
        if encoder:
            parts.append("encoder")
        folder = self.work / "-".join(parts)
        if not folder.exists():
            settings: dict[str, Any] = FUNCTIONS[name]
            train = functools.partial(
                train_model,
                folder,
                self.data / "vectors/words.vec.bz2",
                self.data / "vectors/contexts.vec.bz2" if contexts else None,
                self.data / "ppdb/pairs.tsv",
                dimensions=dimensions,
                encoder=encoder,
                exclude=datasets.read_phrases(self.data / "eval/mitchell-lapata2010/ratings.txt"),
                **settings,
            )
            print(f"Trained {folder.name} in {time_call(train).cpu:.0f} CPU seconds", file=sys.stderr)
        return load_model(folder)

    def largest(self, name: str) -> Model:
        return self.model(name, DIMENSIONS[-1] if name.startswith("tensor") else None)

    def _similarity(self, name: str, dimensions: int | None) -> dict[str, float]:
        model = self.model(name, dimensions)
        ratings = [rating for rating in self.ratings if rating.phrase_type in SETS]
        return {result.name: result.value or 0.0 for result in evaluation.evaluate_similarity(model, ratings)}


def format_value(ours: float | None, published: float | None = None, digits: int = 3) -> str:
    text = "NA" if ours is None else f"{ours:.{digits}f}"
    return text if published is None else f"{text} ({published:.2f})"


def similarity_row(study: Study, name: str) -> list[str]:
    row = [name]
    for index, set_name in enumerate(SETS):
        published = PUBLISHED_SIMILARITY[name][index][-1] if name in PUBLISHED_SIMILARITY else None
        row.append(format_value(study.similarity(name, DIMENSIONS[-1])[set_name], published))
    for set_name in SETS:
        # A tensor of the vectors' full dimension needs too much memory.
        row.append("" if name.startswith("tensor") else format_value(study.similarity(name, None)[set_name]))
    return row


def reddy_row(study: Study, name: str) -> list[str]:
    model = study.largest(name)
    row = [name]
    for index, settings in enumerate(SCORERS.values()):
        result = evaluation.evaluate_compositionality(model.scorer(**settings), study.compounds)
        published = PUBLISHED_REDDY[name][index] if name in PUBLISHED_REDDY else None
        row.append(format_value(result.value, published, digits=2))
    return row


def scorer_row(study: Study, kind: str, contexts: bool, encoder: str | None) -> list[str]:
    scorer = study.model(DEFAULT, contexts=contexts, encoder=encoder).scorer(kind)
    inputs = ["words"]
    if contexts:
        inputs.append("contexts")
    if encoder:
        inputs.append("encoder")
    row = [kind, ", ".join(inputs)]
    results = (
        evaluation.evaluate_compositionality(scorer, study.compounds),
        evaluation.evaluate_idioms(scorer, study.idioms),
    )
    for result in results:
        cell = format_value(result.value)
        if result.interval:
            low, high = result.interval
            cell += f" ({low:.2f} to {high:.2f})"
        row.append(cell)
    row.append(", ".join(f"{result.scored} of {result.total}" for result in results))
    return row


def draw(study: Study, images: Path) -> None:
    ours: dict[str, dict[str, dict[int, float]]] = {set_name: {} for set_name in SETS}
    published: dict[str, dict[str, dict[int, float]]] = {set_name: {} for set_name in SETS}
    for index, set_name in enumerate(SETS):
        for name in FUNCTIONS:
            ours[set_name][name] = {size: study.similarity(name, size)[set_name] for size in DIMENSIONS}
        for name, curves in PUBLISHED_SIMILARITY.items():
            published[set_name][name] = dict(zip(DIMENSIONS, curves[index], strict=True))
    plots.plot_dimensions({"mtfeat": ours, "published": published}, images / "similarity-by-dimension.png")
    plots.plot_weights(study.model("concat l1", DIMENSIONS[0]), images / "concat-weights.png")


def main() -> None:
    parser = script_parser(__doc__, "data", "work")
    parser.add_argument("--images", type=Path, help="a folder for the figures (default: WORK)")
    parser.add_argument(
        "--encoder", help="roberta-base or its folder, to measure the best scorer with it too"
    )
    arguments = parser.parse_args()
    study = Study(arguments.data, arguments.work)

    print("Phrase similarity, by dimension (published figures in brackets)")
    header = ["function"]
    for dimension in (DIMENSIONS[-1], "all"):
        header += [f"{set_name}, {dimension}" for set_name in SETS]
    print_table(header, [similarity_row(study, name) for name in FUNCTIONS])
    draw(study, arguments.images or arguments.work)

    print("Reddy's compounds")
    print_table(["function", *SCORERS], [reddy_row(study, name) for name in FUNCTIONS])

    print("Scorers of the default function (95% intervals in brackets)")
    cases = [("type", True, None), ("token", False, None), ("token", True, None), ("best", True, None)]
    if arguments.encoder:
        cases.append(("best", True, arguments.encoder))
    header = ["scorer", "inputs", "Reddy, Spearman", "idioms, AUC", "coverage"]
    print_table(header, [scorer_row(study, *case) for case in cases])


if __name__ == "__main__":
    main()
