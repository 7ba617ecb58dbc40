"""The examples of docs/feature-interface.md, run as they are printed."""

import math
import re
import shlex

import pytest

from mtfeat.textio import read_lines, write_lines

EXAMPLE = re.compile(r"Save this as `(\w+\.py)`:\n\n```python\n(.*?)```\n\n    (mtfeat .*?)\n", re.DOTALL)
FILES = {
    "train.en": ["he did go", "he did it", "he did go , and did go"],
    "train.es": ["fue", "lo hizo", "fue , y fue"],
    "train.align": ["2-0", "1-1 2-0", "2-0 3-1 4-2 6-3"],
    "grammar": [
        "[X] ||| he did ||| hizo ||| F=1 ||| 1-0",
        "[X] ||| he [X,1] go ||| [X,1] fue ||| F=1 ||| 2-1",
    ],
    "dev.sgm": [
        '<seg grammar="grammar" id="1"> hizo </seg>',
        '<seg grammar="grammar" id="0"> he did go , and did go </seg>',
    ],
}
EXPECTED = {
    "length.py": [{"LengthRatio": math.log(5 / 6)}, {"LengthRatio": math.log(4 / 5)}],
    "dropped.py": [{"Dropped": -math.log10(3.5 / 4)}] * 2,
    "commas.py": [{}, {"GapWords": 1}, {"GapWords": 5, "GapCommas": 1}],
    "cohesion.py": [{"Cohesion": 1}, {}],
    "fast.py": [{"WordRatio": math.log(2 / 3)}] * 2,
}


@pytest.mark.parametrize("name", EXPECTED)
def test_an_example_gives_the_values_that_it_describes(cli, root, tmp_path, name):
    examples = {
        file: rest for file, *rest in EXAMPLE.findall((root / "docs/feature-interface.md").read_text("utf-8"))
    }
    assert examples.keys() == EXPECTED.keys()
    code, command = examples[name]
    for file, lines in (FILES | {name: [code]}).items():
        write_lines(tmp_path / file, lines)
    words = shlex.split(command)[1:]
    cli(*words, cwd=tmp_path)
    rules = read_lines(tmp_path / words[words.index("-o") + 1] / "grammar.0.gz")
    found = [{n: float(v) for n, v in re.findall(r"(\w\w+)=(\S+)", rule) if float(v)} for rule in rules]
    assert found == [pytest.approx(each, abs=1e-5) for each in EXPECTED[name]]
