"""Values by place and k-best derivations in the real decoders, against the built-in one and against sums
worked out from the derivations."""

import math
import subprocess
from dataclasses import replace

import pytest

from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.config.rule_files import find_rules, read_config
from mtfeat.config.segments import format_segment, read_segments
from mtfeat.errors import InputError
from mtfeat.features import Feature, Sentence
from mtfeat.rules.column import Column
from mtfeat.rules.rule import RuleObjects
from mtfeat.rules.store import Store, StoredRules
from mtfeat.system.annotate import annotate
from mtfeat.system.rule_sources import given_rules
from mtfeat.text.spelling import Spelling
from mtfeat.textio import write_lines
from tests.annotation.columns import make_column

# c has a rule only within a phrase, and the model knows it. b has two rules with the same sides, and
# one that looks like a copy.
PAIRS = [
    ("a", "p"),
    ("a", "q"),
    ("b", "r"),
    ("b", "r"),
    ("b", "b"),
    ("a c", "q r"),
    ("c a", ""),
    ("b a", "p p"),
]
GAPPED = [("[X,1] b", "q [X,1]"), ("a [X,1] a", "[X,1] r"), ("[X,1] c [X,2]", "[X,2] [X,1]")]
LINKS = ["0-1", "1-0", "0-1 2-0"]
TEXT = "a c b a c\n\nb a b z [sic] a z [sic]\nc c\n"
LM = {"<unk>": -4, "<s>": -99, "</s>": -1, "p": -1, "q": -1.3, "r": -0.9, "b": -1.1, "c": -0.7}
GLUE = """<s> [X] ||| <s> [S] ||| 1 ||| 0-0
[X][S] </s> [X] ||| [X][S] </s> [S] ||| 1 ||| 0-0 1-1
[X][S] [X][X] [X] ||| [X][S] [X][X] [S] ||| 2.718 ||| 0-0 1-1
"""
MOSES = """[input-factors]\n0\n[feature]\nUnknownWordPenalty\nWordPenalty\nKENLM name=LM factor=0 path=lm.arpa
PhraseDictionaryMemory name=TM num-features=1 path={table} input-factor=0 output-factor=0
{more}\n[weight]\nUnknownWordPenalty0= 0.01\nWordPenalty0= -1\nLM= 0.5\n"""
ORDER = (
    "LexicalReordering name=LR num-features=3 type=wbe-msd-backward-fe-allff input-factor=0 output-factor=0"
)
FILES = {
    "input": TEXT,
    "lm.arpa": f"\\data\\\nngram 1={len(LM)}\nngram 2=1\n\n\\1-grams:\n"
    + "".join(f"{score}\t{word}\t-0.1\n" for word, score in LM.items())
    + "\n\\2-grams:\n-0.1\tp c\n\n\\end\\\n",
    "grammar": "".join(f"[X] ||| {f} ||| {e} ||| F={n / 7}\n" for n, (f, e) in enumerate(PAIRS + GAPPED)),
    "weights": "F 1\nLanguageModel 1\nLanguageModel_OOV 0.5\nPassThrough 0.3\nWordPenalty -2\nGlue 0.1\n",
    "cdec.ini": "formalism=scfg\ngrammar=grammar\nweights=weights\nadd_pass_through_rules=true\n"
    "feature_function=WordPenalty\nfeature_function=KLanguageModel lm.arpa\n",
    "phrases": "".join(f"{f} ||| {e} ||| {(n + 1) / 9} |||\n" for n, (f, e) in enumerate(PAIRS)),
    "orders": "a ||| p ||| 0.2 0.7 0.1\na c ||| q r ||| 0.3 0.1 0.6\nb ||| r ||| 0.5 0.1 0.4\n",
    "phrase.ini": MOSES.format(
        table="phrases", more=f"Distortion\n{ORDER} path=orders\n[mapping]\n0 T 0\n[distortion-limit]\n2"
    ),
    "rules": "".join(
        f"{f} [X] ||| {e} [X] ||| {(n + 1) / 12} ||| {links}\n".replace(",1]", "][X]").replace(",2]", "][X]")
        for n, ((f, e), links) in enumerate(zip(PAIRS + GAPPED, [""] * len(PAIRS) + LINKS, strict=True))
    ),
    "glue": GLUE,
    "chart.ini": MOSES.format(
        table="rules",
        more="PhraseDictionaryMemory name=Glue num-features=1 path=glue input-factor=0 output-factor=0\n"
        "[mapping]\n0 T 0\n1 T 1\n[search-algorithm]\n3\n[inputtype]\n3\n[non-terminals]\nX\n"
        "[max-chart-span]\n10\n1000",
    ),
}
SYSTEMS = [("cdec", "cdec.ini"), ("moses", "cdec.ini"), ("moses", "phrase.ini"), ("moses", "chart.ini")]
WIDE = DecoderSettings(jobs=2)


