"""Human judgements: phrase similarity, compound compositionality, and literal against idiomatic uses."""

from __future__ import annotations

import csv
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mtfeat.errors import InputError
from mtfeat.textio import StrPath, iter_lines, unquote

_SIMILARITY = ("participant", "type", "s1lemma1", "s1lemma2", "s2lemma1", "s2lemma2", "rating")
_COMPOUNDS = ("modifier", "head", "compound_mean")
_REDDY = ("modifier", "head", "modifier_mean", "head_mean", "compound_mean")
_IDIOMS = ("label", "sentence1", "sentence2")
# Mitchell and Lapata's names for their sets, with ours and the tags.
_PHRASE_TYPES = {
    "adjectivenouns": ("adjective-noun", ("JJ", "NN")),
    "compoundnouns": ("noun-noun", ("NN", "NN")),
    "verbobjects": ("verb-object", ("VB", "NN")),
}


class SimilarityRating(NamedTuple):
    participant: str
    phrase_type: str
    tags: tuple[str, str]
    words: tuple[str, ...]  # two phrases of two words
    rating: float


class Judgement(NamedTuple):
    """High means literal."""

    phrase: str
    sentence: str
    value: float


def _rows(path: StrPath) -> Iterator[tuple[int, list[str]]]:
    lines = list(iter_lines(path))
    first = next((text for text in lines if text.strip()), "")
    mark = next((mark for mark in "\t;," if mark in first), None)
    if mark in ("\t", None):  # not as CSV: the sentences hold stray quotation marks
        yield from ((line, [*map(unquote, text.split(mark))]) for line, text in enumerate(lines, 1))
        return
    reader = csv.reader((text + "\n" for text in lines), delimiter=mark, skipinitialspace=True)
    try:
        yield from ((reader.line_num, fields) for fields in reader)
    except csv.Error as error:
        raise InputError(
            f"this is not sound CSV ({error}). Check the quotes.", path, reader.line_num
        ) from None


def _records(
    path: StrPath, needed: Sequence[str], bare_layouts: Sequence[Sequence[str]] = ()
) -> Iterator[tuple[int, dict[str, str]]]:
    """Rows by column name. A file with no header must be as wide as one of `bare_layouts`."""
    rows = [
        (line, [field.strip() for field in fields]) for line, fields in _rows(path) if "".join(fields).strip()
    ]
    cure = f"Give a table with the columns {', '.join(needed)}."
    header: Sequence[str] = [name.lower() for name in rows[0][1]] if rows else []
    if set(needed) <= set(header):
        del rows[0]
    else:
        header = next((layout for layout in bare_layouts if len(layout) == len(header)), ())
    if not rows or not header:
        raise InputError(
            f"these are not the judgements for this task. {cure}", path, rows[0][0] if rows else None
        )
    for line, fields in rows:
        record = dict(zip(header, fields, strict=False))
        if any(fields[len(header) :]) or not all(record.get(name) for name in needed):
            raise InputError(f"the row does not fill the {len(header)} columns. {cure}", path, line)
        yield line, record


def _number(text: str, path: StrPath, line: int) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"'{text}' is not a number. Write it like 3.5.", path, line)
    return value


def read_similarity(path: StrPath) -> list[SimilarityRating]:
    """Mitchell and Lapata's (2010) ratings."""
    ratings = []
    for line, record in _records(path, _SIMILARITY):
        name, tags = _PHRASE_TYPES.get(record["type"], (record["type"], ("X", "X")))
        one, two, three, four = (record[column] for column in _SIMILARITY[2:6])
        words = (two, one, four, three) if name == "verb-object" else (one, two, three, four)  # object first
        ratings.append(
            SimilarityRating(record["participant"], name, tags, words, _number(record["rating"], path, line))
        )
    return ratings


def read_compounds(path: StrPath) -> list[Judgement]:
    """Reddy et al.'s (2011) ratings. A compound may have several rows, each with a sentence."""
    return [
        Judgement(
            f"{row['modifier']} {row['head']}",
            row.get("sentence", ""),
            _number(row["compound_mean"], path, line),
        )
        for line, row in _records(path, _COMPOUNDS, (_REDDY, _COMPOUNDS))
    ]


def read_idioms(path: StrPath) -> list[Judgement]:
    """Tayyar Madabushi et al.'s (2021) uses of compounds: 0 is idiomatic, 1 is not."""
    uses = []
    for line, record in _records(path, _IDIOMS):
        label = _number(record["label"], path, line)
        if label not in (0, 1):
            raise InputError(
                f"the label is {record['label']}. Give 0 (idiomatic) or 1 (literal).", path, line
            )
        uses.append(Judgement(record["sentence2"], record["sentence1"], label))
    return uses


def read_phrases(path: StrPath) -> set[tuple[str, ...]]:
    """The two-word phrases of a file of judgements, or of a list with one a line."""
    first = next((text.lower() for text in iter_lines(path) if text.strip()), "")
    if "s1lemma1" in first:
        return {rating.words[start : start + 2] for rating in read_similarity(path) for start in (0, 2)}
    if "sentence2" in first:
        return {tuple(use.phrase.split()) for use in read_idioms(path)}
    if "compound_mean" in first:
        return {tuple(compound.phrase.split()) for compound in read_compounds(path)}
    return {tuple(words[:2]) for _, fields in _rows(path) if (words := " ".join(fields).split())}
