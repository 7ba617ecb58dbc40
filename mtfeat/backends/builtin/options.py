"""The cdec.ini options that the built-in decoder follows. Any other is refused by name."""

from __future__ import annotations

import re
from dataclasses import dataclass

from mtfeat.backends.base import DecoderSettings
from mtfeat.errors import InputError
from mtfeat.systems.cdec_ini import CdecConfig, LanguageModelOption, Option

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
_PENALTIES = ("WordPenalty", "SourceWordPenalty", "ArityPenalty")
_LARGEST = 2**31 - 1


@dataclass(frozen=True)
class SearchOptions:
    language_model: LanguageModelOption | None
    penalties: frozenset[str]
    pass_through: bool
    goal: str
    default_label: str
    pop_limit: int
    span_limit: int
    rule_limit: int

    @property
    def builtin_names(self) -> list[str]:
        """In the order of `Builtin` in request.h; empty for a feature that is off."""
        model = self.language_model
        return [
            *((model.name, f"{model.name}_OOV") if model else ("", "")),
            *(name if name in self.penalties else "" for name in _PENALTIES[:2]),
            *(f"Arity_{gaps}" if "ArityPenalty" in self.penalties else "" for gaps in range(3)),
        ]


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


def search_options(config: CdecConfig, settings: DecoderSettings) -> SearchOptions:
    config.for_call(files=False)  # first what no decoder takes, so as not to advise another
    functions: set[str] = set()
    for option in config.options:
        if problem := _problem(option):
            raise InputError(problem, config.path, option.line)
        if option.key == "feature_function":
            name = option.value.split()[0]
            if name in functions:
                message = (
                    f"the built-in decoder takes one {name}. Remove this one, or choose the cdec decoder."
                )
                raise InputError(message, config.path, option.line)
            functions.add(name)
    if settings.program is not None or settings.timeout is not None:
        raise InputError(
            "a program and a timeout are for cdec and Moses. Remove them, or choose one of those."
        )
    return SearchOptions(
        language_model=next(iter(config.language_models), None),
        penalties=frozenset(functions.intersection(_PENALTIES)),
        pass_through=config.get("add_pass_through_rules") is not None,
        goal=config.get("goal") or "S",
        default_label=config.get("scfg_default_nt") or "X",
        pop_limit=min(settings.pop_limit or config.integer("cubepruning_pop_limit", 200), _LARGEST),
        span_limit=config.span_limit,
        rule_limit=min(settings.rule_limit or config.rule_limit or _LARGEST, _LARGEST),
    )
