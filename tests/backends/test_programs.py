"""What both back ends do when the program or the input is bad. The programs here are small stand-ins."""

import gzip
import lzma
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.backends.clean_tables import is_clean, write_clean
from mtfeat.config.segments import Segment
from mtfeat.errors import InputError, MtfeatError
from mtfeat.textio import open_bytes

FILES = {
    "cdec": {"config": "formalism=scfg\ngrammar=table\n", "table": "[X] ||| a ||| A ||| F=1\n"},
    "moses": {
        "config": "[feature]\nPhraseDictionaryMemory name=TM num-features=1 path=table\n[weight]\nTM= 1\n",
        "table": "a ||| A ||| 0.5\n",
    },
}
# Each copies its input, in the form of the real program's lists.
COPY = {
    "cdec": r"""sed -E 's/<seg.* id="([0-9]+)"> (.*) <.seg>/\1 ||| \2 ||| F=1 ||| 0/' | FILTER""",
    "moses": r"""while [ "$1" != -n-best-list ]; do shift; done
awk -v list="$2.all" '{print; print NR-1 " ||| " $0 " ||| TM= 1 ||| 0" > list}'; cat "$2.all" | FILTER > "$2"
""",
}
SEGMENTS = [Segment(7, "a b"), Segment(3, "c")]


@pytest.fixture(params=FILES)
def kind(request):
    return request.param


@pytest.fixture
def stub(kind, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    for name, text in FILES[kind].items():
        (tmp_path / name).write_text(text)

    def start(script=None, filter="cat", **settings):
        path = tmp_path / "stub"
        path.write_text(f"#!/bin/sh\n{script or COPY[kind].replace('FILTER', filter)}\n")
        path.chmod(0o755)
        return open_decoder(
            kind, tmp_path / "config", DecoderSettings(**{"jobs": 1, "program": str(path), **settings})
        )

    return start


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_gone(pid_file):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid_file.read_text().strip()], capture_output=True)
    return state.stdout.strip()[:1] in (b"", b"Z")


def test_a_missing_program_is_named_with_its_setting(kind, stub, tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"nowhere does not exist.*--program"):
        stub(program="nowhere")
    with pytest.raises(InputError, match="table is not an executable file"):
        stub(program=str(tmp_path / "table"))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=f"{kind} is not on PATH.*--program"):
        stub(program=None)


@pytest.mark.parametrize("jobs", [1, 3])
def test_line_i_is_the_translation_of_line_i(stub, jobs, caplog):
    texts = [
        "a",
        "",
        "siehe [sic] hier [",
        "preis | menge",
        "a|||b ||| c",
        "<s> x\ry </seg>",
        "",
        "z " * 999 + "z",
    ]
    with stub(jobs=jobs) as decoder:
        lists = list(decoder.decode([Segment(9 - i, text) for i, text in enumerate(texts)], {}))
    assert [(kbest.id, kbest.texts) for kbest in lists] == [(9 - i, [text]) for i, text in enumerate(texts)]
    assert "line 3 of the input has the word '[sic]'" in caplog.text and "&#91;sic&#93;" in caplog.text


def test_an_overlong_sentence_is_refused(stub):
    with stub() as decoder, pytest.raises(InputError, match=r"line 2 .*'z z .* over 1,000 words"):
        list(decoder.decode([Segment(0, "a"), Segment(1, "z " * 1001)], {}))


