"""What the sections and feature functions of a moses.ini mean, and their defaults.

A setting is ignored only if it can change neither which translations exist nor how they score.
"""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from mtfeat.config.description import (
    Counted,
    Description,
    FeatureDescription,
    Formalism,
    LanguageModel,
    Penalty,
    Reordering,
    RuleTable,
    Scaled,
    SearchLimits,
    UnknownSetting,
    UnknownWords,
)
from mtfeat.config.moses_features import OFF, ON, PER_SENTENCE_TABLE, STATIC_TABLE, FeatureFunction
from mtfeat.errors import InputError
from mtfeat.rules.table import Problem

CHART_ALGORITHMS = ("3", "5", "6", "7", "9")  # the values of [search-algorithm] that parse
LOG_ZERO = -100.0  # Moses's logarithm of a score of 0, which is also its penalty for an unknown word
_DEFAULT_SPAN_LIMIT = 20  # of [max-chart-span] and [max-phrase-length] alike
_DEFAULT_TABLE_LIMIT = 20
_DEFAULT_POP_LIMIT = 1000
_DEFAULT_STACK_SIZE = 200
_DEFAULT_PARTIAL_OPTIONS = 10_000
_DEFAULT_BEAM_THRESHOLD = "1e-5"
_DEFAULT_OPTIONS_PER_SPAN = 5000  # of [max-trans-opt-per-coverage] and [rule-limit] alike

# For each of Moses's counting features: what it counts, and the value of one.
_PENALTIES = {
    "WordPenalty": (Counted.TARGET_WORDS, -1.0),
    "PhrasePenalty": (Counted.RULES, 1.0),
    "UnknownWordPenalty": (Counted.UNKNOWN_WORDS, LOG_ZERO),
    "Distortion": (Counted.DISTORTION, -1.0),
}
_FACTOR_ARGUMENTS = ("factor", "input-factor", "output-factor")
_COMMON_ARGUMENTS = ("num-features", "tuneable", "tuneable-components", "filterable", "verbosity")
_TABLE_ARGUMENTS = ("path", "table-limit", "cache-size", *_FACTOR_ARGUMENTS)
# The supported feature functions, each with the arguments that it may have besides the common ones.
_ARGUMENTS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(_PENALTIES, ()),
    STATIC_TABLE: _TABLE_ARGUMENTS,
    PER_SENTENCE_TABLE: _TABLE_ARGUMENTS,
    "KENLM": ("path", "order", "lazyken", "load", "oov-feature", *_FACTOR_ARGUMENTS),  # Moses ignores order
    "LexicalReordering": ("path", "type", "default-scores", *_FACTOR_ARGUMENTS),
}

# The sections of which only these values are supported.
_CHOICES = {
    "input-factors": ("0",),
    "output-factors": ("0",),
    "inputtype": ("0", "3"),
    "non-terminals": ("X",),
    "search-algorithm": ("0", "1", "3", "5"),
    "xml-input": ("pass-through", "exclusive", "inclusive", "constraint", "ignore"),
}
# The sections that mtfeat interprets.
_MODELLED_SECTIONS = (
    "beam-threshold",
    "cube-pruning-pop-limit",
    "distortion-limit",
    "drop-unknown",
    "factor-delimiter",
    "mapping",
    "max-chart-span",
    "max-partial-trans-opt",
    "max-phrase-length",
    "max-trans-opt-per-coverage",
    "rule-limit",
    "stack",
    "xml-brackets",
)
# The sections for input and output and their form. mtfeat ignores them, and sets its own for each call.
PER_CALL_SECTIONS = (
    "include-segmentation-in-n-best",
    "input-file",
    "labeled-n-best-list",
    "n-best-list",
    "n-best-trees",
    "output-hypo-score",
    "print-alignment-info",
    "print-alignment-info-in-n-best",
    "print-id",
    "print-passthrough",
    "print-passthrough-in-n-best",
    "report-segmentation",
    "report-segmentation-enriched",
    "start-translation-id",
    "threads",
    "translation-details",
)
# The sections that only steer Moses's own search, its caches or its logs. They leave the model as it is.
_HARMLESS_SECTIONS = (
    "cube-pruning-deterministic-search",
    "cube-pruning-diversity",
    "cube-pruning-lazy-scoring",
    "early-discarding-threshold",
    "minlexr-memory",
    "minphr-memory",
    "n-best-factor",
    "persistent-cache-size",
    "stack-diversity",
    "use-persistent-cache",
    "v",
    "verbose",
)
_ON_AT_ZERO = ("placeholder-factor",)  # in any other section, 0 turns the setting off
_MAPPING_STEP = re.compile(r"(?:(?P<path>[0-9]{1,4})\s+)?T\s+(?P<table>[0-9]{1,4})")

