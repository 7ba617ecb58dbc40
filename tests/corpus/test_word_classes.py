import math
import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from mtfeat.corpus import word_classes
from mtfeat.corpus.bitext import BOUNDARY, UNKNOWN
from mtfeat.corpus.word_classes import WordClustering


def numbered(sentences):
    tokens = ["", "", *sorted({word for sentence in sentences for word in sentence})]
    ids = [BOUNDARY]
    for sentence in sentences:
        ids += [*map(tokens.index, sentence), BOUNDARY]
    return np.array(ids), tokens


def log_likelihood(ids, classes):
    """That of p(class | previous class) p(word | class), with relative frequencies."""
    words = Counter(ids[1:])
    totals = Counter(classes[word] for word in ids[1:])
    bigrams = Counter((classes[first], classes[second]) for first, second in pairwise(ids))
    transitions = sum(count * math.log(count / totals[first]) for (first, _), count in bigrams.items())
    return transitions + sum(count * math.log(count / totals[classes[word]]) for word, count in words.items())


@pytest.mark.parametrize("seed", range(4))
def test_no_single_move_makes_the_text_more_likely(seed):
    rng = random.Random(seed)
    ids, tokens = numbered([rng.choices("abcdefghij", range(1, 11), k=rng.randint(0, 8)) for _ in range(80)])
    classes = WordClustering(ids, tokens).classes([4], passes=50)[0].tolist()
    ids = ids.tolist()
    best = log_likelihood(ids, classes)
    for word in range(2, len(tokens)):
        for other in range(1, 5):
            assert log_likelihood(ids, [*classes[:word], other, *classes[word + 1 :]]) <= best + 1e-5


def test_parts_of_speech_are_found_and_rare_words_go_by_their_endings():
    rng = random.Random(0)
    parts = [["el", "un", "su"], ["gato", "perro", "pez", "oso"], ["come", "ve", "oye"]]
    sentences = [[rng.choice(part) for part in parts] for _ in range(200)]
    sentences += [["el", "gato", f"{number}aba"] for number in range(20)] + [["el", "xilófono", "ve"]]
    ids, tokens = numbered(sentences)
    (classes,) = WordClustering(ids, tokens).classes([3], passes=10)
    found = [{classes[tokens.index(word)] for word in part} for part in parts]
    assert sorted(map(list, found)) == [[1], [2], [3]]
    assert {classes[tokens.index(f"{number}aba")] for number in range(20)} == found[2]
    assert {classes[UNKNOWN], classes[tokens.index("xilófono")]} == found[1]


def test_neither_threads_nor_blocks_nor_other_clusterings_change_the_classes(monkeypatch):
    rng = random.Random(0)
    ids, tokens = numbered([[str(int(rng.paretovariate(0.4)) % 300) for _ in range(8)] for _ in range(500)])
    numbers = [20, 2, 7]
    expected = [WordClustering(ids, tokens, jobs=1).classes([number], passes=3)[0] for number in numbers]
    monkeypatch.setattr(word_classes, "_BLOCK_WORDS", 500)
    clustering = WordClustering(ids, tokens, jobs=3)
    assert np.array_equal(clustering.classes(numbers, passes=3), expected)
    assert np.array_equal(clustering.classes([20], passes=3), expected[:1])
    assert np.array_equal(clustering.counts, np.bincount(ids))
