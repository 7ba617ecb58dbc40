"""Reading the texts that are compared: references, outputs, and each sentence's document or group."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from mtfeat.errors import InputError
from mtfeat.metrics.score_tools import TOOLS
from mtfeat.nbest.list_files import first_translations
from mtfeat.text.labels import LabelRole, as_labels, read_label_file
from mtfeat.text.numbers import is_missing, is_number
from mtfeat.text.sentence_file import Role, SentenceFile
from mtfeat.text.sentences import read_sentence_file
from mtfeat.text.text_file import TextFile
from mtfeat.textio import StrPath, is_stream, is_test_set, split_column

Text: TypeAlias = StrPath | Sequence[str]  # a file, or its sentences
Texts: TypeAlias = Text | Sequence[Text]

_MIN_NUMBER_SHARE = 0.7  # a file holds scores, and not translations, if more of its lines are numbers
_FEW_SENTENCES = 20  # in a larger set, a document for every sentence suggests a misread file


def is_path(given: object) -> bool:
    return isinstance(given, str | os.PathLike)


def holds_numbers(lines: Sequence[str]) -> bool:
    """Tell whether most lines are scores: bare numbers, or a known tool's output."""
    # A tool that is known by its header or its file's name has lines that any text could match.
    patterns = [tool.line for tool in TOOLS if tool.line and not tool.header and not tool.file_name]
    filled = [line for line in lines if not is_missing(line)]
    scores = [line for line in filled if is_number(line) or any(each.fullmatch(line) for each in patterns)]
    return len(scores) > _MIN_NUMBER_SHARE * len(filled)


def _count(file: SentenceFile) -> str:
    return f"{len(file.lines)} {'segments' if file.ids else 'lines'}"


def require_in_step(file: SentenceFile, first: SentenceFile) -> SentenceFile:
    """Return `file` with the sentences of `first` in their order. Refuse it if it has more or fewer."""
    file = file.in_order_of(first)
    if len(file.lines) == len(first.lines):
        return file
    expected = _count(first).removesuffix(" lines")
    message = f"has {_count(file)}, but {os.fspath(first.path)} has {expected}."
    longer = max(file, first, key=lambda each: len(each.lines))
    blank = next((number for number, line in enumerate(longer.lines, 1) if not line.strip()), None)
    if blank and not longer.ids:
        message += f" Blank lines count, and the first in {os.fspath(longer.path)} is line {blank}."
    raise InputError(f"{message} Line i of each must be the same sentence.", file.path)


def _from_list(sentences: Iterable[Any], name: str) -> SentenceFile:
    lines = list(sentences)
    for number, line in enumerate(lines, 1):
        if not isinstance(line, str):
            raise InputError(f"{line!r} is not a string. Give each sentence as one string.", name, number)
    return SentenceFile(name, {"": lines})


def _require_files(names: Sequence[Any], owner: str) -> None:
    """Explain a list of sentences that was given where a list of files is meant."""
    if len(names) > 1 and all(isinstance(name, str) for name in names):
        exists = any(os.path.lexists(split_column(name).file) for name in names)
        if not exists and any(" " in name for name in names):
            raise InputError(
                f"no file of {owner} exists. If these are sentences, put the list of them in another list, "
                "as in compare({'old': [old], 'new': [new]}, [references])."
            )


def listed(given: Any, owner: str, strings_are_sentences: bool = False) -> list[Text]:
    """Return a system's runs, or the references, as a list of files and lists of sentences."""
    if is_path(given):
        return [given]
    texts = list(given)
    if not texts:
        raise InputError(f"there is no file for {owner}. Give at least one.")
    if strings_are_sentences and isinstance(texts[0], str):
        return [texts]
    _require_files(texts, owner)
    return texts


