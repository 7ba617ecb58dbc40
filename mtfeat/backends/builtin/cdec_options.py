"""Turning a cdec.ini into the options under which the built-in decoder searches as cdec would."""

from __future__ import annotations

from dataclasses import replace

from mtfeat._decoder import Role, Search
from mtfeat.backends.base import DecoderSettings
from mtfeat.backends.builtin.options import SearchOptions, TableOptions, native_limit, require_understood
from mtfeat.config.cdec_ini import CdecConfig
from mtfeat.config.describe_cdec import SENTENCE_GRAMMARS
from mtfeat.config.description import UnknownWords


def cdec_options(config: CdecConfig, settings: DecoderSettings) -> SearchOptions:
    """Return the options for the chart search, or refuse a config that the built-in decoder cannot follow."""
    # What cdec cannot be called with either is refused first, since the next check's error advises cdec.
    config.for_call(files=False)
    require_understood(config, "cdec")
    description = config.description
    assert description.goal is not None
    models = description.language_models
    penalty_names = {value.name for value in description.penalties.values()}
    arity_names = {name for name in penalty_names if name.startswith("Arity_")}
    shared_tables = description.tables
    table = shared_tables.pop(SENTENCE_GRAMMARS)
    # A rule may have a feature with the same name as one that cdec computes. Where cdec always replaces the
    # rule's value, the name is `overwritten`. Where it does so only in some rules, the name is `refused`.
    rules = TableOptions(
        overwritten=frozenset(penalty_names - arity_names | {model.log_probability.name for model in models}),
        refused=frozenset(arity_names | {model.unknown_words.name for model in models}),
        span_limit=native_limit(table.span_limit),
        rule_limit=native_limit(settings.rule_limit or table.rule_limit),
    )
    return SearchOptions(
        search=Search.CHART,
        counts=description.penalties,
        models=models,
        main_table=rules,
        other_tables=tuple(replace(rules, path=shared.path) for shared in shared_tables.values()),
        pass_through=None if description.unknown_words is UnknownWords.NO_PARSE else rules,
        pop_limit=native_limit(settings.pop_limit or description.limits.pop_limit),
        even_pops=settings.even_pops,
        goal=description.goal,
        default_label=description.default_label,
        glue=TableOptions(role=Role.GLUE),
    )
