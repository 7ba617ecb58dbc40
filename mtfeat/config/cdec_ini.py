"""cdec.ini: `key=value` lines, whose keys are cdec's long option names."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mtfeat.config.base import Config
from mtfeat.config.paths import NOT_UTF8, follow_move, locate, written_with
from mtfeat.config.segments import Segment, require_grammars
from mtfeat.config.weights import Weights, read_weights, write_weights
from mtfeat.errors import InputError
from mtfeat.textio import StrPath, iter_lines, require_file

_FUNCTIONS = ("feature_function", "feature_function2", "feature_function3")  # of each pass
_REPEATABLE = ("grammar", *_FUNCTIONS)
_PATHS = (
    "grammar",
    "weights",
    "weights2",
    "weights3",
    "scfg_extra_glue_grammar",
    "per_sentence_grammar_file",
)
_RULE_LIMIT = re.compile(r"#\s*mtfeat rule_limit ([1-9][0-9]{0,8})\s*")  # cdec has no key for it
_OWN_FEATURES = re.compile(r"Glue|PassThrough(_[0-9]+)?")
_PENALTIES = {
    "WordPenalty": "WordPenalty",
    "SourceWordPenalty": "SourceWordPenalty",
    "ArityPenalty": "Arity_",
}
_BLIND_TO_SOURCE = (*_PENALTIES, "KLanguageModel", "NgramFeatures", "NonLatinCount", "RuleShape")
# With these cdec prints something other than the model's best translations.
_OTHER_JOBS = (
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
# These only say where input and output go and what they look like, which each call decides.
_PER_CALL = (
    "input",
    "weights",
    "k_best",
    "unique_k_best",
    "quiet",
    "show_derivations",
    "show_derivations_mask",
)


@dataclass(frozen=True)
class Option:
    key: str
    value: str
    line: int | None = None
    files: tuple[str, ...] = ()  # the paths among a feature function's arguments

    def with_paths(self, change: Callable[[Path], object]) -> Option:
        if self.key in _PATHS:
            return replace(self, value=str(change(Path(self.value))))
        if not self.files:
            return self
        names = {file: str(change(Path(file))) for file in self.files}
        paths = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        value = re.sub(f"(?<= )({paths})(?= |$)", lambda match: names[match[0]], self.value)
        return replace(self, value=value, files=tuple(names[file] for file in self.files))


def language_model_option(path: Path, name: str = "LanguageModel") -> Option:
    flag = "" if name == "LanguageModel" else f"-n {name} "
    return Option("feature_function", f"KLanguageModel {flag}{path}", files=(str(path),))


@dataclass(frozen=True)
class LanguageModelOption:
    """A `feature_function=KLanguageModel [-n NAME] FILE` line."""

    name: str
    path: Path
    flags: tuple[str, ...] = ()  # -m for a model of word classes, -x for rules that hold <s> and </s>
    key: str = "feature_function"


@dataclass(frozen=True)
class CdecConfig(Config):
    """The options in file order. Paths in them are absolute."""

    path: Path
    options: tuple[Option, ...]
    rule_limit: int | None = None
    decoder, file_name, weights_file_name = "builtin", "cdec.ini", "weights"
    syntax = re.compile(f"[#\\x00-\\x1f{NOT_UTF8}]")

    def values(self, key: str) -> list[str]:
        return [option.value for option in self.options if option.key == key]

    def get(self, key: str) -> str | None:
        return next(iter(self.values(key)), None)

    def integer(self, key: str, default: int) -> int:
        for option in self.options:
            if option.key == key:
                if not (option.value.isdecimal() and 0 < int(option.value) < 2**31):
                    message = f"{key} is '{option.value}'. Give a whole number above 0."
                    raise InputError(message, self.path, option.line)
                return int(option.value)
        return default

    @property
    def grammars(self) -> list[Path]:
        return [Path(value) for value in self.values("grammar")]

    rule_files = grammars

    @property
    def language_models(self) -> list[LanguageModelOption]:
        models = []
        for option in self.options:
            if option.key in _FUNCTIONS and option.value.startswith("KLanguageModel "):
                words = option.with_paths(lambda _: "FILE").value.split()
                name = words[words.index("-n") + 1] if "-n" in words else "LanguageModel"
                flags = tuple(flag for flag in ("-m", "-x") if flag in words)
                models.append(LanguageModelOption(name, Path(option.files[-1]), flags, option.key))
        return models

    @property
    def _functions(self) -> list[str]:
        return [value.partition(" ")[0] for key in _FUNCTIONS for value in self.values(key)]

    @property
    def has_language_model(self) -> bool:
        return any("LanguageModel" in name or "LM" in name for name in self._functions)

    def may_compute(self, feature: str) -> bool:
        others = [name for name in self._functions if name != "KLanguageModel"]
        return (
            bool(_OWN_FEATURES.fullmatch(feature))
            or any(feature in (model.name, f"{model.name}_OOV") for model in self.language_models)
            or any(feature.startswith(_PENALTIES.get(name, "")) for name in others)  # unknown ones: anything
        )

    def with_values(self, key: str, values: Iterable[str]) -> CdecConfig:
        """A copy in which `key` has these values and no others."""
        kept = [option for option in self.options if option.key != key]
        return replace(self, options=(*kept, *(Option(key, value) for value in values)))

    @property
    def language_model_files(self) -> list[Path]:
        return [model.path for model in self.language_models]

    @property
    def span_limit(self) -> int:
        return self.integer("scfg_max_span_limit", 10)

    def with_paths(self, change: Callable[[Path], object]) -> CdecConfig:
        return replace(self, options=tuple(option.with_paths(change) for option in self.options))

    def with_search(self, pop_limit: int | None, rule_limit: int | None) -> CdecConfig:
        config = self.with_values("cubepruning_pop_limit", [str(pop_limit)]) if pop_limit else self
        return replace(config, rule_limit=rule_limit or self.rule_limit)

    def with_rules(
        self, place: Path | None = None, dense: Sequence[str] = (), sparse: Sequence[str] = ()
    ) -> CdecConfig:
        return self.with_values("grammar", [str(place)] if place else [])

    def for_call(self, *, files: bool = True) -> CdecConfig:
        """Less the options that each call of a decoder sets. The files that remain must exist."""
        for option in self.options:
            if problem := _unusable(option):
                raise InputError(problem, self.path, option.line)
        config = replace(self, options=tuple(o for o in self.options if o.key not in _PER_CALL))
        for path in config.files if files else ():
            require_file(path)
        return config

    def grammars_for(self, segments: Sequence[Segment]) -> list[Path]:
        return [*self.grammars, *(path for segment in segments for path in segment.grammars)]

    def _source_readers(self) -> list[str]:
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
        if (file := path or self.get("weights")) is None:
            message = "the config names no weights. Give a weights file with -w, or as weights in [decoder]."
            raise InputError(message, self.path)
        return read_weights(file)

    def write_weights(self, path: StrPath, weights: Weights) -> None:
        write_weights(path, weights)


def hiero_config(path: Path, language_model: Path, max_span: int) -> CdecConfig:
    """The usual config for grammars that were extracted with this span limit."""
    options = (
        Option("formalism", "scfg"),
        Option("add_pass_through_rules", "true"),
        Option("scfg_max_span_limit", str(max_span)),
        Option("feature_function", "WordPenalty"),
        language_model_option(language_model),
    )
    return CdecConfig(path, options)


def refuse_computed(names: Iterable[str], path: StrPath) -> None:
    """For features of rules that cdec overwrites in some rules and keeps in others."""
    for name in sorted(names):
        message = f"its rules have {name}, which a feature function computes too. Rename it in the rules."
        raise InputError(message, path)


def _unusable(option: Option) -> str | None:
    """Why no call could give k-best lists under the weights that it is given."""
    if option.key == "formalism" and option.value.lower() != "scfg":
        return f"mtfeat does not support formalism={option.value}, only scfg. Run cdec itself."
    if option.key in _OTHER_JOBS:
        return f"with {option.key}, cdec does not print its best translations. Remove it, or run cdec itself."
    if option.key in ("weights2", "weights3"):
        return (
            f"{option.key} would rank the translations, whatever weights are given or tuned. "
            "Remove it, and give its file as the weights: every pass then uses them."
        )
    return None


def _read_language_model(option: Option, path: StrPath) -> Option:
    """The name of the model's file may hold spaces."""
    words, *rest = option.value.split(" ")
    flags, files, file = [words], list[str](), list[str]()
    while rest:
        word = rest.pop(0)
        if word == "-m" and rest:
            files.append(str(locate(rest.pop(0), path)))
            flags += [word, files[-1]]
        elif word == "-n" and rest:
            flags += [word, rest.pop(0)]
        else:
            (flags if word == "-x" else file).append(word)
    if not "".join(file):
        raise InputError("KLanguageModel has no file. Write: KLanguageModel lm.arpa.gz", path, option.line)
    files.append(str(locate(" ".join(file).strip(), path)))
    return replace(option, value=" ".join([*flags, files[-1]]), files=tuple(files))


