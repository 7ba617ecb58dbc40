"""Features that differ never share a cached result, wherever their classes come from."""

import abc
import importlib
import json
import os
import time

import numpy as np
import pytest

from mtfeat.annotation.saved_feature import fingerprint
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.api import annotate
from mtfeat.features import Feature, TrainingCorpus, create_feature

TRAINED = """
from mtfeat.features import Feature

class Trained(Feature):
    names = ["Trained"]
    needs_corpus = True
    files = []

    def train(self, corpus):
        return {{"value": {value}}}

    def rule_values(self, rule, sentence):
        return {{"Trained": self.learned["value"]}}
"""


class Summed(Feature):
    needs_corpus = True

    def __init__(self, name, numbers):
        self.names = [name]
        self.numbers = numbers

    def train(self, corpus):
        return {"sum": float(np.sum(self.numbers))}

    def rule_values(self, rule, sentence):
        return {self.names[0]: self.learned["sum"]}


@pytest.fixture
def values(grammars, added, write, tmp_path, monkeypatch):
    """values(*features) annotates one rule, and returns what it got."""
    monkeypatch.setenv("MTFEAT_CACHE", str(tmp_path / "cache"))
    input = grammars({"a": ["a"]})
    corpus = TrainingCorpus(write("source", "a\n"), write("target", "a\n"), write("links", "0-0\n"))

    def run(*features):
        annotate(input, tmp_path / "out", features, corpus=corpus, jobs=1)
        return added(tmp_path / "out/grammar.0.gz")["a"]

    return run


def test_a_feature_that_was_loaded_before_an_edit_keeps_its_own_key(values, tmp_path):
    path = tmp_path / "trained.py"
    path.write_text(TRAINED.format(value=1))
    old = create_feature(str(path), rename="Old")
    path.write_text(TRAINED.format(value=2))
    new = create_feature(str(path), rename="New")
    assert values(old, new) == {"Old": 1, "New": 2}


def test_a_module_that_was_edited_and_not_reloaded_leaves_nothing_in_the_cache(values, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    path = tmp_path / "notebook_feature.py"
    path.write_text(TRAINED.format(value=1))
    module = importlib.import_module("notebook_feature")
    path.write_text(TRAINED.format(value=2))
    os.utime(path, ns=(time.time_ns(),) * 2)  # the file system's own clock is coarse
    assert values(module.Trained()) == {"Trained": 1}
    assert values(importlib.reload(module).Trained()) == {"Trained": 2}


def test_settings_that_print_alike_are_told_apart(values):
    numbers = np.zeros(5000)
    numbers[2000] = 1
    features = [create_feature(Summed, name="Sum", numbers=numbers * n, prefix=f"X{n}") for n in (1, 2)]
    assert values(*features) == {"X1Sum": 1, "X2Sum": 2}


def test_a_setting_may_have_keys_of_any_kind(values, tmp_path):
    class Paired(Summed):
        def __init__(self, lexicon):
            super().__init__("Paired", list(lexicon.values()))

    assert values(Paired({("a", "b"): 1, "c": 2, 3: 4})) == {"Paired": 7}
    (entry,) = json.loads((tmp_path / "out/mtfeat.json").read_text())["features"]
    assert entry["settings"] == {"lexicon": {"('a', 'b')": 1, "c": 2, "3": 4}}


def test_classes_from_one_function_are_told_apart(values):
    def constant(value):
        class Constant(Summed):
            files = ()

            def __init__(self):
                super().__init__(f"Is{value}", [value])

        return Constant()

    assert values(constant(1), constant(2)) == {"Is1": 1, "Is2": 2}
    assert values(constant(3)) == {"Is3": 3}


def test_pythons_own_code_is_no_part_of_a_key():
    class Abstract(Feature, abc.ABC):
        pass

    assert list(FeatureSpec.of(Abstract()).code) == [Abstract]


def test_bytecode_in_a_declared_folder_is_no_edit(tmp_path):
    (tmp_path / "kit").mkdir()
    (tmp_path / "trained.py").write_text(TRAINED.format(value=1).replace("[]", '["kit"]'))
    spec = FeatureSpec.of(create_feature(str(tmp_path / "trained.py")))
    before = fingerprint(spec)
    (tmp_path / "kit/__pycache__").mkdir()
    (tmp_path / "kit/__pycache__/sizes.pyc").touch()
    assert fingerprint(spec) == before
