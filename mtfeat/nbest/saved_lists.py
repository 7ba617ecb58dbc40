"""Keeping n-best lists in a folder, with their texts, metric counts and derivations."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path
from typing import IO

import numpy as np

from mtfeat import saved
from mtfeat.nbest.derivation import AppliedRule, Derivations
from mtfeat.nbest.nbest_list import KBest
from mtfeat.rules.arrays import Ragged

KIND = "set of n-best lists"
FORMAT = 1

# The folder has three files. Each holds one list after another, so lists are written as they are decoded.
_TEXTS = "texts.jsonl"  # the id, the texts and the features' names
_APPLICATIONS = "applications.jsonl"  # the distinct rule applications; null for a list without derivations
_NUMBERS = "numbers.bin"  # the arrays of `_write_numbers`


def save_lists(lists: Iterable[KBest], folder: Path) -> None:
    """Write lists that have their metric counts to a new folder."""
    folder.mkdir()
    with (
        (folder / _TEXTS).open("w", encoding="utf-8") as texts,
        (folder / _APPLICATIONS).open("w", encoding="utf-8") as applications,
        (folder / _NUMBERS).open("wb") as numbers,
    ):
        for nbest in lists:
            rules = None
            if nbest.derivations is not None:
                rules = [application.as_json() for application in nbest.derivations.applications]
            texts.write(json.dumps([nbest.id, nbest.texts, nbest.names]) + "\n")
            applications.write(json.dumps(rules) + "\n")
            _write_numbers(numbers, nbest)
    saved.write_manifest(folder, KIND, FORMAT, {})


def load_lists(folder: Path, *, derivations: bool = True) -> list[KBest]:
    """Read what `save_lists` wrote. Leaving the derivations out saves most of the time."""
    saved.read_manifest(folder, KIND, FORMAT)
    lists = []
    with (
        (folder / _TEXTS).open("rb") as text_lines,
        (folder / _APPLICATIONS).open("rb") as application_lines,
        (folder / _NUMBERS).open("rb") as numbers,
    ):
        for text_line, application_line in zip(text_lines, application_lines, strict=True):
            sentence_id, texts, names = json.loads(text_line)
            scores = _read_array(numbers, "<f8")
            counts = _read_array(numbers, "<i4").reshape(len(scores), -1)
            features = np.zeros((len(scores), len(names)))
            nonzero = _read_array(numbers, "<i8")
            features.flat[nonzero] = _read_array(numbers, "<f8")
            uses = Ragged(_read_array(numbers, "<i4"), _read_array(numbers, "<i8"))
            ranked = _read_derivations(application_line, uses) if derivations else None
            best = None if ranked is None else ranked[0]
            lists.append(KBest(sentence_id, texts, tuple(names), features, scores, best, ranked, counts))
    return lists


def _read_derivations(application_line: bytes, uses: Ragged) -> Derivations | None:
    """Parse a list's rule applications. `uses` has the indices of those that each hypothesis uses."""
    records = json.loads(application_line)
    if records is None:
        return None
    applications = [AppliedRule.from_json(record) for record in records]
    return Derivations(applications, uses)


def _write_numbers(stream: IO[bytes], nbest: KBest) -> None:
    """Write a list's six arrays. Most feature values are 0, so only the others are kept, by index."""
    nonzero = np.flatnonzero(nbest.features)
    uses = Ragged.of([]) if nbest.derivations is None else nbest.derivations.uses
    _write_array(stream, nbest.scores, "<f8")
    _write_array(stream, nbest.counts, "<i4")
    _write_array(stream, nonzero, "<i8")
    _write_array(stream, nbest.features.flat[nonzero], "<f8")
    _write_array(stream, uses.values, "<i4")
    _write_array(stream, uses.starts, "<i8")


def _write_array(stream: IO[bytes], array: np.ndarray, dtype: str) -> None:
    """Write the array's size and its values. Parsing an .npy header for each would take most of the time."""
    stream.write(array.size.to_bytes(8, "little"))
    stream.write(array.astype(dtype).tobytes())


def _read_array(stream: IO[bytes], dtype: str) -> np.ndarray:
    size = int.from_bytes(stream.read(8), "little")
    return np.frombuffer(stream.read(size * np.dtype(dtype).itemsize), dtype, size)
