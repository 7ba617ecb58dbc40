"""Both searches against brute force, with models that features supply."""

import itertools
import math
import random
import zlib

import pytest

from mtfeat.annotation.history import SuppliedModel
from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.config.segments import Segment
from mtfeat.features import BilingualModel, TokenModel
from mtfeat.lm.loading import write_mapped_copy
from tests.backends.builtin.test_search import all_derivations, random_rules, rule_line


class Aligned(str):
    """A target word that knows the source words to which its rule aligns it."""

    aligned: list


def aligned_at_random(rng, source, target):
    """Return the target side with Aligned words, and the rule's alignment as text."""
    candidates = [i for i, symbol in enumerate(source) if isinstance(symbol, str)]
    symbols = list(target)
    points = []
    for j, symbol in enumerate(target):
        if isinstance(symbol, str):
            chosen = [i for i in candidates if rng.random() < 0.6]
            symbols[j] = Aligned(symbol)
            symbols[j].aligned = [source[i] for i in chosen]
            points += [f"{i}-{j}" for i in chosen]
    rng.shuffle(points)
    return tuple(symbols), " ".join(points)


def word_token(word):
    return {"p": "q", "q": "q", "r": "s", "z": "p", "a": "r"}.get(word, "unseen")


def pair_token(word, aligned):
    return "pqrsx"[zlib.crc32(repr([str(word), *aligned]).encode()) % 5]


def emission(word):
    return -ord(word[0]) / 64


@pytest.fixture
def supplied_models(random_model, tmp_path):
    """Makes a model of each kind. Returns decoder settings with them, and their values for some words."""

    def make(rng):
        models = [TokenModel("Token", word_token, emission=emission), BilingualModel("Pair", pair_token)]
        supplied = [SuppliedModel("F", model, str, tmp_path, number) for number, model in enumerate(models)]
        scorers = []
        for each in supplied:
            scorers.append(random_model(tmp_path / "arpa", rng, rng.randint(2, 8)))
            write_mapped_copy(tmp_path / "arpa", each.file)

        def values(words):
            pairs = (pair_token(word, getattr(word, "aligned", [word])) for word in words)
            return {
                "Token": scorers[0](tuple(map(word_token, words))),
                "Token_Emit": sum(map(emission, words)),
                "Pair": scorers[1](tuple(pairs)),
            }

        return DecoderSettings(pop_limit=10**6, jobs=1, history_models=supplied), values

    return make


@pytest.mark.parametrize("seed", range(30))
def test_the_chart_search_equals_brute_force(seed, supplied_models, random_model, assert_lists, tmp_path):
    rng = random.Random(seed)
    settings, model_values = supplied_models(rng)
    language_model = random_model(tmp_path / "LM", rng, 3)
    rules = []
    lines = []
    for label, source, target, features in random_rules(rng, rng.choice(["X", "XY"])):
        aligned, points = aligned_at_random(rng, source, target)
        rules.append((label, source, aligned, features))
        lines.append(f"{rule_line(*rules[-1])[:-1]} ||| {points}\n")
    (tmp_path / "rules").write_text("".join(lines))
    (tmp_path / "cdec.ini").write_text(
        "add_pass_through_rules=true\n"
        "feature_function=ArityPenalty\nfeature_function=KLanguageModel -n LM LM\n"
    )
    words = rng.choices("abc", k=rng.randint(2, 5))
    expected = []
    for target, values in all_derivations(rules, words, 10):
        values = {**values, "LM": language_model(target), "LM_OOV": sum(w not in "pqrs" for w in target)}
        expected.append((" ".join(target), values | model_values(target)))
    weights = {name: rng.uniform(-1, 1) for name in ["F", "Glue", "LM", "Token", "Token_Emit", "Pair"]}

    with open_decoder("builtin", tmp_path / "cdec.ini", settings) as decoder:
        assert_lists(decoder, Segment(0, " ".join(words), (tmp_path / "rules",)), weights, expected)


def phrase_orders(pairs, words, covered=frozenset()):
    """Yield each sequence of phrase pairs that covers the sentence, in any order."""
    if len(covered) == len(words):
        yield ()
    for start, end in itertools.combinations(range(len(words) + 1), 2):
        for pair in pairs:
            if pair[0] == words[start:end] and covered.isdisjoint(range(start, end)):
                rests = phrase_orders(pairs, words, covered | set(range(start, end)))
                yield from ((pair, *rest) for rest in rests)


@pytest.mark.parametrize("seed", range(20))
def test_the_phrase_search_equals_brute_force(seed, supplied_models, assert_lists, tmp_path):
    rng = random.Random(seed)
    settings, model_values = supplied_models(rng)
    words = list("abcd"[: rng.randint(2, 4)])
    pairs = []
    lines = []
    for source in [*([word] for word in words), words[:1], words[:2], words[-2:], words[-3:]]:
        target, points = aligned_at_random(rng, source, rng.choices("pqrsz", k=rng.randint(1, 3)))
        probability = round(rng.uniform(0.05, 1), 3)
        pairs.append((source, target, math.log(probability)))
        lines.append(f"{' '.join(source)} ||| {' '.join(target)} ||| {probability} ||| {points}\n")
    (tmp_path / "table").write_text("".join(lines))
    (tmp_path / "moses.ini").write_text(
        "[mapping]\n0 T 0\n[distortion-limit]\n-1\n[beam-threshold]\n0\n"
        "[feature]\nPhraseDictionaryMemory name=T num-features=1 path=table\n"
    )
    expected = []
    for phrases in phrase_orders(pairs, words):
        target = [word for phrase in phrases for word in phrase[1]]
        expected.append(
            (" ".join(target), {"T": sum(phrase[2] for phrase in phrases)} | model_values(target))
        )
    weights = {name: rng.uniform(-1, 1) for name in ["T", "Token", "Token_Emit", "Pair"]}

    with open_decoder("builtin", tmp_path / "moses.ini", settings) as decoder:
        assert_lists(decoder, Segment(0, " ".join(words)), weights, expected)
