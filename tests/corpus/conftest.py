import gzip

import pytest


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


@pytest.fixture(scope="session")
def read_grammar():
    """{(source, target): ({feature: value}, links)}"""

    def read(path):
        rules = {}
        for line in gzip.decompress(path.read_bytes()).decode().split("\n")[:-1]:
            _, source, target, features, links = line.split(" ||| ")
            assert (source, target) not in rules
            values = {name: float(value) for name, value in (item.split("=") for item in features.split())}
            rules[source, target] = values, links
        return rules

    return read
