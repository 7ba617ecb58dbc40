import json
import re
import shutil
import subprocess
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from mtfeat.errors import InputError
from mtfeat.report import tables

ODD = r"[a]_b | 50% & <i>$x$ *\end{y}* #~^ ℓ2 αλςοΩ"


@pytest.fixture
def sets(run, three):
    systems = {"base": three["base"], ODD: three["good"], "same": three["same"][:2]}
    return {"dev": run(systems), "test_1": run({name: runs[:1] for name, runs in systems.items()})}


def test_the_terminal_table_shows_every_set(sets):
    text = tables.terminal_table(sets, width=1000)
    for name, comparison in sets.items():
        good = comparison.systems[1]
        assert f"{name} (80 sentences)" in text
        assert re.search(rf"{re.escape(ODD)} +{len(good.files)} +{good.bleu:.2f} .* better", text)
    assert text.count("nrefs:1") == 1
    assert re.search(r"same: add [\w ]+\. Twice as many would lower", text)
    assert "test_1: With one run a side, tuning noise is unknown" in text


def test_json_has_one_shape_for_every_system_and_set(sets):
    named = json.loads(tables.json_table(sets))["sets"]
    assert {"format": 1, **named["dev"]} == json.loads(tables.json_table(sets["dev"]))
    baseline, good, same = named["dev"]["systems"]
    assert baseline.keys() == good.keys()
    assert (baseline["p"], baseline["significant"], good["significant"]) == (None, False, True)
    assert good["difference"] == pytest.approx(good["bleu"] - baseline["bleu"])
    assert good["p_adjusted"] == pytest.approx(2 * good["p"])
    assert same["interval"][0] < 0 < same["interval"][1] and len(same["runs"]) == 2


def test_names_stay_text_in_markdown(sets):
    tokens = MarkdownIt().enable("table").parse(tables.markdown_table(sets))
    cells = [tokens[index + 1].children for index, token in enumerate(tokens) if token.type == "td_open"]
    assert [[(part.type, part.content) for part in cell] for cell in cells].count([("text", ODD)]) == 2


def test_latex_puts_the_sets_side_by_side(sets):
    text = tables.latex_table(sets)
    rows = [line for line in text.splitlines() if line.endswith(r"\\")]
    assert r"\multicolumn{4}{c}{test\_1}" in rows[0]
    assert {len(re.split(r"(?<!\\)&", row)) for row in rows[1:]} == {9}
    assert rows[3].startswith(r"{[}a{]}\_b \textbar{} 50\% \& \textless{}i") and rows[3].count("dagger") == 2
    low, high = sets["dev"].score(sets["dev"].systems[1]).difference.interval
    assert f"{{[}}{low:+.2f}, {high:+.2f}{{]}}" in rows[3]
    assert text.count(r"\end{") == 1


def test_latex_compiles(sets, program, write, tmp_path):
    body = tables.latex_table(sets) + tables.latex_table(sets["dev"])
    write("table.tex", [r"\documentclass{article}\begin{document}", body, r"\end{document}"])
    result = subprocess.run(
        [program("pdflatex"), "-halt-on-error", "table"], cwd=tmp_path, capture_output=True
    )
    assert result.returncode == 0, result.stdout


def test_latex_compiles_with_any_character_in_a_name(run, reference, write, tmp_path):
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex on PATH")
    names = ["*[a] --b !`", '日本語 "Ж" 🙂', "".join(map(chr, [*range(1, 0x250), *range(0x2010, 0x2030)]))]
    body = tables.latex_table({names[1]: run({name: [reference] for name in names})})
    assert "(U+65E5 U+672C U+8A9E)" in body and "ñ" in body
    write("table.tex", [r"\documentclass{article}\begin{document}", body, r"\end{document}"])
    result = subprocess.run(["pdflatex", "-halt-on-error", "table"], cwd=tmp_path, capture_output=True)
    assert result.returncode == 0, result.stdout[-600:]


def test_advice_on_tuning_comes_first(run, three):
    text = tables.terminal_table(replace(run(three), tuning_advice=("Tune longer.",)))
    assert text.index("Tune longer.") < text.index("same: add")


def test_sets_must_have_the_same_systems(run, three):
    with pytest.raises(InputError, match="same systems"):
        tables.latex_table({"dev": run(three), "test": run({"base": three["base"]})})


@pytest.mark.parametrize("table", tables.FORMATS.values())
def test_one_system_is_only_scored(run, reference, table):
    assert "100.0" in table(run({"a": [reference]}))


def test_a_numbered_name_starts_no_list(run, three):
    text = tables.markdown_table(
        run({"1. base": three["base"], "2. good": three["good"], "- x": three["same"]})
    )
    assert not any("list" in token.type for token in MarkdownIt().enable("table").parse(text))
