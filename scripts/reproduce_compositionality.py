"""Make the compositionality tables and figures of Saluja, Dyer and Ruvini, beside their published values.

    python scripts/reproduce_compositionality.py DATA WORK --images docs/images

Models are kept in WORK, so a run that is stopped resumes. The tables are printed as Markdown.
"""

from __future__ import annotations

import argparse
import functools
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from mtfeat import saved
from mtfeat.composition import datasets, evaluation, plots
from mtfeat.composition.model import Model, load_model
from mtfeat.composition.training import train_model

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
        self.data, self.work = data, work
        self.ratings = datasets.read_similarity(data / "eval/mitchell-lapata2010/ratings.txt")
        self.compounds = datasets.read_compounds(data / "eval/reddy2011/reddy2011-with-sentences.tsv")
        self.idioms = datasets.read_idioms(data / "eval/idioms/dev.csv")
        self.similarity = functools.cache(self._similarity)

    def model(
        self, name: str, dimensions: int | None = None, contexts: bool = True, encoder: str | None = None
    ) -> Model:
        """Mitchell and Lapata's phrases are left out of every model's pairs."""
        parts = [*name.replace(",", "").split(), dimensions, not contexts and "words", encoder and "encoder"]
        folder = self.work / "-".join(str(part) for part in parts if part)
        if saved.find_manifest(folder):
            return load_model(folder)
        start = time.process_time()
        settings: dict[str, Any] = FUNCTIONS[name]
        model = train_model(
            folder,
            self.data / "vectors/words.vec.bz2",
            self.data / "vectors/contexts.vec.bz2" if contexts else None,
            self.data / "ppdb/pairs.tsv",
            dimensions=dimensions,
            encoder=encoder,
            exclude=datasets.read_phrases(self.data / "eval/mitchell-lapata2010/ratings.txt"),
            **settings,
        )
        print(f"trained {folder.name} in {time.process_time() - start:.0f} CPU seconds", file=sys.stderr)
        return model

    def largest(self, name: str) -> Model:
        return self.model(name, DIMENSIONS[-1] if name.startswith("tensor") else None)

    def _similarity(self, name: str, dimensions: int | None) -> dict[str, float]:
        model = self.model(name, dimensions)
        ratings = [rating for rating in self.ratings if rating.phrase_type in SETS]
        return {result.name: result.value or 0.0 for result in evaluation.evaluate_similarity(model, ratings)}


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def beside(ours: float | None, published: float | None, digits: int = 2) -> str:
    return ("NA" if ours is None else f"{ours:.{digits}f}") + (f" ({published:.2f})" if published else "")


def similarity_row(study: Study, name: str) -> list[str]:
    published = [curve[-1] for curve in PUBLISHED_SIMILARITY.get(name, ((0,), (0,)))]
    small = [
        beside(study.similarity(name, 100)[s], value, 3) for s, value in zip(SETS, published, strict=True)
    ]
    full = [
        "" if name.startswith("tensor") else beside(study.similarity(name, None)[s], None, 3) for s in SETS
    ]
    return [name, *small, *full]


def reddy_row(study: Study, name: str) -> list[str]:
    model, published = study.largest(name), PUBLISHED_REDDY.get(name, (0,) * len(SCORERS))
    results = [
        evaluation.evaluate_compositionality(model.scorer(**s), study.compounds) for s in SCORERS.values()
    ]
    return [name, *(beside(result.value, value) for result, value in zip(results, published, strict=True))]


def scorer_row(study: Study, kind: str, contexts: bool, encoder: str | None) -> list[str]:
    scorer = study.model(DEFAULT, contexts=contexts, encoder=encoder).scorer(kind)
    results = (
        evaluation.evaluate_compositionality(scorer, study.compounds),
        evaluation.evaluate_idioms(scorer, study.idioms),
    )
    cells = [beside(r.value, None, 3) + " ({:.2f} to {:.2f})".format(*r.interval or ()) for r in results]
    inputs = "words" + ", contexts" * contexts + ", encoder" * bool(encoder)
    return [kind, inputs, *cells, ", ".join(f"{r.scored} of {r.total}" for r in results)]


def draw(study: Study, images: Path) -> None:
    ours = {
        set_name: {
            name: {size: study.similarity(name, size)[set_name] for size in DIMENSIONS} for name in FUNCTIONS
        }
        for set_name in SETS
    }
    published = {
        set_name: {
            name: dict(zip(DIMENSIONS, both[i], strict=True)) for name, both in PUBLISHED_SIMILARITY.items()
        }
        for i, set_name in enumerate(SETS)
    }
    plots.plot_dimensions({"mtfeat": ours, "published": published}, images / "similarity-by-dimension.png")
    plots.plot_weights(study.model("concat l1", DIMENSIONS[0]), images / "concat-weights.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that 'mtfeat data' fills")
    parser.add_argument("work", type=Path, help="a folder for the models (about 4 GB)")
    parser.add_argument("--images", type=Path, help="a folder for the figures (default: WORK)")
    parser.add_argument(
        "--encoder", help="roberta-base or its folder, to measure the best scorer with it too"
    )
    arguments = parser.parse_args()
    study = Study(arguments.data, arguments.work)
    print_table(
        "Phrase similarity, by dimension (published figures in brackets)",
        ["function", *(f"{name}, {size}" for size in (100, 200) for name in SETS)],
        (similarity_row(study, name) for name in FUNCTIONS),
    )
    draw(study, arguments.images or arguments.work)
    print_table("Reddy's compounds", ["function", *SCORERS], (reddy_row(study, name) for name in FUNCTIONS))
    cases = [("type", True, None), ("token", False, None), ("token", True, None), ("best", True, None)]
    cases += [("best", True, arguments.encoder)] if arguments.encoder else []
    print_table(
        "Scorers of the default function (95% intervals in brackets)",
        ["scorer", "inputs", "Reddy, Spearman", "idioms, AUC", "coverage"],
        (scorer_row(study, *case) for case in cases),
    )


if __name__ == "__main__":
    main()
