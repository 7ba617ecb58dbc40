"""The sentences of a file, with the documents and the several translations that a test set may have."""

from __future__ import annotations

import collections
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from mtfeat.errors import InputError
from mtfeat.textio import StrPath

# What is wanted of a file that holds several things: a side, or each sentence's document or label.
Role: TypeAlias = Literal["source", "reference", "output", "document", "label"]


class SegmentId(NamedTuple):
    document: str
    segment: str
    repeat: int  # how often the document had this id before, since some sets number each paragraph afresh


def number_segments(documents: Iterable[str]) -> list[SegmentId]:
    """Number the sentences of each document from 1, as WMT's markup does."""
    counts: collections.Counter[str] = collections.Counter()
    ids = []
    for document in documents:
        counts[document] += 1
        ids.append(SegmentId(document, str(counts[document]), 0))
    return ids


@dataclass(frozen=True)
class SentenceFile:
    """A file's sentences. A WMT set may have them in several versions, by translator or by system.

    Plain text has one version, whose name is empty.
    """

    path: StrPath
    versions: Mapping[str, list[str]]
    ids: Sequence[SegmentId] = ()  # empty for plain text

    @property
    def lines(self) -> list[str]:
        """Return the sentences of the first version."""
        return next(iter(self.versions.values()))

    @property
    def documents(self) -> list[str] | None:
        """Return each sentence's document, if the file has several."""
        names = [each.document for each in self.ids]
        return names if len(set(names)) > 1 else None

    def in_order_of(self, other: SentenceFile) -> SentenceFile:
        """Match two sets by document and segment, as submissions may order their documents freely."""
        shared = {each.document for each in self.ids} & {each.document for each in other.ids}
        if not shared - {""}:  # they have no named document in common, so the lines' own order holds
            return self
        rows = {each: row for row, each in enumerate(self.ids)}
        for wanted in other.ids:
            if wanted not in rows:
                raise InputError(
                    f"lacks segment {wanted.segment} of the document '{wanted.document}', which "
                    f"{os.fspath(other.path)} has. Give the same set in both.",
                    self.path,
                )
        order = [rows[each] for each in other.ids]
        versions = {name: [lines[row] for row in order] for name, lines in self.versions.items()}
        return SentenceFile(self.path, versions, other.ids)
