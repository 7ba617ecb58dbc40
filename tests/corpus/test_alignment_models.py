import itertools
import random

import numpy as np
import pytest

from mtfeat import _corpus
from mtfeat.corpus.align import MAX_WORDS, align_words
from mtfeat.corpus.alignment_text import parse_alignment
from mtfeat.textio import read_lines


def by_enumeration(emissions, jumps, fertility_ratios):
    """Sum over every alignment. Partner 0 leaves a word unaligned."""
    end = len(fertility_ratios) + 1
    posteriors = np.zeros_like(emissions)
    for partners in itertools.product(range(end), repeat=len(emissions)):
        links = (range(len(partners)), partners)
        path = [0, *filter(None, partners), end]
        probability = emissions[links].prod() * jumps[end + np.diff(path)].prod()
        for position, ratios in enumerate(fertility_ratios, 1):
            probability *= ratios[: partners.count(position)].prod()
        posteriors[links] += probability
    return posteriors / posteriors.sum(1, keepdims=True)


@pytest.mark.parametrize(("given", "generated"), [(1, 1), (1, 6), (3, 5), (4, 1), (4, 4), (5, 3), (17, 2)])
def test_sampled_posteriors_equal_a_sum_over_all_alignments(given, generated):
    draw = np.random.default_rng(given)
    emissions = draw.uniform(0.1, 1, (generated, given + 1)) ** 2
    jumps = draw.uniform(0.1, 1, 2 * given + 3)
    ratios = draw.uniform(0.2, 3, (given, 8))
    found = _corpus.sample_posteriors(emissions.tolist(), jumps.tolist(), ratios.tolist(), 100_000)
    assert np.array(found) == pytest.approx(by_enumeration(emissions, jumps, ratios), abs=0.005)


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
