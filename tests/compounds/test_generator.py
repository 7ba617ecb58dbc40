"""The converted T5, against the paper's equations on a tiny random model."""

import json
import os
import shutil

import numpy as np
import pytest
from scipy.special import log_softmax, softmax

from mtfeat.compounds import load_generator, load_paraphraser
from mtfeat.compounds.generator import Gap
from mtfeat.errors import InputError, MtfeatError
from mtfeat.parallel import map_processes

pytest.importorskip("ctranslate2")

WORDS = ["a", "bar", "for", "wine", "sells", "of"]
TOKENS = ["<pad>", "</s>", "<unk>", *(f"▁{word}" for word in WORDS), "<extra_id_1>", "<extra_id_0>"]
WIDTH, HEADS, LAYERS = 32, 2, 2
GAPS = [Gap("a bar", "wine"), Gap("a wine bar of a bar", "wine"), Gap("bar", "of a wine"), Gap("for", "a")]


def random_weights():
    random = np.random.default_rng(0)
    weights = {"shared": random.normal(size=(len(TOKENS) + 2, WIDTH))}
    words = weights["shared"][3 : 3 + len(WORDS)]
    weights["shared"][TOKENS.index("<extra_id_1>")] = words.sum(axis=0) / 2  # so that fillings end
    for stack, parts in {
        "encoder": ["SelfAttention", "DenseReluDense"],
        "decoder": ["SelfAttention", "EncDecAttention", "DenseReluDense"],
    }.items():
        weights[f"{stack}.final_layer_norm"] = random.uniform(0.5, 1.5, WIDTH)
        weights[f"{stack}.block.0.layer.0.SelfAttention.relative_attention_bias"] = random.normal(
            size=(32, HEADS)
        )
        for block in range(LAYERS):
            for number, part in enumerate(parts):
                layer = f"{stack}.block.{block}.layer.{number}"
                weights[f"{layer}.layer_norm"] = random.uniform(0.5, 1.5, WIDTH)
                for name in ["wi", "wo"] if part == "DenseReluDense" else "qkvo":
                    deviation = 0.05 if name == "q" else 0.2
                    weights[f"{layer}.{part}.{name}"] = random.normal(0, deviation, (WIDTH, WIDTH))
    return weights


WEIGHTS = random_weights()


def norm(states, name):
    return states / np.sqrt((states**2).mean(axis=1, keepdims=True) + 1e-6) * WEIGHTS[name]


def attend(queries, memory, name, bias=0):
    def heads(states, role):
        return (states @ WEIGHTS[f"{name}.{role}"].T).reshape(len(states), HEADS, -1).swapaxes(0, 1)

    attention = softmax(heads(queries, "q") @ heads(memory, "k").swapaxes(1, 2) + bias, axis=2)
    return (attention @ heads(memory, "v")).swapaxes(0, 1).reshape(queries.shape) @ WEIGHTS[f"{name}.o"].T


def run_stack(stack, tokens, memory=None):
    """Distances stay below 9 here, so each has a bucket of its own."""
    states = WEIGHTS["shared"][[TOKENS.index(token) for token in tokens]]
    ahead = np.arange(len(tokens)) - np.arange(len(tokens))[:, None]
    buckets = abs(ahead) + 16 * (ahead > 0)
    bias = WEIGHTS[f"{stack}.block.0.layer.0.SelfAttention.relative_attention_bias"][buckets].transpose(
        2, 0, 1
    )
    if memory is not None:
        bias = np.where(ahead > 0, -np.inf, bias)
    for block in range(LAYERS):
        layer = f"{stack}.block.{block}.layer"
        normed = norm(states, f"{layer}.0.layer_norm")
        states = states + attend(normed, normed, f"{layer}.0.SelfAttention", bias)
        last = f"{layer}.1"
        if memory is not None:
            states = states + attend(
                norm(states, f"{layer}.1.layer_norm"), memory, f"{layer}.1.EncDecAttention"
            )
            last = f"{layer}.2"
        hidden = norm(states, f"{last}.layer_norm") @ WEIGHTS[f"{last}.DenseReluDense.wi"].T
        states = states + hidden.clip(min=0) @ WEIGHTS[f"{last}.DenseReluDense.wo"].T
    return norm(states, f"{stack}.final_layer_norm")


def log_probability(gap, text):
    before, after, filling = ([f"▁{word}" for word in part.split()] for part in (*gap, text))
    memory = run_stack("encoder", [*before, "<extra_id_0>", *after, "</s>"])
    states = run_stack("decoder", ["<pad>", "<extra_id_0>", *filling], memory)[1:]
    scores = log_softmax(states @ WEIGHTS["shared"].T / WIDTH**0.5, axis=1)
    return sum(
        row[TOKENS.index(token)] for row, token in zip(scores, [*filling, "<extra_id_1>"], strict=True)
    )


