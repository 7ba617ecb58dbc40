"""The stand-ins, on a small program that is written here."""

import gzip
import random
import subprocess
import sys

import pytest

from tests.replay.recordings import StandIns, read_recording

PROGRAM = f"""#!{sys.executable} -S
import sys
open(sys.argv[3], "w").write("written")
print("answer")
print("read", sys.argv[2], file=sys.stderr)
sys.exit(3)
"""


def grammar(changes=()):
    """Return rules that are too many to be kept in a recording, with some of their values changed."""
    draw = random.Random(0)
    values = {number: draw.uniform(0, 5) for number in range(2000)}
    for number, change in changes:
        values[number] = change(values)
    return "".join(f"[X] ||| f{number} ||| e ||| F={value:.6g}\n" for number, value in values.items())


def call(executable, folder, *, rules=None, weight="0.3", option="-c", text="a b", compress=gzip.compress):
    folder.mkdir()
    (folder / "grammar.gz").write_bytes(compress((rules or grammar()).encode()))
    (folder / "weights").write_text(f"F {weight}\n")
    (folder / "cdec.ini").write_text(f"weights={folder}/weights\n")
    line = f'<seg grammar="{folder}/grammar.gz" id="0"> {text} </seg>\n'
    command = [executable, option, folder / "cdec.ini", folder / "out"]
    return subprocess.run(command, input=line, capture_output=True, text=True)


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recording")
    (folder / "real").write_text(PROGRAM)
    (folder / "real").chmod(0o755)
    stand_ins = StandIns(folder, folder / "recording.json.xz", "a test")
    call(stand_ins.recorder("cdec", folder / "real"), folder / "system")
    stand_ins.save(folder / "lock", [folder])
    (folder / "real").unlink()
    return folder / "recording.json.xz"


@pytest.mark.parametrize(
    "noise",
    [{}, {"weight": "0.30000000000000004", "rules": grammar([(7, lambda values: values[7] + 1e-5)])}],
    ids=["the same", "last digits"],
)
def test_the_answer_comes_back_in_another_folder(recording, tmp_path, noise):
    stand_ins = StandIns(tmp_path, recording, "a test")
    result = call(stand_ins.replayer("cdec"), tmp_path / "elsewhere", **noise)
    assert (result.returncode, result.stdout, result.stderr) == (3, "answer\n", "read <path>\n")
    assert (tmp_path / "elsewhere/out").read_text() == "written"
    assert stand_ins.complaints() == []


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ({"option": "-f"}, "+-f"),
        ({"text": "a c"}, "a c </seg>"),
        ({"weight": "0.3001"}, "-F 0.3\n+F 0.3001"),
        ({"rules": grammar().replace("f1500", "g1500")}, "<gzip file 3.gz>"),
        ({"rules": grammar([(1500, lambda values: values[1500] + 0.01)])}, "<gzip file 3.gz>"),
        ({"compress": bytes}, "<file 3.gz>"),
    ],
    ids=["argument", "input", "weight", "word", "value", "compression"],
)
def test_anything_else_is_refused_with_the_difference(recording, tmp_path, change, shown):
    stand_ins = StandIns(tmp_path, recording, "a test")
    result = call(stand_ins.replayer("cdec"), tmp_path / "elsewhere", **change)
    assert result.returncode == 97 and result.stdout == ""
    assert stand_ins.complaints() == [result.stderr] and shown in result.stderr
    assert not (tmp_path / "elsewhere/out").exists()


def test_a_path_of_this_machine_is_not_saved(tmp_path):
    stand_ins = StandIns(tmp_path, tmp_path / "recording.json.xz", "a test")
    subprocess.run([stand_ins.recorder("cdec", "true")], input=f"in {tmp_path}", text=True, check=True)
    with pytest.raises(pytest.fail.Exception, match="would replay nowhere else"):
        stand_ins.save(tmp_path / "lock", [tmp_path])
    assert read_recording(tmp_path / "recording.json.xz") == {}
