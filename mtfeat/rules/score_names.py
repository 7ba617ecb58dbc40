"""Remembering the names of a Moses table's dense scores, which the table's own syntax cannot hold.

A moses.ini has them in a comment. For a table that is annotated without an ini, they go into a record beside
it, TABLE.mtfeat.json, so that a later `annotate` or `convert` knows what each column is.
"""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from mtfeat.textio import StrPath, is_stdout, write_text

_FORMAT = 1


class ScoreNames(NamedTuple):
    added: tuple[str, ...] = ()  # the features that mtfeat added, dense or sparse
    dense: tuple[str, ...] = ()  # the name of every dense score


def _record_path(table: StrPath) -> Path:
    return Path(f"{os.fspath(table)}.mtfeat.json")


def record_score_names(
    table: StrPath, added: Sequence[str], dense: Sequence[str], settings: Mapping[str, object]
) -> None:
    """Write the record beside a table, unless the table went to a pipe."""
    if is_stdout(table) or not Path(table).is_file():
        return
    size = Path(table).stat().st_size
    record = {"format": _FORMAT, "bytes": size, "added": added, "dense": dense, **settings}
    write_text(_record_path(table), json.dumps(record, indent=1, ensure_ascii=False) + "\n")


def recorded_score_names(table: StrPath) -> ScoreNames:
    """Read a table's record. There are no names if it has none, or if the table's size has changed since."""
    try:
        record = json.loads(_record_path(table).read_bytes())
        if record["format"] <= _FORMAT and record["bytes"] == Path(table).stat().st_size:
            return ScoreNames(tuple(record["added"]), tuple(record["dense"]))
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return ScoreNames()
