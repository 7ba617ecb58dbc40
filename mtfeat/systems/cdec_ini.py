"""cdec.ini: `key=value` lines, whose keys are cdec's long option names."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mtfeat.errors import InputError
from mtfeat.systems.config import Config
from mtfeat.systems.paths import locate
from mtfeat.systems.segments import Segment, require_grammars
from mtfeat.systems.weights import Weights, read_weights, write_weights
from mtfeat.textio import StrPath, iter_lines, require_file

_REPEATABLE = ("grammar", "feature_function")
_PATHS = ("grammar", "weights")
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


@dataclass(frozen=True)
class LanguageModelOption:
    """A `feature_function=KLanguageModel [-n NAME] FILE` line."""

    name: str
    path: Path


@dataclass(frozen=True)
class CdecConfig(Config):
    """The options in file order. Paths in them are absolute."""

    path: Path
    options: tuple[Option, ...]
    decoder, file_name, weights_file_name = "builtin", "cdec.ini", "weights"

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
        found = (_split_language_model(option, self.path) for option in self.options)
        return [LanguageModelOption(_model_name(parts[0]), Path(parts[1])) for parts in found if parts]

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

    @property
    def files(self) -> list[Path]:
        return [*self.grammars, *map(Path, self.values("weights")), *self.language_model_files]

    def with_rules(
        self, place: Path | None = None, dense: Sequence[str] = (), sparse: Sequence[str] = ()
    ) -> CdecConfig:
        return self.with_values("grammar", [str(place)] if place else [])

    def for_call(self) -> CdecConfig:
        """Less the options that each call of a decoder sets. The files that remain must exist."""
        config = replace(self, options=tuple(o for o in self.options if o.key not in _PER_CALL))
        for path in config.files:
            require_file(path)
        return config

    def grammars_for(self, segments: Sequence[Segment]) -> list[Path]:
        return [*self.grammars, *(path for segment in segments for path in segment.grammars)]

    def require_rules(self, segments: Sequence[Segment]) -> None:
        if self.grammars or not any(segment.text for segment in segments):
            return
        if not any(segment.has_rules for segment in segments):
            message = (
                'there is no grammar. Add grammar=FILE here, or give <seg grammar="FILE"> lines as input.'
            )
            raise InputError(message, self.path)
        require_grammars(segments)

    def lines(self) -> list[str]:
        return [f"{option.key}={option.value}" for option in self.options]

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
        Option("feature_function", f"KLanguageModel {language_model}"),
    )
    return CdecConfig(path, options)


def _model_name(words: list[str]) -> str:
    return words[words.index("-n") + 1] if "-n" in words else "LanguageModel"


def _split_language_model(option: Option, path: StrPath) -> tuple[list[str], str] | None:
    """The function's name and flags, and its file, whose name may hold spaces."""
    if option.key != "feature_function" or option.value.split()[:1] != ["KLanguageModel"]:
        return None
    words, *rest = option.value.split(" ")
    flags, file = [words], []
    while rest:
        word = rest.pop(0)
        if word in ("-n", "-m") and rest:
            flags += [word, rest.pop(0)]
        elif word == "-x":
            flags.append(word)
        else:
            file.append(word)
    if not "".join(file):
        raise InputError("KLanguageModel has no file. Write: KLanguageModel lm.arpa.gz", path, option.line)
    return flags, " ".join(file).strip()


def _with_absolute_path(option: Option, path: StrPath) -> Option:
    if option.key in _PATHS:
        return replace(option, value=str(locate(option.value, path)))
    if parts := _split_language_model(option, path):
        return replace(option, value=" ".join([*parts[0], str(locate(parts[1], path))]))
    return option


def read_cdec_config(path: StrPath | Config) -> CdecConfig:
    """A config that has been read already passes through, if it is of this kind."""
    if isinstance(path, Config):
        return path if isinstance(path, CdecConfig) else read_cdec_config(path.path)
    options: list[Option] = []
    for line, text in enumerate(iter_lines(path), 1):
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
        options.append(_with_absolute_path(Option(key, value, line), path))
    return CdecConfig(Path(path), tuple(options))
