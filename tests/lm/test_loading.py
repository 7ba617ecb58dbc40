import gzip
import itertools
import random

import pytest

from mtfeat.errors import InputError
from mtfeat.lm import arpa
from mtfeat.lm.arpa import parse_arpa
from mtfeat.lm.loading import load_language_model, write_mapped_copy
from tests.backends.builtin.conftest import log_probability, write_arpa


@pytest.fixture
def sparse_model(tmp_path):
    """The n-grams of an ARPA file that has only 1-grams and 4-grams, so that all between must be put back."""
    draw = random.Random(0)
    words = [f"w{number}" for number in range(20)]
    model = {(word,): (-round(draw.random(), 3), -0.25) for word in ("<unk>", "<s>", "</s>", *words)}
    for ngram in draw.sample(list(itertools.product(words, repeat=4)), 500):
        model[ngram] = (-round(draw.random(), 3), 0)
    write_arpa(tmp_path / "arpa", model, 4)
    return model


def test_missing_ngrams_come_back_whatever_the_blocks_and_jobs(sparse_model, tmp_path, monkeypatch):
    whole = parse_arpa(tmp_path / "arpa", jobs=1)
    monkeypatch.setattr(arpa, "_BLOCK_BYTES", 200)
    assert parse_arpa(tmp_path / "arpa", jobs=3).tobytes() == whole.tobytes()
    phrases = [(*ngram[1:], *ngram) for ngram in sparse_model]
    start, *scores = load_language_model(tmp_path / "arpa").score_phrases(
        [["<s>"], *(["<s>", *(word for word in words if word != "<s>")] for words in phrases)]
    )
    expected = [
        log_probability(sparse_model, 4, [w for w in words if w != "<s>"], end=False) for words in phrases
    ]
    assert [score - start for score in scores] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("\n\n\\end", " x\n\n\\end", "line 536: cannot read"),
        ("\n\n\\end", "x\n\n\\end", "line 536: the word 'w[0-9]+x' is not among the 1-grams"),
        ("4=500", "4=5", "line 538: the header promises 5 4-grams, but there are 500"),
        ("4=500", f"4={10**17}", "MB of memory, and this process may use"),
    ],
)
def test_a_fault_far_into_the_file_gets_its_line(tmp_path, monkeypatch, old, new, complaint):
    model = {(word,): (-1, 0) for word in ("<unk>", "<s>", "</s>", *(f"w{number}" for number in range(20)))}
    ngrams = itertools.islice(itertools.product([f"w{number}" for number in range(5)], repeat=4), 500)
    write_arpa(tmp_path / "arpa", model | dict.fromkeys(ngrams, (-1, 0)), 4)
    (tmp_path / "arpa").write_text((tmp_path / "arpa").read_text().replace(old, new))
    monkeypatch.setattr(arpa, "_BLOCK_BYTES", 500)
    with pytest.raises(InputError, match=complaint):
        parse_arpa(tmp_path / "arpa", jobs=2)


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda content: content[:-1], "cut off.*Copy or make it again"),
        (lambda content: content[:30], "cut off"),
        (lambda content: content[:48] + b"\x09" + content[49:], "another version"),
        (lambda content: content[:-14] + b"\xff" * 14, "its end is damaged"),
        (gzip.compress, "Decompress it"),
    ],
)
def test_a_damaged_mapped_model_is_refused(sparse_model, tmp_path, damage, complaint):
    mapped = tmp_path / "mapped"
    write_mapped_copy(tmp_path / "arpa", mapped)
    assert "w3" in load_language_model(mapped)
    mapped.write_bytes(damage(mapped.read_bytes()))
    with pytest.raises(InputError, match=complaint):
        load_language_model(mapped)
