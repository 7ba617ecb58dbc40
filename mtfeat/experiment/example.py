"""The example that comes with mtfeat."""

from __future__ import annotations

import re
from pathlib import Path

from mtfeat.experiment.config import DEV
from mtfeat.experiment.plan import Plan
from mtfeat.textio import iter_lines

_PHRASE_RULE = re.compile(r"\[X\] \|\|\| (\w+ \w+) \|\|\| (.*?) \|\|\| (.*)")


def example_file() -> Path:
    """It is inside the package when that was installed, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    installed = package / "example" / "experiment.toml"
    return installed if installed.exists() else package.parent / "grammars" / "experiment.toml"


def sample_rules(plan: Plan, count: int = 4) -> list[str]:
    """The dev set's lowest- and highest-scoring two-word rules, less the features that they came with."""
    rules = plan.annotation.rules(plan.sets[DEV].shards, list(plan.columns.values()))
    by_source: dict[str, tuple[float, str]] = {}
    for segment in rules.segments:
        for match in filter(None, map(_PHRASE_RULE.match, iter_lines(segment.grammars[0]))):
            source, target, rest = match.groups()
            added = dict(re.findall(r" (Seg\w+)=(\S+)", rest))
            if "SegScore" in added:
                values = " ".join(f"{name}={value}" for name, value in added.items())
                line = f"[X] ||| {source} ||| {target} ||| ... {values}"
                by_source.setdefault(source, (float(added["SegScore"]), line))
    ranked = [line for _, line in sorted(by_source.values())]
    return [*ranked[:count], *ranked[count:][-2:]]
