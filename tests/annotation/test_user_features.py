import json
import math
from collections import Counter
from fractions import Fraction
from types import MappingProxyType

import numpy as np
import pytest

from mtfeat.annotation.saved_feature import fingerprint
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.errors import InputError
from mtfeat.features import Feature, SegOn, Unaligned, create_feature, load_feature_file
from mtfeat.system.annotate import annotate

SOURCE = """
from mtfeat.features import Feature

class Share(Feature):
    names = ["Share"]

    def __init__(self, times=1, lexicon=None):
        self.times = times

    def source_values(self, source, sentence):
        return {"Share": self.times * len(source.words) / len(sentence.words)}
"""
SAME_RULE = {
    "cdec": "[X] ||| a [X,1] b ||| de ; [X,1] y ||| F=1 ||| 2-3\n",
    "chart": "a [X][X] b [X] ||| de ; [X][X] y [X] ||| 0.5 ||| 1-2 2-3\n",
    "phrase": "a b ||| de ; y ||| 0.5 ||| 1-2 ||| 1 1 1 ||| |||\n",
}


def test_a_file_named_on_the_command_line(cli, grammars, added, tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE)
    input = grammars({"a b c d": ["a [X,1]"], "a b": ["a b"]})
    result = cli("annotate", input, "-o", tmp_path / "out", "--feature", tmp_path / "mine.py", "--json")
    assert added(tmp_path / "out/grammar.0.gz") == {"a [X,1]": {"Share": 0.25}}
    assert json.loads(result.stdout)["features"] == [{"name": "Share", "columns": {"Share": 2}}]


def test_an_installed_feature(tmp_path, monkeypatch):
    (tmp_path / "plug.py").write_text(SOURCE)
    (tmp_path / "plug-1.dist-info").mkdir()
    (tmp_path / "plug-1.dist-info/METADATA").write_text("Name: plug\nVersion: 1\n")
    (tmp_path / "plug-1.dist-info/entry_points.txt").write_text("[mtfeat.features]\nPlugged = plug:Share\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert create_feature("Plugged", times=3).times == 3
    with pytest.raises(InputError, match="Did you mean 'Plugged'"):
        create_feature("Pluged")
    with pytest.raises(InputError, match="Its settings: times, lexicon"):
        create_feature("Plugged", tims=3)


def test_the_key_follows_source_settings_and_files(tmp_path):
    path, lexicon = tmp_path / "mine.py", tmp_path / "lexicon"

    def key(**settings):
        return fingerprint(FeatureSpec.of(create_feature(f"{path}:Share", lexicon=str(lexicon), **settings)))

    path.write_text(SOURCE)
    lexicon.write_text("a")
    keys = [key(), key(times=2)]
    assert key(prefix="My") == keys[0]
    lexicon.write_text("b")
    keys.append(key())
    path.write_text(SOURCE.replace("times *", "times +"))
    assert len({*keys, key()}) == 4


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("cdec", "F=1 Unaligned=2 Unaligned_de=1 Unaligned_%3B=1 ||| 2-3\n"),
        ("chart", "0.5 7.389056099 ||| 1-2 2-3 ||| ||| Unaligned_de 1 Unaligned_%3B 1\n"),
        ("phrase", "0.5 7.389056099 ||| 1-2 ||| 1 1 1 ||| Unaligned_de 1 Unaligned_%3B 1 |||\n"),
    ],
)
def test_the_example_sees_the_same_rule_in_every_format(tmp_path, format, expected):
    (tmp_path / "table").write_text(SAME_RULE[format])
    summary = annotate(tmp_path / "table", tmp_path / "out", [Unaligned()], jobs=1)
    assert (tmp_path / "out").read_text().endswith(" ||| " + expected)
    assert summary.columns == [["Unaligned", "Unaligned_%3B", "Unaligned_de"]]


class Words(Feature):
    open_ended = True

    def prepare(self, sources, sentence):
        self.sides = len(sources)

    def source_values(self, source, sentence):
        return {f"Has_{word}": self.sides for word in source.words}


