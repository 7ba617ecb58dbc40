"""The phrase search against brute force, and against Moses where that is installed, on random systems."""

import itertools
import math
import random
from collections import Counter
from dataclasses import dataclass

import pytest

from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.config.segments import Segment
from mtfeat.errors import InputError

CLASSES = {
    "msd": {"monotone": 0, "swap": 1, "left": 2, "right": 2},
    "mslr": {"monotone": 0, "swap": 1, "left": 2, "right": 3},
    "monotonicity": {"monotone": 0, "swap": 1, "left": 1, "right": 1},
    "leftright": {"monotone": 0, "swap": 1, "left": 1, "right": 0},
}
TYPES = list(
    itertools.product(["wbe", "phrase"], CLASSES, ["backward", "forward", "bidirectional"], ["fe", "f"])
)
ONE_JOB = DecoderSettings(jobs=1)


def probabilities(rng, count):
    return [round(rng.uniform(0.05, 1), 3) for _ in range(count)]


def joined(*fields):
    return " ||| ".join(" ".join(map(str, field)) for field in fields) + "\n"


@dataclass
class RandomSystem:
    words: list
    pairs: list  # (table, source, target, scores, sparse values)
    reordering: list  # (type, {key: scores}, default scores)
    models: list
    limit: int

    def segmentations(self, covered=frozenset(), at=0):
        gap = min(set(range(len(self.words) + 1)) - covered)
        if gap == len(self.words):
            yield ()
        for start, end in itertools.combinations(range(len(self.words) + 1), 2):
            allowed = abs(start - at) <= self.limit and (start == gap or end - gap <= self.limit)
            if (allowed or self.limit < 0) and not covered & set(range(start, end)):
                source = tuple(self.words[start:end])
                options = [pair for pair in self.pairs if pair[1] == source]
                options = options or [(None, source, source, [], {})] * (len(source) == 1)
                rests = list(self.segmentations(covered | set(range(start, end)), end)) if options else []
                yield from (((start, end, option), *rest) for option in options for rest in rests)

    def derivation(self, phrases):
        values, before = Counter(), (0, 0, None)
        for start, end, pair in phrases:
            table, _, target, scores, sparse = pair
            values.update({f"T{table}_{index}": math.log(score) for index, score in enumerate(scores)})
            values.update({f"T{table}_{name}": value for name, value in sparse.items()})
            values.update(WordPenalty0=-len(target), PhrasePenalty0=1, Distortion0=-abs(start - before[1]))
            values["UnknownWordPenalty0"] -= 100 * (table is None)
            turn = "right" if start > before[1] else "left"
            turn = "monotone" if start == before[1] else "swap" if end == before[0] else turn
            for number, ((_, classes, direction, given), found, default) in enumerate(self.reordering):
                column, size = CLASSES[classes][turn], max(CLASSES[classes].values()) + 1
                uses = {"backward": [(pair, column)], "forward": [(before[2], column)]}
                for used, index in uses.get(direction, [(pair, column), (before[2], size + column)]):
                    if used:
                        key = used[1:3] if given == "fe" else used[1:2]
                        values[f"R{number}_{index}"] += math.log(found.get(key, default)[index])
            before = start, end, pair
        words = tuple(word for *_, pair in phrases for word in pair[2])
        scores_end = bool(before[2][2])  # after an empty last phrase, Moses does not score </s>
        for number, model in enumerate(self.models):
            values[f"LM{number}_0"] = math.log(10) * model(words, scores_end)
            values[f"LM{number}_1"] = sum(word not in "pqrs" for word in words)
        return " ".join(words), values


