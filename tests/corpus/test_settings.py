"""Settings are held to the bounds in their annotations."""

import math
import subprocess
import sys

import numpy as np
import pytest

from mtfeat.corpus.phrase_extractor import PhraseTableSettings
from mtfeat.corpus.rule_extractor import ExtractionSettings
from mtfeat.corpus.vectors import VectorSettings
from mtfeat.errors import InputError


@pytest.mark.parametrize(
    ("kind", "name", "value", "cure"),
    [
        (ExtractionSettings, "samples", -1, "greater than or equal to 0"),
        (ExtractionSettings, "max_span", 31, "less than or equal to 30"),
        (ExtractionSettings, "max_symbols", 2.5, "integer"),
        (PhraseTableSettings, "max_length", 0, "greater than or equal to 1"),
        (PhraseTableSettings, "max_targets", None, "integer"),
        (VectorSettings, "dimension", 1, "greater than or equal to 2"),
        (VectorSettings, "epochs", 10_001, "less than or equal to 10000"),
        (VectorSettings, "subsample", 1, "less than 1"),
        (VectorSettings, "subsample", math.nan, "than"),
        (VectorSettings, "seed", 2**32, "less than 4294967296"),
    ],
)
def test_a_bad_value_is_refused_with_its_cure(kind, name, value, cure):
    with pytest.raises(InputError, match=f"{name} is {value}. It must be .*{cure}"):
        kind(**{name: value})


def test_values_at_the_bounds_are_taken_as_plain_numbers():
    settings = ExtractionSettings(samples=0, max_span=np.int64(30), max_symbols=1)
    assert (settings.samples, settings.max_span, settings.max_symbols) == (0, 30, 1)
    assert type(settings.max_span) is int


def test_the_defaults_do_not_import_pydantic():
    code = "import sys, mtfeat.corpus.rule_extractor as module; module.ExtractionSettings()\n"
    code += "print('pydantic' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
