"""A moses.ini as a config: read it, change it and write it, with every weight under a name of its own.

Values are called `LM0` (a feature's only value), `TranslationModel0_2` (one of several, from 0) and
`TranslationModel0_comp` (a sparse one). Those that mtfeat added keep their own names, such as `SegScore`.
These are called *flat names*, since Moses itself names only whole vectors. They key every mapping of weights.
"""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from mtfeat.config.base import Config
from mtfeat.config.describe_moses import CHART_ALGORITHMS, describe_moses
from mtfeat.config.description import Description
from mtfeat.config.moses_features import NO_FILE, STATIC_TABLE, FeatureFunction
from mtfeat.config.moses_input import separate_markup, source_readers
from mtfeat.config.moses_syntax import FILE_SECTIONS, NO_TABLE, format_ini, has_owner, is_moses_ini, read_ini
from mtfeat.config.paths import NOT_UTF8
from mtfeat.config.segments import Segment, refuse_unmarked, require_grammars
from mtfeat.config.weights import Weights, read_weights, write_weights
from mtfeat.errors import InputError, unknown_name
from mtfeat.rules.table import Layout, TableFormat, find_layout
from mtfeat.textio import StrPath

logger = logging.getLogger(__name__)

_UNWRITABLE_NAME = re.compile("[#=]")  # [weight] cannot hold such a name, though a [weight-file] can


