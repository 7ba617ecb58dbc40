"""Folders that were renamed, and folders whose names are syntax to a decoder."""

import os
import shutil
import subprocess

import pytest

from mtfeat.config.check import check
from mtfeat.config.convert import convert
from mtfeat.config.rule_files import config_text, find_rules, read_config
from mtfeat.config.segments import read_segments
from mtfeat.errors import InputError
from mtfeat.system.annotate import annotate

AWKWARD = ["run #2", 'a "b" <c>=d', os.fsdecode(b"caf\xe9")]


@pytest.mark.parametrize("ini", ["cdec.ini", "moses.ini"])
@pytest.mark.parametrize("cut", [False, True])
def test_a_renamed_folder_keeps_its_own_rules(system, ini, cut, caplog):
    source = system / "input" if cut else None
    annotate(system / ini, system / "out", [], source=source, jobs=1)
    (system / "out").rename(system / "kept")
    for name in ("grammar", "table"):
        system.edit(name, "the dog", "some large grey hound")
    annotate(system / ini, system / "out", [], source=source, jobs=1)
    for name in ("", ini):
        assert {path.parent.name for path in find_rules(system / "kept" / name).files} == {"kept"}
    assert "renamed folder" in caplog.text


def test_a_renamed_conversion_keeps_its_weights_and_glue(system):
    for ini, new in [("moses.ini", "cdec.ini"), ("cdec.ini", "moses.ini")]:
        convert(system / ini, system / "out", jobs=1)
        shutil.copytree(system / "out", system / f"kept-{new}")
        folders = {path.parent.name for path in read_config(system / f"kept-{new}" / new).files}
        assert folders == {f"kept-{new}", "system"}


def test_input_that_outlived_its_grammars_is_refused(system, caplog):
    annotate(system / "cdec.ini", system / "out", [], source=system / "input", jobs=1)
    shutil.copy(system / "out/input.sgm", system / "dev.sgm")
    read_segments(system / "dev.sgm")
    assert not caplog.text
    system.write("input", "bellt\n")
    annotate(system / "cdec.ini", system / "out", [], source=system / "input", jobs=1)
    with pytest.raises(InputError, match=r"line 1.* made for another sentence"):
        read_segments(system / "dev.sgm")


def test_a_users_own_input_is_followed_as_cdec_would(system, caplog):
    (system / "other").mkdir()
    system.write("other/grammar", "")
    system.write("dev.sgm", f'<seg grammar="{system / "other/grammar"}"> der </seg>\n')
    assert read_segments(system / "dev.sgm")[0].grammars == (system / "other/grammar",)
    assert "others of the same names are beside it" in caplog.text


@pytest.mark.parametrize("system", AWKWARD, indirect=True, ids=["hash", "quotes", "latin-1"])
@pytest.mark.parametrize(
    ("ini", "decoder"), [("cdec.ini", "builtin"), ("cdec.ini", "cdec"), ("moses.ini", "moses")]
)
def test_any_folder_name_works(system, ini, decoder, cli, program, tmp_path):
    if decoder != "builtin":
        program(decoder)
    for output in (system / "inside", tmp_path / "outside"):
        annotate(system / ini, output, [], source=system / "input", jobs=1)
        assert all(path.exists() for path in read_config(output / ini).files)
        arguments = ["--decoder", decoder, "-c", output / ini, "-i", output / "input.sgm", "-j", 1]
        logs = ["--logs", system / "logs"] * (decoder != "builtin")
        assert cli("decode", *arguments, *logs).stdout == "the dog barks\n"


@pytest.mark.parametrize("system", ["run #2"], indirect=True)
def test_moses_itself_reads_an_ini_written_in_such_a_folder(system, program):
    annotate(system / "moses.ini", system / "out", [], jobs=1)
    command = [program("moses"), "-f", "moses.ini", "-i", "../input"]
    assert subprocess.run(command, cwd=system / "out", capture_output=True).stdout == b"the dog barks \n"


@pytest.mark.parametrize("system", ["my work"], indirect=True)
def test_check_minds_a_space_only_in_the_path_as_written(system):
    assert not list(check(system / "moses.ini"))
    system.edit("moses.ini", "path=table", f"path={system / 'table'}")
    assert ["with a space" in problem.message for problem in check(system / "moses.ini")] == [True]


@pytest.mark.parametrize(
    ("kind", "files", "found"),
    [
        ("PhraseDictionaryCompact", ["pt.gz", "pt.minphr"], "pt"),
        ("LexicalReordering", ["pt.gz", "pt.minlexr"], "pt"),
        ("LexicalReordering", ["pt.gz", "pt.binlexr.idx"], "pt"),
        ("LexicalReordering", ["pt.gz"], "pt.gz"),
    ],
)
def test_a_binary_table_is_named_by_its_prefix(system, kind, files, found):
    for name in files:
        system.write(name, "")
    system.edit("moses.ini", "[weight]", f"{kind} name=Extra num-features=1 path=pt\n[weight]")
    assert read_config(system / "moses.ini").feature("Extra").path == system / found


@pytest.mark.parametrize(
    ("ini", "old", "new"),
    [
        ("cdec.ini", "KLanguageModel", "KLanguageModel -m named"),
        ("cdec.ini", "formalism", "scfg_extra_glue_grammar=named\nformalism"),
        ("cdec.ini", "formalism", "feature_function2=KLanguageModel -n Second named\nformalism"),
        ("cdec.ini", "formalism", "feature_function=NgramFeatures -o 2 -c named\nformalism"),
        ("moses.ini", "[feature]", "[weight-file]\nnamed\n[feature]"),
        ("moses.ini", "[feature]", "[unknown-lhs]\nnamed\n[feature]"),
        ("moses.ini", "[weight]", "WordTranslationFeature name=wt source-path=named\n[weight]"),
    ],
)
def test_every_file_that_a_config_names_is_in_its_key(system, ini, old, new):
    system.edit(ini, old, new)
    texts = set()
    for content in ("TM_a 1\n", "TM_a 2\n"):
        system.write("named", content)
        texts.add(config_text(read_config(system / ini), lambda files: files[0].read_text()))
    assert len(texts) == 2
    assert not any(str(system.path) in text for text in texts)
