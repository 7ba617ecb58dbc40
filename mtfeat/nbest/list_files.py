"""Reading the n-best lists of other systems: cdec, Moses, Marian, fairseq, Sockeye, or plain lines."""

from __future__ import annotations

import json
import logging
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TypeAlias

import numpy as np

from mtfeat.backends.base import KBest
from mtfeat.backends.nbest import Entry, group_entries, labelled_features, parse_entry, untranslated
from mtfeat.errors import InputError, unknown_name
from mtfeat.text.subwords import choose_subwords, join_pieces
from mtfeat.textio import StrPath, read_lines

logger = logging.getLogger(__name__)

TOTAL = "Total"  # the system's own score, as a feature; for a list without scores, minus the log of the rank
FORMATS = ("auto", "moses", "cdec", "marian", "fairseq", "sockeye", "plain")

_Parser: TypeAlias = Callable[[int, str], list[Entry]]  # from a line's index and text

_BARS = re.compile(r"\s*\d+ \|\|\| ")
_FAIRSEQ = re.compile(r"([HD])-(\d+)\t([^\t]*)\t?(.*)")
_COLUMNS = re.compile(r"\S.*(?:\t|\|\|\|).*\S")
_SCORED = re.compile(r"(.*)\t *([-+]?(?:[\d.]+(?:e[-+]?\d+)?|inf|nan))\s*", re.IGNORECASE)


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


def _number(text: str | float) -> float:
    if not math.isfinite(value := float(text)):
        raise ValueError(f"the score {text} is not finite")
    return value


def _barred(_: int, line: str) -> list[Entry]:
    return [parse_entry(line, labelled_features)] if line.strip() else []


def _fairseq(lines: Sequence[str]) -> _Parser:
    kind = "D" if any(line.startswith("D-") for line in lines) else "H"  # D is the detokenised text

    def parse(_: int, line: str) -> list[Entry]:
        match = _FAIRSEQ.fullmatch(line)
        return [Entry(int(match[2]), match[4], {}, _number(match[3]))] if match and match[1] == kind else []

    return parse


def _sockeye(index: int, line: str) -> list[Entry]:
    """Its ids count from 1, and its scores are costs: the words' own, then one for each target factor."""
    if not line.strip():
        return []
    try:
        record = json.loads(line)
        number, texts = int(record.get("sentence_id", index + 1)) - 1, record.get("translations")
        if not any(texts or [record.get("translation")]) and ("translation" in record or texts is not None):
            return [Entry(number, "", {}, 0.0)]  # an empty line has no usable score
        rows = (
            zip(texts, record["scores"], strict=True) if texts else [(record["translation"], record["score"])]
        )
        costs = [(text.strip(), np.atleast_1d(cost).astype(float).tolist()) for text, cost in rows]
        return [
            Entry(number, text, {f"Factor_{n}": -_number(c) for n, c in enumerate(rest, 1)}, -_number(first))
            for text, (first, *rest) in costs
        ]
    except (KeyError, TypeError, AttributeError, json.JSONDecodeError):
        raise ValueError("this is not a JSON record with translations and their scores") from None


def _plain(lines: Sequence[str], size: int | None, path: StrPath) -> _Parser:
    if size is None:
        raise InputError("has no sentence ids. Give the number of lines for each sentence with --size.", path)
    if len(lines) % size:
        raise InputError(
            f"has {len(lines)} lines, which is no multiple of {size}. Check --size; without ids, every "
            "sentence needs a full list.",
            path,
        )
    has_scores = sum(bool(_SCORED.fullmatch(line)) for line in lines) > len(lines) / 2
    columns = [number for number, line in enumerate(lines, 1) if _COLUMNS.search(line)]
    if not has_scores and len(columns) > len(lines) / 2:
        message = (
            "the lines have several columns. Give a translation alone, or with a tab and its score after it."
        )
        raise InputError(message, path, columns[0])

    def parse(index: int, line: str) -> list[Entry]:
        number, rank = divmod(index, size)
        if not has_scores:
            return [Entry(number, line, {}, -math.log1p(rank))]
        if match := _SCORED.fullmatch(line):
            return [Entry(number, match[1], {}, _number(match[2]))]
        if line.strip():
            raise ValueError("it has no score after a tab, as the other lines have")
        return []

    return parse


def _detect(lines: Sequence[str]) -> str:
    if any(map(_FAIRSEQ.fullmatch, lines)):
        return "fairseq"
    if any(map(_BARS.match, lines)):
        return "moses"
    return "sockeye" if any(line.startswith("{") and '"translation' in line for line in lines) else "plain"


