"""Both searches against brute force, with JointLM."""

import itertools
import math
import random
from statistics import median_low

import pytest

from mtfeat.annotation.history import SuppliedModel
from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.config.segments import Segment
from mtfeat.features import JointLM
from tests.backends.builtin.test_history_models import phrase_orders
from tests.backends.builtin.test_search import all_derivations, random_rules, rule_line
from tests.features.joint_truth import PAIRS, PlainScorer, random_points, trained, written


@pytest.fixture(scope="module")
def feature(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("joint"), PAIRS, epochs=1)


def exact(feature):
    supplied = SuppliedModel("JointLM", feature.history_models()[0], str, None, 0)
    return DecoderSettings(pop_limit=10**6, jobs=1, history_models=[supplied])


def placed_rules(rng, source, target, words):
    """Align a rule at random. Return its points, and a copy for each place, with words as word@position.

    An unaligned word has no position yet. Brackets enclose the target side, and name the middle source word.
    """
    source_words = [i for i, symbol in enumerate(source) if isinstance(symbol, str)]
    target_words = [j for j, symbol in enumerate(target) if isinstance(symbol, str)]
    points = random_points(rng, source_words, target_words)
    copies = []
    for positions in itertools.combinations(range(len(words)), len(source_words)):
        position_of = dict(zip(source_words, positions, strict=True))
        if all(source[i] == words[at] for i, at in position_of.items()):
            placed_source = [f"{s}@{position_of[i]}" if i in position_of else s for i, s in enumerate(source)]
            placed_target = list(target)
            for j in target_words:
                linked = [position_of[i] for i, other in points if other == j]
                placed_target[j] += f"@{median_low(linked) if linked else ''}"
            copies.append((placed_source, ["(", *placed_target, f"){median_low(positions)}"]))
    return points, copies


def affiliated(target):
    """Take the brackets away, and give each unaligned word a position, from the innermost rule outwards."""
    stack = [[]]  # of each open rule's items, which are its words and its nonterminals' words
    for symbol in target:
        if symbol == "(":
            stack.append([])
        elif symbol.startswith(")"):
            items = [item for item in stack.pop() if item]
            firsts = [item[0].split("@")[1] for item in items]
            for at, item in enumerate(items):
                if not firsts[at]:
                    item[0] += next(filter(None, [*firsts[at:], *reversed(firsts), symbol[1:]]))
            stack[-1].append([word for item in items for word in item])
        else:
            stack[-1].append([symbol])
    return [word for item in stack[0] for word in item]


def placed(words):
    return [f"{word}@{at}" for at, word in enumerate(words)]


def text_of(target):
    return " ".join(word.split("@")[0] for word in target)


@pytest.mark.parametrize("seed", range(20))
def test_the_chart_search_equals_brute_force(seed, feature, assert_lists, tmp_path):
    rng = random.Random(seed)
    words = rng.choices(["a", "a", "b", "b", "c", "parking"], k=rng.randint(2, 5))
    rules = []
    lines = []
    for label, source, target, features in random_rules(rng, "X"):
        points, copies = placed_rules(rng, source, target, words)
        rules += [(label, *copy, features) for copy in copies]
        lines.append(f"{rule_line(label, source, target, features)[:-1]} ||| {written(points)}\n")
    (tmp_path / "rules").write_text("".join(lines))
    (tmp_path / "cdec.ini").write_text("add_pass_through_rules=true\nfeature_function=ArityPenalty\n")
    scorer = PlainScorer(feature.learned, PAIRS, words)
    derivations = [
        (affiliated(target), values) for target, values in all_derivations(rules, placed(words), 10)
    ]
    expected = [(text_of(target), {**values, **scorer.values(target)}) for target, values in derivations]
    weights = {name: rng.uniform(-1, 1) for name in ["F", "Glue", *JointLM.names]}

    with open_decoder("builtin", tmp_path / "cdec.ini", exact(feature)) as decoder:
        assert_lists(decoder, Segment(0, " ".join(words), (tmp_path / "rules",)), weights, expected)


@pytest.mark.parametrize("seed", range(12))
def test_the_phrase_search_equals_brute_force(seed, feature, assert_lists, tmp_path):
    rng = random.Random(seed)
    words = rng.choices("aabbc", k=rng.randint(2, 4))
    pairs = []
    lines = []
    for source in [*"abc", words[:1], words[:2], words[-2:], words[-3:]]:
        target = rng.choices([*"pqrsz", "parking"], k=rng.randint(1, 4))
        points, copies = placed_rules(rng, source, target, words)
        probability = round(rng.uniform(0.05, 1), 3)
        pairs += [(*copy, math.log(probability)) for copy in copies]
        lines.append(f"{' '.join(source)} ||| {' '.join(target)} ||| {probability} ||| {written(points)}\n")
    (tmp_path / "table").write_text("".join(lines))
    (tmp_path / "moses.ini").write_text(
        "[mapping]\n0 T 0\n[distortion-limit]\n-1\n[beam-threshold]\n0\n"
        "[feature]\nPhraseDictionaryMemory name=T num-features=1 path=table\n"
    )
    scorer = PlainScorer(feature.learned, PAIRS, words)
    expected = []
    for phrases in phrase_orders(pairs, placed(words)):
        target = affiliated([word for phrase in phrases for word in phrase[1]])
        expected.append(
            (text_of(target), {"T": sum(phrase[2] for phrase in phrases), **scorer.values(target)})
        )
    weights = {name: rng.uniform(-1, 1) for name in ["T", *JointLM.names]}

    with open_decoder("builtin", tmp_path / "moses.ini", exact(feature)) as decoder:
        assert_lists(decoder, Segment(0, " ".join(words)), weights, expected)
