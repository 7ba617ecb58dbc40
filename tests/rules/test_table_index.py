"""The index must lose no rule that a pass over the whole table finds, whatever happens to the cache."""

import errno
import gzip
import os
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from mtfeat.errors import InputError
from mtfeat.rules import table_file, table_index
from mtfeat.rules.filtering import filter_table_files, filter_tables
from mtfeat.rules.table import Layout, TableFormat
from mtfeat.rules.table_file import TableFile, export_tables

WORDS = ["a", "of", "the", "red", "tape", "año", "&apos;s", "&#91;", "<b>", "x\xa0y", ",", "a\\b", "10"]
PHRASES = Layout(TableFormat.MOSES_PHRASE, 1)
SENTENCE = "the red tape of a año"


@pytest.fixture(autouse=True)
def cache(monkeypatch, tmp_path):
    """Every table counts as large, is sorted in several batches, and is read in several blocks."""
    monkeypatch.setattr(table_file, "LARGE_BYTES", 0)
    monkeypatch.setattr(table_index, "_SORTED_RUNS", 100)
    monkeypatch.setattr(table_index, "BLOCK_BYTES", 200)
    monkeypatch.setattr(table_index, "_SCANNED_BYTES", 2000)
    monkeypatch.setenv("MTFEAT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def builds(monkeypatch):
    """This lists the tables that are indexed."""
    tables = []
    write_index = table_index.write_index

    def counted(table, *arguments):
        tables.append(table)
        write_index(table, *arguments)

    monkeypatch.setattr(table_index, "write_index", counted)
    return tables


def rules(format=TableFormat.MOSES_PHRASE, words=WORDS, count=900):
    chance = random.Random(1)
    lines = []
    for number in range(count):
        source = chance.choices(words, k=chance.randint(1, 3))
        gap = "" if format is TableFormat.MOSES_PHRASE or number % 3 else "[X][X]"
        position = chance.randint(0, len(source))
        if format is TableFormat.CDEC:
            source.insert(position, gap and "[X,1]")
            lines.append(f"[X] ||| {' '.join(source)} ||| {gap and '[1]'} t{number} ||| F=1")
        elif format is TableFormat.MOSES_CHART:
            source.insert(position, gap)
            lines.append(f"{' '.join(source)} [X] ||| {gap} t{number} [X] ||| 0.5 ||| {position}-0")
        else:
            lines.append(f"{' '.join(source)} ||| t{number} ||| 0.5")
    return lines


def by_pass(path, sentence=SENTENCE, layout=PHRASES):
    return b"".join(piece.text for piece in filter_tables([path], [sentence], layout))


def by_index(path, sentence=SENTENCE, layout=PHRASES, **options):
    file = TableFile(path, layout, jobs=1, **options)
    return b"".join(piece.text for piece in filter_table_files([file], [sentence]))


@pytest.mark.parametrize("format", list(TableFormat))
@pytest.mark.parametrize(("factors", "order"), [("", sorted), ("|N", list)])
def test_the_index_finds_what_a_pass_finds(format, factors, order, write, builds):
    chance = random.Random(2)
    words = [word + factors for word in WORDS]
    path = write("rules", order(rules(format, words)))
    layout = Layout(format, 1, bool(factors)) if format.is_moses else Layout()
    found = 0
    for _ in range(10):
        sentence = chance.choices(words, k=4)
        wanted = by_pass(path, " ".join(sentence), layout)
        assert by_index(path, " ".join(sentence), layout) == wanted
        table, _ = TableFile(path, layout, jobs=1).read([sentence])
        assert len(table) < 300
        found += wanted.count(b"\n")
    assert found > 300
    assert builds == [path]


def test_a_phrase_longer_than_a_key_is_found(write):
    sentence = " ".join(WORDS)
    path = write("rules", [f"{sentence} ||| long ||| 1", f"{sentence} a ||| longer ||| 1"])
    assert by_index(path, sentence) == f"{sentence} ||| long ||| 1\n".encode()


@pytest.mark.parametrize(
    "save",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\n\n", 50).rstrip().encode(),
    ],
)
def test_a_table_is_indexed_however_it_was_saved(save, write, tmp_path):
    plain = write("plain", [*rules(), "a ||| last ||| 1"])
    (tmp_path / "saved").write_bytes(save(plain.read_text()))
    assert by_index(tmp_path / "saved") == by_pass(plain)


def test_a_plain_table_is_not_copied(write, cache):
    by_index(write("rules", rules()))
    assert sorted(path.name for path in cache.glob("tables/form-*/*")) == ["index", "mtfeat.json"]


def test_an_edit_that_keeps_the_size_and_the_date_is_seen(write, cache):
    path = write("rules", [*rules(), "cat ||| gato ||| 1"])
    file = TableFile(path, PHRASES)
    assert len(file.read([["dog"]])[0]) == 0
    before = path.stat()
    path.write_text(path.read_text().replace("cat", "dog"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert len(file.read([["dog"]])[0]) == 1
    assert len(list(cache.glob("tables/form-*"))) == 1


def test_an_edit_while_the_table_is_read_is_refused(write):
    path = write("rules", rules())
    blocks = TableFile(path, PHRASES).blocks([SENTENCE.split()])
    next(blocks)
    write("rules", rules()[::-1])
    with pytest.raises(InputError, match="changed while it was being read"):
        list(blocks)


@pytest.mark.parametrize("name", ["index", "text"])
def test_a_damaged_index_is_made_again(name, write, cache, builds):
    path = write("rules", rules())
    path.write_bytes(gzip.compress(path.read_bytes()))
    sentence = " ".join(WORDS)
    wanted = by_index(path, sentence)
    (file,) = cache.glob(f"tables/*/{name}")
    sound = file.read_bytes()
    file.write_bytes(sound[:500] + b"\xfe" * 8 + sound[508:])
    assert by_index(path, sentence) == wanted
    assert builds == [path, path]


def test_a_cache_that_cannot_be_made_costs_only_time(write, cache, caplog):
    cache.write_text("a file, where the folder should be")
    path = write("rules", rules())
    assert by_index(path) == by_pass(path)
    assert caplog.text.count("Set MTFEAT_CACHE") == 1


def test_a_full_cache_is_left_empty(write, cache, monkeypatch, caplog):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(table_index, "_write_pages", fail)
    path = write("rules", rules())
    assert by_index(path) == by_pass(path)
    assert "No space left" in caplog.text
    assert not list(cache.glob("tables/form-*"))


def test_readers_that_start_at_once_share_one_index(write, builds):
    path = write("rules", rules())
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(by_index, [path] * 4)) == {by_pass(path)}
    assert builds == [path]


def test_faults_in_lines_that_match_nothing_are_reported_at_every_start(write, caplog):
    path = write("rules", [*rules(), "cat ||| gato ||| 0"])
    by_index(path)
    by_index(path)
    assert caplog.text.count("line 901: Moses takes the logarithm") == 2
    path = write("rules", [*rules(), "cat ||| gato ||| much"])
    for _ in range(2):
        with pytest.raises(InputError, match="line 901: score 1"):
            by_index(path)


def test_only_an_exported_system_trusts_the_index_beside_its_table(write, tmp_path, cache):
    copy = tmp_path / "copy"
    export_tables([write("first", rules()), write("second", ["cat ||| gato ||| 1"])], PHRASES, copy, 1)
    assert by_index(copy, "a cat", is_exported=True) == by_pass(copy, "a cat")
    assert not cache.exists()
    copy.write_text(copy.read_text().replace("cat", "dog"))
    assert by_index(copy, "dog") == b"dog ||| gato ||| 1\n"
