import itertools

import pytest
import sacrebleu

from mtfeat.corpus.align import align_words
from mtfeat.corpus.extract import extract_grammars
from mtfeat.errors import InputError
from mtfeat.experiment.export import export_system
from mtfeat.experiment.runner import check_experiment, run_experiment
from mtfeat.experiment.template import write_template
from mtfeat.system.translator import load_system
from mtfeat.text.segmenting import Segmenter, segmenter_for

PEOPLE = {"先生": "The teacher", "学生": "The student", "医者": "The doctor", "友達": "A friend"}
PLACES = {"京都": "Kyoto", "東京": "Tokyo", "大阪": "Osaka"}
THINGS = {"本": "a book", "時計": "a watch", "車": "a car", "切符": "a ticket"}

needs_mecab = pytest.mark.skipif(not segmenter_for("ja").is_installed, reason="needs the extra ja")


@pytest.fixture
def corpus(tmp_path):
    pairs = [
        (f"{who}は{where}で{what}を買った。", f"{PEOPLE[who]} bought {THINGS[what]} in {PLACES[where]}.")
        for who, where, what in itertools.product(PEOPLE, PLACES, THINGS)
    ]
    for name, part in {"train": pairs, "dev": pairs[::11], "test": pairs[3::7]}.items():
        for language, lines in zip(("ja", "en"), zip(*part, strict=True), strict=True):
            (tmp_path / f"{name}.{language}").write_text("\n".join(lines) + "\n")
    return tmp_path


def init(folder, *languages):
    """Write a quick experiment, and return it with the notes."""
    path = folder / "experiment.toml"
    files = {name: [folder / f"{name}.{each}" for each in languages] for name in ("train", "dev", "test")}
    notes = write_template(path, languages, files, prepare=True, subwords=None)
    text = path.read_text().replace('Context = ["Context"]\n', "")
    path.write_text(text.replace("runs = 3\niterations = 6", "runs = 1\niterations = 1"))
    return path, " ".join(notes)


@pytest.mark.parametrize(
    ("source", "target", "has_mecab"),
    [
        pytest.param("ja", "en", True, marks=needs_mecab),
        pytest.param("en", "ja", True, marks=needs_mecab),
        ("ja", "en", False),
    ],
)
def test_the_score_is_sacrebleus_of_what_translate_writes(corpus, monkeypatch, source, target, has_mecab):
    monkeypatch.setattr(Segmenter, "is_installed", has_mecab)
    path, notes = init(corpus, source, target)
    assert ('_segmenter = "mecab"' in path.read_text()) == has_mecab
    assert ('pip install ".[ja]"' in notes) != has_mecab
    results = run_experiment(path, corpus / "run", jobs=1)
    export_system(corpus / "run", corpus / "system", jobs=1)
    with load_system(corpus / "system", jobs=1) as translator:
        lines = [each.text for each in translator.translate_file(corpus / f"test.{source}")]
    assert (corpus / "run/outputs/Baseline.1.test.detok.txt").read_text().splitlines() == lines
    bleu = sacrebleu.BLEU(trg_lang=target)
    score = bleu.corpus_score(lines, [(corpus / f"test.{target}").read_text().splitlines()]).score
    assert score > 30
    assert results.comparisons["test"].systems[0].scores["bleu"].mean == pytest.approx(score)
    assert str(bleu.get_signature()).partition("|version")[0] in results.table(200)


def test_references_without_capitals_are_scored_without_case(corpus):
    for path in corpus.glob("*.en"):
        path.write_text(path.read_text().lower())
        path.with_suffix(".de").write_text(path.read_text())
    path, _ = init(corpus, "de", "en")
    assert "case:lc" in run_experiment(path, corpus / "run", jobs=1).table(200)


@pytest.mark.parametrize(("lines", "is_used"), [(48, True), (47, False)])
def test_init_names_the_documents_beside_the_test_set_if_they_fit(corpus, lines, is_used):
    for language in ("ja", "en"):
        (corpus / f"test.{language}").write_text((corpus / f"train.{language}").read_text())
    (corpus / "test.docs").write_text("".join(f"article{line // 4}\n" for line in range(lines)))
    path, _ = init(corpus, "ja", "en")
    assert ('\ndocs = "test.docs"' in path.read_text()) == is_used


@needs_mecab
def test_an_experiment_needs_its_segmenter_or_subwords(corpus, monkeypatch):
    path, _ = init(corpus, "en", "ja")
    monkeypatch.setattr(Segmenter, "is_installed", False)
    with pytest.raises(InputError, match=r"experiment.toml.*mecab is not installed.*\[ja\]"):
        check_experiment(path, corpus / "run")
    path.write_text(path.read_text().replace('target_segmenter = "mecab"', ""))
    with pytest.raises(InputError, match=r"train.ja.*not split into words.*target_segmenter"):
        check_experiment(path, corpus / "run")


def test_align_and_extract_refuse_unsegmented_text(corpus):
    source = corpus / "train.en"
    target = corpus / "train.ja"
    links = corpus / "links"
    with pytest.raises(InputError, match=r"train.ja.*not split into words"):
        align_words(source, target, links)
    links.write_text("0-0\n" * 48)
    with pytest.raises(InputError, match=r"train.ja.*not split into words"):
        extract_grammars(source, target, links, [(corpus / "dev.en", corpus / "grammars")])


@pytest.mark.parametrize(
    ("name", "finding"),
    [
        ("test.en", r"test.en.*is not lowercased"),
        ("dev.es", r"dev.es.*is not lowercased"),
        ("train.en", r"dev.en.*unlike the training text.*is lowercased"),
    ],
)
def test_texts_that_are_prepared_differently_are_refused(project, name, finding):
    for dev in project.folder.glob("dev.*"):
        dev.write_text(dev.read_text() * 2)
    path = project.folder / name
    path.write_text(path.read_text().title())
    with pytest.raises(InputError, match=finding):
        check_experiment(project.file, project.output)
