"""The parts of a moses.ini that the built-in decoder follows. Any other is refused by name."""

from __future__ import annotations

import math
import re
from dataclasses import replace
from pathlib import Path

from mtfeat._decoder import Role, Search
from mtfeat.backends.base import DecoderSettings
from mtfeat.backends.builtin.options import (
    UNLIMITED,
    Counted,
    ModelOptions,
    ReorderingOptions,
    Scaled,
    SearchOptions,
    TableOptions,
)
from mtfeat.backends.moses.config import OUTPUT_SECTIONS
from mtfeat.config.moses_features import PER_SENTENCE_TABLE, STATIC_TABLE, FeatureFunction
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.errors import InputError
from mtfeat.rules.table import read_table
from mtfeat.textio import require_file

_FLOOR = -100.0  # the logarithm of a score of 0, and the penalty for a copied word
_COUNTED = {
    "WordPenalty": (Counted.TARGET_WORDS, -1.0),
    "PhrasePenalty": (Counted.RULE_USES, 1.0),
    "UnknownWordPenalty": (Counted.COPIES, _FLOOR),
    "Distortion": (Counted.JUMPS, -1.0),
}
_FACTORS = ("factor", "input-factor", "output-factor")
_ARGUMENTS = {
    **dict.fromkeys(_COUNTED, ()),
    **dict.fromkeys((STATIC_TABLE, PER_SENTENCE_TABLE), ("path", "table-limit", "cache-size", *_FACTORS)),
    "KENLM": ("path", "order", "lazyken", "load", "oov-feature", *_FACTORS),
    "LexicalReordering": ("path", "type", "default-scores", *_FACTORS),
}
_CHOICES = {
    "input-factors": ("0",),
    "output-factors": ("0",),
    "inputtype": ("0", "3"),
    "non-terminals": ("X",),
    "search-algorithm": ("0", "1", "3", "5"),
    "xml-input": ("pass-through",),
}
_LIMITS = (
    "beam-threshold",
    "cube-pruning-pop-limit",
    "distortion-limit",
    "mapping",
    "max-chart-span",
    "max-phrase-length",
    "stack",
)
# These steer only Moses's own searches, caches and logs.
_IGNORED = (
    *OUTPUT_SECTIONS,
    "cube-pruning-diversity",
    "cube-pruning-lazy-scoring",
    "early-discarding-threshold",
    "factor-delimiter",
    "max-partial-trans-opt",
    "max-trans-opt-per-coverage",
    "minlexr-memory",
    "minphr-memory",
    "n-best-factor",
    "persistent-cache-size",
    "rule-limit",
    "stack-diversity",
    "use-persistent-cache",
    "v",
    "verbose",
)
# The column for a phrase that is monotone, swapped, further left or further right.
_ORIENTATIONS: dict[str, tuple[int, ...]] = {
    "msd": (0, 1, 2, 2),
    "mslr": (0, 1, 2, 3),
    "monotonicity": (0, 1, 1, 1),
    "leftright": (0, 1, 1, 0),
}
_DIRECTIONS = ("backward", "unidirectional", "forward", "bidirectional")
_UNSCORED: tuple[int, ...] = (-1,) * 4


def moses_options(config: MosesConfig, settings: DecoderSettings) -> SearchOptions:
    _check_sections(config)
    counts: dict[Counted, Scaled] = {}
    for feature in config.features:
        _check_feature(config, feature)
        if feature.kind in _COUNTED:
            counted, scale = _COUNTED[feature.kind]
            if counted in counts:
                raise _unsupported(config, f"a second {feature.kind}", feature)
            counts[counted] = Scaled(feature.name, scale)
    # Naming the main table spares the warning that others are left as they are: here all are used.
    first = next((table.name for table in config.tables if not table.is_glue), None)
    config = config.with_main_table(config.table_name or first)
    tables = _tables(config, settings)
    options = SearchOptions(
        search=Search.MARKED_CHART if config.is_chart else Search.PHRASES,
        counts=counts,
        models=tuple(_language_model(each) for each in config.features if each.kind == "KENLM"),
        main_table=tables.pop(config.table.name),
        other_tables=tuple(tables.values()),
        copies=TableOptions(role=Role.LAST_RESORT, span_limit=1, dense_names=("",)),
        pop_limit=settings.pop_limit or _limit(config, "cube-pruning-pop-limit", 1000),
    )
    if config.is_chart:
        return replace(options, goal=_goal(config, options.other_tables))
    threshold = _number(config, "[beam-threshold]", config.get("beam-threshold") or "1e-5")
    jumps = int(_number(config, "[distortion-limit]", config.get("distortion-limit") or "-1"))
    has_pop_limit = config.get("search-algorithm") == "1" and config.get("cube-pruning-pop-limit")
    return replace(
        options,
        pop_limit=options.pop_limit if settings.pop_limit or has_pop_limit else _limit(config, "stack", 200),
        reordering=tuple(_reordering(config, f) for f in config.features if f.kind == "LexicalReordering"),
        distortion_limit=min(jumps, UNLIMITED) if jumps >= 0 else UNLIMITED,
        beam_width=-math.log(min(threshold, 1)) if threshold > 0 else math.inf,
    )


