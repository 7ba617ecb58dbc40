"""The cdec.ini options that the built-in decoder follows. Any other is refused by name."""

from __future__ import annotations

import math
import re
from dataclasses import replace

from mtfeat._decoder import Role, Search
from mtfeat.backends.base import DecoderSettings
from mtfeat.backends.builtin.options import (
    UNLIMITED,
    Counted,
    ModelOptions,
    Scaled,
    SearchOptions,
    TableOptions,
)
from mtfeat.config.cdec_ini import CdecConfig, Option
from mtfeat.errors import InputError

_FIXED = {"formalism": "scfg", "intersection_strategy": "cube_pruning"}
_KEYS = (
    *_FIXED,
    "add_pass_through_rules",
    "cubepruning_pop_limit",
    "feature_function",
    "goal",
    "grammar",
    "scfg_default_nt",
    "scfg_max_span_limit",
    "weights",
)
_PER_WORD = -1 / math.log(10)
_PENALTIES = {
    "WordPenalty": {Counted.TARGET_WORDS: Scaled("WordPenalty", _PER_WORD)},
    "SourceWordPenalty": {Counted.SOURCE_WORDS: Scaled("SourceWordPenalty", _PER_WORD)},
    "ArityPenalty": {Counted[f"ARITY_{gaps}"]: Scaled(f"Arity_{gaps}") for gaps in range(3)},
}


def _problem(option: Option) -> str | None:
    key, value = option.key, option.value
    elsewhere = "Remove it, or choose the cdec decoder."
    if key not in _KEYS:
        return f"the built-in decoder does not support '{key}'. {elsewhere} Supported: {', '.join(_KEYS)}."
    if key in _FIXED and value.lower() != _FIXED[key]:
        return f"the built-in decoder does not support {key}={value}, only {_FIXED[key]}. {elsewhere}"
    if key == "add_pass_through_rules" and value.lower() in ("false", "0", "no", "off"):
        return f"cdec turns pass-through on whenever {key} is present, even as '{value}'. Remove the line."
    if key in ("goal", "scfg_default_nt") and not re.fullmatch(r"[^\s\[\],]+", value):
        return f"'{value}' is not a label. Write it without brackets, such as {key}=S."
    if key == "feature_function":
        name, *arguments = value.split() or [""]
        if name != "KLanguageModel" and value not in _PENALTIES:
            supported = ", ".join(("KLanguageModel", *_PENALTIES))
            return f"the built-in decoder does not support '{value}'. {elsewhere} Supported: {supported}."
        for flag in {"-x", "-m"}.intersection(arguments):
            return f"the built-in decoder does not support KLanguageModel {flag}. {elsewhere}"
    return None


def cdec_options(config: CdecConfig, settings: DecoderSettings) -> SearchOptions:
    config.for_call(files=False)  # first what no decoder takes, so as not to advise another
    counts: dict[Counted, Scaled] = {}
    for option in config.options:
        if problem := _problem(option):
            raise InputError(problem, config.path, option.line)
        if option.key == "feature_function" and option.value in _PENALTIES:
            if counts.keys() & _PENALTIES[option.value].keys():
                raise InputError(f"{option.value} is given twice. Remove this one.", config.path, option.line)
            counts |= _PENALTIES[option.value]
    models: dict[str, ModelOptions] = {}
    lines = [o.line for o in config.options if o.key == "feature_function" and o.value not in _PENALTIES]
    for model, line in zip(config.language_models, lines, strict=True):
        if model.name in models:
            message = f"two language models are called {model.name}. Name one: KLanguageModel -n NAME FILE"
            raise InputError(message, config.path, line)
        models[model.name] = ModelOptions(model.path, Scaled(model.name), Scaled(f"{model.name}_OOV"))
    goal, label = config.get("goal") or "S", config.get("scfg_default_nt") or "X"
    if goal == label:
        raise InputError(f"goal and scfg_default_nt are both {goal}. Make them differ.", config.path)
    counted = {each.name for each in counts.values()}
    arities = {name for name in counted if name.startswith("Arity_")}
    rules = TableOptions(
        overwritten=frozenset({*models, *counted} - arities),
        refused=frozenset({*arities, *(each.unknown_words.name for each in models.values())}),
        span_limit=config.span_limit,
        rule_limit=min(settings.rule_limit or config.rule_limit or UNLIMITED, UNLIMITED),
    )
    return SearchOptions(
        search=Search.CHART,
        counts=counts,
        models=tuple(models.values()),
        main_table=rules,
        other_tables=tuple(replace(rules, path=path) for path in config.grammars),
        copies=None if config.get("add_pass_through_rules") is None else rules,
        pop_limit=settings.pop_limit or config.integer("cubepruning_pop_limit", 200),
        goal=goal,
        default_label=label,
        glue=TableOptions(role=Role.GLUE),
    )
