"""Computing features for rules, and writing the values either into the rules' text or as a column."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from mtfeat import progress
from mtfeat.annotation.batch import Batch, Scores
from mtfeat.annotation.checks import DECODER_FEATURES
from mtfeat.annotation.distinct_rules import depends_on_rule_alone, values_of_store
from mtfeat.annotation.feature_errors import running_feature
from mtfeat.annotation.spec import FeatureSpec, declared_columns
from mtfeat.annotation.summary import FeatureSummary, Summary
from mtfeat.annotation.values import compute_values, rule_error
from mtfeat.parallel import map_range
from mtfeat.rules.applications import Applications
from mtfeat.rules.column import DENSE_LIMIT, Level, SavedPart, Values, save_part, splice, write_column
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.store import Store
from mtfeat.rules.table import Block, Layout
from mtfeat.text.spelling import Sentence, Spelling


@dataclass(frozen=True)
class Annotator:
    """Computes features for rules that share one table format.

    `learned.start_feature` must have been called on each feature.
    """

    features: Sequence[FeatureSpec]
    layout: Layout
    spelling: Spelling
    span_limit: int | None = None  # the most source words that a rule with nonterminals may cover
    sparse: bool = False  # write all values as Moses's sparse features, and none as dense scores

    @property
    def columns(self) -> list[str]:
        return declared_columns(self.features)

    def empty_summary(self) -> Summary:
        features = [FeatureSummary(spec.kind.__name__, spec.columns) for spec in self.features]
        return Summary(self.layout.format, features)

    def values(
        self,
        rules: RuleList,
        sentence: Sentence | None,
        applications: Applications | None = None,
        known: Scores | None = None,
    ) -> tuple[list[Values], Summary]:
        """Return each feature's values. Span-specific ones are for `applications`, by default for all.

        `known` has a single feature's values for all the table's rules, if they are computed already.
        """
        batch = Batch(rules, self.spelling, sentence, self.span_limit, applications)
        summary = self.empty_summary()
        summary.rules = len(rules)
        summary.unmatched_rules = batch.unmatched_rules
        names_in_use = {*self.columns, *rules.table.features}
        all_values = []
        for spec, statistics in zip(self.features, summary.features, strict=True):
            values = compute_values(spec, batch, known)
            _claim_sparse_names(spec, values, batch, names_in_use)
            if self.layout.format.is_moses and not self.sparse:
                _require_dense_range(spec, values, batch)
            _summarize(spec, values, batch, statistics)
            all_values.append(values)
        return all_values, summary

    def annotate(
        self,
        block: Block,
        sentence: Sentence | None = None,
        new_rule_values: Mapping[str, Scores] | None = None,
    ) -> tuple[bytes, Summary]:
        """Return these lines of a table with the values added, and a summary of them."""
        rules = RuleList(block, added_values=new_rule_values)
        values, summary = self.values(rules, sentence)
        summary.warnings.add(block.problems)
        span_specific = [each.applications for each in values if each.applications]
        if span_specific:
            summary.marked = span_specific[0].marked()
        return splice(rules, values, sparse=self.sparse), summary

    def write_column(
        self, store: Store, sentences: Sequence[Sentence], path: Path, jobs: int | None
    ) -> Summary:
        """Compute a single feature for all the sentences of a store, and save it as a column."""
        summary = self.empty_summary()
        summary.sentences = len(sentences)
        (spec,) = self.features
        known = values_of_store(spec, store, sentences[0], jobs) if depends_on_rule_alone(spec) else None

        def compute(index: int) -> tuple[SavedPart, Summary]:
            (values,), own_summary = self.values(store.rules(index), sentences[index], known=known)
            return save_part(Path(folder, str(index)), sentences[index], values, self.span_limit), own_summary

        with TemporaryDirectory(dir=path.parent) as folder:
            parts = []
            with progress.task("Annotating sentences", len(sentences)) as advance:
                for part, own_summary in map_range(compute, len(sentences), jobs):
                    parts.append(part)
                    summary.merge(own_summary)
                    advance(1)
            write_column(path, self.columns, parts, jobs)
        return summary


def _claim_sparse_names(spec: FeatureSpec, values: Values, batch: Batch, names_in_use: set[str]) -> None:
    """Add the feature's sparse names to `names_in_use`, and refuse one that is there already."""
    for index, name in enumerate(values.names[values.width :], values.width):
        if name in names_in_use or DECODER_FEATURES.fullmatch(name):
            row = values.sparse_rows[np.argmax(values.sparse_names == index)]
            message = f"returned the name {name}, which is in use. Annotate the originals, or add a prefix."
            raise rule_error(spec, message, batch, row, values.level)
        names_in_use.add(name)


def _require_dense_range(spec: FeatureSpec, values: Values, batch: Batch) -> None:
    too_large = np.argwhere(np.abs(values.dense) > DENSE_LIMIT)
    if len(too_large):
        row, column = too_large[0].tolist()
        message = (
            f"gave {values.names[column]} the value {values.dense[row, column]:g}, but a dense column of "
            f"Moses holds only -{DENSE_LIMIT:g} to {DENSE_LIMIT:g}. "
            "Scale it down, or write it as a sparse feature."
        )
        raise rule_error(spec, message, batch, row, values.level)


def _summarize(spec: FeatureSpec, values: Values, batch: Batch, summary: FeatureSummary) -> None:
    """Record how many rules have each of the feature's values, and the range of each dense one."""
    dense = np.where(np.isnan(values.dense), 0, values.dense)
    counts = _sparse_rule_counts(values, batch)
    expected_constants = spec.nonterminal_columns
    if expected_constants and (batch.side_symbols.values < 0).any():  # some rule has a nonterminal
        expected_constants = []
    for index, name in enumerate(values.names[: values.width]):
        column = dense[:, index]
        counts[index] += _rule_count(column != 0, values.level, batch)
        if len(column) and name not in expected_constants:
            summary.ranges[name] = float(column.min()), float(column.max())
    summary.counts.update(dict(zip(values.names, counts, strict=True)))
    with running_feature(spec.kind.__name__, batch.listed.table.path):
        summary.findings = spec.feature.findings(batch)


def _rule_count(is_set: np.ndarray, level: Level, batch: Batch) -> int:
    """Count the rules that have a value. `is_set` has an entry for each side, rule or application."""
    if level is Level.SIDE:
        return int(batch.side_sizes @ is_set)
    if level is Level.APPLICATION:
        is_set = np.bincount(batch.places.rules, is_set)
    return int(np.count_nonzero(is_set))


def _sparse_rule_counts(values: Values, batch: Batch) -> list[int]:
    """For each name, count the rules that have a sparse value other than 0."""
    is_set = values.sparse_values != 0
    rows = values.sparse_rows[is_set]
    names = values.sparse_names[is_set]
    if values.level is Level.APPLICATION:  # a rule counts once, however many applications it has
        rule_name_pairs = batch.places.rules[rows] * len(values.names) + names
        names = np.unique(rule_name_pairs) % len(values.names)
    rules_per_row = batch.side_sizes[rows] if values.level is Level.SIDE else None
    return np.bincount(names, rules_per_row, len(values.names)).astype(int).tolist()
