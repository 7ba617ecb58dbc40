"""A column: one feature's values for a store, dense or sparse, saved alone."""

from __future__ import annotations

import enum
import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from mtfeat import _rules, saved
from mtfeat.rules.applications import AllPlaces
from mtfeat.rules.arrays import Indices, Scores
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import Block
from mtfeat.text.spelling import Sentence, Spelling
from mtfeat.textio import write_bytes

DENSE_LIMIT = 87.0  # Moses keeps exp(value) in 32 bits

_KIND, _FORMAT = "column", 1
_ENTRY = np.dtype([("row", np.uint32), ("name", np.uint32), ("value", np.float32)])
_UNSAFE = re.compile(r"[\s\x00-\x1f=;|#%]")  # what ends a name in a table, a k-best list, weights or an ini


def safe_name(name: str, keep: str = "") -> str:
    """The name with its unsafe characters, but those in `keep`, as in a URL: `Drop_;` becomes `Drop_%3B`."""
    return _UNSAFE.sub(lambda match: quote(match[0], safe=keep), name)


class Level(enum.IntEnum):
    """What has a row of values."""

    SIDE = 0
    RULE = 1
    APPLICATION = 2


@dataclass(frozen=True)
class Values:
    """One feature's values for a list of rules, under their written names."""

    level: Level
    names: list[str]  # the declared ones first
    dense: Scores  # a row by the declared names, with nan for no value
    # The other names' values, in the order of their rows.
    sparse_rows: Indices = field(default_factory=lambda: np.zeros(0, np.uint32))
    sparse_names: Indices = field(default_factory=lambda: np.zeros(0, np.uint32))
    sparse_values: Scores = field(default_factory=lambda: np.zeros(0))
    places: AllPlaces | None = None  # of the rows, for a decoder

    @property
    def width(self) -> int:
        return self.dense.shape[1]

    def at(self, rules: RuleList, rule: int, positions: Sequence[int]) -> dict[str, float]:
        """The values other than 0 of one of the rules, with its source symbols at these positions."""
        row = int(rules.sides[rule]) if self.level is Level.SIDE else rule
        if self.places:
            places = self.places.listed
            own = range(*np.searchsorted(places.rules, [rule, rule + 1]))
            row = next(at for at in own if places.match_positions[places.matches[at]].tolist() == positions)
        more = self.sparse_rows == row
        names = [*self.names[: self.width], *map(self.names.__getitem__, self.sparse_names[more])]
        numbers = np.nan_to_num(np.append(self.dense[row], self.sparse_values[more])).tolist()
        return {name: number for name, number in zip(names, numbers, strict=True) if number}

    def native(self) -> _rules.Column:
        arrays: list[tuple[NDArray[Any], type]] = [
            (self.dense.ravel(), np.float64),
            (self.sparse_rows, np.uint32),
            (self.sparse_names, np.uint32),
            (self.sparse_values, np.float64),
        ]
        column = _rules.Column(
            self.level, self.names, self.width, *(np.ascontiguousarray(*a) for a in arrays)
        )
        if self.places:
            column.set_places(self.places.native)
        return column


def splice(rules: RuleList, values: Sequence[Values], *, sparse: bool = False) -> bytes:
    """A block's lines with the values added. In Moses's syntax, declared names are dense unless `sparse`."""
    block = rules.table
    assert isinstance(block, Block)
    as_dense = block.layout.format.is_moses and not sparse
    return block.reader.splice(rules.native, [each.native() for each in values], as_dense)


def write_column(
    path: Path, declared: Sequence[str], rows: Iterable[tuple[Sentence, Values]], span_limit: int | None
) -> None:
    """Values take 32 bits, as they do in the decoders. Rule applications are not saved, but found again."""
    index, parts, is_set = [], [], False
    for sentence, values in rows:
        entries = np.rec.fromarrays([values.sparse_rows, values.sparse_names, values.sparse_values], _ENTRY)
        context = [" ".join(sentence.tokens), sentence.spelling.factor, span_limit]
        placed = context if values.level is Level.APPLICATION else None
        index.append([values.level, len(values.dense), len(entries), values.names[values.width :], placed])
        dense = values.dense.astype(np.float32)
        kept = np.flatnonzero(~np.isnan(dense).all(axis=1)).astype(np.uint32)
        if dense.size and len(kept) < len(dense) / 4:  # as where only added rules have values
            index[-1] = [values.level, len(kept), *index[-1][2:], len(dense)]
            dense = dense[kept]
            parts.append(kept.tobytes())
        parts += [dense.tobytes(), entries.tobytes()]
        is_set = is_set or bool(np.nan_to_num(values.dense).any() or values.sparse_values.any())
    header = {"declared": declared, "sentences": index, "is_set": is_set}
    digest = hashlib.sha256(json.dumps(header).encode())
    for part in parts:
        digest.update(part)
    with write_bytes(path) as stream:
        saved.write_header(stream, _KIND, _FORMAT, {**header, "key": digest.hexdigest()[:16]})
        stream.writelines(parts)


class Column:
    def __init__(self, path: Path) -> None:
        self.path = path
        with path.open("rb") as stream:
            header, _, self._data = saved.map_file(stream, _KIND, _FORMAT)
        self.key: str = header["key"]  # of the names and values
        self.declared: list[str] = header["declared"]
        self.is_set: bool = header["is_set"]  # some value is not 0
        self._index = header["sentences"]
        sizes = [
            4 * (len(self.declared) + len(total)) * rows + _ENTRY.itemsize * more
            for _, rows, more, _, _, *total in self._index
        ]
        self._starts = np.cumsum([0, *sizes])

    @property
    def open_names(self) -> list[str]:
        return sorted({name for entry in self._index for name in entry[3]})

    def values(self, sentence: int, rules: RuleList) -> Values:
        level, rows, _, names, placed, *total = self._index[sentence]
        data, width = self._data[self._starts[sentence] : self._starts[sentence + 1]], len(self.declared)
        if total:  # just the rows with values were saved, after their numbers
            kept, data = data[: 4 * rows].view(np.uint32), data[4 * rows :]
        dense = data[: 4 * width * rows].view(np.float32).reshape(rows, width).astype(np.float64)
        if total:
            dense, some = np.full((total[0], width), np.nan), dense
            dense[kept] = some
        more = data[4 * width * rows :].view(_ENTRY)
        places = placed and AllPlaces(rules, Sentence(placed[0], Spelling(factor=placed[1])), placed[2])
        return Values(
            Level(level), self.declared + names, dense, more["row"], more["name"], more["value"], places
        )
