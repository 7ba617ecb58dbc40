import gzip
import math
import random
import subprocess
from collections import Counter, defaultdict
from itertools import product

import pytest

from mtfeat.config.moses_ini import read_moses_config
from mtfeat.corpus.index import CorpusIndex
from mtfeat.corpus.phrase_table import PhraseExtractor, PhraseTableSettings, extract_phrase_tables
from mtfeat.textio import read_lines


def read_table(path):
    """{(source, target): the other fields, as lists of tokens}"""
    rows = [line.split("|||") for line in gzip.decompress(path.read_bytes()).decode().split("\n")[:-1]]
    table = {(row[0].strip(), row[1].strip()): [field.split() for field in row[2:]] for row in rows}
    assert len(table) == len(rows)
    return table


def numbers(tokens):
    return pytest.approx([float(token) for token in tokens], rel=2e-5)


def tables(corpus, input, folder, jobs=1, **settings):
    extract_phrase_tables(corpus, [(input, folder)], PhraseTableSettings(**settings), jobs=jobs)
    return read_table(folder / "phrase-table.gz"), read_table(folder / "reordering-table.gz")


def random_corpus(seed):
    rng = random.Random(seed)
    for _ in range(60):
        source, target = rng.choices("abc", k=rng.randint(0, 6)), rng.choices("xyz", k=rng.randint(0, 6))
        cells = product(range(len(source)), range(len(target)))
        yield source, target, {(i, j) for i, j in cells if rng.random() < (0.5 if i == j else 0.08)}


def spans(words, limit):
    return [range(a, b) for a in range(len(words)) for b in range(a + 1, min(a + limit, len(words)) + 1)]


def by_definition(corpus, limit):
    """For each pair of phrases, the links and the two orientations of each occurrence."""
    pairs = defaultdict(list)
    for source, target, links in corpus:
        padded = links | {(-1, -1), (len(source), len(target))}
        for f, e in product(spans(source, limit), spans(target, limit)):
            touching = [(i, j) for i, j in links if i in f or j in e]
            if touching and all(i in f and j in e for i, j in touching):
                corners = [((f.start - 1, f.stop), e.start - 1), ((f.stop, f.start - 1), e.stop)]
                seen = [tuple((i, j) in padded for i in sides) for sides, j in corners]
                kinds = [{(True, False): 0, (False, True): 1}.get(each, 2) for each in seen]
                inner = frozenset((i - f.start, j - e.start) for i, j in touching)
                key = " ".join(source[f.start : f.stop]), " ".join(target[e.start : e.stop])
                pairs[key].append((inner, kinds))
    return pairs


def word_links(corpus):
    counts = Counter()
    for source, target, links in corpus:
        counts.update((source[i], target[j]) for i, j in links)
        counts.update((word, None) for i, word in enumerate(source) if i not in {i for i, _ in links})
        counts.update((None, word) for j, word in enumerate(target) if j not in {j for _, j in links})
    return counts


def lexical_weight(given, words, links, counts):
    def probability(condition, word):
        return counts[condition, word] / sum(n for (other, _), n in counts.items() if other == condition)

    partners = [[given[i] for i, j in links if j == at] or [None] for at in range(len(words))]
    return math.prod(
        sum(probability(each, word) for each in some) / len(some)
        for word, some in zip(words, partners, strict=True)
    )


@pytest.fixture
def files(write):
    def files(corpus):
        return (
            write("source", (" ".join(source) for source, _, _ in corpus)),
            write("target", (" ".join(target) for _, target, _ in corpus)),
            write("links", (" ".join(f"{i}-{j}" for i, j in links) for _, _, links in corpus)),
        )

    return files


@pytest.mark.parametrize(("seed", "limit"), [(0, 7), (1, 3), (2, 1)])
def test_the_tables_follow_the_definitions(seed, limit, files, write, tmp_path):
    corpus, sentences = list(random_corpus(seed)), ["a b c a a", "c c new b"]
    table, reordering = tables(
        files(corpus), write("input", sentences), tmp_path / "out", 2, max_length=limit
    )
    pairs, forward = by_definition(corpus, limit), word_links(corpus)
    backward = Counter({(e, f): count for (f, e), count in forward.items()})
    assert (
        set(table) == set(reordering) == {p for p in pairs if any(f" {p[0]} " in f" {s} " for s in sentences)}
    )
    for (source, target), (scores, links, counts, *_) in table.items():
        seen = pairs[source, target]
        of_source = sum(len(each) for (f, _), each in pairs.items() if f == source)
        of_target = sum(len(each) for (_, e), each in pairs.items() if e == target)
        assert counts == [str(of_target), str(of_source), str(len(seen))]
        assert [len(seen) / of_target, len(seen) / of_source] == numbers(scores[::2])
        variants = Counter(inner for inner, _ in seen)
        commonest = [inner for inner, count in variants.items() if count == max(variants.values())]
        printed = frozenset(tuple(map(int, link.split("-"))) for link in links)
        assert printed in commonest
        f, e = source.split(), target.split()
        assert [lexical_weight(f, e, printed, forward)] == numbers(scores[3:])
        inverse = [[lexical_weight(e, f, [(j, i) for i, j in inner], backward)] for inner in commonest]
        assert numbers(scores[1:2]) in inverse
        kinds = [sum(each[side] == kind for _, each in seen) for side in (0, 1) for kind in range(3)]
        assert [(n + 0.5) / (len(seen) + 1.5) for n in kinds] == numbers(reordering[source, target][0])


