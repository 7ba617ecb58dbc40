"""A saved index against one in memory, and extracted stores against the reading of their text."""

import io
import shutil
from collections import Counter

import pytest

from mtfeat.config.segments import Segment
from mtfeat.corpus.extract import extract_grammars
from mtfeat.corpus.index import PARTS, CorpusIndex
from mtfeat.corpus.phrase_extractor import (
    REORDERING_LAYOUT,
    TABLE_LAYOUT,
    PhraseExtractor,
    PhraseTableSettings,
)
from mtfeat.corpus.rule_extractor import ExtractionSettings, Extractor
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.errors import InputError
from mtfeat.rules.filtering import filter_tables
from mtfeat.rules.store import temporary_store, write_store
from mtfeat.rules.table import Layout, read_whole_table
from mtfeat.textio import read_lines


@pytest.fixture(scope="module")
def paths(example):
    return [example / f"train.{side}" for side in ("en", "es", "align")]


@pytest.fixture(scope="module")
def index(paths):
    return CorpusIndex(paths, 15, 1)


@pytest.fixture(scope="module")
def segments(example):
    lines = [*read_lines(example / "test.en")[:5], "", "unheard-of"]
    return [Segment(number, line) for number, line in enumerate(lines)]


def assert_same_rules(filled, read):
    assert len(filled) == len(read)
    assert len(filled.table) == len(read.table) > 100
    for sentence in range(len(read)):
        assert filled.rules(sentence).write() == read.rules(sentence).write()
        for name in read.table.features:
            scores = [store.rules(sentence).native.scores(name).tolist() for store in (filled, read)]
            assert scores[0] == scores[1]


def written(write):
    stream = io.BytesIO()
    write(stream)
    return stream.getvalue()


def test_a_saved_index_needs_no_text_and_gives_the_same_rules_and_counts(paths, index, segments, tmp_path):
    CorpusIndex(paths, 15, 1).save(tmp_path / "one")
    CorpusIndex(paths, 15, 3).save(tmp_path / "three")
    for part in PARTS:
        assert (tmp_path / "one" / part).read_bytes() == (tmp_path / "three" / part).read_bytes()
    absent = [tmp_path / "absent"] * 3
    mapped = CorpusIndex(absent, 15, 2, shutil.move(tmp_path / "one", tmp_path / "moved"))

    def results(each):
        grammars = Extractor(each, ExtractionSettings())
        phrases = PhraseExtractor(each, PhraseTableSettings())
        corpus = TrainingCorpus(*absent, index=each)
        sources, targets, _ = next(iter(corpus))
        counts = [
            corpus.count(sources[0]),
            corpus.count(target=targets[0]),
            corpus.count(sources[0], targets[0]),
        ]
        assert all(counts[:2])
        return (
            list(grammars.grammars(segments)),
            written(lambda stream: phrases.write_store(stream, segments)),
            counts,
        )

    assert results(mapped) == results(index)


def test_an_extracted_store_has_the_rules_of_one_read_from_the_grammars(index, segments, monkeypatch):
    monkeypatch.setattr("mtfeat.corpus.rule_extractor._BATCH_WORDS", 20)  # batches share source sides too
    extractor = Extractor(index, ExtractionSettings())
    pieces = extractor.grammars(segments)
    read = temporary_store(lambda stream: write_store(stream, pieces, len(segments), Layout()), "")
    filled = temporary_store(lambda stream: extractor.write_store(stream, segments), "")
    assert_same_rules(filled, read)
    assert list(filled.table.tokens) == list(read.table.tokens)


def test_an_extracted_store_has_the_shared_rules_first_and_the_others_by_sentence(index, segments):
    store = temporary_store(
        lambda stream: Extractor(index, ExtractionSettings()).write_store(stream, segments), ""
    )
    listed = [rule for sentence in range(len(store)) for rule in store.ids(sentence).tolist()]
    unshared = [rule for rule, count in Counter(listed).items() if count == 1]
    assert 0 < len(unshared) < len(store.table)
    assert unshared == list(range(len(store.table) - len(unshared), len(store.table)))


def test_an_extracted_store_has_the_values_of_the_phrase_tables(index, segments, tmp_path):
    extractor = PhraseExtractor(index, PhraseTableSettings(good_turing=True))
    extractor.write_tables(
        [segment.words for segment in segments], tmp_path / "phrases", tmp_path / "reordering"
    )
    pieces = filter_tables([tmp_path / "phrases"], [segment.text for segment in segments], TABLE_LAYOUT)
    reordering, _ = read_whole_table(tmp_path / "reordering", REORDERING_LAYOUT)
    read = temporary_store(
        lambda stream: write_store(stream, pieces, len(segments), TABLE_LAYOUT, reordering), ""
    )
    filled = temporary_store(lambda stream: extractor.write_store(stream, segments), "")
    assert_same_rules(filled, read)
    assert written(lambda stream: filled.reordering.native.save(stream.write)) == written(
        lambda stream: reordering.native.save(stream.write)
    )


def test_rare_words_that_share_a_code_are_told_apart(write):
    """A vocabulary of over 65,536 words has more words than the codes by which the corpus is scanned."""
    words = [f"w{number}" for number in range(72_000)]
    sources = [f"a {first} {second}" for first, second in zip(words[::2], words[1::2], strict=True)]
    paths = write("f", sources), write("e", sources), write("links", ["0-0 1-1 2-2"] * len(sources))
    extractor = Extractor(CorpusIndex(paths, 15, 1), ExtractionSettings(samples=3))
    # These words' ranks are one round of the shared codes apart.
    lines = [sources[number] for number in (30_100, 30_100 + 2768, 30_100 + 2 * 2768)]
    pieces = extractor.grammars([Segment(number, line) for number, line in enumerate(lines)])
    for line, piece in zip(lines, pieces, strict=True):
        _, first, second = line.split()
        for side in (f"a {first}", f"a [X,1] {second}"):
            (rule,) = [rule for rule in piece.text.decode().splitlines() if f"[X] ||| {side} |||" in rule]
            assert f"{side} ||| {side} ||| EgivenFCoherent=0 SampleCountF=0.30103 " in rule


def test_a_kept_index_is_used_again_until_the_corpus_changes_or_it_is_damaged(
    cli, write, tmp_path, read_grammar
):
    def extract(target):
        corpus = [
            "--source",
            write("f", ["a"]),
            "--target",
            write("e", [target]),
            "--alignment",
            write("links", ["0-0"]),
        ]
        result = cli(
            "extract", *corpus, "-i", tmp_path / "f", "-o", tmp_path / "out", "--index", tmp_path / "kept"
        )
        assert list(read_grammar(tmp_path / "out/grammar.0.gz")) == [("a", target)]
        return "Indexing the corpus" in result.stderr

    assert [extract("x"), extract("x"), extract("y")] == [True, False, True]
    for path in tmp_path.glob("kept/*/index/lexicon"):
        path.write_bytes(path.read_bytes()[:-9] + b"damaged!!")
    assert extract("y")


@pytest.mark.parametrize(
    ("source", "kept", "message"),
    [("f", "out/index", "in an output folder"), ("f", "e", "is a file"), ("-", "kept", "of a pipe")],
)
def test_an_index_that_cannot_be_kept_is_refused_at_once(write, tmp_path, monkeypatch, source, kept, message):
    monkeypatch.chdir(tmp_path)
    files = [write("f", ["a"]), write("e", ["x"]), write("links", ["0-0"])]
    with pytest.raises(InputError, match=message):
        extract_grammars(source, "e", "links", [("f", "out")], index_folder=kept)
    assert set(tmp_path.iterdir()) == set(files)
