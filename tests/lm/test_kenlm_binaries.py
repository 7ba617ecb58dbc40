import random
import subprocess

import pytest

from mtfeat.errors import InputError
from mtfeat.lm.kneser_ney import train_language_model
from mtfeat.lm.loading import load_language_model

WORDS = [f"{'ñ' * (number % 7)}w{number}" for number in range(30)]  # some hash as more than one 8-byte piece


def sentences(seed, count):
    draw = random.Random(seed)
    weights = [1 / rank for rank in range(1, len(WORDS) + 1)]
    return [draw.choices(WORDS, weights, k=draw.randrange(9)) for _ in range(count)]


@pytest.fixture
def build(program, write, tmp_path):
    """build(order, *options) is the path of build_binary's output for a small pruned model."""

    def make(order, *options):
        text = write("text", map(" ".join, sentences(0, 150)))
        train_language_model(text, tmp_path / "arpa", order, prune=(0, 0, 0, 1)[:order], warn=False)
        command = [program("build_binary"), *options, tmp_path / "arpa", tmp_path / "binary"]
        subprocess.run(command, check=True, capture_output=True)
        return tmp_path / "binary"

    return make


@pytest.mark.parametrize(
    ("order", "options"),
    [
        (2, "probing"),
        (5, "-p 1.2 probing"),
        (2, "trie"),
        (5, "trie"),
        (4, "-q 6 -b 4 trie"),
        (4, "-a 22 trie"),
        (5, "-q 5 -a 1 trie"),
    ],
)
def test_each_kind_scores_as_in_kenlm(build, order, options):
    binary = build(order, *options.split())
    peer = pytest.importorskip("kenlm").Model(str(binary))
    phrases = [["<s>", *words, "</s>"] for words in sentences(0, 150) + sentences(1, 150)]
    phrases += [["w0", "new", "w0"], ["new"]]
    model = load_language_model(binary)
    expected = [peer.score(" ".join(words), bos=False, eos=False) for words in phrases]
    assert model.score_phrases(phrases) == pytest.approx(expected, abs=1e-4)
    assert WORDS[5] in model and "new" not in model


@pytest.mark.parametrize("options", ["probing", "-q 6 -a 22 trie"])
def test_a_damaged_binary_is_refused_or_read_within_its_bounds(build, tmp_path, options):
    content = build(3, *options.split()).read_bytes()
    damaged = tmp_path / "damaged"
    for bad, complaint in [(content[:900], "cut off"), (content.replace(b"on 5", b"on 4"), "not version 5")]:
        damaged.write_bytes(bad)
        with pytest.raises(InputError, match=f"{complaint}. Run build_binary again"):
            load_language_model(damaged)
    draw = random.Random(0)
    phrases = sentences(0, 20)
    for _ in range(100):
        start = draw.randrange(88, draw.choice([200, len(content) - 8]))
        damaged.write_bytes(content[:start] + draw.randbytes(8) + content[start + 8 :])
        try:
            assert len(load_language_model(damaged).score_phrases(phrases)) == len(phrases)
        except InputError as error:
            assert "cannot load this binary model" in error.message