def test_a_limit_keeps_the_commonest_targets_with_their_scores(files, write, tmp_path):
    corpus, input = files(list(random_corpus(3))), write("input", ["a b"])
    whole, _ = tables(corpus, input, tmp_path / "whole")
    cut, _ = tables(corpus, input, tmp_path / "cut", max_targets=4)
    assert cut.items() < whole.items()
    for source in ("a", "b"):
        kept, every = (sorted(int(v[2][2]) for k, v in t.items() if k[0] == source) for t in (cut, whole))
        assert kept == every[-4:]


def test_good_turing_discounts_by_the_whole_corpus(files, write, tmp_path):
    corpus = list(random_corpus(4))
    table, _ = tables(files(corpus), write("input", ["a"]), tmp_path / "out", good_turing=True)
    seen = Counter(map(len, by_definition(corpus, 7).values()))
    once = [(scores, counts) for scores, _, counts, *_ in table.values() if counts[2] == "1"]
    assert once
    for scores, counts in once:
        assert [2 * (seen[2] + 0.1) / (seen[1] + 0.1) / int(counts[1])] == numbers(scores[2:3])


def test_the_tables_are_those_of_moses(example, program, write, tmp_path):
    train = program("train-model.perl")
    parts = {"c.en": "train.en", "c.es": "train.es", "c.links": "train.align"}
    corpus = tuple(write(name, read_lines(example / part)[:100]) for name, part in parts.items())
    options = "-corpus c -f en -e es -alignment-file c -alignment links -first-step 4 -last-step 7 -cores 1"
    options += " -reordering msd-bidirectional-fe -score-options=--GoodTuring"
    (tmp_path / "model").mkdir()
    subprocess.run(
        [train, "-root-dir", tmp_path, *options.split()], cwd=tmp_path, check=True, capture_output=True
    )
    table, reordering = tables(corpus, corpus[0], tmp_path / "ours", good_turing=True)
    theirs = read_table(tmp_path / "model/phrase-table.gz")
    orientations = read_table(tmp_path / "model/reordering-table.wbe-msd-bidirectional-fe.gz")
    assert list(table) == list(theirs)
    for pair, (scores, *rest) in theirs.items():
        assert table[pair][1:] == rest
        for ours, expected in zip(
            table[pair][0] + reordering[pair][0], scores + orientations[pair][0], strict=True
        ):
            assert math.isclose(float(ours), float(expected), rel_tol=2e-5), pair


def test_the_command_writes_a_system(cli, write, tmp_path):
    corpus = write("f", ["a b|c", "[sic] a"]), write("e", ["x y", "z x"]), write("l", ["0-0 1-1"] * 2)
    options = [
        word for pair in zip(("--source", "--target", "--alignment"), corpus, strict=True) for word in pair
    ]
    options += ["-i", corpus[0], "-o", tmp_path / "out", "--lm", corpus[1], "-j", 1]
    assert "need --phrase-table" in cli("extract", *options, status=2).stderr
    result = cli("extract", "--phrase-table", *options)
    assert "'b|c' as rule syntax" in result.stderr
    assert list(read_table(tmp_path / "out/phrase-table.gz")) == [("a", "x")]
    files = read_moses_config(tmp_path / "out/moses.ini").files
    assert files == [tmp_path / "out/phrase-table.gz", tmp_path / "out/reordering-table.gz", corpus[1]]


def test_saved_counts_and_kept_pairs_change_no_table(example, tmp_path, monkeypatch):
    corpus = [example / f"train.{side}" for side in ("en", "es", "align")]
    monkeypatch.setattr("mtfeat.corpus.phrase_extractor._WORDS_PER_COUNTING_PASS", 10_000)
    index = CorpusIndex(corpus, 15, 2)
    settings = PhraseTableSettings(max_targets=20, good_turing=True)
    plain = PhraseExtractor(index, settings)
    plain.save_counts(tmp_path)
    quick = PhraseExtractor(index, settings, tmp_path)

    def tables(extractor, line):
        extractor.write_tables([line.split()], tmp_path / "a", tmp_path / "b")
        return (tmp_path / "a").read_text(), (tmp_path / "b").read_text()

    for line in (example / "test.en").read_text().splitlines()[:6]:
        assert tables(quick, line) == tables(plain, line) != ("", "")
