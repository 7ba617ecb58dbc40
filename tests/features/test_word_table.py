import zlib

from mtfeat.features.word_table import WordTable, word_table_arrays


def test_words_are_told_apart_even_with_one_hash():
    assert zlib.crc32(b"plumless") == zlib.crc32(b"buckeroo")
    words = ["", " ", "año", "plumless", "a", "buckeroo", "日本"]
    table = WordTable(word_table_arrays("words", words), "words")
    assert list(map(table.get, words)) == list(range(len(words)))
    assert list(table) == words
    shorter = WordTable(word_table_arrays("words", words[:4]), "words")
    assert list(map(shorter.get, words[4:])) == [None] * 3