@pytest.fixture
def t5(tmp_path):
    from safetensors.numpy import save_file
    from tokenizers import Tokenizer, models, pre_tokenizers

    folder = tmp_path / "t5"
    folder.mkdir()
    tokenizer = Tokenizer(models.WordLevel({token: index for index, token in enumerate(TOKENS)}, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.save(str(folder / "tokenizer.json"))
    arrays = {f"{name}.weight": array.astype(np.float32) for name, array in WEIGHTS.items()}
    save_file(arrays, folder / "model.safetensors")
    config = {"model_type": "t5", "d_model": WIDTH, "num_heads": HEADS, "num_layers": LAYERS}
    (folder / "config.json").write_text(json.dumps(config))
    return folder


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MTFEAT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_the_probabilities_are_those_of_t5(t5):
    found = []
    expected = []
    for gap, fillings in zip(GAPS, load_generator(t5, jobs=1).fill(GAPS), strict=True):
        for text, probability in fillings:
            if set(text.split()) <= set(WORDS):
                found.append(np.log(probability))
                expected.append(log_probability(gap, text))
    assert len(found) >= 4
    assert found == pytest.approx(expected, rel=0.04)  # the weights have 8 bits


def test_threads_and_forks_change_nothing(t5):
    generator = load_generator(t5, jobs=2)
    fillings = generator.fill(GAPS)
    assert list(map_processes(generator.fill, [GAPS], 2)) == [fillings]
    for ours, serial in zip(fillings, load_generator(t5, jobs=1).fill(GAPS), strict=True):
        assert dict(ours) == pytest.approx(dict(serial), rel=0.01)


def test_a_model_is_converted_again_only_if_it_changes_or_its_copy_is_damaged(t5, cache):
    load_generator(t5)
    (converted,) = cache.rglob("model.bin")
    first = converted.stat()
    load_generator(t5)
    assert converted.stat().st_mtime_ns == first.st_mtime_ns
    converted.write_bytes(b"cut")
    load_generator(t5)
    assert converted.stat().st_size == first.st_size
    (t5 / "model.safetensors").write_bytes(b"new")
    with pytest.raises(InputError, match="not the weights"):
        load_generator(t5)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("config.json", "{", "not JSON"),
        ("config.json", '{"model_type": "t5", "feed_forward_proj": "gated-gelu"}', "not an original T5"),
        (
            "config.json",
            '{"model_type": "t5", "d_model": 32, "num_heads": 2, "num_layers": 3}',
            "not the weights",
        ),
        ("model.safetensors", "version https://git-lfs.github.com/spec/v1", "not the weights"),
        ("tokenizer.json", "", "not a tokenizer"),
    ],
)
def test_a_wrong_file_is_refused_and_leaves_nothing(t5, cache, name, content, message):
    (t5 / name).write_text(content)
    with pytest.raises(InputError, match=message):
        load_generator(t5)
    assert not list(cache.rglob("model.bin"))


def test_only_one_commit_of_one_model_is_asked_of_the_hub(monkeypatch, tmp_path):
    def refuse(repository, name, revision):
        raise OSError(f"no {repository} at {revision}")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", refuse)
    with pytest.raises(MtfeatError, match=r"no google-t5/t5-base at [0-9a-f]{40}"):
        load_generator("t5-base")
    with pytest.raises(InputError, match="Give t5-base, or a folder"):
        load_generator("gpt2")


def test_the_default_paraphraser_uses_the_generator_of_setup(cli, t5, trained, cache, monkeypatch):
    from mtfeat.compounds.generator import Filling, Generator

    monkeypatch.setattr(Generator, "fill", lambda _, gaps: [[Filling("that pours", 0.5)]] * len(gaps))
    monkeypatch.setattr("mtfeat.model_setup._gather_data", lambda *_: None)
    monkeypatch.setattr("mtfeat.model_setup._training_steps", lambda *_: [])
    shutil.copytree(trained[1], cache / "models/paraphraser")
    assert "Building the generator" in cli("setup", "paraphraser", "--generator", t5).stderr
    assert "Building" not in cli("setup", "paraphraser", "--generator", t5).stderr
    command = "compound", "paraphrase", "beer bar", "--top", 5
    assert "pours" in cli(*command).stdout
    assert "pours" not in cli(*command, "--no-generator").stdout
    assert "pours" not in cli(*command, "--model", trained[1]).stdout
    assert "pours" in cli(*command, "--model", trained[1], "--generator", t5).stdout


def test_the_real_model(trained):
    if not os.environ.get("MTFEAT_TEST_GENERATOR"):
        pytest.skip("needs a 900 MB download: set MTFEAT_TEST_GENERATOR to t5-base, or to its folder")
    model = load_paraphraser(trained[1], load_generator(os.environ["MTFEAT_TEST_GENERATOR"]))
    assert any("steals" in paraphrase.text for paraphrase in model.paraphrase("car thief", 5))