# The column for a phrase that is monotone, swapped, further left or further right.
_ORIENTATIONS: dict[str, tuple[int, ...]] = {
    "msd": (0, 1, 2, 2),
    "mslr": (0, 1, 2, 3),
    "monotonicity": (0, 1, 1, 1),
    "leftright": (0, 1, 1, 0),
}
_DIRECTIONS = ("backward", "unidirectional", "forward", "bidirectional")
_REORDERING_TYPE_PARTS = (*_ORIENTATIONS, *_DIRECTIONS, "wbe", "phrase", "f", "fe", "allff")
_UNSCORED: tuple[int, ...] = (-1, -1, -1, -1)  # no column for any of the four, in an unused direction


def describe_moses(
    sections: Mapping[str, Sequence[str]], functions: Sequence[FeatureFunction], path: Path
) -> Description:
    return _MosesReading(sections, functions, path).describe()


class _MosesReading:
    """One pass over the settings, which gathers the features, the unsupported settings and the faults."""

    def __init__(
        self, sections: Mapping[str, Sequence[str]], functions: Sequence[FeatureFunction], path: Path
    ) -> None:
        self._sections = {name: lines for name, lines in sections.items() if lines}  # Moses skips empty ones
        self._functions = functions
        self._tables = [function for function in functions if function.is_table]
        self._path = path
        self._is_chart = self._get("search-algorithm", "0") in CHART_ALGORITHMS
        self._features: list[FeatureDescription] = []
        self._unknown: list[UnknownSetting] = []
        self._faults: list[Problem] = []

    def describe(self) -> Description:
        for section, lines in self._sections.items():
            self._read_section(section, lines)
        for function in self._functions:
            self._read_function(function)
        decoding_paths = self._decoding_paths()
        limits = self._chart_limits() if self._is_chart else self._phrase_based_limits(decoding_paths)
        drops = self._get("drop-unknown", "0").lower() in ON
        return Description(
            formalism=Formalism.HIERARCHICAL if self._is_chart else Formalism.PHRASE_BASED,
            features=tuple(self._features),
            decoding_paths=decoding_paths,
            unknown_words=UnknownWords.DROP if drops else UnknownWords.PASS_THROUGH,
            limits=limits,
            goal=None,
            default_label="X",
            unknown=tuple(self._unknown),
            faults=tuple(self._faults),
        )

    def _get(self, section: str, default: object) -> str:
        return self._sections[section][0] if section in self._sections else str(default)

    def _fault(self, message: str, line: int | None = None) -> None:
        self._faults.append(Problem(self._path, line, message))

    def _number(self, name: str, text: str, line: int | None = None) -> float:
        if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE]([-+]?\d{1,2}|-\d{3}))?", text):
            raise InputError(f"{name} is '{text}'. Give a number.", self._path, line)
        return float(text)

    def _limit(self, name: str, text: str, line: int | None = None) -> int | None:
        """Parse a limit, of which 0 means none."""
        if not re.fullmatch(r"[0-9]{1,20}", text):
            raise InputError(f"{name} is '{text}'. Give a whole number.", self._path, line)
        return int(text) or None

    def _section_limit(self, section: str, default: int) -> int | None:
        return self._limit(f"[{section}]", self._get(section, default))

    def _unknown_value(self, section: str, cure: str = "Remove it") -> None:
        name = f"[{section}] {' '.join(self._sections[section])}"
        if "factors" in section:
            name = f"factors: {name}"
        self._unknown.append(UnknownSetting(section, name, cure=cure))

    def _read_section(self, section: str, lines: Sequence[str]) -> None:
        if section in _CHOICES:
            if len(lines) > 1 or lines[0] not in _CHOICES[section]:
                self._unknown_value(section, f"Set it to {' or '.join(_CHOICES[section])}")
        elif section == "drop-unknown":
            if len(lines) > 1 or lines[0].lower() not in (*ON, *OFF):
                self._fault(f"[{section}] is '{' '.join(lines)}'. Give 1 or 0.")
        elif section not in (*_MODELLED_SECTIONS, *PER_CALL_SECTIONS, *_HARMLESS_SECTIONS):
            is_off = section not in _ON_AT_ZERO and all(line.lower() in OFF for line in lines)
            if not is_off:
                self._unknown.append(UnknownSetting(section, f"[{section}]"))

    def _unknown_function(self, function: FeatureFunction, name: str, cure: str = "Remove it") -> None:
        self._unknown.append(UnknownSetting(function.kind, name, function.line, cure, is_feature=True))

    def _read_function(self, function: FeatureFunction) -> None:
        kind = function.kind
        named = f"the feature {function.name} ({kind})"
        if kind not in _ARGUMENTS and function.is_table:
            cure = f"Name the text table, as {STATIC_TABLE} path=FILE"
            self._unknown_function(function, f"the binarised or special table {kind}", cure)
        elif kind in ("SRILM", "IRSTLM"):
            self._unknown_function(function, named, "Write KENLM in its place, with the model's ARPA file")
        elif kind not in _ARGUMENTS:
            self._unknown_function(function, named)
        elif self._is_chart and kind in ("Distortion", "LexicalReordering"):
            self._unknown_function(function, f"{kind} in a chart system")
        elif kind in _PENALTIES:
            self._check_arguments(function)
            self._read_penalty(function)
        elif function.path is None:
            self._fault(f"{function.name} names no file. Add path=FILE.", function.line)
        else:
            self._check_arguments(function)
            if function.is_table:
                self._read_table(function, function.path)
            elif kind == "KENLM":
                self._read_language_model(function, function.path)
            else:
                self._read_reordering(function, function.path)

    def _check_arguments(self, function: FeatureFunction) -> None:
        for key, value in function.arguments.items():
            if key not in (*_COMMON_ARGUMENTS, *_ARGUMENTS[function.kind]):
                self._unknown.append(UnknownSetting(key, f"{key}= in {function.kind}", function.line))
            elif key in _FACTOR_ARGUMENTS and value != "0":
                name = f"factors: {key}={value}"
                is_feature = not function.is_table  # a model of another factor would score the wrong words
                self._unknown.append(
                    UnknownSetting(key, name, function.line, "Use factor 0 alone", is_feature)
                )

    def _read_penalty(self, function: FeatureFunction) -> None:
        if any(isinstance(each, Penalty) and each.kind == function.kind for each in self._features):
            self._unknown_function(function, f"a second {function.kind}")
            return
        counted, scale = _PENALTIES[function.kind]
        self._features.append(Penalty(function.kind, counted, Scaled(function.name, scale)))

    def _read_language_model(self, function: FeatureFunction, path: Path) -> None:
        names = function.dense_names
        unknown_words = Scaled(names[1]) if len(names) > 1 else Scaled()
        self._features.append(LanguageModel(path, Scaled(names[0], math.log(10)), unknown_words))

    def _read_table(self, function: FeatureFunction, path: Path) -> None:
        table_limit = function.arguments.get("table-limit", str(_DEFAULT_TABLE_LIMIT))
        table = RuleTable(
            name=function.name,
            path=path,
            span_limit=self._span_limit(function),
            rule_limit=self._limit("table-limit", table_limit, function.line),
            per_sentence=function.is_per_sentence,
            is_glue=self._is_chart and path.is_file() and function.is_glue,
        )
        self._features.append(table)

    def _phrase_length(self) -> int | None:
        return self._section_limit("max-phrase-length", _DEFAULT_SPAN_LIMIT)

    def _span_limit(self, table: FeatureFunction) -> int | None:
        if not self._is_chart:
            return self._phrase_length()
        # Moses gives the values to the tables in the order of [feature], whatever [mapping] says.
        spans = self._sections.get("max-chart-span", ())
        position = self._tables.index(table)
        if position >= len(spans):
            return _DEFAULT_SPAN_LIMIT
        return self._limit("[max-chart-span]", spans[position])

    def _decoding_paths(self) -> tuple[str, ...]:
        """Read [mapping]. Each table must have a path of its own, so that a phrase may come from any."""
        if not self._tables:
            self._fault(f"names no phrase or rule table. Add a {STATIC_TABLE} line.")
            return ()
        names: list[str] = []
        for line in self._sections.get("mapping", ["0 T 0"]):
            step = _MAPPING_STEP.fullmatch(line)
            if step and int(step["table"]) >= len(self._tables):
                self._fault(f"the [mapping] step '{line}' names no table. Count them from 0.")
                return tuple(names)
            name = self._tables[int(step["table"])].name if step else ""
            if not step or int(step["path"] or 0) != len(names) or name in names:
                cure = "Give each table one path of its own, as 0 T 0 and 1 T 1"
                self._unknown.append(UnknownSetting("mapping", f"the [mapping] step '{line}'", cure=cure))
                return tuple(table.name for table in self._tables)
            names.append(name)
        if self._is_chart and len(names) < len(self._tables):
            steps = ", ".join(f"{number} T {number}" for number in range(len(self._tables)))
            self._fault(f"in a chart system, Moses needs a [mapping] step for each table. Write: {steps}")
        return tuple(names)

    def _chart_limits(self) -> SearchLimits:
        # [rule-limit] prunes a span's source sides by the scores of Moses's own hypotheses, which another
        # search cannot copy. So only a limit that hardly ever binds is supported. Moses reads 0 as 1.
        sides_per_span = self._section_limit("rule-limit", _DEFAULT_OPTIONS_PER_SPAN) or 1
        if sides_per_span < _DEFAULT_OPTIONS_PER_SPAN:
            self._unknown_value("rule-limit", "Remove it and set table-limit")
        return SearchLimits(self._section_limit("cube-pruning-pop-limit", _DEFAULT_POP_LIMIT))

    def _phrase_based_limits(self, decoding_paths: Sequence[str]) -> SearchLimits:
        has_pop_limit = (
            self._get("search-algorithm", "0") == "1" and "cube-pruning-pop-limit" in self._sections
        )
        pop_limit = self._section_limit("cube-pruning-pop-limit", _DEFAULT_POP_LIMIT)
        threshold = self._number("[beam-threshold]", self._get("beam-threshold", _DEFAULT_BEAM_THRESHOLD))
        distortion_limit = int(self._number("[distortion-limit]", self._get("distortion-limit", -1)))
        if self._phrase_length() is None:  # Moses reads this 0 as no words, not as no limit
            self._unknown_value("max-phrase-length", "Give 1 or more")
        return SearchLimits(
            pop_limit=pop_limit,
            stack_size=pop_limit if has_pop_limit else self._section_limit("stack", _DEFAULT_STACK_SIZE),
            beam_threshold=threshold,
            distortion_limit=distortion_limit if distortion_limit >= 0 else None,
            phrase_length=self._phrase_length(),
            options_per_span=self._options_per_span(decoding_paths),
        )

    def _options_per_span(self, decoding_paths: Sequence[str]) -> int | None:
        limit = self._section_limit("max-trans-opt-per-coverage", _DEFAULT_OPTIONS_PER_SPAN)
        # Moses prunes a table's options to this many, but only once there are twice as many.
        partial_limit = self._section_limit("max-partial-trans-opt", _DEFAULT_PARTIAL_OPTIONS) or 0
        if partial_limit >= _DEFAULT_PARTIAL_OPTIONS:
            return limit
        tables = [each for each in self._features if isinstance(each, RuleTable)]
        table_limits = [table.rule_limit or math.inf for table in tables if table.name in decoding_paths]
        if max(table_limits, default=0) > 2 * partial_limit and partial_limit < (limit or math.inf):
            self._unknown_value("max-partial-trans-opt", "Remove it and set table-limit")
        return limit

    def _read_reordering(self, function: FeatureFunction, path: Path) -> None:
        """Read a LexicalReordering line. Its type, such as wbe-msd-bidirectional-fe, gives its columns."""
        if not path.exists() and any(Path(f"{path}{end}").exists() for end in (".minlexr", ".binlexr.idx")):
            self._unknown_function(function, "a binarised reordering table", "Name the text table")
            return
        kind = function.arguments.get("type", "")
        parts = kind.split("-")
        strange = [part for part in parts if part and part not in _REORDERING_TYPE_PARTS]
        if strange:
            cure = "Use a word- or phrase-based model with all its scores"
            self._unknown_function(function, f"'{strange[0]}' in the reordering type {kind}", cure)
            return
        columns = next((_ORIENTATIONS[part] for part in parts if part in _ORIENTATIONS), None)
        if columns is None:
            message = f"{function.name} has no orientations. Give a type such as wbe-msd-bidirectional-fe."
            self._fault(message, function.line)
            return
        size = max(columns) + 1
        backward = columns
        forward = _UNSCORED
        if "forward" in parts:
            backward = _UNSCORED
            forward = columns
        elif "bidirectional" in parts:
            forward = tuple(size + column for column in columns)
            size *= 2
        defaults = self._default_scores(function, size)
        for name, count in (("num-features", function.size), ("default-scores", len(defaults))):
            if count != size:
                message = f"the type {kind} has {size} scores, but {name} has {count}. Correct one of them."
                self._fault(message, function.line)
                return
        by_target = "f" not in parts
        names = tuple(function.dense_names)
        self._features.append(Reordering(path, by_target, backward, forward, names, defaults, function.name))

    def _default_scores(self, function: FeatureFunction, size: int) -> tuple[float, ...]:
        if "default-scores" not in function.arguments:
            return (0.0,) * size
        texts = function.arguments["default-scores"].split(",")
        scores = [self._number("a default score", text, function.line) for text in texts]
        return tuple(max(math.log(score), LOG_ZERO) if score > 0 else LOG_ZERO for score in scores)
