"""Scoring the control's derivation in the tested system's model, as a whole and part by part.

A part is a set of source words for which either derivation's rules could replace the other's (see
`aligned_rules.py`). A feature's gain in a part is what the system's derivation would lose with the control's
rules in that part alone. So a model with target history also counts what the part does to the words around
it.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise
from typing import TypeAlias

import numpy as np

from mtfeat import _decoder
from mtfeat.annotation.history import NativeModel
from mtfeat.backends.builtin.rescoring import Rescorer, is_foreign
from mtfeat.config.description import Counted
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.weights import Weights
from mtfeat.errors import InputError
from mtfeat.experiment.derivations import Derivation
from mtfeat.experiment.reporting.aligned_rules import AlignedRules, target_symbols
from mtfeat.lm.loading import load_language_model
from mtfeat.nbest.derivation import AppliedRule, Derivations
from mtfeat.report.details import Contribution
from mtfeat.rules.arrays import Ragged
from mtfeat.rules.rule_list import RuleList
from mtfeat.system.rules import Rules
from mtfeat.system.system import System

Values: TypeAlias = dict[str, float]

_EQUAL = 1e-4  # values that differ by less are the same
_ROUNDING = 2e-3  # outside decoders print six digits of a sum


@dataclass
class Pair:
    """Two derivations of a sentence, and what `PartScorer.score` finds of them."""

    sentence: int  # in its shard
    words: Sequence[str]
    before: Derivation
    after: Derivation
    parts: Sequence[AlignedRules]
    contributions: list[Contribution] | None = None  # None if the model cannot score the control's
    gains: dict[int, Values] = field(default_factory=dict)  # by the index of each part that differs
    rule_values: dict[AppliedRule, Values] = field(default_factory=dict)  # in those parts
    rule_scores: dict[AppliedRule, float] = field(default_factory=dict)  # from the new features' columns

    @cached_property
    def differing(self) -> dict[int, AlignedRules]:
        return {index: part for index, part in enumerate(self.parts) if not part.is_shared}

    @cached_property
    def rules(self) -> list[AppliedRule]:
        """All the system's rules, and then the control's in the parts that differ."""
        own = [rule for part in self.parts for rule in part.after]
        return own + [rule for part in self.differing.values() for rule in part.before]

    def mixtures(self) -> list[list[int]]:
        """Return the derivations to score, each as indices into `rules`.

        The first is the system's, and the second the control's. Then comes, for each part that differs,
        the system's derivation with the control's rules in that part.
        """
        new = []
        start = 0
        for part in self.parts:
            new.append(range(start, start + len(part.after)))
            start += len(part.after)
        old = list(new)
        for index, part in self.differing.items():
            old[index] = range(start, start + len(part.before))
            start += len(part.before)
        choices = [new, old]
        for index in self.differing:
            mixed = list(new)
            mixed[index] = old[index]
            choices.append(mixed)
        return [list(chain.from_iterable(choice)) for choice in choices]


@dataclass
class _StoredRules:
    """Where a sentence's rules are in the store, and which values they have in its columns."""

    ids: dict[int, int]  # each rule's number in the store's table, by its index in the sentence
    new_names: set[str]  # of the values that only the tested system has


def _difference(after: Iterable[Mapping[str, float]], before: Iterable[Mapping[str, float]]) -> Values:
    """Return, for each feature, its sum over `after` less its sum over `before`."""
    total: Values = {}
    for row in after:
        for name, value in row.items():
            total[name] = total.get(name, 0.0) + value
    for row in before:
        for name, value in row.items():
            total[name] = total.get(name, 0.0) - value
    return total


def _dense_names(system: System) -> Sequence[str]:
    """Return the decoder's names for a Moses table's unnamed scores."""
    config = system.config
    if not isinstance(config, MosesConfig):
        return ()
    description = config.description
    name = next(name for name in description.decoding_paths if not description.tables[name].is_glue)
    return config.feature(name).dense_names


def _language_models(system: System) -> list[NativeModel]:
    """Load the n-gram models, unless only an outside decoder can read one."""
    models = []
    for model in system.complete_config.description.language_models:
        try:
            native = _decoder.NgramModel(load_language_model(model.path))
        except InputError:
            return []
        models.append(NativeModel(native, [model.log_probability.name, model.unknown_words.name]))
    return models


