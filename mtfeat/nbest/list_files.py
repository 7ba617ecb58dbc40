"""Reading a file of another system's n-best lists, in step with the sentences that it translates."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice

import numpy as np

from mtfeat.errors import InputError, unknown_name
from mtfeat.nbest.known_tools import TOOLS, Tool, finite_number, recognize, tool_names
from mtfeat.nbest.lines import ParsedLine, group_lines
from mtfeat.nbest.nbest_list import TOTAL, KBest, untranslated
from mtfeat.nbest.plain_lines import parse_plain_lines
from mtfeat.text.subwords import Subwords, choose_subwords, join_pieces
from mtfeat.textio import StrPath, read_lines

logger = logging.getLogger(__name__)

FORMATS = ("auto", *tool_names(), "plain")

_SUBWORD_SAMPLE = 10_000  # hypotheses in which to look for subword marks
_MOST_LISTS = 0.9  # the share of lists whose order shows the direction of the scores
# With no text to check the ids against, a last id beyond this many for each list, and the slack, is a fault.
_IDS_FOR_EACH_LIST = 10
_ID_SLACK = 1000


@dataclass(frozen=True)
class ListFormat:
    """How a file of lists is to be read."""

    name: str = "auto"
    size: int | None = None  # lines for each sentence, in a plain file
    costs: bool = False  # lower scores are better; lists in order show that by themselves
    subwords: str = "auto"

    def __post_init__(self) -> None:
        if self.name not in FORMATS:
            raise InputError(unknown_name("format", self.name, FORMATS))
        if self.size is not None and self.size < 1:
            raise InputError(f"size is {self.size}. Give 1 or more.")


def read_lists(
    path: StrPath,
    format: ListFormat | None = None,
    values: Mapping[str, StrPath] | None = None,
    sentences: tuple[StrPath, Sequence[str]] | None = None,
) -> list[KBest]:
    """Read a list for each sentence, in order, with whole words and with `TOTAL` among the features.

    values: more features, each a file with a number for every hypothesis, in the order of this file.
    sentences: the source or a reference, with its path, to check the ids against.
    """
    format = format or ListFormat()
    lines = read_lines(path)
    if not any(map(str.strip, lines)):
        raise InputError("is empty. Give n-best lists.", path)
    tool = _choose_tool(lines, format.name)
    hypotheses = parse_plain_lines(lines, format.size, path) if tool is None else _parse(lines, tool, path)
    hypotheses = _with_outside_scores(hypotheses, values or {})
    _warn_of_scattered_ids(hypotheses, path)
    lists = list(group_lines(sorted(hypotheses, key=lambda hypothesis: hypothesis.id)))
    lists = with_whole_words(lists, format.subwords)
    if (tool and tool.prints_costs) or _are_costs(lists, format.costs, path):
        lists = [replace(nbest, scores=-nbest.scores) for nbest in lists]
    return _in_step([nbest.with_total() for nbest in lists], sentences, path)


def first_translations(lines: Sequence[str], path: StrPath) -> tuple[list[str], Tool] | None:
    """Return each sentence's first translation and the tool that printed it, or None for other text.

    Only ids and texts are read, so the scores may have any form.
    """
    tool = recognize(lines, [tool for tool in TOOLS if "text" in tool.pattern.groupindex])
    if tool is None:
        return None
    firsts: dict[int, str] = {}
    for line in lines:
        match = tool.pattern.fullmatch(line)
        if match:
            firsts.setdefault(int(match["id"]), match["text"].strip(" "))
        elif line.strip() and not tool.has_other_lines:
            return None
    for sentence_id in range(len(firsts)):
        if sentence_id not in firsts:
            cure = "Give the decoder's whole output, numbered from 0."
            raise InputError(f"has no translation of sentence {sentence_id}. {cure}", path)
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


def _choose_tool(lines: Sequence[str], name: str) -> Tool | None:
    """Return the tool that is named or recognised, or None for plain lines."""
    if name == "auto":
        return recognize(lines)
    if name == "plain":
        return None
    named = [tool for tool in TOOLS if name in tool.names]
    return recognize(lines, named) or named[0]


def _parse(lines: Sequence[str], tool: Tool, path: StrPath) -> list[ParsedLine]:
    hypotheses = []
    for index, line in enumerate(lines):
        if not line.strip() or (tool.has_other_lines and not tool.pattern.fullmatch(line)):
            continue
        try:
            hypotheses += tool.parse(line, index)
        except ValueError as problem:
            raise InputError(f"{problem}. Correct the line, or check --format.", path, index + 1) from None
    if not hypotheses:
        raise InputError(f"has no hypothesis in the format {tool.names[0]}. Check --format.", path)
    return hypotheses


def _read_numbers(path: StrPath, count: int) -> list[float]:
    lines = read_lines(path)
    while len(lines) > count and not lines[-1].strip():
        lines.pop()
    if len(lines) != count:
        message = f"has {len(lines)} lines for {count} hypotheses. Give a number for each, in their order."
        raise InputError(message, path)
    numbers = []
    for line, text in enumerate(lines, 1):
        try:
            numbers.append(finite_number(text))
        except ValueError:
            raise InputError(f"'{text[:40]}' is not a finite number. Give one a line.", path, line) from None
    return numbers


def _with_outside_scores(hypotheses: list[ParsedLine], files: Mapping[str, StrPath]) -> list[ParsedLine]:
    for name, file in files.items():
        if name == TOTAL or any(name in hypothesis.features for hypothesis in hypotheses):
            raise InputError(f"the lists have a score {name} already. Give these numbers another name.", file)
        pairs = zip(hypotheses, _read_numbers(file, len(hypotheses)), strict=True)
        hypotheses = [each._replace(features={**each.features, name: number}) for each, number in pairs]
    return hypotheses


def _warn_of_scattered_ids(hypotheses: Sequence[ParsedLine], path: StrPath) -> None:
    runs = [sentence_id for sentence_id, _ in groupby(hypothesis.id for hypothesis in hypotheses)]
    if len(runs) > len(set(runs)):
        logger.warning(
            "%s: an id comes back after others, and its lines are joined into one list. If the file joins "
            "parts that each count from 0, renumber them.",
            path,
        )


def _are_costs(lists: Sequence[KBest], declared: bool, path: StrPath) -> bool:
    """Tell whether lower scores are better. A system prints its best hypothesis first."""
    ranked = [nbest.scores for nbest in lists if np.ptp(nbest.scores) > 0]
    highest_first = sum(scores[0] == scores.max() for scores in ranked)
    lowest_first = sum(scores[0] == scores.min() for scores in ranked)
    most = _MOST_LISTS * len(ranked)
    if declared and highest_first > most:
        logger.warning(
            "%s: the lists start with their highest score. If that is the best, drop --costs.", path
        )
    if declared or lowest_first > most:
        logger.info("%s: the scores are costs, so %s is minus the score.", path, TOTAL)
        return True
    if highest_first < most:
        logger.warning("%s: the lists are not in order of score. If lower is better, give --costs.", path)
    return False


def _in_step(
    lists: Sequence[KBest], sentences: tuple[StrPath, Sequence[str]] | None, path: StrPath
) -> list[KBest]:
    """Return a list for every sentence. Decoders skip empty lines, so only other omissions are reported."""
    by_id = {nbest.id: nbest for nbest in lists}
    first_id = lists[0].id
    last_id = lists[-1].id
    if sentences is None:
        count = last_id + 1
        is_too_high = last_id > _IDS_FOR_EACH_LIST * len(lists) + _ID_SLACK
        contrast = f" in {len(lists)} lists"
        expected: Sequence[int] = range(count)
    else:
        text_path, lines = sentences
        count = len(lines)
        is_too_high = last_id >= count
        contrast = f", but {text_path} has {count} lines"
        expected = [number for number, line in enumerate(lines) if line.strip()]
    if first_id < 0 or is_too_high:
        cure = "Give the text that was translated, and count ids from 0 (Sockeye's from 1)."
        raise InputError(f"its sentences run from {first_id} to {last_id}{contrast}. {cure}", path)
    missing = [number for number in expected if number not in by_id]
    if missing and missing[-1] > last_id:
        raise InputError(f"ends at sentence {last_id + 1}{contrast}. Is it cut off, or another set?", path)
    if missing:
        message = "%s: there is no list for line %d (%d in all), so its translation is empty."
        logger.warning(message, path, missing[0] + 1, len(missing))
    return [by_id.get(number) or untranslated(number) for number in range(count)]
