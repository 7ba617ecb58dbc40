import json

import numpy as np
import pytest
import sacrebleu

from mtfeat.features import Hypothesis, create_feature

WRONG = """\
from mtfeat.features import Feature

class Wrong(Feature):
    names = ["Wrong"]

    def hypothesis_values(self, hypothesis, sentence):
        return {"Wrong": sum(word.startswith("x") for word in hypothesis.words)}
"""


@pytest.fixture
def files(tmp_path):
    """Lists whose own score knows little. A word that starts with x is wrong."""
    for seed, name in enumerate(("dev", "test")):
        random, lists, references, wrongs = np.random.default_rng(seed), [], [], []
        for number in range(40):
            words = np.array([f"w{n}" for n in random.integers(100, size=10)])
            wrong = random.random((8, 10)) < random.uniform(0.05, 0.5, (8, 1))
            scores = random.normal(size=8) - 0.1 * wrong.sum(axis=1)
            for row in np.argsort(-scores):
                text = " ".join(np.where(wrong[row], np.char.add("x", words), words))
                lists.append(f"{number} ||| {text} ||| F0= {scores[row]:.4f} ||| {scores[row]:.4f}")
                wrongs.append(str(wrong[row].sum()))
            references.append(" ".join(words))
        for suffix, lines in {"nbest": lists, "ref": references, "wrong": wrongs}.items():
            (tmp_path / f"{name}.{suffix}").write_text("\n".join(lines) + "\n")
    (tmp_path / "wrong.py").write_text(WRONG)
    return tmp_path


@pytest.fixture
def run(cli, files):
    return lambda command, **options: cli(*command.split(), cwd=files, **options)


def bleu(result, reference):
    return sacrebleu.corpus_bleu(result.stdout.splitlines(), [reference.read_text().splitlines()]).score


PLAIN = "rerank tune dev.nbest --ref dev.ref -o model --without Consensus --without LengthRatio"


@pytest.mark.parametrize("tuner", ["expected-bleu", "mira", "mert"])
def test_a_users_feature_finds_the_better_hypotheses(run, files, cli, tuner):
    tuned = json.loads(run(f"{PLAIN} --feature wrong.py --tuner {tuner} --json").stdout)
    again = run("rerank apply dev.nbest --model model")
    assert tuned["bleu"]["reranked"] == pytest.approx(bleu(again, files / "dev.ref"))
    reranked = cli("rerank", "apply", files / "test.nbest", "--model", files / "model")  # from elsewhere
    first = run("rerank apply test.nbest --by Total")
    assert bleu(reranked, files / "test.ref") > bleu(first, files / "test.ref") + 15


def test_a_file_of_numbers_serves_as_the_feature_does(run):
    run(f"{PLAIN} --feature wrong.py")
    by_feature = run("rerank apply test.nbest --model model").stdout
    run(f"{PLAIN} --values Wrong=dev.wrong")
    assert run("rerank apply test.nbest --model model --values Wrong=test.wrong").stdout == by_feature
    assert "--values Wrong=FILE" in run("rerank apply test.nbest --model model", status=2).stderr


def test_apply_refuses_what_was_not_tuned(run, files):
    run("rerank tune dev.nbest --ref dev.ref --source dev.ref -o model --feature wrong.py")
    assert "--source" in run("rerank apply test.nbest --model model", status=2).stderr
    (files / "other.nbest").write_text((files / "test.nbest").read_text().replace("F0=", "G="))
    assert "no score F0" in run("rerank apply other.nbest --model model --source test.ref", status=2).stderr
    (files / "wrong.py").write_text(WRONG.replace('"x"', '"y"'))
    assert "Tune again" in run("rerank apply test.nbest --model model --source test.ref", status=2).stderr


def test_bad_features_are_named(run, files):
    assert "hypothesis_values" in run(f"{PLAIN} --feature Unaligned", status=2).stderr
    (files / "bad.py").write_text(WRONG.replace("hypothesis.words", "sentence.words"))
    assert "bad.py, line 7" in run(f"{PLAIN} --feature bad.py", status=2).stderr
    assert not (files / "model").exists()


def test_a_features_print_stays_out_of_the_translations(run, files):
    (files / "loud.py").write_text(WRONG.replace("        return", "        print('hello')\n        return"))
    run(f"{PLAIN} --feature loud.py")
    assert len(run("rerank apply test.nbest --model model").stdout.splitlines()) == 40


def test_references_out_of_step_are_named(run, files):
    lines = (files / "dev.ref").read_text().splitlines(keepends=True)
    (files / "dev.ref").write_text("".join(lines[1:] + lines[:1]))
    assert "dev.nbest: " in run(PLAIN, status=2).stderr
    assert not (files / "model").exists()


def test_try_takes_lists(run):
    command = "try dev.nbest --ref dev.ref --feature wrong.py --feature LengthRatio --values dev.wrong"
    wrong, _, numbers = json.loads(run(f"{command} --json").stdout)["features"]
    assert (wrong["name"], wrong["promising"], numbers["name"]) == ("Wrong", True, "Values")
    assert numbers["interval"] == pytest.approx(wrong["interval"])
    assert wrong["weights"]["Wrong"] < 0
    assert "no verdict" in run(command).stdout
    by_sentence = json.loads(run(f"{command} --json --unit sentence").stdout)["features"][0]
    assert by_sentence["gain"] == wrong["gain"] and by_sentence["interval"] != wrong["interval"]


