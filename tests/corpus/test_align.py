import random
import subprocess
import sys

import pytest

from mtfeat.corpus.align import align_words, find_aligner
from mtfeat.corpus.links import format_links, grow_diag_final_and, parse_links
from mtfeat.errors import InputError, MtfeatError
from mtfeat.textio import read_lines


def test_links_grow_from_the_intersection():
    forward, reverse = {(0, 0), (1, 1), (5, 5), (3, 0)}, {(0, 0), (2, 2), (5, 7)}
    # 3-0 is far from the rest and its target is taken; 5-5 is taken first at the end, which bars 5-7.
    assert grow_diag_final_and(forward, reverse) == {(0, 0), (1, 1), (2, 2), (5, 5)}


def test_equals_atools(program, write):
    draw = random.Random(0)

    def direction():
        return {(i, min(11, max(0, i + draw.randint(-2, 2)))) for i in range(12) if draw.random() < 0.8}

    pairs = [(direction(), {(j, i) for i, j in direction()}) for _ in range(500)]
    files = [write(f"side{side}", [format_links(pair[side]) for pair in pairs]) for side in (0, 1)]
    command = [program("atools"), "-i", files[0], "-j", files[1], "-c", "grow-diag-final-and"]
    theirs = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert [format_links(grow_diag_final_and(*pair)) for pair in pairs] == theirs


@pytest.mark.parametrize("aligner", ["fast_align", "eflomal"])
def test_finds_most_of_the_examples_links(program, example, write, tmp_path, aligner):
    program(aligner) if aligner == "fast_align" else pytest.importorskip(aligner)
    source, target, gold = (read_lines(example / f"train.{name}")[:120] for name in ("en", "es", "align"))
    align_words(write("en", source), write("es", target), tmp_path / "links", aligner, jobs=1)
    ours, truth = (
        {(n, link) for n, line in enumerate(lines) for link in parse_links(line, "", n)}
        for lines in (read_lines(tmp_path / "links"), gold)
    )
    assert 2 * len(ours & truth) / (len(ours) + len(truth)) > 0.6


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
