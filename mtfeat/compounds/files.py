"""SemEval's paraphrase files, and lists of compounds."""

from __future__ import annotations

import logging
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from mtfeat.errors import InputError
from mtfeat.textio import StrPath, iter_lines, unquote

logger = logging.getLogger(__name__)

_WORD = re.compile(r"(?=.*[^\W\d_])[^\W_]+(?:[-'.&/][^\W_]+)*\.?")
_LAYOUT = "Write modifier, head, paraphrase and a number, with tabs between them."
_MAX_WORDS = 100
_HEADERS = (
    "modifier head", "mod head", "word1 word2", "w1 w2", "noun1 noun2", "n1 n2",
    "compound", "compounds", "noun compound", "noun compounds", "nouncompound",
)  # fmt: skip
_NOT_NOUNS = ("the", "an", "of", "and", "or", "to", "for", "with", "from", "this", "that", "is", "my", "your")


class Compound(NamedTuple):
    modifier: str
    head: str

    def __str__(self) -> str:
        return f"{self.modifier} {self.head}"


Paraphrases: TypeAlias = dict[Compound, list[tuple[str, float]]]


def _normalise(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("’", "'")


def parse_compound(text: str, path: StrPath | None = None, line: int | None = None) -> Compound:
    """Two words, as typed. "wine-bar" is two words, and so is "ice-cream van"."""
    words = _normalise(text).split()
    if len(words) == 1 and words[0].count("-") == 1:
        words = words[0].split("-")
    if len(words) != 2 or not all(len(word) <= 100 and _WORD.fullmatch(word) for word in words):
        raise InputError(
            f"'{text.strip()[:60]}' is not two words. Give a modifier and a head, such as \"wine bar\" "
            '(in quotes on the command line); join a longer part with hyphens: "ice-cream van".',
            path,
            line,
        )
    for word in words:
        if word.lower() in _NOT_NOUNS and not (word.isupper() and len(word) > 1):
            raise InputError(f"'{word}' is not a noun. Give two, such as \"wine bar\".", path, line)
    return Compound(re.sub(r"'s$", "", words[0]), words[1])


def read_compounds(path: StrPath) -> list[Compound]:
    """A compound a line. Of a gold file, each compound once."""
    compounds: list[Compound] = []
    in_gold: set[Compound] = set()
    for line, fields in _rows(path):
        if not compounds and _is_header(fields):
            logger.info("%s: '%s' is taken for a header.", path, " ".join(fields))
            continue
        if len(fields) >= 4:
            compound = parse_compound(" ".join(fields[:2]), path, line)
            if compound not in in_gold:
                compounds.append(compound)
                in_gold.add(compound)
        else:
            compounds.append(parse_compound(" ".join(fields), path, line))
    return compounds


def _is_header(fields: list[str]) -> bool:
    names = re.split(r"[\s,;]+", re.sub(r'["#_]', "", " ".join(fields).lower()).strip())
    return " ".join(names[:2]) in _HEADERS or " ".join(names[:4]) == "word 1 word 2"


def _fields(text: str) -> list[str]:
    return [unquote(field).strip() for field in _normalise(text.strip()).split("\t")]


def _rows(path: StrPath) -> Iterator[tuple[int, list[str]]]:
    return ((line, _fields(text)) for line, text in enumerate(iter_lines(path), 1) if text.strip())


def _number(field: str) -> float:
    try:
        return float(field)
    except ValueError:
        return math.nan


def read_paraphrases(path: StrPath, *, gold: bool = False) -> Paraphrases:
    """Each compound's paraphrases with their numbers, in file order. In gold the number is a count."""
    table: Paraphrases = {}
    for line, fields in _rows(path):
        if len(fields) < 4 or not all(fields[:3]):
            raise InputError(f"expected 4 fields, found {sum(map(bool, fields))}. {_LAYOUT}", path, line)
        if not table and _is_header(fields):
            continue
        # The task's training file has tabs inside six paraphrases, so the number is the last field.
        words, number = " ".join(fields[2:-1]).split(), _number(fields[-1])
        if math.isnan(number):
            raise InputError(f"'{fields[-1][:40]}' is not a number. {_LAYOUT}", path, line)
        if gold and not (number >= 1 and number.is_integer()):
            raise InputError(
                f"'{fields[-1]}' is not a count of annotators. Is this a system's output? Gold comes first.",
                path,
                line,
            )
        if len(words) > _MAX_WORDS:
            raise InputError(f"the paraphrase is over {_MAX_WORDS} words long. {_LAYOUT}", path, line)
        compound = Compound(fields[0].lower(), fields[1].lower())
        table.setdefault(compound, []).append((" ".join(words), number))
    if gold and not table:
        raise InputError(f"it has no paraphrases. {_LAYOUT}", path)
    return table


def format_rows(compound: Compound, paraphrases: Iterable[tuple[str, float]]) -> list[str]:
    return [f"{compound.modifier}\t{compound.head}\t{text}\t{score:.4f}" for text, score in paraphrases]
