"""An exported system, moved and with its experiment deleted, must give what the run gave."""

import csv
import gzip
import json
import logging
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from mtfeat import saved
from mtfeat.api import InputError, export_system, load_system
from mtfeat.backends.builtin.cdec_options import cdec_options
from mtfeat.config.weights import read_weights
from mtfeat.experiment.runner import check_experiment
from tests.experiment.conftest import Project, make_project

FEATURES = """
from pathlib import Path
from kit.sizes import POWER
from mtfeat.features import Feature, NewRule

class Mine(Feature):
    names, open_ended = ["Mine"], True

    def __init__(self, table):
        self.scale = float(Path(table).read_text())

    def match_values(self, rule, match, sentence):
        shift = float((Path(__file__).parent / "kit" / "shift").read_text())
        value = self.scale * len(rule.target.words) ** POWER + shift * sum(match.positions)
        return {"Mine": value / 9, f"Last={rule.target.words[-1:]}": 1}

class Learner(Feature):
    names, needs_corpus = ["Learner"], True

    def train(self, corpus):
        return {"words": sorted({target[0] for _, target, _ in corpus})}

    def rule_values(self, rule, sentence):
        return {"Learner": sum(word in self.learned["words"] for word in rule.target.words)}

class Borrower(Feature):
    names = ["Borrowed"]

    def lookups(self, sentence):
        return [["the"]]

    def new_rules(self, batch, found):
        for rule in found.rules():
            source = batch.sentence.tokens[1:2]
            yield NewRule(source, rule.target.symbols, rule.alignment, rule.scores, {"Borrowed": 1})
"""
SETS = """feature_files = "mine.py"
[sets]
Baseline = []
All = { features = ["Own", "Learner", "CountBins", "Borrower"], placebo = "Learner", lm = { order = 2 } }
[features.Own]
feature = "Mine"
table = "data/scale.txt"
"""


def small_project(root, folder):
    project = make_project(root, folder, 150, 5)
    project.edit('SegScore = ["SegScore", "SegOn", "NoSeg"]\n', "")
    project.edit("runs = 2\niterations = 2", "runs = 1\niterations = 1")
    return project


@pytest.fixture
def small(root, tmp_path):
    return small_project(root, tmp_path / "small")


def exported(project, name="Baseline", **options):
    """The moved system, the test source, and the run's translations of it."""
    made = export_system(project.output, project.folder / "system", name, jobs=1, **options)
    lines = (project.folder / "test.en").read_text().splitlines()
    wanted = project.outputs()[f"{name}.{made.run}.test.txt"].splitlines()
    moved = shutil.move(project.folder / "system", project.folder.with_name("año #2=x"))
    shutil.rmtree(project.folder)
    return moved, lines, wanted


def assert_as_in_run(project, name="Baseline"):
    folder, lines, wanted = exported(project, name)
    with load_system(folder, jobs=1) as system:
        together = list(system.translate_lines(lines))
        assert [each.tokens for each in together] == wanted
        assert [system.explain(line).score for line in lines] == [each.score for each in together]
    for each in together:
        assert sum(share.score for share in each.shares) == pytest.approx(each.score, abs=1e-3)
    return together


@pytest.mark.parametrize("section", ["", "[phrase_table]\n"])
def test_every_kind_of_feature_travels(small, section, caplog):
    files = {"mine.py": FEATURES, "kit/sizes.py": "POWER = 2", "kit/shift": "0.5", "data/scale.txt": "3"}
    for name, text in files.items():
        (small.folder / name).parent.mkdir(exist_ok=True)
        (small.folder / name).write_text(text)
    small.edit("[sets]\nBaseline = []\n", SETS + section)
    small.run()
    plan = check_experiment(small.file, small.output, jobs=1)
    decoded = list(plan.translate(plan.runs[1], "test", [0]))
    caplog.clear()
    for ours, theirs in zip(assert_as_in_run(small, "All"), decoded, strict=True):
        values = {name: value for name, value in zip(theirs.names, theirs.features[0], strict=True) if value}
        assert sorted(share.value for share in ours.shares) == sorted(values.values())
        assert {"Own", "Learner"} <= {share.feature for share in ours.shares}
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


