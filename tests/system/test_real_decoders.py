"""The real cdec and Moses read what annotate writes."""

import re
from collections import Counter

import pytest

from mtfeat.config.moses_ini import read_moses_config
from mtfeat.config.segments import format_segment, read_segments
from mtfeat.config.weights import read_weights, write_weights
from mtfeat.features import Feature, NoSeg, SegOn, SegScore
from mtfeat.rules import filtering as cut
from mtfeat.system.annotate import annotate
from mtfeat.textio import read_lines, write_lines
from tests.replay.run_directly import run, run_cdec, run_moses

SENTENCES = 2


class Articles(Feature):
    """Its sum over a derivation shows in the translation, whichever rules were used."""

    names = ("Articles",)
    open_ended = True

    def rule_values(self, rule, sentence):
        return {
            "Articles": -rule.target.tokens.count("el") / 2,
            "Word_;=": rule.target.tokens.count("de"),
        }


def named_values(field):
    return {name: float(value) for name, value in re.findall(r"(\S+)=(\S+)", field)}


def kbest(line):
    _, text, values, score = line.split(" ||| ")
    return text.strip(), named_values(values), float(score)


def values_by_rule(grammar):
    """Keyed by the two sides, as cdec spells them in a derivation."""
    rows = (line.split(" ||| ") for line in read_lines(grammar))
    return {
        (re.sub(r",\d\]", "]", source), target.replace("[X,", "[")): named_values(values)
        for _, source, target, values, _ in rows
    }


def test_cdec_shows_the_new_features(program, small_systems, model, tmp_path):
    cdec, folder = program("cdec"), small_systems / "cdec"
    chosen = [s for s in read_segments(folder / "input.sgm") if s.id < 3 or " the red " in s.text][:4]
    write_lines(tmp_path / "input", map(format_segment, chosen))
    features = [SegScore(model), SegOn(model), NoSeg(model), Articles()]
    input = annotate(tmp_path / "input", tmp_path / "out", features).input
    command = [cdec, "-c", "cdec.ini", "-i", input, "--quiet", "-k", 1]
    plain = run(*command, "-w", "weights", cwd=folder)
    before = run_cdec(cdec, small_systems, [s.id for s in chosen], "-k", 1)
    assert [kbest(line)[::2] for line in plain] == [kbest(line)[::2] for line in before]

    weights = read_weights(folder / "weights") | {
        "SegScore": 0.3,
        "SegOn": 3,
        "NoSeg": -0.1,
        "Articles": -0.4,
    }
    write_weights(tmp_path / "weights", weights)
    lines = run(*command, "-w", tmp_path / "weights", "--show_derivations", tmp_path, cwd=folder)
    seen = Counter()
    for segment, (_, values, score) in zip(read_segments(input), map(kbest, lines), strict=True):
        rules = values_by_rule(segment.grammars[0])
        used = re.findall(r"\[X\] \|\|\| (.*) \|\|\| (.*)}", (tmp_path / f"derivs.{segment.id}").read_text())
        for name in ("SegScore", "SegOn", "NoSeg", "Articles", "Word_%3B%3D"):
            total = sum(rules.get(rule, {}).get(name, 0) for rule in used)
            assert values.get(name, 0) == pytest.approx(total, abs=1e-4)
            seen[name] += bool(total)
        assert score == pytest.approx(sum(weights.get(name, 0) * v for name, v in values.items()), abs=1e-3)
    assert len(+seen) == 5


@pytest.mark.parametrize("system", ["moses-phrase", "moses-hier"])
@pytest.mark.parametrize("per_sentence", [False, True])
def test_moses_shows_the_new_features(program, small_systems, tmp_path, monkeypatch, system, per_sentence):
    moses, text = program("moses"), tmp_path / "text"
    monkeypatch.setattr(cut, "HELD_BYTES", 0)  # several gzip members a file
    write_lines(text, read_lines(small_systems / "input.en")[:SENTENCES])
    source = text if per_sentence else None
    summary = annotate(
        small_systems / system / "moses.ini", tmp_path / "out", [SegOn(), Articles()], source=source
    )
    output = run(moses, "-f", summary.config, "-i", summary.input or text, cwd=tmp_path)
    assert output == run_moses(moses, small_systems / system, range(SENTENCES))

    config = read_moses_config(summary.config).with_weights({"Articles": -3, "Word_%3B%3D": 1})
    config.write(tmp_path / "moses.ini")
    run(moses, "-f", "moses.ini", "-i", text, "-n-best-list", "nbest", 1, cwd=tmp_path)
    lines = read_lines(tmp_path / "nbest")
    for line in lines:
        words = line.split("|||")[1]
        dense = re.search(r"TranslationModel0= ([^=]*) \w\S*=", line)[1].split()
        assert float(dense[5]) == pytest.approx(-words.split().count("el") / 2, abs=1e-4)
        sparse = re.search(r"TranslationModel0_Word_%3B%3D= (\S+)", line)
        assert float(sparse[1] if sparse else 0) == words.split().count("de")
    assert " el " in "".join(lines)