def _with_absolute_paths(option: Option, path: StrPath) -> Option:
    if option.key in _PATHS:
        file = locate(option.value, path)
        own = file.name in written_with(path)
        return replace(option, value=str(follow_move(file, path, own=True) if own else file))
    if option.key not in _FUNCTIONS:
        return option
    name, *words = option.value.split(" ")
    if name == "KLanguageModel":
        return _read_language_model(option, path)
    found = {word: locate(word, path) for word in words if re.fullmatch(r"(?!-|[0-9.]+$).{1,255}", word)}
    files = {word: str(file) for word, file in found.items() if file.is_file()}
    return replace(
        option, value=" ".join([name, *(files.get(w, w) for w in words)]), files=(*files.values(),)
    )


def read_cdec_config(path: StrPath | Config) -> CdecConfig:
    """A config that has been read already passes through, if it is of this kind."""
    if isinstance(path, Config):
        return path if isinstance(path, CdecConfig) else read_cdec_config(path.path)
    options: list[Option] = []
    rule_limit = None
    for line, text in enumerate(iter_lines(path), 1):
        if limit := _RULE_LIMIT.fullmatch(text):
            rule_limit = int(limit[1])
        text = text.partition("#")[0].replace("\t", " ").strip()
        if not text:
            continue
        key, equals, value = (part.strip() for part in text.partition("="))
        if text.startswith("["):
            message = "this looks like a moses.ini. Give a cdec.ini, or choose the moses decoder."
            raise InputError(message, path, line)
        if not equals:
            raise InputError(f"cannot read '{text[:80]}'. Write key=value.", path, line)
        if key not in _REPEATABLE and any(option.key == key for option in options):
            raise InputError(f"{key} is set twice. Remove one of the two.", path, line)
        options.append(_with_absolute_paths(Option(key, value, line), path))
    return CdecConfig(Path(path), tuple(options), rule_limit)
