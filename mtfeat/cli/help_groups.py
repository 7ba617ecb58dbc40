"""The lists of commands in `--help`: grouped by job, in the order of use, and with whole summaries."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from typer.core import TyperGroup

JOBS = {
    "Test a feature": ("demo", "init", "try", "run", "export", "translate", "clean"),
    "Work on cdec's and Moses's files": ("check", "cut", "annotate", "convert", "tune", "decode"),
    "Judge any system's output": ("compare", "rerank"),
    "Build a system stage by stage": ("data", "prepare", "subwords", "align", "lm", "extract", "detokenize"),
    "Study phrases": ("setup", "vectors", "pivot", "model", "phrases", "score", "compound"),
}


class WholeSummaries(TyperGroup):
    """A group of commands whose summaries are wrapped, where Typer would cut them off."""

    def sections(self) -> Mapping[str, Sequence[str]]:
        return {"Commands": list(self.commands)}

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for title, names in self.sections().items():
            rows = []
            for name in names:
                summary, _, _ = (self.commands[name].help or "").partition("\n\n")
                rows.append((name.ljust(width), summary))
            with formatter.section(title):
                formatter.write_dl(rows)


class CommandsByJob(WholeSummaries):
    """The top-level commands, listed under the headings of `JOBS`."""

    def sections(self) -> Mapping[str, Sequence[str]]:
        return JOBS
