"""Reading and writing SemEval's paraphrase files, and reading lists of compounds.

A paraphrase file has four fields, as TSV or CSV: modifier, head, paraphrase, and a count or score. For
example: wine, bar, bar that serves wine, 5. Under a header that names them, they may be in any order.
"""

from __future__ import annotations

import logging
import math
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from mtfeat.errors import InputError
from mtfeat.text.delimited import TOP_ROWS, column_key, has_units
from mtfeat.text.numbers import parse_numbers
from mtfeat.text.records import cell_rows, column_texts, open_records
from mtfeat.text.tables import Row
from mtfeat.text.text_file import TextFile
from mtfeat.textio import StrPath, unquote

logger = logging.getLogger(__name__)

# A word has a letter, and may have inner punctuation, as in "ice-cream", "R&D" and "U.S.".
_WORD = re.compile(r"(?=.*[^\W\d_])[^\W_]+(?:[-'.&/][^\W_]+)*\.?")
_LAYOUT = "Write modifier, head, paraphrase and a number, with tabs between them."
_FIELDS = 4  # of a paraphrase file
_MAX_WORDS = 100  # of a paraphrase
_MAX_LETTERS = 100  # of a noun
# A header gives its columns these names, as `column_key` writes them.
_NOUN_COLUMNS = (
    ("modifier", "head"), ("mod", "head"), ("word1", "word2"), ("w1", "w2"), ("noun1", "noun2"), ("n1", "n2"),
)  # fmt: skip
_NUMBER_COLUMNS = ("count", "frequency", "freq", "score")
_ONLY_COLUMN = ("compound", "compounds", "nouncompound", "nouncompounds", *map("".join, _NOUN_COLUMNS))
_NOT_NOUNS = ("the", "an", "of", "and", "or", "to", "for", "with", "from", "this", "that", "is", "my", "your")


class Compound(NamedTuple):
    """Two nouns, such as "wine bar", of which the second is the head."""

    modifier: str
    head: str

    def __str__(self) -> str:
        return f"{self.modifier} {self.head}"


Paraphrases: TypeAlias = dict[Compound, list[tuple[str, float]]]


