"""Reading what is compared: references, outputs, files of scores and the sentences' documents."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mtfeat.errors import InputError
from mtfeat.metrics.base import Array
from mtfeat.text.wmt_sets import SentenceFile, read_sentence_file
from mtfeat.textio import StrPath, unquote

# Lines that give a sentence's number and a translation, the best first. fairseq's D is its H, detokenised.
_NUMBERED = {
    "fairseq's D lines": re.compile(r"D-(\d+)\t[^\t]*(?:\t(.*))?"),
    "fairseq's H lines": re.compile(r"H-(\d+)\t[^\t]*(?:\t(.*))?"),
    "the first translations of a k-best list": re.compile(r"\s*(\d+) ?\|\|\| ?(.*?) ?\|\|\|.*"),
}
# A score, perhaps after comet-score's file and segment, or sacrebleu's signature.
_NUMBER = re.compile(
    r"(?:.*\tscore: |\S*version:\S* = )?\s*[-+−]?\d*[.,]?\d+(?:[eE][-+]?\d+)?(?:\s*| [\d./]+ \(BP.*)"
)
_COMET = re.compile(r"(.*)\tSegment (\d+)\tscore: (\S+).*")
_SACREBLEU = re.compile(r"\S*version:\S* = (\S+).*")
_NO_SCORE = ("", "-", "na", "n/a", "#n/a", "nan", "none", "null")


def holds_numbers(lines: Sequence[str]) -> bool:
    filled = [line for line in lines if line.strip().lower() not in _NO_SCORE]
    return sum(map(bool, map(_NUMBER.fullmatch, filled))) > 0.7 * len(filled)


def require_in_step(file: SentenceFile, first: SentenceFile) -> SentenceFile:
    """`file`, with the sentences of `first` in their order."""
    file = file.in_order_of(first)
    if len(file.lines) == len(first.lines):
        return file
    has, wanted = (f"{len(each.lines)}{' segments' * bool(each.ids)}" for each in (file, first))
    message = f"has {has}{' lines' * (not file.ids)}, but {os.fspath(first.path)} has {wanted}."
    longer = max(file, first, key=lambda each: len(each.lines))
    blank = next((number for number, line in enumerate(longer.lines, 1) if not line.strip()), None)
    if blank and not longer.ids:
        message += f" Blank lines count, and the first in {os.fspath(longer.path)} is line {blank}."
    raise InputError(f"{message} Line i of each must be the same sentence.", file.path)


def _first_translations(file: SentenceFile, pattern: re.Pattern[str]) -> list[str] | None:
    """By sentence number, if the file is a decoder's listing of this kind."""
    found = list(filter(None, map(pattern.fullmatch, file.lines)))
    others = sum(bool(line.strip()) for line in file.lines) - len(found)
    if not found or ("|" in pattern.pattern and others):  # only fairseq has other lines in between
        return None
    best = {int(match[1]): match[2] or "" for match in reversed(found)}
    if (lacking := next((number for number in range(len(best)) if number not in best), None)) is not None:
        message = (
            f"has no translation of sentence {lacking}. Give the decoder's whole output, numbered from 0."
        )
        raise InputError(message, file.path)
    return [best[number] for number in range(len(best))]


def _read_output(path: StrPath) -> tuple[SentenceFile, str | None]:
    """A system's translations, and a warning if they had to be taken from a decoder's columns."""
    file = read_sentence_file(path, "output")
    for name, pattern in () if file.ids else _NUMBERED.items():
        if (lines := _first_translations(file, pattern)) is not None:
            note = (
                f"{os.fspath(path)}: has a decoder's columns. What is scored is {name}, by sentence number."
            )
            return replace(file, versions={"": lines}), note
    return file, None


def _choose_output(file: SentenceFile, system: str) -> list[str]:
    """A set may hold several systems' translations."""
    if len(file.versions) > 1 and system not in file.versions:
        names = ", ".join(file.versions)
        raise InputError(
            f"holds several systems: {names}. Write NAME=FILE with one of those names.", file.path
        )
    return file.versions.get(system, file.lines)


@dataclass(frozen=True)
class ParallelTexts:
    """References and outputs, with sentence i in row i of each."""

    references: list[tuple[str, list[str]]]  # each translation, with its file
    outputs: dict[tuple[str, str], list[str]]  # by file and system
    files: list[SentenceFile]  # the first reference first
    notes: list[str | None]


