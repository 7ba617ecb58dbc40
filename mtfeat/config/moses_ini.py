"""moses.ini: read it, change it and write it, with every weight under a name of its own.

Moses's dense columns have no names. mtfeat records those of added ones in comments, which Moses skips:

    # mtfeat dense TranslationModel0 - - - - SegScore SegOn
    # mtfeat sparse TranslationModel0 Drop_the

Other values are called `LM0` (a feature's only value), `TranslationModel0_2` (one of several, from 0) and
`TranslationModel0_comp` (a sparse one). These flat names are the keys of every weight mapping here.
"""

from __future__ import annotations

import logging
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from mtfeat.config.base import Config
from mtfeat.config.moses_features import NO_FILE, STATIC_TABLE, FeatureFunction, parse_feature
from mtfeat.config.paths import NOT_UTF8, follow_move, locate, written_with
from mtfeat.config.segments import Segment, refuse_unmarked, require_grammars
from mtfeat.config.weights import Weights, parse_weight, read_weights, warn_of_repeat, write_weights
from mtfeat.errors import InputError, unknown_name
from mtfeat.rules.table import Layout, TableFormat, find_layout
from mtfeat.textio import StrPath, is_stream, iter_lines, read_blocks

logger = logging.getLogger(__name__)

_FILE_SECTIONS = ("unknown-lhs", "weight-file")
_OLD_SECTIONS = ("ttable-file", "lmodel-file", "distortion-file", "generation-file", "weight-t", "weight-l")
_COPYING_SECTIONS = ("always-create-direct-transopt", "drop-unknown", "mark-unknown", "unknown-lhs")
_BLIND_TO_SOURCE = re.compile(
    "(Word|Phrase|UnknownWord)Penalty|Distortion|(KEN|SRI|IRST)LM"
    "|(PhraseLength|TargetBigram|TargetNgram|TargetWordInsertion)Feature"
)
_TREE = re.compile(r"</?tree[ >]|<\w+ [^<>]*\blabel=")
_DOCUMENT_TAG = re.compile(r"(<dlt [^<>]*/>)")  # Moses takes it from any input
_UNWRITABLE_NAME = re.compile("[#=]")  # in [weight]; a [weight-file] holds any name
_NO_TABLE = (
    f"{NO_FILE} stands for tables that mtfeat extracts anew for each text.",
    "To translate, use mtfeat export and mtfeat translate.",
    "Or make tables with mtfeat extract --phrase-table, and give this file as their weights.",
)
_NAMES_COMMENT = re.compile(r"#\s*mtfeat (dense|sparse) (\S+)(.*)")


