"""Compounds on toy tables. The tables' text is model-written."""

import itertools
import math
import random

import pytest

from mtfeat.compounds import load_paraphraser, prepositional_paraphrases
from mtfeat.compounds.finding import find_compounds
from mtfeat.errors import InputError
from mtfeat.features import Batch, Compounds, Gap
from mtfeat.features.phrase_translation import PhraseTranslator
from mtfeat.rules.rule import read_rules
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import Block, Layout
from mtfeat.system.annotate import annotate
from mtfeat.text.spelling import Spelling

SPANISH = {
    "oil": "aceite",
    "olive": "oliva",
    "prices": "precios",
    "car": "coche",
    "cars": "coches",
    "new": "nuevos",
    "of": "de",
    "for": "para",
    "of the": "del",
}


def cdec(source, target, links="0-0"):
    return f"[X] ||| {source} ||| {target} ||| EgivenFCoherent=0.5 Rules=1 ||| {links}\n"


@pytest.fixture
def rules_for(tmp_path):
    """The rules that a tagged sentence gets from a table, by their two sides."""

    def run(tagged, table=None, text=None, **settings):
        (tmp_path / "table").write_text(table or "".join(itertools.starmap(cdec, SPANISH.items())))
        (tmp_path / "tags").write_text(tagged + "\n")
        (tmp_path / "text").write_text((text or " ".join(t.split("#")[0] for t in tagged.split())) + "\n")
        feature = Compounds(**{"model": False, "paraphraser": False} | settings)
        files = {"source": tmp_path / "text", "tags": tmp_path / "tags"}
        annotate(tmp_path / "table", tmp_path / "out", [feature], **files, jobs=1)
        return {(str(r.source), str(r.target)): r for r in read_rules(tmp_path / "out/grammar.0.gz")}

    return run


def own(rule):
    return {name[8:]: value for name, value in rule.scores.items() if name.startswith("Compound") and value}


def test_a_compound_is_translated_through_its_paraphrases(rules_for):
    rules = rules_for("car#NN prices#NNS rose#VBD")
    plain, article, plural, other, bare = (
        rules["car prices", f"precios {rest}"]
        for rest in ("de coche", "del coche", "de coches", "para coche", "coche")
    )
    assert plain.alignment == [(0, 2), (1, 0)]
    assert (plain.scores["EgivenFCoherent"], plain.scores["Rules"], bare.scores["Rules"]) == (1.5, 3, 2)
    assert own(plain) == pytest.approx({"": 1, "Swap": 1, "Paraphrase": math.log10(0.6 * 0.7)})
    kinds = [own(rule).keys() - own(plain).keys() for rule in (article, plural, other, bare)]
    assert kinds == [{"Article"}, {"Plural"}, {"Other"}, {"Bare"}]
    assert own(rules["car", "coche"]) == {}
    assert "CompoundScore" not in Compounds(model=False, paraphraser=False).names


def test_three_words_are_bracketed_both_ways(rules_for):
    rules = rules_for("olive#NN oil#NN prices#NNS and#CC new#JJ car#NN prices#NNS")
    assert own(rules["olive oil prices", "precios de aceite de oliva"])["Swap"] == 2
    assert ("olive oil prices", "precios de aceite para oliva") in rules
    assert rules["new car prices", "nuevos precios de coche"].alignment == [(0, 0), (1, 3), (2, 1)]
    assert ("new car prices", "precios de nuevos coche") in rules


def test_the_tables_rules_decide_the_order(rules_for):
    """As in Japanese, where the head comes last."""
    table = cdec("oil", "sekiyu") + cdec("prices", "kakaku") + cdec("[X,1] of [X,2]", "[X,2] no [X,1]", "1-1")
    rule = rules_for("oil#NN prices#NNS", table)["oil prices", "sekiyu no kakaku"]
    assert (rule.alignment, "Swap" in own(rule)) == ([(0, 0), (1, 2)], False)


def test_the_grammars_own_rules_are_known_and_their_swaps_counted(rules_for):
    more = cdec("oil prices", "precios petroleros", "0-1 1-0") + cdec("oil [X,1]", "[X,1] de aceite", "0-2")
    more += cdec("[X,1] oil", "aceite [X,1]", "1-0") + cdec("oil [X,1]", "aceite [X,1]")
    rules = rules_for("some#DT oil#NN prices#NNS", "".join(itertools.starmap(cdec, SPANISH.items())) + more)
    assert own(rules["oil prices", "precios de aceite"])["Known"] == 1
    swapped = {sides for sides, rule in rules.items() if own(rule) == {"Swap": 1}}
    assert swapped == {("oil prices", "precios petroleros"), ("oil [X,1]", "[X,1] de aceite")}


def test_a_rule_may_not_drop_a_noun(rules_for):
    table = cdec("prices", "precios") + cdec("of oil", "de", "0-0") + cdec("oil", "aceite")
    assert [target for source, target in rules_for("oil#NN prices#NNS", table) if " " in source] == [
        "precios aceite"
    ]


