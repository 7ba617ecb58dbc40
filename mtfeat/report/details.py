"""What a report can show beyond the comparison. Every part is optional."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from mtfeat.phrases.word_for_word import Suspect
    from mtfeat.tuning.diagnostics import Diagnosis


@dataclass(frozen=True)
class Phrase:
    """A span of a source sentence, with its compositionality score."""

    span: tuple[int, int]  # positions among the sentence's words, from the first to one past the last
    score: float


@dataclass(frozen=True)
class SourceSentence:
    """A source sentence, as the report shows it."""

    words: Sequence[str]
    phrases: Sequence[Phrase] = ()  # the low-scoring ones


@dataclass(frozen=True)
class Kept:
    """The count, over all runs, of the low-scoring phrases that the decoder translated within one rule."""

    kept: int
    total: int


@dataclass(frozen=True)
class SetDiagnosis:
    """What the dev set's n-best lists show, under the weights of a feature set's first run."""

    bleu: float  # of the lists' first translations
    oracle: float
    features: Mapping[str, Diagnosis]
    in_rules: Mapping[str, float]  # for each feature with a column, the share of the rules that get a value


class UsedRule(NamedTuple):
    """A rule application in a derivation."""

    start: int  # its first source position
    depth: int  # how many rules above it have it under a nonterminal
    source: str
    target: str
    score: float | None  # the new features' weighted values, if it has any


class Contribution(NamedTuple):
    """One feature's values in two derivations."""

    name: str
    before: float
    after: float
    weight: float

    @property
    def gain(self) -> float:
        return self.weight * (self.after - self.before)


@dataclass(frozen=True)
class Change:
    """How a system and its control derived one sentence, and how the system's weights judge the two."""

    before: Sequence[UsedRule]
    after: Sequence[UsedRule]
    contributions: Sequence[Contribution]  # the largest first; none if the system cannot score both


@dataclass(frozen=True)
class Details:
    """The optional parts of a report.

    `sources` and `changes` go by the comparison's name ("" for a lone one), and the others by feature set.
    """

    sources: Mapping[str, Sequence[SourceSentence]] = field(default_factory=dict)
    curves: Mapping[str, Sequence[Sequence[float]]] = field(default_factory=dict)  # run x iteration: BLEU
    weights: Mapping[str, Sequence[Mapping[str, float]]] = field(default_factory=dict)  # run: new features
    kept: Mapping[str, Kept] = field(default_factory=dict)
    suspects: Mapping[str, Sequence[Suspect]] = field(default_factory=dict, kw_only=True)  # as `sources`
    title: str = ""
    notice: str = ""  # shown under the verdict
    command: str = ""
    settings: str = ""  # the experiment file's text
    versions: Mapping[str, str] = field(default_factory=dict)
    changes: Mapping[str, Mapping[str, Mapping[int, Change]]] = field(default_factory=dict)  # system, line
    diagnoses: Mapping[str, SetDiagnosis] = field(default_factory=dict)
