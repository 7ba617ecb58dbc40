"""Small systems to compare, for the tests of metrics, significance and reports."""

import random

import pytest

from mtfeat.api import CompareSettings, compare

WORDS = [f"w{number}" for number in range(60)]


@pytest.fixture(scope="session")
def reference():
    chance = random.Random(0)
    return [" ".join(chance.choices(WORDS, k=chance.randint(3, 45))) for _ in range(80)]


@pytest.fixture(scope="session")
def garble(reference):
    """An output that gets about `rate` of the reference's words wrong."""

    def output(rate, seed):
        chance = random.Random(seed)
        return [" ".join("x" if chance.random() < rate else w for w in line.split()) for line in reference]

    return output


@pytest.fixture
def run(write, reference):
    """Compare systems that are given as lists of outputs."""

    def run_comparison(systems, references=(reference,), docs=None, against=None, **settings):
        files = {
            name: [write(f"system{number}.run{index}", lines) for index, lines in enumerate(outputs)]
            for number, (name, outputs) in enumerate(systems.items())
        }
        wanted = [write(f"reference{index}", lines) for index, lines in enumerate(references)]
        settings = CompareSettings(**{"trials": 999, **settings})
        return compare(files, wanted, settings, docs=docs and write("docs", docs), against=against, jobs=1)

    return run_comparison


@pytest.fixture
def three(garble):
    """A baseline, a far better system and an equal one, with three runs each."""
    rates = {"base": 0.3, "good": 0.1, "same": 0.3}
    return {name: [garble(rate, f"{name}{seed}") for seed in range(3)] for name, rate in rates.items()}
