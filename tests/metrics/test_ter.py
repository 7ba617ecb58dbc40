import random

import pytest
from sacrebleu.metrics import TER

from mtfeat.metrics.ter import Ter


def damaged(chance, words):
    words = [word for word in words if chance.random() > 0.15] + ["x"] * chance.randrange(3)
    for _ in range(chance.randrange(4)):
        start, end = sorted(chance.choices(range(len(words) + 1), k=2))
        words = words[start:end] + words[:start] + words[end:]
    return words


def test_edits_equal_sacrebleus():
    chance, ours, theirs = random.Random(0), Ter(), TER()
    pairs = []
    for length in [*range(12)] * 8 + [30, 40]:
        reference = chance.choices([f"w{n}" for n in range(2 + length)], k=length)
        pairs.append((damaged(chance, reference), reference))
    long = [f"w{n}" for n in range(130)]  # best paths that leave the band, and a band that is widened
    pairs += [(long[60:75], long[:75]), (long[:75], long[:12]), (long[64:66], long), (long[62:], long[:68])]
    for output, reference in ([" ".join(words) for words in pair] for pair in pairs):
        assert ours.count([output], [reference]) == theirs._extract_corpus_statistics([output], [[reference]])


@pytest.mark.parametrize(("words", "warned"), [(200, False), (600, True)])
def test_very_long_lines_are_announced(words, warned):
    assert bool(Ter().speed_warning([["a", "a"]], ["a", "a " * words])) == warned
