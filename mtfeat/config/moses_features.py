"""A line of a moses.ini's [feature] section: a table, a language model or another feature function."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from mtfeat.config.paths import follow_move, locate, with_suffixes, written_with
from mtfeat.errors import InputError
from mtfeat.saved import find_manifest
from mtfeat.textio import StrPath, read_head

STATIC_TABLE = "PhraseDictionaryMemory"
PER_SENTENCE_TABLE = "PhraseDictionaryALSuffixArray"  # input line i reads <path>/grammar.i.gz
NO_FILE = Path(os.devnull)  # the path of a table whose lines come with each segment

ON = ("1", "true", "yes", "y")  # how Moses spells a switch, in any case
OFF = ("0", "false", "no", "n")
_SINGLE_VALUED = ("WordPenalty", "PhrasePenalty", "UnknownWordPenalty", "Distortion", "KENLM")
# The source side has no ordinary word, and ends in its label. A cdec rule starts with a label alone.
_GLUE_RULE = re.compile(rb"\s*((<s>|</s>|\[\S+\])\s+)+\[\S+\]\s*\|\|\|.*")
# An argument whose key holds one of these words may name a file.
_FILE_KEY = re.compile(r"(?i)path|file|map|class|vocab|dict|list|model|config")
_MAY_BE_FILE = re.compile(r"(?![0-9.,]+$|true$|false$).{1,255}")  # a value that is no number and no switch


@dataclass(frozen=True)
class FeatureFunction:
    """A line of [feature], with its line of [weight]."""

    kind: str  # its class, such as KENLM
    name: str  # such as LM0
    arguments: Mapping[str, str] = field(default_factory=dict)  # all but name=; a path is absolute
    weights: tuple[float, ...] = ()  # empty if the ini gives none
    columns: tuple[str | None, ...] = ()  # the names of the dense values, where mtfeat gave them one
    sparse: tuple[str, ...] = ()  # the sparse features that mtfeat added, without the table's prefix
    line: int | None = None

    @property
    def path(self) -> Path | None:
        return Path(self.arguments["path"]) if "path" in self.arguments else None

    @property
    def is_table(self) -> bool:
        return self.kind.startswith(("PhraseDictionary", "ProbingPT", "RuleTable"))

    @property
    def is_per_sentence(self) -> bool:
        return self.kind == PER_SENTENCE_TABLE

    @property
    def is_glue(self) -> bool:
        """Whether this is a table with no ordinary source words."""
        if self.kind != STATIC_TABLE or self.path is None:
            return False
        lines = read_head(self.path).splitlines()
        return bool(lines) and all(_GLUE_RULE.fullmatch(line) for line in lines if line.strip())

    @property
    def untunable(self) -> list[str]:
        """The dense values that Moses neither tunes nor shows in n-best lists."""
        default = "false" if self.kind == "UnknownWordPenalty" else "true"
        if self.arguments.get("tuneable", default).lower() in OFF:
            return self.dense_names
        flags = self.arguments.get("tuneable-components", "").lower().split(",")
        return [name for name, flag in zip(self.dense_names, flags, strict=False) if flag in OFF]

    @property
    def size(self) -> int:
        """The number of dense values."""
        if "num-features" in self.arguments:
            return int(self.arguments["num-features"])
        if self.kind in _SINGLE_VALUED:
            return 2 if self.arguments.get("oov-feature", "").lower() in ON else 1
        return len(self.weights)

    @property
    def dense_names(self) -> list[str]:
        """The name of each dense value: LM0 if it is alone, else as in TM0_2; or what mtfeat named it."""
        given = dict(enumerate(self.columns))
        unnamed = self.size - len(self.added_columns)
        names = []
        for index in range(self.size):
            default = self.name if unnamed == 1 else f"{self.name}_{index}"
            names.append(given.get(index) or default)
        return names

    @property
    def added_columns(self) -> dict[str, int]:
        """The position of each dense column that mtfeat named."""
        return {name: index for index, name in enumerate(self.columns) if name}

    def with_arguments(self, arguments: Mapping[str, object]) -> FeatureFunction:
        texts = {key: str(value) for key, value in arguments.items()}
        return replace(self, arguments={**self.arguments, **texts})

    def with_paths(self, change: Callable[[Path], object]) -> FeatureFunction:
        changed = {}
        for key, value in self.arguments.items():
            is_path = key == "path" or (_FILE_KEY.search(key) and value.startswith("/"))
            if is_path and value != str(NO_FILE):
                changed[key] = change(Path(value))
        return self.with_arguments(changed)

    def with_table(self, path: StrPath, *, per_sentence: bool) -> FeatureFunction:
        """Return this table as read from another file or from a folder of grammar.N.gz."""
        kind = PER_SENTENCE_TABLE if per_sentence else STATIC_TABLE
        return replace(self, kind=kind).with_arguments({"path": Path(path).absolute()})

    def with_columns(self, dense: Sequence[str], sparse: Sequence[str] = ()) -> FeatureFunction:
        """Return this table with more features. The dense ones come last, with weight 0."""
        unnamed = [None] * (self.size - len(self.columns))
        columns = (*self.columns, *unnamed, *dense)
        old_weights = self.weights or [1.0] * self.size
        new_weights = [0.0] * len(dense)
        weights = (*old_weights, *new_weights)
        grown = replace(self, columns=columns, weights=weights, sparse=(*self.sparse, *sparse))
        if flags := self.arguments.get("tuneable-components"):
            grown = grown.with_arguments({"tuneable-components": flags + ",1" * len(dense)})
        return grown.with_arguments({"num-features": len(columns)})


def _find_path(name: str, feature: FeatureFunction, ini: StrPath) -> Path:
    """Find what `path=` points to. If the ini's folder was moved, that is the file of this name in it."""
    path = locate(name, ini, prefix=True)
    written = written_with(ini)
    manifest = (find_manifest(Path(ini).parent) or {}) if written else {}
    # Whether mtfeat wrote this table together with the ini.
    own = feature.name == manifest.get("moses_table") or (path.name == "glue" and "glue" in written)
    if feature.is_per_sentence:
        if path.exists() and not own:
            return path
        return follow_move(path / "grammar.0.gz", ini, own=own).parent
    if path.exists() and not own:
        return path
    # Moses's training script names text tables without their .gz, and binary ones without their own suffixes.
    others = with_suffixes(path) if not path.exists() else []
    is_text = feature.kind == STATIC_TABLE or not (feature.is_table or any(map(_is_binary, others)))
    zipped = path.with_name(f"{path.name}.gz")
    if is_text and zipped in others:
        return zipped
    return follow_move(path, ini, own=own)