def test_a_composition_model_travels_and_the_median_run_is_chosen(finished):
    finished.edit("runs = 2", "runs = 3")
    finished.run()
    plan = check_experiment(finished.file, finished.output)
    folders = [plan.tuning_step(run).folder / "tuning" for run in plan.runs[3:]]
    iterations = [json.loads((folder / "mtfeat.json").read_text())["iterations"] for folder in folders]
    median = sorted(max(each["bleu"] for each in run) for run in iterations)[1]
    made = export_system(finished.output, finished.folder / "system", "SegScore")
    assert made.dev_bleu == median
    assert made.weights == read_weights(finished.output / f"outputs/SegScore.{made.run}.weights")
    assert_as_in_run(finished, "SegScore")


@pytest.mark.parametrize("name", ["BuiltIn", "Mine"])
def test_a_run_folder_of_the_first_release(root, tmp_path, name):
    project = Project(shutil.copytree(root / "tests/saved/experiment-1", tmp_path / "old"))
    assert_as_in_run(project, name)


@pytest.mark.parametrize("kind", ["grammar", "phrases", "segments"])
def test_a_given_system(small, cli, kind):
    """Its rules are in a cdec grammar, in a Moses table, or in a grammar for each sentence."""
    folder, corpus = (
        small.folder,
        ["--source", "train.en", "--target", "train.es", "--alignment", "train.align"],
    )
    small.run()
    shutil.copy(next(small.output.glob("steps/lm-*/lm.mapped")), folder)
    shutil.copy(small.output / "outputs/Baseline.1.weights", folder / "start")
    ini = re.sub("KLanguageModel .*", "KLanguageModel lm.mapped", (small.output / "cdec.ini").read_text())
    phrases = ["--phrase-table", "--lm", "lm.mapped"] * (kind == "phrases")
    rules = folder.with_name("rules") if kind == "segments" else folder / "rules"
    cli("extract", *corpus, *phrases, "-i", "test.en", "-o", rules, cwd=folder)
    if kind == "grammar":
        lines = {
            line
            for path in rules.glob("*.gz")
            for line in gzip.decompress(path.read_bytes()).splitlines(True)
        }
        (folder / "grammar").write_bytes(b"".join(sorted(lines)))
        ini += "grammar=grammar\n"
    if kind == "segments":
        shutil.copy(rules / "input.sgm", folder / "test.en")
    (folder / "cdec.ini").write_text(ini + "weights=start\n")
    config = "rules/moses.ini" if phrases else "cdec.ini"
    small.edit("[decoder]", f'[decoder]\nname = "builtin"\nconfig = "{config}"')
    small.edit('"dev.en"\nreferences = "dev.es"', '"test.en"\nreferences = "test.es"')
    small.edit("Baseline = []", 'Baseline = ["RuleShape"]')
    small.run()
    assert_as_in_run(small)


@pytest.mark.parametrize(("decoder", "section"), [("cdec", ""), ("moses", ""), ("moses", "[phrase_table]\n")])
def test_a_system_for_a_real_decoder(small, program, decoder, section):
    program(decoder)
    small.edit("[decoder]", f'{section}[decoder]\nname = "{decoder}"')
    small.edit("Baseline = []", 'Baseline = ["RuleShape"]')
    small.run()
    assert_as_in_run(small)


@pytest.fixture(scope="module")
def raw_system(root, tmp_path_factory):
    project = small_project(root, tmp_path_factory.mktemp("raw") / "small")
    for path in project.folder.glob("*.e[ns]"):
        lines = [line.replace(" .", ".").capitalize() for line in path.read_text().splitlines()]
        text = "\n".join(lines).replace(" gobierno", " Gobierno")
        path.write_text(text + "\n")
    with (project.folder / "train.en").open("a") as source, (project.folder / "train.es").open("a") as target:
        source.write("They saw the government.\n" * 30)
        target.write("Vieron el Gobierno.\n" * 30)
    project.edit('alignment = "train.align"', "[prepare]\n[subwords]\nsize = 2000")
    project.run()
    return exported(project)


