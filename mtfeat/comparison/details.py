"""What a report can show beyond the comparison. Every part is optional."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Phrase:
    span: tuple[int, int]  # positions among the sentence's words, from the first to one past the last
    score: float


@dataclass(frozen=True)
class SourceSentence:
    words: Sequence[str]
    phrases: Sequence[Phrase] = ()  # the low-scoring ones


@dataclass(frozen=True)
class Kept:
    """How many low-scoring phrases the decoder translated within one rule, of how many, over all runs."""

    kept: int
    total: int


@dataclass(frozen=True)
class Details:
    """`sources` goes by the name of the comparison ("" for a lone one); the others go by feature set."""

    sources: Mapping[str, Sequence[SourceSentence]] = field(default_factory=dict)
    curves: Mapping[str, Sequence[Sequence[float]]] = field(default_factory=dict)  # run x iteration: BLEU
    weights: Mapping[str, Sequence[Mapping[str, float]]] = field(default_factory=dict)  # run: new features
    kept: Mapping[str, Kept] = field(default_factory=dict)
    title: str = ""
    notice: str = ""  # shown under the verdict
    command: str = ""
    settings: str = ""  # the experiment file's text
    versions: Mapping[str, str] = field(default_factory=dict)
