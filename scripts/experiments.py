"""The small experiment on English-Spanish that the benchmarks of whole runs share."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from mtfeat.textio import read_lines, write_lines

Sections: TypeAlias = Mapping[str, Mapping[str, Any]]

# Each set's file, and the share of its lines that are taken: 830 for tuning and 501 for testing.
_SETS = {"dev": ("newstest2010", 3), "test": ("newstest2011", 6)}


def write_experiment(data: Path, folder: Path, sections: Sections) -> Path:
    """Write the dev and test sets and an experiment file with these further sections. Return the file."""
    folder.mkdir(exist_ok=True)
    tables: dict[str, Mapping[str, Any]] = {"decoder": {"pop_limit": 30, "rule_limit": 20}}
    for name, (stem, stride) in _SETS.items():
        for language in ("en", "es"):
            lines = read_lines(data / "en-es" / f"{stem}.{language}")
            write_lines(folder / f"{name}.{language}", lines[::stride])
        tables[name] = {"source": f"{name}.en", "references": f"{name}.es"}
    lines = ['source_language = "en"', 'target_language = "es"']
    for name, settings in {**tables, **sections}.items():
        lines.append(f"[{name}]")
        for key, value in settings.items():
            lines.append(f"{key} = {json.dumps(value, default=str, ensure_ascii=False)}")
    write_lines(folder / "experiment.toml", lines)
    return folder / "experiment.toml"
