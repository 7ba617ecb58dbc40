"""The feature interface: what the author of a feature declares and overrides."""

from __future__ import annotations

import time
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, Self

if TYPE_CHECKING:
    from mtfeat.annotation.batch import Batch, Scores
    from mtfeat.annotation.history import HistoryModel
    from mtfeat.annotation.hypothesis import Hypothesis
    from mtfeat.corpus.training_corpus import TrainingCorpus
    from mtfeat.rules.applications import Match
    from mtfeat.rules.new_rule import NewRule
    from mtfeat.rules.rule import Rule, Side
    from mtfeat.text.spelling import Sentence
    from mtfeat.textio import StrPath


class Findings(Protocol):
    """Statistics that a feature gathers about the rules that it saw, for the summary of an annotation."""

    def merge(self, other: Any) -> None: ...
    def as_json(self) -> dict[str, Any]: ...
    def lines(self) -> list[str]: ...


class Feature:
    """A feature function. Set `names`, and override `source_values`, `rule_values` or `match_values`.

    Those return values by name, and a name that is left out counts as 0. Their `sentence` is None for a
    table that has no source text.

    Batches of rules go to forked processes in no fixed order, so a value must not depend on earlier batches.
    An exception, a value that is not finite or an undeclared name stops the run, with the feature's name and
    the rule.
    """

    names: Sequence[str] = ()
    descriptions: Mapping[str, str] = {}  # what each value means; the report's default is the docstring
    open_ended: bool = False  # it also returns sparse features whose names are not in `names`
    needs_corpus: bool = False  # it uses `corpus`, or `train` and `learned`
    needs_tagger: bool = False  # it tags with NLTK where no tags are given; an experiment checks for that
    needs_labels: bool = False  # it uses the labels of sentences; an experiment checks that they are given
    looks_ahead: bool = False  # it uses `sentence.next`, so `translate` reads all its input first
    compares_rules: bool = False  # a rule's value depends on the others in its batch, so `try` gives it all
    gap_names: Sequence[str] = ()  # those of `names` that are constant where rules have no nonterminals
    # Every file and folder that it reads, relative to its own source file. With None it is never cached, and
    # neither is a class that is defined in a notebook or a function, or was edited after it was imported.
    files: Sequence[StrPath] | None = None

    # The constructor's arguments, and any `rename` and `prefix`: `FeatureSpec.of` reads them from an object.
    _arguments: tuple[tuple[Any, ...], dict[str, Any]]
    _naming: Mapping[str, Any] = {}
    _defined_at = 0  # in nanoseconds; a later edit to its file means that the class is out of date

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        cls._defined_at = time.time_ns()

    def __new__(cls, *arguments: Any, **settings: Any) -> Self:
        feature = super().__new__(cls)
        feature._arguments = (arguments, settings)
        return feature

    def __init__(self) -> None:
        """A subclass takes its settings as arguments."""

    @classmethod
    def resolve_settings(cls, settings: Mapping[str, Any]) -> Mapping[str, Any]:
        """Check settings before any long step, and fill in those that depend on the machine."""
        return settings

    def train(self, corpus: TrainingCorpus) -> Mapping[str, Any]:
        """Return a dict of NumPy arrays and JSON values. It is saved, and comes back as `learned`."""
        return {}

    # mtfeat assigns `corpus` and `learned` before `begin`. Until then, these explain their absence.
    @cached_property
    def corpus(self) -> TrainingCorpus:
        raise AttributeError("there is no `corpus` before annotation, or without `needs_corpus = True`")

    @cached_property
    def learned(self) -> dict[str, Any]:
        raise AttributeError("nothing is `learned` before `train`, or without `needs_corpus = True`")

    def begin(self, has_sentences: bool, has_tags: bool) -> None:
        """Get ready for a system's rules. This is called before worker processes start."""

    def prepare(self, sources: Sequence[Side], sentence: Sentence | None) -> None:
        """Do any work that a batch's rules share. It is called before their values are asked for."""

    def source_values(self, source: Side, sentence: Sentence | None) -> Mapping[str, float]:
        """Return the values of all rules with this source side. One call serves many rules."""
        return {}

    def rule_values(self, rule: Rule, sentence: Sentence | None) -> Mapping[str, float]:
        """Return the values of one rule."""
        return {}

    def match_values(self, rule: Rule, match: Match, sentence: Sentence) -> Mapping[str, float]:
        """Return the span-specific values of one rule application."""
        return {}

    def hypothesis_values(self, hypothesis: Hypothesis, sentence: Sentence | None) -> Mapping[str, float]:
        """Return the values of a whole translation. They rerank n-best lists, and cannot guide a search."""
        return {}

    def history_models(self) -> Sequence[HistoryModel]:
        """Return models with target history, such as a `TokenModel`, which give all of `names` in the search.

        This is called before `train` too, so only the functions that it hands over may read `learned`.
        """
        return ()

    def batch_values(self, batch: Batch) -> Mapping[str, Scores] | None:
        """Return `source_values` for a whole batch: an array for each name, with nan for no value."""
        return None

    def rule_arrays(self, batch: Batch) -> Mapping[str, Scores] | None:
        """Return `rule_values` for a whole batch, in the same form."""
        return None

    def match_arrays(self, batch: Batch) -> Mapping[str, Scores] | None:
        """Return `match_values` for all the rule applications in `batch.places`, in the same form."""
        return None

    def list_values(
        self, hypotheses: Sequence[Hypothesis], sentence: Sentence | None
    ) -> Sequence[Mapping[str, float]]:
        """Return `hypothesis_values` for a whole n-best list."""
        return [self.hypothesis_values(hypothesis, sentence) for hypothesis in hypotheses]

    def lookups(self, sentence: Sentence) -> Iterable[Sequence[str]]:
        """Return the phrases, as lists of tokens, for which `new_rules` needs the system's rules."""
        return ()

    def new_rules(self, batch: Batch, found: Batch) -> Iterable[NewRule]:
        """Return rules to add to those of `batch.sentence`. `found` has the rules for its `lookups`."""
        return ()

    def findings(self, batch: Batch) -> Findings | None:
        """Return statistics about a batch, for the summary."""
        return None
