"""The example that comes with mtfeat."""

from __future__ import annotations

import re
from pathlib import Path

from mtfeat.experiment.config import DEV
from mtfeat.experiment.plan import Plan

_PHRASE_RULE = re.compile(r"\[X\] \|\|\| (\w+ \w+) \|\|\| (.*?) \|\|\| (.*)")


def example_file() -> Path:
    """It is inside the package when that was installed, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    installed = package / "example" / "experiment.toml"
    return installed if installed.exists() else package.parent / "grammars" / "experiment.toml"


def sample_rules(plan: Plan, count: int = 4) -> list[str]:
    """The dev set's two-word rules with the least and most of the last set's first value."""
    rules = plan.annotation.rules(plan.sets[DEV].shards, plan.columns_of(plan.runs[-1].feature_set))
    by_source: dict[str, tuple[float, str]] = {}
    for segment in rules.segments:
        for match in filter(
            None,
            map(_PHRASE_RULE.match, segment.stored.text().decode().split("\n") if segment.stored else ()),
        ):
            source, target, rest = match.groups()
            added = {name: value for name, value in re.findall(r"(\w+)=(\S+)", rest) if name in rules.dense}
            if rules.dense[0] in added:
                values = " ".join(f"{name}={value}" for name, value in added.items())
                line = f"[X] ||| {source} ||| {target} ||| ... {values}"
                by_source.setdefault(source, (float(added[rules.dense[0]]), line))
    ranked = [line for _, line in sorted(by_source.values())]
    return [*ranked[:count], *ranked[count:][-2:]]
