import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("MTFEAT_DATA", ROOT.parent / "shared" / "data"))

if (DATA / "nltk_data").is_dir():
    os.environ["NLTK_DATA"] = str(DATA / "nltk_data")


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    os.environ["MTFEAT_CACHE"] = str(tmp_path_factory.mktemp("cache"))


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
def golden(data):
    return data / "golden"


@pytest.fixture(scope="session")
def program():
    """program("cdec") is the real tool's path."""

    def find(name):
        return shutil.which(name) or pytest.skip(f"needs {name} on PATH")

    return find


@pytest.fixture(scope="session")
def cli():
    """Run the command as a user does, and check its exit status and that it shows no traceback."""

    def run(*arguments, status=0, stdin=None, cwd=None, env=None):
        result = subprocess.run(
            [sys.executable, "-m", "mtfeat", *map(str, arguments)],
            input=stdin or "",
            capture_output=True,
            encoding="utf-8",
            cwd=cwd,
            env={**os.environ, **(env or {})},
        )
        assert "Traceback" not in result.stderr, result.stderr
        assert result.returncode == status, result.stderr
        return result

    return run
