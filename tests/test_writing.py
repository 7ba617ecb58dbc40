"""What commands leave behind when writing goes wrong."""

import os
import resource
import signal
import subprocess
import sys
import time

import pytest

MTFEAT = [sys.executable, "-m", "mtfeat", "-q"]
RULE = "[X] ||| a b ||| c ||| F=1\n"


def with_full_disk(folder, *arguments):
    """No file may grow past 1,000 bytes."""

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}  # a .pyc that is cut off breaks every later import
    result = subprocess.run(
        [*MTFEAT, *map(str, arguments)], cwd=folder, env=env, preexec_fn=limit, capture_output=True, text=True
    )
    assert result.returncode == 1 and "Traceback" not in result.stderr, result.stderr
    assert not list(folder.glob(".*"))
    return result.stderr


def test_the_sides_of_a_corpus_stay_in_step(tmp_path):
    for name, text in {
        "long": "a long line of words\n" * 60,
        "short": "a\n" * 60,
        "1": "old",
        "2": "old",
    }.items():
        (tmp_path / name).write_text(text)
    error = with_full_disk(tmp_path, "prepare", "long", "short", "-l", "en", "-o", "1", "-o", "2", "-j", 1)
    assert "1: could not be written (File too large). Make room" in error
    assert (tmp_path / "1").read_text() == (tmp_path / "2").read_text() == "old"


@pytest.mark.parametrize(
    "command", [["model", "train", "--vectors", "vectors"], ["annotate", "table", "-j", 1]]
)
def test_a_failed_write_names_the_output(tmp_path, command):
    (tmp_path / "vectors").write_text("".join(f"w{n} {n % 7} {n % 5} 1\n" for n in range(600)))
    (tmp_path / "table").write_text(RULE * 100)
    assert "error: out: could not be written" in with_full_disk(tmp_path, *command, "-o", "out")
    assert not (tmp_path / "out").exists()


def test_dev_stdout_is_appended_to(tmp_path):
    (tmp_path / "table").write_text(RULE)
    (tmp_path / "log").write_text("first\n")
    with (tmp_path / "log").open("a") as log:
        subprocess.run(
            [*MTFEAT, "annotate", "table", "-o", "/dev/stdout"], cwd=tmp_path, stdout=log, check=True
        )
    assert (tmp_path / "log").read_text() == f"first\n{RULE[:-1]} SegOn=1\n"


@pytest.mark.parametrize(
    ("output", "complaint"), [("-", "cannot go to standard output"), (".", "working directory")]
)
def test_a_folder_needs_a_name_of_its_own(cli, tmp_path, output, complaint):
    (tmp_path / "vectors").write_text("a 1 0\nb 0 1\n")
    (tmp_path / "here").mkdir()
    result = cli("model", "train", "--vectors", "../vectors", "-o", output, status=2, cwd=tmp_path / "here")
    assert complaint in result.stderr
    assert not list((tmp_path / "here").iterdir())


def test_results_are_utf8_in_any_locale(cli, tmp_path):
    (tmp_path / "año").write_text(RULE)
    assert cli("check", "año", cwd=tmp_path, env={"PYTHONIOENCODING": "latin-1"}).stdout.startswith("año")


def test_ctrl_c_stops_busy_workers(tmp_path):
    (tmp_path / "table").write_text(RULE)
    (tmp_path / "slow.py").write_text(
        "import time\nfrom mtfeat.features import Feature\nclass Slow(Feature):\n names = ['S']\n"
        " def source_values(self, *_):\n  open('started', 'w').close()\n  time.sleep(1000)\n"
    )
    command = [*MTFEAT, "annotate", "table", "-o", "out", "--feature", "slow.py", "-j", "2"]
    process = subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    )
    try:
        while process.poll() is None and not (tmp_path / "started").exists():
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGINT)
        assert b"Traceback" not in process.communicate(timeout=100)[1]
    finally:
        process.kill()
    assert process.returncode and not list(tmp_path.glob("*out*"))
