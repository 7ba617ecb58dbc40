import gzip
from dataclasses import replace
from types import SimpleNamespace

import pytest

from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings, OnlinePass
from mtfeat.backends.cdec.decoder import keep_columns
from mtfeat.config.segments import read_segments
from mtfeat.config.weights import read_weights
from mtfeat.errors import InputError
from mtfeat.rules.rule import Rule
from mtfeat.rules.table import TableFormat
from mtfeat.textio import read_lines
from mtfeat.tuning.loop import TuningSettings, tune
from tests.replay.run_directly import run


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("[X] ||| a ||| b ||| A=1 S=2 B=3 ||| 0-0", "[X] ||| a ||| b ||| A=1.0 B=3.0 ||| 0-0"),
        ("[X] ||| a ||| ||| S=2;A=1", "[X] ||| a |||  ||| A=1.0 ||| "),
        ("[X]\t|||\ta|||b ||| c ||| S=1 0.5 |||", "[X] ||| a|||b ||| c ||| PhraseModel_1=0.5 ||| "),
        ("[X] ||| S=1 ||| S=1", "[X] ||| S=1 ||| S=1 |||  ||| "),
    ],
)
def test_keep_columns(line, expected):
    rule = Rule(line, TableFormat.CDEC)
    for names, held in [(["A", "B", "PhraseModel_1"], []), (None, ["S"])]:
        assert keep_columns(rule, OnlinePass("", 2, None, [], [], [], names, held)) == expected


@pytest.fixture
def real(small_systems, program):
    program("cdec")
    folder = small_systems / "cdec"
    return SimpleNamespace(
        program=program("kbest_cut_mira"),
        config=folder / "cdec.ini",
        segments=read_segments(folder / "input.sgm"),
        references=read_lines(small_systems / "reference.es"),
        weights=read_weights(folder / "weights"),
    )


def test_a_pass_in_file_order_gives_cdecs_own_weights(real, small_systems, tmp_path):
    order = range(len(real.segments))
    request = OnlinePass(real.program, 500, None, real.segments, [real.references], order, None)
    with open_decoder("cdec", real.config) as decoder:
        moved = decoder.tune_online(real.weights, request)
    # These are the options with which cdec's mira.py runs the program.
    options = "-c cdec.ini -w weights -r ../reference.es -m IBM_BLEU -k 500 -b 500 -o 2 -p 0 -h 1 -f 1"
    options += " -C 0.001 -u -e"
    folder = small_systems / "cdec"
    source = (folder / "input.sgm").read_text()
    run(real.program, *options.split(), "-O", tmp_path, "-D", tmp_path, cwd=folder, stdin=source)
    (final,) = [path for path in tmp_path.glob("weights.mira-pass*") if "avg" not in path.name]
    theirs = read_weights(final)
    assert theirs["LanguageModel"] != real.weights["LanguageModel"]
    assert [moved.get(name, 0) for name in real.weights] == pytest.approx(
        [theirs.get(name, 0) for name in real.weights]
    )


def test_other_columns_change_nothing_and_seeds_differ(real, tmp_path):
    plain, annotated = real.segments[:3], []
    for segment in plain:
        rules = [line.split(" ||| ") for line in read_lines(segment.grammars[0])]
        lines = [" ||| ".join([*r[:3], f"{r[3]} Other={n % 7}", *r[4:]]) + "\n" for n, r in enumerate(rules)]
        path = tmp_path / f"grammar.{segment.id}.gz"
        path.write_bytes(gzip.compress("".join(lines).encode(), 1))
        annotated.append(replace(segment, grammars=(path,)))

    def run(segments, seed):
        settings = TuningSettings("cdec-mira", seed, iterations=1, k=20, step=0.05)
        references = [real.references[:3]] * 2
        with open_decoder("cdec", real.config, DecoderSettings(pop_limit=10, jobs=1)) as decoder:
            result = tune(
                decoder,
                segments,
                references,
                real.weights,
                tmp_path / "run",
                settings,
                tuned=list(real.weights),
            )
        return result.iterations[1].weights

    assert run(plain, 1) == run(annotated, 1) != run(plain, 2)
    assert "kbest_cut_mira" in (tmp_path / "run/logs/0001-cdec-mira/command").read_text()


def test_it_needs_cdec(task, tmp_path):
    with pytest.raises(InputError, match="Choose the decoder cdec"):
        tune(*task().arguments, tmp_path / "run", TuningSettings("cdec-mira"))