@pytest.fixture
def random_system(random_model, tmp_path):
    def make(seed, shortest=0):
        rng = random.Random(seed)
        words, features, pairs = rng.choices("abcd", k=rng.randint(2, 5)), [], []
        for _ in range(rng.randint(4, 6)):
            start, size = rng.randrange(len(words)), rng.choice([1, 1, 2, 3])
            target = tuple(rng.choices("pqrsz", k=rng.randint(shortest, 3)))
            sparse = {"odd": round(rng.uniform(-1, 1), 2)} if rng.random() < 0.4 else {}
            pairs.append(
                (len(pairs) % 2, tuple(words[start : start + size]), target, probabilities(rng, 2), sparse)
            )
        for table in range(2):
            own = [
                (f, e, scores, [], [], sum(sparse.items(), ()))
                for t, f, e, scores, sparse in pairs
                if t == table
            ]
            (tmp_path / f"T{table}").write_text("".join(joined(*pair) for pair in own))
            features.append(f"PhraseDictionaryMemory name=T{table} num-features=2 path={tmp_path}/T{table}")
        reordering = []
        for kind in [TYPES[seed % len(TYPES)], rng.choice(TYPES)][: rng.choice([1, 1, 2])]:
            size = (max(CLASSES[kind[1]].values()) + 1) * (2 if kind[2] == "bidirectional" else 1)
            found = {pair[1 : 3 if kind[3] == "fe" else 2]: probabilities(rng, size) for pair in pairs[1:]}
            name, default = f"R{len(reordering)}", probabilities(rng, size) if seed % 3 == 0 else [1] * size
            (tmp_path / name).write_text("".join(joined(*key, scores) for key, scores in found.items()))
            features.append(
                f"LexicalReordering name={name} num-features={size} path={tmp_path}/{name} "
                + f"type={'-'.join(kind)}-allff"
                + f" default-scores={','.join(map(str, default))}" * (seed % 3 == 0)
            )
            reordering.append((kind, found, default))
        models = [
            random_model(tmp_path / f"LM{n}", rng, rng.randint(2, 5)) for n in range(rng.choice([0, 1, 1, 2]))
        ]
        features = [f"{line} input-factor=0" + " output-factor=0" * ("-f-" not in line) for line in features]
        features += [
            f"KENLM name=LM{n} factor=0 path={tmp_path}/LM{n} oov-feature=1" for n in range(len(models))
        ]
        features += ["UnknownWordPenalty", "WordPenalty", "PhrasePenalty", "Distortion"]
        limit = rng.choice([-1, -1, 0, 1, 2, 3])
        sections = f"[input-factors]\n0\n[mapping]\n0 T 0\n1 T 1\n[distortion-limit]\n{limit}\n"
        sections += "[stack]\n100000\n[beam-threshold]\n0\n[n-best-factor]\n0\n[feature]\n"
        (tmp_path / "moses.ini").write_text(sections + "\n".join(features) + "\n")
        system = RandomSystem(words, pairs, reordering, models, limit)
        derivations = [system.derivation(phrases) for phrases in system.segmentations()]
        weights = {name: rng.uniform(-1, 1) for name in sorted({n for _, v in derivations for n in v})}
        return Segment(0, " ".join(words)), weights | {"UnknownWordPenalty0": 0.01}, derivations

    return make


@pytest.mark.parametrize("seed", range(2 * len(TYPES)))
def test_k_best_lists_equal_brute_force(seed, random_system, assert_lists, tmp_path):
    system = random_system(seed)
    with open_decoder("builtin", tmp_path / "moses.ini", ONE_JOB) as decoder:
        assert_lists(decoder, *system)


@pytest.mark.parametrize("seed", range(0, len(TYPES), 7))
def test_indexed_tables_serve_one_input_after_another(
    seed, random_system, assert_lists, tmp_path, monkeypatch
):
    monkeypatch.setattr("mtfeat.rules.table_file.LARGE_BYTES", 0)
    segment, weights, derivations = random_system(seed)
    with open_decoder("builtin", tmp_path / "moses.ini", ONE_JOB) as decoder:
        list(decoder.decode([Segment(0, segment.words[0])], weights))
        assert_lists(decoder, segment, weights, derivations)