def test_open_names_are_recorded_and_never_written_twice(grammars, added, tmp_path):
    input = grammars({"a b": ["a", "b"], "c": ["c"]})
    annotate(input, tmp_path / "out", [Words(), create_feature(Words, prefix="Too")], jobs=2)
    manifest = json.loads((tmp_path / "out/mtfeat.json").read_text())
    assert [list(entry["columns"]) for entry in manifest["features"]] == [
        ["Has_a", "Has_b", "Has_c"],
        ["TooHas_a", "TooHas_b", "TooHas_c"],
    ]
    assert added(tmp_path / "out/grammar.0.gz")["b"] == {"Has_b": 2, "TooHas_b": 2}
    with pytest.raises(InputError, match="Has_a, which is in use"):
        annotate(tmp_path / "out", tmp_path / "again", [Words()], jobs=1)


@pytest.mark.parametrize("method", ["source_values", "rule_values"])
@pytest.mark.parametrize(
    ("result", "message"),
    [
        (lambda: 1 / 0, r"raised ZeroDivisionError.*test_user_features.py, line \d+"),
        (lambda: {"V": math.nan}, "gave V the value nan"),
        (lambda: {"V": -math.inf}, "gave V the value -inf"),
        (lambda: {"V": "1"}, "gave V the value '1'"),
        (lambda: {"W": 1}, "returned the name 'W'"),
        (lambda: 0.5, "returned 0.5"),
    ],
)
def test_a_faulty_feature_is_named_with_its_rule(grammars, tmp_path, method, result, message):
    def values(self, item, sentence):
        return result() if "bad" in str(item) else {"V": 1}

    faulty = type("Faulty", (Feature,), {"names": ["V"], method: values})
    pattern = rf"(?s)grammar.0.gz, line 3: the feature Faulty {message}.*\[X\] \|\|\| bad"
    with pytest.raises(InputError, match=pattern):
        annotate(grammars({"a bad": ["a", "a", "bad"]}), tmp_path / "out", [faulty()], jobs=1)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "in.sgm"]


@pytest.mark.parametrize(
    ("features", "message"),
    [
        ([SegOn(), SegOn()], "two features"),
        ([create_feature(SegOn, rename="Glue")], "Glue"),
        ([create_feature(SegOn, rename="a=b")], "bad"),
        ([Feature()], "no names"),
    ],
)
def test_bad_names_are_refused(grammars, tmp_path, features, message):
    with pytest.raises(InputError, match=message):
        annotate(grammars({"a": ["a"]}), tmp_path / "out", features)


@pytest.mark.parametrize(
    ("text", "message"), [("def (", "SyntaxError"), ("x = 1", "no feature"), ("\n1 / 0", "line 2")]
)
def test_a_file_that_does_not_load(tmp_path, text, message):
    (tmp_path / "mine.py").write_text(text)
    with pytest.raises(InputError, match=message):
        load_feature_file(tmp_path / "mine.py")


def test_features_see_the_users_tags(grammars, added, tmp_path):
    class Nouns(Feature):
        names = ("Nouns",)

        def source_values(self, source, sentence):
            return {"Nouns": sentence.tags.count("NN")}

    input, tags = grammars({"▁oli ve ▁oil": ["▁oil"]}), tmp_path / "tags"
    tags.write_text("olive#NN oil#NN\n")
    annotate(input, tmp_path / "out", [Nouns()], tags=tags, jobs=1)
    assert added(tmp_path / "out/grammar.0.gz") == {"▁oil": {"Nouns": 2}}
    tags.write_text("oil#NN\n")
    with pytest.raises(InputError, match="line 1: has 1 tags for 2 words"):
        annotate(input, tmp_path / "out", [Nouns()], tags=tags, jobs=1)


