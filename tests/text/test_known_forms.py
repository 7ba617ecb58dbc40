import json
import urllib.error

import pytest
from sacrebleu.dataset import DATASETS

from mtfeat.errors import InputError, MtfeatError
from mtfeat.text.sacrebleu_sets import real_files
from mtfeat.text.sentences import iter_decoder_input, iter_sentences, read_sentence_file
from mtfeat.textio import read_lines, resolve_name

PAIRS = [("The boat is red.", "El barco es rojo."), ("Salt & bread.", "Sal y pan.")]
TMX = """<?xml version="1.0" encoding="UTF-16"?>
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header srclang="en-GB"/><body>
<tu><note>No sentence.</note>
  <tuv xml:lang="en-GB">
    <seg>The <bpt i="1">&lt;b></bpt>boat<ept i="1">&lt;/b></ept> is <hi>red</hi>.</seg></tuv>
  <tuv xml:lang="ES"><seg>El barco
    es rojo.</seg></tuv></tu>
<tu><tuv xml:lang="en-GB"><seg>Nobody translated this.</seg></tuv></tu>
<tu><tuv lang="es"><seg>Sal y pan.</seg></tuv><tuv lang="en-gb"><seg>Salt &amp; bread.</seg></tuv></tu>
</body></tmx>
"""
CORPORA = {
    "tmx": TMX.encode("utf-16"),
    "bars": "".join(f"{source} ||| {target}\n" for source, target in PAIRS).encode(),
    "records": "".join(json.dumps({"translation": {"es": es, "en": en}}) + "\n" for en, es in PAIRS).encode(),
}


@pytest.mark.parametrize("form", CORPORA)
def test_prepare_takes_each_side_of_a_corpus_in_one_file(cli, tmp_path, form):
    (tmp_path / "c").write_bytes(CORPORA[form])
    cli(*["prepare", "c", "c", "-len", "-les", "-oen", "-oes", "--max-words=9", "-j1"], cwd=tmp_path)
    assert read_lines(tmp_path / "en") == ["the boat is red .", "salt &amp; bread ."]
    assert read_lines(tmp_path / "es") == ["el barco es rojo .", "sal y pan ."]


@pytest.mark.parametrize(
    "command",
    [
        "prepare c c -l en -l es -o en -o es",
        "align --source c --target c -o out",
        "extract --source c --target c --alignment a -i a -o out",
        "lm c -o out",
        "subwords train c -o out",
    ],
)
def test_a_corpus_of_pairs_is_never_taken_for_one_language(cli, write, tmp_path, command):
    write("c", map("\t".join, PAIRS))
    write("a", ["0-0", "0-0"])
    assert "c::2" in cli(*command.split(), cwd=tmp_path, status=2).stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "c"]


def test_a_cut_off_tmx_is_refused(write):
    with pytest.raises(InputError, match="not well-formed"):
        list(iter_sentences(f"{write('c', TMX.splitlines()[:-1])}::en"))


def test_wmts_json_lines_are_matched_by_document(write):
    first, second, other = "en-es_#_news_#_a", "en-es_#_speech_#_b", "en-de_#_news_#_a"
    records = [
        {
            "doc_id": first,
            "domain": "news",
            "src_text": "one\n\ntwo",
            "refs": {"refA": {"ref": "uno\n\ndos"}},
        },
        {"doc_id": second, "domain": "speech", "src_text": "three", "refs": {"refA": {"ref": "tres"}}},
    ]
    test_set = write("set", map(json.dumps, records))
    outputs = {second: "3", other: "eins", first: "1\n\n2"}
    system = write(
        "system", (json.dumps({"doc_id": key, "hypothesis": text}) for key, text in outputs.items())
    )
    references = read_sentence_file(test_set, "reference")
    assert references.lines == ["uno dos", "tres"]
    assert references.documents == [first, second]
    assert list(iter_decoder_input(test_set)) == ["one two", "three"]
    assert read_sentence_file(test_set, "label").lines == ["news", "speech"]
    assert read_sentence_file(system, "output").in_order_of(references).lines == ["1 2", "3"]
    with pytest.raises(InputError, match=r"several language pairs \(en-de, en-es\)"):
        read_sentence_file(system, "reference")


@pytest.mark.parametrize("space", ["\t", " "])
def test_wmts_docs_file_has_the_domain_first(write, space):
    lines = [f"news{space}a", f"news{space}a", f"news{space}b", f"speech{space}c"]
    assert read_sentence_file(write("en-es.docs", lines), "document").lines == ["a", "a", "b", "c"]
    assert read_sentence_file(write("en-es.docs", lines), "label").lines == ["news"] * 3 + ["speech"]


def test_a_docs_file_may_have_further_columns_but_its_domains_are_no_documents(write):
    wide = write("wide.docs", ["news \ta\tx", "news\ta\tx", "news\tb\ty"])
    assert read_sentence_file(wide, "document").lines == ["a", "a", "b"]
    mistyped = write("mistyped.docs", ["News\ta", "news\ta", "news\tb"])
    with pytest.raises(InputError, match="no column is chosen"):
        read_sentence_file(mistyped, "document")


def test_other_lists_of_documents_have_them_first_unless_that_is_in_doubt(write):
    for second in (["news", "news", "news"], ["1", "2", "1"], ["s1", "s2", "s3"]):
        path = write("documents", map("\t".join, zip("aab", second, strict=True)))
        assert read_sentence_file(path, "document").lines == ["a", "a", "b"]
    with pytest.raises(InputError, match="no column is chosen"):
        read_sentence_file(write("documents", ["news\ta", "news\ta", "news\tb"]), "document")


@pytest.fixture
def wmt11(tmp_path, monkeypatch):
    """sacrebleu's folder for wmt11, with our own sentences, and with no way to the network."""
    folder = tmp_path / "sacrebleu"
    folder.mkdir()
    fields = {"src": "one two three", "ref": "uno dos tres", "docid": "a a b", "genre": "x x y"}
    for field, words in (fields | {"origlang": "en en fr"}).items():
        (folder / f"wmt11.en-es.{field}").write_text(words.replace(" ", "\n") + "\n")

    def offline():
        raise urllib.error.URLError("offline")

    monkeypatch.setattr(DATASETS["wmt11"], "_outdir", str(folder))
    monkeypatch.setattr(DATASETS["wmt11"], "maybe_download", offline)
    monkeypatch.chdir(tmp_path)
    return folder


def test_a_test_set_by_sacrebleus_name(cli, wmt11, tmp_path):
    references = read_sentence_file("wmt11::en-es", "reference")
    assert references.lines == ["uno", "dos", "tres"]
    assert references.documents == ["a", "a", "b"]
    assert list(iter_decoder_input("wmt11::en-es")) == ["one", "two", "three"]
    assert list(iter_sentences("wmt11::en-es.origlang")) == ["en", "en", "fr"]
    assert cli("prepare", "wmt11::en-es", "-l", "es", "-j", 1, cwd=tmp_path).stdout == "uno\ndos\ntres\n"
    assert set(real_files(resolve_name("wmt11::en-es", tmp_path))) == set(wmt11.iterdir())


def test_a_test_set_that_cannot_be_had(wmt11, write):
    with pytest.raises(InputError, match=r"language pairs \(cs-en, .* wmt11::cs-en"):
        read_sentence_file("wmt11", "source")
    with pytest.raises(MtfeatError, match=r"could not fetch wmt11 \(.*offline"):
        read_sentence_file("wmt11::en-de", "source")
    write("wmt11", ["A file of that name comes first."])
    assert read_sentence_file("wmt11", "source").lines == ["A file of that name comes first."]
