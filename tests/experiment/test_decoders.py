"""One experiment on each decoder, from files in the decoders' own formats."""

import pytest

from mtfeat.errors import InputError
from mtfeat.experiment.runner import run_experiment
from mtfeat.lm.kneser_ney import train_language_model

EXPERIMENT = """
[sets]
Baseline = []
SegOn = ["SegOn", "NoSeg"]
[dev]
source = "input"
references = "reference"
[test]
source = "input"
references = "reference"
[tuning]
runs = 1
iterations = 1
k = 20
[compare]
trials = 100
[decoder]
name = "{decoder}"
config = "{config}"
"""


@pytest.mark.parametrize(
    ("decoder", "system"),
    [
        ("builtin", "cdec"),
        ("cdec", "cdec"),
        ("moses", "cdec"),
        ("moses", "moses-phrase"),
        ("moses", "moses-hier"),
        ("builtin", "moses-hier"),
    ],
)
def test_an_experiment_runs_to_its_table(decoder, system, small_systems, program, tmp_path, monkeypatch):
    if decoder != "builtin":
        program(decoder)
    folder, is_cdec = small_systems / system, system == "cdec"
    monkeypatch.chdir(folder)
    for name, path in {
        "input": "input.sgm" if is_cdec else "../input.en",
        "reference": "../reference.es",
    }.items():
        (tmp_path / name).write_text("".join((folder / path).read_text().splitlines(keepends=True)[:4]))
    text = EXPERIMENT.format(decoder=decoder, config=folder / ("cdec.ini" if is_cdec else "moses.ini"))
    (tmp_path / "e.toml").write_text(text + (f'weights = "{folder}/weights"' if is_cdec else ""))

    baseline, seg_on = run_experiment(tmp_path / "e.toml", tmp_path / "run").comparisons["test"].systems

    assert min(baseline.scores["bleu"].mean, seg_on.scores["bleu"].mean) > 5
    for name in ("Baseline", "SegOn"):  # the test set is the dev set, so the saved weights must repeat it
        outputs = [(tmp_path / f"run/outputs/{name}.1.{part}.txt").read_text() for part in ("dev", "test")]
        assert outputs[0] == outputs[1]


def test_another_decoder_is_refused_a_mapped_model_before_any_step(tiny, program):
    program("cdec")
    train_language_model(tiny.folder / "train.es", tiny.folder / "own", mapped=True)
    tiny.edit("[decoder]", '[lm]\nfile = "own"\n[decoder]\nname = "cdec"')
    with pytest.raises(InputError, match=r"own: cdec cannot read a mapped model\. Give an ARPA file"):
        tiny.run()
    assert not tiny.output.exists()
