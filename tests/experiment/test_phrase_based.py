"""Experiments on a phrase-based system that is made from text."""

import pytest

from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.config.moses_ini import read_moses_config
from mtfeat.config.segments import read_segments
from mtfeat.corpus.phrase_table import PhraseTableSettings, extract_phrase_tables
from mtfeat.errors import InputError
from mtfeat.experiment.experiment_file import ExperimentFile
from mtfeat.experiment.plan import Plan, Run


@pytest.fixture
def phrases(tiny):
    tiny.edit("[decoder]", "[phrase_table]\n[decoder]")
    tiny.edit("shard_size = 8", "shard_size = 2")
    return tiny


@pytest.mark.parametrize("decoder", ["builtin", "moses"])
def test_the_stores_translate_as_the_extracted_tables_do(decoder, phrases, program, tmp_path):
    if decoder == "moses":
        program(decoder)
    phrases.edit("pop_limit = 10", f'name = "{decoder}"')
    phrases.run()
    plan = Plan(ExperimentFile.read(phrases.file), phrases.output, 1)
    lists = list(plan.translate(Run("Baseline", 1), "test", range(len(plan.sets["test"].shards))))
    plan.close()

    corpus = tuple(phrases.folder / f"train.{part}" for part in ("en", "es", "align"))
    source, models = phrases.folder / "test.en", plan.base.config().language_model_files
    extract_phrase_tables(corpus, [(source, tmp_path / "made")], PhraseTableSettings(7, 100), models, 1)
    (tuned,) = phrases.output.glob("steps/tune-*/tuning/moses.ini")
    with open_decoder(decoder, tmp_path / "made/moses.ini", DecoderSettings(jobs=1)) as plain:
        expected = list(plain.decode(read_segments(source), read_moses_config(tuned).weights()))
    for ours, theirs in zip(lists, expected, strict=True):
        assert ours.features[0, ours.names.index("LexicalReordering0_0")] < 0
        assert (ours.texts, ours.scores) == (theirs.texts, pytest.approx(theirs.scores, abs=1e-2))


def test_the_run_folders_config_says_that_it_has_no_table(phrases, cli):
    phrases.run()
    for file in (phrases.output / "moses.ini", phrases.output / "outputs/Baseline.1.moses.ini"):
        assert "# To translate, use mtfeat export" in file.read_text()
        assert "mtfeat export" in cli("decode", "-c", file, "-i", phrases.folder / "dev.en", status=2).stderr


def test_no_warning_asks_a_phrase_table_for_gaps(phrases, caplog):
    phrases.edit("Baseline = []", 'Baseline = []\nShape = ["RuleShape"]')
    phrases.run()
    assert not [
        each.message for each in caplog.records if each.levelname == "WARNING" and "Gap" in each.message
    ]


def test_a_feature_with_values_by_place_reaches_a_verdict(phrases):
    phrases.edit("Baseline = []", 'Baseline = []\nContext = ["Context"]')
    baseline, context = phrases.run().comparisons["test"].systems
    assert min(baseline.scores["bleu"].mean, context.scores["bleu"].mean) > 0
    plan = Plan(ExperimentFile.read(phrases.file), phrases.output, 1)
    for kbest in plan.translate(Run("Context", 1), "test", range(len(plan.sets["test"].shards))):
        assert any(name.startswith("Context") for name in kbest.used_names)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("pop_limit = 10", 'name = "cdec"', "no phrase table"),
        ("[model]", "[extract]\nmax_span = 9\n[model]", "is for grammars"),
    ],
)
def test_settings_for_grammars_are_refused(old, new, message, phrases):
    phrases.edit(old, new)
    with pytest.raises(InputError, match=message):
        phrases.run()


def test_without_moses_its_config_runs_on_the_built_in_decoder(tiny, golden, monkeypatch, caplog):
    monkeypatch.setenv("PATH", "")
    tiny.edit("pop_limit = 10", f'pop_limit = 10\nconfig = "{golden}/moses-phrase/moses.ini"')
    tiny.run()
    assert "Moses is not on PATH, so the built-in decoder runs" in caplog.text
    (tuned,) = tiny.output.glob("steps/tune-*/tuning/moses.ini")
    assert read_moses_config(tuned).weights().keys() >= {"LM0", "LexicalReordering0_5", "Distortion0"}
