"""The built-in decoder against Moses itself, on random small systems whose settings vary.

One fault of Moses is not copied. Its chart search can recombine an empty translation of a span with one that
the language model tells apart, and then reports a wrong language model score. Of 600 random systems, one
differed in this way, at rank 11.
"""

import os
import random
import subprocess

import pytest

from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.backends.moses.output import parse_nbest
from mtfeat.config.moses_ini import read_moses_config
from mtfeat.config.segments import Segment
from mtfeat.errors import InputError

SOURCE = "abc"
UNKNOWN = ["u", "4x"]  # Moses never drops a word with a digit
TARGET = "pqrsz"
LABELS = ["X", "NP", "VP"]
SYSTEMS = int(os.environ.get("MTFEAT_RANDOM_SYSTEMS", 20))  # of each kind; more need Moses on PATH
SENTENCES = 4
N = 12
NO_PRUNING = {"stack": 100_000, "cube-pruning-pop-limit": 100_000, "beam-threshold": 0, "n-best-factor": 0}
HARMLESS = {
    "xml-input": "exclusive",
    "cube-pruning-diversity": 2,
    "cube-pruning-lazy-scoring": 1,
    "stack-diversity": 1,
    "max-partial-trans-opt": 10_000,
    "mark-unknown": 0,
    "rule-limit": 5000,
    "input-factors": 0,
}


def scores(rng, count):
    """A few scores are 0, whose logarithm Moses takes to be -100."""
    return " ".join(f"{rng.uniform(0.05, 1):.4f}" if rng.random() < 0.98 else "0" for _ in range(count))


def phrase_pair(rng):
    source = " ".join(rng.choices(SOURCE, k=rng.choice([1, 1, 1, 2, 3])))
    target = " ".join(rng.choices(TARGET, k=rng.choice([0, 1, 1, 1, 2, 2, 3])))
    return source, target, ""


def chart_rule(rng, labels):
    """The source side may be a lone nonterminal, which Moses never applies."""
    nonterminals = [f"[X][{rng.choice(labels)}]" for _ in range(rng.choice([0, 0, 0, 1, 1, 2]))]
    source = list(enumerate(nonterminals))
    target = list(source)
    source += [(None, word) for word in rng.choices(SOURCE, k=rng.choice([0, 1, 1] if source else [1, 1, 2]))]
    target += [(None, word) for word in rng.choices(TARGET, k=rng.choice([0, 1, 1, 2]))]
    rng.shuffle(source)
    rng.shuffle(target)
    points = [f"{source.index(each)}-{target.index(each)}" for each in enumerate(nonterminals)]
    return (
        " ".join([*(symbol for _, symbol in source), "[X]"]),
        " ".join([*(symbol for _, symbol in target), f"[{rng.choice(labels)}]"]),
        " ".join(points),
    )


def write_table(path, rng, rules):
    """Return the table's feature line."""
    limit = rng.choice([None, 0, 0, 1, 2])
    lines = []
    for source, target, alignment in rules:
        sparse = f"odd {rng.uniform(-4, 4):.2f}" if rng.random() < 0.4 else ""
        lines.append(f"{source} ||| {target} ||| {scores(rng, 2)} ||| {alignment} ||| ||| {sparse}\n")
    path.write_text("".join(lines))
    line = f"PhraseDictionaryMemory name={path.name} num-features=2 path={path.name}"
    return line + " input-factor=0 output-factor=0" + ("" if limit is None else f" table-limit={limit}")


def phrase_based_system(folder, rng):
    tables = [[phrase_pair(rng) for _ in range(rng.randint(4, 9))] for _ in range(rng.choice([1, 1, 2]))]
    mappings = [None, "0 T 0", "T 0"] if len(tables) == 1 else [None, "0 T 0\n1 T 1", "0 T 1\n1 T 0"]
    mapping = rng.choice(mappings)
    uses_one_table = mapping is None or len(tables) == 1
    option_limit = rng.choice([None, None, 0, 1, 2]) if uses_one_table else None
    features = [write_table(folder / f"T{n}", rng, rules) for n, rules in enumerate(tables)]
    sections = {
        "mapping": mapping,
        "search-algorithm": rng.choice([None, 0, 1]),
        "distortion-limit": rng.choice([None, -1, 0, 1, 2, 3]),
        "max-phrase-length": rng.choice([None, None, 1, 2]),
        "max-trans-opt-per-coverage": option_limit,
        "max-chart-span": rng.choice([None, 1]),
    }
    if rng.random() < 0.5:
        pairs = dict.fromkeys(rule[:2] for rules in tables for rule in rules[1:] if rule[1])
        lines = [f"{source} ||| {target} ||| {scores(rng, 6)}\n" for source, target in pairs]
        (folder / "reordering").write_text("".join(lines))
        features.append(
            "LexicalReordering num-features=6 type=wbe-msd-bidirectional-fe-allff path=reordering "
            "input-factor=0 output-factor=0"
        )
    return sections, [*features, "Distortion"]


