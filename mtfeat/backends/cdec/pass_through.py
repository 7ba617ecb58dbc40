"""cdec's pass-through rules, written out. Its own would copy a marked word with the mark, and the
language model would then take a known word for an unknown one."""

from __future__ import annotations

import math
from collections.abc import Sequence
from pathlib import Path

from mtfeat.backends.workspace import Workspace
from mtfeat.config.cdec_ini import CdecConfig
from mtfeat.config.segments import Segment, has_marks
from mtfeat.text.marks import unmark
from mtfeat.textio import write_lines

_SWITCH = "add_pass_through_rules"


def pass_through_files(
    config: CdecConfig, segments: Sequence[Segment], workspace: Workspace
) -> tuple[CdecConfig, list[tuple[Path, ...]]]:
    """The config, and the grammars to add to each segment's. Without marks, nothing changes."""
    if config.get(_SWITCH) is None or not has_marks(segments):
        return config, [()] * len(segments)
    label = config.get("scfg_default_nt") or "X"
    bins = int(config.get("add_extra_pass_through_features") or 0)

    def rule(word: str) -> str:
        size = min(bins, int(math.log(len(unmark(word)) or 1) / math.log(1.6)) + 1)
        features = "PassThrough=1" + f" PassThrough_{size}=1" * bool(bins)
        return f"[{label}] ||| {word} ||| {unmark(word)} ||| {features} ||| 0-0"

    def file(segment: Segment) -> Path:
        rules = [*map(rule, dict.fromkeys(segment.words))]
        return workspace.derived([], "pass-through", lambda path: write_lines(path, rules), rules)

    return config.with_values(_SWITCH, []), [(file(segment),) for segment in segments]