def test_a_moses_phrase_table_in_pieces(rules_for):
    pairs = {"▁oil": "▁aceite", "▁price": "▁precio", "s": "s", "▁of": "▁de"}
    table = "".join(f"{source} ||| {target} ||| 0.5 ||| 0-0\n" for source, target in pairs.items())
    rule = rules_for("oil#NN prices#NNS", table, "▁oil ▁price s")["▁oil ▁price s", "▁precio s ▁de ▁aceite"]
    assert rule.scores["PhraseModel_0"] == pytest.approx(4 * math.log(0.5))
    assert rule.alignment == [(0, 3), (1, 0), (2, 1)]


def test_the_models_give_their_scores(rules_for, model, root):
    tagged, folder = "the#DT old#VBD olive#NN oil#NN swam#VBD away#RB", root / "tests/saved/compounds-1"
    values = own(rules_for(tagged, model=model.path, paraphraser=folder)["olive oil", "aceite de oliva"])
    words = [token.split("#")[0] for token in tagged.split()]
    assert values["Score"] == pytest.approx(model.scorer("best").score_spans(words, [(2, 4)])[0], abs=1e-4)
    ranked = prepositional_paraphrases("olive", "oil", load_paraphraser(folder))
    wanted = next(each for each in ranked if each[:2] == ("of", "olive"))
    assert values["Paraphrase"] == pytest.approx(math.log10(wanted.probability))


def test_prepositions_rank_as_in_the_full_list(root):
    model = load_paraphraser(root / "tests/saved/compounds-1")
    full = {each.text: each.probability for each in model.paraphrase("wine shop", 60)}
    short = {each.preposition: each.probability for each in prepositional_paraphrases("wine", "shop", model)}
    assert short["for"] / short["of"] == pytest.approx(full["shop for wine"] / full["shop of wine"], rel=1e-3)


@pytest.mark.parametrize("settings", [{"paraphraser": 3}, {"model": None}, {"paraphraser": "nowhere"}])
def test_a_bad_setting_is_refused(settings):
    with pytest.raises(InputError):
        Compounds(**settings)


@pytest.mark.parametrize(
    ("tagged", "spans"),
    [
        ("oil#NOUN prices#NOUN", [(0, 2)]),
        ("big#JJ oil#NN price#NN rises#NNS", [(1, 3), (2, 4), (0, 3), (1, 4)]),
        ("president#NN lukashenko#NN", []),
        ("5#NN prices#NNS %#NN rise#NN", []),
    ],
)
def test_finding(tagged, spans):
    words, tags = zip(*(token.split("#") for token in tagged.split()), strict=True)
    assert [each[:2] for each in find_compounds(words, tags)] == spans


def every_translation(phrase, rules):
    """Brute force: the least cost of each target."""

    def fits(source, words):
        if not source or not words:
            return [[]] if not source and not words else []
        if source[0] != "_":
            return fits(source[1:], words[1:]) if source[0] == words[0] else []
        return [[words[:n], *rest] for n in range(1, len(words) + 1) for rest in fits(source[1:], words[n:])]

    best = {}
    for source, target, cost in [*rules, ("__", (0, 1), 0)]:
        for gaps in fits(source, phrase):
            for parts in itertools.product(*(every_translation(gap, rules).items() for gap in gaps)):
                words = tuple(w for t in target for w in (parts[t][0] if isinstance(t, int) else [t]))
                best[words] = min(best.get(words, math.inf), cost + sum(part[1] for part in parts))
    return best


@pytest.mark.parametrize("seed", range(5))
def test_the_search_finds_the_best_translations(seed):
    generator = random.Random(seed)
    rules = []
    lines = []
    for number, source in enumerate(2 * ["a", "b", "c", "d", "ab", "a_", "_d", "_b_", "_c_", "a_d", "_bc"]):
        target = [f"w{number}", *range(source.count("_"))]
        generator.shuffle(target)
        rules.append((source, target, round(generator.random(), 6)))
        gaps = (f"[X,{n}]" for n in itertools.count(1))
        left = " ".join(next(gaps) if symbol == "_" else symbol for symbol in source)
        right = " ".join(t if isinstance(t, str) else f"[X,{t + 1}]" for t in target)
        lines.append(f"[X] ||| {left} ||| {right} ||| Cost={rules[-1][2]}\n")
    batch = Batch(RuleList(Block("".join(lines).encode(), Layout(), "")), Spelling())
    found = PhraseTranslator(batch, 8, {}).translate(tuple("abcd"))
    wanted = sorted(every_translation("abcd", rules).items(), key=lambda item: item[1])[:8]
    assert [each.scores["Cost"] for each in found] == pytest.approx([cost for _, cost in wanted])
    assert not any(isinstance(symbol, Gap) for each in found for symbol in each.target)
    assert found[0].target == wanted[0][0]
