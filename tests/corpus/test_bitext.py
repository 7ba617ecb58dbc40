"""Reading a corpus in parts, against reading it whole."""

from functools import partial

import pytest

from mtfeat.api import InputError
from mtfeat.corpus import bitext
from mtfeat.textio import write_lines


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(bitext, "_SENTENCES_PER_PART", 4)
    monkeypatch.setattr(bitext, "sentence_blocks", partial(bitext.sentence_blocks, size=20))


def files(folder, sources, targets, alignments, ending=()):
    write_lines(folder / "f", (f"a{n} b" for n in range(sources)))
    write_lines(folder / "e", ("x " * (n + 1) for n in range(targets)))
    write_lines(folder / "links", [*(f"1-{n % 2}" for n in range(alignments)), *ending])
    return [folder / name for name in ("f", "e", "links")]


@pytest.mark.parametrize("pairs", [1, 8, 23])
@pytest.mark.parametrize("blank_lines", [0, 6])
def test_the_parts_make_up_the_corpus(tmp_path, pairs, blank_lines):
    parts = list(bitext.stream_bitext(files(tmp_path, pairs, pairs, pairs, [""] * blank_lines)))
    assert [part.target.sentences for part in parts] == [min(4, pairs - n) for n in range(0, pairs, 4)]
    words = [word for part in parts for word in bitext.vocabulary(part.source)[2:] if word != "b"]
    assert words == [f"a{n}" for n in range(pairs)]
    assert sum(len(part.links()) for part in parts) == 2 * pairs


@pytest.mark.parametrize("lengths", [(8, 9, 8), (19, 6, 19), (8, 8, 7), (8, 8, 15), (3, 4, 4)])
def test_unequal_files_are_refused_as_when_read_whole(tmp_path, lengths):
    paths = files(tmp_path, *lengths)
    with pytest.raises(InputError, match="lines") as whole:
        bitext.read_bitext(paths, 5)
    with pytest.raises(InputError) as streamed:
        list(bitext.stream_bitext(paths))
    assert str(streamed.value) == str(whole.value)
