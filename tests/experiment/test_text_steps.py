"""The steps that make vectors and models: checked before a run, and reused where they were sound."""

import pytest

from mtfeat.errors import InputError
from mtfeat.experiment.runner import check_experiment


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("[model]", "[lm]\nprune = [1, 0]\n[model]", "must not fall"),
        ("[model]", "[lm]\norder = 2\nprune = [0, 0, 1]\n[model]", "3 pruning counts for order 2"),
        ("[model]", "[model]\ndimensions = 9", "from 2 to 8"),
        ("8\nepochs = 1\n\n[model]", '900\n[model]\nfunction = "tensor"', "too much memory"),
    ],
)
def test_a_check_finds(project, old, new, complaint):
    project.edit(old, new)
    with pytest.raises(InputError, match=complaint):
        check_experiment(project.file, project.output)


@pytest.mark.parametrize("collapsed", [False, True])
def test_vectors_made_with_the_former_defaults_are_kept_if_sound(project, monkeypatch, collapsed):
    def vectors_step():
        steps = check_experiment(project.file, project.output).context.cache.steps.values()
        return next(step for step in steps if step.kind == "vectors")

    project.edit("epochs = 1", "epochs = 5\nsubsample = 1e-5")
    step = vectors_step()
    project.output.mkdir()
    (project.output / "mtfeat.json").write_text('{"kind": "run folder", "format": 1}')
    step.build()
    project.edit("epochs = 5\nsubsample = 1e-5", "")
    monkeypatch.setattr("mtfeat.experiment.models.is_collapsed", lambda _: collapsed)
    assert vectors_step().done != collapsed
