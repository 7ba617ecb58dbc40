"""Features with target history in an experiment. The suffix model is the manual's, as it is printed."""

import re
import shlex
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from mtfeat.api import InputError
from mtfeat.backends.builtin.rescoring import Rescorer
from mtfeat.config.weights import STARTING_WEIGHTS
from mtfeat.experiment.checks import checked_plan
from mtfeat.experiment.experiment_file import ExperimentFile
from mtfeat.experiment.nbest_lists import load_decoded_set
from mtfeat.experiment.plan import Run
from mtfeat.experiment.runner import check_experiment
from mtfeat.lm.kneser_ney import train_language_model
from mtfeat.lm.loading import load_language_model
from mtfeat.system.system import Loaded
from mtfeat.textio import read_lines, write_lines
from tests.experiment.conftest import make_project
from tests.experiment.test_export import assert_as_in_run
from tests.experiment.test_why import assert_gains_add_up, assert_gains_are_those_of_texts, explained

EXAMPLE = re.compile(r"Save it as `suffixes.py`:\n\n```python\n(.*?)```\n\n    (mtfeat .*?)\n", re.DOTALL)
PAIRS = """
from mtfeat.features import BilingualModel, Feature

class Pairs(Feature):
    names, needs_corpus, files = ["Pairs"], True, []

    def history_models(self):
        return [{model}]
"""
SETS = """feature_files = ["suffixes.py", "pairs.py"]
[sets]
Baseline = []
History = ["Suffixes", "RuleShape", "Pairs", "ClassLM"]
[features.ClassLM]
classes = [5, 20]
"""


def history_project(root, folder):
    manual = (root / "docs/feature-interface.md").read_text("utf-8")
    project = make_project(root, folder, 150, 4)
    (folder / "suffixes.py").write_text(EXAMPLE.search(manual)[1])
    (folder / "pairs.py").write_text(PAIRS.format(model=re.search(r"\n(BilingualModel\(.*)", manual)[1]))
    project.edit('[sets]\nBaseline = []\nSegScore = ["SegScore", "SegOn", "NoSeg"]\n', SETS)
    project.edit("runs = 2\niterations = 2", "runs = 1\niterations = 1")
    return project


@pytest.fixture
def project(root, tmp_path):
    return history_project(root, tmp_path / "mi año")


@pytest.fixture(scope="module")
def unbroken(root, tmp_path_factory):
    project = history_project(root, tmp_path_factory.mktemp("history") / "mi año")
    for name in ("test.en", "test.es"):  # enough for one that changes in two places
        write_lines(project.folder / name, read_lines(root / "grammars" / name)[:12])
    weights = STARTING_WEIGHTS | {"Suffixes": 1, "ClassLM_20": 1}  # enough to show in the report
    # On so few sentences tuning may keep its starting weights, and a model without one would go untested.
    weights |= {"Pairs": 0.1, "ClassLM_5": 0.1, "ClassLM_5_Emit": 0.1}
    write_lines(project.folder / "weights", (f"{name} {weight}" for name, weight in weights.items()))
    project.edit("[decoder]", '[decoder]\nweights = "weights"')
    project.results = project.run()
    return project


def plan_of(project):
    return check_experiment(project.file, project.output)


def column(nbest, name):
    return nbest.features[:, nbest.names.index(name)]


def test_the_suffix_model_is_that_of_a_text_of_suffixes(unbroken, tmp_path):
    plan = plan_of(unbroken)
    sentences = [line.split() for line in read_lines(plan.texts.bitext[1])]
    common = dict(Counter(word for words in sentences for word in words).most_common(150))

    def tokens(words):
        return [word if word in common else "-" + word[-2:] for word in words]

    write_lines(tmp_path / "text", (" ".join(tokens(words)) for words in sentences))
    train_language_model(tmp_path / "text", tmp_path / "arpa", 6, prune=[0, 0, 0, 1])
    model = load_language_model(tmp_path / "arpa")
    for nbest in load_decoded_set(plan, "History", "dev").lists:
        padded = [["<s>", *tokens(text.split()), "</s>"] for text in nbest.texts]
        start, *scores = model.score_phrases([["<s>"], *padded])
        assert column(nbest, "Suffixes") == pytest.approx(np.array(scores) - start, abs=1e-4)


