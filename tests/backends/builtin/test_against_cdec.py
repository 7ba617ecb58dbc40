"""The built-in decoder against cdec's stored and live output, and against the kenlm package."""

import subprocess

import pytest

from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.config.segments import read_segments
from mtfeat.config.weights import read_weights


def parse_lists(text):
    lists = {}
    for line in text.splitlines():
        number, words, values, score = line.split(" ||| ")
        features = {name: float(value) for name, value in (pair.split("=") for pair in values.split())}
        lists.setdefault(int(number), []).append(
            (words, {n: v for n, v in features.items() if v}, float(score))
        )
    return lists


def decode(folder, config, count=20, **options):
    with open_decoder("builtin", config, DecoderSettings(pop_limit=200)) as decoder:
        segments = read_segments(folder / "input.sgm")[:count]
        return list(decoder.decode(segments, read_weights(folder / "weights"), **options))


@pytest.fixture(scope="module")
def folder(golden):
    return golden / "cdec-decode"


@pytest.fixture(scope="module")
def ours(folder):
    return decode(folder, folder / "cdec.ini", k=50, unique=True)


def test_best_scores_are_at_least_cdecs(folder, ours):
    theirs = parse_lists((folder / "1best.pop200.txt").read_text())
    assert sum(kbest.scores[0] >= theirs[kbest.id][0][2] - 0.001 for kbest in ours) >= 19


def test_the_same_derivation_has_cdecs_feature_values(folder, ours):
    theirs = parse_lists((folder / "20best-unique.pop20000.txt").read_text())
    found = parse_lists("\n".join(line for kbest in ours for line in kbest.cdec_lines()))
    compared = 0
    for number, entries in theirs.items():
        by_text = {words: (features, score) for words, features, score in found[number]}
        for words, features, score in entries:
            if words in by_text and abs(by_text[words][1] - score) < 1e-4:
                assert by_text[words][0] == pytest.approx(features, abs=2e-4)
                compared += 1
    assert compared > 300


def test_language_model_scores_equal_kenlms(golden, ours):
    model = pytest.importorskip("kenlm").Model(str(golden / "lm/es.4gram.arpa.gz"))
    for kbest in ours:
        column = kbest.features[:, kbest.names.index("LanguageModel")]
        assert column == pytest.approx([model.score(text) for text in kbest.texts], abs=1e-4)


def test_a_kenlm_binary_scores_as_its_arpa_file(small_systems, program, tmp_path):
    kenlm = pytest.importorskip("kenlm")
    folder = small_systems / "cdec"
    arpa = small_systems / "lm.arpa.gz"
    binary = tmp_path / "lm.bin"
    subprocess.run([program("build_binary"), arpa, binary], check=True, capture_output=True)
    config = tmp_path / "cdec.ini"
    config.write_text((folder / "cdec.ini").read_text().replace("../lm.arpa.gz", "lm.bin"))
    model = kenlm.Model(str(binary))
    from_arpa = decode(folder, folder / "cdec.ini", count=3)
    for kbest, native in zip(decode(folder, config, count=3, k=10), from_arpa, strict=True):
        column = kbest.features[:, kbest.names.index("LanguageModel")]
        assert column == pytest.approx([model.score(text) for text in kbest.texts], abs=1e-4)
        assert kbest.scores[0] == pytest.approx(native.scores[0], abs=1e-4)


def test_the_other_penalties_equal_cdecs(small_systems, program, cli, tmp_path):
    folder = small_systems / "cdec"
    config, source = tmp_path / "cdec.ini", tmp_path / "input.sgm"
    config.write_text(
        (folder / "cdec.ini").read_text()
        + "feature_function=ArityPenalty\nfeature_function=SourceWordPenalty\n"
    )
    source.write_text((folder / "input.sgm").read_text().split("\n")[0] + "\n")
    arguments = ["-c", config, "-w", "weights", "-i", source, "-k", "1"]
    real = subprocess.run(
        [program("cdec"), *arguments], cwd=folder, capture_output=True, text=True, check=True
    )
    (theirs,), (found,) = (
        parse_lists(real.stdout)[0],
        parse_lists(cli("decode", *arguments, cwd=folder).stdout)[0],
    )
    assert found[1] == pytest.approx(theirs[1], abs=2e-4)