def value(rule, positions):
    own = sum(rule.scores.values()) + len(rule.target.words)
    return math.sin(own + sum((at + 1) ** 1.5 * (n + 1) for n, at in enumerate(positions)))


class Place(Feature):
    names = ("Place",)

    def match_values(self, rule, match, sentence):
        return {"Place": value(rule, match.token_positions)}


class Anywhere(Feature):
    names = ("Place",)

    def rule_values(self, rule, sentence):
        return {"Place": value(rule, ())}


@pytest.fixture
def folder(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def decode(name, config, segments, place, settings=WIDE, weights=None, **options):
    with open_decoder(name, config, settings) as decoder:
        weights = decoder.read_weights(weights) | ({} if place is None else {"Place": place})
        lists = list(decoder.decode(segments, weights, **options))
    for kbest in lists:
        assert "␟" not in str(kbest) and "mtfeat" not in str(kbest)
        assert kbest.features @ [weights.get(n, 0) for n in kbest.names] == pytest.approx(
            kbest.scores, abs=2e-3
        )
    return lists


def best_scores(lists):
    return [kbest.scores[0] for kbest in lists]


def stored_with(feature, ini, source, folder):
    """The config and segments of an experiment's run."""
    system = find_rules(ini, source)
    with (folder / "store").open("w+b") as stream:
        given_rules(system).write_store(stream, system.segments, 1)
        stream.flush()
        store = Store(stream, "rules")
    spelling = Spelling(factor=0 if store.table.layout.format.is_moses else None)
    sentences = [Sentence(segment.text, spelling) for segment in system.segments]
    make_column(feature, store, sentences, folder / "column", system.config.span_limit)
    segments = [
        replace(one, grammars=(), stored=StoredRules(store, line, [Column(folder / "column")]))
        for line, one in enumerate(system.segments)
    ]
    return system.config.with_rules(None, ["Place"]), segments


@pytest.mark.parametrize(("name", "ini"), SYSTEMS)
def test_marks_change_no_score_and_never_show(folder, program, name, ini):
    program(name)
    summary = annotate(folder / ini, folder / "out", [Place()], source=folder / "input", jobs=1)
    marked, options = read_segments(summary.input), {"k": 5, "unique": True, "derivation": True}
    assert "c␟4" in marked[0].words
    plain = decode(name, folder / ini, read_segments(folder / "input"), None, **options)
    for kbest, before in zip(decode(name, summary.config, marked, 0, **options), plain, strict=True):
        assert kbest.scores == pytest.approx(before.scores, abs=1e-3)
        assert len(set(kbest.texts)) == len(kbest.texts)
    theirs, ours = (decode(decoder, summary.config, marked[:1], 2) for decoder in (name, "builtin"))
    assert best_scores(theirs) == pytest.approx(best_scores(ours), abs=1e-3)
    assert abs(theirs[0].scores[0] - plain[0].scores[0]) > 0.01


@pytest.mark.parametrize("feature", [Place(), Anywhere()], ids=["place", "rule"])
@pytest.mark.parametrize(("name", "ini"), SYSTEMS)
def test_each_text_has_its_derivation_in_stored_rules(folder, program, name, ini, feature):
    program(name)
    config, segments = stored_with(feature, folder / ini, folder / "input", folder)
    lists = decode(name, config, segments, 2, k=40, derivation=True)
    (ours,) = decode("builtin", config, segments[:1], 2, k=40)
    assert lists[0].scores[:10] == pytest.approx(ours.scores[:10], abs=1e-3)
    for kbest, segment in zip(lists, segments, strict=True):
        rules = list(RuleObjects(segment.stored.rules(), Spelling()))
        for derivation, row in zip(kbest.derivations, kbest.features, strict=True):
            covered = [[at for at in rule.positions if at >= 0] for rule in derivation]
            assert sorted(at for own in covered for at in own) == list(range(len(segment.words)))
            total = sum(
                value(rules[rule.index], own if isinstance(feature, Place) else ())
                for rule, own in zip(derivation, covered, strict=True)
                if rule.index is not None
            )
            assert dict(zip(kbest.names, row, strict=True)).get("Place", 0) == pytest.approx(total, abs=1e-3)


def test_a_bracket_costs_moses_only_the_derivations_of_the_rest(folder, program):
    program("moses")
    (folder / "input").write_text("a ] a\n")
    (kbest,) = decode(
        "moses",
        *stored_with(Place(), folder / "chart.ini", folder / "input", folder),
        2,
        k=9,
        derivation=True,
    )
    assert kbest.derivations is None and kbest.derivation[0].span == (0, 3) and len(kbest.texts) > 1


def test_extracted_grammars_score_alike_in_cdec(small_systems, program, tmp_path):
    """Without a language model neither search prunes."""
    program("cdec")
    given = small_systems / "cdec"
    repeating = [one for one in read_segments(given / "input.sgm") if len({*one.words}) < len(one.words)]
    write_lines(tmp_path / "input", map(format_segment, repeating[:2]))
    (tmp_path / "cdec.ini").write_text("formalism=scfg\nadd_pass_through_rules=true\n")
    segments = read_segments(annotate(tmp_path / "input", tmp_path / "out", [Place()], jobs=1).input)
    ours, theirs = (
        decode(name, tmp_path / "cdec.ini", segments, 1, weights=given / "weights")
        for name in ("builtin", "cdec")
    )
    assert best_scores(ours) == pytest.approx(best_scores(theirs), abs=1e-3)


def test_copies_keep_cdecs_features_by_length(folder, program):
    (folder / "cdec.ini").write_text(FILES["cdec.ini"] + "add_extra_pass_through_features=3\n")
    (folder / "input").write_text("c ñu abc c longer-word\n")
    summary = annotate(folder / "cdec.ini", folder / "out", [Place()], source=folder / "input", jobs=1)
    command = [program("cdec"), "-c", "cdec.ini", "-i", "input", "-k", "99", "--quiet"]
    expected = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout.splitlines()
    (kbest,) = decode("cdec", summary.config, read_segments(summary.input), 0, k=99)
    found = [
        {*line.split()} - {f"Place={p:g}" for p in kbest.features.ravel()} for line in kbest.cdec_lines()
    ]
    assert sorted(map(sorted, found)) == sorted(sorted({*line.split()}) for line in expected)


@pytest.mark.parametrize(
    ("ini", "old", "new", "complaint"),
    [
        ("cdec.ini", "formalism", "feature_function=RuleIdentityFeatures\nformalism", "RuleIdentityFeatures"),
        ("cdec.ini", "formalism", "grammar=grammar\nformalism", "the shared grammar"),
        ("phrase.ini", "[weight]", "OpSequenceModel name=OSM path=orders\n[weight]", r"OSM \(OpSeq"),
        ("phrase.ini", "[weight]", "[drop-unknown]\n1\n[weight]", "drop-unknown"),
    ],
)
def test_what_reads_the_source_words_is_refused(folder, ini, old, new, complaint):
    summary = annotate(folder / ini, folder / "out", [Place()], source=folder / "input", jobs=1)
    (folder / "other.ini").write_text(summary.config.read_text().replace(old, new))
    config = read_config(folder / "other.ini")
    config.require_rules([replace(one, text="a") for one in read_segments(summary.input)])
    with pytest.raises(InputError, match=f"{complaint}.* reads the source words"):
        config.require_rules(read_segments(summary.input))


def test_marked_tables_refuse_the_text_without_its_marks(folder):
    annotate(folder / "phrase.ini", folder / "out", [Place()], source=folder / "input", jobs=1)
    config, plain = folder / "out" / "moses.ini", read_segments(folder / "input")
    with pytest.raises(InputError, match="need marked words"):
        decode("builtin", config, plain, 1.0)
    with pytest.raises(InputError, match="need marked words"):
        find_rules(config, folder / "input")
    listed = read_segments(folder / "out" / "input.sgm")
    marked = [replace(segment, grammars=()) for segment in listed]
    assert best_scores(decode("builtin", config, marked, 1.0)) == best_scores(
        decode("builtin", config, listed, 1.0)
    )
