import gzip

import numpy as np
import pytest

from mtfeat.composition.training import train_model

WORDS = "the old man kicked bucket and then red herring swam away it 's a of & olive oil".split()  # noqa: SIM905


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """Random vectors. `void` has a zero vector, and `up` and `down` add up to one."""
    folder, random = tmp_path_factory.mktemp("model"), np.random.default_rng(1)
    words = [*(f"filler{n}" for n in range(30)), *WORDS, "up", "down", "void"]
    for name in ("words", "contexts"):
        vectors = random.normal(size=(len(words), 8)).round(3)
        vectors[-2:] = -vectors[-3], np.zeros(8)
        rows = (" ".join([word, *map(str, row)]) for word, row in zip(words, vectors, strict=True))
        (folder / name).write_text(f"{len(words)} 8\n" + "\n".join(rows) + "\n")
    return train_model(folder / "model", folder / "words", folder / "contexts", tags=False)


@pytest.fixture
def grammars(tmp_path):
    """grammars({sentence: [source sides]}) writes a grammar for each sentence, and returns the <seg> file."""

    def write(sentences):
        (tmp_path / "in").mkdir()
        lines = []
        for index, (sentence, sources) in enumerate(sentences.items()):
            rules = (f"[X] ||| {s} ||| {s} ||| F=0.5 ||| 0-0\n" for s in sources)
            path = tmp_path / "in" / f"grammar.{index}.gz"
            path.write_bytes(gzip.compress("".join(rules).encode()))
            lines.append(f'<seg grammar="{path}" id="{index}"> {sentence} </seg>\n')
        (tmp_path / "in.sgm").write_text("".join(lines))
        return tmp_path / "in.sgm"

    return write


@pytest.fixture(scope="session")
def added():
    """added(grammar) maps each source side to its features, less the original F."""

    def read(path):
        data = path.read_bytes()
        rows = (
            line.split(" ||| ")
            for line in (gzip.decompress(data) if path.suffix == ".gz" else data).decode().splitlines()
        )
        pairs = {row[1]: (feature.split("=") for feature in row[3].split()) for row in rows}
        return {side: {name: float(v) for name, v in found if name != "F"} for side, found in pairs.items()}

    return read