UNSEEN = """\
from mtfeat.features import Feature

class Unseen(Feature):
    names = ["Unseen", "Uncounted"]
    needs_corpus = True

    def train(self, corpus):
        print("training")
        return {"words": corpus.target.tokens}

    def hypothesis_values(self, hypothesis, sentence):
        return {
            "Unseen": sum(word not in self.learned["words"] for word in hypothesis.words[:5]),
            "Uncounted": sum(not self.corpus.count(target=word) for word in hypothesis.words[5:]),
        }
"""


@pytest.fixture
def train(files, write):
    """A corpus with every right word and no wrong one, so that Unseen's two values add up to Wrong."""
    (files / "unseen.py").write_text(UNSEEN)
    write("train.txt", [f"w{number}" for number in range(100)])
    write("train.align", ["0-0"] * 100)
    return "--train train.txt train.txt train.align"


def test_a_reranker_carries_what_a_feature_learned(run, files, train):
    assert "--train" in run(f"{PLAIN} --feature unseen.py", status=2).stderr
    run(f"{PLAIN} --feature unseen.py {train}")
    (files / "model").rename(files / "moved")
    (files / "train.txt").unlink()
    (files / "train.align").unlink()
    reranked = run("rerank apply test.nbest --model moved")
    assert "training" not in reranked.stdout + reranked.stderr
    fewest_wrong = np.loadtxt(files / "test.wrong").reshape(40, 8).min(axis=1)
    assert reranked.stdout.count("x") <= fewest_wrong.sum() + 3


def test_try_trains_a_feature_for_given_lists(run, train):
    command = "try dev.nbest --ref dev.ref --feature unseen.py --json"
    assert "--train" in run(command, status=2).stderr
    (trial,) = json.loads(run(f"{command} {train}").stdout)["features"]
    assert trial["promising"] and max(trial["weights"].values()) < 0


def hypotheses(*texts):
    return [Hypothesis(text, rank, {}) for rank, text in enumerate(texts)]


def test_consensus_is_chrf_against_the_others():
    texts = ["the small house is red", "the small house is red", "a little home is red"]
    values = [row["Consensus"] for row in create_feature("Consensus").list_values(hypotheses(*texts), None)]
    assert values[0] == values[1] > values[2]
    (alone,) = create_feature("Consensus").list_values(hypotheses(texts[0]), None)
    assert alone["Consensus"] == pytest.approx(100)


def test_the_ngram_model_agrees_with_kenlm(tmp_path):
    kenlm = pytest.importorskip("kenlm")
    unigrams = "-2\t<unk>\t0\n-99\t<s>\t-0.5\n-1\t</s>\t0\n-0.7\ta\t-0.3\n-0.8\tb\t-0.2\n"
    bigrams = "-0.1\t<s> a\n-0.2\ta b\n-0.4\tb </s>\n"
    arpa = f"\\data\\\nngram 1=5\nngram 2=3\n\n\\1-grams:\n{unigrams}\n\\2-grams:\n{bigrams}\n\\end\\\n"
    (tmp_path / "lm.arpa").write_text(arpa)
    texts, model = ["a b", "b z a", ""], kenlm.Model(str(tmp_path / "lm.arpa"))
    rows = create_feature("NgramModel", file=tmp_path / "lm.arpa").list_values(hypotheses(*texts), None)
    assert [row["NgramModel"] for row in rows] == pytest.approx(
        [model.score(text) for text in texts], abs=1e-4
    )
    assert [row["NgramModel_OOV"] for row in rows] == [0, 1, 0]


@pytest.mark.parametrize("command", [PLAIN, "try dev.nbest --ref dev.ref"])
def test_references_in_another_case_are_refused(run, files, command):
    (files / "dev.ref").write_text((files / "dev.ref").read_text().replace("w1", "W1").replace("w2", "W2"))
    assert "only the output is lowercased" in run(command, status=2).stderr
    assert "lowercased" not in run(f"{command} --lowercase").stderr
    run(f"{command} --as-is")


def test_apply_keeps_its_model_and_takes_its_size_only_where_the_source_checks_it(run, files):
    rows = (line.split(" ||| ") for line in (files / "dev.nbest").read_text().splitlines())
    (files / "plain").write_text("".join(f"{row[1]}\t{row[3]}\n" for row in rows))
    run("rerank tune plain --size 8 --higher-is-better --ref dev.ref -o model")
    assert "it was 8 in tuning" in run("rerank apply plain --model model", status=2).stderr
    assert len(run("rerank apply plain --model model --source dev.ref").stdout.splitlines()) == 40
    assert "overwrite" in run("rerank apply plain --model model -o model/mtfeat.json", status=2).stderr


def test_by_takes_the_lowest_of_a_cost(run, files):
    fewest_wrong = np.loadtxt(files / "test.wrong").reshape(40, 8).min(axis=1)
    best = run("rerank apply test.nbest --values Wrong=test.wrong --by Wrong --costs").stdout
    assert [line.count("x") for line in best.splitlines()] == fewest_wrong.tolist()


def test_a_reranker_remembers_how_its_systems_lists_are_read(run, files):
    rows = [line.split(" ||| ") for line in (files / "dev.nbest").read_text().splitlines()]
    (files / "costs.tsv").write_text("".join(f"{9 - float(row[3])}\t{row[0]}\t{row[1]}\n" for row in rows))
    run(PLAIN)
    expected = run("rerank apply dev.nbest --model model").stdout
    run(PLAIN.replace("dev.nbest", "costs.tsv::3 --id-column 2 --score-column 1 --costs"))
    assert run("rerank apply costs.tsv::3 --model model").stdout == expected
