import hashlib
import itertools
import random
import resource
import subprocess

import pytest

from mtfeat.errors import InputError, WriteError
from mtfeat.lm.arpa import parse_arpa
from mtfeat.lm.kneser_ney import train_language_model
from mtfeat.lm.loading import load_language_model
from mtfeat.textio import read_lines


def read_arpa(path):
    rows = [line.split("\t") for line in path.read_bytes().decode().split("\n") if "\t" in line]
    return {tuple(row[1].split(" ")): (float(row[0]), float(row[2]) if row[2:] else 0.0) for row in rows}


def log_probability(model, words):
    if words in model:
        return model[words][0]
    return model.get(words[:-1], (0, 0))[1] + log_probability(model, words[1:])


def test_a_case_worked_by_hand(write, tmp_path):
    train_language_model(write("text", ["a b", "a"]), tmp_path / "lm", 2)
    model = read_arpa(tmp_path / "lm")
    # Distinct predecessors: a 1, b 1, </s> 2. The discounts free 2 of the 4, shared among 4 words.
    assert 10 ** model["<unk>",][0] == pytest.approx(0.125, rel=1e-5)
    assert 10 ** model["b",][0] == pytest.approx(0.25, rel=1e-5)
    assert 10 ** model["a", "b"][0] == pytest.approx(0.5 / 2 + 0.5 * 0.25, rel=1e-5)
    assert 10 ** model["<s>", "a"][0] == pytest.approx(1 / 2 + 0.5 * 0.25, rel=1e-5)


@pytest.mark.parametrize(("order", "prune"), [(1, ()), (2, ()), (3, (0, 1)), (4, (0, 0, 1, 2)), (3, (8,))])
def test_every_distribution_sums_to_one(write, tmp_path, order, prune):
    draw = random.Random(order)
    lines = [" ".join(draw.choices("abcdef", [40, 20, 9, 5, 2, 1], k=draw.randrange(7))) for _ in range(80)]
    summary = train_language_model([write("text", lines)], tmp_path / "lm", order, prune=prune)
    model = read_arpa(tmp_path / "lm")
    assert summary.ngrams == tuple(sum(len(key) == n + 1 for key in model) for n in range(order))
    words = [key[0] for key in model if len(key) == 1 and key != ("<s>",)]
    for context in itertools.product(["<s>", "a", "b", "c"], repeat=order - 1):
        assert sum(10 ** log_probability(model, (*context, w)) for w in words) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("prune", [(0,), (0, 0, 1), (0, 1, 2, 3)])
def test_equals_lmplz(program, example, write, tmp_path, prune):
    text = write("text", read_lines(example / "train.es")[:250])
    command = [program("lmplz"), "-o", "4", "-S", "40M", "--vocab_estimate", "10000", "-T", tmp_path]
    command += ["--arpa", tmp_path / "theirs", "--prune", *map(str, prune)]
    subprocess.run(command, input=text.read_bytes(), check=True, capture_output=True)
    train_language_model(text, tmp_path / "ours", prune=prune)
    ours, theirs = read_arpa(tmp_path / "ours"), read_arpa(tmp_path / "theirs")
    assert ours.keys() == theirs.keys()
    theirs["<s>",] = (0, theirs["<s>",][1])  # never predicted
    assert max(abs(a - b) for key in ours for a, b in zip(ours[key], theirs[key], strict=True)) < 1e-3


def test_a_tiny_corpus_gets_a_stated_and_recorded_fallback(cli, write, tmp_path):
    text = write("text", ["the cat sat", "a dog ran", "the dog sat"])
    result = cli("lm", text, "--order", 3, "-o", tmp_path / "lm")
    assert "too small" in result.stderr and "0.5, 1 and 1.5" in result.stderr
    assert "--discount-fallback" in (tmp_path / "lm").read_text().splitlines()[0]
    kenlm = pytest.importorskip("kenlm")
    model = kenlm.Model(str(tmp_path / "lm"))
    assert model.score("the cat sat") > model.score("sat cat the")


def test_the_fallback_can_be_refused(write, tmp_path):
    with pytest.raises(InputError, match=r"too small.*--discount-fallback"):
        train_language_model(write("text", ["a b", "c"]), tmp_path / "lm", 3, discount_fallback=False)
    assert [path.name for path in tmp_path.iterdir()] == ["text"]


def test_markers_files_and_jobs_do_not_change_the_model(write, tmp_path, caplog):
    train_language_model(write("clean", ["a b c", "b\xa0x c", "<s>x a"]), tmp_path / "one", jobs=1)
    parts = [write("first", ["\ufeffa  b\tc\r"]), write("second", ["<s> b\xa0x\r<unk> c </s>", "<s>x a"])]
    train_language_model(parts, tmp_path / "two", jobs=2)
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()
    assert "second, line 1: <s>" in caplog.text