def _unsupported(
    config: MosesConfig, what: str, feature: FeatureFunction | None = None, cure: str = "Remove it"
) -> InputError:
    message = f"the built-in decoder does not support {what}. {cure}, or choose the moses decoder."
    return InputError(message, config.path, feature.line if feature else None)


def _check_sections(config: MosesConfig) -> None:
    for section, lines in config.sections.items():
        if section in _CHOICES:
            if lines and (len(lines) > 1 or lines[0] not in _CHOICES[section]):
                what = f"{'factors: ' * ('factors' in section)}[{section}] {' '.join(lines)}"
                raise _unsupported(config, what, cure=f"Set it to {' or '.join(_CHOICES[section])}")
        elif section not in (*_LIMITS, *_IGNORED) and (not lines or set(lines) - {"0", "false", "no"}):
            raise _unsupported(config, f"[{section}]")


def _check_feature(config: MosesConfig, feature: FeatureFunction) -> None:
    kind, path = feature.kind, feature.path
    if feature.is_table and kind not in _ARGUMENTS:
        cure = f"Name the text table, as {STATIC_TABLE} path=FILE"
        raise _unsupported(config, f"binarised or special tables, such as {kind}", feature, cure)
    if kind not in _ARGUMENTS:
        raise _unsupported(config, kind, feature, f"Use only {', '.join(_ARGUMENTS)}")
    if config.is_chart and kind in ("Distortion", "LexicalReordering"):
        raise _unsupported(config, f"{kind} in a chart system", feature)
    for key, value in feature.arguments.items():
        if key not in ("num-features", "tuneable", "tuneable-components", *_ARGUMENTS[kind]):
            raise _unsupported(config, f"{key}= in {kind}", feature)
        if key in _FACTORS and value != "0":
            raise _unsupported(config, f"factors: {key}={value}", feature, "Use factor 0 alone")
    if "path" not in _ARGUMENTS[kind]:
        return
    if path is None:
        raise InputError(f"{feature.name} names no file. Add path=FILE.", config.path, feature.line)
    if not path.exists() and any(Path(f"{path}{end}").exists() for end in (".minlexr", ".binlexr.idx")):
        raise _unsupported(config, "binarised reordering tables", feature, "Name the text table")
    if kind not in (PER_SENTENCE_TABLE, "KENLM"):  # an experiment may have yet to train its model
        require_file(path)


def _number(config: MosesConfig, name: str, text: str, line: int | None = None) -> float:
    if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?", text):
        raise InputError(f"{name} is '{text}'. Give a number.", config.path, line)
    return float(text)


def _whole(config: MosesConfig, name: str, text: str, line: int | None = None) -> int:
    """A limit, of which 0 is none."""
    if not re.fullmatch(r"[0-9]{1,20}", text):
        raise InputError(f"{name} is '{text}'. Give a whole number.", config.path, line)
    return min(int(text) or UNLIMITED, UNLIMITED)


def _limit(config: MosesConfig, section: str, default: int) -> int:
    return _whole(config, f"[{section}]", config.get(section) or str(default))


def _language_model(feature: FeatureFunction) -> ModelOptions:
    name, *unknown = feature.dense_names
    return ModelOptions(
        Path(feature.arguments["path"]), Scaled(name, math.log(10)), Scaled("".join(unknown[:1]))
    )


