"""Adding features' values to blocks of rules."""

from __future__ import annotations

import contextlib
import re
import sys
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from mtfeat.annotation.batch import Batch, Scores
from mtfeat.annotation.feature import Feature
from mtfeat.annotation.hypothesis import scores_hypotheses
from mtfeat.annotation.summary import FeatureSummary, Summary
from mtfeat.annotation.values import call_hook, check_methods, compute_values, gives_values, rule_error
from mtfeat.errors import InputError
from mtfeat.rules.applications import Applications
from mtfeat.rules.column import DENSE_LIMIT, Level, Values, splice
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import Block, Layout
from mtfeat.text.spelling import Sentence, Spelling
from mtfeat.textio import StrPath

_NAME = re.compile(r"[^\W\d][^\s=;|#]*")
_DECODERS_OWN = re.compile(
    r"LanguageModel(_OOV)?|(Source)?WordPenalty|Glue|PassThrough(_\d+)?|(Arity|PhraseModel)_\d+"
)


def check_features(features: Sequence[Feature], added_before: Collection[str], path: StrPath) -> list[str]:
    """The features' declared columns, which must be new, distinct and safe in every format."""
    columns: list[str] = []
    for feature in features:
        if not isinstance(feature, Feature):
            raise InputError(f"{feature!r} is not a feature object. Make one with create_feature(name).")
        kind = type(feature).__name__
        if isinstance(feature.names, str) or not all(isinstance(name, str) for name in feature.names):
            raise InputError(f'the names of {kind} must be a list of strings, such as: names = ["{kind}"]')
        if not (feature.names or feature.open_ended):
            raise InputError(f"the feature {kind} has no names. Set `names`, or `open_ended = True`.")
        if not gives_values(feature) and scores_hypotheses(feature):
            raise InputError(f"the feature {kind} scores whole translations. Use it on n-best lists.")
        if not gives_values(feature):
            raise InputError(f"the feature {kind} gives no values. Define source_values or rule_values.")
        check_methods(feature)
        for name in feature.columns:
            if not _NAME.fullmatch(name):
                raise InputError(f"bad feature name '{name}'. Start with a letter; use no space or = ; | #")
            if name in columns or _DECODERS_OWN.fullmatch(name):
                raise InputError(f"two features would be called {name}. Leave one out, or rename it.")
            if name in added_before:
                message = f"the rules already have {name}. Annotate the originals, or rename the feature."
                raise InputError(message, path)
            columns.append(name)
    return columns


class Annotator:
    """Knows the features and the table's layout, and nothing of files."""

    def __init__(
        self,
        features: Sequence[Feature],
        layout: Layout,
        spelling: Spelling,
        sparse: bool,
        span_limit: int | None = None,
    ) -> None:
        self.features = features
        self.layout = layout
        self.spelling = spelling
        self.sparse = sparse
        self.span_limit = span_limit
        self.columns = [name for feature in features for name in feature.columns]

    def empty_summary(self) -> Summary:
        return Summary(
            self.layout.format, [FeatureSummary(type(f).__name__, f.columns) for f in self.features]
        )

    def annotate(
        self, block: Block, sentence: Sentence | None = None, brought: Mapping[str, Scores] | None = None
    ) -> tuple[bytes, Summary]:
        """The lines with their new values, and what was added."""
        rules = RuleList(block, brought=brought)
        values, summary = self.values(rules, sentence)
        summary.warnings.add(block.problems)
        summary.marked = next((each.places.marked() for each in values if each.places), set())
        return splice(rules, values, sparse=self.sparse), summary

    def values(
        self, rules: RuleList, sentence: Sentence | None, places: Applications | None = None
    ) -> tuple[list[Values], Summary]:
        batch, summary, found = (
            Batch(rules, self.spelling, sentence, self.span_limit, places),
            self.empty_summary(),
            [],
        )
        summary.rules, summary.unmatched_rules = len(rules), batch.unmatched_rules
        taken = {*self.columns, *rules.table.features}
        for feature, part in zip(self.features, summary.features, strict=True):
            with contextlib.redirect_stdout(sys.stderr):  # the table may be going to standard output
                found.append(values := compute_values(feature, batch))
            _count(values, batch, part)
            if feature.gap_names and not (batch.side_symbols.values < 0).any():
                part.ranges = {name: r for name, r in part.ranges.items() if name not in feature.gap_columns}
            _claim_open_names(feature, values, batch, taken)
            if self.layout.format.is_moses and not self.sparse:
                _require_dense_range(feature, values, batch)
            part.findings = call_hook(feature, feature.findings, batch, batch=batch)
        return found, summary


def _require_dense_range(feature: Feature, values: Values, batch: Batch) -> None:
    for row, name in np.argwhere(np.abs(values.dense) > DENSE_LIMIT)[:1].tolist():
        message = (
            f"gave {values.names[name]} the value {values.dense[row, name]:g}, but a dense column of "
            f"Moses holds only -{DENSE_LIMIT:g} to {DENSE_LIMIT:g}. "
            "Scale it down, or write it as a sparse feature."
        )
        raise rule_error(feature, message, batch, row, values.level)


def _count(values: Values, batch: Batch, summary: FeatureSummary) -> None:
    """A rule counts if it has a value other than 0, at any of its places."""
    rows, names = (each[values.sparse_values != 0] for each in (values.sparse_rows, values.sparse_names))
    if values.level is Level.APPLICATION:
        names = np.unique(batch.places.rules[rows] * len(values.names) + names) % len(values.names)
    sizes = batch.side_sizes[rows] if values.level is Level.SIDE else None
    counts = np.bincount(names, sizes, len(values.names)).astype(int)
    for number, column in enumerate(values.dense.T if len(values.dense) else ()):
        column = np.where(np.isnan(column), 0, column)
        summary.ranges[values.names[number]] = float(column.min()), float(column.max())
        if values.level is Level.APPLICATION:
            column = np.bincount(batch.places.rules, column != 0)
        counts[number] += (
            batch.side_sizes @ (column != 0) if values.level is Level.SIDE else np.count_nonzero(column)
        )
    summary.counts.update(dict(zip(values.names, counts.tolist(), strict=True)))


def _claim_open_names(feature: Feature, values: Values, batch: Batch, taken: set[str]) -> None:
    for number, name in enumerate(values.names[values.width :], values.width):
        if name in taken or _DECODERS_OWN.fullmatch(name):
            row = values.sparse_rows[np.argmax(values.sparse_names == number)]
            message = f"returned the name {name}, which is in use. Annotate the originals, or add a prefix."
            raise rule_error(feature, message, batch, row, values.level)
        taken.add(name)
