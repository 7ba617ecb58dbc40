"""Reading the files that give each sentence's document, or a label such as its domain, one to a line."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Sequence
from typing import Literal, TypeAlias

from mtfeat.errors import InputError
from mtfeat.text.sentence_file import SentenceFile
from mtfeat.text.sentences import read_sentence_file
from mtfeat.textio import StrPath, unquote

LabelRole: TypeAlias = Literal["document", "label"]
Labels: TypeAlias = StrPath | Sequence[str] | None  # a file, or its lines


def given_labels(given: Labels, role: LabelRole) -> list[str] | None:
    """Return the labels of a file or of a list, or None if neither is given."""
    if isinstance(given, str | os.PathLike):
        return read_label_file(given, role).lines
    if given is None:
        return None
    return as_labels(SentenceFile(f"<{role}s>", {"": list(map(str, given))}), role).lines


def read_label_file(path: StrPath, role: LabelRole) -> SentenceFile:
    return as_labels(read_sentence_file(path, role), role)


def as_labels(file: SentenceFile, role: LabelRole) -> SentenceFile:
    """Strip each line and compose its accents. Blank lines are left out at the end, and refused elsewhere."""
    labels = [unicodedata.normalize("NFC", unquote(line).strip()) for line in file.lines]
    while not file.ids and labels and not labels[-1]:
        labels.pop()
    if "" in labels:
        message = f"names no {role}. Give each sentence's {role} on its line."
        raise InputError(message, file.path, labels.index("") + 1)
    return SentenceFile(file.path, {"": labels}, file.ids)
