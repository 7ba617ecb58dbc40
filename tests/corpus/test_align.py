import random
import subprocess
import sys

import pytest

from mtfeat import _corpus
from mtfeat.corpus.align import align_words, find_aligner
from mtfeat.corpus.alignment_text import format_alignment, parse_alignment
from mtfeat.errors import InputError, MtfeatError
from mtfeat.textio import read_lines


def grow_diag_final_and(*directions):
    stores = _corpus.Alignment(), _corpus.Alignment()
    for store, links in zip(stores, directions, strict=True):
        store.add(format_alignment(links).encode() + b"\n")
    return parse_alignment(_corpus.symmetrise(*stores, 0, 1), "", 1)


def test_links_grow_from_the_intersection():
    forward, reverse = {(0, 0), (1, 1), (5, 5), (3, 0)}, {(0, 0), (2, 2), (5, 7)}
    # 3-0 is far from the rest and its target is taken; 5-5 is taken first at the end, which bars 5-7.
    assert grow_diag_final_and(forward, reverse) == {(0, 0), (1, 1), (2, 2), (5, 5)}


def test_equals_atools(program, write):
    draw = random.Random(0)

    def direction():
        return {(i, min(11, max(0, i + draw.randint(-2, 2)))) for i in range(12) if draw.random() < 0.8}

    pairs = [(direction(), {(j, i) for i, j in direction()}) for _ in range(500)]
    files = [write(f"side{side}", [format_alignment(pair[side]) for pair in pairs]) for side in (0, 1)]
    command = [program("atools"), "-i", files[0], "-j", files[1], "-c", "grow-diag-final-and"]
    theirs = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert [format_alignment(grow_diag_final_and(*pair)) for pair in pairs] == theirs


@pytest.mark.parametrize("aligner", ["hmm", "builtin", "fast_align", "eflomal"])
def test_finds_most_of_the_examples_links(program, example, write, tmp_path, aligner):
    if aligner not in ("hmm", "builtin"):
        program(aligner) if aligner == "fast_align" else pytest.importorskip(aligner)
    source, target, gold = (read_lines(example / f"train.{name}")[:120] for name in ("en", "es", "align"))
    align_words(write("en", source), write("es", target), tmp_path / "links", aligner, jobs=1)
    ours, truth = (
        {(n, link) for n, line in enumerate(lines) for link in parse_alignment(line, "", n)}
        for lines in (read_lines(tmp_path / "links"), gold)
    )
    assert 2 * len(ours & truth) / (len(ours) + len(truth)) > 0.6


@pytest.mark.parametrize("aligner", ["hmm", "builtin"])
def test_a_cipher_is_solved_alike_on_any_number_of_threads(write, tmp_path, aligner):
    """Each word has one translation, and the first two change places."""
    draw = random.Random(0)
    source = [draw.sample(range(200), draw.randint(4, 16)) for _ in range(8000)]
    texts = [
        write("f", ["", *(" ".join(f"f{word}" for word in words) for words in source)]),
        write("e", ["x", *(" ".join(f"e{word}" for word in [b, a, *rest]) for a, b, *rest in source)]),
    ]
    for jobs in (1, 3):
        align_words(*texts, tmp_path / f"links{jobs}", aligner, jobs=jobs)
    truth = [format_alignment({(0, 1), (1, 0), *((i, i) for i in range(2, len(words)))}) for words in source]
    assert read_lines(tmp_path / "links1") == read_lines(tmp_path / "links3") == ["", *truth]


def test_the_builtin_aligner_agrees_with_fast_align(program, example, write, tmp_path):
    program("fast_align")
    texts = [write(name, read_lines(example / f"train.{name}")[:400]) for name in ("en", "es")]
    found = []
    for aligner in ("builtin", "fast_align"):
        align_words(*texts, tmp_path / aligner, aligner, jobs=1)
        found.append(
            {(n, link) for n, line in enumerate(read_lines(tmp_path / aligner)) for link in line.split()}
        )
    assert 2 * len(found[0] & found[1]) / sum(map(len, found)) > 0.9


@pytest.fixture
def stand_in(write, tmp_path, monkeypatch):
    """Puts a fast_align with the given Python body on PATH."""

    def install(body):
        write("fast_align", [f"#!{sys.executable}", "import sys", body]).chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))

    return install


def test_awkward_lines_stay_in_step(stand_in, write, tmp_path, caplog):
    stand_in(
        "for line in open(sys.argv[2]): print('%d-%d' % tuple(len(s.split()) - 1 for s in line.split('|||')))"
    )
    source, target = ["a ||| b", "", "c\xa0d e", "w " * 1001, "f"], ["x", "y", "z", "z", "u v"]
    summary = align_words(write("f", source), write("e", target), tmp_path / "links", "fast_align", jobs=2)
    assert read_lines(tmp_path / "links") == ["2-0", "", "1-0", "", "0-1"] and summary.skipped == 2
    assert "f, line 2: the line is empty" in caplog.text and "f, line 4: the line has over" in caplog.text


@pytest.mark.parametrize(("body", "message"), [("sys.exit('no memory')", "no memory"), ("", "gave 0 lines")])
def test_a_failed_aligner_leaves_nothing(stand_in, write, tmp_path, body, message):
    stand_in(body)
    with pytest.raises(MtfeatError, match=message):
        align_words(write("f", ["a"]), write("e", ["x"]), tmp_path / "links", "fast_align")
    assert not (tmp_path / "links").exists()


def test_a_missing_aligner_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="put fast_align on PATH"):
        find_aligner("fast_align")