@dataclass(frozen=True)
class MosesConfig(Config):
    path: Path
    sections: Mapping[str, tuple[str, ...]]  # the lines of all but [feature] and [weight]
    features: tuple[FeatureFunction, ...]
    sparse_weights: Mapping[str, float] = field(default_factory=dict)  # by Moses's name: Table_feature
    table_name: str | None = None  # see `with_main_table`
    decoder, file_name, weights_file_name = "moses", "moses.ini", "moses.ini"
    syntax = re.compile(f"[#= \\x00-\\x1f{NOT_UTF8}]")

    def get(self, section: str) -> str | None:
        return next(iter(self.sections.get(section, ())), None)

    @property
    def is_chart(self) -> bool:
        return self.get("search-algorithm") in ("3", "5", "6", "7", "9")

    @property
    def tables(self) -> list[FeatureFunction]:
        """Glue included, in the order that [mapping] counts them."""
        return [feature for feature in self.features if feature.is_table]

    def with_paths(self, change: Callable[[Path], object]) -> MosesConfig:
        features = tuple(feature.with_paths(change) for feature in self.features)
        named = {name: (str(change(Path(path))),) for name in _FILE_SECTIONS if (path := self.get(name))}
        return replace(self, features=features, sections={**self.sections, **named})

    @property
    def has_language_model(self) -> bool:
        return any(re.search("LM|LanguageModel", feature.kind) for feature in self.features)

    def may_compute(self, feature: str) -> bool:
        others = (function for function in self.features if not function.is_table)
        return feature in self.dense_names or _has_owner(feature, others)

    def with_search(self, pop_limit: int | None, rule_limit: int | None) -> MosesConfig:
        config = self
        for table in self.tables if rule_limit else ():
            config = config.with_feature(table.with_arguments({"table-limit": rule_limit}))
        if pop_limit:
            config = config.with_section("cube-pruning-pop-limit", [pop_limit])
            if not self.is_chart:  # the default stack search has no pop limit
                config = config.with_section("search-algorithm", [1])
        return config

    @property
    def factor_delimiter(self) -> str:
        return self.get("factor-delimiter") or "|"

    def read_input(self, segments: Sequence[Segment]) -> list[Segment]:
        start, end = " ".join(self.sections.get("xml-brackets", ("< >",))).partition(" ")[::2]
        tag = re.compile(f"({re.escape(start)}(?:(?!{re.escape(start)}).)*?{re.escape(end)})")
        has_xml = (self.get("xml-input") or "pass-through") != "pass-through"
        has_trees = self.get("inputtype") == "3"
        read = [
            one.without_markup(tag if has_xml or (has_trees and _TREE.search(one.line)) else _DOCUMENT_TAG)
            for one in segments
        ]
        if self.factor_delimiter != "|" and any(self.factor_delimiter in one.text for one in read):
            raise self._delimiter_error()
        return read

    def _delimiter_error(self) -> InputError:
        message = (
            f"mtfeat does not support the [factor-delimiter] {self.factor_delimiter}. Separate factors by |."
        )
        return InputError(message, self.path)

    @property
    def span_limit(self) -> int | None:
        spans = self.sections.get("max-chart-span", ())
        position = [table.name for table in self.tables].index(self.table.name)
        return int(spans[position]) if position < len(spans) and spans[position].isdecimal() else None

    @property
    def rule_files(self) -> list[Path]:
        return [path] if (path := self.table.path) else []

    @property
    def language_model_files(self) -> list[Path]:
        return [feature.path for feature in self.features if feature.kind == "KENLM" and feature.path]

    @cached_property
    def table(self) -> FeatureFunction:
        """The main table: the one whose rules are cut, annotated or converted."""
        return self.feature(self.table_name) if self.table_name else self.with_main_table().table

    def with_main_table(self, name: str | None = None) -> MosesConfig:
        """Choose the text table of this name or, by default, the first that is not glue."""
        tables = {table.name: table for table in self.tables if table.name == name or not table.is_glue}
        if not tables:
            raise InputError("names no phrase or rule table. Add a PhraseDictionaryMemory line.", self.path)
        if name is not None and name not in tables:
            raise InputError(unknown_name("table", name, tables), self.path)
        table = tables[name or next(iter(tables))]
        if name is None and len(tables) > 1:
            logger.warning(
                "%s has several tables. Taking %s; the others stay as they are.", self.path, table.name
            )
        if table.path is None or not (table.kind == STATIC_TABLE or table.is_per_sentence):
            message = f"{table.name} is a {table.kind}. Name its text table: {STATIC_TABLE} path=FILE"
            raise InputError(message, self.path, table.line)
        return replace(self, table_name=table.name)

    def factor(self, table: FeatureFunction) -> int:
        """The position, in an input token, of the factor that the table's source words start with."""
        first = table.arguments.get("input-factor", "0").split(",")[0]
        factors = self.sections.get("input-factors", ())
        return factors.index(first) if first in factors else 0

    def project(self, word: str, feature: FeatureFunction, side: str) -> str:
        """An input token as the feature's table has it, on its "input" or (for a copy) "output" side."""
        given = self.sections.get("input-factors", ("0",))
        factors = dict(zip(given, word.split("|") if len(given) > 1 else [word], strict=False))
        return "|".join(
            factors.get(f, "UNK") for f in feature.arguments.get(f"{side}-factor", "0").split(",")
        )

    def layout(self, table: FeatureFunction, files: Iterable[StrPath] = ()) -> Layout:
        """The layout that the ini declares, which the first rules of these files must have."""
        found = find_layout(files)
        if found is not None and not found.format.is_moses:
            message = f"{table.name} is not in Moses's syntax. Convert a cdec grammar with `mtfeat convert`."
            raise InputError(message, self.path, table.line)
        if found is not None and found.columns != table.size:
            message = (
                f"{table.name} has num-features={table.size}, but its rules have {found.columns} scores. "
                "Use the moses.ini that was written with the table, or correct the count and the weights."
            )
            raise InputError(message, self.path, table.line)
        factored = ["," in table.arguments.get(f"{side}-factor", "") for side in ("input", "output")]
        if any(factored) and self.factor_delimiter != "|":
            raise self._delimiter_error()
        format = TableFormat.MOSES_CHART if self.is_chart else TableFormat.MOSES_PHRASE
        return Layout(format, table.size, *factored)

    def with_rules(
        self, place: Path | None = None, dense: Sequence[str] = (), sparse: Sequence[str] = ()
    ) -> MosesConfig:
        table = self.table.with_columns(dense, sparse)
        if sparse and "_" in table.name:
            message = (
                "Moses cannot weight the sparse features of a table with '_' in its name. Rename the table."
            )
            raise InputError(message, self.path, table.line)
        config = self.with_feature(table.with_table(place, per_sentence=False) if place else table)
        # Moses refuses threads with per-sentence tables.
        return replace(config if place else config.with_section("threads", []), table_name=table.name)

    def _source_readers(self) -> list[str]:
        readers = [f"[{name}]" for name in _COPYING_SECTIONS if name in self.sections]
        for feature in self.features:
            is_text_reordering = feature.kind == "LexicalReordering" and not any(
                key.startswith("sparse-") for key in feature.arguments
            )
            is_text_reordering &= feature.path is not None and feature.path.exists()
            is_blind = _BLIND_TO_SOURCE.fullmatch(feature.kind) or feature.name == self.table.name
            if not (is_blind or is_text_reordering or feature.is_glue):
                readers.append(f"{feature.name} ({feature.kind})")
        return readers

    def _require_grammars(self, segments: Sequence[Segment]) -> None:
        if any(segment.has_rules for segment in segments):  # they take the place of the main table
            require_grammars(segments)
            return
        for table in self.tables:
            if table.path == NO_FILE and table.name == self.table.name and any(s.text for s in segments):
                raise InputError(" ".join(_NO_TABLE), self.path, table.line)
            if table.is_per_sentence and table.path:
                refuse_unmarked(segments, table.path)

    def feature(self, name: str) -> FeatureFunction:
        for feature in self.features:
            if feature.name == name:
                return feature
        raise InputError(unknown_name("feature", name, (f.name for f in self.features)), self.path)

    @cached_property
    def added_sparse(self) -> dict[str, str]:
        """Moses's name for each sparse feature that mtfeat added."""
        return {name: f"{table.name}_{name}" for table in self.features for name in table.sparse}

    @cached_property
    def _flat_sparse(self) -> dict[str, str]:
        return {full: name for name, full in self.added_sparse.items()}

    def sparse_name(self, moses_name: str) -> str:
        """The flat name of a sparse feature that an n-best list calls `moses_name`."""
        return self._flat_sparse.get(moses_name, moses_name)

    def weights(self) -> dict[str, float]:
        """Every weight by its flat name. As in Moses, a feature with no line in [weight] gets 1."""
        weights: dict[str, float] = {}
        for feature in self.features:
            weights.update(zip(feature.dense_names, feature.weights or [1.0] * feature.size, strict=True))
        return weights | {self.sparse_name(name): value for name, value in self.sparse_weights.items()}

    def with_weights(self, weights: Weights) -> MosesConfig:
        """A copy with these weights, by flat name. The others stay as they are."""
        merged = {**self.weights(), **weights}
        features = tuple(
            replace(feature, weights=tuple(merged.pop(name) for name in feature.dense_names))
            for feature in self.features
        )
        sparse = {self.added_sparse.get(name, name): value for name, value in merged.items()}
        for name in merged:
            if not self.takes_weight(name):
                raise InputError(unknown_name("weight", name, self.weights()), self.path)
        return replace(self, features=features, sparse_weights=sparse)

    @cached_property
    def dense_names(self) -> frozenset[str]:
        return frozenset(name for feature in self.features for name in feature.dense_names)

    @property
    def untunable(self) -> frozenset[str]:
        return frozenset(name for feature in self.features for name in feature.untunable)

    def takes_weight(self, name: str) -> bool:
        return name in self.dense_names or name in self.added_sparse or _has_owner(name, self.features)

    def with_only_weights(self, weights: Weights) -> MosesConfig:
        """As with the other decoders, a feature without a weight has 0; the untunable keep the config's."""
        known = self.weights()
        zeros = dict.fromkeys(known.keys() - self.untunable, 0.0)
        return self.with_weights(zeros | {name: w for name, w in weights.items() if w or name in known})

    def read_weights(self, path: StrPath | None) -> dict[str, float]:
        """From a moses.ini, or from `name value` lines that change some of the config's."""
        if path is not None and is_moses_ini(path):
            return read_moses_config(path).weights()
        return self.weights() | (read_weights(path, self._is_sparse_name) if path else {})

    def _is_sparse_name(self, word: str) -> bool:
        """Sparse features are named after words, so `twi_=` is the feature of "=", but `twi_red=` is not."""
        return _has_owner(word, self.features) and not re.fullmatch(r"[^=]*[^\W_]=", word)

    def write_weights(self, path: StrPath, weights: Weights) -> None:
        self.with_only_weights(weights).write(path)

    def with_feature(self, feature: FeatureFunction) -> MosesConfig:
        """A copy in which `feature` takes the place of the one of its name."""
        self.feature(feature.name)
        return replace(self, features=tuple(feature if f.name == feature.name else f for f in self.features))

    def with_section(self, section: str, lines: Iterable[object]) -> MosesConfig:
        """A copy in which the section has these lines. With none, it is removed."""
        sections = {**self.sections, section: tuple(map(str, lines))}
        if not sections[section]:
            del sections[section]
        return replace(self, sections=sections)

    def lines(self) -> list[str]:
        lines = [line for name, body in self.sections.items() for line in (f"[{name}]", *body, "")]
        lines.append("[feature]")
        if any(feature.path == NO_FILE for feature in self.features):
            lines += (f"# {line}" for line in _NO_TABLE)
        for feature in self.features:
            if feature.added_columns:
                lines.append(f"# mtfeat dense {feature.name} {' '.join(c or '-' for c in feature.columns)}")
            if feature.sparse:
                lines.append(f"# mtfeat sparse {feature.name} {' '.join(feature.sparse)}")
            arguments = (f"{key}={value}" for key, value in feature.arguments.items())
            lines.append(" ".join([feature.kind, f"name={feature.name}", *arguments]))
        vectors = {feature.name: feature.weights for feature in self.features if feature.weights}
        vectors.update((name, (value,)) for name, value in self.sparse_weights.items())
        weights = (f"{name}= {' '.join(repr(float(v)) for v in values)}" for name, values in vectors.items())
        return [*lines, "", "[weight]", *weights]

    def write(
        self, path: StrPath, *, place: Path | None = None, name: Callable[[Path], Path] | None = None
    ) -> None:
        """Weights whose names [weight] cannot hold go to a [weight-file] beside the ini."""
        apart = {key: value for key, value in self.sparse_weights.items() if _UNWRITABLE_NAME.search(key)}
        config = replace(
            self, sparse_weights={k: v for k, v in self.sparse_weights.items() if k not in apart}
        )
        if apart:
            file = Path(f"{os.fspath(path)}.weights").absolute()
            write_weights(file, apart)
            config = config.with_section("weight-file", [(place or file.parent) / file.name])
        Config.write(config, path, place=place, name=name)