def test_raw_text_comes_back_cased_and_detokenised(raw_system, cli):
    folder, lines, wanted = raw_system
    assert cli("translate", folder, "--tokens", stdin="\n".join(lines)).stdout.splitlines() == wanted
    assert cli("translate", folder, stdin="They saw the government.").stdout == "Vieron el Gobierno.\n"


def test_a_glossary_is_obeyed(raw_system, cli, write):
    glossary = write("terms.tsv", ["government\tGabinete Real"])
    result = cli("translate", raw_system[0], "--glossary", glossary, stdin="They saw the government.")
    assert "Gabinete Real" in result.stdout
    assert "Gobierno" not in result.stdout


def test_empty_lines_keep_the_output_in_step_and_an_overlong_one_is_refused(raw_system, cli):
    line = "They saw the government."
    result = cli("translate", raw_system[0], stdin=f"\ufeff\r\n{line}\r\n \t\r\n{line}\r\n\r\n")
    assert result.stdout.split("\n") == ["", "Vieron el Gobierno.", "", "Vieron el Gobierno.", "", ""]
    result = cli("translate", raw_system[0], stdin=f"{line}\n{'Q ' * 1001}\n", status=2)
    assert "line 2: the line has over 1,000 words" in result.stderr


def test_each_line_is_answered_before_the_next_arrives(raw_system):
    command = [sys.executable, "-m", "mtfeat", "translate", raw_system[0]]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for line, wanted in [("", ""), ("They saw the government.", "Vieron el Gobierno.")] * 2:
            print(line, file=process.stdin, flush=True)
            assert process.stdout.readline() == f"{wanted}\n"
    assert process.returncode == 0


def test_an_explanation_covers_the_sentence_and_adds_up(raw_system, cli):
    folder, lines, _ = raw_system
    told = json.loads(cli("translate", folder, "--json", stdin=lines[0]).stdout)
    sizes = [
        end - start - sum(b - a for a, b in rule["gaps"])
        for rule in told["rules"]
        for start, end in [rule["span"]]
    ]
    assert sum(sizes) == len(told["source"].split())
    assert sum(each["value"] * each["weight"] for each in told["shares"]) == pytest.approx(
        told["score"], abs=1e-3
    )
    shown = cli("translate", folder, "--explain", stdin=lines[0]).stdout
    assert shown.startswith(told["text"]) and told["rules"][-1]["rule"] in shown and "LanguageModel" in shown


def test_export_leaves_receipts_so_that_the_first_start_reads_no_large_file(tiny, tmp_path, monkeypatch):
    monkeypatch.setattr(saved, "_LARGE_BYTES", 0)
    tiny.run()
    export_system(tiny.output, tmp_path / "system")
    read = []
    checksum = saved._checksum
    monkeypatch.setattr(saved, "_checksum", lambda path: read.append(path) or checksum(path))
    load_system(tmp_path / "system").close()
    assert read == []


def test_a_corpus_that_was_cut_off_is_refused(raw_system, tmp_path):
    copy = shutil.copytree(raw_system[0], tmp_path / "copy")
    (copy / "corpus/links").write_text("0-0\n")
    with pytest.raises(InputError, match="corpus/links is missing or cut off"):
        load_system(copy)


def test_one_changed_bit_in_any_file_is_refused(raw_system, tmp_path):
    copy = shutil.copytree(raw_system[0], tmp_path / "copy")
    for path in filter(Path.is_file, copy.rglob("*")):
        sound = path.read_bytes()
        middle = len(sound) // 2
        path.write_bytes(sound[:middle] + bytes([sound[middle] ^ 1]) + sound[middle + 1 :])
        with pytest.raises(InputError, match=re.escape(path.name)):
            load_system(copy)
        path.write_bytes(sound)