def test_only_what_the_program_would_misread_is_escaped(kind, stub, tmp_path, caplog):
    with stub(workdir=tmp_path / "work") as decoder:
        (kbest,) = decoder.decode([Segment(0, "preis | menge [ &quot; & ]")], {})
    (call,) = (tmp_path / "work/calls").iterdir()
    bar = "&#124;" if kind == "moses" else "|"
    assert f"preis {bar} menge [ &quot; & ]" in (call / "input").read_text()
    assert ("&#124;" in caplog.text) == (kind == "moses")
    assert kbest.texts == ["preis | menge [ &quot; & ]"]
    again = subprocess.run(["sh", call / "command"], capture_output=True, text=True, check=True)
    assert "menge" in again.stdout


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"script": "echo no such table >&2; exit 3"}, r"(?s)exit status 3.*no such table"),
        ({"script": "kill -SEGV $$"}, "crashed"),
        ({"script": "echo sorry >&2; sed 's/.*//'"}, r"(?s)blank lines.*sorry"),
        ({"script": "true"}, "0 translations for 2 sentences"),
        ({"filter": "sed 1d"}, "1 translations for 2 sentences"),
        ({"filter": "sed s/^1/5/"}, "the id 5 stands where 1 should"),
        ({"filter": "sed 's/ 0$/ nan/'"}, "not finite"),
        ({"filter": "sed 's/|||/|/'"}, "not a k-best line"),
        ({"filter": "sed -E 's/ [a-c]/ /g'"}, "only empty translations"),
    ],
)
def test_bad_runs_fail_and_keep_their_log(stub, tmp_path, how, message):
    with pytest.raises(MtfeatError, match=message) as error, stub(**how) as decoder:
        next(decoder.decode(SEGMENTS, {}))
    (log,) = tmp_path.glob("mtfeat-*/calls/*/log")
    assert str(log.parent) in str(error.value)


def test_a_good_run_leaves_nothing(stub, tmp_path):
    with stub() as decoder:
        assert len(list(decoder.decode(SEGMENTS, {}))) == 2
    assert not list(tmp_path.glob("mtfeat-*"))


def test_a_hung_program_is_stopped_with_its_children(stub, tmp_path):
    script = f"sleep 600 & echo $! > '{tmp_path}/pid'; echo loading >&2; wait"
    with (
        pytest.raises(MtfeatError, match=r"(?s)nothing for 0.5 s.*loading"),
        stub(script, timeout=0.5) as decoder,
    ):
        list(decoder.decode(SEGMENTS, {}))
    wait_for(lambda: is_gone(tmp_path / "pid"))


def test_one_failed_shard_stops_the_others(stub, tmp_path):
    pid = tmp_path / "pid"
    script = f"if grep -q 'a b'; then echo $$ > '{pid}'; exec sleep 600; fi\n"
    script += f"until [ -s '{pid}' ]; do sleep 0.01; done; exit 1"
    with pytest.raises(MtfeatError, match="exit status 1"), stub(script, jobs=2) as decoder:
        list(decoder.decode(SEGMENTS, {}))
    assert is_gone(pid)


@pytest.mark.parametrize("kind", ["cdec"])
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_the_program_ends_when_mtfeat_is_stopped(stub, tmp_path, stop):
    pid = tmp_path / "pid"
    stub(f"echo $$ > '{pid}'; while sleep 0.05; do echo working >&2; done").close()
    (tmp_path / "weights").write_text("F 1\n")
    (tmp_path / "input").write_text("a\n")
    options = ["-c", "config", "-w", "weights", "-i", "input", "--decoder", "cdec", "--program", "./stub"]
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen(
        [sys.executable, "-m", "mtfeat", "decode", *options], cwd=tmp_path, env=environment
    ) as run:
        wait_for(lambda: pid.exists() and pid.read_text())
        run.send_signal(stop)
    wait_for(lambda: is_gone(pid))


CLEAN = b"a ||| A ||| 1\nb ||| B ||| 1\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t", b"\xef\xbb\xbf" + CLEAN),
        ("t", CLEAN.replace(b"\n", b"\r\n")),
        ("t", CLEAN[:-1]),
        ("t", b"\n" + CLEAN),
        ("t", CLEAN.replace(b"\n", b"\n \t\n\n")),
        ("t", CLEAN.decode().encode("utf-16")),
        ("t", gzip.compress(CLEAN, mtime=0)),
        ("t.gz", lzma.compress(CLEAN)),
    ],
    ids=["bom", "crlf", "unfinished", "blank first", "blanks", "utf-16", "gzip", "xz"],
)
def test_unclean_tables_are_copied(tmp_path, name, content):
    Path(tmp_path / name).write_bytes(content)
    assert not is_clean(tmp_path / name)
    write_clean(tmp_path / name, tmp_path / "clean.gz")
    assert is_clean(tmp_path / "clean.gz")
    with open_bytes(tmp_path / "clean.gz") as stream:
        assert stream.read() == CLEAN
