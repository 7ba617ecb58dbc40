"""The list of a corpus's idioms as a table, which `phrases` writes and `compare --literal` reads.

A row is, for example, the phrase "red tape", its translation "burocracia", and the glosses "red: rojo roja;
tape: cinta". A word's *glosses* are its usual translations outside the idiom.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from mtfeat.errors import InputError
from mtfeat.text.records import column_index, named_table, open_records
from mtfeat.text.tables import Row, Table
from mtfeat.textio import StrPath

# A word-for-word translation may have so many other words between its glosses, such as "de la".
MAX_EXTRA_WORDS = 2

_COLUMNS = ("phrase", "translation", "uses", "literalness", "forms", "glosses", "attested")
_SEPARATOR = "; "
_EXAMPLE = "red: rojo roja; tape: cinta"


@dataclass(frozen=True)
class Idiom:
    """A phrase that is seldom translated word for word, with all its variants."""

    phrase: str
    translation: str  # the usual one
    forms: Sequence[str]  # its inflected forms and fragments
    glosses: Mapping[str, Sequence[str]]  # the usual translations of their content words in other uses
    attested: Sequence[str] = field(default_factory=list)  # word-for-word renderings that are sound
    uses: int = 0
    literalness: float = 0.0  # from 0, if its words never get their glosses, to 1


def idiom_lines(idioms: Iterable[Idiom]) -> Iterator[str]:
    """Yield a header, and a tab-separated row for each idiom."""
    yield "\t".join(_COLUMNS)
    for idiom in idioms:
        forms = _SEPARATOR.join(idiom.forms)
        glosses = _SEPARATOR.join(f"{word}: {' '.join(each)}" for word, each in idiom.glosses.items())
        figures = [str(idiom.uses), f"{idiom.literalness:.2f}"]
        attested = _SEPARATOR.join(idiom.attested)
        yield "\t".join([idiom.phrase, idiom.translation, *figures, forms, glosses, attested])


def read_idioms(path: StrPath) -> list[Idiom]:
    """Read the idioms of a table, less their figures. Only the columns phrase and glosses are needed."""
    table = named_table(open_records(path), ("phrase", "glosses"))
    if table is None:
        raise InputError(
            "has no header with the columns phrase and glosses. Give what this prints for an aligned corpus: "
            "mtfeat phrases --source FILE --target FILE --alignment FILE",
            path,
        )
    return [_read_idiom(table, row) for row in table.rows]


def _read_idiom(table: Table, row: Row) -> Idiom:
    def optional(name: str) -> str:
        column = table.find(name)
        return "" if column is None or row.cells[column] is None else table.text(row, column)

    phrase = table.text(row, column_index(table, "phrase"))
    glosses = {}
    for entry in _entries(optional("glosses")):
        word, _, translations = entry.rpartition(":")
        if not word.strip() or not translations.strip() or ": " in word:
            message = f"cannot read the glosses '{entry}'. Write them as in '{_EXAMPLE}'."
            raise InputError(message, table.path, row.line)
        glosses[word.strip()] = translations.replace(",", " ").split()
    forms = _entries(optional("forms")) or [phrase]
    return Idiom(phrase, optional("translation"), forms, glosses, _entries(optional("attested")))


def _entries(cell: str) -> list[str]:
    return [entry.strip() for entry in cell.split(_SEPARATOR.strip()) if entry.strip()]
