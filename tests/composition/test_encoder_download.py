import re

import pytest

from mtfeat.composition.encoder import read_layers
from mtfeat.errors import MtfeatError


def test_the_hub_is_asked_for_one_commit(monkeypatch, tmp_path):
    revisions = []

    def refuse(repository, name, revision="main"):
        revisions.append(revision)
        raise OSError("no network")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(pytest.importorskip("huggingface_hub"), "hf_hub_download", refuse)
    with pytest.raises(MtfeatError, match=r"could not download FacebookAI/roberta-base \(no network\)"):
        read_layers("roberta-base")
    assert re.fullmatch("[0-9a-f]{40}", revisions[0])
