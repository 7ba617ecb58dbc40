"""What the options of a cdec.ini mean, and their defaults."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from pathlib import Path

from mtfeat.config.cdec_syntax import FUNCTION_KEYS, LanguageModelOption, Option
from mtfeat.config.description import (
    Counted,
    Description,
    FeatureDescription,
    Formalism,
    LanguageModel,
    Penalty,
    RuleTable,
    Scaled,
    SearchLimits,
    UnknownSetting,
    UnknownWords,
)
from mtfeat.errors import InputError
from mtfeat.rules.table import Problem

SENTENCE_GRAMMARS = "<seg>"  # the name of the table that stands for the grammars that the input names
DEFAULT_GOAL = "S"
DEFAULT_LABEL = "X"
_DEFAULT_SPAN_LIMIT = 10
_DEFAULT_POP_LIMIT = 200

_PER_WORD = -1 / math.log(10)  # cdec's word penalty for one word
# For each of cdec's counting feature functions: what it counts, under which name, and the value of one.
PENALTIES = {
    "WordPenalty": {Counted.TARGET_WORDS: Scaled("WordPenalty", _PER_WORD)},
    "SourceWordPenalty": {Counted.SOURCE_WORDS: Scaled("SourceWordPenalty", _PER_WORD)},
    "ArityPenalty": {Counted[f"ARITY_{arity}"]: Scaled(f"Arity_{arity}") for arity in range(3)},
}
# The options for input and output and their form. mtfeat ignores them, and sets its own for each call.
PER_CALL_KEYS = (
    "input",
    "weights",
    "k_best",
    "unique_k_best",
    "quiet",
    "show_derivations",
    "show_derivations_mask",
)
# The options that a Description has a field for.
_MODELLED_KEYS = (
    "add_pass_through_rules",
    "cubepruning_pop_limit",
    "goal",
    "grammar",
    "scfg_default_nt",
    "scfg_max_span_limit",
)
_ONLY_SUPPORTED_VALUE = {
    "formalism": "scfg",
    "intersection_strategy": "cube_pruning",
    "add_extra_pass_through_features": "0",
}
# Unsupported options that add features or rules, so that dropping one would change the model.
_FEATURE_KEYS = ("add_extra_pass_through_features", "scfg_extra_glue_grammar", "per_sentence_grammar_file")
_OFF = ("false", "0", "no", "off")


def describe_cdec(options: Sequence[Option], rule_limit: int | None, path: Path) -> Description:
    return _CdecReading(options, path).describe(rule_limit)


class _CdecReading:
    """One pass over the options, which gathers the features, the unsupported settings and the faults."""

    def __init__(self, options: Sequence[Option], path: Path) -> None:
        self._options = options
        self._path = path
        self._by_key = {option.key: option for option in options}
        self._features: list[FeatureDescription] = []
        self._unknown: list[UnknownSetting] = []
        self._faults: list[Problem] = []

    def describe(self, rule_limit: int | None) -> Description:
        span_limit = self._limit("scfg_max_span_limit", _DEFAULT_SPAN_LIMIT)
        tables = [RuleTable(SENTENCE_GRAMMARS, None, span_limit, rule_limit)]
        for option in self._options:
            if option.key == "grammar":
                tables.append(RuleTable(f"grammar {len(tables)}", Path(option.value), span_limit, rule_limit))
            elif option.key in FUNCTION_KEYS:
                self._read_function(option)
            elif option.key not in (*_MODELLED_KEYS, *PER_CALL_KEYS):
                self._read_other(option)
        goal = self._label("goal", DEFAULT_GOAL)
        default_label = self._label("scfg_default_nt", DEFAULT_LABEL)
        if goal == default_label:
            self._fault(None, f"goal and scfg_default_nt are both {goal}. Make them differ.")
        unknown_words = self._unknown_words()
        return Description(
            formalism=Formalism.HIERARCHICAL,
            features=(*tables, *self._features),
            decoding_paths=tuple(table.name for table in tables),
            unknown_words=unknown_words,
            limits=SearchLimits(self._limit("cubepruning_pop_limit", _DEFAULT_POP_LIMIT)),
            goal=goal,
            default_label=default_label,
            unknown=tuple(self._unknown),
            faults=tuple(self._faults),
        )

    def _fault(self, line: int | None, message: str, *, fatal: bool = True) -> None:
        self._faults.append(Problem(self._path, line, message, fatal))

    def _limit(self, key: str, default: int) -> int:
        option = self._by_key.get(key)
        if option is None:
            return default
        if not (option.value.isdecimal() and 0 < int(option.value) < 2**31):
            message = f"{key} is '{option.value}'. Give a whole number above 0."
            raise InputError(message, self._path, option.line)
        return int(option.value)

    def _label(self, key: str, default: str) -> str:
        option = self._by_key.get(key, Option(key, default))
        if not re.fullmatch(r"[^\s\[\],]+", option.value):
            message = f"'{option.value}' is not a label. Write it without brackets, such as {key}={default}."
            self._fault(option.line, message)
        return option.value

    def _unknown_words(self) -> UnknownWords:
        option = self._by_key.get("add_pass_through_rules")
        if option is None:
            return UnknownWords.NO_PARSE
        if option.value.lower() in _OFF:
            message = (
                f"cdec turns a switch on whatever its value, even {option.key}={option.value}. "
                "Remove the line to turn it off."
            )
            self._fault(option.line, message, fatal=False)
        return UnknownWords.PASS_THROUGH_ANY_WORD

    def _read_other(self, option: Option) -> None:
        only_value = _ONLY_SUPPORTED_VALUE.get(option.key)
        if option.value.lower() == only_value:
            return
        name = option.key if only_value is None else f"{option.key}={option.value}"
        cure = "Remove it" if only_value is None else f"Set it to {only_value}"
        self._unknown.append(UnknownSetting(option.key, name, option.line, cure, option.key in _FEATURE_KEYS))

    def _unknown_function(self, option: Option, name: str) -> None:
        self._unknown.append(UnknownSetting(option.key, name, option.line, is_feature=True))

    def _read_function(self, option: Option) -> None:
        if option.key != "feature_function":  # feature_function2 or 3, of a rescoring pass
            self._unknown_function(option, option.key)
        elif option.language_model:
            self._read_language_model(option, option.language_model)
        elif option.value not in PENALTIES:
            self._unknown_function(option, f"the feature function {option.value}")
        elif any(isinstance(each, Penalty) and each.kind == option.value for each in self._features):
            self._fault(option.line, f"{option.value} is given twice. Remove this one.")
        else:
            for counted, value in PENALTIES[option.value].items():
                self._features.append(Penalty(option.value, counted, value))

    def _read_language_model(self, option: Option, model: LanguageModelOption) -> None:
        names = [each.log_probability.name for each in self._features if isinstance(each, LanguageModel)]
        if model.flags:
            self._unknown_function(option, f"KLanguageModel {model.flags[0]}")
        elif model.name in names:
            message = f"two language models are called {model.name}. Name one: KLanguageModel -n NAME FILE"
            self._fault(option.line, message)
        else:
            self._features.append(LanguageModel(model.path, Scaled(model.name), Scaled(f"{model.name}_OOV")))
