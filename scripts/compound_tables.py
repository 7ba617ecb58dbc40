"""Print the tables of compound paraphrasing in docs/results.md.

    python scripts/compound_tables.py DATA MODEL [--only validation|test|readings] [--generator t5-base]

DATA holds eval/semeval2013/, english/ and vectors/words.vec.bz2. MODEL is trained unless it exists; the other
configurations reuse its evidence, so the corpus is read once. `--fillings FILE` keeps the generator's raw
output, so that a later run need not make it again.
"""

from __future__ import annotations

import dataclasses
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from harness import print_table, script_parser, time_call
from nltk.stem import PorterStemmer

from mtfeat.compounds import (
    Compound,
    Paraphraser,
    Scores,
    load_generator,
    load_paraphraser,
    ranker,
    read_paraphrases,
    score,
    train_paraphraser,
)
from mtfeat.compounds.features import GROUPS
from mtfeat.compounds.files import Paraphrases
from mtfeat.compounds.generator import Filling, Gap, Generator
from mtfeat.compounds.model import Resources
from mtfeat.compounds.settings import MAX_RESULTS, METHODS, Settings
from mtfeat.compounds.training import held_out_lists, held_out_probabilities, make_cases
from mtfeat.text import morphology
from mtfeat.textio import read_lines, write_text

FOLDS = 5
MIDDLE_RATING = 2.5  # of Reddy et al.'s scale of literalness
MEASURES = ("isomorphic", "non-isomorphic", "top 1")

Lists = dict[Compound, list[str]]

stem = cache(PorterStemmer().stem)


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
        shortlists = {case.compound: case.shortlist.texts for case in cases}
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


def paraphrase_into(
    lists: Lists, system: Paraphraser, compounds: Iterable[Compound], top: int | None = MAX_RESULTS
) -> None:
    for compound in compounds:
        lists[compound] = [paraphrase.text for paraphrase in system.paraphrase(str(compound), top)]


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


class KeptFillings(Generator):
    """This generator asks another for each gap only once, and keeps the answers in a JSON file."""

    def __init__(self, generator: Generator, path: Path | None) -> None:
        self._generator = generator
        self._path = path
        self._fillings = json.loads(path.read_bytes()) if path and path.exists() else {}
        self.made = 0

    def fill(self, gaps: Sequence[Gap]) -> list[list[Filling]]:
        keys = [" ___ ".join(gap) for gap in gaps]
        if not all(key in self._fillings for key in keys):
            self._fillings.update(zip(keys, self._generator.fill(gaps), strict=True))
            self.made += 1
        return [[Filling(*filling) for filling in self._fillings[key]] for key in keys]

    def save(self) -> None:
        if self._path:
            write_text(self._path, json.dumps(self._fillings))


def content_stems(texts: Iterable[str], compound: Compound) -> set[str]:
    """Return the Porter stems of the content words in these paraphrases, the two nouns aside."""
    words = {word for text in texts for word in re.findall(r"[a-z]+(?:-[a-z]+)*", text.lower())}
    stems = {stem(morphology.singular(word)) for word in words - morphology.FUNCTION_WORDS}
    return stems - {stem(morphology.singular(noun.lower())) for noun in compound}


def content_figures(gold: Paraphrases, lists: Lists) -> list[float]:
    """Return the share of lists with a content word of the gold, and the share of such content words."""
    hits = 0
    shared = 0
    offered = 0
    for compound, texts in lists.items():
        ours = content_stems(texts, compound)
        common = ours & content_stems((text for text, _ in gold[compound]), compound)
        hits += bool(common)
        shared += len(common)
        offered += len(ours)
    return [hits / len(lists), shared / max(1, offered)]


def print_readings_table(model: Paraphraser, generator: KeptFillings | None, unseen: Paraphrases) -> None:
    """Print what the start of a list says, and what the whole scores, with the generator and without."""
    header = [
        "system",
        "list",
        "length",
        "has a gold content word",
        "content words in the gold",
        *MEASURES[:2],
    ]
    systems = {"ranker": model}
    if generator:
        systems["with the generator"] = dataclasses.replace(model, generator=generator)
    rows = []
    for name, system in systems.items():
        whole: Lists = {}
        cost = time_call(partial(paraphrase_into, whole, system, unseen))
        print(f"{name}: {cost.cpu / len(unseen):.2f} s of CPU time a compound")
        likely: Lists = {}
        paraphrase_into(likely, system, unseen, None)
        first_five = {compound: texts[:5] for compound, texts in whole.items()}
        for length, lists in (("default", likely), ("top 5", first_five), ("top 60", whole)):
            scores = score(unseen, lists)
            values = [*content_figures(unseen, lists), scores.isomorphic, scores.non_isomorphic]
            rows.append([name, length, *table_row(f"{scores.mean_length:.1f}", values)])
    if generator:
        generator.save()
        print(f"The generator ran for {generator.made} of {len(unseen)} compounds. The rest were kept.")
    print_table(header, rows)


def print_opacity_table(model: Paraphraser, ratings: Path, unseen: Paraphrases) -> None:
    """Print how many compounds are marked as opaque: Reddy's, by their less literal noun, and the task's."""
    groups: dict[str, list[str]] = {"Reddy, a noun rated under 2.5": [], "Reddy, the others": []}
    figurative, literal = groups.values()
    for line in read_lines(ratings):
        modifier, head, modifier_rating, head_rating, _ = line.split()
        is_figurative = min(float(modifier_rating), float(head_rating)) < MIDDLE_RATING
        (figurative if is_figurative else literal).append(f"{modifier} {head}")
    groups["SemEval, unseen"] = list(map(str, unseen))
    rows = []
    for name, compounds in groups.items():
        marked = sum(model.opaque_definition(compound) is not None for compound in compounds)
        rows.append([name, f"{marked} of {len(compounds)}"])
    print_table(["compounds", "marked as opaque"], rows)


def print_validation_table(model: Paraphraser, train: Paraphrases) -> None:
    rows = []
    for name, lists, shortlists in validation_lists(model.resources, train):
        whole, values = figures(train, lists, shortlists)
        rows.append(table_row(name, [*values, whole.mean_average_precision, whole.reachable_recall]))
    print_table(["system", *MEASURES, "MAP", "reachable recall"], rows)


def main() -> None:
    parser = script_parser(__doc__, "data", "model")
    parser.add_argument("--only", choices=["validation", "test", "readings"])
    parser.add_argument("--generator", help="t5-base, or a folder with its files")
    parser.add_argument("--fillings", type=Path)
    arguments = parser.parse_args()
    task = arguments.data / "eval/semeval2013"
    if not arguments.model.exists():
        corpora = sorted((arguments.data / "english").iterdir())
        vectors = arguments.data / "vectors/words.vec.bz2"
        train_paraphraser(task / "train_gold.txt", arguments.model, corpora, vectors=vectors)
    model = load_paraphraser(arguments.model)
    train = read_paraphrases(task / "train_gold.txt", gold=True)
    test = read_paraphrases(task / "test_gold.txt", gold=True)
    if arguments.only in (None, "test"):
        print_test_table(model, train, test)
    if arguments.only in (None, "readings"):
        unseen = {compound: rows for compound, rows in test.items() if compound not in train}
        generator = None
        if arguments.generator:
            generator = KeptFillings(load_generator(arguments.generator, jobs=1), arguments.fillings)
        print_readings_table(model, generator, unseen)
        print_opacity_table(model, arguments.data / "eval/reddy2011/reddy2011.tsv", unseen)
    if arguments.only in (None, "validation"):
        print_validation_table(model, train)


if __name__ == "__main__":
    main()
