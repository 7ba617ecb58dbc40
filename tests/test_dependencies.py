import ast
import importlib.metadata
import sys
import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ZSTD_MODULES = {"backports", "compression"}  # each is there only in some versions of Python


def imported_modules(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_imported_library_is_declared(root):
    project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    declared = {"mtfeat"}
    for requirements in (project["dependencies"], *project["optional-dependencies"].values()):
        declared.update(canonicalize_name(Requirement(each).name) for each in requirements)
    distributions = importlib.metadata.packages_distributions()
    libraries = set(imported_modules(root / "mtfeat")) - sys.stdlib_module_names - ZSTD_MODULES
    undeclared = []
    for module in sorted(libraries):
        names = map(canonicalize_name, [module, *distributions.get(module, [])])
        if declared.isdisjoint(names):
            undeclared.append(module)
    assert undeclared == []
