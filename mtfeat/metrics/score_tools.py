"""The output formats of known scoring tools, and which metrics are better when lower.

To read another tool's output, add it to `TOOLS`.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

_LOWER_IS_BETTER = re.compile(r"ter|hter|wer|cer|metricx.*")
_HIGHER_IS_BETTER = re.compile(r"bleu|spbleu|chrf(?:\+\+)?|x?comet.*|bleurt.*|meteor|bertscore")


@dataclass(frozen=True)
class ScoreMetric:
    """What a file's scores measure, as far as that is known."""

    name: str | None = None
    higher_is_better: bool | None = None
    is_certain: bool = False  # a tool printed the scores, so nobody can have negated them
    settings: str | None = None  # sacrebleu's, less its version

    def differs_from(self, other: ScoreMetric) -> bool:
        """Tell whether two files' scores are known to measure different things."""
        if self.name is None or other.name is None:
            return False
        if self.name.lower() != other.name.lower():
            return True
        return None not in (self.settings, other.settings) and self.settings != other.settings

    def __str__(self) -> str:
        return f"{self.name} ({self.settings})" if self.settings else str(self.name)


UNKNOWN_METRIC = ScoreMetric()


def metric_called(name: str) -> ScoreMetric:
    """Return the metric that a column's name or a file's suffix stands for, or else an unknown one."""
    name = re.sub(r"(?i)^(chrf)2", r"\1", name.strip())  # sacrebleu writes chrF2
    if _LOWER_IS_BETTER.fullmatch(name.lower()):
        return ScoreMetric(name, higher_is_better=False)
    if _HIGHER_IS_BETTER.fullmatch(name.lower()):
        return ScoreMetric(name, higher_is_better=True)
    return UNKNOWN_METRIC


def metric_of_signature(signature: str) -> ScoreMetric:
    """Return the metric of a signature of sacrebleu's, long or short."""
    name, *fields = signature.split("|")
    settings = [field.partition(":")[2] for field in fields if not field.startswith(("version:", "v:"))]
    known = metric_called(name)
    return ScoreMetric(
        known.name or name, higher_is_better=name != "TER", is_certain=True, settings="|".join(settings)
    )


@dataclass(frozen=True)
class ScoreTool:
    """One form of output, which is either lines that match `line` or JSON records that have `keys`."""

    name: str
    metric: ScoreMetric = UNKNOWN_METRIC
    line: re.Pattern[str] | None = None  # its groups are score and any of system, segment and signature
    header: str | None = None  # the words of its first line
    file_name: re.Pattern[str] | None = None  # it may have the group metric
    has_other_lines: bool = False  # lines that do not match are logging or totals, and no fault
    numbers_all_segments: bool = False  # from 0, so that a missing one shows that the file is not whole
    keys: tuple[str, ...] = ()  # the first holds the score


_COMET = ScoreMetric("COMET", higher_is_better=True, is_certain=True)

TOOLS = (
    # chrF2|nrefs:1|case:mixed|version:2.4.0 = 51.3
    ScoreTool(
        "sacrebleu --sentence-level",
        line=re.compile(r"(?P<signature>[^|\s]+\|(?:\S+\|)?(?:version|v):\S+) = (?P<score>\S+).*"),
    ),
    # old.txt<TAB>Segment 0<TAB>score: 0.8312
    ScoreTool(
        "comet-score",
        _COMET,
        line=re.compile(r"(?P<system>.*)\tSegment (?P<segment>\d+)\tscore: (?P<score>\S+).*"),
        has_other_lines=True,
        numbers_all_segments=True,
    ),
    ScoreTool("comet-score --to_json", _COMET, keys=("COMET", "mt")),
    ScoreTool(
        "MetricX",
        ScoreMetric("MetricX", higher_is_better=False, is_certain=True),
        keys=("prediction", "hypothesis"),
    ),
    # Both of these negate error scores, MetricX's and MQM's too.
    ScoreTool(
        "mt-metrics-eval",
        ScoreMetric(higher_is_better=True),
        line=re.compile(r"\s*(?P<system>\S+)\s+(?P<score>\S+)\s*"),
        file_name=re.compile(r"(?:(?P<metric>.+-.+)|.+)\.seg\.score(?:\.\w+)?"),
    ),
    ScoreTool(
        "Google's MQM averages",
        ScoreMetric("MQM", higher_is_better=True),
        line=re.compile(r"\s*(?P<system>\S+)\s+(?P<score>\S+)\s+(?P<segment>\d+)\s*"),
        header="system mqm_avg_score seg_id",
    ),
)
