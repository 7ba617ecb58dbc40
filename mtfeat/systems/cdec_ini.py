"""cdec.ini: `key=value` lines, whose keys are cdec's long option names."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mtfeat.errors import InputError
from mtfeat.systems.paths import locate
from mtfeat.systems.segments import Segment, require_grammars
from mtfeat.textio import StrPath, iter_lines, write_lines

_REPEATABLE = ("grammar", "feature_function")
_PATHS = ("grammar", "weights")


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
class CdecConfig:
    """The options in file order. Paths in them are absolute."""

    path: Path
    options: tuple[Option, ...]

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

    @property
    def language_models(self) -> list[LanguageModelOption]:
        found = (_split_language_model(option, self.path) for option in self.options)
        return [LanguageModelOption(_model_name(parts[0]), Path(parts[1])) for parts in found if parts]

    def with_values(self, key: str, values: Iterable[str]) -> CdecConfig:
        """A copy in which `key` has these values and no others."""
        kept = [option for option in self.options if option.key != key]
        return replace(self, options=(*kept, *(Option(key, value) for value in values)))

    @property
    def files(self) -> list[Path]:
        return [*self.grammars, *map(Path, self.values("weights")), *(m.path for m in self.language_models)]

    def require_rules(self, segments: Sequence[Segment]) -> None:
        """Every sentence needs a grammar: the config's, or its own."""
        if self.grammars or not any(segment.text for segment in segments):
            return
        if not any(segment.grammars for segment in segments):
            message = (
                'there is no grammar. Add grammar=FILE here, or give <seg grammar="FILE"> lines as input.'
            )
            raise InputError(message, self.path)
        require_grammars(segments)

    def write(self, path: StrPath) -> None:
        write_lines(path, (f"{option.key}={option.value}" for option in self.options))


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


def read_cdec_config(path: StrPath) -> CdecConfig:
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
