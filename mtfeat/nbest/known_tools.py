"""The n-best formats of known toolkits: how to recognise each, and how to parse its lines.

    Moses, cdec, Joshua, Marian    id ||| text ||| features ||| score
    Nematus                        id ||| text ||| score
    fairseq                        D-id <tab> score <tab> text, or H-id, among other lines
    Sockeye                        a JSON record for each sentence
    CTranslate2                    score ||| text
    OpenNMT-py                     text <tab> score
    Eole                           text <tab> score <tab> quality estimate

In `TOOLS`, the comment on an entry names the file of that tool's source that prints the format.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from mtfeat.nbest.lines import ParsedLine, any_features, parse_line, split_fields
from mtfeat.nbest.score_direction import Scores

_NUMBER = r"[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?|(?i:inf|nan))"
_NOT_AN_ID = rf"(?!\d+ ){_NUMBER}"
_BARS = r" ?\|\|\|"
_FIELD = r"(?:[^|]|\|(?!\|\|))*"  # up to the next separator
_ID_AND_TEXT = rf"\s*\d+\s*\|\|\|{_FIELD}\|\|\|"
_SEPARATOR = re.compile(r" ?\|\|\|(?: |\Z)")


@dataclass(frozen=True)
class Tool:
    """One output format. A tool that has several has an entry in `TOOLS` for each."""

    names: tuple[str, ...]  # of the tools that print it, as --format takes them
    description: str
    pattern: str  # a regular expression for a whole line, by which the form is recognised
    parse: Callable[[str, int], list[ParsedLine]]  # from a line and its index; it raises ValueError
    scores: Scores  # what its scores mean
    has_ids: bool = True  # without them, each sentence has the same number of lines
    has_other_lines: bool = False  # lines that do not match are logging, and no fault

    def matches(self, line: str) -> bool:
        return re.fullmatch(self.pattern, line) is not None

    def is_format_of(self, lines: Sequence[str]) -> bool:
        """Tell whether a file's lines have this format. If half or more do, the rest count as damaged."""
        matched = [self.matches(line) for line in lines if line.strip()]
        if self.has_other_lines:
            return any(matched)
        if not matched or sum(matched) < len(matched) / 2:
            return False
        return self.has_ids or matched[0]  # a first line of another form may be a table's header


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise ValueError(f"'{text[:40]}' is not a score") from None


def _parse_moses(line: str, index: int) -> list[ParsedLine]:
    return [parse_line(line, any_features)]


def _parse_moses_without_total(line: str, index: int) -> list[ParsedLine]:
    sentence_id, text, fields = split_fields(line)
    if len(fields) != 1:
        raise ValueError("the line does not have three fields, as the others have")
    return [ParsedLine(sentence_id, text, any_features(fields[0]), 0.0)]


def _parse_nematus(line: str, index: int) -> list[ParsedLine]:
    """Parse `id ||| text ||| score`. Rescoring appends more scores. Word probabilities may follow."""
    sentence_id, text, fields = split_fields(line)
    if not fields or not fields[0].strip():
        raise ValueError("the line has no score")
    score, *others = map(_number, fields[0].split())
    features = {f"Rescore_{number}": other for number, other in enumerate(others, 1)}
    return [ParsedLine(sentence_id, text, features, score)]


def _parse_fairseq(line: str, index: int) -> list[ParsedLine]:
    tag, _, rest = line.partition("\t")
    score, _, text = rest.partition("\t")
    _, _, sentence_id = tag.partition("-")
    return [ParsedLine(int(sentence_id), text, {}, _number(score))]


def _parse_sockeye(line: str, index: int) -> list[ParsedLine]:
    """Parse a sentence's record. Ids count from 1. A score is the words' cost, then each target factor's."""
    try:
        record = json.loads(line)
        sentence_id = int(record["sentence_id"]) - 1
        has_list = record.get("translations") is not None
        texts = record["translations"] if has_list else [record["translation"]]
        if not any(texts):
            return [ParsedLine(sentence_id, "", {}, 0.0)]  # an empty line has no usable score
        scores = record["scores"] if has_list else [record["score"]]
        hypotheses = []
        for text, score in zip(texts, scores, strict=True):
            cost, *factor_costs = np.atleast_1d(score).astype(float).tolist()
            factors = {f"Factor_{number}": -each for number, each in enumerate(factor_costs, 1)}
            hypotheses.append(ParsedLine(sentence_id, text.strip(), factors, cost))
    except (KeyError, TypeError, AttributeError, ValueError):
        raise ValueError("this is not a JSON record with an id, translations and their scores") from None
    return hypotheses


def _parse_ctranslate2(line: str, index: int) -> list[ParsedLine]:
    """Parse `score ||| text`. The scores of the tokens may follow."""
    score, *fields = _SEPARATOR.split(line)
    if not fields:
        raise ValueError("the line has no score before |||, as the others have")
    return [ParsedLine(index, fields[0], {}, _number(score))]


def _tab_fields(line: str, count: int) -> list[str]:
    fields = line.rstrip().split("\t")
    if len(fields) > count:
        raise ValueError("the line has more tabs than the others")
    if len(fields) < count:
        raise ValueError("the line has no score after a tab, as the others have")
    return fields


