import bz2
import gzip
import lzma
import random
from pathlib import Path

import pytest
from xopen import zstd

from mtfeat import textio
from mtfeat.config.segments import format_segment, read_segments
from mtfeat.config.weights import read_weights, write_weights
from mtfeat.errors import InputError
from mtfeat.saved import new_folder, read_manifest, write_manifest
from mtfeat.text.escapes import escape, unescape
from mtfeat.textio import huge_pages

LINES = ["año\u2028uno", "", "dos\x85 tres"]
CLEAN = "\n".join(LINES) + "\n"


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress, zstd.compress])
@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN[:-1].encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
    ],
)
def test_files_as_people_save_them(tmp_path, content, compress):
    path = tmp_path / "él file.gz"
    path.write_bytes(compress(content))
    assert textio.read_lines(path) == LINES


@pytest.mark.parametrize("read_bytes", [1, 7, 1 << 18])
def test_joined_xz_files_are_read_whole(tmp_path, monkeypatch, read_bytes):
    monkeypatch.setattr("mtfeat.textio.reading._XZ_READ_BYTES", read_bytes)
    (tmp_path / "text.xz").write_bytes(lzma.compress(CLEAN.encode()) * 3)
    assert textio.read_lines(tmp_path / "text.xz") == LINES * 3


def test_blocks_do_not_depend_on_their_size(tmp_path):
    rng = random.Random(0)
    for _ in range(200):
        text = "".join(rng.choices(["é", "a", "\r", "\n", "\r\n"], k=40)) + "\nend"
        (tmp_path / "text").write_bytes(text.encode())
        blocks = list(textio.read_blocks(tmp_path / "text", size=rng.randint(1, 9)))
        assert b"".join(block for _, block in blocks).decode() == text.replace("\r\n", "\n") + "\n"
        assert blocks[-1][0] + blocks[-1][1].count(b"\n") == text.count("\n") + 2


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("one\naño\n".encode("latin-1"), "line 2: .*Latin-1"),
        ("one\n".encode("utf-16-le"), "UTF-16"),
        (gzip.compress(b"one\n" * 99)[:-9], "cut off"),
        (bz2.compress(b"one\n" * 99)[:-9], "cut off"),
        (lzma.compress(b"one\n" * 99)[:-9], "cut off"),
        (zstd.compress(b"one\n" * 99)[:-3], "cut off"),
        (zstd.compress(b"one\n" * 99)[:4] + b"\xff" * 20, "damaged"),
        (b"ok\n" + b"x" * 99, "line 2: the line is over"),
    ],
)
def test_the_cause_is_named(tmp_path, monkeypatch, content, complaint):
    monkeypatch.setattr(textio.reading, "MAX_LINE_BYTES", 50)
    (tmp_path / "text").write_bytes(content)
    with pytest.raises(InputError, match=complaint):
        list(textio.read_blocks(tmp_path / "text", size=10))


@pytest.mark.parametrize("suffix", [".gz", ".bz2", ".xz", ".zst"])
def test_output_is_compressed_by_its_suffix(tmp_path, suffix):
    textio.write_lines(tmp_path / f"out{suffix}", LINES)
    decompress = {".gz": gzip, ".bz2": bz2, ".xz": lzma, ".zst": zstd}[suffix].decompress
    assert decompress((tmp_path / f"out{suffix}").read_bytes()).decode() == CLEAN


def test_a_stray_nul_is_text_wherever_it_stands(write):
    for lines in (["a\0"], ["The boat is red.", "We eat\0 bread."]):
        assert textio.read_lines(write("text", lines)) == lines


def test_a_column_is_no_part_of_the_files_name(write, tmp_path):
    path = write("pairs.tsv", ["a\tb"])
    assert textio.split_column(f"{path}::2") == (path, "2")
    assert textio.resolve_name("pairs.tsv::2", tmp_path) == textio.with_column(path, "2")
    assert textio.is_stream(Path("-::2"))
    textio.require_file(f"{path}::2")
    with pytest.raises(InputError, match=r"absent\.tsv: no such file"):
        textio.require_file(tmp_path / "absent.tsv::2")
    with pytest.raises(InputError, match="would overwrite the input"):
        textio.refuse_overwrite(path, [f"{path}::2"])
    odd = write("pairs.tsv::2", ["c"])
    assert textio.split_column(odd) == (odd, None)


def test_a_failed_write_leaves_the_old_file_alone(tmp_path):
    textio.write_lines(tmp_path / "out.gz", ["old"])
    with pytest.raises(ZeroDivisionError):
        textio.write_lines(tmp_path / "out.gz", (str(1 / n) for n in (1, 0)))
    assert [gzip.decompress(path.read_bytes()) for path in tmp_path.iterdir()] == [b"old\n"]


def test_a_saved_folder_replaces_only_its_own_files(tmp_path):
    for name in ("first", "second"):
        with new_folder(tmp_path / "out", "model") as folder:
            (folder / name).touch()
            write_manifest(folder, "model", 2, {})
        if name == "first":
            (tmp_path / "out/notes").touch()
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"second", "notes", "mtfeat.json"}
    with pytest.raises(InputError, match="Upgrade"):
        read_manifest(tmp_path / "out", "model", 1)
    with pytest.raises(InputError, match="is not a model"), new_folder(tmp_path, "model"):
        pass


def test_unescaping_undoes_escaping_once():
    assert unescape(escape("&lt; [a|b] 'c'")) == "&lt; [a|b] 'c'"


def test_seg_lines_find_grammars_that_moved_with_them(tmp_path):
    (tmp_path / "grammar.7").touch()
    (tmp_path / "in").write_text(" <seg grammar='/gone/grammar.7' id=7> a  b </seg> ||| ref\n\nplain\n")
    first, *others = read_segments(tmp_path / "in")
    assert format_segment(first) == f'<seg grammar="{tmp_path}/grammar.7" id="7"> a b </seg> ||| ref'
    assert [(segment.id, segment.text) for segment in others] == [(8, ""), (9, "plain")]
    (tmp_path / "grammar.7").unlink()
    with pytest.raises(InputError, match=r"line 1: the grammar /gone/grammar\.7 does not exist"):
        read_segments(tmp_path / "in")


def test_weights_round_trip_and_refuse_text(tmp_path):
    write_weights(tmp_path / "w", {"A": 0.1 + 0.2, "B": -1e-9})
    assert read_weights(tmp_path / "w") == {"A": 0.1 + 0.2, "B": -1e-9}
    (tmp_path / "w").write_text("# start\nA=1\nB 0,5\n")
    with pytest.raises(InputError, match="line 3"):
        read_weights(tmp_path / "w")


def test_writing_and_copying_in_huge_pages_keeps_the_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(huge_pages, "_HUGE_PAGE", 8)
    parts = [bytes(range(size)) for size in (3, 0, 5, 8, 21, 1)]
    with huge_pages.write_in_huge_pages(tmp_path / "written") as stream:
        for part in parts:
            stream.write(part)
    huge_pages.copy_in_huge_pages(tmp_path / "written", tmp_path / "copy")
    assert (tmp_path / "copy").read_bytes() == b"".join(parts)
