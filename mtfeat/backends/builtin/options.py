"""What a cdec.ini or a moses.ini asks of the search, in the same terms for both."""

from __future__ import annotations

import enum
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from mtfeat._decoder import Role, Search
from mtfeat.rules.table import Layout

UNLIMITED = 2**31 - 1


class Counted(enum.Enum):
    """What the decoder counts by itself, in the order of `Count` in scoring.h."""

    TARGET_WORDS, SOURCE_WORDS, RULE_USES, COPIES, JUMPS, ARITY_0, ARITY_1, ARITY_2 = range(8)


@dataclass(frozen=True)
class Scaled:
    """A feature whose value is a multiple of what the decoder measures. With no name, it is off."""

    name: str = ""
    scale: float = 1.0


@dataclass(frozen=True)
class ModelOptions:
    path: Path
    log_probability: Scaled  # of that to base 10
    unknown_words: Scaled


@dataclass(frozen=True)
class TableOptions:
    path: Path | None = None  # a file, or a folder of grammar.N.gz
    per_sentence: bool = False
    layout: Layout = field(default_factory=Layout)
    role: Role = Role.RULES
    span_limit: int = UNLIMITED
    rule_limit: int = UNLIMITED
    # The first features have these names, and the others their own after a prefix. An empty name hides one.
    dense_names: tuple[str, ...] = ()
    prefix: str = ""
    unprefixed: frozenset[str] = frozenset()
    overwritten: frozenset[str] = frozenset()  # a feature function's value takes the place of a rule's
    refused: frozenset[str] = frozenset()  # the same, but only in some rules


@dataclass(frozen=True)
class ReorderingOptions:
    path: Path
    by_target: bool
    # The table's column for a phrase that is monotone, swapped, further left or further right; -1 for none.
    backward: tuple[int, ...]
    forward: tuple[int, ...]
    names: tuple[str, ...]
    defaults: tuple[float, ...]


@dataclass(frozen=True)
class SearchOptions:
    search: Search
    counts: Mapping[Counted, Scaled]
    models: tuple[ModelOptions, ...]
    main_table: TableOptions  # a segment's own rules take its place
    other_tables: tuple[TableOptions, ...]
    copies: TableOptions | None  # the rules that copy a word
    pop_limit: int
    goal: str = "S"
    default_label: str = "X"
    glue: TableOptions | None = None  # cdec's own, which is in no file
    reordering: tuple[ReorderingOptions, ...] = ()
    distortion_limit: int = UNLIMITED
    beam_width: float = math.inf
