import functools
import random

import pytest
import sacrebleu
import sentencepiece

from mtfeat.api import CompareSettings, compare
from mtfeat.errors import InputError
from mtfeat.metrics.bleu import Bleu, sentence_bleu
from mtfeat.textio import read_lines

PEERS = {"bleu": sacrebleu.BLEU, "chrf": sacrebleu.CHRF, "ter": sacrebleu.TER}
PEERS["chrF++"] = functools.partial(sacrebleu.CHRF, word_order=2)


def sentences(chance, count):
    words = ["a", "b", "B", "cat,", "día", "(x)", "3.5"]
    return [" ".join(chance.choices(words, k=chance.choice([0, 1, 2, 3, 5, 9]))) for _ in range(count)]


@pytest.mark.parametrize("name", PEERS)
def test_scores_and_signatures_equal_sacrebleus_on_odd_little_corpora(name):
    chance = random.Random(1)
    for _ in range(100):
        size = chance.randint(1, 4)
        output, *references = (sentences(chance, size) for _ in range(chance.randint(2, 4)))
        metric, peer = CompareSettings(primary=name).create_metrics(len(references))[0], PEERS[name]()
        score = metric.formula(metric.count_texts([output], references)[0].sum(axis=0))
        assert score == pytest.approx(peer.corpus_score(output, references).score, abs=1e-9)
        assert metric.signature == str(peer.get_signature())


def test_sentence_bleu_equals_sacrebleus():
    chance = random.Random(2)
    output, reference = sentences(chance, 200), sentences(chance, 200)
    scores = sentence_bleu(Bleu("13a").count_texts([output], [reference])[0])
    expected = [sacrebleu.sentence_bleu(a, [b]).score for a, b in zip(output, reference, strict=True)]
    assert scores == pytest.approx(expected)


@pytest.mark.parametrize("tokenize", ["none", "13a", "intl", "char", "zh"])
@pytest.mark.parametrize("lowercase", [False, True])
def test_tokenisers_and_case(run, tokenize, lowercase):
    output, reference = ["The cat, «Tom», sat on 猫的 mat."], ["the cat «Tom» sat on 猫 的 mat ."]
    found = run({"a": [output]}, [reference], tokenize=tokenize, lowercase=lowercase, as_is=True)
    peer = sacrebleu.BLEU(tokenize=tokenize, lowercase=lowercase)
    expected = peer.corpus_score(output, [reference])
    assert found.baseline.bleu == pytest.approx(expected.score)
    assert found.baseline.length_ratio == pytest.approx(expected.ratio)
    assert str(peer.get_signature()) in found.signature


def test_bleu_over_a_sentencepiece_model(run, reference, garble, tmp_path):
    path = tmp_path / "pieces.model"
    with path.open("wb") as stream:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(reference),
            model_writer=stream,
            vocab_size=20,
            num_threads=1,
            minloglevel=2,
        )
    model = sentencepiece.SentencePieceProcessor(model_file=str(path))
    output = garble(0.3, 0)
    pieces = [[" ".join(model.encode(line, out_type=str)) for line in text] for text in (output, reference)]
    found = run({"a": [output]}, spm=path)
    assert found.baseline.bleu == pytest.approx(
        sacrebleu.corpus_bleu(pieces[0], pieces[1:], tokenize="none").score
    )
    assert "|tok:spm-" in found.signature


@pytest.mark.parametrize("content", [[], ["some text"]])
def test_a_file_that_is_no_sentencepiece_model_is_refused(write, content):
    with pytest.raises(InputError, match="not a SentencePiece model"):
        CompareSettings(spm=write("pieces.vocab", content)).create_metrics()


def test_no_model_is_downloaded_unasked(monkeypatch, tmp_path):
    monkeypatch.setattr("sacrebleu.tokenizers.tokenizer_spm.SACREBLEU_DIR", str(tmp_path))
    monkeypatch.setattr("sacrebleu.tokenizers.tokenizer_spm.download_file", pytest.fail)
    with pytest.raises(InputError, match="--spm"):
        CompareSettings(tokenize="flores200").create_metrics()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"tokenize": "13b"}, "Did you mean '13a'"),
        ({"metrics": ("chf",)}, "Did you mean 'chrf'"),
        ({"also": ("boot",)}, "bootstrap, ar, pooled"),
        ({"alpha": 95}, "such as 0.05"),
        ({"alpha": float("nan")}, "such as 0.05"),
        ({"trials": 0}, "1 to 1,000,000"),
        ({"detokenize": "a=out.txt"}, "language code"),
    ],
)
def test_bad_settings_name_the_good_ones(settings, message):
    with pytest.raises(InputError, match=message):
        CompareSettings(**settings).create_metrics()


def test_processes_do_not_change_the_counts(reference, garble):
    metric = Bleu()
    texts = [garble(0.2, 0) * 6, garble(0.4, 1) * 6], [reference * 6]
    assert (metric.count_texts(*texts, jobs=2) == metric.count_texts(*texts, jobs=1)).all()


def test_wmt11_agrees_with_sacrebleu(data):
    # Measured with sacrebleu 2.6.0; its --paired-ar gives online-A 0.088.
    scores = {"udein": 30.8015, "online-A": 31.1673, "online-B": 32.9870}
    files = {name: [data / "outputs" / "wmt11" / f"{name}.es.gz"] for name in scores}
    found = compare(files, [data / "en-es" / "newstest2011.raw.es"], CompareSettings(unit="sentence"), jobs=1)
    assert {system.name: system.bleu for system in found.systems} == pytest.approx(scores, abs=1e-4)
    assert found.score(found.systems[1]).difference.p == pytest.approx(0.088, abs=0.012)
    assert list(map(found.outcome, found.systems)) == ["baseline", "inconclusive", "better"]
    assert not found.warnings


def test_multevals_example(data):
    folder = data / "outputs" / "multeval"
    files = {name: sorted(folder.glob(f"*.{name}.opt*")) for name in ("baseline", "sys1", "sys2")}
    references = list(folder.glob("refs*"))
    found = compare(files, references, CompareSettings(tokenize="none", also=("pooled",), trials=999), jobs=1)
    baseline, noisy, copy = map(found.score, found.systems)
    assert (baseline.mean, noisy.mean) == pytest.approx((18.527, 18.813), abs=5e-4)
    assert copy.difference.p == copy.literature["p_pooled"] == 1
    assert noisy.literature["p_pooled"] < 0.01 < 0.2 < noisy.difference.p
    assert found.sentences == len(read_lines(references[0]))
    assert not found.warnings
