"""Pass-through rules for cdec, for input whose words are marked with their positions.

cdec's own rules would pass a word through with its mark, and the language model would then take a known word
for an unknown one. So mtfeat switches them off, and writes rules that drop the mark.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from pathlib import Path

from mtfeat.backends.workspace import Workspace
from mtfeat.config.cdec_ini import CdecConfig
from mtfeat.config.segments import Segment, has_marks
from mtfeat.text.marks import unmark
from mtfeat.textio import write_lines

_PASS_THROUGH_OPTION = "add_pass_through_rules"
_LENGTH_BIN_BASE = 1.6  # cdec bins a word's length by its logarithm to this base


def _pass_through_rule(word: str, label: str, length_bins: int) -> str:
    """Return the rule that cdec would make, but with no mark on its target side."""
    unmarked = unmark(word)
    features = "PassThrough=1"
    if length_bins:
        length_bin = int(math.log(len(unmarked) or 1) / math.log(_LENGTH_BIN_BASE)) + 1
        features += f" PassThrough_{min(length_bin, length_bins)}=1"
    return f"[{label}] ||| {word} ||| {unmarked} ||| {features} ||| 0-0"


def pass_through_files(
    config: CdecConfig, segments: Sequence[Segment], workspace: Workspace
) -> tuple[CdecConfig, list[tuple[Path, ...]]]:
    """Return the config to use, and the grammars to add to each segment. Unmarked input needs none."""
    if config.get(_PASS_THROUGH_OPTION) is None or not has_marks(segments):
        return config, [()] * len(segments)
    label = config.description.default_label
    length_bins = int(config.get("add_extra_pass_through_features") or 0)

    def grammar(segment: Segment) -> Path:
        rules = [_pass_through_rule(word, label, length_bins) for word in dict.fromkeys(segment.words)]
        return workspace.derived([], "pass-through", lambda path: write_lines(path, rules), rules)

    return config.with_values(_PASS_THROUGH_OPTION, []), [(grammar(segment),) for segment in segments]
