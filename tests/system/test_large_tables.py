"""Commands must translate through a table's index exactly as they do from the whole table."""

import random
import shutil
from pathlib import Path

import pytest

from mtfeat.backends import open_decoder
from mtfeat.config.segments import Segment
from mtfeat.errors import InputError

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


def lists_of(config, lines):
    """Decode the lines one at a time, so that each gets a part of the table to itself."""
    with open_decoder("builtin", config) as decoder:
        weights = decoder.read_weights(None)
        lists = [next(decoder.decode([Segment(0, line)], weights, k=30)) for line in lines]
    return [list(nbest.cdec_lines()) for nbest in lists]


def cdec_config(folder, rules):
    (folder / "grammar").write_text("".join(f"{rule}\n" for rule in rules))
    (folder / "weights").write_text("F 1\nPassThrough -9\n")
    config = folder / "cdec.ini"
    config.write_text("formalism=scfg\ngrammar=grammar\nweights=weights\nadd_pass_through_rules=true\n")
    return config


def tied_rules(rng):
    """Make rules with several labels, which mostly have the same score."""
    # No input matches these, so only the whole table has the labels in this order.
    rules = [f"[{label}] ||| z ||| z ||| F=0" for label in "ZYX"]
    for number in range(200):
        source = rng.choices("abcd", k=rng.randint(1, 2))
        target = [f"t{number}"]
        if rng.random() < 0.5:
            source.insert(rng.randint(0, len(source)), f"[{rng.choice('XYZ')},1]")
            target.insert(rng.randint(0, 1), "[1]")
        sides = f"{' '.join(source)} ||| {' '.join(target)}"
        rules.append(f"[{rng.choice('XYZ')}] ||| {sides} ||| F={rng.choice([-1, -1, -2])}")
    return rules


@pytest.mark.parametrize("can_cache", [True, False])
def test_a_cdec_grammar_breaks_ties_alike_through_the_index(tmp_path, monkeypatch, can_cache):
    rng = random.Random(0)
    config = cdec_config(tmp_path, tied_rules(rng))
    lines = [" ".join(rng.choices(rng.sample("abcd", 2), k=4)) for _ in range(12)]
    whole = lists_of(config, lines)
    monkeypatch.setenv("MTFEAT_CACHE", str(tmp_path / ("cache" if can_cache else "grammar/cache")))
    monkeypatch.setattr("mtfeat.rules.table_file.LARGE_BYTES", 0)
    assert lists_of(config, lines) == whole
    assert any(tmp_path.glob("cache/tables/*/index")) == can_cache


def test_a_moses_chart_table_gives_the_same_lists_through_the_index(tmp_path, monkeypatch):
    config = SAVED / "chart-2/moses.ini"
    lines = (SAVED / "chart-2/test.en").read_text().splitlines()[:5]
    whole = lists_of(config, lines)
    monkeypatch.setenv("MTFEAT_CACHE", str(tmp_path))
    monkeypatch.setattr("mtfeat.rules.table_file.LARGE_BYTES", 0)
    assert lists_of(config, lines) == whole
    assert len(list(tmp_path.glob("tables/*/index"))) == 2  # the glue rules too


def test_a_refused_rule_is_named_by_its_line_in_the_whole_table(tmp_path, monkeypatch):
    three = "[X] ||| [X,1] b [X,2] b [X,3] ||| [1] [2] [3] ||| F=1"
    config = cdec_config(tmp_path, ["[X] ||| a ||| p ||| F=1", "[X] ||| c ||| q ||| F=1", three])
    monkeypatch.setattr("mtfeat.rules.table_file.LARGE_BYTES", 0)
    with pytest.raises(InputError, match="at most two nonterminals") as refusal:
        lists_of(config, ["b"])
    assert refusal.value.line == 3


def test_a_table_that_is_mostly_needed_is_parsed_once_and_again_when_it_changes(tmp_path, monkeypatch):
    lines = ["a b c d"]
    monkeypatch.setenv("MTFEAT_CACHE", str(tmp_path / "cache"))
    for seed in (0, 1):
        config = cdec_config(tmp_path, tied_rules(random.Random(seed)))
        whole = lists_of(config, lines)
        with monkeypatch.context() as patch:
            patch.setattr("mtfeat.rules.table_file.LARGE_BYTES", 0)
            lists_of(config, ["a"])
            assert not any(tmp_path.glob("cache/tables/*/parsed"))
            assert lists_of(config, lines) == whole
            assert len(list(tmp_path.glob("cache/tables/*/parsed"))) == 1
            patch.setattr("mtfeat.rules.table_file.read_whole_table", None)  # it is not parsed again
            assert lists_of(config, lines) == whole
