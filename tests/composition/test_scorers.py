import pickle

import numpy as np
import pytest
from scipy.special import logsumexp

from mtfeat.composition.phrase_vectors import all_spans
from mtfeat.composition.training import train_model
from mtfeat.errors import InputError


def unit(vector):
    return vector / np.linalg.norm(vector, axis=-1, keepdims=True)


def slow_compose(composer, vectors, tags):
    """The paper's tree, a node at a time."""

    def join(left, right, last_tag):
        pair = (left[1], right[1])
        group = composer.tag_pairs.index(pair) if pair in composer.tag_pairs else -1
        vector = np.concatenate([left[0], right[0]]) @ composer.weights[group] + composer.biases[group]
        return unit(vector), "NN" if last_tag == "NN" and left[1] in ("JJ", "DT", "NN") else "X"

    leaves = list(zip(vectors, tags, strict=True))
    tree = join(*leaves[:2], tags[1])
    for i in range(2, len(leaves) - 1, 2):
        tree = join(tree, join(*leaves[i : i + 2], tags[i + 1]), tags[i + 1])
    return (join(tree, leaves[-1], tags[-1]) if len(leaves) % 2 else tree)[0]


@pytest.mark.parametrize("seed", range(6))
def test_scores_match_the_definitions(world, tagged_model, seed):
    rng = np.random.default_rng(seed)
    rows = np.append(rng.integers(len(world.words), size=10), 50)
    words, tags = [world.words[row] for row in rows], rng.choice(["NN", "NN", "JJ", "DT", "VB"], 11).tolist()
    vectors, contexts = unit(world.matrix)[rows], unit(world.context_matrix)
    spans = [all_spans(10, 7)[i] for i in rng.permutation(39)[:20]]
    expected = []
    for start, end in spans:
        z = slow_compose(tagged_model.space.composer, vectors[start:end], tags[start:end])
        cosines = vectors[start:end] @ z
        around = [row for row in rows[:start] if row >= 20][-2:] + [row for row in rows[end:] if row >= 20][
            :2
        ]
        token = (contexts[around] @ z).mean() - logsumexp(contexts @ z)
        expected.append((cosines @ [0.25, 0.75] if end - start == 2 else cosines.mean(), token))
    types, tokens = np.transpose(expected)

    def scores(kind, scale="raw", **settings):
        plural = [tag.replace("NN", "NNS") for tag in tags]
        return tagged_model.scorer(kind, 2, scale, **settings).score_spans(words, spans, plural)

    np.testing.assert_allclose(scores("type", alpha=0.25), types, atol=1e-5)
    np.testing.assert_allclose(scores("token", exact=True), tokens, atol=1e-5)
    np.testing.assert_allclose(scores("token"), tokens, atol=0.01)
    np.testing.assert_allclose(scores("token", "perplexity", exact=True), np.exp(-tokens), rtol=1e-4)


@pytest.mark.parametrize("kind", ["token", "type", "best"])
def test_every_scorer_scores_just_the_spans_of_known_words(model, words_model, kind):
    for scorer in (model.scorer(kind), words_model.scorer(kind)):
        scores = scorer.score_spans(
            ["COOK1", "s1", "s2", "zzz", "s3"], [(0, 2), (1, 3), (0, 3), (2, 4), (0, 1), (1, 1)]
        )
        assert np.isfinite(scores).tolist() == [True, True, True, False, False, False]
        assert np.isfinite(scorer.score_phrases(["cook1 cook2", ["cook1", "zzz"], ""])).tolist() == [
            True,
            False,
            False,
        ]


def test_no_context_falls_back_on_the_type_score(model):
    phrases = ["cook1 cook2", "cook1 ship1 game3"]
    np.testing.assert_allclose(
        model.scorer("token").score_phrases(phrases), model.scorer("type").score_phrases(phrases)
    )


@pytest.mark.parametrize(
    "settings",
    [{"kind": "type", "alpha": 0.1}, {"window": 1}, {"window": 7}, {"window": 99}, {"kind": "best"}],
)
def test_scores_are_standard_on_running_text(world, model, settings):
    scorer = model.scorer(**settings)
    scores = np.hstack([scorer.score_spans(words, all_spans(len(words))) for words in world.sentences[::3]])
    assert abs(scores.mean()) < 0.15 and 0.85 < scores.std() < 1.15


@pytest.mark.parametrize("kind", ["token", "type", "best"])
def test_the_scale_is_usable_without_a_corpus(world, words_model, kind):
    scorer = words_model.scorer(kind)
    scores = np.hstack([scorer.score_spans(words, all_spans(len(words))) for words in world.sentences[::4]])
    assert abs(scores.mean()) < 1.5 and 0.4 < scores.std() < 2


@pytest.mark.parametrize("kind", ["token", "best"])
def test_a_phrase_scores_higher_among_related_words(model, words_model, kind):
    for scorer in (model.scorer(kind), words_model.scorer(kind)):
        literal, idiomatic = (
            scorer.score_spans([f"{topic}5", f"{topic}6", "cook1", "cook2", f"{topic}7"], [(2, 4)])[0]
            for topic in ("cook", "bank")
        )
        assert literal > idiomatic + 0.3


def test_a_scorer_can_be_sent_to_a_worker(model):
    sent = pickle.dumps(model.scorer("best"))
    assert len(sent) < 1000
    assert pickle.loads(sent).score_phrases(["cook1 cook2"]) == model.scorer("best").score_phrases(
        ["cook1 cook2"]
    )


def test_bad_settings(world, words_model, tmp_path):
    for settings, message in [
        ({"kind": "tokn"}, "Did you mean 'token'"),
        ({"scale": "perplexity"}, "context vectors"),
        ({"window": 0}, "window"),
    ]:
        with pytest.raises(InputError, match=message):
            words_model.scorer(**settings)
    with pytest.raises(InputError, match="2 words but 1 tags"):
        words_model.scorer().score_spans(["cook1", "cook2"], [(0, 2)], ["NN"])
    (tmp_path / "two.vec").write_text("a 1 0\nb 0 1\n")
    tiny = train_model(tmp_path / "tiny", tmp_path / "two.vec", function="mult1")
    assert np.isfinite(
        [tiny.scorer(kind).score_spans(["a", "b", "a"], [(0, 2)]) for kind in ("token", "best")]
    ).all()
