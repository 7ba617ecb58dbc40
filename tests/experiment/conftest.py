import json
import shutil

import pytest

SMALL = """\
source_language = "en"
target_language = "es"
shard_size = 8

[sets]
Baseline = []
SegScore = ["SegScore", "SegOn", "NoSeg"]

[train]
source = "train.en"
target = "train.es"
alignment = "train.align"

[dev]
source = "dev.en"
references = "dev.es"

[test]
source = "test.en"
references = "test.es"

[vectors]
negatives = 2
dimension = 8
epochs = 1

[model]
tags = false

[decoder]
pop_limit = 10

[tuning]
runs = 2
iterations = 2
k = 20

[compare]
trials = 200
"""


class Project:
    """A small cut of the example, in a folder with an awkward name."""

    def __init__(self, folder):
        self.folder, self.file, self.output = folder, folder / "experiment.toml", folder / "run"

    def edit(self, old, new):
        text = self.file.read_text()
        assert old in text
        self.file.write_text(text.replace(old, new, 1))

    def run(self):
        from mtfeat.experiment.runner import run_experiment

        return run_experiment(self.file, self.output, jobs=1)

    def steps(self):
        """Each finished step's label, by its folder and the time at which it finished."""
        manifests = self.output.glob("steps/*/mtfeat.json")
        return {(m.parent.name, m.stat().st_mtime_ns): json.loads(m.read_text())["step"] for m in manifests}

    def rerun(self):
        """The labels of the steps that a new run makes."""
        before = self.steps()
        self.run()
        return sorted(label for key, label in self.steps().items() if key not in before)

    def outputs(self):
        return {path.name: path.read_text() for path in (self.output / "outputs").glob("*.*.*")}


def make_project(root, folder, train=400, others=12):
    folder.mkdir()
    for name in ("train.en", "train.es", "train.align", "dev.en", "dev.es", "test.en", "test.es"):
        lines = (root / "grammars" / name).read_text().splitlines(keepends=True)
        (folder / name).write_text("".join(lines[: train if "train" in name else others]))
    (folder / "experiment.toml").write_text(SMALL)
    return Project(folder)


@pytest.fixture
def project(root, tmp_path):
    return make_project(root, tmp_path / "mi año")


@pytest.fixture
def tiny(root, tmp_path):
    """A baseline alone, which runs in a moment."""
    project = make_project(root, tmp_path / "tiny", 60, 3)
    project.edit('SegScore = ["SegScore", "SegOn", "NoSeg"]\n', "")
    project.edit("runs = 2\niterations = 2", "runs = 1\niterations = 1")
    return project


@pytest.fixture(scope="session")
def unbroken(root, tmp_path_factory):
    project = make_project(root, tmp_path_factory.mktemp("unbroken") / "mi año")
    project.run()
    return project


@pytest.fixture
def finished(unbroken, tmp_path):
    """A copy of a finished run."""
    return Project(shutil.copytree(unbroken.folder, tmp_path / "copy"))
