import pytest

from mtfeat.phrases.least_literal import least_literal
from tests.phrases.bitext import make_pairs, respell, write_corpus

EXPECTED = {
    "red tape": "burocracia",
    "take part": "intervenir",
    "at long last": "finalmente",
    "turn a blind eye": "ignorar",
}


def run(cli, corpus, *options, **keywords):
    source, target, alignment = corpus.paths
    return cli(
        "phrases", "--source", source, "--target", target, "--alignment", alignment, *options, **keywords
    )


def test_idioms_are_listed_once_and_whole_and_names_numbers_and_compounds_are_not(cli, tmp_path):
    pairs = make_pairs() + [(["waa"], ["tomar", "el", "parte"], [(0, 1)])] * 3
    corpus = write_corpus(tmp_path, pairs)
    header, *lines = (line.split("\t") for line in run(cli, corpus).stdout.splitlines())
    rows = {line[0]: dict(zip(header, line, strict=True)) for line in lines}
    assert {phrase: row["translation"] for phrase, row in rows.items()} == EXPECTED
    assert rows["take part"]["forms"] == "take part; took part"
    assert rows["red tape"]["glosses"] == "red: roja; tape: cinta"
    assert "tomar el parte" in rows["take part"]["attested"].split("; ")
    assert rows["turn a blind eye"]["forms"] == "turn a blind eye"
    sources = [" ".join(source) for source, _, _ in pairs]
    assert int(rows["red tape"]["uses"]) == sum("red tape" in source for source in sources)
    assert rows["turn a blind eye"]["uses"] == "12"
    values = [float(row["literalness"]) for row in rows.values()]
    assert values == sorted(values)
    assert run(cli, corpus, "--top", 1).stdout.splitlines()[1:] == ["\t".join(lines[0])]
    assert [line.split("\t")[0] for line in run(cli, corpus, "--min-uses", 30).stdout.splitlines()[1:]] == [
        "take part"
    ]


@pytest.mark.parametrize(
    ("tokens_of", "expected"),
    [
        (lambda word: [f"▁{word[:2]}", word[2:]] if word[2:] else [f"▁{word}"], "red tape"),
        (lambda word: [f"{word[:2]}@@", word[2:]] if word[2:] else [word], "red tape"),
        (lambda word: [word.replace("tape", "o&apos;tape")], "red o'tape"),
        (lambda word: [word.replace("tape", "Tape")], "red Tape"),
        (lambda word: [{"red": "赤い", "tape": "テープ"}.get(word, word)], "赤い テープ"),
    ],
    ids=["sentencepiece", "bpe", "escapes", "case", "japanese"],
)
def test_spelling_does_not_matter(tmp_path, tokens_of, expected):
    idioms = least_literal(write_corpus(tmp_path, respell(make_pairs(), tokens_of)))
    assert {idiom.phrase: idiom.translation for idiom in idioms}[expected] == "burocracia"


@pytest.mark.parametrize(
    "name", [{"red": "Red", "tape": "Tape"}, {"red": "新", "tape": "羅"}], ids=["case", "han"]
)
def test_capitals_and_lone_characters_mark_a_name(tmp_path, name):
    pairs = respell(make_pairs(), lambda word: [name.get(word, word)])
    found = [idiom.translation for idiom in least_literal(write_corpus(tmp_path, pairs))]
    assert "finalmente" in found and "burocracia" not in found


def test_a_corpus_without_idioms_and_wrong_options(cli, tmp_path):
    corpus = write_corpus(tmp_path, [(["a"], ["b"], [(0, 0)])])
    result = run(cli, corpus)
    assert len(result.stdout.splitlines()) == 1 and "larger corpus" in result.stderr
    assert "needs no model" in run(cli, corpus, "--model", "m", status=2).stderr
    assert "--alignment" in cli("phrases", "--source", corpus.paths[0], status=2).stderr
    unsegmented = write_corpus(tmp_path, [(["京都守護は鎌倉幕府の職制の一つである"], ["b"], [(0, 0)])] * 3)
    assert "--segment" in run(cli, unsegmented, status=2).stderr
