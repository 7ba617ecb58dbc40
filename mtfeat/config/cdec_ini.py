"""A cdec.ini as a config: read it, change it and write it."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from mtfeat.config.base import Config
from mtfeat.config.cdec_syntax import (
    FUNCTION_KEYS,
    LanguageModelOption,
    Option,
    language_model_option,
    read_options,
)
from mtfeat.config.describe_cdec import PENALTIES, PER_CALL_KEYS, SENTENCE_GRAMMARS, describe_cdec
from mtfeat.config.description import Description
from mtfeat.config.paths import NOT_UTF8
from mtfeat.config.segments import Segment, named_grammars, require_grammars
from mtfeat.config.weights import Weights, read_weights, write_weights
from mtfeat.errors import InputError
from mtfeat.textio import StrPath, require_file

_GLUE_OR_PASS_THROUGH = re.compile(r"Glue|PassThrough(_[0-9]+)?")
# The feature functions that never look a source word up, and so work on words marked with their positions.
_BLIND_TO_SOURCE = (*PENALTIES, "KLanguageModel", "NgramFeatures", "NonLatinCount", "RuleShape")
# With these cdec prints something other than the model's best translations.
_OTHER_OUTPUT_OPTIONS = (
    "aligner",
    "cll_gradient",
    "feature_expectations",
    "get_oracle_forest",
    "graphviz",
    "incremental_search",
    "max_translation_beam",
    "max_translation_sample",
    "mr_mira_compat",
    "show_cfg_alignment_space",
    "show_cfg_search_space",
    "show_conditional_prob",
    "show_feature_dictionary",
    "show_joshua_visualization",
    "show_target_graph",
)


@dataclass(frozen=True)
class CdecConfig(Config):
    """The options of a cdec.ini, in file order. Paths in them are absolute."""

    path: Path
    options: tuple[Option, ...]
    rule_limit: int | None = None  # cdec has no such option, so the file holds it in a comment
    decoder = "builtin"
    file_name = "cdec.ini"
    weights_file_name = "weights"
    syntax = re.compile(f"[#\\x00-\\x1f{NOT_UTF8}]")

    def values(self, key: str) -> list[str]:
        return [option.value for option in self.options if option.key == key]

    def get(self, key: str) -> str | None:
        return next(iter(self.values(key)), None)

    @cached_property
    def description(self) -> Description:
        return describe_cdec(self.options, self.rule_limit, self.path)

    @property
    def grammars(self) -> list[Path]:
        return [Path(value) for value in self.values("grammar")]

    rule_files = grammars

    @property
    def language_models(self) -> list[LanguageModelOption]:
        return [option.language_model for option in self.options if option.language_model]

    @property
    def _functions(self) -> list[str]:
        return [option.value.partition(" ")[0] for option in self.options if option.key in FUNCTION_KEYS]

    @property
    def has_language_model(self) -> bool:
        return any("LanguageModel" in name or "LM" in name for name in self._functions)

    def may_compute(self, feature: str) -> bool:
        if any(name not in ("KLanguageModel", *PENALTIES) for name in self._functions):
            return True  # an unknown feature function may compute anything
        names = set()
        for function in self._functions:
            names |= {value.name for value in PENALTIES.get(function, {}).values()}
        for model in self.language_models:
            names |= {model.name, f"{model.name}_OOV"}
        is_arity = "Arity_0" in names and feature.startswith("Arity_")
        return feature in names or is_arity or bool(_GLUE_OR_PASS_THROUGH.fullmatch(feature))

    def with_values(self, key: str, values: Iterable[str]) -> CdecConfig:
        """Return a copy in which `key` has these values and no others."""
        kept = [option for option in self.options if option.key != key]
        return replace(self, options=(*kept, *(Option(key, value) for value in values)))

    @property
    def language_model_files(self) -> list[Path]:
        return [model.path for model in self.language_models]

    @property
    def span_limit(self) -> int | None:
        return self.description.tables[SENTENCE_GRAMMARS].span_limit

    def with_paths(self, change: Callable[[Path], object]) -> CdecConfig:
        return replace(self, options=tuple(option.with_paths(change) for option in self.options))

    def with_search(self, pop_limit: int | None, rule_limit: int | None) -> CdecConfig:
        config = self.with_values("cubepruning_pop_limit", [str(pop_limit)]) if pop_limit else self
        return replace(config, rule_limit=rule_limit or self.rule_limit)

    def with_rules(
        self, table_path: Path | None = None, dense: Sequence[str] = (), sparse: Sequence[str] = ()
    ) -> CdecConfig:
        return self.with_values("grammar", [str(table_path)] if table_path else [])

    def for_call(self, *, files: bool = True) -> CdecConfig:
        """Return the config for running cdec, without the options for input and output, which mtfeat sets.

        An option that would spoil the n-best lists is refused, and with `files` so is a missing file.
        """
        for option in self.options:
            if problem := _unusable(option):
                raise InputError(problem, self.path, option.line)
        kept = tuple(option for option in self.options if option.key not in PER_CALL_KEYS)
        config = replace(self, options=kept)
        if files:
            for path in config.files:
                require_file(path)
        return config

    def grammars_for(self, segments: Sequence[Segment]) -> list[Path]:
        return [*self.grammars, *named_grammars(segments)]

    def _users_of_source_words(self) -> list[str]:
        functions = [name for name in self._functions if name not in _BLIND_TO_SOURCE]
        return [*functions, *(f"the shared grammar {path.name}" for path in self.grammars)]

    def _require_grammars(self, segments: Sequence[Segment]) -> None:
        if self.grammars or not any(segment.text for segment in segments):
            return
        if not any(segment.has_rules for segment in segments):
            message = (
                'there is no grammar. Add grammar=FILE here, or give <seg grammar="FILE"> lines as input.'
            )
            raise InputError(message, self.path)
        require_grammars(segments)

    def lines(self) -> list[str]:
        limit = [f"# mtfeat rule_limit {self.rule_limit}"] if self.rule_limit else []
        return [*(f"{option.key}={option.value}" for option in self.options), *limit]

    def read_weights(self, path: StrPath | None) -> dict[str, float]:
        file = path or self.get("weights")
        if file is None:
            message = "the config names no weights. Give a weights file with -w, or as weights in [decoder]."
            raise InputError(message, self.path)
        return read_weights(file)

    def write_weights(self, path: StrPath, weights: Weights) -> None:
        write_weights(path, weights)


def hiero_config(path: Path, language_model: Path, max_span: int) -> CdecConfig:
    """Make the usual config for grammars that were extracted with this span limit."""
    options = (
        Option("formalism", "scfg"),
        Option("add_pass_through_rules", "true"),
        Option("scfg_max_span_limit", str(max_span)),
        Option("feature_function", "WordPenalty"),
        language_model_option(language_model),
    )
    return CdecConfig(path, options)


def refuse_overwritten_features(names: Collection[str], path: StrPath) -> None:
    """Refuse rules that have one of these features, which a feature function computes too.

    cdec would overwrite the value in some rules and keep it in others.
    """
    if names:
        message = (
            f"its rules have {min(names)}, which a feature function computes too. Rename it in the rules."
        )
        raise InputError(message, path)


def _unusable(option: Option) -> str | None:
    """Say why this option would keep cdec from giving n-best lists under our weights, if it would."""
    if option.key == "formalism" and option.value.lower() != "scfg":
        return f"mtfeat does not support formalism={option.value}, only scfg. Run cdec itself."
    if option.key in _OTHER_OUTPUT_OPTIONS:
        return f"with {option.key}, cdec does not print its best translations. Remove it, or run cdec itself."
    if option.key in ("weights2", "weights3"):
        return (
            f"{option.key} would rank the translations, whatever weights are given or tuned. "
            "Remove it, and give its file as the weights: every pass then uses them."
        )
    return None


def read_cdec_config(path: StrPath | Config) -> CdecConfig:
    """Read a cdec.ini. A `CdecConfig` is returned as it is."""
    if isinstance(path, Config):
        return path if isinstance(path, CdecConfig) else read_cdec_config(path.path)
    options, rule_limit = read_options(path)
    return CdecConfig(Path(path), options, rule_limit)
