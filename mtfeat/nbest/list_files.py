"""Reading a file of another system's n-best lists, into exactly one list for each source sentence.

The file is a known toolkit's output, a table, or plain lines. Lists may differ in size and come in any order.
Repeated hypotheses are kept, since their scores may differ.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from mtfeat.errors import InputError
from mtfeat.nbest.decoder_markup import without_markup
from mtfeat.nbest.known_tools import PLAIN_LINES, TOOLS, Tool, recognize
from mtfeat.nbest.lines import ParsedLine, group_lines
from mtfeat.nbest.list_format import WIDE
from mtfeat.nbest.list_format import ListFormat as ListFormat
from mtfeat.nbest.list_tables import read_table_lists
from mtfeat.nbest.nbest_list import TOTAL, KBest
from mtfeat.nbest.outside_scores import outside_direction, read_outside_scores, with_outside_scores
from mtfeat.nbest.score_direction import Scores, higher_is_better
from mtfeat.nbest.sentence_ids import (
    hypothesis_lines,
    ids_by_size,
    one_list_per_sentence,
    require_size,
    with_distinct_ids,
)
from mtfeat.text.subwords import Subwords, choose_subwords, join_pieces
from mtfeat.text.tables import find_table
from mtfeat.text.text_file import WHOLE_LINES, TextFile
from mtfeat.textio import StrPath

_SUBWORD_SAMPLE = 10_000  # hypotheses in which to look for subword marks
_MAX_STRUCTURED_SHARE = 0.2  # of a plain file's lines that may look like records, as a few translations do
_RECORD = re.compile(r"""\s*[\[{]\s*["'{].*[\]}],?\s*""")  # of JSON, or as Python prints one
_SPACES = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")
_SURROGATE = re.compile("[\ud800-\udfff]")  # JSON can hold half of a pair, and UTF-8 cannot


def read_lists(
    path: StrPath,
    format: ListFormat | None = None,
    values: Mapping[str, StrPath] | None = None,
    sentences: tuple[StrPath, Sequence[str]] | None = None,
    ranked_by: str = TOTAL,
) -> list[KBest]:
    """Read a list for each sentence, in order, with whole words and with `TOTAL` among the features.

    values: more features, each a file with a score for every hypothesis, in the order of this file.
    sentences: the source or a reference, with its path, to check the ids against.
    ranked_by: the feature whose direction `format` declares. It is negated if lower is better.
    """
    format = format or ListFormat()
    file = TextFile(path)
    hypotheses, kind = _read_hypotheses(file, format, needs_scores=ranked_by == TOTAL)
    hypotheses = _with_clean_texts(hypotheses, keeps_markup=file.column == WHOLE_LINES)
    if not any(hypothesis.text for hypothesis in hypotheses):
        raise InputError("every hypothesis is empty. Check the decoder's output, and any column.", path)
    outside = read_outside_scores(values or {})
    hypotheses = with_outside_scores(hypotheses, outside)
    hypotheses = with_distinct_ids(hypotheses, format.repeated_ids, path)
    lists = list(group_lines(sorted(hypotheses, key=lambda hypothesis: hypothesis.id)))
    lists = with_whole_words(lists, format.subwords)
    if kind is Scores.NONE:  # the order is the ranking: the score is minus the log of the rank
        lists = [replace(nbest, scores=-np.log1p(np.arange(nbest.size))) for nbest in lists]
    # Make higher better for the value that will rank the hypotheses.
    if ranked_by == TOTAL:
        if not higher_is_better([nbest.scores for nbest in lists], kind, format.direction, path):
            lists = [replace(nbest, scores=-nbest.scores) for nbest in lists]
    elif ranked_by in outside:
        if not outside_direction(ranked_by, outside[ranked_by], format.direction):
            lists = [_negated(nbest, ranked_by) for nbest in lists]
    elif format.costs:
        lists = [_negated(nbest, ranked_by) for nbest in lists]
    return one_list_per_sentence(
        [nbest.with_total() for nbest in lists], sentences, format.allow_missing, path
    )


def first_translations(file: TextFile) -> tuple[list[str], Tool] | None:
    """Return each sentence's first translation, and the tool that printed the lists.

    Return None, with the file still unread, if it is not the output of a known tool that prints ids.
    """
    tool = None if file.column else recognize(file.head_lines)
    if tool is None or not tool.has_ids:
        return None
    hypotheses = _with_clean_texts(_parse_with_ids(file, tool, needs_scores=False))
    firsts: dict[int, str] = {}
    previous_id = None
    for hypothesis in hypotheses:
        if hypothesis.id in firsts and hypothesis.id != previous_id:
            cure = "To get a line for each sentence, run: mtfeat rerank apply FILE --by Total"
            raise InputError(f"the id {hypothesis.id} comes back after others. {cure}", file.path)
        firsts.setdefault(hypothesis.id, hypothesis.text)
        previous_id = hypothesis.id
    for sentence_id in range(len(firsts)):
        if sentence_id not in firsts:
            cure = "Give the decoder's whole output, numbered from 0."
            raise InputError(f"has no translation of sentence {sentence_id}. {cure}", file.path)
    return [firsts[sentence_id] for sentence_id in range(len(firsts))], tool


def with_whole_words(lists: Sequence[KBest], subwords: str = "auto") -> list[KBest]:
    """Join the subword pieces of the kind that `subwords` names or, for "auto", that the texts show."""
    texts = chain.from_iterable(nbest.texts for nbest in lists)
    kind = choose_subwords(subwords, islice(texts, _SUBWORD_SAMPLE))
    if kind is Subwords.NONE:
        return list(lists)
    joined = []
    for nbest in lists:
        joined.append(replace(nbest, texts=[join_pieces(text, kind) for text in nbest.texts]))
    return joined


def _read_hypotheses(
    file: TextFile, format: ListFormat, needs_scores: bool
) -> tuple[list[ParsedLine], Scores]:
    """Return the hypotheses in the file's order, from a known tool's output, a table or plain lines."""
    if not file.head.strip():
        raise InputError("is empty. Give n-best lists.", file.path)
    tool = None
    if file.column is None and format.name != WIDE:
        tool = _choose_tool(file, format.name)
    if tool is None:
        table = find_table(file)
        if table is not None:
            return read_table_lists(table, format, needs_scores)
        if format.name == WIDE:
            raise InputError(
                "is not a table. Leave out --format, or put a tab between hypotheses.", file.path
            )
        if file.column != WHOLE_LINES:
            _require_plain_lines(file)
        tool = PLAIN_LINES
    if tool.has_ids:
        return _parse_with_ids(file, tool, needs_scores=True), tool.scores
    return _parse_without_ids(file, tool, format.size), tool.scores


def _choose_tool(file: TextFile, name: str) -> Tool | None:
    """Return the form that the file has, among those of the tool that the user may have named."""
    tool = recognize(file.head_lines, name)
    if tool is not None or name == "auto":
        return tool
    found = recognize(file.head_lines)
    if found is not None:
        raise InputError(
            f"is {found.description}, and not of the format {name}. Leave out --format.", file.path
        )
    if name in PLAIN_LINES.names:
        return None
    return next(tool for tool in TOOLS if name in tool.names)  # its parser will name the faulty line


def _require_plain_lines(file: TextFile) -> None:
    """Refuse a damaged list or table, whose ids and scores would otherwise be taken for text."""
    numbered = [(number, line) for number, line in enumerate(file.head_lines, 1) if line.strip()]
    structured = []
    for number, line in numbered:
        if _RECORD.fullmatch(line) or any(tool.matches(line) for tool in TOOLS):
            structured.append(number)
    if len(structured) > _MAX_STRUCTURED_SHARE * len(numbered):
        raise InputError(
            "this line is more than a translation, but the file is neither a known tool's output nor a valid "
            f"table. Remove any lines of another form, or take whole lines with FILE::{WHOLE_LINES}.",
            file.path,
            structured[0],
        )


def _parse_line(line: str, index: int, tool: Tool, path: StrPath, needs_scores: bool) -> list[ParsedLine]:
    try:
        hypotheses = tool.parse(line, index)
    except ValueError as problem:
        cure = "Correct the line, or choose the file's column of hypotheses as FILE::COLUMN."
        raise InputError(f"{problem}. {cure}", path, index + 1) from None
    if needs_scores and not all(hypothesis.is_finite for hypothesis in hypotheses):
        raise InputError("a score is not finite. Give a number in its place.", path, index + 1)
    return hypotheses


def _parse_with_ids(file: TextFile, tool: Tool, needs_scores: bool) -> list[ParsedLine]:
    hypotheses = []
    for index, line in enumerate(file.lines()):
        if line.strip() and (not tool.has_other_lines or tool.matches(line)):
            hypotheses += _parse_line(line, index, tool, file.path, needs_scores)
    if not hypotheses:
        raise InputError(f"has no hypothesis in the format {tool.names[0]}. Check --format.", file.path)
    return hypotheses


def _parse_without_ids(file: TextFile, tool: Tool, size: int | None) -> list[ParsedLine]:
    size = require_size(size, file.path)
    lines = list(file.lines())
    indices = hypothesis_lines(lines, size)
    if len(indices) % size and tool.scores is not Scores.NONE:  # even an empty translation has a score
        indices = [index for index in indices if lines[index].strip()]
    hypotheses = []
    for index, sentence_id in zip(indices, ids_by_size(len(indices), size, file.path), strict=True):
        if lines[index].strip() or tool.scores is Scores.NONE:
            (hypothesis,) = _parse_line(lines[index], index, tool, file.path, needs_scores=True)
            hypotheses.append(hypothesis._replace(id=sentence_id))
    return hypotheses


def _with_clean_texts(hypotheses: Sequence[ParsedLine], keeps_markup: bool = False) -> list[ParsedLine]:
    """Make each text a single line, without the decoder's markup."""
    texts = [hypothesis.text for hypothesis in hypotheses]
    if not keeps_markup:
        texts = without_markup(texts)
    cleaned = []
    for hypothesis, text in zip(hypotheses, texts, strict=True):
        if "  " in text or not text.isprintable():
            text = _SURROGATE.sub("\ufffd", _SPACES.sub(" ", text))
        text = text.strip(" ")
        cleaned.append(hypothesis if text == hypothesis.text else hypothesis._replace(text=text))
    return cleaned


def _negated(nbest: KBest, name: str) -> KBest:
    signs = np.array([-1.0 if each == name else 1.0 for each in nbest.names])
    return replace(nbest, features=nbest.features * signs)
