import bz2
import gzip
import io
import os
import pickle
import zipfile

import numpy as np
import pytest

from mtfeat.composition.vectors import read_vectors
from mtfeat.composition.vocabulary import Vocabulary
from mtfeat.errors import InputError

WORDS = ["olive", "café"]
MATRIX = np.array([[0.5, -1.25, 2], [1e-3, 10, 32]], np.float32)
GLOVE = "olive 0.5 -1.25 2\ncafé 1e-3 10 32\n"
TEXT = "2 3\n" + GLOVE
SENTENCES = [["olive", "oil", "in", "the", "café"]] * 5


def binary(words, matrix, end=b"\n"):
    entries = (word + b" " + row.tobytes() + end for word, row in zip(words, matrix, strict=True))
    return b"%d %d\n" % matrix.shape + b"".join(entries)


def zipped():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("glove.txt", GLOVE)
    return buffer.getvalue()


@pytest.fixture
def read(tmp_path):
    def from_bytes(content):
        (tmp_path / "vectors").write_bytes(content)
        return read_vectors(tmp_path / "vectors")

    return from_bytes


BINARY = binary([word.encode() for word in WORDS], MATRIX)
LAYOUTS = {
    "word2vec": TEXT.encode(),
    "glove": GLOVE.encode(),
    "fasttext": TEXT.replace("\n", " \n").encode(),
    "binary": BINARY,
    "binary, no newlines": binary([word.encode() for word in WORDS], MATRIX, b""),
    "binary, gzip": gzip.compress(BINARY),
    "bzip2": bz2.compress(TEXT.encode()),
    "bom and crlf": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "cr": TEXT.replace("\n", "\r").encode(),
    "utf-16": TEXT.encode("utf-16"),
    "tabs, no last newline": GLOVE.replace(" ", "\t").strip().encode(),
    "blank lines": TEXT.replace("\n", "\n\n").encode(),
    "decomposed accent": TEXT.replace("é", "e\u0301").encode(),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_vectors(read, layout):
    found = read(LAYOUTS[layout])
    assert found.words == WORDS
    np.testing.assert_array_equal(found.matrix, MATRIX)


@pytest.mark.parametrize("end", [b"\n", b""])
def test_random_binary_files_stay_aligned(read, end):
    for seed in range(60):
        rng = np.random.default_rng(seed)
        matrix = rng.normal(size=(rng.integers(1, 700), rng.integers(2, 40))).astype(np.float32)
        found = read(binary([b"w%d" % row for row in range(len(matrix))], matrix, end))
        assert found.words[-1] == f"w{len(matrix) - 1}"
        np.testing.assert_array_equal(found.matrix, matrix)


@pytest.mark.parametrize(
    "content", [binary([b"caf\xc3", b"oil"], MATRIX), b"2 3\ncaf\xc3 1 2 3\noil 1e-3 10 32\n"]
)
def test_a_word_cut_inside_a_character_is_skipped_and_counted(read, content, caplog):
    found = read(content)
    assert found.words == ["oil"]
    np.testing.assert_array_equal(found.matrix, MATRIX[1:])
    assert "skipped 1 " in caplog.text


def test_vectors_in_latin_1_are_refused_rather_than_stripped_of_accented_words(read):
    text = "año 1 2\nmás 3 4\noil 5 6\n"
    with pytest.raises(InputError, match="iconv"):
        read(text.encode("latin-1"))
    assert read(text.encode() + b"ju\xffnk 7 8\n").words == ["año", "más", "oil"]


def test_odd_entries(read, caplog):
    found = read(b"a 1 2\n. . . 3 4\n&apos;s 5 6\na 7 8\nzero 0 0\nbad nan 1\n# 9 9\n")
    assert dict(zip(found.words, found.matrix[:, 0], strict=True)) == {"a": 1, ". . .": 3, "'s": 5, "#": 9}
    assert "repeated" in caplog.text and "zero or not finite" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped(), "zip archive"),
        (pickle.dumps({"olive": [1.0]}), "a pickle"),
        (pickle.dumps(MATRIX)[:-9], "pickle is truncated"),
        (BINARY[:-6], "truncated: it has 1 whole"),
        (b"3 3\n" + GLOVE.encode(), "truncated: it has 2 whole"),
        (TEXT[:-4].encode(), "line 3: expected a word and 3 numbers"),
        (b"a 1 2\nb 1 2 3\n", "line 2: expected a word and 2 numbers"),
        (b"a 1 2\nb 1 2,5\n", "line 2: '2,5' is not a number"),
        (gzip.compress(BINARY)[:-12], "cut off"),
        (b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_named_for_what_they_are(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("word", [b"\t", b"", b"a\t5", b"\x0c", b"a\xc2\xa0b", b"\x08"])
def test_any_word_that_gensim_takes_is_kept_or_skipped(read, word):
    found = read(b"3 3\n" + word + b" 7 8 9\n" + GLOVE.encode())
    assert found.words == [word.decode()] * bool(word.strip()) + WORDS
    np.testing.assert_array_equal(found.matrix[-2:], MATRIX)


def test_a_binary_header_may_declare_fewer_vectors(read, caplog):
    assert read(BINARY + b"oil " + MATRIX[0].tobytes()).words == WORDS and "only the 2" in caplog.text
    with pytest.raises(InputError, match="data follows"):
        read(binary([b"a", b"b"], np.random.default_rng(0).normal(size=(2, 20))))


def test_a_pickle_is_never_run(read, tmp_path):
    class Maker:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    with pytest.raises(InputError, match="pickle"):
        read(pickle.dumps(Maker()))
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize("options", [{}, {"sep_limit": 0}, {"pickle_protocol": 2}, {"pickle_protocol": 5}])
def test_gensim_files_match_gensim(tmp_path, options):
    from gensim.models import FastText, Word2Vec

    settings = {"vector_size": 6, "min_count": 1, "workers": 1, "sg": 1, "sample": 0}
    for trained in (Word2Vec(SENTENCES, **settings), FastText(SENTENCES, bucket=50, **settings)):
        for saved in (trained.wv, trained):
            saved.save(str(tmp_path / "saved"), **options)
            found = read_vectors(tmp_path / "saved")
            assert found.words == trained.wv.index_to_key
            np.testing.assert_allclose(found.matrix, trained.wv.vectors, atol=1e-7)
        np.testing.assert_array_equal(found.contexts, trained.syn1neg)


def test_fasttext_binary_matches_gensim(tmp_path, read):
    from gensim.models.fasttext import FastText, save_facebook_model

    trained = FastText(SENTENCES, vector_size=6, min_count=1, workers=1, bucket=50, sample=0)
    save_facebook_model(trained, str(tmp_path / "model.bin"))
    content = (tmp_path / "model.bin").read_bytes()
    found = read(gzip.compress(content))
    assert found.words == trained.wv.index_to_key
    np.testing.assert_allclose(found.matrix, trained.wv.vectors, atol=1e-7)
    # The layout before 2017 lacks the mark, the version, the count of pruned words and two flags.
    words_end = len(content) - 4 * 6 * (50 + 2 * len(found.words)) - 2 * 17
    second = len(content) - 4 * 6 * len(found.words) - 17
    old = content[8:84] + content[92:words_end] + content[words_end + 1 : second] + content[second + 1 :]
    np.testing.assert_array_equal(read(old).matrix, found.matrix)
    with pytest.raises(InputError, match="truncated"):
        read(content[:400])


def test_words_are_found_as_written_or_in_their_commonest_case():
    vocabulary = Vocabulary.of(["Paris", "us", "US", "PARIS", "'s"])
    assert vocabulary.rows(["paris", "PARIS", "US", "Us", "’s", "rome", ""]).tolist() == [
        0,
        3,
        2,
        1,
        4,
        -1,
        -1,
    ]