def test_the_bilingual_model_is_that_of_a_text_of_aligned_words(unbroken, tmp_path):
    (spec,) = [each for each in plan_of(unbroken).features_of("History") if each.name == "Pairs"]
    lines = []
    for source, target, points in spec.corpus:
        pairs = ([word, *(source[i] for i, j in sorted(points) if j == at)] for at, word in enumerate(target))
        lines.append(" ".join("%20".join(word.replace("%", "%25") for word in pair) for pair in pairs))
    write_lines(tmp_path / "text", lines)
    train_language_model(tmp_path / "text", tmp_path / "model", 4, prune=[0, 0, 0, 1], mapped=True)
    assert spec.history_models[0].file.read_bytes() == (tmp_path / "model").read_bytes()


def assert_search_and_rescoring_agree(plan):
    weights = plan.tuning(Run("History", 1)).weights
    decoded = load_decoded_set(plan, "History", "dev")
    for nbest in decoded.lists:
        assert nbest.features @ [weights.get(name, 0) for name in nbest.names] == pytest.approx(nbest.scores)
    for spec in plan.system("History", "dev").history_features:
        matrix, _ = decoded.score(spec)
        rescored = matrix.values.toarray()
        for name in spec.columns:
            assert weights[name]
            searched = np.concatenate([column(nbest, name) for nbest in decoded.lists])
            assert rescored[:, matrix.names.index(name)] == pytest.approx(searched, abs=1e-4)


def test_rescoring_gives_the_values_of_the_chart_search(unbroken):
    assert_search_and_rescoring_agree(plan_of(unbroken))


def test_rescoring_gives_the_values_of_the_phrase_search(project):
    project.edit("[decoder]", "[phrase_table]\n[decoder]")
    results = project.run()
    assert_search_and_rescoring_agree(plan_of(project))
    changes = explained(project, results, "History")
    assert any(sum(bool(part.gains) for part in change.parts) > 1 for change, _, _ in changes)
    assert_gains_add_up(changes, but=("LM", "LexicalReordering", "Suffixes", "Pairs", "ClassLM"))


def test_lists_without_derivations_are_rescored_by_models_of_words_alone(unbroken):
    plan = plan_of(unbroken)
    lists = load_decoded_set(plan, "History", "dev")
    bare = replace(
        lists,
        shards=None,
        lists=[replace(each, names=(), features=each.features[:, :0]) for each in lists.lists],
    )
    suffixes, pairs, classes = plan.system("History", "dev").history_features
    for rescored, searched in zip(bare.with_features([suffixes, classes]).lists, lists.lists, strict=True):
        assert rescored.names == ("Suffixes", "ClassLM_5", "ClassLM_5_Emit", "ClassLM_20")
        for name in rescored.names:
            assert column(rescored, name) == pytest.approx(column(searched, name), abs=1e-4)
    with pytest.raises(InputError, match="Pairs reads the rules' word alignment"):
        bare.with_features([pairs])


def test_the_report_scores_both_translations_with_the_models(unbroken):
    plan = plan_of(unbroken)
    system = plan.system("History", "test")
    suffixes, _, classes = system.history_features
    system.start([suffixes, classes], has_sentences=True, has_tags=False)
    rescorer = Rescorer([*suffixes.history_models, *classes.history_models])
    changes = explained(unbroken, unbroken.results, "History")
    for name in ("Suffixes", "ClassLM_20"):
        at = rescorer.names.index(name)
        assert_gains_are_those_of_texts(
            changes, name, lambda text, at=at: rescorer.score_texts([text])[0, at]
        )


def test_a_moved_export_translates_as_the_run_did(finished):
    translations = assert_as_in_run(finished, "History")
    assert {"Suffixes", "Pairs", "ClassLM_20"} <= {share.feature for share in translations[0].shares}


