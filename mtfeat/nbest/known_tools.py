"""The tools whose n-best output is known, as the rows of one table."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from mtfeat.nbest.lines import NBEST_LINE, ParsedLine, labelled_features, parse_line


@dataclass(frozen=True)
class Tool:
    """One form of output. A tool that has several has a row for each, the preferred one first."""

    names: tuple[str, ...]  # of the tools that print it, as --format takes them
    description: str
    pattern: re.Pattern[str]  # matches a whole line of hypotheses; any groups `id` and `text` show one
    parse: Callable[[str, int], list[ParsedLine]]  # from a line and its index; it raises ValueError
    has_other_lines: bool = False  # lines that do not match are logging, and no fault
    prints_costs: bool = False  # lower scores are known to be better


def finite_number(text: str | float) -> float:
    """Parse a score. Raise ValueError if it is no finite number."""
    value = float(text)
    if not math.isfinite(value):
        raise ValueError(f"the score {text} is not finite")
    return value


def _parse_moses(line: str, index: int) -> list[ParsedLine]:
    return [parse_line(line, labelled_features)]


def _parse_fairseq(line: str, index: int) -> list[ParsedLine]:
    tag, _, rest = line.partition("\t")
    score, _, text = rest.partition("\t")
    return [ParsedLine(int(tag.partition("-")[2]), text, {}, finite_number(score))]


def _parse_sockeye(line: str, index: int) -> list[ParsedLine]:
    """Parse a sentence's record. Ids count from 1. A score is the words' cost, then each target factor's."""
    try:
        record = json.loads(line)
        sentence_id = int(record.get("sentence_id", index + 1)) - 1
        has_list = record.get("translations") is not None
        texts = record["translations"] if has_list else [record["translation"]]
        if not any(texts):
            return [ParsedLine(sentence_id, "", {}, 0.0)]  # an empty line has no usable score
        scores = record["scores"] if has_list else [record["score"]]
        hypotheses = []
        for text, score in zip(texts, scores, strict=True):
            cost, *factor_costs = map(finite_number, np.atleast_1d(score).astype(float).tolist())
            factors = {f"Factor_{number}": -each for number, each in enumerate(factor_costs, 1)}
            hypotheses.append(ParsedLine(sentence_id, text.strip(), factors, cost))
    except (KeyError, TypeError, AttributeError, json.JSONDecodeError):
        raise ValueError("this is not a JSON record with translations and their scores") from None
    return hypotheses


def _fairseq(letter: str) -> Tool:
    pattern = re.compile(rf"{letter}-(?P<id>\d+)\t[^\t]*\t?(?P<text>.*)")
    return Tool(("fairseq",), f"fairseq's {letter} lines", pattern, _parse_fairseq, has_other_lines=True)


TOOLS = (
    _fairseq("D"),  # the detokenised form of its H lines
    _fairseq("H"),
    Tool(("moses", "cdec", "marian"), "the first translations of an n-best list", NBEST_LINE, _parse_moses),
    Tool(
        ("sockeye",),
        "Sockeye's JSON records",
        re.compile(r'\{.*"translation.*'),
        _parse_sockeye,
        prints_costs=True,
    ),
)


def tool_names() -> list[str]:
    names: dict[str, None] = {}
    for tool in TOOLS:
        names.update(dict.fromkeys(tool.names))
    return list(names)


def recognize(lines: Sequence[str], candidates: Sequence[Tool] = TOOLS) -> Tool | None:
    """Return the first of the candidates whose form some line has."""
    for tool in candidates:
        if any(map(tool.pattern.fullmatch, lines)):
            return tool
    return None