def _read_entries(path: StrPath, format: ListFormat) -> tuple[list[Entry], str]:
    """With the name of the format that they had."""
    lines = read_lines(path)
    if not any(map(str.strip, lines)):
        raise InputError("is empty. Give n-best lists.", path)
    name = _detect(lines) if format.name == "auto" else format.name
    if name == "plain":
        while format.size and len(lines) % format.size and not lines[-1].strip():
            lines.pop()
        parse = _plain(lines, format.size, path)
    else:
        parse = _fairseq(lines) if name == "fairseq" else _sockeye if name == "sockeye" else _barred
    entries = []
    for index, line in enumerate(lines):
        try:
            entries += parse(index, line)
        except ValueError as problem:
            raise InputError(f"{problem}. Correct the line, or check --format.", path, index + 1) from None
    if not entries:
        raise InputError(f"has no hypothesis in the format {name}. Check --format.", path)
    return entries, name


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
            numbers.append(_number(text))
        except ValueError:
            raise InputError(f"'{text[:40]}' is not a finite number. Give one a line.", path, line) from None
    return numbers


def _sign(lists: Sequence[KBest], costs: bool, path: StrPath) -> int:
    """-1 if the scores are costs. A system prints its best hypothesis first."""
    ranked = [kbest.scores for kbest in lists if np.ptp(kbest.scores) > 0]
    highest = sum(scores[0] == scores.max() for scores in ranked)
    lowest = sum(scores[0] == scores.min() for scores in ranked)
    if costs and highest > 0.9 * len(ranked):
        logger.warning(
            "%s: the lists start with their highest score. If that is the best, drop --costs.", path
        )
    if costs or lowest > 0.9 * len(ranked):
        logger.info("%s: the scores are costs, so %s is minus the score.", path, TOTAL)
        return -1
    if highest < 0.9 * len(ranked):
        logger.warning("%s: the lists are not in order of score. If lower is better, give --costs.", path)
    return 1


def _in_step(
    lists: Sequence[KBest], sentences: tuple[StrPath, Sequence[str]] | None, path: StrPath
) -> list[KBest]:
    """A list for every sentence. Decoders skip empty lines, so only other gaps are worth a word."""
    found = {kbest.id: kbest for kbest in lists}
    first, last = lists[0].id, lists[-1].id
    name, lines = sentences or ("", None)
    count = last + 1 if lines is None else len(lines)
    if first < 0 or last >= count or (lines is None and last > 10 * len(lists) + 1000):
        against = f", but {name} has {count} lines" if lines is not None else f" in {len(lists)} lists"
        cure = "Give the text that was translated, and count ids from 0 (Sockeye's from 1)."
        raise InputError(f"its sentences run from {first} to {last}{against}. {cure}", path)
    missing = [n for n in range(count) if n not in found and (lines is None or lines[n].strip())]
    if missing and missing[-1] > last:
        message = f"ends at sentence {last + 1}, but {name} has {count} lines. Is it cut off, or another set?"
        raise InputError(message, path)
    if missing:
        message = "%s: there is no list for line %d (%d in all), so its translation is empty."
        logger.warning(message, path, missing[0] + 1, len(missing))
    return [found.get(number) or untranslated(number) for number in range(count)]


def read_lists(
    path: StrPath,
    format: ListFormat | None = None,
    values: Mapping[str, StrPath] | None = None,
    sentences: tuple[StrPath, Sequence[str]] | None = None,
) -> list[KBest]:
    """A list for each sentence, in order, with whole words and with `TOTAL` among the features.

    values: more features, each a file with a number for every hypothesis, in the order of this file.
    sentences: the source or a reference, with its path, to check the ids against.
    """
    format = format or ListFormat()
    entries, kind = _read_entries(path, format)
    taken = {TOTAL, *(name for entry in entries for name in entry.features)}
    for name, file in (values or {}).items():
        if name in taken:
            raise InputError(f"the lists have a score {name} already. Give these numbers another name.", file)
        numbered = zip(entries, _read_numbers(file, len(entries)), strict=True)
        entries = [entry._replace(features={**entry.features, name: number}) for entry, number in numbered]
    runs = [number for number, _ in groupby(entry.id for entry in entries)]
    if len(runs) > len(set(runs)):
        logger.warning(
            "%s: an id comes back after others, and its lines are joined into one list. If the file joins "
            "parts that each count from 0, renumber them.",
            path,
        )
    subwords = choose_subwords(format.subwords, (entry.text for entry in entries[:10_000]))
    if subwords != "none":
        entries = [entry._replace(text=join_pieces(entry.text, subwords)) for entry in entries]
    lists = list(group_entries(sorted(entries, key=lambda entry: entry.id)))
    sign = _sign(lists, format.costs and kind != "sockeye", path)  # its reader has negated the costs
    return _in_step([_with_total(kbest, sign * kbest.scores) for kbest in lists], sentences, path)


def _with_total(kbest: KBest, scores: np.ndarray) -> KBest:
    names = [f"{name}_0" if name == TOTAL else name for name in kbest.names]
    features = np.column_stack([kbest.features, scores])
    return replace(kbest, names=(*names, TOTAL), features=features, scores=scores)
