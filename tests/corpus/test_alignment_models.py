import itertools
import random

import numpy as np
import pytest

from mtfeat import _corpus
from mtfeat.corpus.align import MAX_WORDS, align_words
from mtfeat.corpus.alignment_text import parse_alignment
from mtfeat.textio import read_lines


def by_enumeration(emissions, transitions):
    """Sum over every alignment. Choice 0 leaves a word unaligned, and transition 0 ends the sentence."""
    posteriors = np.zeros_like(emissions)
    expected_transitions = np.zeros_like(transitions)
    total = 0
    for choices in itertools.product(range(len(transitions)), repeat=len(emissions)):
        links = list(enumerate(choices))
        jumps = list(itertools.pairwise([0, *filter(None, choices), 0]))
        factors = [emissions[link] for link in links] + [transitions[jump] for jump in jumps]
        probability = np.prod(factors)
        total += probability
        for link in links:
            posteriors[link] += probability
        for jump in jumps:
            expected_transitions[jump] += probability
    return posteriors / total, expected_transitions / total


@pytest.mark.parametrize(("given", "generated"), [(1, 1), (1, 6), (4, 1), (4, 5), (15, 2), (16, 3), (35, 2)])
def test_forward_backward_equals_a_sum_over_all_alignments(given, generated):
    draw = np.random.default_rng(given)
    emissions = draw.random((generated, given + 1)) ** 4
    transitions = draw.random((given + 1, given + 1)) ** 2
    found = _corpus.forward_backward(emissions.tolist(), transitions.tolist())
    for ours, truth in zip(found, by_enumeration(emissions, transitions), strict=True):
        assert np.array(ours) == pytest.approx(truth, abs=1e-5)


def test_forward_backward_does_not_underflow():
    """With equal transitions the words are independent, so a posterior is the link's share of its row."""
    emissions = np.random.default_rng(0).random((MAX_WORDS, 4)) * 1e-12
    posteriors, _ = _corpus.forward_backward(emissions.tolist(), [[1.0] * 4] * 4)
    assert np.array(posteriors) == pytest.approx(emissions / emissions.sum(1, keepdims=True), abs=1e-3)


@pytest.fixture
def shuffled_phrases(write):
    """Texts of phrases that change places, with repeated words that only their neighbours tell apart."""
    draw = random.Random(0)
    source, target, truth = [], [], set()
    for line in range(1600):
        words = draw.choices(range(200), [1 / (rank + 1) for rank in range(200)], k=16)
        order = [start + k for start in draw.sample(range(0, 16, 4), 4) for k in range(4)]
        source.append(" ".join(f"f{word}" for word in words))
        target.append(" ".join(f"e{words[i]}" for i in order))
        truth.update((line, (i, j)) for j, i in enumerate(order))
    return write("f", source), write("e", target), truth


def f_measure(path, truth):
    found = {(n, link) for n, line in enumerate(read_lines(path)) for link in parse_alignment(line, path, n)}
    return 2 * len(found & truth) / (len(found) + len(truth))


def test_the_default_follows_phrases_away_from_the_diagonal(shuffled_phrases, tmp_path):
    *texts, truth = shuffled_phrases
    assert align_words(*texts, tmp_path / "default", jobs=1).aligner == "hmm"
    align_words(*texts, tmp_path / "diagonal", "builtin", jobs=1)
    assert f_measure(tmp_path / "default", truth) > 0.97
    assert f_measure(tmp_path / "diagonal", truth) < 0.9


def test_doubtful_links_do_not_depend_on_the_number_of_threads(write, tmp_path):
    draw = random.Random(0)
    texts = [
        write(name, [" ".join(map(str, draw.choices(range(3000), k=6))) for _ in range(2200)])
        for name in "fe"
    ]
    for jobs in (1, 3):
        align_words(*texts, tmp_path / f"links{jobs}", jobs=jobs)
    assert any(read_lines(tmp_path / "links1"))
    assert read_lines(tmp_path / "links1") == read_lines(tmp_path / "links3")


def test_very_unequal_sides_leave_the_other_pairs_right(write, tmp_path):
    pairs = [(f"f{a} f{b}", f"e{a} e{b}") for a, b in itertools.permutations(range(12), 2)]
    pairs += [("f0", "e1 " * MAX_WORDS), ("f2 " * MAX_WORDS, "e3")]
    source, target = zip(*pairs, strict=True)
    align_words(write("f", source), write("e", target), tmp_path / "links", jobs=1)
    assert read_lines(tmp_path / "links")[:-2].count("0-0 1-1") == 132