def chart_system(folder, rng):
    labels = LABELS[: rng.choice([1, 2, 3])]
    glue = ["<s> [X] ||| <s> [Q] ||| 1 ||| 0-0", "[X][Q] </s> [X] ||| [X][Q] </s> [Q] ||| 1 ||| 0-0 1-1"]
    for label in labels:
        glue.append(f"[X][Q] [X][{label}] [X] ||| [X][Q] [X][{label}] [Q] ||| {scores(rng, 1)} ||| 0-0 1-1")
    (folder / "glue").write_text("\n".join(glue) + "\n")
    glue_line = "PhraseDictionaryMemory name=Glue num-features=1 path=glue input-factor=0 output-factor=0"
    tables = [(glue_line, rng.choice([1000, 1000, 0, 6]))]
    for number in range(rng.choice([1, 1, 2])):
        rules = [chart_rule(rng, labels) for _ in range(rng.randint(8, 16))]
        tables.append((write_table(folder / f"T{number}", rng, rules), rng.choice([0, 2, 3, 20])))
    rng.shuffle(tables)
    order = rng.sample(range(len(tables)), len(tables))
    spans = [str(span) for _, span in tables][: rng.choice([0, 1, 3, 3, 3])]
    sections = {
        "search-algorithm": 3,
        "inputtype": rng.choice([None, 3]),
        "non-terminals": rng.choice([None, "X"]),
        "mapping": "\n".join(f"{path} T {table}" for path, table in enumerate(order)),
        "max-chart-span": "\n".join(spans) or None,
        "max-phrase-length": rng.choice([None, 1]),
        "max-trans-opt-per-coverage": rng.choice([None, 1]),
    }
    return sections, [line for line, _ in tables]


def write_system(folder, make, seed, random_model):
    """Write a moses.ini with its files and input, and return the sentences."""
    rng = random.Random(f"{make.__name__} {seed}")
    sections, features = make(folder, rng)
    sections |= NO_PRUNING | dict(rng.sample(sorted(HARMLESS.items()), 2))
    sections["drop-unknown"] = rng.choice([None, "", 0, 1, "true"])
    features += ["UnknownWordPenalty", "WordPenalty", "PhrasePenalty"][: rng.choice([2, 3, 3])]
    for number in range(rng.choice([0, 1, 1, 1, 2])):
        random_model(folder / f"LM{number}", rng, rng.randint(2, 4))
        oov = rng.choice(["", " oov-feature=1", " oov-feature=Yes"])
        features.append(f"KENLM name=LM{number} factor=0 order=2 path=LM{number}{oov}")
    ini = "".join(f"[{name}]\n{value}\n" for name, value in sections.items() if value is not None)
    ini += "[feature]\n" + "\n".join(features) + "\n[weight]\n"
    (folder / "moses.ini").write_text(ini)
    for feature in read_moses_config(folder / "moses.ini").features:
        scale = 0.02 if feature.kind == "UnknownWordPenalty" else 1
        weights = [f"{scale * rng.uniform(-0.4, 1):.4f}" for _ in range(feature.size)]
        ini += f"{feature.name}= {' '.join(weights)}\n"
    (folder / "moses.ini").write_text(ini + "T0_odd= 0.7\n")
    words = [*SOURCE * 3, *UNKNOWN]
    sentences = [" ".join(rng.choices(words, k=rng.randint(1, 5))) for _ in range(SENTENCES)]
    (folder / "input").write_text("\n".join(sentences) + "\n")
    return sentences


def entries(nbest, names):
    """Return each entry's text with its values of these features."""
    rows = [dict(zip(nbest.names, row, strict=True)) for row in nbest.features]
    return [(text, [row.get(name, 0) for name in names]) for text, row in zip(nbest.texts, rows, strict=True)]


def assert_same_list(ours, theirs):
    assert ours.scores[:N] == pytest.approx(theirs.scores, abs=2e-3, rel=1e-5)
    names = sorted({*ours.names, *theirs.names} - {"UnknownWordPenalty0"})  # Moses does not print that
    found = entries(ours, names)
    for text, values in entries(theirs, names):
        assert (text, pytest.approx(values, abs=2e-3, rel=1e-5)) in found


def assert_equals_moses(folder, sentences, moses):
    command = [moses, "-f", "moses.ini", "-i", "input", "-n-best-list", "-", str(N)]
    printed = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    config = read_moses_config(folder / "moses.ini")
    lines = [line for line in printed.splitlines() if "|||" in line]
    expected = {nbest.id: nbest for nbest in parse_nbest(lines, config)}
    with open_decoder("builtin", config, DecoderSettings(jobs=1)) as decoder:
        for number, text in enumerate(sentences):
            lists = decoder.decode([Segment(number, text)], config.weights(), k=20 * N)  # to hold any ties
            if number in expected:
                assert_same_list(next(lists), expected[number])
            else:
                with pytest.raises(InputError, match="has no parse"):
                    next(lists)


@pytest.mark.parametrize("seed", range(SYSTEMS))
@pytest.mark.parametrize("make", [phrase_based_system, chart_system])
def test_the_n_best_lists_are_those_of_moses(make, seed, random_model, program, tmp_path):
    sentences = write_system(tmp_path, make, seed, random_model)
    assert_equals_moses(tmp_path, sentences, program("moses"))