@dataclass(frozen=True)
class MosesConfig(Config):
    """The contents of a moses.ini."""

    path: Path
    sections: Mapping[str, tuple[str, ...]]  # the lines of all but [feature] and [weight]
    features: tuple[FeatureFunction, ...]
    sparse_weights: Mapping[str, float] = field(default_factory=dict)  # by Moses's name: Table_feature
    table_name: str | None = None  # of the main table, if `with_main_table` has chosen one
    decoder = "moses"
    file_name = "moses.ini"
    weights_file_name = "moses.ini"
    syntax = re.compile(f"[#= \\x00-\\x1f{NOT_UTF8}]")

    def get(self, section: str) -> str | None:
        return next(iter(self.sections.get(section, ())), None)

    @cached_property
    def description(self) -> Description:
        return describe_moses(self.sections, self.features, self.path)

    @property
    def is_chart(self) -> bool:
        return self.get("search-algorithm") in CHART_ALGORITHMS

    @property
    def tables(self) -> list[FeatureFunction]:
        """The tables, glue included, in the order that [mapping] counts them."""
        return [feature for feature in self.features if feature.is_table]

    def with_paths(self, change: Callable[[Path], object]) -> MosesConfig:
        features = tuple(feature.with_paths(change) for feature in self.features)
        sections = dict(self.sections)
        for name in FILE_SECTIONS:
            if path := self.get(name):
                sections[name] = (str(change(Path(path))),)
        return replace(self, features=features, sections=sections)

    @property
    def has_language_model(self) -> bool:
        return any(re.search("LM|LanguageModel", feature.kind) for feature in self.features)

    def may_compute(self, feature: str) -> bool:
        others = (function for function in self.features if not function.is_table)
        return feature in self.dense_names or has_owner(feature, others)

    def with_search(self, pop_limit: int | None, rule_limit: int | None) -> MosesConfig:
        config = self
        if rule_limit:
            for table in self.tables:
                config = config.with_feature(table.with_arguments({"table-limit": rule_limit}))
        if pop_limit:
            config = config.with_section("cube-pruning-pop-limit", [pop_limit])
            if not self.is_chart:  # the default stack search has no pop limit
                config = config.with_section("search-algorithm", [1])  # cube pruning
        return config

    @property
    def factor_delimiter(self) -> str:
        return self.get("factor-delimiter") or "|"

    def read_input(self, segments: Sequence[Segment]) -> list[Segment]:
        read = separate_markup(segments, self.sections)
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
        return self.description.tables[self.table.name].span_limit if self.is_chart else None

    @property
    def rule_files(self) -> list[Path]:
        # This avoids `self.table`, which warns of a second table and refuses a binary one. Neither matters
        # to a command that only decodes.
        name = self.main_table_name
        path = self.feature(name).path if name else None
        return [path] if path else []

    @property
    def main_table_name(self) -> str | None:
        return self.table_name or next((table.name for table in self.tables if not table.is_glue), None)

    @property
    def language_model_files(self) -> list[Path]:
        return [feature.path for feature in self.features if feature.kind == "KENLM" and feature.path]

    @cached_property
    def table(self) -> FeatureFunction:
        """The main table: the one whose rules are filtered, annotated or converted."""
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
        """Return the position, in an input token, of the factor that the table's source words start with."""
        first = table.arguments.get("input-factor", "0").split(",")[0]
        factors = self.sections.get("input-factors", ())
        return factors.index(first) if first in factors else 0

    def project(self, word: str, feature: FeatureFunction, side: str) -> str:
        """Reduce an input token such as dog|NN to the factors of the table's "input" or "output" side."""
        given = self.sections.get("input-factors", ("0",))
        parts = word.split("|") if len(given) > 1 else [word]
        factors = dict(zip(given, parts, strict=False))
        wanted = feature.arguments.get(f"{side}-factor", "0").split(",")
        return "|".join(factors.get(factor, "UNK") for factor in wanted)

    def layout(self, table: FeatureFunction, files: Iterable[StrPath] = ()) -> Layout:
        """Return the layout that the ini declares, which the first rules of these files must have."""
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
        self, table_path: Path | None = None, dense: Sequence[str] = (), sparse: Sequence[str] = ()
    ) -> MosesConfig:
        table = self.table.with_columns(dense, sparse)
        if sparse and "_" in table.name:
            message = (
                "Moses cannot weight the sparse features of a table with '_' in its name. Rename the table."
            )
            raise InputError(message, self.path, table.line)
        if table_path:
            config = self.with_feature(table.with_table(table_path, per_sentence=False))
        else:  # Moses refuses threads with per-sentence tables
            config = self.with_feature(table).with_section("threads", [])
        return replace(config, table_name=table.name)

    def _users_of_source_words(self) -> list[str]:
        others = [feature for feature in self.features if feature.name != self.table.name]
        return source_readers(self.sections, others)

    def _require_grammars(self, segments: Sequence[Segment]) -> None:
        if any(segment.has_rules for segment in segments):  # they replace the main table
            require_grammars(segments)
            return
        has_words = any(segment.text for segment in segments)
        for table in self.tables:
            if table.path == NO_FILE and table.name == self.table.name and has_words:
                raise InputError(" ".join(NO_TABLE), self.path, table.line)
            if table.is_per_sentence and table.path:
                refuse_unmarked(segments, table.path)

    def feature(self, name: str) -> FeatureFunction:
        for feature in self.features:
            if feature.name == name:
                return feature
        valid = [feature.name for feature in self.features]
        raise InputError(unknown_name("feature", name, valid), self.path)

    @cached_property
    def added_sparse(self) -> dict[str, str]:
        """Moses's name for each sparse feature that mtfeat added."""
        return {name: f"{table.name}_{name}" for table in self.features for name in table.sparse}

    @cached_property
    def _flat_sparse(self) -> dict[str, str]:
        return {full: name for name, full in self.added_sparse.items()}

    def sparse_name(self, moses_name: str) -> str:
        """Return the flat name of a sparse feature that an n-best list calls `moses_name`."""
        return self._flat_sparse.get(moses_name, moses_name)

    def weights(self) -> dict[str, float]:
        """Return every weight by its flat name. As in Moses, a feature with no line in [weight] gets 1."""
        weights: dict[str, float] = {}
        for feature in self.features:
            weights.update(zip(feature.dense_names, feature.weights or [1.0] * feature.size, strict=True))
        return weights | {self.sparse_name(name): value for name, value in self.sparse_weights.items()}

    def with_weights(self, weights: Weights) -> MosesConfig:
        """Return a copy with these weights, by flat name. The others stay as they are."""
        merged = {**self.weights(), **weights}
        features = []
        for feature in self.features:
            dense_weights = tuple(merged.pop(name) for name in feature.dense_names)
            features.append(replace(feature, weights=dense_weights))

        # What is left in `merged` is sparse.
        sparse = {self.added_sparse.get(name, name): value for name, value in merged.items()}
        for name in merged:
            if not self.takes_weight(name):
                raise InputError(unknown_name("weight", name, self.weights()), self.path)
        return replace(self, features=tuple(features), sparse_weights=sparse)

    @cached_property
    def dense_names(self) -> frozenset[str]:
        return frozenset(name for feature in self.features for name in feature.dense_names)

    @property
    def untunable(self) -> frozenset[str]:
        return frozenset(name for feature in self.features for name in feature.untunable)

    def takes_weight(self, name: str) -> bool:
        return name in self.dense_names or name in self.added_sparse or has_owner(name, self.features)

    def with_only_weights(self, weights: Weights) -> MosesConfig:
        """Return a copy in which a tunable feature without a weight has 0, as in the other decoders."""
        known = self.weights()
        zeros = dict.fromkeys(known.keys() - self.untunable, 0.0)
        given = {name: weight for name, weight in weights.items() if weight or name in known}
        return self.with_weights(zeros | given)

    def read_weights(self, path: StrPath | None) -> dict[str, float]:
        """Read the weights of a moses.ini, or `name value` lines that change some of the config's."""
        if path is not None and is_moses_ini(path):
            return read_moses_config(path).weights()
        return self.weights() | (read_weights(path, self._is_sparse_name) if path else {})

    def _is_sparse_name(self, word: str) -> bool:
        """Tell whether the first word of a line of weights is, as it stands, the name of a sparse feature.

        Those are named after words, so `twi_=` is the feature of the word "=". But in `twi_red=`, the "="
        only separates the name from its weight.
        """
        return has_owner(word, self.features) and not re.fullmatch(r"[^=]*[^\W_]=", word)

    def write_weights(self, path: StrPath, weights: Weights) -> None:
        self.with_only_weights(weights).write(path)

    def with_feature(self, feature: FeatureFunction) -> MosesConfig:
        """Return a copy in which `feature` replaces the one of its name."""
        self.feature(feature.name)  # raises an error if there is none
        features = tuple(feature if old.name == feature.name else old for old in self.features)
        return replace(self, features=features)

    def with_section(self, section: str, lines: Iterable[object]) -> MosesConfig:
        """Return a copy in which the section has these lines. With none, it is removed."""
        sections = {**self.sections, section: tuple(map(str, lines))}
        if not sections[section]:
            del sections[section]
        return replace(self, sections=sections)

    def lines(self) -> list[str]:
        return format_ini(self.sections, self.features, self.sparse_weights)

    def write(
        self, path: StrPath, *, destination: Path | None = None, name: Callable[[Path], Path] | None = None
    ) -> None:
        """Write the ini. Weights whose names [weight] cannot hold go to a [weight-file] beside it."""
        apart = {key: value for key, value in self.sparse_weights.items() if _UNWRITABLE_NAME.search(key)}
        inline = {key: value for key, value in self.sparse_weights.items() if key not in apart}
        config = replace(self, sparse_weights=inline)
        if apart:
            file = Path(f"{os.fspath(path)}.weights").absolute()
            write_weights(file, apart)
            config = config.with_section("weight-file", [(destination or file.parent) / file.name])
        Config.write(config, path, destination=destination, name=name)


def read_moses_config(path: StrPath) -> MosesConfig:
    """Read a moses.ini. Its paths become absolute, and each feature must have as many weights as values."""
    sections, features, sparse_weights = read_ini(path)
    return MosesConfig(Path(path), sections, features, sparse_weights)