def test_the_run_and_its_files_must_agree(finished, cli, tmp_path):
    def refusal(*arguments):
        return cli("export", *arguments, "-o", tmp_path / "system", status=2).stderr

    away = shutil.move(finished.output, tmp_path / "a/b/c/run")
    (away / "steps/.homes").unlink()
    assert "Baseline, SegScore" in refusal(away)
    assert "SegScore" in refusal(away, "--set", "Segscore")
    assert "Give 1 to 2" in refusal(away, "--set", "Baseline", "--run", 3)
    assert "--experiment" in refusal(away, "--set", "Baseline")
    cli("export", away, "--set", "Baseline", "--experiment", finished.file, "-o", tmp_path / "good")
    (finished.folder / "dev.es").write_text((finished.folder / "test.es").read_text())
    assert "was not tuned from" in refusal(away, "--set", "Baseline", "--experiment", finished.file)
    assert not (tmp_path / "system").exists()


def test_a_file_that_cannot_travel_is_named(tiny, tmp_path, caplog):
    (tmp_path / "far.txt").write_text("1")
    far = str(tmp_path / "far.txt")
    (tiny.folder / "far.py").write_text(
        "from mtfeat.features import Feature\nclass Far(Feature):\n    names = ['Far']\n"
        f"    def source_values(self, *_): return {{'Far': len(open({far!r}).read())}}\n"
    )
    tiny.edit("[sets]\nBaseline = []", 'feature_files = "far.py"\n[sets]\nBaseline = ["Far"]')
    tiny.run()
    export_system(tiny.output, tmp_path / "system")
    assert f"a feature reads {tmp_path / 'far.txt'}" in caplog.text


def with_feature(project, body):
    header = (
        "import random\nfrom mtfeat.features import Feature\nclass Mine(Feature):\n    names = ['Mine']\n"
    )
    (project.folder / "mine.py").write_text(header + body)
    project.edit("[sets]\nBaseline = []", 'feature_files = "mine.py"\n[sets]\nBaseline = ["Mine"]')


def test_a_run_whose_search_found_other_translations_is_exported(tiny, tmp_path, monkeypatch):
    def without_language_model(config, settings):
        return replace(cdec_options(config, settings), models=())

    with monkeypatch.context() as patch:
        patch.setattr("mtfeat.backends.builtin.decoder.cdec_options", without_language_model)
        tiny.run()
    export_system(tiny.output, tmp_path / "system")
    in_run = (tiny.output / "outputs/Baseline.1.test.txt").read_text().splitlines()
    with load_system(tmp_path / "system") as translator:
        in_copy = [each.tokens for each in translator.translate_file(tiny.folder / "test.en")]
    assert in_copy[:5] != in_run[:5]


def test_a_copy_that_translates_otherwise_is_not_kept(tiny, tmp_path):
    with_feature(tiny, "    files = []\n    def rule_values(self, *_): return {'Mine': random.random()}\n")
    (tiny.folder / "weights").write_text("Mine 100\nLanguageModel 0.1\nPassThrough -1000\n")
    tiny.edit("[decoder]", '[decoder]\nweights = "weights"')
    tiny.run()
    with pytest.raises(InputError, match=r"and the run translate line \d of test differently"):
        export_system(tiny.output, tmp_path / "system")
    assert not (tmp_path / "system").exists()


def test_missing_tags_and_raw_text_are_refused(tiny, tmp_path):
    with_feature(
        tiny,
        "    def source_values(self, source, s): return {'Mine': s.tags.count('NN') * len(source.words)}\n",
    )
    for name in ("dev", "test"):
        text = (tiny.folder / f"{name}.en").read_text()
        (tiny.folder / f"{name}.tags").write_text(re.sub(r"\S+", r"\g<0>#NN", text))
        tiny.edit(f"[{name}]", f'[{name}]\ntags = "{name}.tags"')
    tiny.run()
    export_system(tiny.output, tmp_path / "system")
    tags = tiny.folder / "test.tags"
    with load_system(tmp_path / "system") as system:
        assert len(list(system.translate_file(tiny.folder / "test.en", tags))) == 3
        with pytest.raises(InputError, match="--tags"):
            system.translate("the law .")
        for line, lacking in (("The law .", "lowercased"), ("the budget.", "tokenised")):
            with pytest.raises(InputError, match=f"line 1: this system takes {lacking} text"):
                list(system.translate_lines([line], tags))


