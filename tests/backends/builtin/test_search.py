"""The built-in decoder against brute force, with a plain back-off scorer as the language model's truth."""

import functools
import itertools
import math
import random
from collections import Counter

import pytest

from mtfeat.api import annotate
from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.config.segments import Segment, read_segments
from mtfeat.features import Feature, Sentence
from mtfeat.rules.column import Column
from mtfeat.rules.grammar_files import read_grammars
from mtfeat.rules.rule import RuleObjects
from mtfeat.rules.store import Store, StoredRules, write_store
from mtfeat.rules.table import Layout
from mtfeat.text.spelling import Spelling
from tests.annotation.columns import make_column

SOURCE, TARGET = "abc", "pqrs"
EXACT = DecoderSettings(pop_limit=10**6, jobs=1)


def random_rules(rng, labels):
    """(label, source, target, features); a source gap is its label in a tuple, a target gap its number."""
    rules = [("X", (("Y",),), (0, "p"), {"F": 1})] if "Y" in labels else []
    for _ in range(9):
        source = rng.choices(SOURCE, k=rng.randint(1, 2))
        gaps = rng.choice([0, 0, 1, 2])
        for _ in range(gaps):
            source.insert(rng.randint(0, len(source)), (rng.choice(labels),))
        target = [*rng.choices(TARGET + "z", k=rng.randint(0, 3)), *range(gaps)]
        rng.shuffle(target)
        features = {name: round(rng.uniform(-2, 2), 2) for name in rng.sample("FGH", rng.randint(0, 3))}
        rules.append((rng.choice(labels), tuple(source), tuple(target), features))
    return rules


def rule_line(label, source, target, features):
    source = [f"[{symbol[0]}]" if isinstance(symbol, tuple) else symbol for symbol in source]
    target = [f"[{symbol + 1}]" if isinstance(symbol, int) else symbol for symbol in target]
    values = [f"{name}={value}" for name, value in features.items()]
    return " ||| ".join([f"[{label}]", " ".join(source), " ".join(target), " ".join(values)]) + "\n"


def all_derivations(rules, words, span_limit, by_place=None):
    own = rules
    rules = [*rules, *(("X", (word,), (word,), {"PassThrough": 1}) for word in set(words))]
    glue = [("S", (("X",),), (0,), {}), ("S", (("S",), ("X",)), (0, 1), {"Glue": 1})]

    def matches(source, start, end):
        if not source or start == end:
            yield from [()] if not source and start == end else []
        elif isinstance(source[0], tuple):
            for split in range(start + 1, end - len(source) + 2):
                yield from (((source[0][0], start, split), *rest) for rest in matches(source[1:], split, end))
        elif words[start] == source[0]:
            yield from matches(source[1:], start + 1, end)

    @functools.cache
    def derive(label, start, end):
        found = []
        usable = [*(rules if end - start <= span_limit else []), *(glue if start == 0 else glue[:1])]
        for _, source, target, features in (rule for rule in usable if rule[0] == label):
            for gaps in matches(source, start, end):
                placed = {}
                if by_place and any(source is rule[1] for rule in own):
                    positions = [at for at in range(start, end) if not any(a <= at < b for _, a, b in gaps)]
                    placed = by_place([word for word in target if isinstance(word, str)], positions)
                for tails in itertools.product(*(derive(*gap) for gap in gaps)):
                    total = Counter({**features, **placed, f"Arity_{len(gaps)}": 1})
                    for _, values in tails:
                        total.update(values)
                    parts = (tails[symbol][0] if isinstance(symbol, int) else (symbol,) for symbol in target)
                    found.append((tuple(itertools.chain(*parts)), total))
        return found

    return derive("S", 0, len(words))


@pytest.mark.parametrize("seed", range(120))
def test_k_best_lists_equal_brute_force(seed, random_model, assert_lists, tmp_path):
    rng = random.Random(seed)
    order, span_limit = 1 + seed % 6, rng.choice([2, 3, 10])
    models = {"LM": random_model(tmp_path / "LM", rng, order, closed=seed % 5 < 3)}
    if seed % 4 == 0:
        models["Other"] = random_model(tmp_path / "Other", rng, rng.randint(1, 6))
    rules = random_rules(rng, rng.choice(["X", "X", "XY", "XS"]))
    words = rng.choices(SOURCE, k=rng.randint(1, 5))
    (tmp_path / "static").write_text("".join(rule_line(*rule) for rule in rules[:3]))
    (tmp_path / "own").write_text("".join(rule_line(*rule) for rule in rules[3:]))
    (tmp_path / "cdec.ini").write_text(
        f"add_pass_through_rules=true\nscfg_max_span_limit={span_limit}\ngrammar=static\n"
        "feature_function=WordPenalty\nfeature_function=ArityPenalty\n"
        + "".join(f"feature_function=KLanguageModel -n {name} {name}\n" for name in models)
    )
    names = ["F", "G", "H", "Glue", "PassThrough", "WordPenalty", "Arity_1", "Arity_2"]
    names += [name + ending for name in models for ending in ("", "_OOV")]
    weights = {name: rng.uniform(-1, 1) for name in names}

    expected = []
    for target, values in all_derivations(rules, words, span_limit):
        values = {**values, "WordPenalty": -len(target) / math.log(10)}
        for name, model in models.items():
            values |= {name: model(target), f"{name}_OOV": sum(w not in TARGET for w in target)}
        expected.append((" ".join(target), values))

    with open_decoder("builtin", tmp_path / "cdec.ini", EXACT) as decoder:
        assert_lists(decoder, Segment(0, " ".join(words), (tmp_path / "own",)), weights, expected)


