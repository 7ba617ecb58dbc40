import itertools
import re
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from mtfeat.backends.moses.output import parse_nbest
from mtfeat.backends.workspace import Workspace
from mtfeat.config.moses_ini import read_moses_config
from mtfeat.metrics.bleu import Bleu, corpus_bleu
from mtfeat.nbest.nbest_list import KBest
from mtfeat.textio import read_lines
from mtfeat.tuning.mert import mert
from mtfeat.tuning.mira import mira
from mtfeat.tuning.moses_tuners import MosesTuner, write_lists
from mtfeat.tuning.pool import Pool
from mtfeat.tuning.settings import TuningSettings
from tests.replay.run_directly import run, run_moses


def bleu(pool, weights):
    return corpus_bleu(pool.native().best_counts(weights.tolist()))


def test_the_pool_scores_moses_weights_as_moses_does(moses_pool, golden):
    pool, start = moses_pool()
    assert bleu(pool, start) == pytest.approx(15.1956, abs=1e-3)
    tuned = np.array((golden / "moses-tune/mert.weights.txt").read_text().split(), dtype=float)
    assert bleu(moses_pool(sparse=False)[0], tuned) == pytest.approx(19.4859, abs=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_mira_reaches_kbmira(moses_pool, seed):
    pool, start = moses_pool()
    assert bleu(pool, mira(pool, start, np.random.default_rng(seed))) >= 16.97 - 0.3


@pytest.mark.parametrize("seed", range(3))
def test_mert_reaches_moses_mert(moses_pool, seed):
    pool, start = moses_pool(sparse=False)
    assert bleu(pool, mert(pool, start, np.random.default_rng(seed))) >= 19.49 - 0.3


def test_mert_does_not_depend_on_the_number_of_cores(moses_pool):
    pool, start = moses_pool()
    one, two = (mert(pool, start, np.random.default_rng(0), restarts=4, jobs=jobs) for jobs in (1, 2))
    assert one.tolist() == two.tolist()


def random_pool(random):
    """Small whole numbers, so that lines are often parallel, equal, or cross at one point."""
    pool = Pool("abc", {"d": 0.5})
    for number in range(4):
        reference, *texts = (" ".join(random.choice(list("xyz"), random.integers(4, 9))) for _ in range(9))
        features = random.integers(-2, 3, (8, 4)).astype(float)
        counts = Bleu().count(texts, [reference])
        pool.add(number, KBest(number, texts, tuple("abcd"), features, features[:, 0], metric_counts=counts))
    return pool


@pytest.mark.parametrize("seed", range(40))
def test_the_line_search_equals_brute_force(seed):
    random = np.random.default_rng(seed)
    pool = random_pool(random)
    weights = random.integers(-2, 3, 3).astype(float) if seed % 2 else random.normal(size=3)
    direction = random.integers(-2, 3, 3).astype(float)
    crossings = {-1e3, 1e3}
    for part in pool.lists:
        lines = zip(
            part.features @ weights[pool.columns(part)] + part.scores,
            part.features @ direction[pool.columns(part)],
            strict=True,
        )
        crossings |= {
            round((a - c) / (d - b), 9) for (a, b), (c, d) in itertools.combinations(lines, 2) if b != d
        }
    # A power of two in the denominator keeps ties between equal lines exact.
    middles = [round((a + b) * 2**19) / 2**20 for a, b in itertools.pairwise(sorted(crossings))]
    best = max(bleu(pool, weights + step * direction) for step in middles)
    step, found = pool.native().line_search(weights.tolist(), direction.tolist(), 1e3)
    assert 100 * found == pytest.approx(best)
    assert bleu(pool, weights + round(step * 2**20) / 2**20 * direction) == pytest.approx(best)


def test_the_pool_drops_repeats_and_takes_new_features():
    pool, counts = Pool(["a"], grow=True), Bleu().count(["x", "y"], ["x"])
    for names, rows in [(("a",), [[1.0], [2.0]]), (("b", "a"), [[-0.0, 1 + 1e-12], [3.0, 2.0]])]:
        pool.add(0, KBest(0, ["x", "y"], names, np.array(rows), np.zeros(2), metric_counts=counts))
    assert pool.names == ["a", "b"]
    assert pool.lists[0].features.T.tolist() == [[1, 2, 2], [0, 0, 3]]


def test_lists_are_written_as_moses_extractor_writes_them(moses_pool, golden, tmp_path):
    write_lists(tmp_path, moses_pool(sparse=False)[0])
    assert (tmp_path / "scores.dat").read_text() == (golden / "moses-tune/scores.dat").read_text()
    ours, theirs = (
        (folder / "features.dat").read_text().split("\n") for folder in (tmp_path, golden / "moses-tune")
    )
    assert ours[0].startswith("FEATURES_TXT_BEGIN_0 0 20 15 ")
    assert ours[1].split() == [*theirs[1].split(), "0"]


def tuned_as_by_moses_users(program, name, start, folder):
    """Return the weights that the tuner finds in what Moses's extractor makes of the file `nbest`."""
    run(program("extractor"), "-r", "reference", "-n", "nbest", "-S", "scores", "-F", "features", cwd=folder)
    names = (folder / "features").read_text().split("\n")[0].split()[4:]
    if name == "mert":
        rows = [start, np.full(len(start), -1), np.ones(len(start))]
        (folder / "start").write_text("".join(" ".join(map(str, row)) + "\n" for row in rows))
        files = ["--ffile", "features", "--scfile", "scores", "--ifile", "start"]
        run(program(name), *files, "-d", len(start), "-n", 5, "-r", 1, cwd=folder)
        return np.loadtxt(folder / "weights.txt")
    lines = [
        f"{feature.rpartition('_')[0]}= {weight}\n" for feature, weight in zip(names, start, strict=True)
    ]
    (folder / "start").write_text("".join(lines))
    run(program(name), "-F", "features", "-S", "scores", "-d", "start", "-r", 1, "-o", "tuned", cwd=folder)
    return np.loadtxt(folder / "tuned", usecols=1)[: len(start)]


@pytest.mark.parametrize("name", ["kbmira", "mert"])
def test_moses_own_tuners(small_systems, program, write, tmp_path, name):
    system = small_systems / "moses-phrase"
    references = read_lines(small_systems / "reference.es")
    write("reference", references)
    run_moses(program("moses"), system, range(20), "-n-best-list", tmp_path / "sparse", 20, "distinct")
    # mert takes no sparse feature.
    lines = [re.sub(r"\S+_long= \S+", "", line) for line in read_lines(tmp_path / "sparse")]
    write("nbest", lines)
    config = read_moses_config(system / "moses.ini")
    lists = list(parse_nbest(lines, config))
    features = re.findall(r"(\w+)= ", lines[0])
    pool = Pool([name for feature in features for name in config.feature(feature).dense_names])
    for nbest, reference in zip(lists, references, strict=True):
        pool.add(nbest.id, replace(nbest, metric_counts=Bleu().count(nbest.texts, [reference])))
    start = np.array([config.weights()[name] for name in pool.names])

    with closing(Workspace()) as workspace:
        tuner = MosesTuner(program(name), TuningSettings(f"moses-{name}"), workspace)
        first, again = (tuner(pool, start, np.random.default_rng(1)) for _ in range(2))

    theirs = bleu(pool, tuned_as_by_moses_users(program, name, start, tmp_path))
    assert theirs > bleu(pool, start) + 1
    assert bleu(pool, first) >= theirs - 0.4  # the two runs have different seeds
    assert first.tolist() == again.tolist()