def is_moses_ini(path: StrPath) -> bool:
    head = "" if is_stream(path) else next(read_blocks(path, 1 << 16), (1, b""))[1].decode()
    return bool(re.match(r"(\s*#.*\n)*\s*\[[a-z-]+\][ \t]*(#.*)?\n", head))


def _has_owner(sparse_name: str, features: Iterable[FeatureFunction]) -> bool:
    return any(sparse_name.startswith(f"{feature.name}_") for feature in features)


def _parse_weights(text: str, path: StrPath, line: int) -> tuple[str, tuple[float, ...]]:
    name, _, numbers = text.rpartition("=")
    try:
        values = tuple(parse_weight(number, name, path, line) for number in numbers.split())
    except ValueError:
        values = ()
    if not name or not values:
        message = (
            f"cannot read '{text[:80]}'. Write finite weights, such as: LM0= 0.5. "
            "A name with '#' needs a [weight-file]."
        )
        raise InputError(message, path, line)
    return name.strip(" \t"), values


def _read_sections(path: StrPath) -> dict[str, list[tuple[int, str]]]:
    """Numbered lines by section. The comments that name columns are under "#"."""
    sections: dict[str, list[tuple[int, str]]] = {"#": []}
    body = None
    for line, text in enumerate(iter_lines(path), 1):
        if _NAMES_COMMENT.match(text.strip()):
            sections["#"].append((line, text.strip()))
        text = text.partition("#")[0].strip()
        if text.startswith("[") and text.endswith("]"):
            body = sections.setdefault(text[1:-1], [])
        elif text and body is None:
            message = f"'{text[:80]}' is in no [section]. Give a moses.ini; a cdec.ini needs another decoder."
            raise InputError(message, path, line)
        elif text and body is not None:
            body.append((line, text))
    if old := [name for name in _OLD_SECTIONS if name in sections]:
        message = (
            f"[{old[0]}] is of Moses's old ini format, which mtfeat does not read. "
            "Convert it with Moses's convert-moses-ini-to-v2.perl."
        )
        raise InputError(message, path)
    if "feature" not in sections:
        raise InputError("has no [feature] section. Give a moses.ini of Moses 2 or later.", path)
    return sections