def _normalise(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("’", "'")


def parse_compound(text: str, path: StrPath | None = None, line: int | None = None) -> Compound:
    """Split a compound into its two words, as typed. "wine-bar" is two words, and so is "ice-cream van"."""
    words = _normalise(text).split()
    if len(words) == 1 and words[0].count("-") == 1:
        words = words[0].split("-")
    if len(words) != 2 or not all(len(word) <= _MAX_LETTERS and _WORD.fullmatch(word) for word in words):
        raise InputError(
            f"'{text.strip()[:60]}' is not two words. Give a modifier and a head, such as \"wine bar\" "
            '(in quotes on the command line); join a longer part with hyphens: "ice-cream van".',
            path,
            line,
        )
    for word in words:
        is_abbreviation = word.isupper() and len(word) > 1
        if word.lower() in _NOT_NOUNS and not is_abbreviation:
            raise InputError(f"'{word}' is not a noun. Give two, such as \"wine bar\".", path, line)
    return Compound(re.sub(r"'s$", "", words[0]), words[1])


def read_compounds(path: StrPath) -> list[Compound]:
    """Read a compound from each row, or from each cell of FILE::COLUMN. A gold file gives each once."""
    file = TextFile(path)
    compounds: list[Compound] = []
    in_gold: set[Compound] = set()
    for line, cells in _compound_rows(file):
        if len(cells) < _FIELDS:
            compounds.append(parse_compound(" ".join(cells), file.path, line))
            continue
        compound = parse_compound(" ".join(cells[:2]), file.path, line)
        if compound not in in_gold:
            compounds.append(compound)
            in_gold.add(compound)
    return compounds


def _compound_rows(file: TextFile) -> list[Row]:
    """Return the rows of a list of compounds or of a gold file, without any header."""
    if file.column is None:
        return _below_header(_rows(file), file)
    rows = [Row(line, [text]) for line, text in column_texts(file) if text.strip()]
    return _below_header(rows, file)


def _field_columns(header: list[str]) -> list[int] | None:
    """Return the columns of modifier and head, and of any paraphrase and number, if this row is a header."""
    names = list(map(column_key, header))
    nouns = next((pair for pair in _NOUN_COLUMNS if set(pair) <= set(names)), None)
    if nouns is None:
        return None
    columns = list(map(names.index, nouns))
    if len(names) < _FIELDS:
        return columns
    others = [column for column in range(len(names)) if column not in columns]
    paraphrase = next((column for column in others if names[column] == "paraphrase"), others[0])
    others.remove(paraphrase)
    number = next((column for column in others if names[column] in _NUMBER_COLUMNS), others[-1])
    return [*columns, paraphrase, number]


def _below_header(rows: list[Row], file: TextFile) -> list[Row]:
    """Drop any header, with its titles and units, and put the cells that it names in the task's order."""
    for index, (_, header) in enumerate(rows[:TOP_ROWS]):
        columns = _field_columns(header)
        if columns is None:
            continue
        body = [row for row in rows[index + 1 :] if row.cells != header]
        if has_units([row.cells for row in body]):
            del body[0]
        if columns == list(range(len(header))):
            return body
        padding = [""] * len(header)
        reordered = []
        for line, cells in body:
            padded = cells + padding
            reordered.append(Row(line, [padded[column] for column in columns]))
        return reordered
    if rows and column_key("".join(rows[0].cells).replace(",", "")) in _ONLY_COLUMN:
        logger.info("%s: '%s' is taken for a header.", file.path, " ".join(rows[0].cells))
        return rows[1:]
    return rows


def _rows(file: TextFile) -> list[Row]:
    """Read rows by position. They may differ in width, as the task's own gold has tabs inside cells."""
    rows = []
    for line, cells in cell_rows(file):
        rows.append(Row(line, [unquote(_normalise(cell)).strip() for cell in cells]))
    return rows


def _last_numbers(rows: list[Row], path: StrPath) -> list[float]:
    """Read the last cell of each row as a number. A system's log probability may be -inf."""
    cells = {row.line: row.cells[-1] for row in rows}
    finite = {line: cell for line, cell in cells.items() if cell.lower() not in ("inf", "-inf")}
    numbers = dict(zip(finite, parse_numbers(finite.items(), path), strict=True))
    return [numbers[line] if line in numbers else float(cell) for line, cell in cells.items()]


def read_paraphrases(path: StrPath, *, gold: bool = False) -> Paraphrases:
    """Read each compound's paraphrases with their numbers, in file order. In gold the number is a count."""
    file = open_records(path)
    rows = _below_header(_rows(file), file)
    for line, cells in rows:
        if len(cells) < _FIELDS or not all(cells[:3]):
            raise InputError(f"expected 4 fields, found {sum(map(bool, cells))}. {_LAYOUT}", path, line)
    paraphrases: Paraphrases = {}
    for (line, cells), number in zip(rows, _last_numbers(rows, path), strict=True):
        # The task's training file has tabs inside six paraphrases, so the number is the last cell.
        modifier, head, *parts, last = cells
        words = " ".join(parts).split()
        if math.isnan(number):
            raise InputError(f"'{last[:40]}' is not a number. {_LAYOUT}", path, line)
        if gold and not (number >= 1 and number.is_integer()):
            raise InputError(
                f"'{last}' is not a count of annotators. Is this a system's output? Gold comes first.",
                path,
                line,
            )
        if len(words) > _MAX_WORDS:
            raise InputError(f"the paraphrase is over {_MAX_WORDS} words long. {_LAYOUT}", path, line)
        compound = Compound(modifier.lower(), head.lower())
        paraphrases.setdefault(compound, []).append((" ".join(words), number))
    if gold and not paraphrases:
        raise InputError(f"it has no paraphrases. {_LAYOUT}", path)
    return paraphrases


def format_rows(compound: Compound, paraphrases: Iterable[tuple[str, float]]) -> list[str]:
    """Return a compound's lines of a system's output, as `read_paraphrases` reads them."""
    return [f"{compound.modifier}\t{compound.head}\t{text}\t{score:.4f}" for text, score in paraphrases]
