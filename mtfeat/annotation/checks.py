"""What a feature must declare and return, and the errors for one that does not."""

from __future__ import annotations

import numbers
import re
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from mtfeat.annotation.feature import Feature
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.errors import InputError
from mtfeat.rules.column import Level
from mtfeat.textio import StrPath

LARGEST_VALUE = 1e38  # decoders keep values as 32-bit floats
NUMBER = float | int | np.bool_ | numbers.Real

# The methods of `Feature` that give values at each level: one row at a time, or a whole batch as arrays.
METHODS = {Level.SIDE: "source_values", Level.RULE: "rule_values", Level.APPLICATION: "match_values"}
ARRAY_METHODS = {Level.SIDE: "batch_values", Level.RULE: "rule_arrays", Level.APPLICATION: "match_arrays"}

# The names that decoders give to their own features, and that a new one therefore cannot take.
DECODER_FEATURES = re.compile(
    r"LanguageModel(_OOV)?|(Source)?WordPenalty|Glue|PassThrough(_\d+)?|(Arity|PhraseModel)_\d+"
)
_VALID_NAME = re.compile(r"[^\W\d][^\s=;|#]*")


def check_rule_features(specs: Sequence[FeatureSpec], existing: Collection[str], path: StrPath) -> None:
    """Refuse features that a decoder cannot use, or whose names are taken or would break a table's syntax.

    `existing` has the features that the rules in `path` have already.
    """
    columns: set[str] = set()
    for spec in specs:
        _check_names(spec.feature)
        if spec.has_history:
            _check_history_models(spec)
        else:
            _check_methods(spec)
        for name in spec.columns:
            if not _VALID_NAME.fullmatch(name):
                raise InputError(f"bad feature name '{name}'. Start with a letter; use no space or = ; | #")
            if name in columns or DECODER_FEATURES.fullmatch(name):
                raise InputError(f"two features would be called {name}. Leave one out, or rename it.")
            if name in existing:
                message = f"the rules already have {name}. Annotate the originals, or rename the feature."
                raise InputError(message, path)
            columns.add(name)


def _check_names(feature: Feature) -> None:
    kind = type(feature).__name__
    if isinstance(feature.names, str) or not all(isinstance(name, str) for name in feature.names):
        raise InputError(f'the names of {kind} must be a list of strings, such as: names = ["{kind}"]')
    if not (feature.names or feature.open_ended):
        raise InputError(f"the feature {kind} has no names. Set `names`, or `open_ended = True`.")


def scores_rules(spec: FeatureSpec) -> bool:
    """Tell whether a feature gives values to rules, as opposed to whole hypotheses only."""
    return spec.adds_rules or any(map(spec.overrides, [*METHODS.values(), *ARRAY_METHODS.values()]))


def _check_history_models(spec: FeatureSpec) -> None:
    kind = spec.kind.__name__
    if scores_rules(spec) or spec.feature.open_ended:
        raise InputError(
            f"the feature {kind} has both history_models and values of rules. Make two features."
        )
    models = [supplied.model for supplied in spec.history_models]
    names = [name for model in models for name in model.names]
    if sorted(names) != sorted(spec.feature.names):
        raise InputError(f"the names of {kind} are not those of its models. Set: names = {names}")
    if any(model.needs_corpus for model in models) and not spec.feature.needs_corpus:
        raise InputError(f"the models of {kind} are trained on the corpus. Set `needs_corpus = True`.")


def _check_methods(spec: FeatureSpec) -> None:
    kind = spec.kind.__name__
    if not scores_rules(spec) and spec.scores_hypotheses:
        raise InputError(f"the feature {kind} scores whole translations. Use it on n-best lists.")
    if not scores_rules(spec):
        raise InputError(f"the feature {kind} gives no values. Define source_values or rule_values.")
    methods = [method for method in (*ARRAY_METHODS.values(), *METHODS.values()) if spec.overrides(method)]
    if len(methods) > 1 and methods[0] in ARRAY_METHODS.values():
        raise InputError(
            f"the feature {kind} has {methods[0]}, whose arrays keep {methods[1]} from being called. "
            "Give all values in one of the two, or make two features."
        )


def fault_in(feature: Feature, name: object, value: Any) -> str | None:
    """Say what is wrong with one name and value that a feature returned, if anything is."""
    if not (issubclass(type(value), NUMBER) and -LARGEST_VALUE < value < LARGEST_VALUE):
        return f"gave {name} the value {value!r:.60}. Return a finite number (below 1e38), or no value."
    is_sparse_name = feature.open_ended and name and isinstance(name, str)
    if name not in feature.names and not is_sparse_name:
        return f"returned the name {name!r:.60}. List it in `names`, or set `open_ended = True`."
    return None
