"""A saved index against one in memory, and extracted stores against the reading of their text."""

import io
import random
import shutil

import pytest

from mtfeat import _corpus
from mtfeat.config.segments import Segment
from mtfeat.corpus.bitext import BOUNDARY, vocabulary
from mtfeat.corpus.index import PARTS, CorpusIndex
from mtfeat.corpus.phrase_extractor import (
    REORDERING_LAYOUT,
    TABLE_LAYOUT,
    PhraseExtractor,
    PhraseTableSettings,
)
from mtfeat.corpus.rule_extractor import ExtractionSettings, Extractor
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.rules.filtering import filter_tables
from mtfeat.rules.store import temporary_store, write_store
from mtfeat.rules.table import Layout, read_whole_table
from mtfeat.textio import read_lines, split_words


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


def test_an_extracted_store_has_the_bytes_of_one_read_from_the_grammars(index, segments, monkeypatch):
    monkeypatch.setattr("mtfeat.corpus.rule_extractor._BATCH_WORDS", 20)  # batches share source sides too
    extractor = Extractor(index, ExtractionSettings())
    read = written(lambda stream: write_store(stream, extractor.grammars(segments), len(segments), Layout()))
    assert len(read) > 10_000
    assert written(lambda stream: extractor.write_store(stream, segments)) == read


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
    assert len(filled.table) == len(read.table) > 100
    for sentence in range(len(segments)):
        assert filled.rules(sentence).write() == read.rules(sentence).write()
        for name in read.table.features:
            scores = [store.rules(sentence).native.scores(name).tolist() for store in (filled, read)]
            assert scores[0] == scores[1]
    assert written(lambda stream: filled.reordering.native.save(stream.write)) == written(
        lambda stream: reordering.native.save(stream.write)
    )


def test_words_of_any_length_and_bytes_are_numbered_as_splitting_gives_them():
    chance = random.Random(0)
    words = ["".join(chance.choices("aa!é\0\r\x1f", k=chance.randint(1, 18))) for _ in range(200)]
    words += [letter * length for letter in "ab" for length in range(1, 20)]
    lines = [
        "".join(
            word + chance.choice([" ", " ", "\t", "  ", ""])
            for word in chance.choices(words, k=chance.randrange(9))
        )
        for _ in range(500)
    ]
    text = _corpus.Text()
    text.add("".join(line + "\n" for line in lines).encode())
    finished = _corpus.FinishedText(text)
    spellings = vocabulary(finished)
    assert len(set(spellings)) == len(spellings)
    wanted = [word for line in lines for word in (*split_words(line), spellings[BOUNDARY])]
    assert [spellings[word] for word in finished.ids()[1:]] == wanted