def test_a_feature_may_keep_a_log_beside_its_code(tiny, tmp_path):
    with_feature(
        tiny,
        "    def source_values(self, source, sentence):\n"
        "        with open(__file__[:-7] + 'mine.log', 'a') as log: print(source, file=log)\n"
        "        return {'Mine': len(source.words) ** 2}\n",
    )
    tiny.run()
    export_system(tiny.output, tmp_path / "system", jobs=1)
    for _ in range(2):
        with load_system(tmp_path / "system", jobs=1) as system:
            found = [each.tokens for each in system.translate_file(tiny.folder / "test.en")]
        assert found == tiny.outputs()["Baseline.1.test.txt"].splitlines()


def test_classes_from_one_function_have_their_own_columns_and_travel(tiny, tmp_path):
    (tiny.folder / "powers.py").write_text(
        "from mtfeat.features import Feature\n"
        "def power(n):\n"
        "    class Power(Feature):\n"
        "        names = [f'Power{n}']\n"
        "        def source_values(self, source, _): return {f'Power{n}': len(source.words) ** n}\n"
        "    return Power\n"
        "Square = power(2)\n"
        "Cube = power(3)\n"
    )
    tiny.edit("[sets]\nBaseline = []", 'feature_files = "powers.py"\n[sets]\nBaseline = ["Square", "Cube"]')
    tiny.run()
    assert {"Annotating dev with Square", "Annotating dev with Cube"} <= set(tiny.steps().values())
    export_system(tiny.output, tmp_path / "system", jobs=1)
    with load_system(tmp_path / "system", jobs=1) as system:
        assert system.system.columns == ["Power2", "Power3"]


def test_every_text_may_be_a_column_of_a_table(tiny, tmp_path):
    tiny.edit("Baseline = []", 'Baseline = ["Domain"]')
    for name in ("train", "dev", "test"):
        lines = (tiny.folder / f"{name}.en").read_text().splitlines()
        (tiny.folder / f"{name}.labels").write_text("".join(f"{len(line) % 2}x\n" for line in lines))
        tiny.edit(f"[{name}]", f'[{name}]\nlabels = "{name}.labels"')
    for name in ("dev", "test"):
        text = (tiny.folder / f"{name}.en").read_text()
        (tiny.folder / f"{name}.tags").write_text(re.sub(r"\S+", r"\g<0>#NN", text))
        (tiny.folder / f"{name}.docs").write_text("one\none\ntwo\n")
        tiny.edit(f"[{name}]", f'[{name}]\ntags = "{name}.tags"\ndocs = "{name}.docs"')
    tiny.edit("[decoder]", '[lm]\ntext = "train.es"\n[decoder]')
    tiny.run()
    expected = tiny.outputs()

    for name in ("train", "dev", "test"):
        columns = {path.suffix[1:]: path.read_text().splitlines() for path in tiny.folder.glob(f"{name}.*")}
        with (tiny.folder / f"{name}.csv").open("w", newline="") as stream:
            csv.writer(stream).writerows([columns, *zip(*columns.values(), strict=True)])
    tiny.file.write_text(re.sub(r'"(train|dev|test)\.', r'"\1.csv::', tiny.file.read_text()))
    shutil.rmtree(tiny.output)
    tiny.run()
    assert tiny.outputs() == expected
    export_system(tiny.output, tmp_path / "system", jobs=1)
    assert (tmp_path / "system/corpus/links").read_text() == (tiny.folder / "train.align").read_text()