class PartScorer:
    """A scorer of pairs of derivations under the weights of `system`, which is tested against `control`."""

    def __init__(self, system: System, control: System, weights: Weights) -> None:
        assert system.config is not None and control.config is not None
        self._weights = weights
        self._description = system.config.description
        self._penalties = self._description.penalties
        self._dense_names = _dense_names(system)
        self._new_features = [spec for spec in system.features if spec not in control.features]
        self._new_names = {name for spec in self._new_features for name in spec.columns}

        system.start(system.history_features, has_sentences=True, has_tags=False)
        self._rescorer = Rescorer(system.history_models, _language_models(system))
        self._scales: Values = {}  # from the n-gram models' units to the decoder's, such as ln 10 for Moses
        for model in self._description.language_models:
            self._scales |= {each.name: each.scale for each in (model.log_probability, model.unknown_words)}
        # The control's decoder did not compute these, or used another model for them.
        self._rescored = {name for spec in self._new_features if spec.has_history for name in spec.columns}
        if self._description.language_models != control.config.description.language_models:
            self._rescored.update(filter(None, self._scales))

    def score(self, rules: Rules, pairs: Sequence[Pair]) -> None:
        """Fill in the scores of a shard's pairs, whose stored rules must all be among `rules`."""
        stored = [self._read_columns(rules, pair) for pair in pairs]
        ids = sorted({number for each in stored for number in each.ids.values()})
        used = RuleList(rules.store.table, np.array(ids, np.intp))
        row_of_id = {number: row for row, number in enumerate(ids)}
        names, table = self._table_values(used)
        grammar = self._grammar(used)
        for pair, found in zip(pairs, stored, strict=True):
            rows = {index: row_of_id[number] for index, number in found.ids.items()}
            for rule, values in pair.rule_values.items():
                new_names = [name for name in values if name in found.new_names]
                if new_names:
                    pair.rule_scores[rule] = sum(self._weights.get(n, 0.0) * values[n] for n in new_names)
                if rule.index is not None:
                    values.update(zip(names, table[rows[rule.index]], strict=True))
            self._score_pair(pair, found, self._history_values(pair, grammar, rows))

    def _read_columns(self, rules: Rules, pair: Pair) -> _StoredRules:
        """Fill `pair.rule_values` with the values that the features' columns give each differing rule."""
        pair.rule_values = {
            rule: {} for part in pair.differing.values() for rule in (*part.before, *part.after)
        }
        new_names = set(self._new_names)
        listed = rules.store.rules(pair.sentence) if rules.columns else None
        for spec, column in zip(rules.system.rule_features, rules.columns, strict=True):
            assert listed is not None
            values = column.values(pair.sentence, listed, as_saved=True)
            if spec in self._new_features:
                new_names.update(values.names)
            for rule, own in pair.rule_values.items():
                if rule.index is not None:
                    own.update(values.at(listed, rule.index, rule.positions))
        ids = rules.store.ids(pair.sentence) if listed is None else listed.ids
        indices = [rule.index for rule in pair.rules if rule.index is not None]
        return _StoredRules(dict(zip(indices, ids[indices].tolist(), strict=True)), new_names)

    def _table_values(self, used: RuleList) -> tuple[list[str], list[list[float]]]:
        """Return the names of the table's own weighted features, and each rule's values."""
        features = used.table.features
        dense_names = self._dense_names[: used.table.layout.columns]
        names = dict(zip([*dense_names, *features[len(dense_names) :]], features, strict=True))
        weighted = [name for name in names if self._weights.get(name)]
        columns = np.array([used.native.scores(names[name]) for name in weighted])
        return weighted, columns.reshape(len(weighted), len(used)).T.tolist()

    def _grammar(self, used: RuleList) -> _decoder.Grammar | None:
        try:
            return self._rescorer.small_grammar(used) if self._rescorer.names else None
        except InputError:  # only an outside decoder takes these rules
            return None

    def _history_values(
        self, pair: Pair, grammar: _decoder.Grammar | None, rows: Mapping[int, int]
    ) -> list[Values]:
        """Return, for each of the pair's mixtures, the values that depend on the order of its rules."""
        mixtures = pair.mixtures()
        found: list[Values] = [{} for _ in mixtures]
        if grammar is not None and not any(map(is_foreign, pair.rules)):
            derivations = Derivations(pair.rules, Ragged.of(mixtures))
            names = self._rescorer.names
            scores = self._rescorer.score_in_grammar(grammar, pair.words, derivations, rows)
            scores *= [self._scales.get(name, 1.0) for name in names]
            found = [dict(zip(names, row, strict=True)) for row in scores.tolist()]
        distortion = self._penalties.get(Counted.DISTORTION)
        if distortion is not None:
            for values, mixture in zip(found, mixtures, strict=True):
                spans = [(0, 0), *(pair.rules[index].span for index in mixture)]
                jumps = sum(abs(span[0] - previous[1]) for previous, span in pairwise(spans))
                values[distortion.name] = distortion.scale * jumps
        return found

    def _counted_gains(self, part: AlignedRules) -> Values:
        """Return how a part changes the decoder's own counts: of words, rules, glue and so on."""
        by_arity = [0, 0, 0]
        nonterminals = 0
        symbols = 0
        copied = 0
        for sign, side in ((1, part.after), (-1, part.before)):
            for rule in side:
                arity = len(rule.gaps)
                nonterminals += sign * arity
                symbols += sign * len(target_symbols(rule))
                copied += sign * (rule.index is None and not arity)
                by_arity[min(arity, 2)] += sign
        rules = sum(by_arity)
        roots = rules - nonterminals  # the rules that fill no nonterminal, each of which needs a glue rule
        glue = roots if self._description.is_hierarchical else 0
        counts = {
            Counted.TARGET_WORDS: symbols - nonterminals,
            Counted.RULES: rules + glue,
            Counted.UNKNOWN_WORDS: copied,
            Counted.ARITY_0: by_arity[0],
            Counted.ARITY_1: by_arity[1],
            Counted.ARITY_2: by_arity[2] + glue,
        }
        values: Values = {"Glue": glue, "PassThrough": copied}
        for counted, feature in self._penalties.items():
            if counted in counts:
                values[feature.name] = feature.scale * counts[counted]
        return values

    def _score_pair(self, pair: Pair, stored: _StoredRules, history: Sequence[Values]) -> None:
        """Fill in `pair.contributions` for the whole sentence, and `pair.gains` for each part."""
        new_history, old_history, *mixed_history = history
        if not self._rescored <= old_history.keys():  # some model could not score the control's derivation
            return
        in_rules = {}
        for index, part in pair.differing.items():
            after = [pair.rule_values[rule] for rule in part.after]
            before = [pair.rule_values[rule] for rule in part.before]
            in_rules[index] = _difference([*after, self._counted_gains(part)], before)
        traced = _difference([*in_rules.values(), new_history], [old_history])

        new = pair.after.features
        old = dict(pair.before.features)
        # The control's decoder did not report these, so they are worked out from the system's values.
        for name in stored.new_names | self._rescored:
            old[name] = new.get(name, 0.0) - traced.get(name, 0.0)
        changes = _difference([new], [old])
        contributions = []
        for name, change in changes.items():
            weight = self._weights.get(name)
            if weight and abs(change) > _EQUAL:
                is_new = name in stored.new_names
                contributions.append(
                    Contribution(name, old.get(name, 0.0), new.get(name, 0.0), weight, is_new)
                )
        pair.contributions = sorted(contributions, key=lambda each: (-each.gain, each.name))

        if len(in_rules) == 1:
            [index] = in_rules
            pair.gains[index] = {each.name: each.gain for each in contributions}
            return
        # Any feature that the decoder computes in another way than here is left out of the parts.
        placed = {
            name
            for name, change in traced.items()
            if self._weights.get(name) and math.isclose(change, changes.get(name, 0.0), abs_tol=_ROUNDING)
        }
        for (index, own), mixed in zip(in_rules.items(), mixed_history, strict=True):
            differences = _difference([own, new_history], [mixed])
            pair.gains[index] = {
                name: self._weights[name] * change
                for name, change in differences.items()
                if name in placed and abs(change) > _EQUAL
            }