@pytest.mark.parametrize("seed", range(24))
def test_a_mapped_model_has_the_bytes_of_the_parsed_arpa_text(write, tmp_path, seed):
    draw = random.Random(seed)
    order = 1 + seed % 8
    words = ["a", "b", "<UNK>", "é", "\\", "-1", "c"][: draw.randint(1, 7)]
    weights = [1 / rank**2 for rank in range(1, len(words) + 1)]
    text = write(
        "text", ["a", *(" ".join(draw.choices(words, weights, k=draw.randrange(12))) for _ in range(60))]
    )
    prune = sorted(draw.choices([0, 0, 1, 2, 9], k=order))
    train_language_model(text, tmp_path / "arpa", order, prune=prune)
    train_language_model(text, tmp_path / "mapped", order, prune=prune, mapped=True)
    assert (tmp_path / "mapped").read_bytes() == parse_arpa(tmp_path / "arpa").tobytes()


def test_the_mapped_layout_changes_only_with_its_version(cli, write, tmp_path):
    """Exported systems hold such files, so even a change to a hash function would spoil them."""
    cli("lm", write("text", ["a b", "a"]), "--order", 2, "--mapped", "-o", tmp_path / "lm")
    assert load_language_model(tmp_path / "lm").score_phrases([["b"]]) == [pytest.approx(-0.60206)]
    assert hashlib.sha256((tmp_path / "lm").read_bytes()).hexdigest()[:16] == "6c34e0b243aa523d"


@pytest.fixture(scope="module")
def long_text(tmp_path_factory):
    """A text with enough n-grams for several bins."""
    draw = random.Random(0)
    words = [str(int(draw.paretovariate(0.4))) for _ in range(80_000)]
    path = tmp_path_factory.mktemp("text") / "text"
    path.write_text("".join(" ".join(words[at : at + 10]) + "\n" for at in range(0, len(words), 10)))
    return path


def test_the_model_depends_on_neither_the_memory_nor_the_jobs(long_text, tmp_path):
    for mapped in (False, True):
        train_language_model(long_text, tmp_path / "whole", mapped=mapped, jobs=1)
        train_language_model(long_text, tmp_path / "spilled", mapped=mapped, memory=0.0002, jobs=3)
        assert (tmp_path / "spilled").read_bytes() == (tmp_path / "whole").read_bytes()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["spilled", "whole"]


def test_bins_leave_the_probabilities_summing_to_one(long_text, tmp_path):
    train_language_model(long_text, tmp_path / "lm", mapped=True)
    model = load_language_model(tmp_path / "lm")
    words = {*long_text.read_text().split(), "</s>", "<unk>"}
    for context in (["<s>"], ["1", "1", "1"], ["2", "9", "3"], ["<s>", "4", "30"]):
        alone, *scores = model.score_phrases([context, *([*context, word] for word in words)])
        assert sum(10 ** (score - alone) for score in scores) == pytest.approx(1, abs=1e-5)


def test_a_full_disk_stops_the_spilling_and_leaves_nothing(long_text, tmp_path):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 19, limits[1]))
    try:
        train_language_model(long_text, tmp_path / "lm", prune=[99])  # the model itself fits
        (tmp_path / "lm").unlink()
        with pytest.raises(WriteError, match="lm: could not be written"):
            train_language_model(long_text, tmp_path / "lm", prune=[99], memory=0.0002)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not any(tmp_path.iterdir())


def test_a_mapped_model_is_not_compressed(write, tmp_path):
    with pytest.raises(InputError, match=r"Leave out \.gz"):
        train_language_model(write("text", ["a"]), tmp_path / "lm.gz", mapped=True)


@pytest.mark.parametrize(
    ("lines", "settings", "message"),
    [
        (["", " "], {}, "no words"),
        (["a"], {"order": 0}, "order is 0"),
        (["a"], {"order": 9, "mapped": True}, "give 1 to 8"),
        (["a"], {"memory": 0}, "GB above 0"),
        (["a"], {"prune": (1, 0)}, "must not fall"),
        (["a"], {"order": 2, "prune": (0, 0, 1)}, "at most 2"),
    ],
)
def test_bad_input(write, tmp_path, lines, settings, message):
    with pytest.raises(InputError, match=message):
        train_language_model(write("text", lines), tmp_path / "lm", **settings)


def test_empty_lines_are_counted(write, tmp_path, caplog):
    train_language_model([write("first", ["a"]), write("second", ["b", "", " "])], tmp_path / "lm")
    assert "second, line 2: the line is empty, and counts as a sentence of no words (2 lines" in caplog.text


def test_the_text_is_not_overwritten(write):
    text = write("text", ["a"])
    with pytest.raises(InputError, match="overwrite"):
        train_language_model(text, text)


def test_a_bad_byte_in_a_model_spoils_only_its_own_words(write, tmp_path, caplog):
    train_language_model(write("text", ["a b X", "a Y b"]), tmp_path / "lm", 2)
    damaged = (tmp_path / "lm").read_bytes().replace(b"X", b"caf\xe9").replace(b"Y", b"caf\xe8")
    (tmp_path / "damaged").write_bytes(damaged)
    clean, other = (load_language_model(tmp_path / name) for name in ("lm", "damaged"))
    phrases = [["a", "b"], ["b", "café", "a"]]
    assert other.score_phrases(phrases) == clean.score_phrases(phrases)
    assert "not UTF-8" in caplog.text
