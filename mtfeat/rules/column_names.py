"""The names of a lone Moses table's columns, which it cannot hold itself, in TABLE.mtfeat.json."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from mtfeat.textio import StrPath, is_stdout, write_text

_FORMAT = 1


class Columns(NamedTuple):
    added: tuple[str, ...] = ()  # by mtfeat, dense or sparse
    dense: tuple[str, ...] = ()  # every dense column


def _record_path(table: StrPath) -> Path:
    return Path(f"{os.fspath(table)}.mtfeat.json")


def record_columns(
    table: StrPath, added: Sequence[str], dense: Sequence[str], settings: Mapping[str, object]
) -> None:
    if not is_stdout(table) and Path(table).is_file():
        record = {"format": _FORMAT, "bytes": Path(table).stat().st_size, "added": added, "dense": dense}
        write_text(
            _record_path(table), json.dumps({**record, **settings}, indent=1, ensure_ascii=False) + "\n"
        )


def recorded_columns(table: StrPath) -> Columns:
    """Nothing, if there is no record or the table has changed size since."""
    try:
        record = json.loads(_record_path(table).read_bytes())
        if record["format"] <= _FORMAT and record["bytes"] == Path(table).stat().st_size:
            return Columns(tuple(record["added"]), tuple(record["dense"]))
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return Columns()
