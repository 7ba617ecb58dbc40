"""What the search is given: a config's description, in the terms of the C++ code."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from mtfeat._decoder import Role, Search
from mtfeat.config.base import Config
from mtfeat.config.description import Counted, LanguageModel, Reordering, Scaled, UnknownSetting
from mtfeat.errors import InputError
from mtfeat.rules.table import Layout

UNLIMITED = 2**31 - 1


@dataclass(frozen=True)
class TableOptions:
    path: Path | None = None  # a file, or a folder of grammar.N.gz
    per_sentence: bool = False
    layout: Layout = field(default_factory=Layout)
    role: Role = Role.RULES
    span_limit: int = UNLIMITED
    rule_limit: int = UNLIMITED
    is_static: bool = False  # in Moses, the limit on such a table ignores its own sparse features
    # The first features have these names, and the others their own after a prefix. An empty name hides one.
    dense_names: tuple[str, ...] = ()
    prefix: str = ""
    unprefixed: frozenset[str] = frozenset()
    overwritten: frozenset[str] = frozenset()  # features whose value a feature function replaces
    refused: frozenset[str] = frozenset()  # features whose value it replaces only in some rules
    factor_delimiter: str = ""  # no word may hold it
    glue_label: str = ""  # no rule may have it
    drops_words: bool = False  # whether a pass-through rule leaves out a word that has no digit


@dataclass(frozen=True)
class SearchOptions:
    search: Search
    counts: Mapping[Counted, Scaled]
    models: tuple[LanguageModel, ...]
    main_table: TableOptions  # a segment's own rules replace it
    other_tables: tuple[TableOptions, ...]
    pass_through: TableOptions | None
    pop_limit: int  # in the phrase-based search, the stack size
    even_pops: bool = True  # as in `DecoderSettings`
    goal: str = "S"
    default_label: str = "X"
    glue: TableOptions | None = None  # cdec's own, which is in no file
    reordering: tuple[Reordering, ...] = ()
    distortion_limit: int = UNLIMITED
    beam_width: float = math.inf


def native_limit(*limits: int | None) -> int:
    """Return the lowest of these limits, where None is no limit."""
    return min([UNLIMITED, *(limit for limit in limits if limit is not None)])


def unsupported(config: Config, setting: UnknownSetting, decoder: str) -> InputError:
    cure = f"{setting.cure}, or choose the {decoder} decoder."
    message = f"the built-in decoder does not support {setting.name}. {cure}"
    return InputError(message, config.path, setting.line)


def require_understood(config: Config, decoder: str) -> None:
    """Refuse a config whose description leaves anything out. `decoder` is the one to advise."""
    description = config.description
    if description.unknown:
        raise unsupported(config, description.unknown[0], decoder)
    if description.faults:
        raise description.faults[0].error()