def test_a_feature_may_import_its_neighbour_and_print(cli, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/helper.py").write_text("VALUE = 3")
    code = SOURCE.rpartition("return")[0] + 'import helper; print("here"); return {"Share": helper.VALUE}'
    (tmp_path / "mine/share.py").write_text(code)
    result = cli("annotate", "-", "-o", "-", "--feature", tmp_path / "mine/share.py", stdin=SAME_RULE["cdec"])
    assert result.stdout == SAME_RULE["cdec"].replace("F=1", "F=1 Share=3")


def test_a_score_setting_without_a_model_is_refused(cli):
    assert "Give --model" in cli("annotate", "-", "-o", "-", "--scorer", "best", status=2).stderr


def test_helpers_of_the_same_name_stay_with_their_own_feature(tmp_path):
    source = (
        "from kit import size\nfrom mtfeat.features import Feature\nclass Mine(Feature):\n    k = size.K\n"
    )
    for k, is_package in enumerate([True, False, False, True]):
        kit = tmp_path / str(k) / "kit"
        kit.mkdir(parents=True)
        (kit / "size.py").write_text(f"K = {k}")
        if is_package:
            (kit / "__init__.py").touch()
        (kit.parent / "mine.py").write_text(source)
        assert create_feature(str(kit.parent / "mine.py")).k == k


@pytest.mark.parametrize(
    ("feature", "setting", "message"),
    [
        ("Backward", "discount=x", "discount of Backward is 'x'. Give a number."),
        ("Backward", "discount=2", "discount of Backward is 2. Give 0 or more"),
        ("Context", "seed=1.5", "seed of Context is 1.5. Give a whole number."),
        ("Unaligned", "longest=true", "longest of Unaligned is True. Give a whole number."),
        ("SegOn", "model=[]", "model is []. Give a model's folder."),
        ("mine.py", "times=twice", "times of Share is 'twice'. Give a number."),
    ],
)
def test_a_setting_of_the_wrong_type_is_named(feature, setting, message, cli, grammars, tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE)
    arguments = "annotate", grammars({"a b": ["a"]}), "-o", "out", "--feature", feature, "--set", setting
    assert message in cli(*arguments, status=2, cwd=tmp_path).stderr


def test_a_users_setting_may_be_other_than_its_default(tmp_path, caplog):
    (tmp_path / "mine.py").write_text(SOURCE)
    assert create_feature(f"{tmp_path}/mine.py", times=0.5, lexicon=3).times == 0.5 and not caplog.text
    assert create_feature(f"{tmp_path}/mine.py", times="all").times == "all"


def test_an_import_inside_a_method_finds_its_own_helper(cli, tmp_path):
    options = []
    for value, name in enumerate(["One", "Two"], 1):
        (tmp_path / name).mkdir()
        (tmp_path / name / "util.py").write_text(f"VALUE = {value}")
        code = SOURCE.rpartition("return")[0] + 'import util; return {"Share": util.VALUE}'
        (tmp_path / name / "mine.py").write_text(code.replace("Share", name))
        options += ["--feature", tmp_path / name / "mine.py"]
    result = cli("annotate", "-", "-o", "-", *options, stdin=SAME_RULE["cdec"])
    assert result.stdout == SAME_RULE["cdec"].replace("F=1", "F=1 One=1 Two=2")


@pytest.mark.parametrize("line", ["names =", "self.times =", "return {"])
def test_a_feature_cannot_end_the_command_in_silence(line, cli, tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE.replace(line, f"__import__('sys').exit(0); {line}"))
    arguments = "annotate", "-", "-o", "-", "--feature", tmp_path / "mine.py"
    assert "SystemExit: 0" in cli(*arguments, stdin=SAME_RULE["cdec"], status=2).stderr


@pytest.mark.parametrize("base", ["RuleShape", "SegOn"])
def test_a_method_that_arrays_would_hide_is_named(base, cli, tmp_path):
    code = f"import mtfeat.features as f\nclass Mine(f.{base}):\n    def rule_values(self, *_): return {{}}"
    (tmp_path / "mine.py").write_text(code)
    arguments = "annotate", "-", "-o", "-", "--feature", tmp_path / "mine.py"
    assert "keep rule_values from" in cli(*arguments, stdin=SAME_RULE["cdec"], status=2).stderr


def test_a_users_class_does_not_shadow_a_built_in_one_afterwards(tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE.replace("class Share", "class SegOn"))
    assert create_feature(f"{tmp_path}/mine.py:SegOn").names == ["Share"]
    assert type(create_feature("SegOn")) is SegOn


def test_values_may_be_any_numbers_in_any_mapping(grammars, added, tmp_path):
    reused = {}
    results = {
        "a": lambda: MappingProxyType({"V": np.float32(0.5)}),
        "b": lambda: Counter(V=np.int64(2)),
        "c": lambda: {"V": Fraction(1, 4)},
        "d": lambda: {"V": np.True_},
        "e": lambda: reused.update(V=3) or reused,
        "f": lambda: reused.update(V=4.5) or reused,
    }

    class Varied(Feature):
        names = ("V",)

        def rule_values(self, rule, sentence):
            return results[rule.source.words[0]]()

    annotate(grammars({"a b c d e f": list(results)}), tmp_path / "out", [Varied()], jobs=1)
    written = added(tmp_path / "out/grammar.0.gz")
    assert [written[word]["V"] for word in results] == [0.5, 2, 0.25, 1, 3, 4.5]
