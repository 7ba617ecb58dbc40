"""What a config asks a decoder to do, in the same terms for a cdec.ini and a moses.ini.

The built-in decoder, conversion, `check` and the Moses back end all read this description, so the
meaning and the default of each setting are decided once: in `describe_cdec` or `describe_moses`.
A limit of None is no limit.
"""

from __future__ import annotations

import enum
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from mtfeat.rules.table import Layout, Problem, TableFormat


class Formalism(enum.Enum):
    HIERARCHICAL = enum.auto()
    PHRASE_BASED = enum.auto()


class UnknownWords(enum.Enum):
    """What becomes of an input word that has no rule of its own."""

    NO_PARSE = enum.auto()
    PASS_THROUGH = enum.auto()
    PASS_THROUGH_ANY_WORD = enum.auto()  # known words get a pass-through rule too, as in cdec
    DROP = enum.auto()  # but a word with a digit is passed through, as in Moses


class Counted(enum.Enum):
    """What a penalty feature counts in a derivation. The numbers are those of `Count` in scoring.h."""

    TARGET_WORDS = 0
    SOURCE_WORDS = 1
    RULES = 2
    UNKNOWN_WORDS = 3
    DISTORTION = 4
    ARITY_0 = 5  # the rules with no nonterminal, and so on
    ARITY_1 = 6
    ARITY_2 = 7


@dataclass(frozen=True)
class Scaled:
    """A feature's name, and the factor from the decoder's own measure to its value.

    Moses's word penalty is Scaled("WordPenalty0", -1): minus the number of words. An empty name means that
    the config has no such feature.
    """

    name: str = ""
    scale: float = 1.0


@dataclass(frozen=True)
class Penalty:
    """A feature that counts something in a derivation, such as the word penalty."""

    kind: str  # the feature function's name in the config
    counted: Counted
    value: Scaled


@dataclass(frozen=True)
class LanguageModel:
    path: Path
    log_probability: Scaled  # a multiple of the logarithm to base 10
    unknown_words: Scaled  # a multiple of the number of words that the model lacks


@dataclass(frozen=True)
class Reordering:
    """A lexicalised reordering model."""

    path: Path
    by_target: bool  # whether a score is conditioned on the target phrase as well as the source
    # The table's column for a phrase that is monotone, swapped, further left or further right; -1 for none.
    backward: tuple[int, ...]
    forward: tuple[int, ...]
    names: tuple[str, ...]  # of its values, one for each column
    defaults: tuple[float, ...]  # the values of a phrase pair that the table lacks
    name: str  # of the feature function

    @property
    def layout(self) -> Layout:
        """The table's lines are read as phrase pairs."""
        return Layout(TableFormat.MOSES_PHRASE, len(self.names), has_targets=self.by_target)


@dataclass(frozen=True)
class RuleTable:
    """A phrase table or a grammar, in a text file."""

    name: str
    path: Path | None  # a file, a folder of grammar.N.gz, or None if the input names the rules
    span_limit: int | None  # the most source words that a rule may cover
    rule_limit: int | None  # the most target sides kept for a source side
    per_sentence: bool = False
    is_glue: bool = False


FeatureDescription: TypeAlias = Penalty | LanguageModel | Reordering | RuleTable


@dataclass(frozen=True)
class UnknownSetting:
    """A setting that can change the translations or their scores, and that mtfeat does not model."""

    key: str  # the option, section or feature function that holds it
    name: str  # as a message calls it
    line: int | None = None
    cure: str = "Remove it"
    is_feature: bool = False  # whether leaving it out would take a feature from the model


@dataclass(frozen=True)
class SearchLimits:
    """The pruning limits of the search."""

    pop_limit: int | None
    stack_size: int | None = None  # this and the rest are of the phrase-based search
    beam_threshold: float = 0.0
    distortion_limit: int | None = None
    phrase_length: int | None = None
    options_per_span: int | None = None  # the most translation options, from all tables together


@dataclass(frozen=True)
class Description:
    """The meaning of one config."""

    formalism: Formalism
    features: tuple[FeatureDescription, ...]  # in the config's order
    decoding_paths: tuple[str, ...]  # the names of the tables in use, in the order of their look-up
    unknown_words: UnknownWords
    limits: SearchLimits
    goal: str | None  # the label of the glue rules that the decoder makes; None if a table holds them
    default_label: str  # of pass-through rules
    unknown: tuple[UnknownSetting, ...]
    faults: tuple[Problem, ...]  # settings that the real decoder stops at or misreads

    @property
    def is_hierarchical(self) -> bool:
        return self.formalism is Formalism.HIERARCHICAL

    @property
    def tables(self) -> dict[str, RuleTable]:
        return {each.name: each for each in self.features if isinstance(each, RuleTable)}

    @property
    def penalties(self) -> dict[Counted, Scaled]:
        return {each.counted: each.value for each in self.features if isinstance(each, Penalty)}

    @property
    def language_models(self) -> tuple[LanguageModel, ...]:
        return tuple(each for each in self.features if isinstance(each, LanguageModel))

    @property
    def reordering(self) -> tuple[Reordering, ...]:
        return tuple(each for each in self.features if isinstance(each, Reordering))
