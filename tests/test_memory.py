import re
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

from mtfeat import mapped_files, memory
from mtfeat.cache import Cache
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.errors import InputError
from mtfeat.features.context import Context
from mtfeat.features.joint_lm import JointLM


@pytest.mark.parametrize(
    ("own", "files"),
    [
        ("0::/job/step", {"job/memory.max": 2**28, "job/step/memory.max": "max"}),
        ("5:cpu:/\n4:memory:/job", {"memory/job/memory.limit_in_bytes": 2**28}),
        ("0::/", {"memory.max": 2**28}),
    ],
)
def test_a_control_group_limits_the_memory(tmp_path, monkeypatch, own, files):
    for name, value in {"own": own, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{value}\n")
    monkeypatch.setattr(memory, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(memory, "_GROUPS", tmp_path)
    assert memory.memory_limit() == 2**28
    memory.require_memory("counting", 2**28, "Give less.")
    with pytest.raises(InputError, match=r"counting needs about 2\.0 GB.* 0\.2\. Give less\."):
        memory.require_memory("counting", 2**31, "Give less.")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("align --source train.en --target train.es -o out", "aligning 1,400 pairs needs"),
        (
            "extract --source train.en --target train.es --alignment train.align -i dev.en -o out",
            "indexing 1,400",
        ),
        ("run experiment.toml -o out", "indexing 1,400 pairs needs"),
    ],
)
def test_a_corpus_that_will_not_fit_is_refused_with_a_size_that_would(
    cli, root, tmp_path, monkeypatch, command, message
):
    folder = shutil.copytree(root / "grammars", tmp_path / "example")
    words = sum(len((folder / name).read_text().split()) for name in ("train.en", "train.es"))
    monkeypatch.setattr(memory, "_group_limits", lambda: [0.1 * 2**30 + 21 * words / 2])
    error = cli(*command.split(), cwd=folder, status=2).stderr
    assert message in error
    assert 600 <= int(re.search(r"at most (\d+) pairs", error)[1]) <= 700
    assert not (folder / "out").exists()


@pytest.mark.parametrize(
    ("feature", "side", "fixed", "per_word"),
    [(Context, "train.en", 0.3, 28), (JointLM, "train.es", 0.15, 14)],
)
def test_a_network_that_will_not_fit_is_refused_with_a_size_that_would(
    example, monkeypatch, feature, side, fixed, per_word
):
    words = len((example / side).read_text().split())
    monkeypatch.setattr(memory, "_group_limits", lambda: [fixed * 2**30 + per_word * words * 0.5005])
    corpus = TrainingCorpus(example / "train.en", example / "train.es", example / "train.align")
    with pytest.raises(InputError, match=f"training {feature.__name__} on 1,400 pairs .* at most 700 pairs"):
        feature().train(corpus)


def resident_kilobytes(path):
    """Ask Linux how much of a file this process has in memory."""
    mappings = Path("/proc/self/smaps").read_text().split(f"{path}\n")[1:]
    return sum(int(re.search(r"Rss: +(\d+)", mapping)[1]) for mapping in mappings)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_mapped_files_leave_memory_when_a_step_ends_and_can_still_be_read(tmp_path):
    path = tmp_path / "ones.npy"
    np.save(path, np.ones(2**20, np.uint8))
    with path.open("rb") as stream:
        arrays = [mapped_files.map_array(path), mapped_files.map_in_huge_pages(stream)[-(2**20) :]]

    def read(_):
        assert [array.sum() for array in arrays] == [2**20, 2**20]
        assert resident_kilobytes(path) >= 2048

    for number in range(2):
        Cache(tmp_path / "steps").step("read", "Reading", {"number": number}, read).build()
        assert resident_kilobytes(path) == 0


def test_a_language_model_that_will_not_fit_is_refused_and_its_cure_works(cli, root, tmp_path, monkeypatch):
    command = ["lm", root / "grammars/train.es", "--mapped", "-o"]
    cli(*command, tmp_path / "whole")
    monkeypatch.setattr(memory, "_group_limits", lambda: [int(0.8 * (tmp_path / "whole").stat().st_size)])
    assert "--prune 0,0,1" in cli(*command, tmp_path / "lm", status=2).stderr
    assert not (tmp_path / "lm").exists()
    cli(*command, tmp_path / "lm", "--prune", "0,0,1")