def _parse_opennmt(line: str, index: int) -> list[ParsedLine]:
    text, score = _tab_fields(line, 2)
    return [ParsedLine(index, text, {}, _number(score))]


def _parse_eole(line: str, index: int) -> list[ParsedLine]:
    """Parse a text, its score, and an estimate of its quality, which is 1 without an estimator."""
    text, score, estimate = _tab_fields(line, 3)
    return [ParsedLine(index, text, {"Estimate": _number(estimate)}, _number(score))]


def _parse_score_first(line: str, index: int) -> list[ParsedLine]:
    score, _, text = line.partition("\t")
    return [ParsedLine(index, text, {}, _number(score))]


def _parse_text(line: str, index: int) -> list[ParsedLine]:
    return [ParsedLine(index, line, {}, 0.0)]


def _fairseq(letter: str) -> Tool:
    pattern = rf"{letter}-\d+\t.*"
    description = f"fairseq's {letter} lines"
    return Tool(("fairseq",), description, pattern, _parse_fairseq, Scores.MODEL, has_other_lines=True)


_WITHOUT_IDS = ("opennmt", "eole", "ctranslate2", "plain")

# The first row that fits is taken.
TOOLS = (
    # fairseq_cli/generate.py and interactive.py. A D line is the detokenised form of an H line.
    _fairseq("D"),
    _fairseq("H"),
    # sockeye/inference.py
    Tool(
        ("sockeye",),
        "Sockeye's JSON records",
        r'\{(?=.*"sentence_id")(?=.*"translation")(?=.*"score").*',
        _parse_sockeye,
        Scores.COSTS,
    ),
    # nematus/translate_utils.py and rescore.py
    Tool(
        ("nematus",),
        "Nematus's n-best list",
        rf"{_ID_AND_TEXT} *{_NUMBER}(?: +{_NUMBER})*(?:{_BARS} {_NUMBER}(?: {_NUMBER})+)?\s*",
        _parse_nematus,
        Scores.COSTS_OR_LOG_PROBABILITIES,
    ),
    # moses/Manager.cpp, cdec's decoder/oracle_bleu.h, JoshuaConfiguration.java, Marian's output_printer.h
    Tool(
        ("moses", "cdec", "joshua", "marian"),
        "an n-best list",
        rf"{_ID_AND_TEXT}.*\|\|\| *{_NUMBER}\s*(?:\|\|\|.*)?",
        _parse_moses,
        Scores.MODEL,
    ),
    # Moses's mert/Data.cpp, which reads lists, does not need the total.
    Tool(
        ("moses",),
        "an n-best list without totals",
        rf"{_ID_AND_TEXT} *\S+[:=] ?{_NUMBER}{_FIELD}",
        _parse_moses_without_total,
        Scores.NONE,
    ),
    # include/ctranslate2/translator.h
    Tool(
        ("ctranslate2", "plain"),
        "CTranslate2's scored lines",
        rf"{_NOT_AN_ID} \|\|\|(?: .*)?|0 \|\|\| ?",
        _parse_ctranslate2,
        Scores.LOG_PROBABILITIES,
        has_ids=False,
    ),
    # onmt/translate/translator.py
    Tool(
        ("opennmt", "eole", "plain"),
        "OpenNMT-py's scored lines",
        rf"[^\t]*\t *{_NUMBER}\s*",
        _parse_opennmt,
        Scores.LOG_PROBABILITIES,
        has_ids=False,
    ),
    # eole/inference_engine.py
    Tool(
        ("eole", "plain"),
        "Eole's scored lines",
        rf"[^\t]*\t{_NUMBER}\t{_NUMBER}\s*",
        _parse_eole,
        Scores.LOG_PROBABILITIES,
        has_ids=False,
    ),
    # sockeye/output_handler.py. It prints costs so only for a single translation, which needs no direction.
    Tool(
        ("sockeye", "plain"),
        "lines that start with a score",
        rf"(?!\d+\t){_NUMBER}\t[^\t]*",
        _parse_score_first,
        Scores.LOG_PROBABILITIES,
        has_ids=False,
    ),
    # The same files of OpenNMT-py, Eole, Marian and Sockeye. `decoder_markup` removes the alignments.
    Tool(
        (*_WITHOUT_IDS, "marian", "sockeye"),
        "lines with alignments",
        r".*(?:\|\|\||\t) ?(?:\d+-\d[\d -]*|WordScores=.*)",
        _parse_text,
        Scores.NONE,
        has_ids=False,
    ),
)

PLAIN_LINES = Tool(_WITHOUT_IDS, "plain lines", ".*", _parse_text, Scores.NONE, has_ids=False)


def tool_names() -> list[str]:
    names: set[str] = set()
    for tool in TOOLS:
        names.update(tool.names)
    return sorted(names)


def recognize(lines: Sequence[str], name: str = "auto") -> Tool | None:
    """Return the form that a file's first lines have, among those of the named tool or of all."""
    for tool in TOOLS:
        if (name == "auto" or name in tool.names) and tool.is_format_of(lines):
            return tool
    return None
