"""mtfeat setup, and the commands that use its models."""

import shutil

import pytest

from mtfeat.compounds.wordnet import Taxonomy
from mtfeat.errors import MtfeatError

SCORE = ("score", "--sentence", "wine bar and fish shop", "--longest", "2")
PARAPHRASE = ("compound", "paraphrase", "wine bar", "--top", "3")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MTFEAT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("mtfeat.data.folder._download", lambda *_: pytest.fail("a download, unasked"))
    return tmp_path / "cache"


@pytest.mark.parametrize(("command", "name"), [(SCORE, "composition"), (PARAPHRASE, "paraphraser")])
def test_the_error_names_the_command_that_builds_the_model(cli, command, name):
    assert f"mtfeat setup {name} --data FOLDER" in cli(*command, status=2).stderr


def test_a_folder_without_the_data_is_refused_with_the_cure(cli, tmp_path, cache):
    assert "mtfeat data ppdb english nltk" in cli("setup", "composition", "--data", tmp_path, status=2).stderr
    assert "paraphraser" in cli("setup", "paraphrase", status=2).stderr
    assert not cache.exists()


@pytest.fixture
def data(toy, taxonomy, tmp_path, monkeypatch):
    monkeypatch.setattr(Taxonomy, "from_nltk", lambda *_: taxonomy)
    monkeypatch.setattr("mtfeat.composition.samples._SENTENCES", 5)
    data = tmp_path / "data"
    for name, source in {
        "eval/semeval2013/train_gold.txt": "gold.tsv",
        "vectors/words.vec": "words.vec",
    }.items():
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(toy / source, data / name)
    (data / "vectors/contexts.vec").write_text((toy / "words.vec").read_text().replace(" 0.", " -0."))
    (data / "english").mkdir()
    (data / "english/text.txt").write_text((toy / "gold.tsv").read_text().replace("\t", " "))
    (data / "ppdb").mkdir()
    words = ["bar", "shop", "store", "market", "stall", "glove"]
    (data / "ppdb/pairs.tsv").write_text("".join(f"wine {word}\tcheese\n" for word in words))
    return data


def test_setup_goes_on_from_where_it_stopped(cli, data, cache, monkeypatch):
    def run_out_of_memory(*_):
        raise MtfeatError("out of memory")

    setup = "setup", "paraphraser", "--data", data, "-j", "1"
    with monkeypatch.context() as patch:
        patch.setattr("mtfeat.compounds.training.fit", run_out_of_memory)
        assert "takes about 5 min" in cli(*setup, status=1).stderr
    with monkeypatch.context() as patch:
        patch.setattr("mtfeat.compounds.corpus_counting._count_block", lambda _: pytest.fail("read again"))
        assert "--generator t5-base" in cli(*setup).stderr
    assert sorted(path.name for path in (cache / "models").iterdir()) == ["paraphraser", "paraphraser.json"]
    monkeypatch.setattr("mtfeat.model_setup.train_paraphraser", lambda *_, **__: run_out_of_memory())
    assert "Ready" in cli(*setup).stdout
    (data / "english/more.txt").write_text("A new text needs a new model .\n")
    cli(*setup, status=1)
    (data / "english/more.txt").unlink()
    (cache / "models/paraphraser/lm.arpa").write_text("So does a damaged one.")
    cli(*setup, status=1)


def test_after_setup_no_model_need_be_named(cli, data, cache):
    cli("setup", "--data", data, "-j", "1")
    shutil.rmtree(data)

    named = cli(*SCORE, "--model", cache / "models/composition", "--scorer", "best").stdout
    assert "fish shop" in named and cli(*SCORE).stdout == named
    assert "bar that sells wine" in cli(*PARAPHRASE).stdout
