"""Print the tables of docs/compounds.md.

    python scripts/compound_tables.py DATA MODEL [--only validation|test]

DATA holds eval/semeval2013/, english/ and vectors/words.vec.bz2. MODEL is trained unless it exists; the other
configurations reuse its evidence, so the corpus is read once.
"""

from __future__ import annotations

import argparse
import dataclasses
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from mtfeat.compounds import (
    Compound,
    Paraphraser,
    Scores,
    load_paraphraser,
    ranker,
    read_paraphrases,
    score,
    train_paraphraser,
)
from mtfeat.compounds.features import GROUPS
from mtfeat.compounds.files import Paraphrases
from mtfeat.compounds.model import Resources
from mtfeat.compounds.settings import MAX_RESULTS, METHODS, Settings
from mtfeat.compounds.training import held_out_lists, held_out_probabilities, make_cases

FOLDS = 5

Lists = dict[Compound, list[str]]


def fixed_lists(train: Paraphrases, compounds: Iterable[Compound], hide_own: bool = False) -> Lists:
    """The baseline: the 60 commonest training paraphrases, with the nouns changed."""
    own: dict[Compound, Counter[str]] = {}
    for compound, rows in train.items():
        own[compound] = Counter()
        for text, count in rows:
            marks = {compound.modifier: "X", compound.head: "Y"}
            words = [marks.get(word, word) for word in text.split()]
            if "X" in words and "Y" in words:
                own[compound][" ".join(words)] += int(count)
    total, lists = sum(own.values(), Counter[str]()), {}
    for compound in compounds:
        counts = total - own[compound] if hide_own else total
        best = sorted(counts, key=lambda pattern: (-counts[pattern], pattern))[:MAX_RESULTS]
        nouns = {"X": compound.modifier, "Y": compound.head}
        lists[compound] = [" ".join(nouns.get(word, word) for word in pattern.split()) for pattern in best]
    return lists


def figures(gold: Paraphrases, lists: Lists, shortlists: Lists | None = None) -> tuple[Scores, list[float]]:
    whole = score(gold, lists, shortlists)
    first = score(gold, {compound: texts[:1] for compound, texts in lists.items()})
    return whole, [whole.isomorphic, whole.non_isomorphic, first.non_isomorphic]


def print_row(name: str, cells: Iterable[float | str | None]) -> None:
    shown = [f"{cell:.3f}" if isinstance(cell, float) else cell or "" for cell in cells]
    print("|", " | ".join([name, *shown]), "|", flush=True)


def print_header(*names: str) -> None:
    print("\n|", " | ".join(names), "|\n" + "|---" * len(names) + "|")


def validation_lists(resources: Resources, gold: Paraphrases) -> Iterator[tuple[str, Lists, Lists | None]]:
    yield "fixed list", fixed_lists(gold, gold, hide_own=True), None
    for method in ("published", "default"):
        settings = METHODS[method]
        cases = make_cases(resources, settings)
        shortlists = {case.compound: case.context.texts for case in cases}
        likeliest = dataclasses.replace(settings, for_expected_score=False)
        groups = list(GROUPS)
        for used in range(1, len(groups) + 1) if method == "default" else ():
            shares = held_out_probabilities(cases, settings.penalty, FOLDS, without=groups[used:])
            name = f"+ {groups[used - 1]}" if used > 1 else f"default shortlist, {groups[0]}"
            yield name, held_out_lists(resources, cases, shares, likeliest), shortlists
        shares = held_out_probabilities(cases, settings.penalty, FOLDS)
        name = "+ choosing for expected score (the default)" if method == "default" else method
        yield name, held_out_lists(resources, cases, shares, settings), shortlists


def refit(resources: Resources, settings: Settings) -> Paraphraser:
    instances = [case.instance for case in make_cases(resources, settings)]
    return Paraphraser(resources, settings, ranker.fit(instances, settings.penalty))


def systems(model: Paraphraser) -> Iterator[tuple[str, Paraphraser]]:
    resources = model.resources
    yield "published method", refit(resources, METHODS["published"])
    yield "default, no corpus", refit(Resources(resources.examples, resources.taxonomy), model.settings)
    yield "default, corpus", refit(dataclasses.replace(resources, vectors=None), model.settings)
    yield "default, corpus and vectors", model


def print_test_table(model: Paraphraser, train: Paraphrases, test: Paraphrases) -> None:
    unseen = {compound: rows for compound, rows in test.items() if compound not in train}
    measures = ("isomorphic", "non-isomorphic", "top 1")
    print_header("system", *(f"{len(part)}: {name}" for part in (unseen, test) for name in measures))
    lists = fixed_lists(train, test)
    print_row("fixed list", figures(unseen, lists)[1] + figures(test, lists)[1])
    for name, system in systems(model):
        start = time.process_time()
        lists = {compound: [item.text for item in system.paraphrase(str(compound))] for compound in test}
        seconds = time.process_time() - start
        print_row(name, figures(unseen, lists)[1] + figures(test, lists)[1])
    print(f"\nThe last row's {len(test)} compounds took {seconds:.1f} s of CPU time.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("model", type=Path)
    parser.add_argument("--only", choices=["validation", "test"])
    arguments = parser.parse_args()
    task = arguments.data / "eval" / "semeval2013"
    if not arguments.model.exists():
        corpora, vectors = (
            sorted((arguments.data / "english").iterdir()),
            arguments.data / "vectors" / "words.vec.bz2",
        )
        train_paraphraser(task / "train_gold.txt", arguments.model, corpora, vectors=vectors)
    model = load_paraphraser(arguments.model)
    train = read_paraphrases(task / "train_gold.txt", gold=True)
    if arguments.only != "validation":
        print_test_table(model, train, read_paraphrases(task / "test_gold.txt", gold=True))
    if arguments.only != "test":
        print_header("system", "isomorphic", "non-isomorphic", "top 1", "MAP", "reachable recall")
        for name, lists, shortlists in validation_lists(model.resources, train):
            whole, cells = figures(train, lists, shortlists)
            print_row(name, [*cells, whole.mean_average_precision, whole.reachable_recall])


if __name__ == "__main__":
    main()