def _read_features(sections: dict[str, list[tuple[int, str]]], path: StrPath) -> dict[str, FeatureFunction]:
    features: dict[str, FeatureFunction] = {}
    unnamed: Counter[str] = Counter()
    for line, text in sections.pop("feature"):
        feature = parse_feature(text, unnamed, path, line)
        if features.setdefault(feature.name, feature) is not feature:
            raise InputError(f"two features are called {feature.name}. Rename one.", path, line)
    for line, text in sections.pop("#"):
        form, owner, *names = text.partition("mtfeat")[2].split()
        if owner not in features or (form == "dense" and len(names) != features[owner].size):
            message = f"this comment no longer fits the columns of {owner}. Correct it, or remove it."
            raise InputError(message, path, line)
        if form == "dense":
            features[owner] = replace(features[owner], columns=tuple(None if n == "-" else n for n in names))
        else:
            features[owner] = replace(features[owner], sparse=tuple(names))
    return features


def read_moses_config(path: StrPath) -> MosesConfig:
    """Paths become absolute. Each feature must have as many weights as values."""
    sections = _read_sections(path)
    features = _read_features(sections, path)
    # mert-moses.pl leaves sparse weights in a file of their own. Those in the ini win, as in Moses.
    sparse: dict[str, float] = {}
    for _, name in sections.pop("weight-file", [])[:1]:
        file = locate(name, path)
        file = follow_move(file, path, own=True) if file.name in written_with(path) else file
        listed = read_weights(file, lambda word: True) if any(map(str.strip, iter_lines(file))) else {}
        sparse = {key: weight for key, weight in listed.items() if _has_owner(key, features.values())}
        if idle := [key for key in listed if key not in sparse]:
            logger.warning("%s: no feature has the weight %s (%d such).", file, idle[0], len(idle))
    seen: set[str] = set()
    for line, text in sections.pop("weight", []):
        name, values = _parse_weights(text, path, line)
        if name in seen:
            warn_of_repeat(name, path, line)
        seen.add(name)
        if name in features:
            features[name] = replace(features[name], weights=values)
            if (size := features[name].size) != len(values):
                message = f"{name} has {size} scores but {len(values)} weights. Give one weight a score."
                raise InputError(message, path, line)
        elif len(values) == 1 and _has_owner(name, features.values()):
            sparse[name] = values[0]
        else:
            raise InputError(unknown_name("feature", name, features), path, line)
    others = {name: tuple(text for _, text in body) for name, body in sections.items()}
    others |= {name: (str(locate(others[name][0], path)),) for name in _FILE_SECTIONS if others.get(name)}
    return MosesConfig(Path(path), others, tuple(features.values()), sparse)
