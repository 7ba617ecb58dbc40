import json
import tomllib

from packaging.version import Version

from mtfeat import __version__


def test_the_version_is_the_packages_and_above_the_last_releases(root):
    assert __version__ == tomllib.loads((root / "pyproject.toml").read_text())["project"]["version"]
    released = json.loads((root / "tests/saved/table-2/run/mtfeat.json").read_text())["mtfeat"]
    assert Version(__version__) > Version(released)