def read_texts(systems: Mapping[str, Sequence[str]], references: Sequence[str]) -> ParallelTexts:
    """Each file is read once, as it may be a pipe."""
    wanted = {path: read_sentence_file(path, "reference") for path in dict.fromkeys(references)}
    first = wanted[references[0]]
    if not any(map(str.strip, first.lines)):
        raise InputError("has no text. Give the reference translations, one a line.", first.path)
    wanted = {path: require_in_step(file, first) for path, file in wanted.items()}
    given, notes = {}, []
    for path in dict.fromkeys(path for paths in systems.values() for path in paths):
        file, note = (wanted[path], None) if path in wanted and not wanted[path].ids else _read_output(path)
        if holds_numbers(file.lines) and not holds_numbers(first.lines):
            raise InputError(
                "holds numbers, not translations. To compare sentence scores, add --scores.", path
            )
        given[path] = require_in_step(file, first)
        notes.append(note)
    return ParallelTexts(
        [(path, lines) for path in references for lines in wanted[path].versions.values()],
        {
            (path, name): _choose_output(given[path], name)
            for name, paths in systems.items()
            for path in paths
        },
        [*wanted.values(), *given.values()],
        notes,
    )


def _score(text: str, path: StrPath, line: int) -> float:
    text = unquote(text).strip().replace("−", "-")
    if text.lower() in _NO_SCORE:
        return math.nan
    try:
        if math.isfinite(score := float(text)):
            return score
    except ValueError:
        pass
    cure = "Give one number a line, with a decimal point and no header, and a blank line or NA for no score."
    raise InputError(f"'{text[:40]}' is not a score. {cure}", path, line)


def _read_scores(path: StrPath) -> SentenceFile:
    """A file of scores, less the words that comet-score and sacrebleu --sentence-level print round them."""
    file = read_sentence_file(path, "output")
    if not (segments := list(filter(None, map(_COMET.fullmatch, file.lines)))):
        lines = [found[1] if (found := _SACREBLEU.fullmatch(line)) else line for line in file.lines]
        return replace(file, versions={"": lines})
    if len({match[1] for match in segments}) > 1:
        raise InputError("has the scores of several files. Give each its own, as grep does.", path)
    for number, match in enumerate(segments):
        if int(match[2]) != number:
            message = f"has segment {match[2]} in place of {number}. Give one whole output of comet-score."
            raise InputError(message, path, file.lines.index(match[0]) + 1)
    return SentenceFile(path, {"": [match[3] for match in segments]})


def read_scores(paths: Iterable[str]) -> dict[str, SentenceFile]:
    """Blank lines after the last sentence are dropped, unless the file uses them for sentences too."""
    files = {path: _read_scores(path) for path in paths}
    sentences = min(len(file.lines) for file in files.values())
    for file in files.values():
        if all(map(str.strip, file.lines[:sentences])) and not any(map(str.strip, file.lines[sentences:])):
            del file.lines[sentences:]
    return files


def parse_scores(file: SentenceFile) -> Array:
    """One for each line, with nan where there is none."""
    scores = np.array([_score(text, file.path, line) for line, text in enumerate(file.lines, 1)])
    if np.isnan(scores).all():
        raise InputError("has no scores. Give a number for each sentence, one a line.", file.path)
    return scores


def _column_warning(path: StrPath, rows: Sequence[Sequence[str]]) -> str | None:
    names = {row[0] for row in rows}
    if len(names) == len(rows) > 20:
        return f"{os.fspath(path)}: every line names another document. Put a tab after the name."
    # WMT's own files have the domain first, and then the document.
    pairs = {tuple(row[:2]) for row in rows}
    if 2 * len(names) < len(pairs) == len({pair[-1] for pair in pairs}) < len(rows) and len(names) < 10:
        return (
            f"{os.fspath(path)}: the first column, which is used, names {len(names)} documents, and the "
            f"second {len(pairs)}. If the first is the domain, give the second alone: cut -f2"
        )
    return None


def read_documents(path: StrPath, first: SentenceFile) -> tuple[list[str] | None, str | None]:
    """Each sentence's document, from a line's first field or from a set, and any warning."""
    file = read_sentence_file(path, "source")
    while not file.ids and file.lines and not file.lines[-1].strip():
        file.lines.pop()
    file = require_in_step(file, first)
    if file.ids:
        return file.documents, None
    rows = [[unquote(field).strip() for field in line.split("\t")] for line in file.lines]
    for line, row in enumerate(rows, 1):
        if not row[0]:
            raise InputError("names no document. Start each line with its sentence's document.", path, line)
    return [row[0] for row in rows], _column_warning(path, rows)


def system_files(systems: Mapping[str, Sequence[StrPath]]) -> dict[str, tuple[str, ...]]:
    if not systems:
        raise InputError("there is no system to score. Give at least one.")
    return {name: listed_paths(paths, f"the system '{name}'") for name, paths in systems.items()}


def listed_paths(files: StrPath | Sequence[StrPath], owner: str) -> tuple[str, ...]:
    paths = [files] if isinstance(files, str | os.PathLike) else files
    if not paths:
        raise InputError(f"there is no file for {owner}. Give at least one.")
    return tuple(os.fspath(path) for path in paths)
