"""Finding the demo's experiment file, and a sentence that shows what its feature improves."""

from __future__ import annotations

from pathlib import Path

from mtfeat.significance.results import Comparison
from mtfeat.textio import read_lines


def example_file() -> Path:
    """Find the demo. It is inside the package when that was installed, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    folder = package / "example" if (package / "example").exists() else package.parent / "grammars"
    return folder / "demo" / "experiment.toml"


def mended_sentence(test: Comparison) -> dict[str, str]:
    """Find the shortest test sentence that the second set always gets right, and the baseline never.

    Return its source and each set's translation, or nothing if there is no such sentence.
    """
    baseline, better = test.systems[:2]
    sources = read_lines(example_file().with_name("test.en"))
    mended = []
    for line, reference in enumerate(test.references[0]):
        is_right = all(run[line] == reference for run in better.outputs)
        was_wrong = all(run[line] != reference for run in baseline.outputs)
        if is_right and was_wrong:
            wrong = baseline.outputs[0][line]
            mended.append({"source": sources[line], baseline.name: wrong, better.name: reference})
    return min(mended, key=lambda texts: len(texts["source"]), default={})
