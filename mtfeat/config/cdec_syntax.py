"""The lines of a cdec.ini: `key=value`, with cdec's long option names as the keys."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from mtfeat.config.paths import follow_move, locate, written_with
from mtfeat.errors import InputError
from mtfeat.textio import StrPath, iter_lines

FUNCTION_KEYS = ("feature_function", "feature_function2", "feature_function3")  # one for each pass
_REPEATABLE_KEYS = ("grammar", *FUNCTION_KEYS)
_PATH_KEYS = (
    "grammar",
    "weights",
    "weights2",
    "weights3",
    "scfg_extra_glue_grammar",
    "per_sentence_grammar_file",
)
_RULE_LIMIT = re.compile(r"#\s*mtfeat rule_limit ([1-9][0-9]{0,8})\s*")  # cdec has no key for it
_MAY_BE_FILE = re.compile(r"(?!-|[0-9.]+$).{1,255}")  # an argument that is no flag and no number


@dataclass(frozen=True)
class LanguageModelOption:
    """A `feature_function=KLanguageModel [-n NAME] FILE` line."""

    name: str
    path: Path
    flags: tuple[str, ...] = ()  # -m for a model of word classes, -x for rules that hold <s> and </s>


@dataclass(frozen=True)
class Option:
    """One `key=value` line, with its number in the file."""

    key: str
    value: str
    line: int | None = None
    files: tuple[str, ...] = ()  # the paths among a feature function's arguments

    def with_paths(self, change: Callable[[Path], object]) -> Option:
        if self.key in _PATH_KEYS:
            return replace(self, value=str(change(Path(self.value))))
        if not self.files:
            return self
        names = {file: str(change(Path(file))) for file in self.files}
        longest_first = sorted(names, key=len, reverse=True)  # one path may begin with another
        paths = "|".join(map(re.escape, longest_first))
        value = re.sub(f"(?<= )({paths})(?= |$)", lambda match: names[match[0]], self.value)
        return replace(self, value=value, files=tuple(names[file] for file in self.files))

    @property
    def language_model(self) -> LanguageModelOption | None:
        """What a KLanguageModel line says, or None for any other line."""
        if self.key not in FUNCTION_KEYS or not self.value.startswith("KLanguageModel "):
            return None
        words = self.with_paths(lambda _: "FILE").value.split()  # a path may hold what looks like a flag
        name = words[words.index("-n") + 1] if "-n" in words else "LanguageModel"
        flags = tuple(flag for flag in ("-m", "-x") if flag in words)
        return LanguageModelOption(name, Path(self.files[-1]), flags)


def language_model_option(path: Path, name: str = "LanguageModel") -> Option:
    flag = "" if name == "LanguageModel" else f"-n {name} "
    return Option("feature_function", f"KLanguageModel {flag}{path}", files=(str(path),))


def _locate_language_model(option: Option, path: StrPath) -> Option:
    """Make the paths of a KLanguageModel line absolute. The name of the model's file may hold spaces."""
    function, *rest = option.value.split(" ")
    flags: list[str] = []
    files: list[str] = []
    name_parts: list[str] = []
    while rest:
        word = rest.pop(0)
        if word == "-m" and rest:
            files.append(str(locate(rest.pop(0), path)))
            flags += [word, files[-1]]
        elif word == "-n" and rest:
            flags += [word, rest.pop(0)]
        elif word == "-x":
            flags.append(word)
        else:
            name_parts.append(word)
    name = " ".join(name_parts).strip()
    if not name:
        raise InputError("KLanguageModel has no file. Write: KLanguageModel lm.arpa.gz", path, option.line)
    files.append(str(locate(name, path)))
    return replace(option, value=" ".join([function, *flags, files[-1]]), files=tuple(files))


def _with_absolute_paths(option: Option, path: StrPath) -> Option:
    if option.key in _PATH_KEYS:
        file = locate(option.value, path)
        if file.name in written_with(path):
            file = follow_move(file, path, own=True)
        return replace(option, value=str(file))
    if option.key not in FUNCTION_KEYS:
        return option
    function, *words = option.value.split(" ")
    if function == "KLanguageModel":
        return _locate_language_model(option, path)
    candidates = {word: locate(word, path) for word in words if _MAY_BE_FILE.fullmatch(word)}
    files = {word: str(file) for word, file in candidates.items() if file.is_file()}
    arguments = [files.get(word, word) for word in words]
    return replace(option, value=" ".join([function, *arguments]), files=tuple(files.values()))


def read_options(path: StrPath) -> tuple[tuple[Option, ...], int | None]:
    """Return the options with absolute paths, and the rule limit that mtfeat keeps in a comment."""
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
        if key not in _REPEATABLE_KEYS and any(option.key == key for option in options):
            raise InputError(f"{key} is set twice. Remove one of the two.", path, line)
        options.append(_with_absolute_paths(Option(key, value, line), path))
    if not options:
        raise InputError("holds no settings. Give a cdec.ini or a moses.ini.", path)
    return tuple(options), rule_limit
