"""Folders in every released format still open, and give what they gave. Never make these again."""

import json

import pytest

from mtfeat.annotation.annotate import annotate
from mtfeat.api import InputError, load_model
from mtfeat.features import SegOn, Unaligned


@pytest.fixture
def saved(root):
    return root / "tests" / "saved"


def test_a_composition_model_of_format_1(saved):
    model, scores = load_model(saved / "model-1"), json.loads((saved / "model-1.scores.json").read_text())
    for kind in ("token", "type", "best"):
        found = model.scorer(kind).score_spans(scores["words"], [(1, 3), (0, 4)])
        assert found.tolist() == pytest.approx(scores[kind], abs=1e-4)


def test_a_folder_of_rules_of_format_1(saved, tmp_path):
    assert annotate(saved / "rules-1", tmp_path / "more", [Unaligned()]).rules == 2
    assert "# mtfeat dense T - SegOn NoSeg Unaligned" in (tmp_path / "more/moses.ini").read_text()
    with pytest.raises(InputError, match="already have SegOn"):
        annotate(saved / "rules-1", tmp_path / "twice", [SegOn()])
