"""Adding features' values to blocks of rules."""

from __future__ import annotations

import contextlib
import re
import sys
from collections.abc import Collection, Sequence

import numpy as np

from mtfeat.annotation.summary import FeatureSummary, Summary
from mtfeat.errors import InputError
from mtfeat.features.base import Feature
from mtfeat.features.batch import Batch
from mtfeat.features.values import Values, call_hook, compute_values, overrides, rule_error
from mtfeat.rules.table import Block, Layout
from mtfeat.rules.value_syntax import DENSE_LIMIT, Layer, dense_layer, named_layer, open_layer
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
        if not any(overrides(feature, f"{level}_values") for level in ("source", "rule", "batch")):
            raise InputError(f"the feature {kind} gives no values. Define source_values or rule_values.")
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

    def __init__(self, features: Sequence[Feature], layout: Layout, spelling: Spelling, sparse: bool) -> None:
        self.features = features
        self.layout = layout
        self.spelling = spelling
        self.dense = layout.format.is_moses and not sparse
        self.columns = [name for feature in features for name in feature.columns]

    def empty_summary(self) -> Summary:
        return Summary(
            self.layout.format, [FeatureSummary(type(f).__name__, f.columns) for f in self.features]
        )

    def annotate(
        self, data: bytes, path: StrPath, first_line: int, sentence: Sentence | None = None
    ) -> tuple[bytes, Summary]:
        """Whole lines with their new values, and what was added."""
        block = Block(data, self.layout, path, first_line, self.columns).require_sound()
        batch = Batch(block, self.spelling, sentence)
        summary = self.empty_summary()
        summary.rules, summary.unmatched_rules = len(block.scan), batch.unmatched_rules
        summary.warnings.add(block.problems)
        layers: list[Layer] = []
        taken = {*self.columns, *block.scan.names}
        for feature, part in zip(self.features, summary.features, strict=True):
            with contextlib.redirect_stdout(sys.stderr):  # the table may be going to standard output
                values = compute_values(feature, batch)
            _count(values, batch, part)
            _claim_open_names(feature, values, batch, part.open_columns, taken)
            part.findings = call_hook(feature, feature.findings, batch, batch=batch)
            layers += self._layers(feature, values, batch)
        return block.scan.splice(layers), summary

    def _layers(self, feature: Feature, values: Values, batch: Batch) -> list[Layer]:
        layers = []
        for name, column in values.columns.items():
            if not self.dense:
                layers.append(named_layer(name, column, values.per_rule, self.layout.format))
                continue
            for row in np.flatnonzero(np.abs(column) > DENSE_LIMIT)[:1].tolist():
                message = (
                    f"gave {name} the value {column[row]:g}, but a dense column of Moses holds only "
                    f"-{DENSE_LIMIT:g} to {DENSE_LIMIT:g}. Scale it down, or write it as a sparse feature."
                )
                raise rule_error(feature, message, batch, row, values.per_rule)
            layers.append(dense_layer(column, values.per_rule))
        if values.open_rows:
            layers.append(open_layer(values.open_rows, values.per_rule, self.layout.format))
        return layers


def _count(values: Values, batch: Batch, summary: FeatureSummary) -> None:
    sizes = np.ones(len(batch.block.scan), dtype=np.int64) if values.per_rule else batch.side_sizes
    for name, column in values.columns.items():
        summary.counts[name] += int(sizes[~np.isnan(column)].sum())
    if values.open_rows:
        for row, size in zip(values.open_rows, sizes.tolist(), strict=True):
            for name in row:
                summary.counts[name] += size


def _claim_open_names(
    feature: Feature, values: Values, batch: Batch, names: list[str], taken: set[str]
) -> None:
    for name in names:
        if name in taken or _DECODERS_OWN.fullmatch(name):
            row = next(index for index, row in enumerate(values.open_rows) if name in row)
            message = f"returned the name {name}, which is in use. Annotate the originals, or add a prefix."
            raise rule_error(feature, message, batch, row, values.per_rule)
    taken.update(names)
