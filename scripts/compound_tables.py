"""Print the tables of compound paraphrasing in docs/benchmarks.md.

    python scripts/compound_tables.py DATA MODEL [--only validation|test]

DATA holds eval/semeval2013/, english/ and vectors/words.vec.bz2. MODEL is trained unless it exists; the other
configurations reuse its evidence, so the corpus is read once.
"""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from harness import print_table, script_parser, time_call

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
MEASURES = ("isomorphic", "non-isomorphic", "top 1")

Lists = dict[Compound, list[str]]


def pattern_counts(train: Paraphrases) -> dict[Compound, Counter[str]]:
    """Count each compound's paraphrases, with X for its modifier and Y for its head."""
    counts: dict[Compound, Counter[str]] = {}
    for compound, rows in train.items():
        counts[compound] = Counter()
        variables = {compound.modifier: "X", compound.head: "Y"}
        for text, count in rows:
            words = [variables.get(word, word) for word in text.split()]
            if "X" in words and "Y" in words:
                counts[compound][" ".join(words)] += int(count)
    return counts


def fill_pattern(pattern: str, compound: Compound) -> str:
    nouns = {"X": compound.modifier, "Y": compound.head}
    return " ".join(nouns.get(word, word) for word in pattern.split())


def fixed_lists(train: Paraphrases, compounds: Iterable[Compound], leave_one_out: bool = False) -> Lists:
    """Make the baseline, which gives every compound the commonest training patterns."""
    by_compound = pattern_counts(train)
    total = sum(by_compound.values(), Counter[str]())
    lists = {}
    for compound in compounds:
        counts = total - by_compound[compound] if leave_one_out else total
        best = sorted(counts, key=lambda pattern: (-counts[pattern], pattern))[:MAX_RESULTS]
        lists[compound] = [fill_pattern(pattern, compound) for pattern in best]
    return lists


def figures(gold: Paraphrases, lists: Lists, shortlists: Lists | None = None) -> tuple[Scores, list[float]]:
    """Return all the scores, and the values of MEASURES."""
    whole = score(gold, lists, shortlists)
    first = score(gold, {compound: texts[:1] for compound, texts in lists.items()})
    return whole, [whole.isomorphic, whole.non_isomorphic, first.non_isomorphic]


def table_row(name: str, values: Iterable[float | None]) -> list[str]:
    return [name, *("" if value is None else f"{value:.3f}" for value in values)]


def validation_lists(resources: Resources, gold: Paraphrases) -> Iterator[tuple[str, Lists, Lists | None]]:
    """Yield each cross-validated system's name, lists and shortlists, adding features a group at a time."""
    yield "fixed list", fixed_lists(gold, gold, leave_one_out=True), None
    for method in ("published", "default"):
        settings = METHODS[method]
        cases = make_cases(resources, settings)
        shortlists = {case.compound: case.context.texts for case in cases}
        if method == "default":
            likeliest = dataclasses.replace(settings, for_expected_score=False)
            groups = list(GROUPS)
            for used, group in enumerate(groups, 1):
                probabilities = held_out_probabilities(cases, settings.penalty, FOLDS, without=groups[used:])
                name = f"+ {group}" if used > 1 else f"default shortlist, {group}"
                yield name, held_out_lists(resources, cases, probabilities, likeliest), shortlists
        probabilities = held_out_probabilities(cases, settings.penalty, FOLDS)
        name = "+ choosing for expected score (the default)" if method == "default" else method
        yield name, held_out_lists(resources, cases, probabilities, settings), shortlists


def refit(resources: Resources, settings: Settings) -> Paraphraser:
    instances = [case.instance for case in make_cases(resources, settings)]
    return Paraphraser(resources, settings, ranker.fit(instances, settings.penalty))


def systems(model: Paraphraser) -> Iterator[tuple[str, Paraphraser]]:
    resources = model.resources
    yield "published method", refit(resources, METHODS["published"])
    yield "default, no corpus", refit(Resources(resources.examples, resources.taxonomy), model.settings)
    yield "default, corpus", refit(dataclasses.replace(resources, vectors=None), model.settings)
    yield "default, corpus and vectors", model


def paraphrase_into(lists: Lists, system: Paraphraser, compounds: Iterable[Compound]) -> None:
    for compound in compounds:
        lists[compound] = [paraphrase.text for paraphrase in system.paraphrase(str(compound))]


def print_test_table(model: Paraphraser, train: Paraphrases, test: Paraphrases) -> None:
    unseen = {compound: rows for compound, rows in test.items() if compound not in train}
    header = ["system"]
    for part in (unseen, test):
        header += [f"{len(part)}: {measure}" for measure in MEASURES]

    def row(name: str, lists: Lists) -> list[str]:
        return table_row(name, figures(unseen, lists)[1] + figures(test, lists)[1])

    rows = [row("fixed list", fixed_lists(train, test))]
    for name, system in systems(model):
        lists: Lists = {}
        cost = time_call(partial(paraphrase_into, lists, system, test))
        rows.append(row(name, lists))
    print_table(header, rows)
    print(f"The last row's {len(test)} compounds took {cost.cpu:.1f} s of CPU time.")


def print_validation_table(model: Paraphraser, train: Paraphrases) -> None:
    rows = []
    for name, lists, shortlists in validation_lists(model.resources, train):
        whole, values = figures(train, lists, shortlists)
        rows.append(table_row(name, [*values, whole.mean_average_precision, whole.reachable_recall]))
    print_table(["system", *MEASURES, "MAP", "reachable recall"], rows)


def main() -> None:
    parser = script_parser(__doc__, "data", "model")
    parser.add_argument("--only", choices=["validation", "test"])
    arguments = parser.parse_args()
    task = arguments.data / "eval/semeval2013"
    if not arguments.model.exists():
        corpora = sorted((arguments.data / "english").iterdir())
        vectors = arguments.data / "vectors/words.vec.bz2"
        train_paraphraser(task / "train_gold.txt", arguments.model, corpora, vectors=vectors)
    model = load_paraphraser(arguments.model)
    train = read_paraphrases(task / "train_gold.txt", gold=True)
    if arguments.only != "validation":
        print_test_table(model, train, read_paraphrases(task / "test_gold.txt", gold=True))
    if arguments.only != "test":
        print_validation_table(model, train)


if __name__ == "__main__":
    main()