class _Reader:
    """A reader that opens each file only once, since it may be a pipe."""

    def __init__(self) -> None:
        self._files: dict[tuple[str, Role], SentenceFile] = {}
        self.notes: list[str] = []

    def read(self, text: Text, role: Role, name: str) -> SentenceFile:
        """Return a file's sentences. A list of sentences is called `name` in messages and results."""
        if not isinstance(text, str | os.PathLike):
            return _from_list(text, name)
        path = os.fspath(text)
        if (path, role) not in self._files:
            self._files[path, role] = self._read_file(path, role)
        return self._files[path, role]

    def _read_file(self, path: str, role: Role) -> SentenceFile:
        if is_test_set(path):
            return read_sentence_file(path, role)
        if is_stream(path) and (path, "reference") in self._files:
            return self._files[path, "reference"]
        file = TextFile(path)
        if role == "output" and file.column is None:
            if b"\tscore: " in file.head and holds_numbers(file.head_lines):  # comet-score's output
                raise _scores_error(path)
            listed = first_translations(file)
            if listed is not None:
                lines, tool = listed
                self.notes.append(
                    f"{path}: has a decoder's columns. Each sentence's first translation is scored, "
                    f"from {tool.description}."
                )
                return SentenceFile(path, {"": lines})
        return read_sentence_file(file, role)


def _scores_error(path: StrPath) -> InputError:
    return InputError("holds numbers, not translations. To compare sentence scores, add --scores.", path)


def read_references(references: Texts) -> list[SentenceFile]:
    """Read the references, and put each in the order of the first."""
    return _read_references(listed(references, "the references"), _Reader())


def _read_references(references: Sequence[Text], reader: _Reader) -> list[SentenceFile]:
    files = [reader.read(text, "reference", f"<reference {n}>") for n, text in enumerate(references, 1)]
    if not any(map(str.strip, files[0].lines)):
        raise InputError("has no text. Give the reference translations, one a line.", files[0].path)
    return [require_in_step(file, files[0]) for file in files]


def _output_of(file: SentenceFile, system: str) -> SentenceFile:
    """Keep one system's translations, as a set may hold those of several."""
    if len(file.versions) == 1:
        return file
    if system not in file.versions:
        names = ", ".join(file.versions)
        raise InputError(
            f"holds several systems: {names}. Write NAME=FILE with one of those names.", file.path
        )
    return replace(file, versions={system: file.versions[system]})


@dataclass(frozen=True)
class ParallelTexts:
    """References and outputs, with sentence i in row i of each."""

    references: list[SentenceFile]  # each may hold several translations
    outputs: dict[str, list[SentenceFile]]  # each system's runs
    notes: list[str]  # on how files were read


def read_texts(systems: Mapping[str, Texts], references: Texts) -> ParallelTexts:
    """Read the references and every system's runs.

    A flat list of strings names files, unless a reference is a list of sentences: then it is one run.
    """
    reader = _Reader()
    given = listed(references, "the references")
    strings_are_sentences = not all(map(is_path, given))
    reference_files = _read_references(given, reader)
    first = reference_files[0]
    outputs: dict[str, list[SentenceFile]] = {}
    for system, runs in systems.items():
        outputs[system] = []
        for number, run in enumerate(listed(runs, f"the system '{system}'", strings_are_sentences), 1):
            file = reader.read(run, "output", f"<{system}, run {number}>")
            file = _output_of(file, system)
            if holds_numbers(file.lines) and not holds_numbers(first.lines):
                raise _scores_error(file.path)
            outputs[system].append(require_in_step(file, first))
    return ParallelTexts(reference_files, outputs, reader.notes)


def read_labels(given: Text, first: SentenceFile, role: LabelRole) -> SentenceFile:
    """Read each sentence's document or group, as the lines of the result."""
    if isinstance(given, str | os.PathLike):
        file = read_label_file(given, role)
    else:
        file = as_labels(_from_list(map(str, given), f"<{role}s>"), role)
    return SentenceFile(file.path, {"": require_in_step(file, first).lines})


def read_documents(given: Text, first: SentenceFile) -> SentenceFile:
    """Read each sentence's document, as the lines of the result."""
    file = read_labels(given, first, "document")
    names = file.lines
    is_declared = split_column(file.path).column is not None
    are_all_distinct = len(set(names)) == len(names)
    if are_all_distinct and len(names) > _FEW_SENTENCES and " " in names[0] and not is_declared:
        raise InputError(
            "every line names another document. Put a tab after the document's name or, if each sentence is "
            "a document, give --unit sentence in place of --docs.",
            file.path,
        )
    return file
