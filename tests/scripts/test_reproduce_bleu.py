import tomllib

import pytest

from mtfeat.data.folder import select
from mtfeat.textio import read_lines, write_lines


@pytest.mark.parametrize(("files", "select_year"), [("files", 2009), ("required", 2010)])
def test_a_downloaded_folder_has_all_that_the_experiment_names(script, tmp_path, files, select_year):
    for dataset in select(["en-es", "english", "ppdb"]):
        for name in getattr(dataset, files):
            write_lines(tmp_path / "data" / name, [f"{name} {number}" for number in range(6)])
    reproduce = script("reproduce_bleu")
    work = tmp_path / "work"
    reproduce.write_samples(tmp_path / "data", work, 1000, with_select=True)
    path = reproduce.write_experiment(tmp_path / "data", work, 50, ["type", "Literalness"], "SegOn", [])

    experiment = tomllib.loads(path.read_text())
    control = {"features": ["Literalness", "SegOn", "NoSeg"], "against": "SegOn"}
    assert experiment["sets"]["Literalness"] == control
    named = [*experiment["vectors"]["text"], experiment["pairs"]["file"], experiment["decoder"]["weights"]]
    for section in ("train", "dev", "select"):
        named += experiment[section].values()
    assert [name for name in named if not (work / name).is_file()] == []
    selected = read_lines(work / "select.en")
    assert selected[0].startswith(f"en-es/newstest{select_year}.en")
    assert not set(selected) & set(read_lines(work / "dev.en"))
