import re

import pytest

from mtfeat.config.moses_ini import read_moses_config
from mtfeat.errors import InputError
from mtfeat.textio import read_lines

INI = """# trained
[search-algorithm]
3
[feature]
WordPenalty
PhraseDictionaryMemory name=TM num-features=2 path=my table input-factor=0  # the rules
LexicalReordering num-features=1 path=reordering
[weight]
TM= 0.1 0.2
TM_s= 3
WordPenalty0= -1
"""


@pytest.fixture
def ini(tmp_path):
    (tmp_path / "my table").touch()
    (tmp_path / "reordering.gz").touch()
    (tmp_path / "moses.ini").write_text(INI)
    return tmp_path / "moses.ini"


def test_paths_and_weights_are_read_as_moses_takes_them(ini):
    config = read_moses_config(ini)
    assert config.is_chart
    assert [feature.path for feature in config.features] == [
        None,
        ini.parent / "my table",
        ini.parent / "reordering.gz",
    ]
    assert config.weights() == {
        "WordPenalty0": -1,
        "TM_0": 0.1,
        "TM_1": 0.2,
        "LexicalReordering0": 1,
        "TM_s": 3,
    }


def test_added_names_survive_writing(ini):
    config = read_moses_config(ini)
    config = config.with_feature(config.feature("TM").with_columns(["A"], ["b_c"]))
    config.with_weights({"A": 1e-7, "b_c": 2, "TM_0": 5}).write(ini.parent / "new.ini")
    assert {"TM= 5.0 0.2 1e-07", "TM_b_c= 2.0"} < set(read_lines(ini.parent / "new.ini"))
    again = read_moses_config(ini.parent / "new.ini")
    assert (again.feature("TM").added_columns, again.sparse_name("TM_b_c")) == ({"A": 2}, "b_c")
    with pytest.raises(InputError, match="unknown weight 'B'"):
        again.with_weights({"B": 1})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0.1 0.2", "0.1", "line 9: TM has 2 scores but 1 weights"),
        ("0.1 0.2", "0.1 nan", "line 9: the weight of TM is nan"),
        ("WordPenalty0=", "WordPenalty=", "line 11: .*Did you mean 'WordPenalty0'"),
        ("num-features=2", "num-features=two", "line 6: num-features"),
        ("# trained", "formalism=scfg", "line 1: .*cdec.ini"),
        ("# trained", "# mtfeat dense TM - - A", "line 1: .*no longer fits"),
        ("WordPenalty\n", "WordPenalty name=TM\n", "line 6: two features"),
    ],
)
def test_faults_are_named(ini, old, new, message):
    ini.write_text(INI.replace(old, new))
    with pytest.raises(InputError, match=message):
        read_moses_config(ini)


@pytest.mark.parametrize("system", ["moses-phrase", "moses-hier"])
def test_the_weights_give_the_real_decoders_scores(golden, system):
    config = read_moses_config(golden / system / "moses.ini")
    weights, dense = config.weights(), {feature.name: feature.dense_names for feature in config.features}
    for line in read_lines(golden / system / "20best.txt")[::20]:
        *_, values, score = line.split("|||")
        total = sum(
            weights[flat] * float(value)
            for name, vector in re.findall(r"(\w+)=((?: [-\d.e]+)+)", values)
            for flat, value in zip(dense.get(name, [name]), vector.split(), strict=True)
        )
        copied = (total - float(score)) / 100
        assert copied == pytest.approx(round(copied), abs=1e-4)
