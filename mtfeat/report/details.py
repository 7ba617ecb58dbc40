"""The records of what a report shows besides scores: sources, weights, tuning curves and changed derivations.

`experiment/reporting/` fills them in. `mtfeat compare` has only the translations, so every part is optional.
"""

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
    phrases: Sequence[Phrase] = ()  # those that a composition model finds least compositional


@dataclass(frozen=True)
class Kept:
    """The count, over all runs, of the low-scoring phrases that the decoder translated within one rule."""

    kept: int
    total: int


@dataclass(frozen=True)
class ShownFeature:
    """A row of the table of features. A feature may write several named values, each with its own weight."""

    name: str
    summary: str
    weights: Mapping[str, float]  # the means over the runs
    descriptions: Mapping[str, str] = field(default_factory=dict)
    use: Diagnosis | None = None  # in the dev set's n-best lists, under the first run's weights
    in_rules: float | None = None  # the share of the dev set's rules that get a value


class UsedRule(NamedTuple):
    """A rule application in a derivation."""

    source: str
    target: str
    score: float | None = None  # the new features' weighted values, if it has any


class AlignedPart(NamedTuple):
    """Some source words, and how the control (old, before) and the system (new, after) translate them."""

    depth: int  # the number of parts that have it under a nonterminal
    source: str
    old_target: str
    new_target: str
    before: Sequence[UsedRule] = ()  # both lists are empty where the two share a single rule
    after: Sequence[UsedRule] = ()
    gains: Mapping[str, float] = {}  # by feature: what the new derivation would lose with the old rules here

    @property
    def is_reworded(self) -> bool:
        return self.old_target != self.new_target


class Contribution(NamedTuple):
    """One feature's values in two derivations."""

    name: str
    before: float
    after: float
    weight: float
    is_new: bool = False  # the control lacks the feature

    @property
    def gain(self) -> float:
        return self.weight * (self.after - self.before)


class Decision(NamedTuple):
    """The feature that decided for a system's wording."""

    feature: str
    gain: float  # in `part`, or else in all the parts whose wording changed
    needed_new_features: bool  # without them, the control's wording would have won
    part: int | None = None  # where it gains most; None if it cannot be traced to one
    rules: tuple[int, int] | None = None  # in a long part, the key rule of each derivation


@dataclass(frozen=True)
class Change:
    """How a system and its control derived one sentence, and how the system's weights judge the two."""

    parts: Sequence[AlignedPart]
    contributions: Sequence[Contribution] | None  # None if the system cannot score both
    decision: Decision | None = None
    is_search_error: bool = False  # the system's weights prefer the control's translation


@dataclass(frozen=True)
class Details:
    """The optional parts of a report.

    `sources`, `suspects` and `changes` go by the comparison's name ("" for a lone one), and the other
    mappings by feature set.
    """

    sources: Mapping[str, Sequence[SourceSentence]] = field(default_factory=dict)
    # Dev BLEU, by run and iteration.
    curves: Mapping[str, Sequence[Sequence[float]]] = field(default_factory=dict)
    # Each run's weights for the features that the set adds.
    weights: Mapping[str, Sequence[Mapping[str, float]]] = field(default_factory=dict)
    kept: Mapping[str, Kept] = field(default_factory=dict)
    # Idioms that seem to be translated word for word.
    suspects: Mapping[str, Sequence[Suspect]] = field(default_factory=dict, kw_only=True)
    title: str = ""
    notice: str = ""  # shown under the verdict
    command: str = ""
    settings: str = ""  # the experiment file's text
    versions: Mapping[str, str] = field(default_factory=dict)
    # By comparison, system and line from 0.
    changes: Mapping[str, Mapping[str, Mapping[int, Change]]] = field(default_factory=dict)
    features: Mapping[str, Sequence[ShownFeature]] = field(default_factory=dict)
    source_language: str = ""
    target_language: str = ""
    saved_tables: Sequence[str] = ()  # the files that were written with the report
    saved_plots: str = ""  # their folder
