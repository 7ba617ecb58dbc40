"""The corpus that features see, against brute force."""

import random

import numpy as np

from mtfeat.corpus.rule_extractor import ExtractionSettings
from mtfeat.features import TrainingCorpus


def written(folder, pairs, **settings):
    lines = zip(
        *([" ".join(s), " ".join(t), " ".join(f"{i}-{j}" for i, j in ls)] for s, t, ls in pairs), strict=True
    )
    for name, texts in zip("stl", lines, strict=True):
        (folder / name).write_text("\n".join(texts) + "\n")
    return TrainingCorpus(*(folder / name for name in "stl"), ExtractionSettings(**settings))


def random_pairs(seed, count):
    rng, pairs = random.Random(seed), []
    for _ in range(count):
        source = rng.choices("abc", k=rng.randint(1, 9))
        order = sorted(range(len(source)), key=lambda at: at + 2.5 * rng.random())
        target = [rng.choice([source[at].upper(), "D"]) for at in order]
        pairs.append((source, target, sorted((i, j) for j, i in enumerate(order) if rng.random() < 0.9)))
    return pairs


def test_the_arrays_and_the_pairs_hold_the_files(tmp_path):
    pairs = [*random_pairs(0, 5), ([], [], []), *random_pairs(1, 5)]
    corpus = written(tmp_path, pairs)
    assert list(corpus) == pairs and len(corpus) == 11
    linked = [corpus.target.tokens[word] for word in corpus.target.ids[corpus.links[:, 1]]]
    assert linked == [target[j] for _, target, links in pairs for _, j in links]


def test_sampled_counts_are_close_and_do_not_depend_on_earlier_questions(tmp_path):
    pairs = random_pairs(0, 3000)
    exact, sampled, again = (written(tmp_path, pairs, samples=count) for count in (0, 300, 300))
    questions = [
        ("a [X,1] b", None),
        ("a b [X,1] c [X,2] a", None),
        (None, "D [X,1] [X,2] A"),
        ("a", "A"),
        ("b [X,1]", "D [X,1]"),
    ]
    counts = [sampled.count(*each) for each in questions]
    assert counts == [again.count(*each) for each in questions[::-1]][::-1]
    errors = np.abs(np.array(counts) / [exact.count(*each) for each in questions] - 1)
    assert 0 < errors.max() < 0.25
    assert sampled.count("a b c") == exact.count("a b c")