@pytest.mark.parametrize("count", [1, 2, 7, 63, 64, 65])
@pytest.mark.parametrize("has_ties", [False, True])
def test_the_rule_limit_keeps_the_best_rules_and_of_equals_the_first(count, has_ties, tmp_path):
    rng = random.Random(count)
    values = rng.choices(range(9), k=count) if has_ties else rng.sample(range(99), count)
    rules = tmp_path / "rules"
    rules.write_text("".join(f"[X] ||| a ||| t{at} ||| F={value}\n" for at, value in enumerate(values)))
    best = sorted(range(count), key=values.__getitem__)[:5]
    for config, own in [("grammar=rules\n", ()), ("formalism=scfg\n", (rules,))]:
        (tmp_path / "cdec.ini").write_text(config)
        with open_decoder("builtin", tmp_path / "cdec.ini", DecoderSettings(rule_limit=5, jobs=1)) as decoder:
            (nbest,) = decoder.decode([Segment(0, "a", own)], {"F": -1}, k=99)
        assert sorted(nbest.texts) == sorted(f"t{at}" for at in best)


@pytest.mark.parametrize(
    ("pop_limit", "even_pops", "promising", "unpromising"),
    [(100, False, 100, 100), (160, True, 160, 160), (160, False, 320, 57)],
)
def test_a_large_pop_limit_goes_to_the_promising_node(pop_limit, even_pops, promising, unpromising, tmp_path):
    """The second of two nodes gets the geometric mean of 320 and 10."""
    settings = DecoderSettings(pop_limit, jobs=1, even_pops=even_pops)
    (tmp_path / "cdec.ini").write_text("formalism=scfg\ngrammar=rules\n")
    # Each rule of Y is a hypothesis of its own in the list, so that counts Y's pops.
    rules = "".join(f"[Y] ||| a ||| p{n} ||| F={n}\n" for n in range(400))
    rules += "[S] ||| [Y,1] ||| [1] ||| F=0\n[S] ||| [Z,1] ||| [1] ||| F=0\n"
    for rival_cost, pops in [(1000, promising), (-1, unpromising)]:
        (tmp_path / "rules").write_text(f"{rules}[Z] ||| a ||| q ||| F={rival_cost}\n")
        with open_decoder("builtin", tmp_path / "cdec.ini", settings) as decoder:
            (kbest,) = decoder.decode([Segment(0, "a")], {"F": -1}, k=500)
        assert [text for text in kbest.texts if text != "q"] == [f"p{n}" for n in range(pops)]


def by_place(target, positions):
    value = math.sin(len(target) + sum((at + 1) ** 1.5 * (n + 1) for n, at in enumerate(positions)))
    return {"Place": value, **{f"At_{at}": 1 for at in positions[:1]}}


class Place(Feature):
    names, open_ended = ("Place",), True

    def match_values(self, rule, match, sentence):
        assert [sentence.words[at] for at in match.positions] == rule.source.words
        return by_place(rule.target.words, match.positions)


@pytest.mark.parametrize("seed", range(40))
def test_values_by_place_equal_brute_force_in_a_column_and_as_marked_text(seed, tmp_path):
    rng = random.Random(seed)
    span_limit, rules = rng.choice([2, 3, 10]), random_rules(rng, rng.choice(["X", "XY"]))
    words = rng.choices(SOURCE[:2], k=rng.randint(3, 6))
    text, config = " ".join(words), tmp_path / "cdec.ini"
    (tmp_path / "own").write_text("".join(rule_line(*rule) for rule in rules))
    (tmp_path / "input").write_text(f'<seg grammar="{tmp_path}/own"> {text} </seg>\n')
    config.write_text(f"add_pass_through_rules=true\nscfg_max_span_limit={span_limit}\n")
    weights = {name: rng.uniform(-1, 1) for name in ["F", "Glue", "PassThrough", "Place", "At_1", "At_2"]}
    best = {}
    for target, values in all_derivations(rules, words, span_limit, by_place):
        score = sum(weights.get(name, 0) * value for name, value in values.items())
        best[" ".join(target)] = max(score, best.get(" ".join(target), score))

    with (tmp_path / "store").open("w+b") as stream:
        write_store(stream, read_grammars([[tmp_path / "own"]], 1), 1, Layout())
        stream.flush()
        store = Store(stream, "own")
    make_column(Place(), store, [Sentence(text)], tmp_path / "column", span_limit)
    stored = StoredRules(store, 0, (Column(tmp_path / "column"),))
    (tmp_path / "written").write_bytes(stored.text())
    segments = [
        Segment(0, text, stored=stored),
        Segment(1, stored.marked_sentence(), (tmp_path / "written",)),
    ]
    segments += read_segments(annotate(tmp_path / "input", tmp_path / "out", [Place()], jobs=1).input)
    with open_decoder("builtin", config, EXACT) as decoder:
        lists = list(decoder.decode(segments, weights, k=20, unique=True, derivation=True))
    for kbest in lists:
        assert kbest.scores == pytest.approx(sorted(best.values(), reverse=True)[:20], abs=1e-4)
        assert kbest.scores == pytest.approx([best[text] for text in kbest.texts], abs=1e-4)
        assert "␟" not in str(kbest.derivations)

    objects = list(RuleObjects(stored.rules(), Spelling()))
    for derivation, row in zip(lists[0].derivations, lists[0].features, strict=True):
        used = [
            (objects[r.index], [at for at in r.positions if at >= 0])
            for r in derivation
            if r.index is not None
        ]
        total = sum(by_place(rule.target.words, positions)["Place"] for rule, positions in used)
        assert dict(zip(lists[0].names, row, strict=True)).get("Place", 0) == pytest.approx(total, abs=1e-4)
