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
