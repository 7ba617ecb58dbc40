"""The built-in decoder's options for a moses.ini."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from mtfeat._decoder import Role, Search
from mtfeat.backends.base import DecoderSettings
from mtfeat.backends.builtin.options import (
    SearchOptions,
    TableOptions,
    native_limit,
    require_understood,
    unsupported,
)
from mtfeat.config.description import RuleTable, UnknownSetting, UnknownWords
from mtfeat.config.moses_ini import MosesConfig
from mtfeat.config.segments import Segment
from mtfeat.errors import InputError
from mtfeat.rules.table import find_layout
from mtfeat.textio import iter_lines, require_file, split_words

_LONGEST_JUMP = 64  # Coverage::kWindow in coverage.h


def moses_options(config: MosesConfig, settings: DecoderSettings) -> SearchOptions:
    require_understood(config, "moses")
    _require_files(config)
    description = config.description
    limits = description.limits
    tables = {name: _table(config, description.tables[name], settings) for name in description.decoding_paths}
    main_name = _main_table_name(config)
    pass_through = TableOptions(
        role=Role.PASS_THROUGH,
        span_limit=1,
        dense_names=("",),
        drops_words=description.unknown_words is UnknownWords.DROP,
    )
    goal = ""
    if description.is_hierarchical:
        goal = _glue_label(config, tables.values())
        for name, table in tables.items():
            if table.role is Role.RULES:
                tables[name] = replace(table, glue_label=goal)
    else:
        _require_separable_limit(config, [table.rule_limit for table in tables.values()])
    pop_limit = limits.pop_limit if description.is_hierarchical else limits.stack_size
    return SearchOptions(
        search=Search.MARKED_CHART if description.is_hierarchical else Search.PHRASES,
        counts=description.penalties,
        models=description.language_models,
        main_table=tables[main_name],
        other_tables=tuple(table for name, table in tables.items() if name != main_name),
        pass_through=pass_through,
        pop_limit=native_limit(settings.pop_limit or pop_limit),
        goal=goal,
        reordering=description.reordering,
        distortion_limit=native_limit(limits.distortion_limit),
        beam_width=-math.log(min(limits.beam_threshold, 1)) if limits.beam_threshold > 0 else math.inf,
    )


def require_supported_input(config: MosesConfig, segments: Sequence[Segment]) -> None:
    """Refuse a sentence for which Moses would consider other translations than the built-in search does."""
    description = config.description
    distortion_limit = native_limit(description.limits.distortion_limit)
    allows_long_jumps = not description.is_hierarchical and distortion_limit > _LONGEST_JUMP
    for line, segment in enumerate(config.read_input(segments), 1):
        if segment.markup:
            raise InputError(
                f"line {line} of the input has tree or XML markup, which the built-in decoder lacks. "
                "Give plain words, or choose the moses decoder."
            )
        if allows_long_jumps and len(segment.words) > _LONGEST_JUMP:
            name = f"jumps of over {_LONGEST_JUMP} words, which line {line} of the input allows"
            cure = f"Set [distortion-limit] to at most {_LONGEST_JUMP} (6 is usual)"
            raise unsupported(config, UnknownSetting("distortion-limit", name, cure=cure), "moses")


def _require_files(config: MosesConfig) -> None:
    """Check the tables. The language models can wait: an experiment may have yet to train them."""
    for model in config.description.reordering:
        require_file(model.path)
    for table in config.description.tables.values():
        if table.path is None or table.per_sentence:
            continue
        require_file(table.path)
        layout = find_layout([table.path])
        if layout is not None and not layout.format.is_moses:
            cure = "Convert it with `mtfeat convert` and negate its weights, as Moses negates its values"
            line = config.feature(table.name).line
            raise unsupported(
                config, UnknownSetting("path", f"cdec's syntax in {table.name}", line, cure), "moses"
            )


def _main_table_name(config: MosesConfig) -> str:
    # Naming the main table spares the warning that others are left as they are: here all are used.
    description = config.description
    table = config.with_main_table(config.main_table_name).table
    if table.name not in description.decoding_paths:
        step = f"{len(description.decoding_paths)} T {config.tables.index(table)}"
        raise InputError(f"{table.name} is not in [mapping]. Add the step: {step}", config.path)
    return table.name


def _table(config: MosesConfig, table: RuleTable, settings: DecoderSettings) -> TableOptions:
    function = config.feature(table.name)
    options_per_span = config.description.limits.options_per_span
    return TableOptions(
        path=table.path,
        per_sentence=table.per_sentence,
        layout=config.layout(function),
        role=Role.GLUE if table.is_glue else Role.RULES,
        span_limit=native_limit(table.span_limit),
        rule_limit=native_limit(settings.rule_limit or table.rule_limit, options_per_span),
        is_static=not table.per_sentence,
        dense_names=tuple(function.dense_names),
        prefix=f"{table.name}_",
        unprefixed=frozenset(function.sparse),
        factor_delimiter=config.factor_delimiter,
    )


def _require_separable_limit(config: MosesConfig, rule_limits: Sequence[int]) -> None:
    """Refuse a limit on a span's options that tables would have to share. The search limits each alone."""
    section = "max-trans-opt-per-coverage"
    limit = config.description.limits.options_per_span
    if config.get(section) and limit is not None and sum(rule_limits) > limit:
        setting = UnknownSetting(section, f"[{section}] over several tables", cure="Set table-limit instead")
        raise unsupported(config, setting, "moses")


def _glue_label(config: MosesConfig, tables: Iterable[TableOptions]) -> str:
    """Return the label of the glue rules, which must build the translation from its left end."""
    labels = []
    for table in tables:
        if table.role is not Role.GLUE or table.path is None:
            continue
        for line, text in enumerate(iter_lines(table.path), 1):
            if not text.strip():
                continue
            source, target = (split_words(side) for side in text.split("|||")[:2])
            label = target[-1].strip("[]") if target else ""
            labels.append(label)
            if label != labels[0] or not _extends_left_end(source[:-1], target[:-1], label):
                message = (
                    "the built-in decoder supports only glue rules that have one label, and start with it or "
                    "with <s> on both sides. Move this rule to the main table, or choose the moses decoder."
                )
                raise InputError(message, table.path, line)
    if not labels:
        message = "no table has the glue rule for <s>. Add the glue grammar, as in decoders/moses/chart.ini."
        raise InputError(message, config.path)
    return labels[0]


def _extends_left_end(source: list[str], target: list[str], label: str) -> bool:
    starts_well = source[0] in ("<s>", f"[X][{label}]") and target[:1] == source[:1]
    ends_well = (source[-1] == "</s>") == (target[-1:] == ["</s>"])
    return starts_well and ends_well and "<s>" not in target[1:] and "</s>" not in target[:-1]
