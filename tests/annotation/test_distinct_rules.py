"""A feature that ignores the sentence is asked once about each rule, and gives the same column."""

import functools
import itertools
import random
import zlib

import pytest

from mtfeat.annotation import distinct_rules
from mtfeat.annotation.annotator import Annotator
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.errors import InputError
from mtfeat.features import Feature, Sentence
from mtfeat.rules.grammar_files import read_grammars
from mtfeat.rules.store import temporary_store, write_store
from mtfeat.rules.table import Layout
from mtfeat.text.spelling import Spelling
from mtfeat.text.subwords import Subwords

SENTENCES = [Sentence(text) for text in ("a b", "b c", "c a b", "d")]


class Lengths(Feature):
    names = ("Length", "Odd")
    calls = 0

    def rule_values(self, rule, sentence):
        self.calls += 1
        length = len(rule.target.words)
        return {"Length": length, "Odd": 1} if length % 2 else {"Length": length}


class Passing(Lengths):
    def rule_values(self, rule, sentence):
        return super().rule_values(rule, sentence)


class Closure(Lengths):
    def rule_values(self, rule, context):
        return {"Length": sum(word in context.words for word in rule.target.words)}


class Introspective(Lengths):
    def rule_values(self, rule, sentence):
        return {"Length": len(locals()["SENTENCE".lower()].words)}


class Prepared(Lengths):
    def prepare(self, sources, sentence):
        self.sentence = sentence


class Wrapped(Lengths):
    @functools.wraps(Lengths.rule_values)
    def rule_values(*arguments):
        return {"Length": len(arguments[2].words)}


class Failing(Lengths):
    def rule_values(self, rule, sentence):
        return {"Length": 1 / (rule.source.words != ["d"])}


@pytest.fixture
def store(tmp_path):
    rng = random.Random(0)
    targets = {word: [" ".join("x" * size) for size in rng.sample(range(1, 9), 4)] for word in "abcd"}
    files = []
    for number, sentence in enumerate(SENTENCES):
        lines = [f"[X] ||| {word} ||| {each} ||| F=1\n" for word in sentence.words for each in targets[word]]
        path = tmp_path / str(number)
        path.write_text("".join(lines))
        files.append([path])
    write = functools.partial(write_store, pieces=read_grammars(files, 1), sentences=4, layout=Layout())
    return temporary_store(write, "rules")


def annotated(spec, store, path, jobs=1):
    summary = Annotator([spec], Layout(), SENTENCES[0].spelling).write_column(store, SENTENCES, path, jobs)
    return path.read_bytes(), summary.lines()[0], summary.features[0].counts


@pytest.mark.parametrize(("is_placebo", "jobs"), [(False, 1), (True, 1), (False, 2)])
def test_the_column_is_that_of_asking_for_each_sentence(store, tmp_path, monkeypatch, is_placebo, jobs):
    monkeypatch.setattr(distinct_rules, "_BATCH_RULES", 5)
    once = Lengths()
    each_time = Passing()
    columns = []
    for feature in (once, each_time):
        spec = FeatureSpec.of(feature)
        columns.append(annotated(spec.as_placebo() if is_placebo else spec, store, tmp_path / "column", jobs))
    assert columns[0] == columns[1]
    if jobs == 1:
        assert (once.calls, each_time.calls) == (16, 32)


@pytest.mark.parametrize("kind", [Passing, Closure, Introspective, Prepared, Wrapped])
def test_a_feature_that_may_see_the_sentence_is_asked_for_each(kind):
    assert not distinct_rules.depends_on_rule_alone(FeatureSpec.of(kind()))


def test_an_error_quotes_the_rule(store, tmp_path):
    with pytest.raises(InputError, match=r"ZeroDivisionError.*line \d+\)\.\nThe rule: \[X\] \|\|\| d "):
        annotated(FeatureSpec.of(Failing()), store, tmp_path / "column")


class Words(Feature):
    names = ("Letters",)
    calls = 0

    def rule_values(self, rule, sentence):
        self.calls += 1
        text = " ".join([*rule.source.words, "/", *rule.target.words])
        return {"Letters": zlib.crc32(text.encode()) % 1000}


class PassingWords(Words):
    def rule_values(self, rule, sentence):
        return super().rule_values(rule, sentence)


class Gaps(Words):
    def rule_values(self, rule, sentence):
        return {"Letters": len(rule.source.words) + len(rule.source.gaps)}


class NamedSide(Words):
    def rule_values(self, rule, sentence):
        side = rule.target
        return {"Letters": len(side.symbols)}


class Nested(Words):
    def rule_values(self, rule, sentence):
        return {"Letters": sum(len(rule.alignment) for _ in rule.source.words)}


@pytest.mark.parametrize("kind", [PassingWords, Gaps, NamedSide, Nested])
def test_a_feature_that_may_see_nonterminals_is_asked_about_them(kind):
    assert not distinct_rules._reads_only_words(kind.rule_values.__code__)


@pytest.mark.parametrize(("subwords", "calls"), [(Subwords.NONE, 12), (Subwords.BPE, 36)])
def test_rules_with_the_same_words_share_a_call(tmp_path, subwords, calls):
    lines = []
    for source, target in itertools.product(["a@@ b", "b a@@", "a@@"], ["a@@ b", "b a@@", "b", "b b"]):
        lines.append(f"[X] ||| {source} ||| {target} ||| F=1\n")
        lines.append(f"[X] ||| {source} [X,1] ||| [1] {target} ||| F=1\n")
        lines.append(f"[X] ||| [X,1] {source} ||| {(target + ' ').replace(' ', ' [1] ', 1)} ||| F=1\n")
    (tmp_path / "rules").write_text("".join(lines))
    pieces = read_grammars([[tmp_path / "rules"]], 1)
    store = temporary_store(lambda stream: write_store(stream, pieces, 1, Layout()), "rules")
    sentence = Sentence("b a@@ b a@@ b", Spelling(subwords))
    once = Words()
    for name, feature in (("once", once), ("each", PassingWords())):
        annotator = Annotator([FeatureSpec.of(feature)], Layout(), sentence.spelling)
        annotator.write_column(store, [sentence], tmp_path / name, 1)
    assert (tmp_path / "once").read_bytes() == (tmp_path / "each").read_bytes()
    assert once.calls == calls
