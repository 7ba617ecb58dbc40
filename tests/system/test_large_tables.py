"""Commands must translate through a table's index exactly as they do from the whole table."""

import shutil
from pathlib import Path

SAVED = Path(__file__).parents[1] / "saved"


def test_decode_run_and_translate_are_the_same_through_the_index(cli, tmp_path, monkeypatch):
    folder = shutil.copytree(SAVED / "table-2", tmp_path / "given", ignore=shutil.ignore_patterns("run"))
    text = folder / "test.en"

    def outputs(name):
        monkeypatch.setenv("MTFEAT_CACHE", str(tmp_path / name / "cache"))
        run = tmp_path / name / "run"
        system = tmp_path / name / "system"
        cli("run", folder / "experiment.toml", "-o", run, "-j", 1)
        cli("export", run, "-o", system, "--set", "Shape")
        lists = cli("decode", "-c", folder / "moses.ini", "-i", text, "-k", 5).stdout
        released = cli("translate", SAVED / "table-system-2", "-i", text).stdout
        monkeypatch.setenv("MTFEAT_CACHE", str(tmp_path / name / "other-cache"))
        translations = cli("translate", system, "-i", text).stdout
        return (
            lists,
            released,
            translations,
            (run / "outputs/Shape.1.moses.ini").read_text().split("[weight]")[1],
        )

    whole = outputs("whole")
    monkeypatch.setattr("mtfeat.rules.table_file.LARGE_BYTES", 0)
    assert outputs("indexed") == whole
    assert not (tmp_path / "whole/cache/tables").exists()
    assert len(list(tmp_path.glob("indexed/cache/tables/*/index"))) == 4  # two given, and two released
    assert (tmp_path / "indexed/system/files/1-reordering-table.index").exists()
    assert not (tmp_path / "indexed/other-cache/tables").exists()
