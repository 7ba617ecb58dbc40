import json
import re
import shutil
import stat
from pathlib import Path

import numpy as np
import pytest

from mtfeat.composition import fitting, memory_limit
from mtfeat.composition.model import load_model
from mtfeat.composition.training import train_model
from mtfeat.composition.vectors import unit
from mtfeat.errors import InputError
from mtfeat.file_versions import content_hash

PLANTED = {
    "concat": lambda x, y: 0.2 * x + y[:, ::-1],
    "tensor": lambda x, y: np.roll(x, 1, axis=1) * y,
    "mult2": lambda x, y: x * y * [1, -2, 3, 1, -1],
}


@pytest.mark.parametrize("norm", ["l2", "l1"])
@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_function_is_recovered(name, norm):
    x, y = unit(np.random.default_rng(0).normal(size=(2, 400, 5)).astype(np.float32))
    z = unit(PLANTED[name](x, y)).astype(np.float32)
    triples = np.arange(300)[:, None] + [0, 400, 800]
    composer, _ = fitting.fit_composer(
        name, norm, False, np.vstack([x, y, z]), triples, fitting.group_pairs(None, 300)
    )
    assert (composer.apply(x[300:], y[300:], np.zeros(100, int)) * z[300:]).sum(axis=1).mean() > 0.97


def test_the_five_commonest_tag_pairs_get_a_function_and_the_rest_share_one():
    tags = [(tag, "NN") for size, tag in enumerate("abcdefg", 11) for _ in range(size)]
    sizes = {pair[0]: len(rows) for pair, rows in fitting.group_pairs(tags, len(tags)).items()}
    assert list(sizes.items()) == [("g", 17), ("f", 16), ("e", 15), ("d", 14), ("c", 13), ("X", 23)]


@pytest.mark.parametrize(
    ("function", "penalty"), [("tensor", "l1"), ("tensor", "l2"), ("concat", "l1"), ("mult2", "l2")]
)
def test_saved_functions_keep_a_phrase_in_its_topic(world, tmp_path, function, penalty):
    space = train_model(
        tmp_path / "m",
        world.vectors,
        None,
        world.pairs,
        function=function,
        penalty=penalty,
        tags=False,
        dimensions=6,
    ).space
    assert space.words.shape == (120, 6)
    vectors = space.words[space.vocabulary.rows(["cook3", "cook4", "cook5", "bank5", "ship5", "game5"])]
    assert (vectors[2:] @ space.composer.compose(vectors, ["X"] * 6, [(0, 2)])[0]).argmax() == 0


def test_a_fit_too_large_is_refused_with_a_size_that_fits():
    memory_limit.require_memory("tensor", "l2", 100, [25_000], 8)
    with pytest.raises(InputError, match="needs about") as refusal:
        memory_limit.require_memory("tensor", "l2", 300, [25_000], 2)
    size = int(re.search(r"--dimensions (\d+)", str(refusal.value))[1])
    memory_limit.require_memory("tensor", "l2", size, [25_000], 2)
    with pytest.raises(InputError):
        memory_limit.require_memory("tensor", "l2", size + 1, [25_000], 2)


def test_training_repeats_and_the_fingerprint_follows_the_content(world, model, tmp_path):
    first = world.pairs.read_text().splitlines()[1].split("\t")
    arguments = (tmp_path / "m", world.vectors, world.contexts, world.pairs)
    assert train_model(*arguments, tags=False, corpus=[world.corpus]).fingerprint == model.fingerprint
    less = train_model(*arguments, tags=False, corpus=[world.corpus], exclude=[(first[0], first[2])])
    assert less.training["pairs"] == model.training["pairs"] - 1 and less.fingerprint != model.fingerprint


def test_the_users_own_tags(world, tmp_path):
    text = "".join(" ".join(f"{word}/{word[:1]}TAG" for word in words) + "\n" for words in world.sentences)
    (tmp_path / "tagged").write_text(text)
    model = train_model(tmp_path / "m", world.vectors, None, world.pairs, tagged=tmp_path / "tagged")
    assert set(model.space.composer.tag_pairs) == {(f"{c}TAG", f"{c}TAG") for c in "cbsg"}
    assert np.isfinite(model.scorer().score_spans(["cook1", "cook2"], [(0, 2)], ["cTAG", "cTAG"]))
    with pytest.raises(InputError, match="your own tags"):
        model.scorer().prepare()


def test_context_vectors_are_matched_by_word(world, model, tmp_path):
    lines = world.contexts.read_text().splitlines()[1:]
    (tmp_path / "c.vec").write_text("\n".join(lines[:0:-1]))
    space = train_model(tmp_path / "m", world.vectors, tmp_path / "c.vec").space
    np.testing.assert_array_equal(space.contexts[1:], model.space.contexts[1:])
    expected = np.log(np.exp(space.contexts[1:] @ space.words[30]).sum())
    assert space.log_partition(space.words[30:31], exact=True) == pytest.approx(expected)


def test_bad_input_leaves_nothing(world, tmp_path):
    (tmp_path / "other.vec").write_text("cook1 1 2\n")
    (tmp_path / "other.txt").write_text("uno dos\ttres\n")
    for settings, message in [
        ({"function": "concat"}, "Give --pairs"),
        ({"contexts": tmp_path / "other.vec"}, "2 dimensions and the word vectors have 12"),
        ({"pairs": tmp_path / "other.txt"}, "1 have a word with no vector"),
        ({"corpus": [tmp_path / "other.txt"]}, "vectors' language"),
        ({"contexts": world.vectors}, "the word vectors again"),
        ({"penalty": "l3"}, "unknown penalty 'l3'"),
        ({"dimensions": 13}, "from 2 to 12"),
    ]:
        with pytest.raises(InputError, match=message):
            train_model(tmp_path / "m", world.vectors, **settings)
    assert not (tmp_path / "m").exists()
    with pytest.raises(InputError, match="overwrite"):
        train_model(world.folder, world.vectors)


def test_a_model_of_format_1_opens_from_a_read_only_folder(tmp_path):
    saved = Path(__file__).parents[1] / "saved"
    folder = shutil.copytree(saved / "model-1", tmp_path / "model")
    for path in (*folder.iterdir(), folder):
        path.chmod(stat.S_IRUSR | stat.S_IXUSR)
    expected = json.loads((saved / "model-1.scores.json").read_text())
    scores = load_model(folder).scorer("best").score_spans(expected["words"], [(1, 3), (0, 4)])
    assert scores.tolist() == pytest.approx(expected["best"], abs=1e-4)
    assert content_hash(folder) == content_hash(saved / "model-1")


def test_a_model_can_be_moved_and_damage_is_named(model, tmp_path):
    copy = shutil.copytree(model.path, tmp_path / "copy")
    assert load_model(copy).scorer().score_phrases(["cook1 cook2"]) == model.scorer().score_phrases(
        ["cook1 cook2"]
    )
    (copy / "words.npy").write_bytes((model.path / "words.npy").read_bytes()[:300])
    with pytest.raises(InputError, match=r"words\.npy is missing or cut off"):
        load_model(copy)


def test_collapsed_vectors_are_refused(write, tmp_path):
    vectors = write("vectors", [f"word{number} 1 1 1.0{number}" for number in range(10)])
    with pytest.raises(InputError, match="the vectors have collapsed"):
        train_model(tmp_path / "model", vectors)
    assert not (tmp_path / "model").exists()
