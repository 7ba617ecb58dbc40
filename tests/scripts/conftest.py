import importlib

import pytest


@pytest.fixture
def script(root, monkeypatch):
    """script("harness") is that module of scripts/."""
    monkeypatch.syspath_prepend(root / "scripts")
    return importlib.import_module