@pytest.mark.parametrize(
    "line", ["a b|||x y|||0.5 1", " a\tb  ||| x   y ||| 0.5 1 ", "a b [X] ||| x y [X] ||| 0.5 1"]
)
@pytest.mark.parametrize("large_bytes", [0, 1000])
def test_a_pair_gets_its_last_reordering_scores_however_it_is_spaced(
    line, large_bytes, tmp_path, monkeypatch
):
    monkeypatch.setattr("mtfeat.rules.table_file.LARGE_BYTES", large_bytes)
    (tmp_path / "table").write_text("a b ||| x y ||| 1\n")
    (tmp_path / "orders").write_text(
        f"a b ||| x y ||| 0.1 1\n{line}\na b ||| x ||| 0.2 1\na ||| b x y ||| 0.3 1\n"
    )
    (tmp_path / "moses.ini").write_text(
        "[feature]\nUnknownWordPenalty\nPhraseDictionaryMemory num-features=1 path=table\n"
        "LexicalReordering name=R num-features=2 type=wbe-monotonicity-backward-fe-allff path=orders "
        "input-factor=0 output-factor=0\n"
    )
    with open_decoder("builtin", tmp_path / "moses.ini", ONE_JOB) as decoder:
        (kbest,) = decoder.decode([Segment(0, "a b")], {"UnknownWordPenalty0": 1, "R_0": 1})
    assert kbest.scores[0] == pytest.approx(math.log(0.5))


@pytest.mark.parametrize("seed", range(len(TYPES)))
def test_moses_gives_the_same_values(seed, random_system, program, tmp_path):
    program("moses")
    segment, weights, _ = random_system(seed, shortest=1)
    lists = []
    for kind in ("builtin", "moses"):
        with open_decoder(kind, tmp_path / "moses.ini", ONE_JOB) as decoder:
            lists += decoder.decode([segment], weights, k=20)
    ours, theirs = lists
    assert ours.scores[0] == pytest.approx(theirs.scores[0], abs=1e-3)
    rows = ours.features[:, [ours.names.index(name) for name in theirs.used_names]]
    for score, row in zip(theirs.scores, theirs.features[:, theirs.features.any(axis=0)], strict=True):
        if score > ours.scores[-1] + 1e-3:
            assert abs(rows - row).max(axis=1).min() < 1e-3


@pytest.mark.parametrize("limit", [6, 64])
def test_long_sentences_are_covered_once(limit, tmp_path):
    """With a reward for jumping, the search uses all of the room that it has."""
    (tmp_path / "table").write_text("a ||| x ||| 0.5\na a ||| y y ||| 0.5\n")
    (tmp_path / "moses.ini").write_text(
        f"[mapping]\n0 T 0\n[distortion-limit]\n{limit}\n[stack]\n5\n"
        "[feature]\nDistortion\nPhraseDictionaryMemory num-features=1 path=table\n"
    )
    with open_decoder("builtin", tmp_path / "moses.ini", ONE_JOB) as decoder:
        (kbest,) = decoder.decode([Segment(0, "a " * 200)], {"Distortion0": -1}, derivation=True)
    spans = [rule.span for rule in kbest.derivation]
    assert sorted(word for span in spans for word in range(*span)) == list(range(200))
    jumps = [abs(after[0] - before[1]) for before, after in itertools.pairwise([(0, 0), *spans])]
    assert max(jumps) == limit
    assert kbest.scores[0] == sum(jumps)


def test_a_sentence_that_allows_a_longer_jump_than_the_search_can_make_is_refused(tmp_path):
    (tmp_path / "table").write_text("a ||| x ||| 0.5\n")
    (tmp_path / "moses.ini").write_text("[feature]\nPhraseDictionaryMemory num-features=1 path=table\n")
    with open_decoder("builtin", tmp_path / "moses.ini", DecoderSettings(pop_limit=2)) as decoder:
        assert next(decoder.decode([Segment(0, "a " * 64)], {})).texts == [" ".join("x" * 64)]
        with pytest.raises(InputError, match=r"Set \[distortion-limit\] to at most 64"):
            next(decoder.decode([Segment(0, "a " * 65)], {}))