def _is_binary(reordering: Path) -> bool:
    return ".minlexr" in reordering.name or ".binlexr" in reordering.name


def _find_file(name: str, ini: StrPath) -> str:
    """Make an argument absolute if it names a file, and leave it if it is a setting."""
    path = locate(name, ini) if _MAY_BE_FILE.fullmatch(name) else None
    return str(path) if path and path.is_file() else name


def parse_feature(text: str, seen: Counter[str], path: StrPath, line: int) -> FeatureFunction:
    """Parse a line of [feature]. `seen` counts the unnamed ones of each class, which Moses numbers."""
    kind, *pairs = re.split(r"\s+(?=[\w-]+=)", text)  # not at every space: a path may hold some
    if len(kind.split()) > 1:
        raise InputError(f"cannot read '{text[:80]}'. Write a feature's class, then key=value.", path, line)
    arguments = dict(pair.split("=", 1) for pair in pairs)
    if not re.fullmatch(r"[0-9]{1,5}", arguments.get("num-features", "0")):
        raise InputError(f"num-features is '{arguments['num-features']}'. Give a whole number.", path, line)
    for key, value in arguments.items():
        if key != "path" and _FILE_KEY.search(key):
            arguments[key] = _find_file(value, path)
    if "name" not in arguments:
        arguments["name"] = f"{kind}{seen[kind]}"
        seen[kind] += 1
    feature = FeatureFunction(kind, arguments.pop("name"), arguments, line=line)
    if "path" in arguments:
        return feature.with_arguments({"path": _find_path(arguments["path"], feature, path)})
    return feature
