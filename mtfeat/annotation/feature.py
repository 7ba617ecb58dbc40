"""The feature interface."""

from __future__ import annotations

import copy
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol, Self

from mtfeat.annotation.keys import code_key, to_json
from mtfeat.errors import InputError, unknown_name
from mtfeat.rules.column import safe_name

if TYPE_CHECKING:
    from mtfeat.annotation.batch import Batch, Scores
    from mtfeat.annotation.hypothesis import Hypothesis
    from mtfeat.composition.scorers import Scorer
    from mtfeat.corpus.training_corpus import TrainingCorpus
    from mtfeat.rules.applications import Match
    from mtfeat.rules.new_rule import NewRule
    from mtfeat.rules.rule import Rule, Side
    from mtfeat.text.spelling import Sentence

PLACEBO_PREFIX = "Placebo_"


class Findings(Protocol):
    """What a feature has to tell about the rules that it saw, for the summary."""

    def merge(self, other: Any) -> None: ...
    def as_json(self) -> dict[str, Any]: ...
    def lines(self) -> list[str]: ...


class Feature:
    """Gives rules new values. Set `names`, and override `source_values`, `rule_values` or `match_values`.

    They return values by name; a name that is left out counts as 0. `sentence` is None for a table that
    has no source text.
    """

    names: Sequence[str] = ()
    open_ended: bool = False  # it also returns names that are not in `names`
    needs_corpus: bool = False  # it uses `corpus`, or `train` and `learned`
    needs_tagger: bool = False  # it tags with NLTK where no tags are given; an experiment checks for that
    gap_names: Sequence[str] = ()  # those of `names` that may be constant, since some systems have no gaps

    _arguments: tuple[tuple[Any, ...], dict[str, Any]]
    _renamed: Mapping[str, str] = {}
    _prefix = ""
    _shuffled = False
    _load_learned: Callable[[], dict[str, Any]] | None = None

    def __new__(cls, *arguments: Any, **settings: Any) -> Self:
        # Kept here so that a subclass's settings reach its key with no effort from its author.
        feature = super().__new__(cls)
        feature._arguments = (arguments, settings)
        return feature

    def __init__(self) -> None:
        """A subclass may take settings."""

    @classmethod
    def check_settings(cls, settings: Mapping[str, Any]) -> None:
        """Raise InputError for a bad value. An experiment asks before it trains what the feature needs."""

    def train(self, corpus: TrainingCorpus) -> Mapping[str, Any]:
        """Return a dict of NumPy arrays and JSON values. It is saved, and comes back as `learned`."""
        return {}

    # These two can be assigned to, so that a subclass may have attributes of its own with their names.
    @cached_property
    def corpus(self) -> TrainingCorpus:
        raise AttributeError("there is no `corpus` before annotation, or without `needs_corpus = True`")

    @cached_property
    def learned(self) -> dict[str, Any]:
        if self._load_learned is None:
            raise AttributeError("nothing is `learned` before `train`, or without `needs_corpus = True`")
        return self._load_learned()

    def begin(self, has_sentences: bool, has_tags: bool) -> None:
        """Called once, before any rule and before worker processes start."""

    def prepare(self, sources: Sequence[Side], sentence: Sentence | None) -> None:
        """Called with the distinct source sides of a batch of rules, before their values are asked for."""

    def source_values(self, source: Side, sentence: Sentence | None) -> Mapping[str, float]:
        """The values of all rules with this source side. Called once a side, so this is the quick way."""
        return {}

    def rule_values(self, rule: Rule, sentence: Sentence | None) -> Mapping[str, float]:
        """The values of one rule."""
        return {}

    def match_values(self, rule: Rule, match: Match, sentence: Sentence) -> Mapping[str, float]:
        """The values of one rule at one place in its sentence."""
        return {}

    def hypothesis_values(self, hypothesis: Hypothesis, sentence: Sentence | None) -> Mapping[str, float]:
        """The values of a whole translation. No decoder can search by these; they rerank finished lists."""
        return {}

    def list_values(
        self, hypotheses: Sequence[Hypothesis], sentence: Sentence | None
    ) -> Sequence[Mapping[str, float]]:
        """In place of `hypothesis_values`: those of a whole n-best list at once."""
        return [self.hypothesis_values(hypothesis, sentence) for hypothesis in hypotheses]

    def batch_values(self, batch: Batch) -> Mapping[str, Scores] | None:
        """In place of the above: an array for each name, by source side, with nan for no value."""
        return None

    def rule_arrays(self, batch: Batch) -> Mapping[str, Scores] | None:
        """The same by rule."""
        return None

    def match_arrays(self, batch: Batch) -> Mapping[str, Scores] | None:
        """The same for each of `batch.places`."""
        return None

    def lookups(self, sentence: Sentence) -> Iterable[Sequence[str]]:
        """Phrases, as lists of tokens, for which `new_rules` needs the system's rules."""
        return ()

    def new_rules(self, batch: Batch, found: Batch) -> Iterable[NewRule]:
        """Rules to add to those of `batch.sentence`. `found` has the system's rules for its `lookups`."""
        return ()

    def findings(self, batch: Batch) -> Findings | None:
        return None

    def phrase_scorer(self) -> Scorer | None:
        """The score, if it has one, by which a report marks the source's phrases."""
        return None

    def column(self, name: str) -> str:
        """The name under which one of this feature's values is written."""
        return self._renamed.get(name) or safe_name(self._prefix + name)

    @property
    def columns(self) -> list[str]:
        """`names`, as they are written."""
        return [self.column(name) for name in self.names]

    @property
    def gap_columns(self) -> list[str]:
        return [self.column(name) for name in self.gap_names]

    def renamed(self, names: str | Mapping[str, str] | None = None, *, prefix: str = "") -> Self:
        """A copy that writes other names: one for its only value, a mapping, or a prefix for the rest."""
        if isinstance(names, str):
            if len(self.names) != 1:
                raise InputError(f"{type(self).__name__} has no single name to replace. Give it a prefix.")
            names = {self.names[0]: names}
        for old in names or {}:
            if old not in self.names:
                raise InputError(unknown_name(f"value of {type(self).__name__}", old, self.names))
        other = copy.copy(self)
        other._renamed, other._prefix = {**self._renamed, **(names or {})}, prefix + self._prefix
        return other

    def as_placebo(self) -> Self:
        """A copy whose values are dealt out at random among each sentence's rules, under other names."""
        other = copy.copy(self)
        other._renamed = {name: PLACEBO_PREFIX + new for name, new in self._renamed.items()}
        other._prefix, other._shuffled = PLACEBO_PREFIX + self._prefix, True
        return other

    def settings(self) -> dict[str, Any]:
        """The constructor's arguments, defaults included."""
        arguments, settings = self._arguments
        bound = inspect.signature(type(self).__init__).bind(self, *arguments, **settings)
        bound.apply_defaults()
        return dict(list(bound.arguments.items())[1:])

    def found_settings(self) -> Mapping[str, Path | Literal[False]]:
        """Settings that the feature filled in by itself, such as a default model. An export fixes them."""
        return {}

    def key(self) -> dict[str, Any]:
        """A JSON-able fingerprint: the class's source, names and settings, and the files that these name."""
        return {
            "feature": type(self).__qualname__,
            "source": code_key(type(self).__mro__[: type(self).__mro__.index(Feature)]),
            "columns": self.columns,
            "prefix": self._prefix,
            "settings": to_json(self.settings(), hash_files=True),
        } | ({"shuffled": True} if self._shuffled else {})
