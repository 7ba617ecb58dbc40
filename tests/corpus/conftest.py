import gzip

import pytest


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
