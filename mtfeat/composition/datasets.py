"""Reading human judgements: phrase similarity, compound compositionality, and literal or idiomatic uses."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from mtfeat.errors import InputError
from mtfeat.text.records import cell_rows, column_index, column_texts, named_table, open_records
from mtfeat.text.tables import Row, Table
from mtfeat.text.text_file import TextFile
from mtfeat.textio import StrPath

# The columns of each published data set.
_SIMILARITY_WORDS = ("s1lemma1", "s1lemma2", "s2lemma1", "s2lemma2")
_SIMILARITY = ("participant", "type", *_SIMILARITY_WORDS, "rating")
_NOUNS = ("modifier", "head")
_COMPOUNDS = (*_NOUNS, "compound_mean")
_REDDY = ("modifier", "head", "modifier_mean", "head_mean", "compound_mean")
_IDIOMS = ("label", "sentence1", "sentence2")  # sentence2 is the phrase
# For each of Mitchell and Lapata's sets: its name in our tables, and its phrases' tags.
_PHRASE_TYPES = {
    "adjectivenouns": ("adjective-noun", ("JJ", "NN")),
    "compoundnouns": ("noun-noun", ("NN", "NN")),
    "verbobjects": ("verb-object", ("VB", "NN")),
}


class SimilarityRating(NamedTuple):
    """One participant's rating of how alike two phrases are."""

    participant: str
    phrase_type: str
    tags: tuple[str, str]
    words: tuple[str, ...]  # two phrases of two words
    rating: float


class Judgement(NamedTuple):
    """A rating of a phrase, in a sentence if one is given. A high value means literal."""

    phrase: str
    sentence: str
    value: float


def _headerless_table(file: TextFile, layouts: Sequence[Sequence[str]]) -> Table | None:
    """Name the columns by whichever of `layouts` is as wide as the first row."""
    rows: list[Row] = []
    for row in cell_rows(file):
        if len(row.cells) == 1:  # spaces separate the cells
            row = Row(row.line, row.cells[0].split())
        if rows and len(row.cells) != len(rows[0].cells):
            message = f"the row does not fill the {len(rows[0].cells)} columns. Correct it."
            raise InputError(message, file.path, row.line)
        rows.append(row)
    for layout in layouts:
        if rows and len(layout) == len(rows[0].cells):
            return Table(file, "TSV", layout, len(layout), iter(rows))
    return None


def _judgements(path: StrPath, names: Sequence[str], layouts: Sequence[Sequence[str]] = ()) -> Table:
    """Open a table with these columns. Without a header, it must be in one of `layouts`."""
    file = open_records(path)
    table = named_table(file, names)
    if table is None and layouts:
        table = _headerless_table(file, layouts)
    if table is None or not table.rows:
        cure = f"Give a table with the columns {', '.join(names)}."
        raise InputError(f"these are not the judgements for this task. {cure}", file.path)
    return table


def _texts(table: Table, name: str) -> list[str]:
    """Return a column that the table must have, and that every row must fill."""
    texts = table.texts(column_index(table, name))
    if not all(texts):
        raise InputError(f"the row has no {name}. Fill it in.", table.path, table.rows[texts.index("")].line)
    return texts


def _numbers(table: Table, name: str) -> list[float]:
    """Return a column of numbers that every row must fill."""
    numbers = table.numbers(column_index(table, name))
    for row, number in zip(table.rows, numbers, strict=True):
        if math.isnan(number):
            raise InputError(f"the row has no {name}. Give a number, such as 3.5.", table.path, row.line)
    return numbers


def _similarity_ratings(table: Table) -> list[SimilarityRating]:
    all_words = zip(*(_texts(table, name) for name in _SIMILARITY_WORDS), strict=True)
    rows = zip(
        _texts(table, "participant"),
        _texts(table, "type"),
        all_words,
        _numbers(table, "rating"),
        strict=True,
    )
    ratings = []
    for participant, set_name, words, rating in rows:
        letters = "".join(filter(str.isalpha, unicodedata.normalize("NFKC", set_name).lower()))
        phrase_type, tags = _PHRASE_TYPES.get(letters, (set_name, ("X", "X")))
        if phrase_type == "verb-object":  # the file puts each object before its verb
            words = (words[1], words[0], words[3], words[2])
        ratings.append(SimilarityRating(participant, phrase_type, tags, words, rating))
    return ratings


def _compounds(table: Table) -> list[str]:
    nouns = zip(_texts(table, "modifier"), _texts(table, "head"), strict=True)
    return list(map(" ".join, nouns))


def _compound_ratings(table: Table) -> list[Judgement]:
    column = table.find("sentence")
    sentences = []
    for row in table.rows:
        if column is None or row.cells[column] is None:
            sentences.append("")
        else:
            sentences.append(table.text(row, column))
    return list(map(Judgement, _compounds(table), sentences, _numbers(table, "compound_mean")))


def _idiom_labels(table: Table) -> list[Judgement]:
    labels = _numbers(table, "label")
    for row, label in zip(table.rows, labels, strict=True):
        if label not in (0, 1):
            raise InputError(
                f"the label is {label:g}. Give 0 (idiomatic) or 1 (literal).", table.path, row.line
            )
    return list(map(Judgement, _texts(table, "sentence2"), _texts(table, "sentence1"), labels))


def read_similarity(path: StrPath) -> list[SimilarityRating]:
    """Read Mitchell and Lapata's (2010) ratings of phrase similarity."""
    return _similarity_ratings(_judgements(path, _SIMILARITY))


def read_compounds(path: StrPath) -> list[Judgement]:
    """Read Reddy et al.'s (2011) ratings. A compound may have several rows, each with a sentence."""
    return _compound_ratings(_judgements(path, _COMPOUNDS, layouts=(_REDDY, _COMPOUNDS)))


def read_idioms(path: StrPath) -> list[Judgement]:
    """Read Tayyar Madabushi et al.'s (2021) uses of compounds: 0 is idiomatic, and 1 is literal."""
    return _idiom_labels(_judgements(path, _IDIOMS))


def _judged_phrases(table: Table) -> list[str]:
    """Return the phrases of a table of any of the three kinds of judgement."""
    if table.find("sentence2") is not None:
        return _texts(table, "sentence2")
    if table.find("s1lemma1") is None:
        return _compounds(table)
    phrases = []
    for rating in _similarity_ratings(table):
        phrases += [" ".join(rating.words[:2]), " ".join(rating.words[2:])]
    return phrases


def read_phrases(path: StrPath) -> set[tuple[str, ...]]:
    """Read the phrases of a file of judgements, or the first two words of each row of a list."""
    file = TextFile(path)
    if file.column is not None:
        phrases = [text for _, text in column_texts(file)]
    else:
        table = named_table(file, _SIMILARITY) or named_table(file, _IDIOMS) or named_table(file, _NOUNS)
        if table is not None:
            return {tuple(phrase.split()) for phrase in _judged_phrases(table)}
        phrases = [" ".join(row.cells) for row in cell_rows(file)]
    return {tuple(phrase.split()[:2]) for phrase in phrases if phrase.strip()}