def _mapped_tables(config: MosesConfig) -> list[FeatureFunction]:
    """Each must have a decoding path of its own, so that a phrase may come from any."""
    tables = config.tables
    paths: list[FeatureFunction] = []
    for line in config.sections.get("mapping", ()):
        match = re.fullmatch(r"(?:([0-9]{1,4})\s+)?T\s+([0-9]{1,4})", line)
        if not match or int(match[1] or 0) != len(paths):
            cure = "Give each table a path of its own, as 0 T 0 and 1 T 1"
            raise _unsupported(config, f"the [mapping] step '{line}'", cure=cure)
        if int(match[2]) >= len(tables):
            raise InputError(f"the [mapping] step '{line}' names no table. Count them from 0.", config.path)
        paths.append(tables[int(match[2])])
    if config.table not in paths:
        step = f"{len(paths)} T {tables.index(config.table)}"
        raise InputError(f"{config.table.name} is not in [mapping]. Add the step: {step}", config.path)
    return paths


def _tables(config: MosesConfig, settings: DecoderSettings) -> dict[str, TableOptions]:
    tables, spans = {}, config.sections.get("max-chart-span", ())
    for index, table in enumerate(_mapped_tables(config)):
        limit = _whole(config, "table-limit", table.arguments.get("table-limit", "20"), table.line)
        if config.is_chart:
            span = _whole(config, "[max-chart-span]", spans[index]) if index < len(spans) else 20
        else:
            span = _limit(config, "max-phrase-length", 20)
        tables[table.name] = TableOptions(
            table.path,
            table.is_per_sentence,
            config.layout(table),
            Role.GLUE if config.is_chart and table.is_glue else Role.RULES,
            span,
            min(settings.rule_limit or limit, UNLIMITED),
            tuple(table.dense_names),
            f"{table.name}_",
            frozenset(table.sparse),
        )
    return tables


def _goal(config: MosesConfig, tables: tuple[TableOptions, ...]) -> str:
    """The label of the glue rules that start a sentence."""
    for table in tables:
        if table.role is Role.GLUE and table.path:
            for block in read_table(table.path, table.layout):
                for rule in range(len(block)):
                    if found := re.match(
                        r"\s*<s>\s+\[\S+\]\s*\|\|\|\s*<s>\s+\[(\S+)\]", block.reader.line(rule)
                    ):
                        return found[1]
    message = "no table has the glue rule for <s>. Add the glue grammar, as in decoders/moses/chart.ini."
    raise InputError(message, config.path)


def _reordering(config: MosesConfig, feature: FeatureFunction) -> ReorderingOptions:
    kind = feature.arguments.get("type", "")
    parts = kind.split("-")
    for part in parts:
        if part and part not in (*_ORIENTATIONS, *_DIRECTIONS, "wbe", "phrase", "f", "fe", "allff"):
            cure = "Use a word- or phrase-based model with all its scores"
            raise _unsupported(config, f"'{part}' in the reordering type {kind}", feature, cure)
    columns = next((_ORIENTATIONS[part] for part in parts if part in _ORIENTATIONS), None)
    if columns is None:
        message = f"{feature.name} has no orientations. Give a type such as wbe-msd-bidirectional-fe-allff."
        raise InputError(message, config.path, feature.line)
    size, backward, forward = max(columns) + 1, columns, _UNSCORED
    if "forward" in parts:
        backward, forward = _UNSCORED, columns
    elif "bidirectional" in parts:
        forward, size = tuple(size + column for column in columns), 2 * size
    given = (
        feature.arguments["default-scores"].split(",")
        if "default-scores" in feature.arguments
        else ["1"] * size
    )
    for name, count in (("num-features", feature.size), ("default-scores", len(given))):
        if count != size:
            message = f"the type {kind} has {size} scores, but {name} has {count}. Correct one of them."
            raise InputError(message, config.path, feature.line)
    scores = [_number(config, "a default score", text, feature.line) for text in given]
    defaults = tuple(max(math.log(score), _FLOOR) if score > 0 else _FLOOR for score in scores)
    path = Path(feature.arguments["path"])
    return ReorderingOptions(path, "f" not in parts, backward, forward, tuple(feature.dense_names), defaults)
