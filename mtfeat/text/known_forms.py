"""Standard layouts of tables, whose columns the user need not choose.

In fast_align's `source ||| target`, for example, a command that wants a source takes the first column, and
one that wants a reference the second. What a command wants is its `Role`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from mtfeat.errors import InputError
from mtfeat.text.languages import base_language
from mtfeat.text.numbers import is_number
from mtfeat.text.sentence_file import Role, SentenceFile, number_segments
from mtfeat.text.tables import Table
from mtfeat.textio import StrPath, content_suffix

_LIST_OR_GRAMMAR_START = re.compile(r"\d+|\[\w+\]")  # an n-best list's sentence, or a rule's left-hand side
_WMT_ID_SEPARATOR = "_#_"  # as in en-de_DE_#_news_#_harbour


@dataclass(frozen=True)
class KnownForm:
    """A layout of table, with a test that recognises it and the column that it has for each role."""

    name: str
    recognises: Callable[[Table], bool]
    # For each role, the column's number from 1, or its names in the order in which they are tried.
    columns: Mapping[Role, int | tuple[str, ...]] = field(default_factory=dict)
    by_language: bool = False  # whether the columns are named after their languages

    def column(self, table: Table, role: Role | None, language: str | None) -> int | None:
        """Return the index of the wanted column, or None if the table is not of this form or lacks it."""
        if self.by_language:
            if language is None or not self.recognises(table):
                return None
            base = base_language(language)
            # The table may use other codes, such as eng_Latn for en.
            same = [name for name in table.names if base_language(name.rpartition(".")[2]) == base]
            wanted = [language, base]
            if len(same) == 1:
                wanted += same
            return table.find(*wanted)
        if role is None or role not in self.columns or not self.recognises(table):
            return None
        column = self.columns[role]
        return column - 1 if isinstance(column, int) else table.find(*column)


def _is_source_with_references(table: Table) -> bool:
    """Tell whether a table is `source ||| reference ||| ...`, and not an n-best list or a grammar."""
    if table.form != "|||" or table.names or table.first_row is None:
        return False
    return table.width == 2 or not _LIST_OR_GRAMMAR_START.fullmatch(table.first_row.cells[0])


def _is_sentence_pairs(table: Table) -> bool:
    return _is_source_with_references(table) and table.width == 2


def _is_translation_records(table: Table) -> bool:
    return any(name.startswith("translation.") for name in table.names)


def is_wmt_json(table: Table) -> bool:
    return "doc_id" in table.names and ("src_text" in table.names or "hypothesis" in table.names)


def _name_pairs(table: Table) -> list[tuple[str, str]]:
    """Return the first two cells of each row that has a second."""
    return [(row.cells[0].strip(), row.cells[1].strip()) for row in table.rows if row.cells[1]]


def _second_column_divides_first(table: Table) -> bool:
    """Tell whether each name in the second column stands beside only one in the first."""
    pairs = set(_name_pairs(table))
    names = {second for _, second in pairs}
    return len(names) == len(pairs) and not all(map(is_number, names))


def _is_wmt_docs(table: Table) -> bool:
    """Tell whether a table is WMT's `domain<TAB>document`, in which each document has one domain."""
    if content_suffix(table.path) != ".docs" or table.names or table.width < 2:
        return False
    return _second_column_divides_first(table)


def _starts_with_documents(table: Table) -> bool:
    """Tell whether the first column is the document beyond doubt: the second cannot be a finer one."""
    if table.form != "TSV" or table.names:
        return False
    if table.width < 2:
        return True
    pairs = _name_pairs(table)
    first = {name for name, _ in pairs}
    second = {name for _, name in pairs}
    describes_document = len(set(pairs)) == len(first)  # as its domain does
    names_sentence = len(second) == len(pairs) or all(map(is_number, second))
    return describes_document or names_sentence


KNOWN_FORMS = (
    KnownForm("TMX", lambda table: table.form == "TMX", by_language=True),
    KnownForm("Hugging Face's translation records", _is_translation_records, by_language=True),
    KnownForm("fast_align's source ||| target", _is_sentence_pairs, {"source": 1, "reference": 2}),
    KnownForm("cdec's source ||| reference ||| ...", _is_source_with_references, {"source": 1}),
    KnownForm(
        "WMT's JSON lines",
        is_wmt_json,
        {
            "source": ("src_text",),
            "reference": ("refs.refA.ref", "tgt_text.refA", "hypothesis"),
            "output": ("hypothesis",),
            "document": ("doc_id",),
            "label": ("domain",),
        },
    ),
    KnownForm("WMT's .docs", _is_wmt_docs, {"label": 1, "document": 2}),
    KnownForm("a document at the start of each line", _starts_with_documents, {"document": 1}),
)


def known_column(table: Table, role: Role | None, language: str | None) -> int | None:
    """Return the index of the column that a known form keeps for this role or language, or None."""
    for form in KNOWN_FORMS:
        column = form.column(table, role, language)
        if column is not None:
            return column
    return None


def read_wmt_json(table: Table, column: int, name: StrPath, role: Role | None) -> SentenceFile:
    """Read a column of WMT's JSON lines as a set, with each record as a segment.

    WMT puts all language pairs into one file. Only outputs may do so, since the references pick theirs out.
    """
    documents = table.texts(table.names.index("doc_id"))
    with_pair = [each for each in documents if _WMT_ID_SEPARATOR in each]
    pairs = sorted({each.partition(_WMT_ID_SEPARATOR)[0] for each in with_pair})
    if len(pairs) > 1 and role != "output":
        command = f"grep -F '\"{pairs[0]}{_WMT_ID_SEPARATOR}'"
        message = f"holds several language pairs ({', '.join(pairs)}). Keep one, as with: {command}"
        raise InputError(message, table.path)
    return SentenceFile(name, {"": table.texts(column)}, number_segments(documents))