def test_only_a_changed_model_costs_tuning(finished):
    assert finished.rerun() == ["Training Suffixes"]
    code = finished.folder / "suffixes.py"
    code.write_text(code.read_text().replace("[-2:]", "[-1:]"))
    assert [label for label in finished.rerun() if "Tuning" in label] == ["Tuning History, run 1"]


def test_the_manuals_command_screens_the_model(project, root, cli):
    for name in ("dev.en", "dev.es"):
        write_lines(project.folder / name, read_lines(root / "grammars" / name)[:20])
    command = EXAMPLE.search((root / "docs/feature-interface.md").read_text("utf-8"))[2]
    assert "Suffixes" in cli(*shlex.split(command)[1:], cwd=project.folder).stdout


def test_cdec_gets_arpa_files_and_gives_the_values_of_the_built_in_decoder(unbroken, project, program):
    program("cdec")
    project.edit("[decoder]", '[decoder]\nname = "cdec"')
    project.edit('"Pairs", ', "")
    for_cdec = plan_of(project)
    plan = plan_of(unbroken)
    system = plan.tuned_system(Run("History", 1), "dev")
    features = [spec for spec in system.history_features if spec.name != "Pairs"]
    system = replace(system, features=features, loaded=Loaded())
    segments = system.rules(plan.sets["dev"].shards[0], plan.cache).segments[:2]
    cdec_features = [for_cdec.features.supplied(spec.name) for spec in features]
    in_cdec = for_cdec.base.system(system.source, cdec_features, None)
    with replace(in_cdec, weights=system.weights) as in_cdec:
        lists = list(in_cdec.decode(segments, k=5, unique=True))
    system.start(features, has_sentences=True, has_tags=False)
    rescorer = Rescorer(system.history_models)
    for nbest in lists:
        reported = np.column_stack([column(nbest, name) for name in rescorer.names])
        assert reported == pytest.approx(rescorer.score_texts(nbest.texts), abs=1e-2)


@pytest.mark.parametrize(
    ("decoder", "rules", "feature"),
    [("cdec", "", "Pairs"), ("moses", "", "Suffixes"), ("moses", "[phrase_table]\n", "Suffixes")],
    ids=["cdec", "chart-moses", "phrase-moses"],
)
def test_a_decoder_that_cannot_run_a_model_is_refused_and_its_lists_are_rescored(
    project, program, decoder, rules, feature
):
    program(decoder)
    project.edit("[decoder]", f'{rules}[decoder]\nname = "{decoder}"')
    with pytest.raises(InputError, match=f"{feature} .*rescore .*mtfeat try .* --set History"):
        project.run()
    assert not project.output.exists()

    project.edit("iterations = 1\nk = 20", "iterations = 0\nk = 5")
    plan = checked_plan(ExperimentFile.read(project.file), project.output, 1, only_decodes="Baseline")
    decoded = load_decoded_set(plan, "Baseline", "dev")
    suffixes = plan.features.supplied("Suffixes")
    by_derivation, _ = decoded.score(suffixes)
    by_text, _ = replace(decoded, shards=None).score(suffixes)
    assert by_derivation.values.toarray() == pytest.approx(by_text.values.toarray())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('names = ["Suffixes"]', 'names = ["Other"]', r"Set: names = \['Suffixes'\]"),
        ("needs_corpus = True", "", "Set `needs_corpus = True`"),
        ("order=6", "order=9", "Give 2 to 8"),
        ("def token(", "def rule_values(self, rule, sentence): ...\n    def token(", "Make two features"),
        ('[TokenModel("Suffixes", self.token, order=6)]', "self.token", "Return a list of models"),
    ],
)
def test_a_faulty_feature_is_refused_before_any_step(project, old, new, message):
    code = project.folder / "suffixes.py"
    code.write_text(code.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        plan_of(project)


def test_a_function_that_fails_on_an_unseen_word_is_named_with_the_word(finished):
    code = finished.folder / "suffixes.py"
    text = code.read_text().replace("most_common(150)", "most_common()")
    code.write_text(re.sub("return word if .*", "return self.learned[word]", text))
    with pytest.raises(InputError, match=r"for the word '.+', the model Suffixes raised KeyError"):
        finished.run()
