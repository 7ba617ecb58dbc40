"""A made-up language with a known answer: topics of words, and one idiom."""

from types import SimpleNamespace

import numpy as np
import pytest

from mtfeat.composition.training import train_model

TOPICS = ("cook", "bank", "ship", "game")
STOPS = [f"s{i}" for i in range(20)]
SIZE = 12


def write_vectors(path, words, matrix):
    rows = (
        f"{word} {' '.join(f'{value:.6f}' for value in row)}\n"
        for word, row in zip(words, matrix, strict=True)
    )
    path.write_text(f"{len(words)} {matrix.shape[1]}\n" + "".join(rows), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def world(tmp_path_factory):
    """Words are named topic + number. "cook1 ship1" is an idiom, used only about banks."""
    folder, rng = tmp_path_factory.mktemp("world"), np.random.default_rng(0)
    words = STOPS + [f"{topic}{i}" for i in range(25) for topic in TOPICS]
    centres = np.vstack([np.zeros((20, SIZE)), np.tile(3 * np.eye(SIZE)[:4], (25, 1))]) + 0.4
    vectors, contexts = (np.round(centres + 0.6 * rng.normal(size=centres.shape), 6) for _ in range(2))
    pairs = [
        f"{topic}{a}\t{tags}\t{topic}{b}\tNNS\t{topic}{c}\n"
        for topic in TOPICS
        for tags in ("JJ", "NN", "DT")
        for a, b, c in rng.integers(25, size=(15, 3))
    ]
    (folder / "pairs.tsv").write_text("word1\ttag1\tword2\ttag2\ttarget\n" + "".join(pairs))

    def talk(topic, count):
        return [
            rng.choice(STOPS) if rng.random() < 0.3 else f"{topic}{rng.integers(25)}" for _ in range(count)
        ]

    sentences = [talk(topic, 12) for topic in TOPICS * 60]
    sentences += [[*talk("bank", 5), "cook1", "ship1", *talk("bank", 5)] for _ in range(8)]
    (folder / "corpus.txt").write_text("".join(" ".join(sentence) + "\n" for sentence in sentences))
    return SimpleNamespace(
        folder=folder,
        words=words,
        sentences=sentences,
        matrix=vectors,
        context_matrix=contexts,
        vectors=write_vectors(folder / "words.vec", words, vectors),
        contexts=write_vectors(folder / "contexts.vec", words, contexts),
        pairs=folder / "pairs.tsv",
        corpus=folder / "corpus.txt",
    )


@pytest.fixture(scope="session")
def model(world):
    return train_model(
        world.folder / "model", world.vectors, world.contexts, world.pairs, tags=False, corpus=[world.corpus]
    )


@pytest.fixture(scope="session")
def tagged_model(world):
    return train_model(world.folder / "tagged", world.vectors, world.contexts, world.pairs, prior="none")


@pytest.fixture(scope="session")
def words_model(world):
    return train_model(world.folder / "words-only", world.vectors)
