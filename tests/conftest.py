import contextlib
import functools
import gc
import logging
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.replay.recordings import RECORDED_PROGRAMS, RECORDINGS, StandIns, recording_path

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("MTFEAT_DATA", ROOT.parent / "shared" / "data"))

os.environ.setdefault("OMP_NUM_THREADS", "1")  # each core has a test already, and idle BLAS threads spin
if (DATA / "nltk_data").is_dir():
    os.environ["NLTK_DATA"] = str(DATA / "nltk_data")


def pytest_addoption(parser):
    parser.addoption(
        "--record",
        action="store_true",
        help="run the tests that need cdec or Moses with the programs on PATH, and record their answers",
    )


def pytest_configure(config):
    """Recording the whole suite starts from nothing, which drops the recordings that no test uses."""
    if not config.option.record or hasattr(config, "workerinput"):
        return
    if config.option.file_or_dir or config.option.keyword or config.option.markexpr:
        return
    if missing := sorted(name for name in RECORDED_PROGRAMS if not shutil.which(name)):
        raise pytest.UsageError(f"--record needs these programs on PATH: {', '.join(missing)}")
    for recording in RECORDINGS.rglob("*.json.xz"):
        recording.unlink()


def pytest_collection_modifyitems(config, items):
    if config.option.record:
        items[:] = [item for item in items if "program" in item.fixturenames]


def pytest_make_parametrize_id(val, argname):
    """Bytes stay out of test names: gzip's hold the time, and every worker must collect the same names."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    os.environ["MTFEAT_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def _unsaved_plots(request, monkeypatch):
    """Saving its plots is most of a small run, so they are only laid out, unless a test is marked `plots`."""
    from mtfeat.report.plots import _figures

    if not request.node.get_closest_marker("plots"):
        monkeypatch.setattr("mtfeat.experiment.results.write_plots", lambda _, *shown: [*_figures(*shown)])


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def data():
    """The folder of real data."""
    if not DATA.is_dir():
        pytest.skip("needs the real data: set MTFEAT_DATA to its folder")
    return DATA


@pytest.fixture(scope="session")
def unfetched(data):
    """unfetched("golden") is the path of data that `mtfeat data` does not fetch."""

    def find(name):
        return data / name if (data / name).exists() else pytest.skip(f"needs {name} in {data}")

    return find


@pytest.fixture(scope="session")
def golden(unfetched):
    """Outputs of the real decoders."""
    return unfetched("golden")


@pytest.fixture(scope="session")
def small_systems(tmp_path_factory):
    """The folder of a small system for cdec and two for Moses. Tests must not change it."""
    from tests.replay.small_systems import make_small_systems

    return make_small_systems(ROOT, tmp_path_factory.mktemp("small-systems"))


@pytest.fixture
def program(request, tmp_path_factory, monkeypatch):
    """program("cdec") is the path of the real program, or else of a stand-in that replays its answers.

    The stand-in is on PATH for the rest of the test, and fails it if it is sent anything unrecorded.
    """
    is_recording = request.config.option.record
    stand_ins = StandIns(tmp_path_factory.mktemp("programs"), recording_path(request.path), request.node.name)

    @functools.cache
    def find(name):
        real = shutil.which(name)
        # The real data is not ours to copy, and a program's answers would quote it.
        if name not in RECORDED_PROGRAMS or "data" in request.fixturenames:
            return real or pytest.skip(f"needs {name} on PATH")
        # By default the input is split into a call for each core, so all machines must count the same.
        monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)
        if real and not is_recording:
            return real
        if is_recording and not real:
            pytest.fail(f"--record needs {name} on PATH")
        monkeypatch.setenv("PATH", str(stand_ins.bin), prepend=os.pathsep)
        return stand_ins.recorder(name, real) if is_recording else stand_ins.replayer(name)

    yield find
    if is_recording:
        temporary = tmp_path_factory.getbasetemp()
        lock = temporary.parent / "recordings.lock"
        stand_ins.save(lock, local_paths=[ROOT, temporary, Path(tempfile.gettempdir(), "mtfeat-")])
    if complaints := stand_ins.complaints():
        test_file = request.path.relative_to(ROOT)
        cure = f"If that is meant, put the real programs on PATH and run: pytest --record {test_file}"
        pytest.fail(complaints[0] + cure, pytrace=False)


@contextlib.contextmanager
def _process_state_kept():
    """Undo what the command line sets up for a process of its own."""
    from mtfeat import progress

    logger = logging.getLogger("mtfeat")
    handlers, level, on_term = logger.handlers, logger.level, signal.getsignal(signal.SIGTERM)
    try:
        yield
    finally:
        logger.handlers = handlers
        logger.setLevel(level)
        signal.signal(signal.SIGTERM, on_term)
        progress.set_display(None)
        gc.enable()
        gc.unfreeze()


def _call_main(arguments, stdin, cwd):
    from mtfeat.cli import main

    with tempfile.TemporaryDirectory() as folder:
        # Real files, since the commands also use the streams' bytes and descriptors.
        given, out, err = (Path(folder, name) for name in ("in", "out", "err"))
        given.write_text(stdin, encoding="utf-8")
        with (
            given.open(encoding="utf-8") as stdin,
            out.open("w", encoding="utf-8") as stdout,
            err.open("w", encoding="utf-8", errors="backslashreplace", buffering=1) as stderr,
            pytest.MonkeyPatch.context() as patch,
            contextlib.chdir(cwd or "."),
            _process_state_kept(),
            pytest.raises(SystemExit) as end,
        ):
            for name, value in {"stdin": stdin, "stdout": stdout, "stderr": stderr}.items():
                patch.setattr(sys, name, value)
            patch.setattr(sys, "argv", ["mtfeat", *arguments])
            main()
        texts = (path.read_text(encoding="utf-8") for path in (out, err))
        return subprocess.CompletedProcess(arguments, end.value.code or 0, *texts)


@pytest.fixture(scope="session")
def cli():
    """Run a command, and check its exit status and that it shows no traceback.

    It runs in this process, which saves the imports. With `env` or `process=True` it gets its own.
    """

    def run(*arguments, status=0, stdin=None, cwd=None, env=None, process=False):
        words = list(map(str, arguments))
        if process or env:
            result = subprocess.run(
                [sys.executable, "-m", "mtfeat", *words],
                input=stdin or "",
                capture_output=True,
                encoding="utf-8",
                cwd=cwd,
                env={**os.environ, **(env or {})},
            )
        else:
            result = _call_main(words, stdin or "", cwd)
        assert "Traceback" not in result.stderr, result.stderr
        assert result.returncode == status, result.stderr
        return result

    return run


@pytest.fixture
def write(tmp_path):
    """write("name", lines) is the path of a new file."""

    def write(name, lines):
        path = tmp_path / name
        path.write_bytes("".join(f"{line}\n" for line in lines).encode())
        return path

    return write


@pytest.fixture(scope="session")
def example(root):
    return root / "grammars"
